package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/background"
	"curbside/mapview/camera"
)

// pageRows keeps the table far below the size at which Fyne's scrolls wrongly.
const pageRows = 100

// rowsPanel is a paged table of the rows that the filter keeps.
type rowsPanel struct {
	w      *window
	root   fyne.CanvasObject
	open   bool
	runner *background.Runner

	table                   *grid
	inView                  *widget.Check
	first, back, next, last *widget.Button
	label                   *text

	asked    query
	followed int // the selected row that the table has turned to, or -1
	page     page
}

// A query says which rows to list.
type query struct {
	view    *result.View
	bounded bool // to the rows that are on the map within box
	box     camera.Box
}

func newRowsPanel(w *window) *rowsPanel {
	p := &rowsPanel{w: w, runner: w.newRunner(), label: caption("").clipped(), followed: -1}
	p.table = newGrid(p.style)
	p.table.OnSelected = p.clicked
	p.inView = widget.NewCheck("Only those in view", func(bool) { p.update() })
	pageButton := func(icon fyne.Resource, start func() int) *widget.Button {
		return widget.NewButtonWithIcon("", icon, func() { p.load(start(), -1) })
	}
	p.first = pageButton(theme.MediaSkipPreviousIcon(), func() int { return 0 })
	p.back = pageButton(theme.NavigateBackIcon(), func() int { return p.page.start - pageRows })
	p.next = pageButton(theme.NavigateNextIcon(), func() int { return p.page.start + pageRows })
	p.last = pageButton(theme.MediaSkipNextIcon(), func() int { return p.page.listing.Len - 1 })
	const leastPagingWidth = 232 // leaves the label room for a short count
	paging := line(container.NewHBox(p.first, p.back, p.next, p.last, gap(2)), middle(p.label.Container), nil)
	bar := wrappingLine(w.reflowSoon, sized(leastPagingWidth, 0, paging), p.inView)
	p.root = between(padded(2, 0, 6, bar), p.table.Table, nil)
	p.show(page{})
	return p
}

func (p *rowsPanel) style(id widget.TableCellID) (colour fyne.ThemeColorName, marked bool) {
	if id.Row < 0 {
		return theme.ColorNameForeground, false
	}
	row := &p.page.rows[id.Row]
	marked = row.Index == p.followed
	if end := slices.Index(p.page.statusColumns, id.Col); end >= 0 {
		return statusColour(row.Ends[end].Status), marked
	}
	return theme.ColorNameForeground, marked
}

func (p *rowsPanel) clicked(id widget.TableCellID) {
	if id.Row < 0 || id.Row >= len(p.page.rows) {
		return
	}
	row := p.page.rows[id.Row]
	p.followed = row.Index
	p.table.UnselectAll() // the whole row is marked instead
	p.table.Refresh()
	p.w.point.choose([]int{row.Index}, 0, p.w.point.showTab)
	if row.Placed {
		p.w.mapPanel.view.Reveal(row.Position())
	}
}

func (p *rowsPanel) toggle() {
	w := p.w
	w.centre.Objects = []fyne.CanvasObject{w.mapPanel.root}
	p.open = !p.open
	if p.open {
		split := container.NewVSplit(w.mapPanel.root, p.root)
		split.Offset = 0.62
		w.centre.Objects = []fyne.CanvasObject{split}
	} else {
		w.mapPanel.root.Move(fyne.Position{})
	}
	w.centre.Refresh()
	w.update()
}

// wantedQuery returns the rows that the table should list now: none while it is closed.
func (p *rowsPanel) wantedQuery() query {
	view := p.w.analysis.View
	if !p.open || view == nil {
		return query{}
	}
	if !p.inView.Checked {
		return query{view: view}
	}
	return query{view: view, bounded: true, box: p.w.mapPanel.view.Camera().Grid().Box()}
}

func (p *rowsPanel) update() {
	wanted := p.wantedQuery()
	selected := p.w.point.rowIndex()
	if wanted == p.asked && selected == p.followed {
		return
	}
	start := 0
	if wanted == p.asked {
		start = p.page.start
	}
	p.asked = wanted
	p.followed = selected
	if wanted.view == nil {
		p.runner.Cancel()
		p.show(page{})
		return
	}
	p.load(start, selected)
}

// load shows the page with the row of the given index, if that is listed, and
// otherwise the one that has the listing's row number start. index may be -1.
func (p *rowsPanel) load(start, index int) {
	next := page{query: p.asked}
	if p.page.query == next.query {
		next.listing = p.page.listing
	}
	if p.page.listing == nil {
		p.label.note("Reading…", nil)
	}
	p.runner.Queue(func(ctx context.Context) func() {
		next.fetch(ctx, start, index)
		return func() { p.show(next) }
	})
}

func (p *rowsPanel) show(next page) {
	turned := next.start != p.page.start || next.query != p.page.query
	p.page = next
	total := 0
	if next.listing != nil {
		total = next.listing.Len
	}
	first := phrase.Number(int64(next.start + 1))
	last := phrase.Number(int64(next.start + len(next.rows)))
	about := fmt.Sprintf("%s–%s of %s", first, last, phrase.Count(int64(total), "row"))
	if total == 0 {
		about = "No rows"
	}
	p.label.note(about, next.err)
	setEnabled(next.start > 0, p.first, p.back)
	setEnabled(next.start+pageRows < total, p.next, p.last)

	p.table.set(next.names, next.cells)
	if at := slices.IndexFunc(next.rows, func(row result.Row) bool { return row.Index == p.followed }); at >= 0 {
		p.table.reveal(widget.TableCellID{Row: min(at+2, len(next.rows)-1)})
	} else if turned {
		p.table.ScrollToTop()
	}
}
