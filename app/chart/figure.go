package chart

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"curbside/app/figure"
	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/internal/fault"
	"curbside/mapview/render"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// A Figure is a chart that stands alone, with a title, a key and notes on what it counts.
type Figure struct {
	Kind *Kind
	// Choices are those of a map, but for the legend's place. With no title the chart has its own.
	Choices saved.Figure
}

// DefaultPaper is the size of a figure whose choices give none.
const DefaultPaper = "two-columns"

// Sizes within a figure, in logical pixels.
const (
	figureTitleSize = 15
	figureMargin    = 10
	figureLine      = 17
	leastPlotHeight = 60
)

// choices returns the figure's, with a size.
func (f Figure) choices() saved.Figure {
	choices := f.Choices
	if choices.Width == 0 {
		choices.Paper = cmp.Or(choices.Paper, DefaultPaper)
	}
	return choices
}

// page returns the figure's size. On a paper that has a name, a chart takes the width, and only as much height as suits that.
func (f Figure) page() (render.Page, error) {
	const heightPerWidth, heightOfText = 0.4, 130 // the latter in logical pixels
	choices := f.choices()
	page, err := figure.Page(choices, orb.Bound{})
	if slices.ContainsFunc(figure.Papers, func(paper figure.Paper) bool { return strings.EqualFold(paper.Name, choices.Paper) }) {
		page.Height = min(page.Height, int(heightPerWidth*float64(page.Width)+heightOfText*page.Scale))
	}
	return page, err
}

// Draw lays out the figure of a source, or says why it cannot.
func (f Figure) Draw(source Source) (*Drawing, error) {
	page, err := f.page()
	if err := cmp.Or(err, f.Kind.Problem(source.View)); err != nil {
		return nil, err
	}
	c := f.Kind.Make(source)
	d := newDrawing(float64(page.Width)/page.Scale, float64(page.Height)/page.Scale, render.TextSize, f.Choices.Dark)
	d.box(rect{width: d.width, height: d.height}, d.theme.Panel)
	width := d.width - 2*figureMargin

	top := float64(figureMargin)
	for _, text := range d.font.Wrap(cmp.Or(page.Title, c.Title), figureTitleSize, width) {
		d.labels = append(d.labels, label{text: text, x: figureMargin, y: top + figureLine/2, size: figureTitleSize, colour: d.theme.Text})
		top += figureLine + 3
	}
	top = c.drawKey(d, top+figureLine/2) + figureLine

	bottom := d.height - figureMargin
	for _, text := range slices.Backward(d.flow(f.notes(&c, source), width)) {
		d.label(text, figureMargin, bottom-figureLine/2, leading, d.theme.QuietText)
		bottom -= figureLine
	}
	bottom -= figureLine + labelGap
	if bottom-top < leastPlotHeight {
		return nil, &fault.Error{Cause: "the title and the notes leave no room for the chart", Remedy: "Choose a larger size."}
	}
	c.plot(d, rect{x: figureMargin, y: top, width: width, height: bottom - top})
	d.label(c.axisTitle, d.plot.x+d.plot.width/2, bottom+figureLine/2+1, centred, d.theme.Text)
	return d, nil
}

// notes says which trips the figure counts.
func (f Figure) notes(c *Chart, source Source) []string {
	view := source.View
	var notes []string
	if dateProblem(view) == nil {
		notes = append(notes, "Trips of "+phrase.Dates(source.Calendar.Span()))
	}
	filter := view.Filter
	if c.overlaid { // the key names what differs between the periods
		filter.Period = clock.Shared(source.Period, source.Compare.Apply(source.Period))
	} else {
		notes = append(notes, layers.MatchNote(view))
	}
	notes = append(notes, layers.ChoiceNotes(view, filter)...)
	if f.Kind.OfCalendar && c.Summary != "" {
		notes = append(notes, c.Summary)
	}
	return notes
}

