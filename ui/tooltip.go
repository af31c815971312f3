package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"curbside/app/layers"
	"curbside/internal/background"
)

// A tooltip names the station, node, street or zone under the pointer, on a card beside
// it. The card lies over the map, so no frame is drawn for it.
type tooltip struct {
	root              *fyne.Container // as large as the map
	card              *fyne.Container
	name, count, zone *text

	runner *background.Runner
	tip    layers.Tip
}

func newTooltip(w *window) *tooltip {
	t := &tooltip{name: plain("").bold().clipped(), count: caption("").clipped(), zone: caption("").clipped()}
	t.runner = w.newRunner()
	t.card = card(5, column(0, t.name.Container, t.count.Container, t.zone.Container))
	t.card.Hide()
	t.root = container.NewWithoutLayout(t.card)
	return t
}

// point finds what lies at a pixel in the background, and then shows it.
func (t *tooltip) point(content layers.Map, at layers.Click) {
	t.runner.Queue(func(context.Context) func() {
		tip := content.TipAt(at)
		return func() { t.show(tip, fyne.NewPos(float32(at.X/at.View.Scale), float32(at.Y/at.View.Scale))) }
	})
}

func (t *tooltip) hide() {
	t.runner.Cancel()
	setShown(t.card, false)
}

// show puts the card below and to the right of the pointer, as far as the map has room.
func (t *tooltip) show(tip layers.Tip, pointer fyne.Position) {
	const offset = 14
	if tip.Name == "" {
		setShown(t.card, false)
		return
	}
	room := t.root.Size()
	if tip != t.tip {
		t.tip = tip
		t.name.set(oneLine(tip.Name))
		t.count.setOrHide(tip.Count)
		t.zone.set("in " + oneLine(tip.Zone))
		setShown(t.zone.Container, tip.Zone != "")
	}
	size := fyne.NewSize(min(t.width(), room.Width), t.card.MinSize().Height)
	corner := fyne.NewPos(min(pointer.X+offset, room.Width-size.Width), pointer.Y+offset)
	if corner.Y+size.Height > room.Height {
		corner.Y = pointer.Y - offset - size.Height
	}
	t.card.Resize(size)
	t.card.Move(corner)
	setShown(t.card, true)
}

// width returns the width at which none of the card's text is clipped.
func (t *tooltip) width() float32 {
	const margins = 16
	name := fyne.MeasureText(t.name.String(), theme.TextSize(), fyne.TextStyle{Bold: true})
	count := fyne.MeasureText(t.count.String(), theme.CaptionTextSize(), fyne.TextStyle{})
	zone := fyne.MeasureText(t.zone.String(), theme.CaptionTextSize(), fyne.TextStyle{})
	return max(name.Width, count.Width, zone.Width) + margins
}
