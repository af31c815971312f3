package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// An option is a value that the user can choose, with the label that stands for
// it. Fyne's controls hold only labels; those here give the value back.
type option[T comparable] struct {
	label string
	value T
}

func labelsOf[T comparable](options []option[T]) []string {
	labels := make([]string, len(options))
	for i, o := range options {
		labels[i] = o.label
	}
	return labels
}

// showOption sets a control's selected label to that of a value, if any option has it.
func showOption[T comparable](control fyne.Widget, selected *string, options []option[T], value T) {
	for _, o := range options {
		if o.value == value && o.label != *selected {
			*selected = o.label
			control.Refresh()
		}
	}
}

// A dropdown is a list of options, of which the first is chosen at the start.
type dropdown[T comparable] struct {
	*widget.Select
	options []option[T]
}

func newDropdown[T comparable](onChanged func(), options []option[T]) dropdown[T] {
	first := options[0].label
	list := &widget.Select{Options: labelsOf(options), Selected: first, PlaceHolder: first}
	list.OnChanged = func(string) { onChanged() }
	return dropdown[T]{Select: list, options: options}
}

func (d dropdown[T]) value() T { return d.options[d.SelectedIndex()].value }

// show chooses the option that has a value, if there is one, without calling onChanged.
func (d dropdown[T]) show(value T) { showOption(d.Select, &d.Selected, d.options, value) }

// radioButtons are a row of options, of which the first is chosen at the start.
type radioButtons[T comparable] struct {
	*widget.RadioGroup
	options []option[T]
}

func newRadio[T comparable](onChanged func(), options []option[T]) radioButtons[T] {
	group := &widget.RadioGroup{Options: labelsOf(options), Selected: options[0].label, Horizontal: true, Required: true}
	group.OnChanged = func(string) { onChanged() }
	return radioButtons[T]{RadioGroup: group, options: options}
}

// show chooses the option that has a value, if there is one, without calling onChanged.
func (r radioButtons[T]) show(value T) { showOption(r.RadioGroup, &r.Selected, r.options, value) }

func (r radioButtons[T]) value() T { return r.options[slices.Index(r.Options, r.Selected)].value }

// checkLine trims a check's padding, so that it lines up with the text above it.
func checkLine(check *widget.Check) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(-4, -8, -6, 0), check)
}
