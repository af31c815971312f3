package trips

import (
	"slices"

	"github.com/paulmach/orb"

	"curbside/matcher/table"
)

// A Flaw is why a row has no position.
type Flaw uint8

// The flaws, each of which hides those before it.
const (
	NoFlaw     Flaw = iota
	NotANumber      // a coordinate is text
	Missing         // a coordinate is empty or a null word
	Malformed       // the row's fields are not where the header says
)

// Positions holds the pickups of a block of rows. The zero value is ready to use.
type Positions struct {
	// Points are in degrees, and may be out of range. A point
	// means nothing if its row has a flaw.
	Points []orb.Point
	Flaws  []Flaw
}

// Read replaces the positions with those of a block of f's rows.
func (p *Positions) Read(f *File, block *table.Block) {
	n := block.Len()
	p.Points, p.Flaws = slices.Grow(p.Points[:0], n)[:n], slices.Grow(p.Flaws[:0], n)[:n]
	plain := !f.IsWKT()
	for i := range n {
		lon, lat := block.Raw(i, f.Lon), block.Raw(i, f.Lat)
		var kind, other table.Kind
		if plain { // Parse does the same, but this is the hottest loop of all
			p.Points[i][0], kind = table.Number(lon)
			p.Points[i][1], other = table.Number(lat)
		} else {
			p.Points[i][0], p.Points[i][1], kind = f.Parse(lon, lat)
		}
		switch {
		case block.Malformed(i, len(f.Header)):
			p.Flaws[i] = Malformed
		case kind == table.Numeric && other == table.Numeric:
			p.Flaws[i] = NoFlaw
		case kind == table.Null || other == table.Null:
			p.Flaws[i] = Missing
		default:
			p.Flaws[i] = NotANumber
		}
	}
	if f.CRS.Projected() {
		for i, point := range p.Points {
			if point != (orb.Point{}) { // the mark for no fix, in any system
				p.Points[i] = f.CRS.ToDegrees(point)
			}
		}
	}
}
