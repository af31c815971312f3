package render

import (
	"image"
	"image/color"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// HalfCapital is half the height of a capital letter, as a share of the text's size.
const HalfCapital = 0.36

// fixedPerPixel is the unit of a font's measurements.
const fixedPerPixel = 64

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // the font is built in
	}
	return parsed
})

// A fontCache keeps the map's font at the scale last used. Text that this font
// cannot write goes to the system's. The zero value is ready to use.
type fontCache struct {
	scaled font.Face
	scale  float64
	buffer sfnt.Buffer
}

func (f *fontCache) face(scale float64) font.Face {
	if f.scale != scale {
		options := &opentype.FaceOptions{Size: TextSize * scale, DPI: 72}
		f.scaled, _ = opentype.NewFace(typeface(), options) // never fails
		f.scale = scale
	}
	return f.scaled
}

// lacks reports whether the map's own font has no glyph for a character.
func (f *fontCache) lacks(character rune) bool {
	glyph, err := typeface().GlyphIndex(&f.buffer, character)
	return err != nil || glyph == 0
}

// width returns the width of text in pixels.
func (f *fontCache) width(text string, scale float64) float64 {
	if strings.ContainsFunc(text, f.lacks) {
		return systemFonts().width(text, TextSize*scale)
	}
	return float64(font.MeasureString(f.face(scale), text)) / fixedPerPixel
}

// draw writes text from the left end of its baseline.
func (f *fontCache) draw(picture *image.RGBA, text string, start image.Point, scale float64, colour color.NRGBA) {
	if strings.ContainsFunc(text, f.lacks) {
		systemFonts().draw(picture, text, start, TextSize*scale, colour)
		return
	}
	drawer := font.Drawer{Dst: picture, Src: image.NewUniform(colour), Face: f.face(scale), Dot: fixed.P(start.X, start.Y)}
	drawer.DrawString(text)
}

// wrap breaks text into lines of at most a width in pixels: at spaces, and
// elsewhere only in a word that is too long for a line.
func (f *fontCache) wrap(text string, scale, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && f.width(lines[last]+" "+word, scale) <= width {
			lines[last] += " " + word
			continue
		}
		if f.width(word, scale) <= width {
			lines = append(lines, word)
			continue
		}
		var line string
		for _, character := range word {
			if line != "" && f.width(line+string(character), scale) > width {
				lines = append(lines, line)
				line = ""
			}
			line += string(character)
		}
		lines = append(lines, line)
	}
	return lines
}

// A Font writes in the map's typeface on any picture, so that charts look as maps do. Sizes
// are in pixels. The zero value is ready to use. It is not safe for concurrent use.
type Font struct{ cache fontCache }

// Width returns that of some text.
func (f *Font) Width(text string, size float64) float64 { return f.cache.width(text, size/TextSize) }

// Wrap breaks text into lines of at most a width.
func (f *Font) Wrap(text string, size, width float64) []string {
	return f.cache.wrap(text, size/TextSize, width)
}

// Draw writes text from the left end of its baseline.
func (f *Font) Draw(picture *image.RGBA, text string, start image.Point, size float64, colour color.NRGBA) {
	f.cache.draw(picture, text, start, size/TextSize, colour)
}
