package ui

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"curbside/mapview/scene"
)

// The choices of theme, as the settings store them.
const (
	systemTheme = "system"
	lightTheme  = "light"
	darkTheme   = "dark"
)

// look is Fyne's theme, made denser and given the map's blue.
type look struct {
	fyne.Theme
	choice string
}

func newTheme(choice string) look { return look{theme.DefaultTheme(), choice} }

func (l look) variant(system fyne.ThemeVariant) fyne.ThemeVariant {
	switch l.choice {
	case lightTheme:
		return theme.VariantLight
	case darkTheme:
		return theme.VariantDark
	}
	return system
}

// The theme's own colours. Those of the layers follow the map's.
const (
	matchedColour   fyne.ThemeColorName = "matched"
	unmatchedColour fyne.ThemeColorName = "unmatched"
	paperColour     fyne.ThemeColorName = "paper"
	addedColour     fyne.ThemeColorName = "added"
)

var layerColours = [scene.NumLayers]fyne.ThemeColorName{matchedColour, unmatchedColour, "network", "nodes", "reach"}

func (l look) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	variant := l.variant(system)
	dark := variant == theme.VariantDark
	colours := scene.ColoursFor(dark)
	pick := func(onLight, onDark color.Color) color.Color {
		if dark {
			return onDark
		}
		return onLight
	}
	if layer := slices.Index(layerColours[:], name); layer >= 0 {
		return colours.Layers[layer]
	}
	switch name {
	case addedColour:
		return colours.Added
	case paperColour:
		return translucent(colours.Paper, 0xf0)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return pick(color.NRGBA{0x1f, 0x6c, 0xb5, 0xff}, color.NRGBA{0x3b, 0x8a, 0xd0, 0xff})
	case theme.ColorNameForegroundOnPrimary:
		return color.White
	case theme.ColorNameForeground:
		return colours.Text
	case theme.ColorNamePlaceHolder:
		return pick(color.NRGBA{0x66, 0x6e, 0x77, 0xff}, color.NRGBA{0xa0, 0xa7, 0xb0, 0xff})
	case theme.ColorNameDisabled:
		return pick(color.NRGBA{0x98, 0x9e, 0xa5, 0xff}, color.NRGBA{0x7c, 0x82, 0x8a, 0xff})
	case theme.ColorNameInputBorder:
		return pick(color.NRGBA{0xb4, 0xba, 0xc1, 0xff}, color.NRGBA{0x55, 0x5a, 0x62, 0xff})
	case theme.ColorNameScrollBar:
		return translucent(colours.Text, 0x50)
	case theme.ColorNameError:
		return pick(color.NRGBA{0xc0, 0x28, 0x1c, 0xff}, color.NRGBA{0xff, 0x7b, 0x6e, 0xff})
	case theme.ColorNameButton:
		return pick(color.NRGBA{0xe9, 0xec, 0xef, 0xff}, color.NRGBA{0x33, 0x36, 0x3c, 0xff})
	case theme.ColorNameSeparator:
		return pick(color.NRGBA{0xdc, 0xdf, 0xe3, 0xff}, color.NRGBA{0x33, 0x36, 0x3c, 0xff})
	}
	return l.Theme.Color(name, variant)
}

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            13,
	theme.SizeNameCaptionText:     12,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameInlineIcon:      17,
	theme.SizeNameLineSpacing:     2,
	theme.SizeNameModalBlurRadius: 0, // slow without a graphics card
}

func (l look) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return l.Theme.Size(name)
}

func (w *window) dark() bool {
	return newTheme(w.settings.theme()).variant(w.app.Settings().ThemeVariant()) == theme.VariantDark
}

func (w *window) setTheme(choice string) {
	w.settings.setTheme(choice)
	w.app.Settings().SetTheme(newTheme(choice))
	w.update()
}
