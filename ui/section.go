package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A section is a titled part of a panel, which folds to a one-line summary.
type section struct {
	w      *window
	root   *fyne.Container
	header *sectionHeader
	body   fyne.CanvasObject
	// remarks are those in the body that should not be missed. They stay on show while it is folded.
	remarks    *text
	remarksBox *fyne.Container
}

// newSection makes an open section. The link, which may be nil, stays beside the title.
func newSection(w *window, title string, link *widget.Hyperlink, body fyne.CanvasObject) *section {
	s := &section{w: w, body: padded(0, groupSpace+2, panelMargin, body)}
	s.header = newSectionHeader(title, s.toggle)
	var beside fyne.CanvasObject
	if link != nil {
		beside = padded(-2, -2, 0, link) // no taller than the title
	}
	s.remarks = caption("").wrapped(w)
	s.remarksBox = padded(0, groupSpace, panelMargin, s.remarks.Container)
	s.root = column(0, padded(4, 4, 5, line(nil, s.header, beside)), s.remarksBox, s.body, widget.NewSeparator())
	return s
}

func (s *section) isOpen() bool { return s.body.Visible() }

func (s *section) setOpen(open bool) {
	if open == s.isOpen() {
		return
	}
	if s.w.hasFocusIn(s.body) {
		s.w.Canvas().Unfocus()
	}
	setShown(s.body, open)
	s.header.showOpen(open)
}

func (s *section) toggle() {
	s.setOpen(!s.isOpen())
	s.w.update()
}

// summarise sets what the section says while it is folded.
func (s *section) summarise(summary string, remarks ...string) {
	s.header.summary.set(summary)
	s.remarks.set(strings.Join(remarks, "\n"))
	setShown(s.remarksBox, len(remarks) > 0 && !s.isOpen())
}

// A sectionHeader is the line that a click, Space or Enter folds a section by.
type sectionHeader struct {
	widget.BaseWidget
	title    string
	summary  *shortText
	arrow    *widget.Icon
	hover    *themedRect
	onToggle func()
}

func newSectionHeader(title string, onToggle func()) *sectionHeader {
	h := &sectionHeader{
		title:    title,
		summary:  newShortText(caption("")),
		arrow:    widget.NewIcon(nil),
		hover:    newThemedRect(theme.ColorNameHover, 0, 4),
		onToggle: onToggle,
	}
	h.hover.Hide()
	h.ExtendBaseWidget(h)
	h.showOpen(true)
	return h
}

func (h *sectionHeader) CreateRenderer() fyne.WidgetRenderer {
	name := container.New(layout.NewCustomPaddedHBoxLayout(1), h.arrow, middle(heading(h.title)), gap(4))
	return widget.NewSimpleRenderer(container.NewStack(h.hover, padded(4, 4, 2, line(name, middle(h.summary.root), nil))))
}

func (h *sectionHeader) showOpen(open bool) {
	arrow := theme.MenuExpandIcon()
	if open {
		arrow = theme.MenuDropDownIcon()
	}
	h.arrow.SetResource(arrow)
	setShown(h.summary.root, !open)
	h.Refresh()
}

func (h *sectionHeader) Tapped(*fyne.PointEvent) { h.onToggle() }

func (*sectionHeader) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (h *sectionHeader) MouseIn(*desktop.MouseEvent) {
	h.hover.Show()
	h.Refresh()
}

func (*sectionHeader) MouseMoved(*desktop.MouseEvent) {}

func (h *sectionHeader) MouseOut() {
	h.hover.Hide()
	h.Refresh()
}

func (*sectionHeader) FocusGained() {}

func (*sectionHeader) FocusLost() {}

func (*sectionHeader) TypedRune(rune) {}

func (h *sectionHeader) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		h.onToggle()
	case fyne.KeyEscape:
		passToWindow(h, event)
	}
}
