package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A themedRect is a rectangle in one of the theme's colours.
type themedRect struct {
	widget.BaseWidget
	colour fyne.ThemeColorName
	shape  canvas.Rectangle
}

func newThemedRect(colour fyne.ThemeColorName, side, rounding float32) *themedRect {
	r := &themedRect{colour: colour}
	r.shape.CornerRadius = rounding
	r.shape.SetMinSize(fyne.NewSquareSize(side))
	r.ExtendBaseWidget(r)
	return r
}

func (r *themedRect) CreateRenderer() fyne.WidgetRenderer {
	r.shape.FillColor = theme.Color(r.colour)
	return widget.NewSimpleRenderer(&r.shape)
}

func (r *themedRect) Refresh() {
	r.shape.FillColor = theme.Color(r.colour)
	r.BaseWidget.Refresh()
}

// swatch is the dot that stands for a colour on the map.
func swatch(colour fyne.ThemeColorName) fyne.CanvasObject {
	return container.NewCenter(newThemedRect(colour, 10, 5))
}

// card puts something on a rounded background, to lie over the map.
func card(margin float32, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newThemedRect(paperColour, 0, 6), inset(margin, content))
}

// cornerCard puts wrapped text on a card at the right of the room that it is
// given. The card is no wider than the text needs.
func cornerCard(t *text) *fyne.Container {
	return container.New(cornerLayout{text: t}, card(cornerMargin, t.Container))
}

const cornerMargin = 3

type cornerLayout struct{ text *text }

func (cornerLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (l cornerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const slack = 2 // so that rounding does not wrap the last word
	style := l.text.segment.Style
	oneLineWidth := fyne.MeasureText(l.text.String(), theme.Size(style.SizeName), style.TextStyle).Width
	width := min(oneLineWidth+2*cornerMargin+slack, size.Width)
	place(objects[0], size.Width-width, 0, width, size.Height)
}
