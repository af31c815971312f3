package ui

import (
	"path/filepath"
	"runtime"
	"testing"
	"weak"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/mapview/camera"
)

func TestClosedDialogsHoldNoOldResultOrNetwork(t *testing.T) {
	for name, use := range map[string]func(r *rig){
		"export": func(r *rig) { r.showExport() },
		"export's columns": func(r *rig) {
			r.showExport()
			r.export.more.columns.SetSelected(chosenColumns)
		},
		"export of those in view": func(r *rig) {
			r.rows.toggle()
			r.rows.inView.SetChecked(true)
			r.showExport()
		},
		"a finished export": func(r *rig) {
			r.showExport()
			r.saveAs(filepath.Join(t.TempDir(), "out.csv"))
		},
		"the question whether to replace": func(r *rig) {
			r.showExport()
			r.saveAs(apptest.Write(t, "out.csv", "old"))
		},
		"formula": func(r *rig) {
			r.showFormula()
			r.formula.field.SetText("lon > 1")
		},
		"trip details":     func(r *rig) { r.showTripDetails() },
		"network details":  func(r *rig) { r.showNetworkDetails() },
		"save the map":     func(r *rig) { r.showSavePicture() },
		"save a chart":     func(r *rig) { r.showSaveChart() },
		"save the network": func(r *rig) { r.showSaveNetwork(func() {}) },
		"a selection":      func(r *rig) { r.click(10.004, 50) },
		"the map's menu": func(r *rig) {
			r.mapPanel.showMenu(camera.Point{}, fyne.NewPos(400, 300))
			r.Canvas().Overlays().Top().Hide()
		},
	} {
		r := small(t)
		oldResult := weak.Make(r.analysis.View.Result)
		oldNetwork := weak.Make(r.analysis.Nodes.Network)
		use(r)
		r.settle()
		r.dismissDialogs()

		r.open(r.analysis.NetworkPath, r.analysis.TripPaths)
		r.settle()
		require.NotNil(t, r.analysis.View)
		runtime.GC()
		runtime.GC()                                                            // pools keep their contents through one collection
		assert.True(t, oldResult.Value() == nil, "%s holds the result", name)   //nolint:testifylint // Nil would print it all
		assert.True(t, oldNetwork.Value() == nil, "%s holds the network", name) //nolint:testifylint // as above
		runtime.KeepAlive(r)
	}
}
