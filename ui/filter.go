package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/matcher"
)

// filterPanel filters by period, area and formula. The summary filters by status.
type filterPanel struct {
	w    *window
	root fyne.CanvasObject

	clear *widget.Hyperlink
	*periodFilter
	area    *areaFilter
	formula *formulaField
}

func newFilterPanel(w *window) *filterPanel {
	p := &filterPanel{w: w, periodFilter: newPeriodFilter(w), area: newAreaFilter(w), formula: newFormulaField(w)}
	p.clear = &widget.Hyperlink{Text: "Clear", OnTapped: p.reset}
	p.root = column(5, p.periodFilter.root, p.area.root, p.formula.root)
	return p
}

func (p *filterPanel) reset() {
	p.w.time.periods.stop()
	p.formula.err = nil
	p.w.analysis.ClearFilter()
	p.formula.field.reset()
	p.forgetTyped()
	p.update()
}

// commit applies a formula that has only been typed, and reports whether the
// filter is, or is about to be, the one that the panel shows.
func (p *filterPanel) commit() bool {
	if p.formula.isPending() {
		p.formula.apply(p.formula.field.Text)
	}
	switch {
	case p.typedErr != nil:
		p.w.status.say("Correct the filter's times first, or clear the filter.")
	case p.formula.err != nil:
		p.w.status.say("Correct the filter's formula first, or clear the filter.")
	default:
		p.w.status.say(p.w.analysis.Outcome) // in place of either message
		return true
	}
	return false
}

func (p *filterPanel) update() {
	p.periodFilter.update()
	p.area.update()
	p.formula.update()
	setShown(p.clear, p.w.analysis.Filter != matcher.Filter{} || p.typedErr != nil || p.formula.err != nil)
}
