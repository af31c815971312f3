package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher"
)

// A drawnControl is a control and the area that it draws on.
type drawnControl struct {
	name   string
	area   rect
	cutOff bool // part of its width cannot be seen, or scrolled to
}

// isTextTooWide reports whether a control's text runs out of its place.
func isTextTooWide(object fyne.CanvasObject) bool {
	needed := float32(0)
	switch object.(type) {
	case *widget.RichText, *widget.Label, *widget.Hyperlink, *widget.Check, *widget.RadioGroup:
		needed = object.MinSize().Width
	case *widget.Button:
		needed = object.MinSize().Width - 2*theme.Size(theme.SizeNameInnerPadding) // it can do without its margins
	}
	return needed > object.Size().Width+1
}

// drawnControls lists the visible controls in an object, where they now are.
// It lays nothing out, since that would hide the fault that it looks for.
func drawnControls(object fyne.CanvasObject, origin fyne.Position, clip rect) []drawnControl {
	if !object.Visible() {
		return nil
	}
	at := origin.Add(object.Position())
	// A control that is given too little height draws past its end.
	area := rectAt(at, fyne.NewSize(object.Size().Width, max(object.Size().Height, object.MinSize().Height)))
	control := func(label string, padding float32) []drawnControl {
		drawn := area.shrunk(padding)
		return []drawnControl{{
			name:   fmt.Sprintf("%T %q", object, label),
			area:   drawn.intersect(clip),
			cutOff: drawn.right > clip.right+1 || isTextTooWide(object),
		}}
	}
	padding := theme.Size(theme.SizeNameInnerPadding)

	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *widget.RichText:
		return control(o.String(), padding)
	case *widget.Label:
		return control(o.Text, padding)
	case *widget.Hyperlink:
		return control(o.Text, padding)
	case *widget.Check:
		return control(o.Text, padding)
	case *widget.Button:
		return control(o.Text, 0)
	case *field, *searchField, *widget.Entry, *widget.Select, *widget.Slider, *widget.RadioGroup,
		*widget.List, *placeList, *pathBox, *widget.Table, *widget.ProgressBar, *chartView, *timeChart:
		return control("", 0)
	case *container.Scroll:
		clip = clip.intersect(rectAt(at, o.Size()))
		children = []fyne.CanvasObject{o.Content}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	var all []drawnControl
	for _, child := range children {
		all = append(all, drawnControls(child, at, clip)...)
	}
	return all
}

// assertNoOverlap checks the topmost dialog, or else the window.
func (r *rig) assertNoOverlap(state string) {
	r.t.Helper()
	r.settle()
	root := r.Content()
	if r.inDialog() {
		root = r.Canvas().Overlays().Top()
		top := r.dialogs[len(r.dialogs)-1]
		scrolls := top.body.Content.Size().Height > top.body.Size().Height
		hasRoom := top.popUp.Size().Height < r.Canvas().Size().Height-2*dialogMargin-1
		assert.False(r.t, scrolls && hasRoom, "%s: the dialog scrolls where it could grow", state)
	}
	state = fmt.Sprintf("%s at %v", state, r.Canvas().Size())
	canvas := rectAt(fyne.Position{}, r.Canvas().Size())
	controls := drawnControls(root, fyne.Position{}, canvas.shrunk(-1e6))
	require.GreaterOrEqual(r.t, len(controls), 3, state)
	for i, one := range controls {
		assert.False(r.t, one.cutOff, "%s: %s is cut off", state, one.name)
		if !one.area.isEmpty() {
			assert.Equal(r.t, one.area, one.area.intersect(canvas.shrunk(-1)), "%s: %s is outside the window", state, one.name)
		}
		for _, other := range controls[:i] {
			assert.True(r.t, one.area.intersect(other.area).isEmpty(), "%s: %v overlaps %v", state, one, other)
		}
	}
}

// A screen is a window's size, in Fyne's units, and how many pixels there are to each.
type screen struct {
	size  fyne.Size
	scale float32
}

var screens = []screen{
	{size: fyne.NewSize(800, 600), scale: 1},
	{size: fyne.NewSize(960, 420), scale: 2}, // what 1920×1080 leaves at scale 2, less the system's bars
	{size: fyne.NewSize(1024, 600), scale: 1},
	{size: fyne.NewSize(1280, 720), scale: 1},
}

