package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/matcher"
)

// formulaField is the filter's formula, to type or to open in its dialog.
type formulaField struct {
	w     *window
	root  fyne.CanvasObject
	field *field
	edit  *widget.Button
	note  *text
	err   error
}

func newFormulaField(w *window) *formulaField {
	f := &formulaField{w: w, note: caption("").wrapped(w), edit: widget.NewButtonWithIcon("", theme.DocumentCreateIcon(), w.showFormula)}
	f.field = newField("Formula", func(string) {})
	f.field.onEnter = func() { f.apply(f.field.Text) }
	f.field.OnChanged = func(string) { f.update() }
	f.root = column(5, line(nil, f.field, f.edit), f.note.Container)
	return f
}

// apply filters by a formula, if it is sound.
func (f *formulaField) apply(typed string) {
	a := f.w.analysis
	where := strings.TrimSpace(typed)
	if !a.CanSetFormula() {
		return
	}
	f.err = a.CheckFormula(where)
	if f.err == nil {
		a.SetFormula(where)
	}
	f.w.update()
	if f.err != nil {
		f.w.left.ScrollToBottom() // where the error is
	}
}

// isPending reports whether the field shows another formula than the filter's.
func (f *formulaField) isPending() bool {
	return strings.TrimSpace(f.field.Text) != f.w.analysis.Filter.Where
}

func (f *formulaField) update() {
	a := f.w.analysis
	f.field.follow(a.Filter.Where)
	setEnabled(a.CanSetFormula(), f.field, f.edit)
	if hint := "Formula: " + exampleFormula(a.Trips); hint != f.field.PlaceHolder {
		f.field.SetPlaceHolder(hint)
	}
	var about string
	pending := f.isPending()
	switch {
	case pending && a.View != nil && a.Task == nil:
		about = "Press Enter to apply it."
	case pending: // any error stays until the formula is applied
	case a.View != nil && a.View.Failed > 0:
		about = phrase.Failure(matcher.Failure{Rows: a.View.Failed})
		f.err = nil
	default:
		f.err = nil
	}
	f.note.note(about, f.err)
}
