package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/app/analysis"
	"curbside/app/phrase"
	"curbside/matcher"
)

// An offer is a remark in the summary, with a button that changes the snap in answer to it.
type offer struct {
	w      *window
	root   *fyne.Container
	remark *text
	button *widget.Button
}

func newOffer(w *window, label string, edit func(*matcher.Snap)) *offer {
	o := &offer{w: w, remark: caption("").wrapped(w), button: widget.NewButton(label, func() { w.changeSnap(edit) })}
	o.root = column(4, o.remark.Container, o.button, gap(2))
	return o
}

// set shows the offer, unless the remark is empty.
func (o *offer) set(remark string) {
	o.remark.set(remark)
	setShown(o.root, remark != "")
	setEnabled(o.w.analysis.Task == nil, o.button)
}

func nearStreetsRemark(near analysis.NearStreets) string {
	if near.About == 0 {
		return ""
	}
	ends := phrase.Count(twoFigures(near.About), "unmatched "+near.End.Noun())
	verb := "lie"
	if near.About == 1 {
		verb = "lies"
	}
	return fmt.Sprintf("About %s %s within %s of a street.", ends, verb, phrase.Metres(near.Metres))
}

func (p *summaryPanel) updateOffers() {
	a := p.w.analysis
	p.toStreets.set(nearStreetsRemark(a.NearStreets))
	remark := ""
	if a.View != nil && a.View.Disconnected[a.View.End] > 0 {
		remark = phrase.Disconnected(a.View.Disconnected[a.View.End], a.View.End)
	}
	if a.Flows != nil && a.Flows.Unreachable > 0 && !a.Snap.Connected {
		remark = "No path leads from the pickup to the drop-off of an unreachable trip. In the largest connected part, one always does."
	}
	p.toConnected.set(remark)
}
