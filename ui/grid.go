package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// leastGridHeight keeps a few rows of a preview in sight.
const leastGridHeight = 120

// A grid is a table of text with a header, and columns as wide as they need.
type grid struct {
	*widget.Table
	names  []string
	cells  [][]string
	widths []float32
	// style gives a cell's colour, and whether it is marked. The header is row -1.
	style func(id widget.TableCellID) (colour fyne.ThemeColorName, marked bool)
}

func newGrid(style func(widget.TableCellID) (fyne.ThemeColorName, bool)) *grid {
	g := &grid{style: style}
	g.Table = widget.NewTable(func() (int, int) { return len(g.cells), len(g.names) }, newCell, g.fill)
	g.ShowHeaderRow = true
	g.CreateHeader = newCell
	g.UpdateHeader = g.fill
	return g
}

// A cell shows one value.
type cell struct {
	widget.BaseWidget
	text *text
	mark *themedRect
}

func newCell() fyne.CanvasObject {
	c := &cell{text: caption("x").clipped(), mark: newThemedRect(theme.ColorNameSelection, 0, 0)}
	c.mark.Hide()
	c.ExtendBaseWidget(c)
	return c
}

const cellMargin = 5

func (c *cell) CreateRenderer() fyne.WidgetRenderer {
	mark := inset(-2, c.mark) // it reaches into the gaps between cells
	value := container.New(layout.NewCustomPaddedLayout(0, 0, cellMargin, 0), c.text.Container)
	return widget.NewSimpleRenderer(container.NewStack(mark, value))
}

func (g *grid) fill(id widget.TableCellID, object fyne.CanvasObject) {
	c, ok := object.(*cell)
	if !ok || id.Row >= len(g.cells) || id.Col < 0 || id.Col >= len(g.names) {
		return
	}
	colour, marked := g.style(id)
	setShown(c.mark, marked)
	if id.Row < 0 {
		c.text.bold().setIn(g.names[id.Col], colour)
	} else {
		c.text.setIn(g.cells[id.Row][id.Col], colour)
	}
}

// set shows rows that each have a cell for every name.
func (g *grid) set(names []string, cells [][]string) {
	const widest = 260
	const slack = 20 // by which a column may be too wide, since each change of width refreshes the table
	g.names = names
	g.cells = cells
	size := sizes[theme.SizeNameCaptionText]
	for column, name := range names {
		width := fyne.MeasureText(name, size, fyne.TextStyle{Bold: true}).Width
		for _, value := range longestValues(cells, column) {
			width = max(width, fyne.MeasureText(value, size, fyne.TextStyle{}).Width)
		}
		width = min(width+3*cellMargin, widest)
		if column >= len(g.widths) {
			g.widths = append(g.widths, 0)
		}
		if width > g.widths[column] || width < g.widths[column]-slack {
			g.widths[column] = width
			g.SetColumnWidth(column, width)
		}
	}
	g.Refresh()
}

// longestValues returns the few values of a column that are worth measuring.
// The one with the most letters need not be the widest.
func longestValues(cells [][]string, column int) []string {
	const few = 3
	var values []string
	for _, row := range cells {
		values = append(values, row[column])
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	values = slices.Compact(values)
	return values[:min(len(values), few)]
}

// reveal scrolls to a cell.
func (g *grid) reveal(id widget.TableCellID) {
	g.ScrollTo(widget.TableCellID{}) // the table learns its new size only by scrolling
	g.ScrollTo(id)
}
