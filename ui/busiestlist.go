package ui

import (
	"context"
	"fmt"

	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/ranking"
	"curbside/app/result"
)

// A busiestSource makes the lists of one subject, and keeps what it can between them.
// Only one goroutine at a time may use it.
type busiestSource struct {
	ranker *ranking.Ranker
	pairs  *result.Pairs // the latest, if the subject counts pairs
}

// A busiestList is a ranking, with the places that its lines stand for.
type busiestList struct {
	*ranking.List
	query busiestQuery
	pairs *result.Pairs // nil unless the subject counts pairs
}

// list answers a query. It fails only if ctx is cancelled.
func (s *busiestSource) list(ctx context.Context, query busiestQuery) (*busiestList, error) {
	counts, err := s.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	var compared ranking.Counts
	if query.comparison != nil {
		compared = ranking.CountsAt(query.comparison.Second, query.subject.kind)
	}
	list, err := s.ranker.Compare(ctx, counts, compared, query.Query)
	return &busiestList{List: list, query: query, pairs: s.pairs}, err
}

// prepare makes the ranker ready for a query, and returns the counts to rank by.
func (s *busiestSource) prepare(ctx context.Context, query busiestQuery) (ranking.Counts, error) {
	view := query.view
	kind := query.subject.kind
	switch query.subject.measure {
	case pairCounts:
		if s.pairs == nil || s.pairs.View != view {
			pairs, err := view.Pairs(ctx, result.PairQuery{Zones: kind == result.ZonePlace, From: result.Anywhere})
			if err != nil {
				return nil, err
			}
			s.pairs = pairs
			s.ranker = ranking.New(ranking.Pairs(pairs))
		}
		return ranking.PairCounts(s.pairs), nil
	case flowCounts:
		if s.ranker == nil {
			s.ranker = ranking.New(ranking.Flows(query.flows))
		}
		return ranking.FlowCounts(query.flows), nil
	default:
		if s.ranker == nil {
			s.ranker = ranking.New(placesOfKind(view, kind))
		}
		return ranking.CountsAt(view, kind), nil
	}
}

func placesOfKind(view *result.View, kind result.PlaceKind) ranking.Places {
	switch kind {
	case result.StreetPlace:
		return ranking.Streets(view)
	case result.ZonePlace:
		return ranking.Zones(view)
	default:
		return ranking.Nodes(view)
	}
}

// placeOf returns what to select for one of the ranked things: itself, a flow's street, or a pair's origin.
func (l *busiestList) placeOf(number int) result.Place {
	switch l.query.subject.measure {
	case flowCounts:
		number = ranking.FlowStep(number).Edge
	case pairCounts:
		number = l.pairs.Strongest[number].From
	case endCounts:
	}
	return result.Place{Kind: l.query.subject.kind, Number: number}
}

// maxBusiestLines is how many places the list shows. A search, and a copy, cover them all.
const maxBusiestLines = 1000

// lines puts the start of the list into words.
func (l *busiestList) lines() []placeLine {
	var lines []placeLine
	named := map[[2]string]int{} // how many lines have each name and detail
	for _, entry := range l.Entries[:min(len(l.Entries), maxBusiestLines)] {
		line := placeLine{
			place:  entry.Place,
			rank:   phrase.Number(int64(entry.Rank)),
			name:   oneLine(l.Name(entry.Place)),
			figure: phrase.Number(int64(entry.Count)),
		}
		if l.query.subject.kind == result.StreetPlace {
			line.name, line.detail = splitEdgeTitle(line.name)
		}
		if l.pairs != nil {
			line.name, line.detail = l.describePair(l.pairs.Strongest[entry.Place])
		}
		if l.query.Order == ranking.ByRate {
			line.subFigure = line.figure + " in all"
			line.figure = layers.FormatRate(entry.Rate)
		}
		if l.IsComparison {
			line.subFigure = line.figure + " to " + phrase.Number(int64(entry.Compared))
			line.figure = phrase.Signed(entry.Difference())
		}
		named[[2]string{line.name, line.detail}]++
		lines = append(lines, line)
	}
	for i, line := range lines {
		if line.detail == "" && named[[2]string{line.name, ""}] > 1 {
			lines[i].detail = "Id " + oneLine(l.IDs(line.place)[0])
		}
	}
	return lines
}

// describePair returns a pair's origin, and where its trips go.
func (l *busiestList) describePair(pair result.Pair) (origin, destination string) {
	ends := placesOfKind(l.query.view, l.query.subject.kind)
	origin = oneLine(ends.Name(pair.From))
	if pair.From == pair.To {
		return origin, "to itself"
	}
	return origin, "to " + oneLine(ends.Name(pair.To))
}

// intro says what the list holds.
func (l *busiestList) intro() string {
	subject := l.query.subject
	counted := subject.counted(l.query.view)
	all := phrase.Count(int64(l.Ranked), subject.noun) + " with " + counted
	if l.pairs != nil && l.pairs.Distinct > int64(l.Ranked) {
		all = fmt.Sprintf("%s strongest of %s with %s", phrase.Number(int64(l.Ranked)), phrase.Count(l.pairs.Distinct, subject.noun), counted)
	}
	found := len(l.Entries)
	switch {
	case l.Ranked == 0:
		return "There are no " + counted + " to rank by."
	case found == 0:
		return "Not found among the " + all + "."
	case found < l.Ranked:
		return phrase.Number(int64(found)) + " of the " + all + "."
	}
	if c := l.query.comparison; c != nil {
		first, second := phrase.Periods(c.First.Filter.Period, c.Second.Filter.Period)
		return all + ". The change is from " + first + " to " + second + "."
	}
	return all + ". Choose one to go there."
}
