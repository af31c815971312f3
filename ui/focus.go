package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Fyne shows the focus faintly or not at all, does not scroll to it, and does not
// say when it moves. So the window looks for it before each frame, and draws a ring.

// A focusTracker keeps the focused control in view, with a ring around it.
type focusTracker struct {
	w       *window
	ring    *focusRing // the window's; each dialog has its own
	frames  *fyne.Animation
	focused fyne.Focusable // at the last look
	quiet   fyne.Focusable // has the focus without a ring, or is nil
}

func newFocusTracker(w *window) *focusTracker {
	t := &focusTracker{w: w, ring: newFocusRing()}
	t.frames = fyne.NewAnimation(time.Second, func(float32) { t.update() })
	t.frames.RepeatCount = fyne.AnimationRepeatForever
	return t
}

func (t *focusTracker) update() {
	w := t.w
	focused := w.Canvas().Focused()
	hasMoved := focused != t.focused
	t.focused = focused
	if focused != t.quiet {
		t.quiet = nil
	}

	root, ring := w.Content(), t.ring
	if w.inDialog() {
		ring.hide()
		top := w.dialogs[len(w.dialogs)-1]
		root, ring = top.popUp.Content, top.ring
	}
	control, ok := focused.(fyne.CanvasObject)
	if !ok || t.isInMenu() {
		ring.hide()
		return
	}
	if hasMoved {
		parents, _ := parentsOf(control, root)
		scrollTo(control, parents)
	}
	if t.needsNoRing(focused) {
		ring.hide()
	} else {
		ring.surround(control, root)
	}
}

// isInMenu reports whether a menu lies over the window or its topmost dialog.
func (t *focusTracker) isInMenu() bool {
	return len(t.w.Canvas().Overlays().List()) > len(t.w.dialogs)
}

// needsNoRing is true of text boxes, which light their own border, and of the map after a click.
func (t *focusTracker) needsNoRing(control fyne.Focusable) bool {
	if _, isText := control.(interface{ SelectedText() string }); isText || control == t.quiet {
		return true
	}
	view := t.w.mapPanel.view
	return control == fyne.Focusable(view) && view.FocusedByPointer()
}

// giveQuietly hands a control the keys after a click elsewhere, when a ring would only distract.
func (t *focusTracker) giveQuietly(control fyne.Focusable) {
	t.w.Canvas().Focus(control)
	t.quiet = control
}

// keepOnButton gives the focus back to a button that Space has just pressed.
// Fyne takes it away, so that Tab would start again from the top.
func (t *focusTracker) keepOnButton() {
	button, ok := t.focused.(*widget.Button)
	if ok && t.w.Canvas().Focused() == nil && t.w.app.Driver().CanvasForObject(button) != nil {
		t.w.Canvas().Focus(button)
	}
}

// hasFocusIn reports whether the focused control is on show in a part of the window.
func (w *window) hasFocusIn(part fyne.CanvasObject) bool {
	control, ok := w.Canvas().Focused().(fyne.CanvasObject)
	if !ok {
		return false
	}
	_, isFound := parentsOf(control, part)
	return isFound
}

// parentsOf finds a visible control, and returns what holds it, innermost first.
func parentsOf(control, root fyne.CanvasObject) (parents []fyne.CanvasObject, isFound bool) {
	if !root.Visible() {
		return nil, false
	}
	if root == control {
		return nil, true
	}
	if group, ok := root.(*widget.RadioGroup); ok { // its buttons cannot be listed, so go by position
		return nil, boundsOf(group).holds(boundsOf(control))
	}
	for _, child := range childrenOf(root) {
		if parents, isFound := parentsOf(control, child); isFound {
			return append(parents, root), true
		}
	}
	return nil, false
}

// scrollTo scrolls a control's parents no further than it takes to show it.
func scrollTo(control fyne.CanvasObject, parents []fyne.CanvasObject) {
	const margin = 8
	for _, parent := range parents {
		scroll, ok := parent.(*container.Scroll)
		if !ok {
			continue
		}
		wanted := boundsOf(control).shrunk(-margin)
		shown := boundsOf(scroll)
		if step := min(wanted.top-shown.top, max(wanted.bottom-shown.bottom, 0)); step != 0 {
			scroll.ScrollToOffset(scroll.Offset.AddXY(0, step))
		}
	}
}
