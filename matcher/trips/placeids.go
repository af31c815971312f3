package trips

import (
	"github.com/paulmach/orb"

	"curbside/matcher/column"
	"curbside/matcher/place"
	"curbside/matcher/table"
)

// readZoneIDs reads an end that has only a zone's id.
func (p *Positions) readZoneIDs(f *File, ids *placeIDs, block *table.Block) {
	clear(p.Points)
	p.lookUp(ids, block)
	flaws := p.Flaws[:len(p.Places)]
	for row, number := range p.Places {
		flaws[row] = flawOfPlace(number)
	}
	p.markMalformed(f, block)
}

// readStationIDs gives each row its station's position.
func (p *Positions) readStationIDs(f *File, ids *placeIDs, block *table.Block) {
	p.lookUp(ids, block)
	for row, number := range p.Places {
		p.Flaws[row] = flawOfPlace(number)
		p.Points[row] = orb.Point{}
		if place.IsFound(number) {
			p.Points[row] = ids.stations.Points[number]
		}
	}
	p.markMalformed(f, block)
}

// fillFromStations gives their station's position to the rows whose coordinates are empty or 0,0.
func (p *Positions) fillFromStations(ids *placeIDs, block *table.Block) {
	for row, flaw := range p.Flaws {
		isZero := flaw == NoFlaw && p.Points[row] == orb.Point{}
		if flaw != Missing && !isZero {
			continue
		}
		number := ids.Find(table.Value(block.Raw(row, ids.Column)))
		if number != place.Missing {
			p.Flaws[row] = flawOfPlace(number)
		}
		if place.IsFound(number) {
			p.Points[row] = ids.stations.Points[number]
		}
	}
}

func flawOfPlace(number uint32) Flaw {
	switch {
	case place.IsFound(number):
		return NoFlaw
	case number == place.Missing:
		return Missing
	}
	return UnknownPlace
}

// lookUp sets Places. Ids that are stored as numbers do not become text.
func (p *Positions) lookUp(ids *placeIDs, block *table.Block) {
	p.Places = column.Resize(p.Places, block.Len())
	typed := block.Typed(ids.Column)
	if typed == nil || !typed.IsNumeric() {
		p.cells = column.Resize(p.cells, block.Len())
		block.Texts(p.cells, ids.Column)
		for row, cell := range p.cells {
			p.Places[row] = ids.Find(table.Trim(cell))
		}
		return
	}
	p.lons = column.Resize(p.lons, block.Len())
	typed.Numbers(p.lons)
	ids.FindNumbers(p.lons, p.Places, typed.Raw)
}

// PlaceID returns the id in a row of an end that has ids, as the file spells it.
// It lasts as long as the block.
func (f *File) PlaceID(block *table.Block, row int, end End) []byte {
	return table.Value(block.Raw(row, f.Ends[end].idColumn))
}
