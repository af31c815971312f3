// Package chart makes and draws the charts of a view. The window shows the same
// drawing that is saved as PNG or SVG. It has no widgets.
//
// To add a chart, declare a [Kind] and name it in [Kinds].
package chart

import (
	"fmt"
	"slices"

	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/render"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// A Chart is a row of bars with an axis of counts, or a grid of shaded cells. The zero value is empty.
type Chart struct {
	Title string
	// Bars go from left to right. In a grid they are the cells, row by row.
	Bars []Bar
	// Summary is the chart's main finding, in a line.
	Summary string
	// Describe gives the figures of one bar.
	Describe func(bar int) string

	series     [2]series // of each bar's parts
	overlaid   bool      // the parts are two periods, which stand side by side and are not added up
	rows       []string  // the names of a grid's rows; nil for bars
	ticks      []tick
	marker     tick   // a labelled rule, if it has a label
	curve      *curve // drawn above the bars, if not nil
	countTitle string // what is counted, for a figure
	axisTitle  string // what the bars are of, likewise

	timeAxis
}

// A Bar has two counts in colour, which are drawn in front of a grey total.
type Bar struct {
	Parts [2]int64
	All   int64 // with the rows that the period leaves out; 0 if the chart shows none of those
}

type series struct {
	label  string
	colour render.Colour
}

// A tick is a label at a position that is counted in bars from the left.
type tick struct {
	at    float64
	label string
	short string // for when there is no room for the labels; may be ""
}

// A curve has a height from 0 to 1 over each bar, or NaN.
type curve struct {
	heights               []float64
	bottomLabel, topLabel string
	title                 string
}

// AssignedColour is that of the ends that were given a node at random within their zones.
var AssignedColour = render.Colour{Light: 0x7a5cb8, Dark: 0xae94e8}

// Columns returns how many bars lie side by side.
func (c *Chart) Columns() int { return len(c.Bars) / max(len(c.rows), 1) }

// coloured returns the height of a bar's parts.
func (c *Chart) coloured(bar Bar) int64 {
	if c.overlaid {
		return max(bar.Parts[0], bar.Parts[1])
	}
	return sum(bar.Parts)
}

// tallest returns the greatest count that is drawn, or 1.
func (c *Chart) tallest() int64 {
	tallest := int64(1)
	for _, bar := range c.Bars {
		tallest = max(tallest, bar.All, c.coloured(bar))
	}
	return tallest
}

// A Source is what charts are made of.
type Source struct {
	View *result.View
	// Calendar is the view's. Only the kinds that are [Kind.OfCalendar] need it.
	Calendar *result.Calendar
	// Period is the one that those kinds colour. It may be newer than the view's.
	Period clock.Period
	// Compare makes a second period for them, if it is set.
	Compare clock.Override
}

// NewSource returns the source for any chart of a view. It looks at every row.
func NewSource(view *result.View, compare clock.Override) Source {
	return Source{View: view, Calendar: view.Calendar(), Period: view.Filter.Period, Compare: compare}
}

// A Kind is one of the charts that a view may have.
type Kind struct {
	Key        string // names it on the command line and in suggested files, so it must not change
	Label      string
	OfCalendar bool
	// Problem returns why a view has no such chart, or nil.
	Problem func(view *result.View) error
	// Make returns the chart of a source whose view has no problem.
	Make func(source Source) Chart
}

// Kinds are in the order in which they are offered.
var Kinds = []*Kind{Dates, Weekdays, Hours, Week, Distances, MatchRate}

// Keys returns those of the [Kinds].
func Keys() (keys []string) {
	for _, kind := range Kinds {
		keys = append(keys, kind.Key)
	}
	return keys
}

// Find returns the kind that has a key, or nil.
func Find(key string) *Kind {
	at := slices.IndexFunc(Kinds, func(kind *Kind) bool { return kind.Key == key })
	if at < 0 {
		return nil
	}
	return Kinds[at]
}

func wordingOf(view *result.View) matcher.Wording { return view.Result.Job.Wording(view.Files) }

// newChart returns a chart of a view's ends, whose bars have the unmatched on top of the matched.
func newChart(view *result.View, axisTitle string) Chart {
	words := wordingOf(view)
	c := Chart{countTitle: phrase.Capital(view.End.Noun()) + "s", axisTitle: axisTitle}
	c.series[0] = series{label: phrase.Capital(phrase.Success(words)), colour: layers.MatchedColour}
	c.series[1] = series{label: layers.UnmatchedLabel(words), colour: layers.UnmatchedColour}
	if view.Counts[matcher.Assigned] > 0 {
		c.series[0].colour = AssignedColour
	}
	return c
}

func hourTicks() []tick {
	ticks := make([]tick, clock.NoHour)
	for hour := range ticks {
		ticks[hour] = tick{at: float64(hour), label: fmt.Sprintf("%02d", hour)}
	}
	return ticks
}

func hourName(hour int) string { return fmt.Sprintf("%02d:00–%02d:59", hour, hour) }
