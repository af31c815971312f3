package ui

import (
	"context"
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/draw"

	"curbside/mapview/render"
)

// The room for a preview's picture.
const previewWidth, previewHeight = 356, 356

// figurePreview shows a figure in small. It draws in the background, and keeps the last picture until then.
type figurePreview struct {
	w       *window
	root    fyne.CanvasObject
	picture *canvas.Image
	about   *text
}

func newFigurePreview(w *window) *figurePreview {
	p := &figurePreview{
		w:       w,
		picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, // any other mode scales on the UI thread
		about:   caption("").aligned(fyne.TextAlignCenter),
	}
	backdrop := container.NewStack(newThemedRect(theme.ColorNameInputBorder, 0, 4), inset(6, container.NewCenter(p.picture)))
	p.root = column(4, sized(previewWidth+12, previewHeight+12, backdrop), p.about.Container)
	return p
}

// show draws a page, and passes its warnings to done. It gives up any earlier page.
func (p *figurePreview) show(page render.Page, drawPage func(context.Context) (*image.RGBA, []string), done func(warnings []string)) {
	p.about.set("Drawing…")
	screenScale := p.w.mapPanel.view.Camera().Scale
	share := min(previewWidth/float64(page.Width), previewHeight/float64(page.Height))
	width := max(int(float64(page.Width)*share*screenScale), 1)
	height := max(int(float64(page.Height)*share*screenScale), 1)
	p.w.dialogRunner.Replace(func(ctx context.Context) func() {
		whole, warnings := drawPage(ctx)
		small := image.NewRGBA(image.Rect(0, 0, width, height))
		if ctx.Err() == nil {
			draw.BiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Src, nil)
		}
		return func() {
			p.picture.Image = small
			p.picture.Translucency = 0
			p.picture.SetMinSize(fyne.NewSize(float32(float64(width)/screenScale), float32(float64(height)/screenScale)))
			p.picture.Refresh()
			p.about.set(describePage(page))
			done(warnings)
			p.w.reflowSoon()
		}
	})
}

func describePage(page render.Page) string {
	return fmt.Sprintf("The file will have %d by %d pixels.", page.Width, page.Height)
}

// fade shows that the picture is not that of the form.
func (p *figurePreview) fade() {
	p.w.dialogRunner.Cancel()
	p.about.set("")
	p.picture.Translucency = 0.7
	p.picture.Refresh()
	p.w.reflowSoon()
}

// clear stops drawing, and lets go of the picture.
func (p *figurePreview) clear() {
	p.w.dialogRunner.Cancel()
	p.picture.Image = nil
}
