package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A placeLine is one line of a list, in words: a ranked node or street, a hotspot or a file.
type placeLine struct {
	place             int
	rank              string
	icon              fyne.Resource // stands in place of a rank; may be nil
	name, detail      string        // the detail may be ""
	figure, subFigure string        // and so may the second figure
}

// A placeList shows ranked places. A line is as tall as its name needs, and
// the arrow keys choose as a click does.
type placeList struct {
	widget.List
	lines    []placeLine
	marked   int // the selected place, which need not be among the lines; -1 for none
	onChoose func(place int)
	onEnter  func()
	// entersOnSecondClick makes a click on the marked line, and so a double click, stand for Enter.
	entersOnSecondClick bool

	// These are the same for every line, so that the columns align.
	rankWidth, figureWidth float32
}

func newPlaceList(onChoose func(place int), onEnter func()) *placeList {
	l := &placeList{marked: -1, onChoose: onChoose, onEnter: onEnter}
	l.Length = func() int { return len(l.lines) }
	l.CreateItem = func() fyne.CanvasObject { return newPlaceItem(l) }
	l.UpdateItem = func(i int, object fyne.CanvasObject) {
		if item, ok := object.(*placeItem); ok && i < len(l.lines) {
			l.SetItemHeight(i, item.set(l.lines[i], l.Size().Width))
		}
	}
	// The list's own selection is by line and ignores a second click, so each item draws the mark instead.
	l.OnSelected = func(i int) {
		l.UnselectAll()
		wasMarked := l.lines[i].place == l.marked
		l.choose(i)
		if wasMarked && l.entersOnSecondClick {
			l.onEnter()
		}
	}
	l.ExtendBaseWidget(l)
	return l
}

func (l *placeList) set(lines []placeLine) {
	if slices.Equal(lines, l.lines) {
		return
	}
	l.lines = lines
	var ranks, figures, subFigures string // the longest of each
	for _, line := range lines {
		ranks = longer(ranks, line.rank)
		figures = longer(figures, line.figure)
		subFigures = longer(subFigures, line.subFigure)
	}
	small := sizes[theme.SizeNameCaptionText]
	l.rankWidth = fyne.MeasureText(ranks, small, fyne.TextStyle{}).Width
	l.figureWidth = max(
		fyne.MeasureText(figures, sizes[theme.SizeNameText], fyne.TextStyle{Bold: true}).Width,
		fyne.MeasureText(subFigures, small, fyne.TextStyle{}).Width)
	l.Refresh()
}

func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}

// mark shows which place is selected.
func (l *placeList) mark(place int) {
	if place != l.marked {
		l.marked = place
		l.Refresh()
	}
}

// choose chooses a line, or the first or the last if there is no such line.
func (l *placeList) choose(i int) {
	if len(l.lines) == 0 {
		return
	}
	i = min(max(i, 0), len(l.lines)-1)
	l.Highlight(i)
	l.onChoose(l.lines[i].place)
}

// Resize wraps the names again.
func (l *placeList) Resize(size fyne.Size) {
	isNewWidth := size.Width != l.Size().Width
	l.List.Resize(size)
	if isNewWidth {
		l.Refresh()
	}
}

func (l *placeList) TypedKey(event *fyne.KeyEvent) {
	const page = 10
	at := slices.IndexFunc(l.lines, func(line placeLine) bool { return line.place == l.marked })
	switch event.Name {
	case fyne.KeyDown:
		l.choose(at + 1)
	case fyne.KeyUp:
		l.choose(at - 1)
	case fyne.KeyPageDown:
		l.choose(at + page)
	case fyne.KeyPageUp:
		l.choose(at - page)
	case fyne.KeyHome:
		l.choose(0)
	case fyne.KeyEnd:
		l.choose(len(l.lines) - 1)
	case fyne.KeySpace:
		l.choose(at)
	case fyne.KeyReturn, fyne.KeyEnter:
		l.choose(at)
		l.onEnter()
	case fyne.KeyEscape:
		passToWindow(l, event)
	}
}

// TypedRune leaves the keys that zoom to the map.
func (l *placeList) TypedRune(r rune) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(l); c != nil {
		c.OnTypedRune()(r)
	}
}

// A placeItem is the widget that shows a line.
type placeItem struct {
	widget.BaseWidget
	list                                  *placeList
	mark                                  *themedRect
	icon                                  *widget.Icon
	rank, name, detail, figure, subFigure *text
	content                               *fyne.Container
}

func newPlaceItem(list *placeList) *placeItem {
	item := &placeItem{
		list:      list,
		mark:      newThemedRect(theme.ColorNameSelection, 0, 3),
		icon:      widget.NewIcon(nil),
		rank:      caption("").aligned(fyne.TextAlignTrailing),
		name:      plain(""),
		detail:    caption(""),
		figure:    plain("").bold().aligned(fyne.TextAlignTrailing),
		subFigure: caption("").aligned(fyne.TextAlignTrailing),
	}
	item.name.rich.Wrapping = fyne.TextWrapWord
	item.detail.rich.Wrapping = fyne.TextWrapWord
	item.content = container.NewWithoutLayout(item.mark, item.icon,
		item.rank.Container, item.name.Container, item.detail.Container, item.figure.Container, item.subFigure.Container)
	item.ExtendBaseWidget(item)
	return item
}

func (item *placeItem) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(item.content)
}

// MinSize is that of the shortest line. The list takes it for those that it has not shown yet.
func (item *placeItem) MinSize() fyne.Size { return fyne.NewSize(100, 26) }

// set shows a line at a width, and returns the height that it needs.
func (item *placeItem) set(line placeLine, width float32) float32 {
	const (
		margin    = 3
		space     = 8
		scrollBar = 12
	)
	// put places a text, and returns where it ends.
	put := func(t *text, content string, left, right, top float32) float32 {
		t.setOrHide(content)
		if content == "" {
			return top
		}
		place(t.Container, left, top, right-left, t.Size().Height) // the width decides the height
		place(t.Container, left, top, right-left, t.MinSize().Height)
		return top + t.Size().Height
	}
	nameLeft := space + item.list.rankWidth + space
	setShown(item.icon, line.icon != nil)
	if line.icon != nil {
		side := sizes[theme.SizeNameInlineIcon]
		item.icon.SetResource(line.icon)
		place(item.icon, space, margin+1, side, side)
		nameLeft += side
	}
	right := width - scrollBar
	figureLeft := right - item.list.figureWidth
	nameRight := max(figureLeft-space, nameLeft+50)

	put(item.rank, line.rank, 0, nameLeft-space, margin+1)
	figureBottom := put(item.figure, line.figure, nameRight, right, margin)
	figureBottom = put(item.subFigure, line.subFigure, nameRight, right, figureBottom)
	bottom := put(item.name, line.name, nameLeft, nameRight, margin)
	detailRight := nameRight
	if line.subFigure == "" {
		detailRight = max(right, nameRight)
	}
	bottom = put(item.detail, line.detail, nameLeft, detailRight, bottom)

	height := floor(max(bottom, figureBottom) + margin)
	setShown(item.mark, line.place == item.list.marked)
	place(item.mark, 0, 0, width, height)
	return height
}
