package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// A modal is a dialog that is as tall as its content, and scrolls if the
// window is too small for that.
//
// Fyne's caches keep a closed dialog's widgets for a minute or more. So a
// dialog that refers to a result must let go of it when it closes.
type modal struct {
	w       *window
	popUp   *widget.PopUp
	overlay fyne.CanvasObject
	wanted  fyne.Size // the content's width, and its height if it needs less
	body    *container.Scroll
	ring    *focusRing

	onClosed []func()
	// onEnter is the button for an Enter that no control has a use for.
	onEnter *widget.Button
}

// A choice is a button of a dialog.
type choice struct {
	label  string
	action func() // may be nil
	// staysOpen leaves the dialog open, for the action to close if all is well.
	staysOpen bool
	// losesData keeps an Enter too many from making this choice.
	losesData bool
}

var cancel = choice{label: "Cancel"}

const (
	dialogWidth = 480
	// dialogMargin is the least space between a dialog and the window's edge.
	dialogMargin = 8
	// bodyMargin leaves room inside the scrolling body for a focus ring.
	bodyMargin = 6
)

// ask shows a dialog whose last choice is the expected one.
func (w *window) ask(title string, content fyne.CanvasObject, choices ...choice) *modal {
	return w.askSized(fyne.NewSize(dialogWidth, 0), title, content, choices...)
}

// askSized is ask for content that should have the given size, as far as the
// window has room.
func (w *window) askSized(size fyne.Size, title string, content fyne.CanvasObject, choices ...choice) *modal {
	m := &modal{w: w, wanted: size, ring: newFocusRing()}
	m.body = container.NewVScroll(sized(0, 0, inset(bodyMargin, content)))
	m.body.SetMinSize(size)
	name := &widget.Label{SizeName: titleSize, TextStyle: fyne.TextStyle{Bold: true}}
	name.Text = shorten(title, size.Width-2*bodyMargin, sizes[titleSize], name.TextStyle)
	page := between(padded(-4, -2, 0, name), m.body, padded(groupSpace, 2, bodyMargin, m.buttons(choices)))
	m.popUp = widget.NewModalPopUp(container.NewStack(inset(panelMargin, page), m.ring.layer), w.Canvas())
	w.dialogs = append(w.dialogs, m)
	m.popUp.Show()
	m.overlay = w.Canvas().Overlays().Top()
	w.reflow()
	if choices[len(choices)-1].losesData {
		w.Canvas().Focus(m.onEnter) // the ring shows what Enter would do
	}
	return m
}

// buttons returns a row with a button for each choice.
func (m *modal) buttons(choices []choice) fyne.CanvasObject {
	row := container.New(layout.NewCustomPaddedHBoxLayout(groupSpace), layout.NewSpacer())
	for i, c := range choices {
		button := widget.NewButton(c.label, func() {
			if !c.staysOpen {
				m.Hide()
			}
			if c.action != nil {
				c.action()
			}
		})
		m.SetOnClosed(func() { button.OnTapped = nil }) // the action may refer to a result
		setProminent(button, i == len(choices)-1)
		row.Add(sized(max(button.MinSize().Width+16, 90), 0, button))
		if !c.losesData {
			m.onEnter = button
		}
	}
	return row
}

// SetOnClosed adds to what is done once the dialog has closed.
func (m *modal) SetOnClosed(closed func()) { m.onClosed = append(m.onClosed, closed) }

// Hide closes the dialog, after any that are above it.
func (m *modal) Hide() {
	w := m.w
	at := slices.Index(w.dialogs, m)
	if at < 0 {
		return
	}
	if at+1 < len(w.dialogs) {
		w.dialogs[at+1].Hide()
	}
	m.popUp.Hide()
	w.dialogs = slices.Delete(w.dialogs, at, len(w.dialogs))
	for _, closed := range m.onClosed {
		closed()
	}
	m.onClosed = nil
}

// typedKey gets the keys that none of the dialog's controls has taken.
func (m *modal) typedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyEscape:
		m.Hide()
	case fyne.KeyReturn, fyne.KeyEnter:
		m.onEnter.Tapped(nil)
	}
}

// takeDialogKey sees a key before the focused control does, and reports whether it has used it.
// Fyne's own controls would swallow Escape and Enter.
func (w *window) takeDialogKey(key fyne.KeyName, isRepeat bool) bool {
	isEnter := key == fyne.KeyReturn || key == fyne.KeyEnter
	if !isEnter && key != fyne.KeyEscape || !w.inDialog() || w.focus.isInMenu() {
		return false
	}
	if isRepeat { // a key that is held down must not answer the next question too
		return true
	}
	focused := w.Canvas().Focused()
	switch control := focused.(type) {
	case *widget.Entry:
		if isEnter && control.MultiLine {
			return false
		}
	case *field, *searchField, *pathBox, *placeList: // they pass on what they have no use for
		return false
	case *widget.Button, *widget.Hyperlink, *widget.List:
		if isEnter {
			focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
			w.focus.keepOnButton()
			return true
		}
	}
	w.typedKey(&fyne.KeyEvent{Name: key})
	return true
}

// fit sizes the dialog to its content and the window, and lays it out.
func (m *modal) fit() {
	frame := m.popUp.MinSize().Subtract(m.body.MinSize()) // the title, the buttons and their margins
	room := m.w.Canvas().Size().Subtract(frame).SubtractWidthHeight(2*dialogMargin, 2*dialogMargin)
	height := max(m.wanted.Height, ceil(m.body.Content.MinSize().Height))
	size := fyne.NewSize(m.wanted.Width, height).Min(room)
	if size != m.body.MinSize() || m.popUp.Size() != m.popUp.MinSize() {
		m.body.SetMinSize(size)
		m.popUp.Resize(m.popUp.MinSize())
		m.overlay.Refresh() // centres it
	}
	layOut(m.popUp.Content)
}
