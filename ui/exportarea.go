package ui

import (
	"fyne.io/fyne/v2"

	"curbside/app/analysis"
	"curbside/matcher"
)

// The choices of area. Their value is whether only the rows in view are written.
var (
	inViewOnly = option[bool]{label: "Only those in view", value: true}
	everywhere = option[bool]{label: "Everywhere", value: false}
)

// exportArea is the export dialog's choice between the rows in view and all of
// them. It is offered while the table of rows shows only those in view.
type exportArea struct {
	root   fyne.CanvasObject
	choice dropdown[bool]
	note   *text

	offered bool
	within  matcher.Within // that keeps the rows in view
}

func newExportArea(d *exportDialog) *exportArea {
	asked := d.w.rows.asked
	a := &exportArea{
		choice:  newDropdown(d.update, []option[bool]{inViewOnly, everywhere}),
		note:    caption("").wrapped(d.w),
		offered: asked.bounded,
	}
	a.root = column(0, a.choice.Select, a.note.Container)
	a.note.note("", nil)
	if !a.offered {
		return a
	}
	within, err := analysis.WithinBox(d.view, asked.box)
	if err != nil {
		a.choice.show(everywhere.value)
		a.choice.Disable()
		a.note.note("", err)
	}
	a.within = within
	return a
}

func (a *exportArea) applies() bool { return a.offered }

func (a *exportArea) isInView() bool { return a.offered && a.choice.value() }

// narrow adds the chosen area to a filter.
func (a *exportArea) narrow(filter matcher.Filter) matcher.Filter {
	if a.isInView() {
		filter.Within = a.within
	}
	return filter
}