// atEachSize runs a test in windows of several sizes. check looks at the window
// as it is, and again after it has been made larger and put back.
func atEachSize(t *testing.T, run func(r *rig, check func(state string))) {
	t.Helper()
	for _, s := range screens {
		size := s.size
		r := newRig(t, "")
		scalable, ok := r.Canvas().(interface{ SetScale(scale float32) })
		require.True(t, ok)
		scalable.SetScale(s.scale)
		r.Resize(size)
		require.Equal(t, size, size.Max(r.Content().MinSize()), "the window cannot be this small")
		run(r, func(state string) {
			t.Helper()
			r.settle()
			assert.LessOrEqual(t, r.Content().MinSize().Width, size.Width, "%s needs a wider window", state)
			assert.LessOrEqual(t, r.Content().MinSize().Height, size.Height, "%s needs a taller window", state)
			r.assertNoOverlap(state)
			r.Resize(size.AddWidthHeight(130, 170))
			r.assertNoOverlap(state + ", enlarged")
			r.Resize(size)
			r.assertNoOverlap(state + ", put back")
		})
		r.shutDown()
	}
}

func TestNoControlsOverlapInThePanels(t *testing.T) {
	nodes, tripsPath := apptest.Sample(t, 300)
	atEachSize(t, func(r *rig, check func(string)) {
		check("the start")
		r.enter(r.files.network, filepath.Join(t.TempDir(), strings.Repeat("a long name ", 5)+".csv"))
		r.enter(r.files.trips, apptest.Write(t, "t.csv", "up,across\n1,2\n"))
		r.enter(r.controls.radius, "wide")
		check("errors")

		r.enter(r.controls.radius, "100")
		r.open(nodes, []string{tripsPath})
		check("matched")
		r.workflow.files.toggle()
		r.workflow.matching.toggle()
		check("the files open and the matching folded")
		r.workflow.files.toggle()
		r.workflow.matching.toggle()
		r.leftPanel.toggle()
		r.rightPanel.setWidth(mostPanelWidth)
		r.reflow()
		check("one panel folded and the other wide")
		r.leftPanel.toggle()
		r.rightPanel.setWidth(rightSide.usualWidth)
		r.tap(r.filter.weekdays[2])
		r.filter.setHours(22, 3)
		r.summary.statuses[matcher.Zero].check.SetChecked(false)
		r.enter(r.filter.formula.field, `fare_amount > 1 && passenger_count < 100 || pickup_status == "too_far"`)
		check("filters")
		r.enter(r.filter.from, "soon")
		r.enter(r.filter.formula.field, "fare_amuont > 1")
		check("mistyped filters")
		r.filter.reset()
		r.controls.dropoffs.SetChecked(true)
		check("drop-offs")

		r.tabs.SelectIndex(hotspotsTab)
		check("hotspots")
		r.analysis.AddNode([2]float64{-73.87, 40.77})
		r.tabs.SelectIndex(pointTab)
		check("an added node and no selection")
		r.point.choose([]int{1, 2}, 0, r.point.showTab)
		check("a selection")
		r.tap(r.status.rows)
		check("rows")
		r.tap(r.status.rows)
		r.mapPanel.showBasemapError(errors.New(strings.Repeat("the server is slow ", 6)))
		check("a notice on the map")

		r.tabs.SelectIndex(summaryTab)
		r.analysis.Open(apptest.Write(t, "n.csv", "id,lon,lat\nA,-73.99,40.75\nB,-73.98,40.76\n"),
			[]string{apptest.Write(t, "t.csv", "time,lon,lat\n4/1/2014 8:00,40.75,-73.99\n")})
		check("advice and a question")
	})
}

func TestNoControlsOverlapInTheDialogs(t *testing.T) {
	nodes, tripsPath := apptest.Sample(t, 300)
	atEachSize(t, func(r *rig, check func(string)) {
		r.open(nodes, []string{tripsPath})
		r.settle()
		r.controls.dropoffs.SetChecked(true)
		r.settle()
		for name, show := range map[string]func(){
			"trip details":    r.showTripDetails,
			"network details": r.showNetworkDetails,
			"a file":          func() { r.chooseFile("Open", func(string) {}) },
			"a time zone":     func() { r.chooseTimezone(func(string) {}) },
			"a long title":    func() { r.tell("Replace "+strings.Repeat("long_name_", 20)+".csv?", "Sure?", cancel) },
			"help":            r.showHelp,
			"about":           r.showAbout,
			"basemap":         r.showBasemap,
			"save the map":    r.showSavePicture,
			"export":          r.showExport,
			"a long message":  func() { r.tell("Title", strings.Repeat("Many words. ", 150), cancel) },
			"a mistyped formula": func() {
				r.showFormula()
				r.formula.field.SetText(strings.Repeat("unknown_", 20) + " > 1")
			},
			"export with options and an error": func() {
				r.showExport()
				r.export.more.opener.OnTapped()
				r.export.more.added.SetText("x = " + strings.Repeat("unknown_", 20))
				r.export.submit()
			},
			"columns": func() {
				r.showExport()
				r.export.more.columns.SetSelected(chosenColumns)
			},
		} {
			show()
			require.True(t, r.inDialog(), name)
			check(name)
			r.dismissDialogs()
		}
	})
}
