package cli

import (
	"cmp"
	"os"

	"github.com/paulmach/orb"

	"curbside/app"
	"curbside/app/layers"
	"curbside/app/saved"
	"curbside/mapview/tiles"
)

// unsetView drops what an analysis's map has for some flags.
func unsetView(view *saved.Map, flagNames []string) {
	for _, name := range flagNames {
		switch name {
		case "bbox":
			view.Bounds = orb.Bound{}
		case "layers":
			view.Layers = nil
		case "from-node":
			view.FromNode = ""
		case "from-zone":
			view.FromZone = ""
		case "tiles":
			view.Basemap = tiles.Basemap{}
		case "attribution":
			view.Basemap.Attribution = ""
		case "title":
			view.Figure.Title = ""
		case "paper":
			view.Figure.Paper = ""
		case "dpi":
			view.Figure.DPI = 0
		case "size":
			view.Figure.Width = 0
			view.Figure.Height = 0
		case "scale":
			view.Figure.Scale = 0
		case "legend":
			view.Figure.Legend = ""
		case "dark":
			view.Figure.Dark = false
		}
	}
}

// takeView draws the map as the opened analysis has it, wherever no flag says otherwise.
func (f *mapFlags) takeView() {
	view := &f.analysis.opened.Map
	if f.bounds == (orb.Bound{}) && !view.Figure.Fit {
		f.bounds = view.Bounds
	}
	if f.shown == nil && view.Layers != nil {
		f.shown = layers.Set{}
		for _, key := range view.Layers {
			if layer, isKnown := layers.Find(layers.Key(key)); isKnown {
				f.shown = f.shown.Switched(layer.Key, true)
			}
		}
	}
	if !f.flags.Changed("from-node") && !f.flags.Changed("from-zone") {
		f.fromNode = view.FromNode
		f.fromZone = view.FromZone
	}
	f.takeFigure(view.Figure)
	f.keepView(view)
	if f.basemap.Location == "" && os.Getenv(app.TilesVariable) == "" {
		f.basemap.Location = view.Basemap.Location
		f.basemap.Attribution = cmp.Or(f.basemap.Attribution, view.Basemap.Attribution)
	}
}

// takeFigure takes an analysis's choices for the picture, wherever no flag says otherwise.
func (f *mapFlags) takeFigure(opened saved.Figure) {
	given := f.figure
	f.figure = saved.Figure{
		Title:  opened.Title,
		Width:  cmp.Or(given.Width, opened.Width),
		Height: cmp.Or(given.Height, opened.Height),
		Paper:  cmp.Or(given.Paper, opened.Paper),
		DPI:    cmp.Or(given.DPI, opened.DPI),
		Legend: cmp.Or(given.Legend, opened.Legend),
		Scale:  cmp.Or(given.Scale, opened.Scale),
		Fit:    opened.Fit && !f.flags.Changed("bbox"),
		Dark:   opened.Dark,
	}
	if f.flags.Changed("size") {
		f.figure.Paper = ""
	}
	if f.flags.Changed("title") {
		f.figure.Title = given.Title
	}
	if f.flags.Changed("dark") {
		f.figure.Dark = given.Dark
	}
}

// keepView puts what the flags have chosen into an analysis's map, in case it is saved.
func (f *mapFlags) keepView(view *saved.Map) {
	if !f.figure.Fit {
		view.Bounds = f.bounds
	}
	view.FromNode = f.fromNode
	view.FromZone = f.fromZone
	if f.flags.Changed("layers") {
		view.Layers = []string{}
		for _, key := range f.shown {
			view.Layers = append(view.Layers, string(key))
		}
	}
	if f.basemap.Location != "" {
		view.Basemap = f.basemap
	}
	view.Figure = f.figure
}
