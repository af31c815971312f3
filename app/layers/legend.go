package layers

import (
	"path/filepath"
	"strings"

	"curbside/app"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/assets/sample"
	"curbside/mapview/render"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// Entries describe the layers on show.
func (m Map) Entries() []render.LegendEntry {
	var entries []render.LegendEntry
	for _, layer := range Switchable() {
		if m.Shows(layer) {
			entry := layer.Legend(&m)
			entry.Name = string(layer.Key)
			entries = append(entries, entry)
		}
	}
	return entries
}

// Legend describes the layers on show, and the trips that they are made of.
func (m Map) Legend() render.Legend {
	legend := render.Legend{Entries: m.Entries()}
	if m.View != nil {
		legend.Notes = m.legendNotes()
	}
	return legend
}

// maxFormulaLength is the most characters of a formula that a legend gives.
const maxFormulaLength = 70

// MatchNote says what share of a view's ends found their place.
func MatchNote(view *result.View) string {
	share := matcher.Percent(view.Counts.WithNode(), view.Counts.Total()) + " of " + phrase.Count(view.Counts.Total(), view.End.Noun())
	switch {
	case !view.HasNetwork():
		return share + " in a zone"
	case !view.HasPositions():
		return share + " assigned to a node, at random within their zones"
	case view.Counts[matcher.Assigned] > 0:
		return share + " matched, or assigned to a node at random within their zones"
	case view.OnEdges():
		return share + " within " + phrase.Metres(view.Metres()) + " of a street"
	}
	return share + " within " + phrase.Metres(view.Metres()) + " of a node"
}

func (m *Map) legendNotes() []string {
	view := m.View
	notes := []string{MatchNote(view)}
	filter := view.Filter
	if m.showsAnyDifference() {
		c := m.Comparison
		notes = comparisonNotes(c)
		filter.Period = clock.Shared(c.First.Filter.Period, c.Second.Filter.Period)
	}
	if m.showsFlows() && m.Flows != nil {
		paths := "shortest paths"
		if weight := view.Result.Job.Routes.Weight; weight != "" {
			paths = "paths of least " + phrase.Line(weight, maxFormulaLength)
		}
		notes = append(notes, phrase.Count(m.Flows.Routed, "trip")+" on "+paths)
	}
	if query := m.PairQuery(); query != nil && query.From != result.Anywhere {
		notes = append(notes, "Trips from "+phrase.Line(m.originName(), maxFormulaLength))
	}
	if len(m.Marks.Hotspots) > 0 {
		notes = append(notes, "Numbered boxes are the largest clusters of unmatched "+view.End.Noun()+"s")
	}
	return append(notes, ChoiceNotes(view, filter)...)
}

// ChoiceNotes say what a view's trips may be matched to, which of them a filter keeps, and whether they are real.
func ChoiceNotes(view *result.View, filter matcher.Filter) (notes []string) {
	snap := view.Result.Job.Snap
	if snap.Where != "" {
		notes = append(notes, "Matched only where "+phrase.Line(snap.Where, maxFormulaLength))
	}
	if snap.Connected {
		notes = append(notes, "Matched only within the largest connected part")
	}
	if conditions := phrase.Filter(filter, view.HasDropoffs()); conditions != nil {
		notes = append(notes, "Filter: "+strings.Join(conditions, "; "))
	}
	if isSynthetic(view.Files[0].Path) {
		notes = append(notes, app.SampleLabel)
	}
	return notes
}

// isSynthetic reports whether a trip file is the sample's trips or its rides, by its name.
func isSynthetic(path string) bool {
	return app.IsSample(path) || filepath.Base(path) == sample.RidesPath("")
}
