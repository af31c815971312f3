package ui

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/internal/fault"
)

// A text is a label in any of the theme's colours, without a label's padding
// above and below.
type text struct {
	*fyne.Container
	rich    *widget.RichText
	segment *widget.TextSegment
	// changed is called when the text may need another height.
	changed func()
}

func newText(content string, size fyne.ThemeSizeName, colour fyne.ThemeColorName) *text {
	segment := &widget.TextSegment{Text: content, Style: widget.RichTextStyle{Inline: true, SizeName: size, ColorName: colour}}
	rich := widget.NewRichText(segment)
	pad := -sizes[theme.SizeNameInnerPadding] // cancels the widget's own
	return &text{
		Container: container.New(layout.NewCustomPaddedLayout(pad+1, pad+1, pad, pad), rich),
		rich:      rich,
		segment:   segment,
		changed:   func() {},
	}
}

func plain(content string) *text {
	return newText(content, theme.SizeNameText, theme.ColorNameForeground)
}

func caption(content string) *text {
	return newText(content, theme.SizeNameCaptionText, theme.ColorNamePlaceHolder)
}

// accented is a caption in the primary colour, for a choice that narrows the result.
func accented(content string) *text {
	return newText(content, theme.SizeNameCaptionText, theme.ColorNamePrimary)
}

func heading(content string) fyne.CanvasObject { return plain(content).bold().Container }

// titleWith puts a link at the right of a title.
func titleWith(title fyne.CanvasObject, link *widget.Hyperlink) fyne.CanvasObject {
	return line(title, layout.NewSpacer(), inset(1-sizes[theme.SizeNameInnerPadding], link))
}

func (t *text) bold() *text {
	t.segment.Style.TextStyle.Bold = true
	return t
}

// wrapped breaks the text into lines, and has the window make room for them.
func (t *text) wrapped(w *window) *text {
	t.rich.Wrapping = fyne.TextWrapWord
	t.changed = w.reflowSoon
	t.Objects[0] = onResize(w.reflowSoon, t.rich)
	return t
}

func (t *text) clipped() *text {
	t.rich.Truncation = fyne.TextTruncateEllipsis
	return t
}

func (t *text) aligned(align fyne.TextAlign) *text {
	t.segment.Style.Alignment = align
	return t
}

func (t *text) String() string { return t.segment.Text }

func (t *text) set(content string) { t.setIn(content, t.segment.Style.ColorName) }

// setOrHide sets the text, and hides it while it is empty.
func (t *text) setOrHide(content string) {
	t.set(content)
	setShown(t.Container, content != "")
}

func (t *text) setIn(content string, colour fyne.ThemeColorName) {
	if content != t.segment.Text || colour != t.segment.Style.ColorName {
		t.segment.Text = content
		t.segment.Style.ColorName = colour
		t.rich.Refresh()
		t.changed()
	}
}

// note shows a remark, or an error in its place, or nothing if there is neither.
func (t *text) note(remark string, err error) {
	if err != nil {
		if problem, ok := errors.AsType[*fault.Error](err); ok && problem.File != "" {
			short := *problem // the whole path is in the field beside it
			short.File = filepath.Base(problem.File)
			err = &short
		}
		t.setIn(sentence(err), theme.ColorNameError)
	} else {
		t.setIn(remark, theme.ColorNamePlaceHolder)
	}
	setShown(t.Container, t.String() != "")
}

func capital(text string) string { return phrase.Capital(text) }

// oneLine makes a field's value fit for a cell of a list.
func oneLine(value string) string { return phrase.Line(value, 200) }

// placeholder is what an empty panel says.
func (w *window) placeholder(content string) *text {
	return caption(content).wrapped(w).aligned(fyne.TextAlignCenter)
}
