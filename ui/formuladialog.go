package ui

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher/formula"
)

// formulaDialog shows what a formula makes of the first rows while it is typed.
type formulaDialog struct {
	*modal
	w     *window
	field *field
	note  *text
	table *grid
	rows  []result.PreviewRow
}

const formulaHelp = `Compare with == != < > in, and join with && || !. Text goes in quotes. ` +
	`An empty cell is never true; (column ?? 0) gives it a value.`

func (w *window) showFormula() {
	if !w.analysis.CanSetFormula() {
		return
	}
	d := &formulaDialog{w: w, note: plain("").wrapped(w)}
	w.formula = d
	d.field = newFormField(exampleFormula(w.analysis.Trips)+` && pickup_status == "too_far"`, w.filter.formula.field.Text)
	d.field.TextStyle.Monospace = true
	d.field.OnChanged = d.try
	d.field.onEnter = d.apply
	d.table = newGrid(d.style)
	d.table.OnSelected = func(widget.TableCellID) { d.table.UnselectAll() }

	var columns []string
	layout, _ := w.analysis.View.Layout(nil) // only an added column can be wrong
	for _, name := range layout.Names() {
		columns = append(columns, formula.Spelled(name))
	}
	inserters := container.NewGridWithColumns(2,
		d.inserter("Insert a column", columns),
		d.inserter("Insert a function", formula.Functions()))
	top := column(6, d.field, inserters, caption(formulaHelp).wrapped(w).Container, d.note.Container, gap(2))
	content := between(top, sized(0, leastGridHeight, d.table.Table), nil)
	d.modal = w.askSized(fyne.NewSize(720, 430), "Filter by a formula", content,
		cancel, choice{label: "Apply", action: d.apply, staysOpen: true})
	d.SetOnClosed(w.dialogRunner.Cancel)
	w.Canvas().Focus(d.field)
	d.try(d.field.Text)
}

// inserter returns a list whose items are typed into the formula.
func (d *formulaDialog) inserter(title string, items []string) *widget.Select {
	list := &widget.Select{PlaceHolder: title, Options: items}
	list.OnChanged = func(item string) {
		if item != "" {
			list.ClearSelected()
			d.insert(item)
		}
	}
	return list
}

// insert types a column's name or a function at the cursor. A function gets empty
// brackets, with the cursor between them.
func (d *formulaDialog) insert(item string) {
	advance := utf8.RuneCountInString(item)
	isColumn := strings.HasPrefix(item, "$") // the spelling of a name that may hold brackets
	if name, _, isCall := strings.Cut(item, "("); isCall && !isColumn {
		item = name + "()"
		advance = len(name) + 1
	}
	typed := []rune(d.field.Text)
	at := min(d.field.CursorColumn, len(typed))
	d.field.SetText(string(typed[:at]) + item + string(typed[at:]))
	d.w.Canvas().Focus(d.field)
	d.field.CursorColumn = at + advance
	d.field.Refresh()
}

func (d *formulaDialog) try(typed string) {
	where := strings.TrimSpace(typed)
	if err := d.w.analysis.CheckFormula(where); err != nil || where == "" {
		d.w.dialogRunner.Cancel()
		d.show("With no formula, every row is kept.", new(result.Preview), err)
		return
	}
	view := d.w.analysis.View
	d.w.dialogRunner.Replace(func(ctx context.Context) func() {
		preview, err := view.Preview(ctx, where)
		if err != nil {
			return func() { d.show("", new(result.Preview), err) }
		}
		kept := 0
		for _, row := range preview.Rows {
			if row.Passes {
				kept++
			}
		}
		return func() {
			d.show(fmt.Sprintf("It keeps %d of the first %s.", kept, phrase.Count(int64(len(preview.Rows)), "row")), preview, nil)
		}
	})
}

func (d *formulaDialog) show(about string, preview *result.Preview, err error) {
	var names []string
	var cells [][]string
	d.rows = preview.Rows
	if d.rows != nil {
		names = append([]string{"Row", "Result"}, preview.Names...)
	}
	for i, row := range d.rows {
		shown := []string{strconv.Itoa(i + 1), previewOutcome(row)}
		for _, cell := range row.Cells {
			shown = append(shown, oneLine(cell))
		}
		cells = append(cells, shown)
	}
	d.table.set(names, cells)
	d.note.note(about, err)
}

func previewOutcome(row result.PreviewRow) string {
	switch {
	case row.Passes:
		return "Kept"
	case row.State == formula.Failed:
		return "Cannot be worked out"
	case row.State == formula.Empty:
		return "Left out: empty"
	}
	return "Left out"
}

func (d *formulaDialog) style(id widget.TableCellID) (colour fyne.ThemeColorName, marked bool) {
	if id.Row >= 0 && id.Col == 1 && d.rows[id.Row].State == formula.Failed {
		return theme.ColorNameError, false
	}
	return theme.ColorNameForeground, id.Row >= 0 && d.rows[id.Row].Passes
}

func (d *formulaDialog) apply() {
	if d.w.analysis.CheckFormula(strings.TrimSpace(d.field.Text)) == nil {
		d.Hide()
		d.w.filter.formula.field.SetText(d.field.Text)
		d.w.filter.formula.apply(d.field.Text)
	}
}
