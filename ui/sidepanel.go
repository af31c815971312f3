package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/assets"
)

// A side is what differs between the left panel and the right.
type side struct {
	name string
	key  fyne.KeyName // with Ctrl or Command
	// Users keep their preferences, so these keys keep their names.
	widthKey, foldedKey string

	usualWidth, leastWidth float32
	inward                 float32 // the sign of a drag that widens the panel
	icon                   fyne.Resource
}

var (
	leftSide = side{
		name: "Left Panel", key: fyne.KeyLeftBracket,
		widthKey: "panel.left.width", foldedKey: "panel.left.folded",
		usualWidth: 280, leastWidth: 248, inward: 1,
		icon: theme.NewThemedResource(fyne.NewStaticResource("left-panel.svg", assets.LeftPanel)),
	}
	rightSide = side{
		name: "Right Panel", key: fyne.KeyRightBracket,
		widthKey: "panel.right.width", foldedKey: "panel.right.folded",
		usualWidth: 304, leastWidth: 272, inward: -1,
		icon: theme.NewThemedResource(fyne.NewStaticResource("right-panel.svg", assets.RightPanel)),
	}
)

const mostPanelWidth = 640

// A sidePanel lies beside the map. It can be resized and folded away, and remembers both.
type sidePanel struct {
	w       *window
	side    side
	content fyne.CanvasObject
	edge    *panelEdge
	button  *widget.Button // folds and unfolds it
	width   float32        // that the user wants; a narrow window may give less
}

func newSidePanel(w *window, s side, content fyne.CanvasObject) *sidePanel {
	p := &sidePanel{w: w, side: s, content: content}
	p.edge = newPanelEdge(p)
	p.button = &widget.Button{Icon: s.icon, Importance: widget.LowImportance, OnTapped: p.toggle}
	p.setWidth(float32(w.preferences.FloatWithFallback(s.widthKey, float64(s.usualWidth))))
	p.show(!w.preferences.Bool(s.foldedKey))
	return p
}

func (p *sidePanel) isOpen() bool { return p.content.Visible() }

func (p *sidePanel) leastWidth() float32 {
	if !p.isOpen() {
		return 0
	}
	return p.side.leastWidth
}

func (p *sidePanel) wantedWidth() float32 {
	if !p.isOpen() {
		return 0
	}
	return p.width
}

func (p *sidePanel) setWidth(width float32) {
	p.width = floor(min(max(width, p.side.leastWidth), mostPanelWidth))
}

func (p *sidePanel) rememberWidth() { p.w.preferences.SetFloat(p.side.widthKey, float64(p.width)) }

func (p *sidePanel) show(open bool) {
	setShown(p.content, open)
	setShown(p.edge, open)
}

func (p *sidePanel) toggle() {
	if p.isOpen() && p.w.hasFocusIn(p.content) {
		p.w.Canvas().Unfocus()
	}
	p.show(!p.isOpen())
	p.w.preferences.SetBool(p.side.foldedKey, !p.isOpen())
	p.w.update()
}

func (p *sidePanel) unfold() {
	if !p.isOpen() {
		p.toggle()
	}
}

// menuItem folds and unfolds the panel.
func (p *sidePanel) menuItem(m *menus) *fyne.MenuItem {
	return m.option(p.side.name, key(p.side.key), p.isOpen, p.toggle)
}

// edgeWidth is how wide a panel's edge is to the pointer.
const edgeWidth = 7

// A panelEdge is the rule between a panel and the map. Dragging it resizes the
// panel, and a double click gives the panel its usual width.
type panelEdge struct {
	widget.BaseWidget
	panel      *sidePanel
	highlight  *themedRect
	isDragged  bool
	startWidth float32 // the panel's, when the drag began
	startX     float32 // the pointer's
}

func newPanelEdge(panel *sidePanel) *panelEdge {
	e := &panelEdge{panel: panel, highlight: newThemedRect(theme.ColorNamePrimary, 3, 0)}
	e.highlight.Hide()
	e.ExtendBaseWidget(e)
	return e
}

func (e *panelEdge) CreateRenderer() fyne.WidgetRenderer {
	rule := newThemedRect(theme.ColorNameSeparator, 1, 0)
	return widget.NewSimpleRenderer(container.NewStack(
		container.NewHBox(rule, layout.NewSpacer()),
		container.NewHBox(e.highlight, layout.NewSpacer())))
}

func (*panelEdge) Cursor() desktop.Cursor { return desktop.HResizeCursor }

func (e *panelEdge) MouseIn(*desktop.MouseEvent) { e.setHighlighted(true) }

func (*panelEdge) MouseMoved(*desktop.MouseEvent) {}

func (e *panelEdge) MouseOut() { e.setHighlighted(e.isDragged) }

func (e *panelEdge) setHighlighted(highlighted bool) {
	setShown(e.highlight, highlighted)
	e.Refresh()
}

func (e *panelEdge) Dragged(event *fyne.DragEvent) {
	p := e.panel
	if !e.isDragged {
		e.isDragged = true
		e.startWidth = p.content.Size().Width
		e.startX = event.AbsolutePosition.X - event.Dragged.DX
	}
	p.setWidth(e.startWidth + p.side.inward*(event.AbsolutePosition.X-e.startX))
	p.w.reflow()
}

func (e *panelEdge) DragEnd() {
	e.isDragged = false
	e.setHighlighted(false)
	e.panel.rememberWidth()
}

func (e *panelEdge) DoubleTapped(*fyne.PointEvent) {
	e.panel.setWidth(e.panel.side.usualWidth)
	e.panel.rememberWidth()
	e.panel.w.reflow()
}

// MouseDown and MouseUp keep a press on the edge from the map beneath it.
func (*panelEdge) MouseDown(*desktop.MouseEvent) {}

func (*panelEdge) MouseUp(*desktop.MouseEvent) {}
