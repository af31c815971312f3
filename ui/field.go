package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// A field is an entry that commits what was typed on Enter or when it is left,
// and otherwise follows the analysis.
type field struct {
	widget.Entry
	onCommit func(text string)
	onEnter  func() // after any commit
	value    string // the analysis's
	settled  string // the text when last committed or set
}

func newField(hint string, onCommit func(string)) *field {
	f := &field{onCommit: onCommit, onEnter: func() {}}
	f.PlaceHolder = hint
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	f.OnSubmitted = func(string) {
		f.commit()
		f.onEnter()
	}
	f.ExtendBaseWidget(f)
	return f
}

func (f *field) FocusLost() {
	f.Entry.FocusLost()
	f.commit()
}

func (f *field) commit() {
	if f.Text != f.settled {
		f.settled = f.Text
		f.onCommit(f.Text)
	}
}

// follow shows the analysis's value if that has changed, and so leaves alone
// whatever is being typed.
func (f *field) follow(value string) {
	if value != f.value {
		f.value = value
		f.reset()
	}
}

// reset shows the analysis's value, from its end, where a path has its name.
func (f *field) reset() {
	f.settled = f.value
	f.SetText(f.value)
	f.CursorColumn = len([]rune(f.value))
	f.Refresh()
}
