package render

import "curbside/mapview/camera"

// A Page is the size of a figure, and what part of the world it shows.
type Page struct {
	Width, Height int     // in pixels
	Scale         float64 // pixels in a logical pixel, of which text is 12 high
	Margin        int     // in pixels, around the title and whatever else is outside the map
	ForPrint      bool    // the pixels are too small to see

	Title string
	// LegendOutside puts the legend, the scale bar, the caption and the credit around
	// the map. Otherwise they lie over it.
	LegendOutside bool

	Box camera.Box
	Fit bool // the box is the data's, and gets some room around it
}

// Reduced returns the same page with at most so many pixels on its longer side.
func (p Page) Reduced(maxSide int) Page {
	share := min(float64(maxSide)/float64(max(p.Width, p.Height)), 1)
	p.Width = max(int(float64(p.Width)*share), 1)
	p.Height = max(int(float64(p.Height)*share), 1)
	p.Margin = int(float64(p.Margin) * share)
	p.Scale *= share
	return p
}

// tileZoom returns the zoom of the basemap's tiles for a view on the page.
func (p Page) tileZoom(view camera.Camera) int {
	if p.ForPrint {
		view.Scale = min(view.Scale, 2) // the names on sharper tiles would be too small to read
	}
	return nativeZoom(view)
}
