package tiles

import (
	"image"

	"golang.org/x/image/draw"

	"curbside/mapview/camera"
)

// mute returns a tile at the standard size with most of its colour and
// contrast taken out, so that the data stands out. The dark form turns its
// lightness over and keeps its hues.
func mute(picture image.Image, dark bool) *image.RGBA {
	tile := image.NewRGBA(image.Rect(0, 0, camera.TileSize, camera.TileSize))
	draw.Draw(tile, tile.Rect, image.White, image.Point{}, draw.Src)
	if picture.Bounds().Size() == tile.Rect.Size() {
		draw.Draw(tile, tile.Rect, picture, picture.Bounds().Min, draw.Over)
	} else {
		draw.BiLinear.Scale(tile, tile.Rect, picture, picture.Bounds(), draw.Over, nil)
	}
	for i := 0; i < len(tile.Pix); i += 4 {
		rgb := tile.Pix[i : i+3]
		grey := (77*int(rgb[0]) + 150*int(rgb[1]) + 29*int(rgb[2])) >> 8
		base, colour := 250-(255-grey)*55/100, 20
		if dark {
			base, colour = 22+(255-grey)*42/100, 12
		}
		for c, v := range rgb {
			rgb[c] = uint8(min(max(base+(int(v)-grey)*colour/100, 0), 255))
		}
	}
	return tile
}
