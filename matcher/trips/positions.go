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
	// Points are as the file gives them, so they may be out of range. A point
	// means nothing if its row has a flaw.
	Points []orb.Point
	Flaws  []Flaw
}

// Read replaces the positions with those of a block of f's rows.
func (p *Positions) Read(f *File, block *table.Block) {
	n := block.Len()
	p.Points, p.Flaws = slices.Grow(p.Points[:0], n)[:n], slices.Grow(p.Flaws[:0], n)[:n]
	for i := range n {
		var lon, lat table.Kind
		p.Points[i][0], lon = table.Number(block.Raw(i, f.Lon))
		p.Points[i][1], lat = table.Number(block.Raw(i, f.Lat))
		switch {
		case block.Malformed(i, len(f.Header)):
			p.Flaws[i] = Malformed
		case lon == table.Numeric && lat == table.Numeric:
			p.Flaws[i] = NoFlaw
		case lon == table.Null || lat == table.Null:
			p.Flaws[i] = Missing
		default:
			p.Flaws[i] = NotANumber
		}
	}
}
