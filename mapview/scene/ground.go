package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/tiles"
)

// ground is the basemap's pictures, placed in a frame.
type ground []laidTile

type laidTile struct {
	picture    *image.RGBA
	x, y, side float64
	clip       image.Rectangle
}

func layTiles(view camera.Camera, basemap *tiles.Loader) (ground, error) {
	if basemap == nil {
		return nil, nil
	}
	// A tile's pixels are about the screen's own, so it is sharp at any scale.
	zoom := max(int(math.Round(view.Zoom+math.Log2(view.Scale))), 0)
	count := 1 << zoom
	side := view.PixelsPerUnit() * camera.World / float64(count)
	west := view.X*view.PixelsPerUnit() - float64(view.Width)/2
	north := view.Y*view.PixelsPerUnit() - float64(view.Height)/2

	var cells []image.Point
	for row := max(int(north/side), 0); row < count && float64(row)*side < north+float64(view.Height); row++ {
		for column := int(math.Floor(west / side)); float64(column)*side < west+float64(view.Width); column++ {
			cells = append(cells, image.Pt(column, row))
		}
	}
	corner := func(cell image.Point) (x, y float64) {
		return float64(cell.X)*side - west, float64(cell.Y)*side - north
	}
	fromCentre := func(cell image.Point) float64 {
		x, y := corner(cell)
		return math.Hypot(x+(side-float64(view.Width))/2, y+(side-float64(view.Height))/2)
	}
	slices.SortFunc(cells, func(a, b image.Point) int { return cmp.Compare(fromCentre(a), fromCentre(b)) })

	wanted := make([]maptile.Tile, len(cells))
	for i, cell := range cells {
		wanted[i] = maptile.New(uint32(cell.X&(count-1)), uint32(cell.Y), maptile.Zoom(zoom))
	}
	patches, trouble := basemap.Patches(wanted)

	pixel := func(cell image.Point) image.Point {
		x, y := corner(cell)
		return image.Pt(int(math.Round(x)), int(math.Round(y)))
	}
	var laid ground
	for i, patch := range patches {
		if up := zoom - int(patch.Of.Z); patch.Picture != nil {
			x, y := corner(image.Pt(cells[i].X>>up<<up, cells[i].Y>>up<<up))
			clip := image.Rectangle{pixel(cells[i]), pixel(cells[i].Add(image.Pt(1, 1)))}
			laid = append(laid, laidTile{patch.Picture, x, y, side * float64(int(1)<<up), clip})
		}
	}
	return laid, trouble
}

func (g ground) draw(strip paint.Strip) {
	for _, t := range g {
		strip.Stretch(t.picture, t.x, t.y, t.side, t.clip)
	}
}
