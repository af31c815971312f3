package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/trips"
)

// Distances is the histogram of the distances to the nearest node or street, on a logarithmic axis.
var Distances = &Kind{Key: "distances", Label: "Distance to the network", Problem: distanceProblem, Make: distanceChart}

// MatchRate has a bar of the kept rows for each hour, and above them the curve of the match rate.
var MatchRate = &Kind{Key: "match-rate", Label: "Match rate by hour", Problem: hourProblem, Make: matchRateChart}

func distanceProblem(view *result.View) error {
	if view.HasNetwork() && view.HasPositions() {
		return nil
	}
	return &fault.Error{Cause: "there are no distances to chart", Remedy: "They need a network, and trips with positions."}
}

func distanceChart(source Source) Chart {
	view := source.View
	bins := view.Distances
	noun := view.End.Noun()
	c := newChart(view, "Distance, on a logarithmic axis")
	c.Title = "Distance to the nearest node"
	if view.OnEdges() {
		c.Title = "Distance to the nearest street"
	}
	c.Summary = "Each step of the axis is ten times the last"
	c.marker = tick{at: math.Log10(max(view.Metres(), 1)) * result.BinsPerDecade, label: "radius " + phrase.Metres(view.Metres())}
	for _, counts := range bins {
		c.Bars = append(c.Bars, Bar{Parts: counts})
	}
	for decade, label := range []string{"1 m", "10 m", "100 m", "1 km", "10 km"} {
		c.ticks = append(c.ticks, tick{at: float64(decade * result.BinsPerDecade), label: label})
	}
	c.Describe = func(bin int) string { return binName(bin) + ": " + phrase.Count(sum(bins[bin]), noun) }
	return c
}

// binName says which distances a bin holds.
func binName(bin int) string {
	lowerBound := func(bin int) string {
		metres := math.Pow(10, float64(bin)/result.BinsPerDecade)
		if metres < 10 {
			return fmt.Sprintf("%.1f m", metres)
		}
		return phrase.Roughly(uint32(metres * 100))
	}
	switch bin {
	case 0:
		return "Under " + lowerBound(1)
	case result.DistanceBins - 1:
		return "Over " + lowerBound(bin)
	}
	return lowerBound(bin) + " to " + lowerBound(bin+1)
}

func matchRateChart(source Source) Chart {
	view := source.View
	hours := view.Hours
	success := phrase.Success(wordingOf(view))
	share := func(hour int) string { return matcher.Percent(hours[hour].WithNode(), hours[hour].Total()) }

	c := newChart(view, hourAxisTitle)
	switch {
	case view.End == trips.Dropoff:
		c.Title = titleBy(view, "hour")
	case distanceProblem(view) == nil:
		c.Title = "Pickups and match rate by hour"
	default:
		c.Title = "Pickups by hour, and share " + success
	}
	c.ticks = hourTicks()
	c.Describe = func(hour int) string {
		return fmt.Sprintf("%s: %s, %s %s", hourName(hour), phrase.Count(hours[hour].Total(), "row"), share(hour), success)
	}
	var hoursWithRows []int
	rates := slices.Repeat([]float64{math.NaN()}, len(hours))
	for hour, shown := range view.HoursShown {
		c.Bars = append(c.Bars, Bar{Parts: [2]int64{shown.WithNode(), shown.Unmatched()}})
		if total := hours[hour].Total(); total > 0 {
			hoursWithRows = append(hoursWithRows, hour)
			rates[hour] = float64(hours[hour].WithNode()) / float64(total)
		}
	}
	if hoursWithRows == nil {
		c.Summary = "No pickups with a time of day"
		return c
	}

	byRate := func(a, b int) int { return cmp.Compare(rates[a], rates[b]) }
	lowest := slices.MinFunc(hoursWithRows, byRate)
	highest := slices.MaxFunc(hoursWithRows, byRate)
	c.curve = rateCurve(rates, rates[lowest], rates[highest])
	c.curve.title = "Share " + success
	c.Summary = fmt.Sprintf("From %s at %02d:00 to %s at %02d:00", share(lowest), lowest, share(highest), highest)
	if len(hoursWithRows) == 1 {
		c.Summary = c.Describe(lowest)
	} else if lowest == highest {
		c.Summary = "The same rate at every hour"
	}
	return c
}

// rateCurve fits rates from 0 to 1 into a range of whole steps of 5%.
func rateCurve(rates []float64, lowest, highest float64) *curve {
	const steps = 20
	top := max(math.Ceil(highest*steps), 1)
	bottom := min(math.Floor(lowest*steps), top-1)
	c := &curve{bottomLabel: fmt.Sprintf("%.0f%%", bottom*100/steps), topLabel: fmt.Sprintf("%.0f%%", top*100/steps)}
	for _, rate := range rates {
		c.heights = append(c.heights, (rate*steps-bottom)/(top-bottom))
	}
	return c
}

// OfPlace has a bar for each hour, of the ends that a view counts at one node, street or zone.
func OfPlace(view *result.View, hours [24]int64) Chart {
	noun := view.End.Noun()
	c := newChart(view, hourAxisTitle)
	c.Title = titleBy(view, "hour")
	c.ticks = hourTicks()
	for _, count := range hours {
		c.Bars = append(c.Bars, Bar{Parts: [2]int64{count}})
	}
	c.Describe = func(hour int) string { return hourName(hour) + ": " + phrase.Count(hours[hour], noun) }
	c.Summary = "Busiest at " + c.Describe(slices.Index(hours[:], slices.Max(hours[:])))
	return c
}

// OfComparedPlace is [OfPlace] with a bar for each of two periods. It looks at every row.
func OfComparedPlace(comparison *result.Comparison, place result.Place) Chart {
	first, second := comparison.First.HoursAt(place), comparison.Second.HoursAt(place)
	c := OfPlace(comparison.First, first)
	c.compare(comparison.First.Filter.Period, comparison.Second.Filter.Period)
	for hour, count := range second {
		c.Bars[hour].Parts[1] = count
	}
	c.Summary = c.series[0].label + " against " + c.series[1].label
	c.Describe = func(hour int) string { return hourName(hour) + ": " + inBoth([2]int64{first[hour], second[hour]}) }
	return c
}
