package place

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// Trips are what [List.Join] sees of a file of trips.
type Trips struct {
	File   string // for messages
	Header []string
	Sample [][]string // the values of the first rows
}

// A Join finds the place of one end of each trip.
type Join struct {
	*Index
	Column int    // of the trips
	Key    string // the list's column, or "" for numbers of our own

	// Score is the share of the sample's cells that join, of those that are not empty.
	Score float64

	// NameFits is set if the column's name speaks of this kind of place, and not of the other.
	NameFits bool
}

// A pairing is a column of the trips and a key of the list, tried on the sample.
type pairing struct {
	tripColumn
	key    key
	places []uint32 // by row
	share  float64  // of the cells that are not empty, those that join
	filled int
}

// Shares of the sample that join.
const (
	goodShare   = 0.5 // a pairing with less gives way to a less likely one with nearlyAll
	nearlyAll   = 0.9
	rivalsShare = 0.95 // of the best pairing's own: a pairing with as much fits too
)

// Join chooses the trips' column for an end and the list's column that it
// joins: first by their names, and then by how many of the sample's rows join.
// It fails if two choices fit and disagree, or if nothing joins. chosen is the
// user's choice of the trips' column, or "". The result is nil if there is no
// choice and no column's name tells.
func (l *List) Join(trips Trips, end table.End, chosen string) (*Join, error) {
	columns, err := trips.columnsFor(end, chosen)
	if err != nil {
		return nil, err
	}
	var pairings []*pairing
	for _, column := range columns {
		// Stations' ids would join zones by chance. Zones' ids may join points that stand for the zones.
		if l.Kind == Zones && column.speaksOf(Stations) {
			continue
		}
		for _, k := range l.keys {
			p := trips.try(column, k)
			if chosen != "" || column.namesAPlace() || p.share >= goodShare {
				pairings = append(pairings, p)
			}
		}
	}
	if pairings == nil {
		return nil, nil
	}
	// Small codes under a name such as "source" join by chance, so one that names a place goes first.
	if slices.ContainsFunc(pairings, func(p *pairing) bool { return p.namesAPlace() && p.share >= goodShare }) {
		pairings = slices.DeleteFunc(pairings, func(p *pairing) bool { return !p.namesAPlace() })
	}
	best, rival := choose(pairings)
	switch {
	case rival != nil:
		return nil, l.askWhich(trips, end, best, rival)
	case best.key.rank == rowNumberRank && l.keys[0].rank == ownIDRank && !trips.surelyJoin(best):
		return nil, l.onlyRowNumbersJoin(trips, end, best)
	case best.key.splits && l.Kind == Zones:
		return nil, l.partsOfZonesJoin(trips, best)
	case best.share == 0 && best.filled > 0 && !trips.surelyJoin(best):
		return nil, l.nothingJoins(trips, end, best)
	case best.share > 0 && l.takesZonesForStations(trips, best):
		return nil, l.zonesJoinStations(trips, best)
	}
	return &Join{
		Index: l.indexFor(best.key), Column: best.column, Key: best.key.name,
		Score: best.share, NameFits: best.speaksOf(l.Kind),
	}, nil
}

// indexFor returns a key's index. Trips may use names in several languages, so
// one of names falls back on the list's other columns of names.
func (l *List) indexFor(chosen key) *Index {
	if chosen.rank != nameRank {
		return chosen.index()
	}
	index := *chosen.index()
	for _, k := range l.keys {
		if k.rank == nameRank && k.name != chosen.name {
			index.fallbacks = append(index.fallbacks, k.index())
		}
	}
	return &index
}

func (t Trips) columnsFor(end table.End, chosen string) ([]tripColumn, error) {
	if chosen == "" {
		return findColumns(t.Header, end), nil
	}
	header := table.Reader{Name: t.File, Header: t.Header}
	column, err := header.One(table.Chosen(t.Header, chosen), "column "+fault.Quote(chosen), "Check the name {"+placeFlag(end)+"}.")
	return []tripColumn{{column: column}}, err
}

func placeFlag(end table.End) string {
	if end == table.Destination {
		return "--dropoff-place"
	}
	return "--pickup-place"
}

func (t Trips) cell(row, column int) string {
	if column >= len(t.Sample[row]) {
		return ""
	}
	return t.Sample[row][column]
}

func (t Trips) try(column tripColumn, k key) *pairing {
	p := &pairing{tripColumn: column, key: k}
	joined := 0
	for row := range t.Sample {
		place := k.index().Find([]byte(t.cell(row, column.column)))
		p.places = append(p.places, place)
		if place != Missing {
			p.filled++
		}
		if IsFound(place) {
			joined++
		}
	}
	p.share = float64(joined) / float64(max(p.filled, 1))
	return p
}

// choose returns the best pairing, and any other that fits as well but gives other places.
//
// The likelier kind of key goes first even if it joins fewer rows: small numbers
// join a row number by chance, and the list may lack some of the trips' places.
func choose(pairings []*pairing) (best, rival *pairing) {
	slices.SortStableFunc(pairings, func(a, b *pairing) int {
		return cmp.Or(cmp.Compare(a.key.rank, b.key.rank), cmp.Compare(b.share, a.share))
	})
	best = pairings[0]
	for _, p := range pairings[1:] {
		isChance := p.key.rank >= otherRank && p.share < nearlyAll
		if best.share >= goodShare || p.share <= best.share || isChance {
			continue
		}
		if best.share > 0 && p.disagreesWith(best) {
			return best, p
		}
		best = p
	}
	for _, p := range pairings {
		fits := p.key.rank == best.key.rank && p.share > 0 && p.share >= rivalsShare*best.share
		if fits && p.disagreesWith(best) {
			return best, p
		}
	}
	return best, nil
}

// disagreesWith reports whether two pairings give some row different places.
func (p *pairing) disagreesWith(other *pairing) bool {
	for row, place := range p.places {
		if IsFound(place) && IsFound(other.places[row]) && place != other.places[row] {
			return true
		}
	}
	return false
}

// surelyJoin reports whether a pairing is right whatever the sample shows, because
// the user chose its key, or the trips' column is named after it, as PULocationID is.
func (t Trips) surelyJoin(p *pairing) bool {
	const shortestTelling = len("zone id")
	name := squeeze(p.key.name)
	return p.key.rank == chosenRank || len(p.key.name) >= shortestTelling && strings.HasSuffix(squeeze(t.Header[p.column]), name)
}

// takesZonesForStations reports whether the trips' zone ids seem to join a list of
// stations by chance. A list of the zones' centres is not named for stations, and has
// nearly all the ids, unless the name of its key shows what it is.
func (l *List) takesZonesForStations(trips Trips, p *pairing) bool {
	if l.Kind != Stations || !p.surelyNamesZones(trips.Header) || trips.surelyJoin(p) || hasZoneWord.MatchString(squeeze(p.key.name)) {
		return false
	}
	return network.IsStationName(p.key.name) || network.IsStationName(filepath.Base(l.Path)) || p.share < nearlyAll
}
