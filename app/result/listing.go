package result

import (
	"math"
	"math/bits"
	"slices"

	"curbside/mapview/camera"
	"curbside/mapview/density"
)

// A Listing is a set of rows, in input order. Rows are counted from 0 across
// all the files.
type Listing struct {
	Len  int
	bits []uint64
}

// List returns the kept rows: all of them, or those on the map within a box.
func (v *View) List(within *camera.Box) *Listing {
	l := &Listing{bits: make([]uint64, (v.Result.Rows+63)/64)}
	v.inChunks(func(_, n int) {
		c, words := v.chunks[n], l.bits[n*chunkRows/64:]
		if within == nil {
			for i, row := range c.rows {
				if v.Layers[n].Classes[i] != density.Hidden {
					words[row/64] |= 1 << (row % 64)
				}
			}
			for _, row := range v.unplaced[n] {
				words[row/64] |= 1 << (row % 64)
			}
			return
		}
		for from, to := range c.Runs(*within) {
			for i := from; i < to; i++ {
				if v.Layers[n].Classes[i] != density.Hidden && within.Has(c.Points[i]) {
					words[c.rows[i]/64] |= 1 << (c.rows[i] % 64)
				}
			}
		}
	})
	l.Len, _ = l.Rank(v.Result.Rows)
	return l
}

// Rank returns how many of the listing's rows come before row, and whether it
// has that row.
func (l *Listing) Rank(row int) (before int, has bool) {
	for _, word := range l.bits[:row/64] {
		before += bits.OnesCount64(word)
	}
	if row/64 == len(l.bits) {
		return before, false
	}
	word := l.bits[row/64]
	return before + bits.OnesCount64(word&(1<<(row%64)-1)), word>>(row%64)&1 == 1
}

// Page returns up to n of the listing's rows, after skipping some.
func (l *Listing) Page(skip, n int) []int {
	var rows []int
	for at, word := range l.bits {
		if count := bits.OnesCount64(word); skip >= count {
			skip -= count
			continue
		}
		for ; word != 0 && len(rows) < n; word &= word - 1 {
			if skip > 0 {
				skip--
			} else {
				rows = append(rows, at*64+bits.TrailingZeros64(word))
			}
		}
		if len(rows) == n {
			break
		}
	}
	return rows
}

// Pick finds the point nearest to a pixel, within reach pixels, among the
// classes on show. It returns that row and the others of its class that share
// its pixel, in input order, and which of them it is.
func (v *View) Pick(view camera.Camera, x, y, reach float64, show [2]bool) (rows []int, nearest int) {
	grid := view.Grid()
	type candidate struct {
		row    int
		class  density.Class
		pixelX float64
		pixelY float64
	}
	// visit goes over the points on show around a pixel.
	visit := func(x, y, reach float64, see func(candidate)) {
		box := camera.Around(view.At(x, y), (reach+1)/view.PixelsPerUnit())
		for n, layer := range v.Layers {
			for from, to := range layer.Runs(box) {
				for i := from; i < to; i++ {
					if class := layer.Classes[i]; box.Has(layer.Points[i]) && class != density.Hidden && show[class] {
						px, py := grid.Pixel(layer.Points[i])
						see(candidate{n*chunkRows + int(v.chunks[n].rows[i]), class, px, py})
					}
				}
			}
		}
	}

	var best candidate
	shortest := math.Inf(1)
	visit(x, y, reach, func(c candidate) {
		away := math.Sqrt((c.pixelX-x)*(c.pixelX-x) + (c.pixelY-y)*(c.pixelY-y))
		if away > reach {
			return
		}
		if c.class == density.Unmatched {
			away -= 2 * view.Scale // it is drawn on top, and larger
		}
		if away < shortest || away == shortest && c.row < best.row {
			best, shortest = c, away
		}
	})
	if math.IsInf(shortest, 1) {
		return nil, 0
	}
	spot := &Listing{bits: make([]uint64, (v.Result.Rows+63)/64)}
	visit(best.pixelX, best.pixelY, 1, func(c candidate) {
		if c.class == best.class && math.Floor(c.pixelX) == math.Floor(best.pixelX) && math.Floor(c.pixelY) == math.Floor(best.pixelY) {
			spot.bits[c.row/64] |= 1 << (c.row % 64)
		}
	})
	rows = spot.Page(0, v.Result.Rows)
	nearest, _ = slices.BinarySearch(rows, best.row)
	return rows, nearest
}
