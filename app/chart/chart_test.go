package chart

import (
	"encoding/xml"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/app/layers"
	"curbside/app/result"
	"curbside/app/saved"
	"curbside/mapview/render"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/trips"
)

func sourceOf(t *testing.T, rides string, period clock.Period, compare clock.Override) Source {
	t.Helper()
	collected, err := result.Collect(t.Context(), apptest.JobOf(t, "id,lon,lat\nn,1,2\n", "pickup_time,lon,lat\n"+rides), new(matcher.Progress))
	require.NoError(t, err)
	return NewSource(collected.View(100_00, matcher.Filter{Period: period}, trips.Pickup), compare)
}

// peaks has 300 matched and 100 unmatched on a Monday morning, 200 on the Tuesday evening, and a stray.
var peaks = strings.Repeat("2014-01-06 08:00,1,2\n", 300) + strings.Repeat("2014-01-06 08:30,3,4\n", 100) +
	strings.Repeat("2014-01-07 18:00,1,2\n", 200) + "2001-01-01 00:00,1,2\n"

var mornings = clock.Period{SkipHours: clock.SkipOutside(7, 9, 24)}

// heightOf counts the pixels of a colour down a line through a bar, at a share of its width.
func heightOf(d *Drawing, picture *image.RGBA, bar int, share float64, colour render.Colour) (pixels int) {
	x, _, width, _ := d.Bounds(bar)
	for y := range picture.Rect.Dy() {
		if color.NRGBAModel.Convert(picture.At(int(x+share*width), y)) == colour.In(d.theme) {
			pixels++
		}
	}
	return pixels
}

func TestBarsAreAsTallAsTheirCountsAndTheAxisSays(t *testing.T) {
	c := Hours.Make(sourceOf(t, peaks, mornings, clock.Override{}))
	d := c.Draw(600, 300, false)
	picture := d.Picture(1)
	heights := map[string]float64{}
	for _, l := range d.labels {
		heights[l.text] = d.plot.bottom() - l.y
	}
	assert.InDelta(t, heights["300"], heightOf(d, picture, 8, 0.5, layers.MatchedColour), 1)
	assert.InDelta(t, heights["100"], heightOf(d, picture, 8, 0.5, layers.UnmatchedColour), 1)
	assert.InDelta(t, heights["200"], heightOf(d, picture, 18, 0.5, leftOutColour), 1)
	assert.Equal(t, 1, heightOf(d, picture, 0, 0.5, leftOutColour), "a single row still shows")
	assert.Equal(t, "18:00–18:59: 0 kept of 200 pickups", c.Describe(18))
}

func TestOverlappingPeriodsStandSideBySide(t *testing.T) {
	c := Dates.Make(sourceOf(t, peaks, mornings, clock.Override{Hours: true}))
	assert.Equal(t, []Bar{{Parts: [2]int64{400, 400}, All: 400}, {Parts: [2]int64{0, 200}, All: 200}}, c.Bars)
	assert.Equal(t, "Not drawn: 1 pickup on stray dates before or after these", c.Summary)
	d := c.Draw(600, 300, true)
	picture := d.Picture(1)
	assert.InDelta(t, d.plot.height, heightOf(d, picture, 0, 0.3, layers.FirstColour), 1)
	assert.InDelta(t, d.plot.height, heightOf(d, picture, 0, 0.7, layers.SecondColour), 1)
}

func TestNoLabelsCollideOrLeaveTheDrawingWhateverTheSpan(t *testing.T) {
	for _, last := range []string{"2014-01-06", "2014-01-15", "2014-02-05", "2014-11-30", "2016-06-01", "2040-01-01"} {
		source := sourceOf(t, "2014-01-06 08:00,1,2\n"+last+" 09:00,3,4\n", clock.Period{}, clock.Override{})
		for _, kind := range Kinds {
			for _, width := range []float64{150, 256, 700} {
				c := kind.Make(source)
				d := c.Draw(width, 100, false)
				var taken []image.Rectangle
				for _, l := range d.labels {
					left := l.x - float64(l.align)*d.textWidth(l.text)
					area := image.Rect(int(left+0.5), int(l.y-4), int(left+d.textWidth(l.text)), int(l.y+4))
					assert.True(t, area.In(image.Rect(0, 0, int(width), 100)), "%s to %s at %g: %q", kind.Key, last, width, l.text)
					for _, other := range taken {
						assert.False(t, area.Overlaps(other), "%s to %s at %g: %q", kind.Key, last, width, l.text)
					}
					taken = append(taken, area)
				}
			}
		}
	}
}

func TestAnSVGKeepsItsTextAndSaysWhatIsCounted(t *testing.T) {
	const title = `<b>"Rush" & rest</b>`
	drawing, err := Figure{Kind: Week, Choices: saved.Figure{Title: title}}.Draw(sourceOf(t, peaks, mornings, clock.Override{}))
	require.NoError(t, err)
	var svg struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(drawing.SVG(1)), &svg))
	assert.Equal(t, title, svg.Texts[0])
	assert.Contains(t, svg.Texts, "Trips of 2014-01-06 to 2014-01-07. 75.0% of 400 pickups within 100 m of a node. Filter: 07:00–09:59.")
}

func TestTheMatchRateIsGivenAtItsLowestAndHighest(t *testing.T) {
	c := MatchRate.Make(sourceOf(t, peaks, clock.Period{}, clock.Override{}))
	assert.Equal(t, "From 75.0% at 08:00 to 100% at 00:00", c.Summary)
	assert.Equal(t, [2]string{"75%", "100%"}, [2]string{c.curve.bottomLabel, c.curve.topLabel})
}

func TestTheKeyNamesGreyJustWhenItIsDrawn(t *testing.T) {
	rides := "2014-01-06 08:00,1,2\n2014-01-06 18:00,1,2\n2014-01-13 08:00,1,2\n2014-01-13 18:00,1,2\n"
	evenings := clock.Override{Hours: true, Period: clock.Period{SkipHours: clock.SkipOutside(17, 19, 24)}}
	firstDay := sourceOf(t, rides, clock.Period{}, clock.Override{}).View.FirstDay
	greyLabels := func(kind *Kind, period clock.Period, compare clock.Override) (labels []string) {
		c := kind.Make(sourceOf(t, rides, period, compare))
		for _, s := range c.drawnSeries() {
			if s.colour == leftOutColour {
				labels = append(labels, s.label)
			}
		}
		return labels
	}
	assert.Equal(t, []string{"At other times"}, greyLabels(Dates, mornings, clock.Override{}))
	assert.Equal(t, []string{"At all times"}, greyLabels(Dates, mornings, evenings))
	assert.Empty(t, greyLabels(Hours, mornings, evenings), "each bar is wholly of one period")
	assert.Equal(t, []string{"At other times"}, greyLabels(Week, mornings, clock.Override{}))
	assert.Empty(t, greyLabels(Week, clock.Period{To: firstDay}, clock.Override{}), "every cell with trips has a kept one")
}
