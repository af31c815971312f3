package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A field is an entry that commits what was typed on Enter or when it is left,
// and otherwise follows the analysis.
type field struct {
	widget.Entry
	onCommit func(text string)
	onEnter  func() // after any commit

	value      string // the analysis's
	brief      string // stands for it while the field is not being edited
	shortBrief string // as much of that as fits
	committed  string // the text when last committed or set
	editing    bool
	holdsPath  bool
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

// newPathField returns a field whose brief text, a file's name, is shortened to fit.
func newPathField(hint string, onCommit func(string)) *field {
	f := newField(hint, onCommit)
	f.holdsPath = true
	return f
}

// newFormField returns a field for a dialog, which reads its text when done.
func newFormField(hint, value string) *field {
	f := newField(hint, func(string) {})
	f.onEnter = func() { passToWindow(f, &fyne.KeyEvent{Name: fyne.KeyReturn}) }
	f.follow(value)
	return f
}

func (f *field) FocusGained() {
	f.editing = true
	if f.Text == f.shortBrief {
		f.reset()
	}
	f.Entry.FocusGained()
}

func (f *field) FocusLost() {
	f.Entry.FocusLost()
	f.commit()
	f.editing = false
	if f.showsValue() {
		f.reset()
	}
}

// TypedKey leaves Escape to the window.
func (f *field) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyEscape {
		passToWindow(f, event)
		return
	}
	f.Entry.TypedKey(event)
}

func (f *field) commit() {
	if f.Text != f.committed {
		f.committed = f.Text
		f.onCommit(f.Text)
	}
}

// showsValue reports whether the text is the analysis's value, so that no error in typing it is left.
func (f *field) showsValue() bool { return f.Text == f.value }

// follow shows the analysis's value if that has changed, and so leaves alone
// whatever is being typed.
func (f *field) follow(value string) { f.followBriefly(value, value) }

// followBriefly is follow for a value that a shorter text stands for until it is edited.
func (f *field) followBriefly(value, brief string) {
	if value != f.value || brief != f.brief {
		f.value = value
		f.brief = brief
		f.reset()
	}
}

// fittedBrief shortens a file's name to the field's width. Any other value is left whole.
func (f *field) fittedBrief() string {
	room := f.Size().Width - 3*sizes[theme.SizeNameInnerPadding]
	if !f.holdsPath || room <= 0 {
		return f.brief
	}
	return shorten(f.brief, room, sizes[theme.SizeNameText], f.TextStyle)
}

// Resize fits a file's name again.
func (f *field) Resize(size fyne.Size) {
	isNewWidth := size.Width != f.Size().Width
	f.Entry.Resize(size)
	if isNewWidth && !f.editing && f.Text == f.shortBrief && f.fittedBrief() != f.shortBrief {
		f.reset()
	}
}

// reset shows the analysis's value.
func (f *field) reset() {
	f.shortBrief = f.fittedBrief()
	f.committed = f.shortBrief
	if f.editing {
		f.committed = f.value
	}
	if f.Text != f.committed {
		f.SetText(f.committed)
	}
	f.CursorColumn = 0
	if f.editing {
		f.CursorColumn = len([]rune(f.committed))
	}
	f.Refresh()
}
