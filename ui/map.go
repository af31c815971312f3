package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app"
	"curbside/app/layers"
	"curbside/internal/background"
	"curbside/mapview"
	"curbside/mapview/camera"
	"curbside/mapview/tiles"
)

// The least size at which the things that lie over the map have room.
const leastMapWidth, leastMapHeight = 280, 250

// mapPanel is the map with what lies over it.
type mapPanel struct {
	w         *window
	root      fyne.CanvasObject
	view      *mapview.Map
	tool      *areaTool
	fitRunner *background.Runner

	chosen  layers.Choice // in the legend
	scales  *layers.Scales
	content layers.Map // what the view shows

	overlays       *fyne.Container
	welcome        *startScreen
	legend         *legend
	covered        fyne.Size // the most that the legend has covered since the map was fitted
	holdsStill     bool      // the user has switched a layer since then, which must not move the map
	ends           *endSwitch
	areaBar        *areaBar
	scaleBar       *scaleBar
	tooltip        *tooltip
	credit, notice *text
	creditCard     *fyne.Container
	noticeCard     *fyne.Container
	sampleCard     *fyne.Container

	basemapRunner *background.Runner
	basemap       tiles.Basemap // the one in use, or that failed at launch
	basemapErr    error
}

func newMapPanel(w *window) *mapPanel {
	p := &mapPanel{
		w:             w,
		scales:        new(layers.Scales),
		ends:          newEndSwitch(w.analysis),
		credit:        newText("", theme.SizeNameCaptionText, theme.ColorNameForeground).wrapped(w),
		notice:        caption("").wrapped(w),
		tooltip:       newTooltip(w),
		basemapRunner: w.newRunner(),
		fitRunner:     w.newRunner(),
	}
	p.legend = newLegend(w, func(key layers.Key, on bool) {
		p.chosen.Switch(key, on)
		p.holdsStill = true
		w.work.noteLayerSwitch()
	}, func() {
		p.scales = new(layers.Scales)
		p.update()
	})
	// The point panel is made after this one, so its methods cannot be named yet.
	usual := mapview.PanAndPick{
		OnPick:  func(x, y float64) { w.point.pick(x, y) },
		OnClear: func() { w.point.clear() },
	}
	p.areaBar = newAreaBar(w, p.areaBarChanged)
	p.tool = &areaTool{usual: usual, w: w, bar: p.areaBar, onChange: func() {
		wasOpen := p.areaBar.root.Visible()
		p.update()
		if wasOpen != p.areaBar.isOpen {
			w.reflowSoon()
		}
	}}
	p.view = mapview.New(w.post, p.tool)
	p.view.OnFit = p.fit
	p.scaleBar = newScaleBar(w, p.view.Camera())
	p.view.OnMenu = p.showMenu
	p.view.OnPointer = p.showPointer
	p.view.OnFrame = func(tileErr error) {
		p.legend.showKeys(p.view.Keys(), p.view.Camera().Scale)
		p.keepClearOfLegend()
		p.showBasemapError(tileErr)
	}
	p.view.OnMoved = func() {
		p.scaleBar.update(p.view.Camera())
		p.tooltip.hide()
		w.rows.update()
	}

	buttons := card(3, column(3,
		widget.NewButtonWithIcon("", theme.ContentAddIcon(), func() { p.view.Zoom(1) }),
		widget.NewButtonWithIcon("", theme.ContentRemoveIcon(), func() { p.view.Zoom(-1) }),
		widget.NewButtonWithIcon("", theme.ViewFullScreenIcon(), p.view.Fit),
		p.areaBar.opener))
	p.creditCard = cornerCard(p.credit)
	p.noticeCard = cornerCard(p.notice)
	p.noticeCard.Hide()
	p.sampleCard = card(4, heading(app.SampleLabel))
	footer := container.NewVBox(
		p.noticeCard,
		w.time.player.root,
		p.areaBar.root,
		container.NewHBox(p.sampleCard),
		line(column(0, layout.NewSpacer(), p.scaleBar.root), p.creditCard, nil),
	)
	p.overlays = inset(overlayMargin, overlayLayout{legend: p.legend, ends: p.ends.root, buttons: buttons, footer: footer}.container())
	p.welcome = newStartScreen(w)
	p.root = sized(leastMapWidth, leastMapHeight, container.NewStack(p.view, p.overlays, p.tooltip.root, p.welcome.root))
	return p
}

func (p *mapPanel) update() {
	a := p.w.analysis
	setShown(p.welcome.root, !p.w.hasMap() && !a.Matching() && (a.NetworkPath == "" || a.NetworkErr != nil))
	p.welcome.update()
	setShown(p.overlays, p.w.hasMap())
	setShown(p.sampleCard, a.IsSample() && !p.areaBar.isOpen)
	p.ends.update()
	p.updateContent()
	p.areaBar.update(p.content.Marks.Corners != nil)
}

// selectArea opens the bar for selecting an area, in the way that suits the present one.
func (p *mapPanel) selectArea() {
	a := p.w.analysis
	switch {
	case a.Filter.Within.Zones != "", a.View != nil && !a.View.HasPositions():
		p.areaBar.mode = byZones
	case a.Filter.Within.IsSet() && p.areaBar.mode == byZones:
		p.areaBar.mode = byBox
	}
	p.areaBar.isOpen = true
	p.areaBarChanged()
}

// areaBarChanged gives the map the keyboard, so that Escape closes the bar.
func (p *mapPanel) areaBarChanged() {
	p.w.focus.giveQuietly(p.view)
	p.w.update()
}

// showPointer says where the pointer is, and what lies there. place is nil once it has left.
func (p *mapPanel) showPointer(place *camera.Point) {
	p.w.status.showPlace(place)
	if place == nil || p.tool.drag != noDrag {
		p.tooltip.hide()
		return
	}
	view := p.view.Camera()
	x, y := view.Grid().Pixel(*place)
	p.tooltip.point(p.content, layers.Click{View: view, X: x, Y: y})
}
