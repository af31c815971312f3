package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/matcher/clock"
)

// timezoneDialog is a list of time zones that narrows as a name is typed.
type timezoneDialog struct {
	*modal
	search *field
	note   *text
	list   *widget.List
	zones  []string
	chosen func(zone string)
}

// chooseTimezone asks for a time zone. others are more buttons, before Cancel.
func (w *window) chooseTimezone(chosen func(zone string), others ...choice) {
	d := &timezoneDialog{chosen: chosen, note: caption("").wrapped(w), search: newFormField("Search, such as New York", "")}
	w.timezones = d
	d.list = widget.NewList(
		func() int { return len(d.zones) },
		func() fyne.CanvasObject { return widget.NewLabel("") },
		func(i int, object fyne.CanvasObject) {
			if label, ok := object.(*widget.Label); ok && i < len(d.zones) {
				label.SetText(d.zones[i])
			}
		})
	d.list.HideSeparators = true
	d.list.OnSelected = d.choose
	d.search.OnChanged = d.narrow
	d.search.onEnter = func() {
		if len(d.zones) == 1 {
			d.choose(0)
		}
	}
	content := between(column(6, d.search, d.note.Container, gap(2)), d.list, nil)
	d.modal = w.askSized(fyne.NewSize(380, 380), "Where did the trips take place?", content, append(others, cancel)...)
	d.narrow("")
	w.Canvas().Focus(d.search)
}

func (d *timezoneDialog) narrow(typed string) {
	d.zones = timezonesLike(typed)
	switch len(d.zones) {
	case 0:
		d.note.set("No zone has that name. Try the capital, or the largest city on the same clock.")
	case 1:
		d.note.set("Press Enter to use it.")
	default:
		d.note.set("Click the zone. Each is named after its largest city.")
	}
	d.list.ScrollToTop()
	d.list.Refresh()
}

func (d *timezoneDialog) choose(i int) {
	d.Hide()
	d.chosen(d.zones[i])
}

// timezonesLike returns the common zones whose names contain some text. Failing
// that, it returns the rarer zone of just that name, if there is one.
func timezonesLike(typed string) []string {
	name := strings.ReplaceAll(strings.TrimSpace(typed), " ", "_")
	zones := slices.DeleteFunc(slices.Clone(clock.ZoneNames()), func(zone string) bool {
		return !strings.Contains(strings.ToLower(zone), strings.ToLower(name))
	})
	if len(zones) > 0 {
		return zones
	}
	if _, err := clock.LoadZone(name); err != nil {
		return nil
	}
	return []string{name}
}
