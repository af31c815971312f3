package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"curbside/app/analysis"
	"curbside/app/saved"
)

// dropped takes files by the field that they were dropped on, or elsewhere by
// what they hold.
func (w *window) dropped(at fyne.Position, uris []fyne.URI) {
	var paths []string
	for _, uri := range uris {
		paths = append(paths, pathOf(uri))
	}
	switch {
	case len(paths) == 0 || w.inDialog():
	case slices.ContainsFunc(paths, saved.IsAnalysis):
		w.openAny(paths...)
	case len(paths) == 1 && w.under(at, w.files.network):
		w.files.setNetwork(paths[0])
	case len(paths) == 1 && (w.under(at, w.files.places.root) || w.under(at, w.files.places.openerBox)):
		w.files.places.add(paths[0])
	case w.under(at, w.files.trips):
		w.files.setTrips(paths...)
	default:
		w.openAny(paths...)
	}
}

func (w *window) chooseToOpen() {
	w.chooseFile("Open a saved analysis, or any of its files", func(path string) { w.openAny(path) })
}

// openAny opens the first saved analysis among some files, since it names its own, or else each file by what it holds.
func (w *window) openAny(paths ...string) {
	if at := slices.IndexFunc(paths, saved.IsAnalysis); at >= 0 {
		w.work.open(paths[at])
		return
	}
	openTrips := w.analysis.TripPaths
	w.drops.Replace(func(ctx context.Context) func() {
		files := analysis.ClassifyDropped(ctx, paths, openTrips...)
		return func() { w.openDropped(files) }
	})
}

// openDropped opens files beside those of the other fields, and matches if it then can.
func (w *window) openDropped(files analysis.Dropped) {
	open := func() { w.analysis.OpenDropped(files) }
	switch {
	case w.inDialog():
	case w.work.path != "" && files.Trips != nil && (files.Network != "" || files.Zones != ""):
		w.work.startAfresh(open) // new trips with a new network or zones are a new analysis
	case files.Network != "":
		w.keepingNodes(open)
	default:
		open()
	}
}

// under reports whether a place in the window is on an object that is on show.
func (w *window) under(at fyne.Position, object fyne.CanvasObject) bool {
	_, isShown := parentsOf(object, w.Content())
	return isShown && boundsOf(object).holds(rectAt(at, fyne.Size{}))
}
