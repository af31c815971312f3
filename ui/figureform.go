package ui

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"curbside/app/figure"
	"curbside/app/saved"
)

// The sizes that are no paper's name.
const (
	customPaper = "custom"
	inPixels    = "pixels"
)

// figureForm has the controls for a figure's choices.
type figureForm struct {
	title, width, height, dpi, scale *field

	unit   *widget.Label
	size   dropdown[string] // a paper's name, customPaper or inPixels
	legend dropdown[string]
	dark   dropdown[bool]

	showing bool // the form itself is changing its fields
}

// newFigureForm starts with the last figure's choices, or with two columns if there was none.
func newFigureForm(last saved.Figure, onChanged, onEnter func()) *figureForm {
	if last == (saved.Figure{}) {
		last.Paper = "two-columns"
	}
	f := &figureForm{
		title:  newFormField("None", last.Title),
		width:  newFormField("Width", ""),
		height: newFormField("Height", ""),
		dpi:    newFormField("", strconv.Itoa(cmp.Or(last.DPI, figure.DefaultDPI))),
		scale:  newFormField("", formatDecimal(cmp.Or(last.Scale, 1))),
		unit:   widget.NewLabel(""),
		legend: newDropdown(onChanged, []option[string]{{label: "Outside the map", value: figure.Outside}, {label: "Over the map", value: figure.Over}}),
		dark:   newDropdown(onChanged, []option[bool]{{label: "Light", value: false}, {label: "Dark", value: true}}),
	}
	f.legend.show(figure.LegendOf(last))
	f.dark.show(last.Dark)

	var papers []option[string]
	for _, paper := range figure.Papers {
		papers = append(papers, option[string]{label: paper.Label, value: paper.Name})
	}
	papers = append(papers, option[string]{label: "Custom paper", value: customPaper}, option[string]{label: "Pixels, for a screen", value: inPixels})
	f.size = newDropdown(func() {
		f.followSize()
		onChanged()
	}, papers)
	f.showSize(last)

	for _, entry := range []*field{f.title, f.width, f.height, f.dpi, f.scale} {
		entry.onEnter = onEnter
		entry.OnChanged = func(string) {
			if f.showing {
				return
			}
			if (entry == f.width || entry == f.height) && f.size.value() != inPixels {
				f.size.show(customPaper)
			}
			onChanged()
		}
	}
	return f
}

// rows returns the labels and the controls, in turn.
func (f *figureForm) rows() []fyne.CanvasObject {
	const numberWidth = 64
	number := func(entry *field) fyne.CanvasObject { return sized(numberWidth, 0, entry) }
	return []fyne.CanvasObject{
		formLabel("Title"), f.title,
		formLabel("Size"), f.size.Select,
		formLabel(""), container.NewHBox(number(f.width), formLabel("by"), number(f.height), f.unit),
		formLabel("Resolution"), container.NewHBox(number(f.dpi), formLabel("dots per inch")),
		formLabel("Text, lines"), container.NewHBox(number(f.scale), formLabel("times the usual size")),
		formLabel("Legend"), f.legend.Select,
		formLabel("Colours"), f.dark.Select,
	}
}

// followSize shows the sides of the size that the user has chosen from the list.
func (f *figureForm) followSize() {
	switch size := f.size.value(); size {
	case inPixels:
		f.showSize(saved.Figure{})
	case customPaper:
		if f.dpi.Disabled() { // the sides are in pixels
			f.showSize(saved.Figure{Paper: "140x100"})
		}
	default:
		f.showSize(saved.Figure{Paper: size})
	}
}

// showSize shows the size of some choices. Paper that cannot be read gives way to pixels.
func (f *figureForm) showSize(choices saved.Figure) {
	f.showing = true
	defer func() { f.showing = false }()

	paper, err := figure.ParsePaper(choices.Paper)
	setEnabled(err == nil, f.dpi)
	if err != nil {
		f.size.show(inPixels)
		f.width.SetText(strconv.Itoa(cmp.Or(choices.Width, figure.DefaultWidth)))
		f.height.SetText(strconv.Itoa(cmp.Or(choices.Height, figure.DefaultHeight)))
		f.unit.SetText("pixels")
		return
	}
	f.size.show(customPaper)
	f.size.show(paper.Name) // if it has one
	f.width.SetText(formatDecimal(paper.Width))
	f.height.SetText(formatDecimal(paper.Height))
	f.unit.SetText("mm")
}

// choices returns what the form says, if its numbers are numbers.
func (f *figureForm) choices() (saved.Figure, error) {
	var problems []error
	// number reads a decimal comma too.
	number := func(entry *field, what string) float64 {
		const tooLarge = 1e6
		value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(entry.Text), ",", ".", 1), 64)
		if err != nil || !(value >= 1 && value < tooLarge) {
			problems = append(problems, errors.New(what+" must be a number, 1 or more"))
		}
		return value
	}
	choices := saved.Figure{Title: strings.TrimSpace(f.title.Text), Legend: f.legend.value(), Dark: f.dark.value()}
	width := number(f.width, "the width")
	height := number(f.height, "the height")
	switch size := f.size.value(); size {
	case inPixels:
		choices.Width = int(width)
		choices.Height = int(height)
	case customPaper:
		choices.Paper = formatDecimal(width) + "x" + formatDecimal(height)
	default:
		choices.Paper = size
	}
	if choices.Paper != "" {
		choices.DPI = int(number(f.dpi, "the resolution"))
	}
	if scale := number(f.scale, "the size of text and lines"); scale != 1 {
		choices.Scale = scale
	}
	return choices, cmp.Or(problems...)
}