// flow makes sentences of some notes, and sets them in lines. A note is broken only if it is too long for one.
func (d *Drawing) flow(notes []string, width float64) (lines []string) {
	for _, note := range notes {
		sentence := note + "."
		if last := len(lines) - 1; last >= 0 && d.textWidth(lines[last]+" "+sentence) <= width {
			lines[last] += " " + sentence
		} else {
			lines = append(lines, d.font.Wrap(sentence, d.textSize, width)...)
		}
	}
	return lines
}

// drawKey says what is counted and names each colour that is drawn, in lines from y on. It returns the y of the last.
func (c *Chart) drawKey(d *Drawing, y float64) float64 {
	const swatch = 10
	x := float64(figureMargin)
	countTitle := c.countTitle
	if c.curve != nil {
		countTitle = c.curve.title + " (line); " + strings.ToLower(countTitle) + " (bars)"
	}
	d.label(countTitle, x, y, leading, d.theme.QuietText)
	x += d.textWidth(countTitle) + 3*labelGap
	for _, s := range c.drawnSeries() {
		width := swatch + labelGap + d.textWidth(s.label)
		if x+width > d.width-figureMargin {
			x = figureMargin
			y += figureLine
		}
		d.box(rect{x: x, y: y - swatch/2, width: swatch, height: swatch}, s.colour.In(d.theme))
		d.label(s.label, x+swatch+labelGap, y, leading, d.theme.Text)
		x += width + 3*labelGap
	}
	return y
}

func (c *Chart) drawnSeries() (drawn []series) {
	for part, s := range c.series {
		hasPart := slices.ContainsFunc(c.Bars, func(bar Bar) bool { return bar.Parts[part] > 0 })
		if c.overlaid || hasPart && c.rows == nil { // a grid's cell does not tell the matched from the rest
			drawn = append(drawn, s)
		}
	}
	if !slices.ContainsFunc(c.Bars, c.showsGrey) {
		return drawn
	}
	grey := series{label: "At other times", colour: leftOutColour}
	if c.overlaid && c.rows == nil { // the periods stand in front of the grey bar, so it counts them too
		grey.label = "At all times"
	}
	return append(drawn, grey)
}

// showsGrey reports whether any of a bar is drawn in grey. A grid's cell is either all grey or all coloured.
func (c *Chart) showsGrey(bar Bar) bool {
	if c.rows != nil {
		return bar.All > 0 && c.coloured(bar) == 0
	}
	if c.overlaid && min(bar.Parts[0], bar.Parts[1]) > 0 {
		return bar.All > min(bar.Parts[0], bar.Parts[1])
	}
	return bar.All > c.coloured(bar)
}

func isSVG(path string) bool { return strings.EqualFold(filepath.Ext(path), ".svg") }

// Check finds what is wrong with the figure's choices, or with the name of its file.
func (f Figure) Check(path string) error {
	if ending := filepath.Ext(path); ending != "" && !isSVG(path) && !strings.EqualFold(ending, ".png") {
		return &fault.Error{File: path, Cause: "a chart is saved as PNG or SVG", Remedy: "End the name in .png or .svg."}
	}
	_, err := f.page()
	return err
}

// Save writes the figure safely, as SVG if path ends so and otherwise as PNG, unless path is one of the job's inputs.
func (f Figure) Save(ctx context.Context, source Source, job matcher.Job, path string) error {
	if err := f.Check(path); err != nil {
		return err
	}
	drawing, err := f.Draw(source)
	if err != nil {
		return err
	}
	page, _ := f.page() // it has been checked
	dpi := figure.DPI(f.choices())
	if !isSVG(path) {
		return figure.SavePNG(ctx, job, path, drawing.Picture(page.Scale), dpi)
	}
	const svgDPI = 96 // SVG defines its pixel as 1/96 of an inch
	svg := drawing.SVG(page.Scale * svgDPI / float64(cmp.Or(dpi, svgDPI)))
	return figure.Save(ctx, job, path, []byte(svg))
}
