package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/matcher"
)

// snapPanel chooses between nodes and streets, and says which roads may be
// matched. It is there once the network has been read.
type snapPanel struct {
	w    *window
	root fyne.CanvasObject

	edges     radioButtons[bool]
	options   *widget.Hyperlink
	edgesLine *fyne.Container
	note      *text
	limits    *text

	dialog *snapDialog // the latest
}

var snapOptions = []option[bool]{
	{label: "Nodes", value: false},
	{label: "Streets", value: true},
}

func newSnapPanel(w *window) *snapPanel {
	p := &snapPanel{
		w:       w,
		options: widget.NewHyperlink("Options…", nil),
		note:    caption("").wrapped(w),
		limits:  accented("").wrapped(w),
	}
	p.options.OnTapped = w.showSnapOptions
	p.edges = newRadio(func() { w.changeSnap(func(snap *matcher.Snap) { snap.Edges = p.edges.value() }) }, snapOptions)
	p.edgesLine = line(rowLabel(plain("To")), p.edges.RadioGroup, nil)
	p.root = column(2, p.edgesLine, p.note.Container, p.limits.Container)
	return p
}

// changeSnap matches by an edited copy of the snap. It drops the carried
// attributes that are no longer there, as when streets take the place of nodes.
func (w *window) changeSnap(edit func(*matcher.Snap)) {
	a := w.analysis
	if a.CanSetSnap() {
		snap := a.WantedSnap()
		edit(&snap)
		snap.Carry = stillCarried(snap.Carry, matcher.CarryChoices(a.Nodes.Network, snap.Edges))
		a.SetSnap(snap)
	}
	w.update()
}

// update is told whether any end has a position. One with only a zone is always given a node.
func (p *snapPanel) update(isMeasured bool) {
	a := p.w.analysis
	setShown(p.root, a.Nodes != nil)
	setShown(p.options, a.Nodes != nil)
	if a.Nodes == nil {
		return
	}
	snap := a.WantedSnap()
	hasEdges := len(a.Nodes.Edges) > 0
	p.edges.show(snap.Edges)
	setShown(p.edgesLine, isMeasured && hasEdges || snap.Edges)
	setEnabled(hasEdges && a.CanSetSnap(), p.edges)

	var notes []string
	switch {
	case !isMeasured:
		notes = append(notes, "Each end is assigned a node of its zone at random.")
	case !hasEdges:
		notes = append(notes, "To nodes, since this network has no streets.")
	}
	if len(snap.Carry) > 0 {
		notes = append(notes, "Rows carry "+phrase.Line(strings.Join(snap.Carry, ", "), 80)+".")
	}
	p.note.note(strings.Join(notes, " "), nil)
	p.limits.setOrHide(describeLimits(snap))
}

// describeLimits says what a snap keeps from being matched, or is "".
func describeLimits(snap matcher.Snap) string {
	var limits []string
	if snap.Connected {
		limits = append(limits, "in the largest connected part")
	}
	if snap.Where != "" {
		limits = append(limits, "where "+phrase.Line(snap.Where, 90))
	}
	if limits == nil {
		return ""
	}
	return "Only " + strings.Join(limits, ", and ")
}

// targetNoun is what people call the thing that a snap matches to.
func targetNoun(snap matcher.Snap) string {
	if snap.Edges {
		return "street"
	}
	return "node"
}
