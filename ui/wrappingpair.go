package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// wrappingLine puts second to the right of first if there is room, and else below
// it. The first takes all the spare width. reflow is called when that changes.
func wrappingLine(reflow func(), first, second fyne.CanvasObject) *fyne.Container {
	return container.New(&wrappingPair{reflow: reflow}, first, second)
}

type wrappingPair struct {
	reflow  func()
	wrapped bool // the second is below the first
}

func (l *wrappingPair) MinSize(objects []fyne.CanvasObject) fyne.Size {
	first := objects[0].MinSize()
	second := objects[1].MinSize()
	size := first.Max(second)
	if l.wrapped {
		size.Height = first.Height + theme.Padding() + second.Height
	}
	return size
}

func (l *wrappingPair) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	first := objects[0].MinSize()
	second := objects[1].MinSize()
	wrapped := first.Width+theme.Padding()+second.Width > size.Width
	first.Width = size.Width
	if !wrapped {
		first.Width -= theme.Padding() + second.Width
	}
	place(objects[0], 0, 0, first.Width, first.Height)
	if wrapped {
		place(objects[1], 0, first.Height+theme.Padding(), second.Width, second.Height)
	} else {
		place(objects[1], first.Width+theme.Padding(), 0, second.Width, second.Height)
	}
	if wrapped != l.wrapped {
		l.wrapped = wrapped
		l.reflow()
	}
}
