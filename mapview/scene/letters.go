package scene

import (
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"curbside/mapview/paint"
)

// Text sizes, in logical pixels.
const (
	textSize   = 12
	lineHeight = 20
	textMargin = 6
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // the font is built in
	}
	return parsed
})

// letters writes text on frames. The zero value is ready to use.
type letters struct {
	face  font.Face
	scale float64
}

func (l *letters) at(scale float64) font.Face {
	if l.scale != scale {
		l.face, _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: textSize * scale, DPI: 72}) // never fails
		l.scale = scale
	}
	return l.face
}

func (l *letters) width(text string, scale float64) float64 {
	return float64(font.MeasureString(l.at(scale), text)) / 64
}

// write starts text at x, with y halfway up its capitals.
func (l *letters) write(frame *image.RGBA, text string, x, y, scale float64, c color.NRGBA) {
	// Far outside, a position would overflow the font's number type.
	if bounds := frame.Rect.Inset(-4096); image.Pt(int(x), int(y)).In(bounds) {
		dot := fixed.P(int(x+0.5), int(y+0.36*textSize*scale+0.5))
		(&font.Drawer{Dst: frame, Src: image.NewUniform(c), Face: l.at(scale), Dot: dot}).DrawString(text)
	}
}

func (l *letters) centred(frame *image.RGBA, text string, x, y, scale float64, c color.NRGBA) {
	l.write(frame, text, x-l.width(text, scale)/2, y, scale, c)
}

// tag writes text on a slip of paper with its corner at x, y.
func (l *letters) tag(frame *image.RGBA, text string, x, y, scale float64, colours *Colours) {
	slip(frame, x, y, l.width(text, scale)+2*textMargin*scale, lineHeight*scale, colours)
	l.write(frame, text, x+textMargin*scale, y+lineHeight*scale/2, scale, colours.Text)
}

func slip(frame *image.RGBA, x, y, width, height float64, colours *Colours) {
	paint.Whole(frame).Fill(image.Rect(int(x), int(y), int(x+width+1), int(y+height+1)), paint.InkOf(colours.Paper), paint.Solid*9/10)
}
