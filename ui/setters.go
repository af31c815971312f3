package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// The functions here change a control only if it differs, since each update of
// the window calls them, and Fyne refreshes a control even if nothing has changed.

func setShown(object fyne.CanvasObject, shown bool) {
	if shown && !object.Visible() {
		object.Show()
	} else if !shown && object.Visible() {
		object.Hide()
	}
}

func setEnabled(enabled bool, controls ...fyne.Disableable) {
	for _, control := range controls {
		if enabled && control.Disabled() {
			control.Enable()
		} else if !enabled && !control.Disabled() {
			control.Disable()
		}
	}
}

func setProminent(button *widget.Button, prominent bool) {
	importance := widget.MediumImportance
	if prominent {
		importance = widget.HighImportance
	}
	if button.Importance != importance {
		button.Importance = importance
		button.Refresh()
	}
}

// showChecked ticks or unticks a check without calling its OnChanged.
func showChecked(check *widget.Check, checked bool) {
	if check.Checked != checked {
		check.Checked = checked
		check.Refresh()
	}
}

func setLabel(button *widget.Button, label string) {
	if label != button.Text {
		button.SetText(label)
	}
}
