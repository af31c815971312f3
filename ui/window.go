package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"curbside/app/analysis"
	"curbside/assets"
	"curbside/internal/background"
	"curbside/matcher/trips"
)

// A window puts the panels together. Whatever changes, each panel's update
// method brings it in line with the analysis.
type window struct {
	fyne.Window
	app         fyne.App
	post        func(func())
	analysis    *analysis.Analysis
	preferences preferences
	work        *work
	runners     []*background.Runner
	dialogs     []*modal // open ones, the topmost last

	files    *filesPanel
	controls *controlsPanel
	filter   *filterPanel
	mapPanel *mapPanel
	summary  *summaryPanel
	hotspots *hotspotsPanel
	point    *pointPanel
	busiest  *busiestPanel
	time     *timeStrip
	rows     *rowsPanel
	status   *statusBar
	menus    *menus

	workflow              *workflowPanel
	suggestions           *suggestions
	focus                 *focusTracker
	leftPanel, rightPanel *sidePanel

	left   *container.Scroll // the workflow's sections
	tabs   *container.AppTabs
	centre *fyne.Container
	drops  *background.Runner // finds out what dropped files hold

	reflows       *background.Runner
	layoutIsStale bool

	// The latest dialog of each kind, through which tests reach its controls.
	details       *details
	savingChart   *chartDialog
	export        *exportDialog
	figure        *figureDialog
	formula       *formulaDialog
	timezones     *timezoneDialog
	chooser       *chooser
	dialogRunner  *background.Runner // for whichever is open
	chooserRunner *background.Runner // the chooser may be open over another
}

// The tabs on the right.
const (
	summaryTab = iota
	hotspotsTab
	pointTab
	busiestTab
)

// newWindow builds the window. post runs a function on the UI thread.
func newWindow(a fyne.App, post func(func())) *window {
	a.SetIcon(icon)
	w := &window{app: a, post: post, analysis: analysis.New(post), preferences: preferences{Preferences: a.Preferences()}}
	a.Settings().SetTheme(newTheme(w.preferences.theme()))
	w.Window = a.NewWindow("Curbside")
	w.drops = w.newRunner()
	w.dialogRunner = w.newRunner()
	w.chooserRunner = w.newRunner()
	w.reflows = w.newRunner()
	w.work = newWork(w)
	w.focus = newFocusTracker(w)

	w.files = newFilesPanel(w)
	w.controls = newControlsPanel(w)
	w.filter = newFilterPanel(w)
	w.time = newTimeStrip(w)
	w.mapPanel = newMapPanel(w)
	w.rows = newRowsPanel(w)
	w.summary = newSummaryPanel(w)
	w.hotspots = newHotspotsPanel(w)
	w.point = newPointPanel(w)
	w.busiest = newBusiestPanel(w)
	w.tabs = container.NewAppTabs(
		container.NewTabItem("Summary", w.summary.root),
		container.NewTabItem("Hotspots", w.hotspots.root),
		container.NewTabItem("Point", w.point.root),
		container.NewTabItem("Busiest", w.busiest.root),
	)
	w.tabs.OnSelected = func(*container.TabItem) { w.update() }
	w.workflow = newWorkflowPanel(w)
	w.suggestions = newSuggestions(w)
	w.leftPanel = newSidePanel(w, leftSide, w.workflow.root)
	w.rightPanel = newSidePanel(w, rightSide, w.tabs)
	w.status = newStatusBar(w)
	w.menus = newMenus(w)

	w.centre = container.NewStack(w.mapPanel.root)
	w.SetPadded(false)
	panels := frame(w.leftPanel, between(w.suggestions.root, w.centre, w.time.root), w.rightPanel, w.status.root)
	w.SetContent(onResize(w.resized, container.NewStack(panels, w.focus.ring.layer)))
	w.focus.frames.Start()
	w.Resize(w.preferences.size())
	w.SetMaster()
	w.SetOnDropped(w.dropped)
	w.SetCloseIntercept(w.quit)
	w.Canvas().SetOnTypedRune(w.typedRune)
	w.Canvas().SetOnTypedKey(w.typedKey)
	a.Settings().AddListener(func(fyne.Settings) { w.update() })

	w.analysis.OnChange = w.update
	w.analysis.OnError = w.showError
	w.analysis.OnWarning = func(message string) { w.tell("Some rows could not be worked out", message) }
	w.update()
	return w
}

var icon = fyne.NewStaticResource("icon.png", assets.Icon)

func (w *window) resized() {
	w.reflowSoon()
	w.time.followHeight()
}

func (w *window) newRunner() *background.Runner {
	runner := background.New(w.post, w.showError)
	w.runners = append(w.runners, runner)
	return runner
}

func (w *window) update() {
	w.files.update()
	w.controls.update()
	w.filter.update()
	w.workflow.update()
	w.time.update()
	w.suggestions.update()
	w.summary.update()
	w.hotspots.update()
	w.point.update()
	w.busiest.update()
	w.rows.update()
	w.mapPanel.update()
	w.work.update()
	w.status.update()
	w.menus.update()
	w.reflow()
	if title := w.work.title(); title != w.Title() {
		w.SetTitle(title)
	}
}

// showTab turns to one of the tabs on the right, and unfolds their panel.
func (w *window) showTab(index int) {
	w.rightPanel.unfold()
	w.tabs.SelectIndex(index)
}

// openOnly replaces every file, and matches the new ones.
func (w *window) openOnly(files analysis.Dropped) {
	w.keepingNodes(func() { w.analysis.OpenOnly(files) })
}

// switchEnd shows the other end, and matches the drop-offs first if need be.
func (w *window) switchEnd() {
	a := w.analysis
	if !a.TripOptions.Dropoffs && !w.controls.dropoffs.Disabled() {
		a.SetDropoffs(true)
	}
	if a.End == trips.Pickup {
		a.SetEnd(trips.Dropoff)
	} else {
		a.SetEnd(trips.Pickup)
	}
}

// hasMap reports whether there is a network or zones to draw.
func (w *window) hasMap() bool { return w.analysis.Nodes != nil || w.analysis.Zones != nil }

func (w *window) inDialog() bool { return len(w.dialogs) > 0 }

// typedRune and typedKey get the keys that no control has taken.
func (w *window) typedRune(r rune) {
	if r == ' ' {
		w.focus.keepOnButton()
	}
	if !w.inDialog() {
		w.mapPanel.view.TypedRune(r)
	}
}

func (w *window) typedKey(event *fyne.KeyEvent) {
	if w.inDialog() {
		w.dialogs[len(w.dialogs)-1].typedKey(event)
		return
	}
	w.Canvas().Unfocus()
	w.mapPanel.view.TypedKey(event)
}

// shutDown stops all work in the background.
func (w *window) shutDown() {
	w.work.shutDown()
	for _, runner := range w.runners {
		runner.Cancel()
	}
	w.status.stopPolling()
	w.focus.frames.Stop()
	w.mapPanel.view.Close()
	w.analysis.Close()
}
