package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func inset(margin float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), object)
}

func gap(size float32) fyne.CanvasObject { return sized(size, size, layout.NewSpacer()) }

// column stacks objects with the given space between them.
func column(space float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(space), objects...)
}

// line puts things before and after an object that takes the remaining width.
// Either may be nil.
func line(before, middle, after fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, before, after, middle)
}

// sized gives an object the width, whatever it asks for, and at least the height.
func sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(fixedWidth{width, height}, object)
}

type fixedWidth struct{ width, height float32 }

func (l fixedWidth) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(l.width, max(l.height, objects[0].MinSize().Height))
}

func (fixedWidth) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	place(objects[0], 0, 0, size.Width, size.Height)
}

// frame lays out a left panel, the middle, a right panel and a bottom bar,
// with a rule between them and no other space.
func frame(left, middle, right, bottom fyne.CanvasObject) *fyne.Container {
	return container.New(frameLayout{}, left, middle, right, bottom, widget.NewSeparator(), widget.NewSeparator(), widget.NewSeparator())
}

type frameLayout struct{}

func (frameLayout) MinSize(parts []fyne.CanvasObject) fyne.Size {
	left, middle, right := parts[0].MinSize(), parts[1].MinSize(), parts[2].MinSize()
	return fyne.NewSize(left.Width+middle.Width+right.Width, max(left.Height, middle.Height, right.Height)+parts[3].MinSize().Height)
}

func (frameLayout) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	rule := theme.Size(theme.SizeNameSeparatorThickness)
	west, east := parts[0].MinSize().Width, size.Width-parts[2].MinSize().Width
	south := size.Height - float32(int(parts[3].MinSize().Height+1))
	for i, box := range [...][4]float32{
		{0, 0, west, south}, {west, 0, east - west, south}, {east, 0, size.Width - east, south}, {0, south, size.Width, size.Height - south},
		{west - rule, 0, rule, south}, {east, 0, rule, south}, {0, south, size.Width, rule},
	} {
		place(parts[i], box[0], box[1], box[2], box[3])
	}
}

// setShown and setEnabled spare Fyne a refresh when nothing changes.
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

// middle centres an object vertically, and gives it the whole width.
func middle(object fyne.CanvasObject) *fyne.Container {
	return column(0, layout.NewSpacer(), object, layout.NewSpacer())
}

func place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}
