package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// The spaces of a panel: at its edges, and between groups of controls.
const (
	panelMargin = 12
	groupSpace  = 8
)

func padded(top, bottom, sides float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(top, bottom, sides, sides), object)
}

func inset(margin float32, object fyne.CanvasObject) *fyne.Container {
	return padded(margin, margin, margin, object)
}

func gap(size float32) fyne.CanvasObject { return sized(size, size, layout.NewSpacer()) }

// column stacks objects with the given space between them.
func column(space float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(space), objects...)
}

// line puts things before and after an object that takes the remaining width.
// Either may be nil.
func line(before, middle, after fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewBorderLayout(nil, nil, before, after), present(before, middle, after)...)
}

// between puts things above and below an object that takes the remaining height. Either
// may be nil. Unlike with container.NewBorder, Tab visits them in the order in which they are read.
func between(above, middle, below fyne.CanvasObject) *fyne.Container {
	return container.New(betweenLayout{above: above, middle: middle, below: below}, present(above, middle, below)...)
}

type betweenLayout struct{ above, middle, below fyne.CanvasObject }

func (betweenLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range objects {
		if object.Visible() {
			least := object.MinSize()
			size.Width = max(size.Width, least.Width)
			size.Height += ceil(least.Height)
		}
	}
	return size
}

func (l betweenLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom := float32(0), size.Height
	if l.above != nil && l.above.Visible() {
		top = ceil(l.above.MinSize().Height)
		place(l.above, 0, 0, size.Width, top)
	}
	if l.below != nil && l.below.Visible() {
		bottom -= ceil(l.below.MinSize().Height)
		place(l.below, 0, bottom, size.Width, size.Height-bottom)
	}
	place(l.middle, 0, top, size.Width, bottom-top)
}

// present returns those of some values that are not nil or empty.
func present[T comparable](values ...T) []T {
	var zero T
	return slices.DeleteFunc(values, func(value T) bool { return value == zero })
}

// sized gives an object the width, whatever it asks for, and at least the height.
func sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(fixedWidth{width: width, height: height}, object)
}

type fixedWidth struct{ width, height float32 }

func (l fixedWidth) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(l.width, max(l.height, objects[0].MinSize().Height))
}

func (fixedWidth) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	place(objects[0], 0, 0, size.Width, size.Height)
}

// middle centres an object vertically, and gives it the whole width.
func middle(object fyne.CanvasObject) *fyne.Container {
	return column(0, layout.NewSpacer(), object, layout.NewSpacer())
}

func place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}

// headed puts a header above a list. A header that would leave the list too little height scrolls.
func headed(header, list fyne.CanvasObject) *fyne.Container {
	return container.New(headedLayout{header: header}, container.NewVScroll(header), list)
}

type headedLayout struct{ header fyne.CanvasObject }

func (headedLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedVBoxLayout(0).MinSize(objects)
}

func (l headedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const mostForHeader = 0.7
	height := min(l.header.MinSize().Height, floor(size.Height*mostForHeader))
	place(objects[0], 0, 0, size.Width, height)
	place(objects[1], 0, height, size.Width, size.Height-height)
}
