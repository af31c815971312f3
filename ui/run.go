// Package ui is Curbside's window. It shows an [analysis.Analysis], and runs all
// slow work in the background. Each panel has a file, or a few whose names start alike.
package ui

import (
	"context"
	"os"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"

	"curbside/app"
	"curbside/app/analysis"
	"curbside/app/saved"
	"curbside/internal/fault"
)

// A Desktop is what the window needs of the system that shows it.
type Desktop struct {
	// NewApp is called only if there is a display.
	NewApp func() fyne.App
	// InterceptKeys offers a window's Escape and Enter to take, ahead of the focused
	// control, which gets them only if take returns false. The window is on show.
	InterceptKeys func(w fyne.Window, take func(key fyne.KeyName, isRepeat bool) bool)
}

// Run shows the window until it is closed, with the given files if any: a saved
// analysis, or a network and trips.
func Run(desktop Desktop, firstPath string, tripPaths []string) error {
	if !hasDisplay() {
		return &fault.Error{
			Cause:  "there is no display to open the window on",
			Remedy: "Use curbside match or curbside map, which need none.",
		}
	}
	app.SetGCPercent(app.WindowGCPercent)
	w := newWindow(desktop.NewApp(), fyne.Do)
	w.app.Lifecycle().SetOnStarted(func() { desktop.InterceptKeys(w.Window, w.takeDialogKey) })
	w.work.recents.start(filepath.Join(pathOf(w.app.Storage().RootURI()), "recent"))
	w.start(firstPath, tripPaths)
	w.ShowAndRun()
	w.shutDown()
	return nil
}

// start opens the basemap and the files from the command line.
func (w *window) start(firstPath string, tripPaths []string) {
	w.mapPanel.startBasemap(w.preferences.basemap())
	switch {
	case saved.IsAnalysis(firstPath):
		w.work.open(firstPath)
	case firstPath != "":
		w.analysis.Open(firstPath, tripPaths)
		w.takeAsZones(firstPath, tripPaths)
	}
	w.update()
}

// takeAsZones opens the command line's first file as zones after all, if it has polygons.
func (w *window) takeAsZones(firstPath string, tripPaths []string) {
	w.drops.Replace(func(ctx context.Context) func() {
		if analysis.ClassifyDropped(ctx, []string{firstPath}).Zones == "" {
			return nil
		}
		return func() {
			if w.analysis.NetworkPath == firstPath && w.analysis.Nodes == nil {
				w.analysis.OpenOnly(analysis.Dropped{Zones: firstPath, Trips: tripPaths})
			}
		}
	})
}

func hasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
