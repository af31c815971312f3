package input

import (
	"errors"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"curbside/matcher/fault"
	"curbside/matcher/nearest"
	"curbside/matcher/table"
)

// ErrAmbiguous marks a table whose coordinates cannot be told from its values.
// The other file's positions may yet settle it.
var ErrAmbiguous = errors.New("the coordinates cannot be told from the values")

// nearMetres is how close to the other file most of a table's positions must
// be for that to settle which columns hold them.
const nearMetres = 100_000

// Guess finds the positions in a table with no header, from one up to most of
// them. They are neighbouring columns of decimals that give places near the
// other file's or, failing that, that are a place on Earth in one order only.
func (t *Table) Guess(most int, remedy string) ([]Locator, error) {
	var possible []Locator
	for column := range len(t.Header) - 1 {
		if t.hasDecimals(column) && t.hasDecimals(column+1) {
			possible = append(possible, Locator{Lon: column, Lat: column + 1}, Locator{Lon: column + 1, Lat: column})
		}
	}
	keep := func(all []Locator, is func(orb.Point) bool) []Locator {
		return slices.DeleteFunc(slices.Clone(all), func(l Locator) bool {
			points := t.Points(l)
			wrong := len(slices.DeleteFunc(slices.Clone(points), func(p orb.Point) bool { return is(t.CRS.ToDegrees(p)) }))
			return 2*wrong >= len(points)
		})
	}
	if len(possible) == 2 {
		if err := t.CRS.Check(t.String(), t.Points(possible[0])); err != nil {
			return nil, err
		}
	}
	found := keep(possible, nearest.Valid)
	if len(found) > 1 && t.options.Near != nil {
		if other := t.options.Near(); len(other) > 0 {
			index := nearest.New(other)
			found = keep(found, func(p orb.Point) bool {
				var hit [1]nearest.Hit
				if nearest.Valid(p) {
					index.Nearest([]orb.Point{p}, hit[:])
				}
				return nearest.Valid(p) && hit[0].Centimetres < nearMetres*100
			})
		}
	}
	// In lon,lat,lon,lat the middle two are a place as well.
	if len(found) == 3 && found[1].Overlaps(found[0]) && found[1].Overlaps(found[2]) {
		found = slices.Delete(found, 1, 2)
	}
	if len(found) == 1 || len(found) == 2 && most == 2 && !found[0].Overlaps(found[1]) {
		return found, nil
	}
	return nil, &fault.Error{File: t.String(), Err: ErrAmbiguous, Cause: "it has no header, and " + ErrAmbiguous.Error(), Remedy: remedy}
}

// Overlaps reports whether the two share a column.
func (l Locator) Overlaps(other Locator) bool {
	return l.Lon == other.Lon || l.Lon == other.Lat || l.Lat == other.Lon || l.Lat == other.Lat
}

func (t *Table) hasDecimals(column int) bool {
	return slices.ContainsFunc(t.sampled(column), func(value string) bool {
		number, kind := table.Number([]byte(value))
		return kind == table.Numeric && number != math.Trunc(number)
	})
}
