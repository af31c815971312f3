package matcher

import (
	"slices"

	"github.com/paulmach/orb"

	"curbside/matcher/clock"
	"curbside/matcher/nearest"
	"curbside/matcher/network"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A Batch is a block of rows with their results, one entry for each row.
// Its memory is used again once its [Part] has committed.
type Batch struct {
	File       *trips.File
	FileNumber int // among the job's files
	Rows       *table.Block
	Status     []Status
	Kept       []bool       // by the job's filter
	Times      []clock.Time // if the job reads them

	trips.Positions

	// Hits mean something for statuses that [Status.HasNearest]. A distance is
	// rounded up, except where that would take a match past the radius.
	Hits []nearest.Hit

	queries []orb.Point
	tally   Tally
}

var flawStatus = [...]Status{trips.NotANumber: Invalid, trips.Missing: Missing, trips.Malformed: Malformed}

func (b *Batch) match(rows *table.Block, nodes *network.Network, radius float64) {
	n := rows.Len()
	b.Rows, b.tally = rows, Tally{Rows: int64(n)}
	b.Status = slices.Grow(b.Status[:0], n)[:n]
	b.Hits = slices.Grow(b.Hits[:0], n)[:n]
	b.queries = slices.Grow(b.queries[:0], n)[:n]

	b.Read(b.File, rows)
	for i, p := range b.Points {
		status := Matched // until the distance is known
		switch {
		case b.Flaws[i] != trips.NoFlaw:
			status = flawStatus[b.Flaws[i]]
		case p == orb.Point{}:
			status = Zero
		case !nearest.Valid(p):
			status = Invalid
			if nodes.Covers(orb.Point{p[1], p[0]}) {
				status = Swapped
			}
		}
		if status != Matched {
			p = nodes.Points[0] // any cheap question keeps the rows in step
		}
		b.Status[i], b.queries[i] = status, p
	}
	nodes.Index.Nearest(b.queries, b.Hits)

	edge := nearest.Centimetres(radius)
	for i, status := range b.Status {
		if status == Matched && b.Hits[i].Centimetres >= edge {
			b.Status[i] = b.beyond(b.Points[i], &b.Hits[i], nodes, radius, edge)
		}
	}
}

// filter settles which rows are kept, and counts them.
func (b *Batch) filter(job *Job, period *clock.Test) {
	n := len(b.Status)
	b.Kept = slices.Grow(b.Kept[:0], n)[:n]
	if job.readsTimes() {
		b.Times = slices.Grow(b.Times[:0], n)[:n]
		b.File.ReadTimes(b.Rows, b.Times)
	}
	for i, status := range b.Status {
		b.Kept[i] = false
		if i < len(b.Times) {
			if b.Times[i] == 0 {
				b.tally.Untimed++
			}
			if !period.Has(b.Times[i]) {
				continue
			}
		}
		b.tally.Counts[status]++
		b.Kept[i] = !job.Filter.Skip.Has(status)
	}
}

// beyond gives the status of a point that lies in the centimetre of the
// radius's edge or farther.
func (b *Batch) beyond(p orb.Point, hit *nearest.Hit, nodes *network.Network, radius float64, edge uint32) Status {
	if hit.Centimetres == edge && nearest.Distance(p, nodes.Points[hit.Node]) <= radius {
		// A quarter mile is 402.336 m: a match must not be written as 402.34.
		if float64(edge)/100 > radius {
			hit.Centimetres--
		}
		return Matched
	}
	if nodes.Covers(p) {
		return TooFar
	}
	if nodes.Covers(orb.Point{p[1], p[0]}) {
		return Swapped
	}
	b.tally.Outside++
	return TooFar
}
