package layers

import (
	"math"
	"slices"

	"curbside/app/result"
	"curbside/mapview/render"
)

// differenceColours are for the places that have more in the first period and
// for those that have more in the second, from the least difference to the greatest.
var differenceColours = [2][differenceClasses]render.Colour{
	{{Light: 0xecd9ad, Dark: 0x54452a}, {Light: 0xd3a04c, Dark: 0xa27a30}, {Light: 0x8c510a, Dark: 0xf5c462}},
	{{Light: 0xb8e2db, Dark: 0x24494a}, {Light: 0x4fb0a4, Dark: 0x2a8c84}, {Light: 0x01665e, Dark: 0x6fe8d6}},
}

// differenceClasses is the most classes on either side of no difference.
const differenceClasses = 3

// signedClasses divide differences alike on both sides of 0. They are numbered from the
// least difference to the greatest, alternately for the first period and the second.
type signedClasses struct {
	scale
	bounds []float64 // of the differences without their signs
}

// signedClassesOf returns no classes if no place of a kind differs. Of those that differ,
// at least 1 in oneIn falls in the top class.
func (m *Map) signedClassesOf(kind result.PlaceKind, top *memo[result.Comparison, float64], oneIn int) signedClasses {
	c := m.comparison()
	if c == nil {
		return signedClasses{}
	}
	fitting := top.get(c, func() float64 {
		return topClass(c.First.NumPlaces(kind), func(number int) float64 { return math.Abs(m.differenceAt(kind, number)) }, oneIn)
	})
	if fitting == 0 {
		return signedClasses{}
	}
	const stride = 2 // round numbers from one bound to the next
	held := m.Scales.hold(differenceKeys[kind], fitting)
	return signedClasses{scale: held, bounds: classBounds(held.top, 1, differenceClasses, stride)}
}

func (c signedClasses) count() int { return 2 * len(c.bounds) }

// of returns the class of a difference, or -1 for 0.
func (c signedClasses) of(difference float64) int {
	switch {
	case difference < 0:
		return 2 * rangeOf(c.bounds, -difference)
	case difference > 0:
		return 2*rangeOf(c.bounds, difference) + 1
	}
	return -1
}

// strength returns a class's place among all [differenceClasses]. Where there are fewer, they are the strongest.
func (c signedClasses) strength(class int) int { return class/2 + differenceClasses - len(c.bounds) }

func (c signedClasses) colour(class int) render.Colour {
	return differenceColours[class%2][c.strength(class)]
}

// key has a symbol for each class, from the greatest fall to the greatest rise.
func (c signedClasses) key(m *Map, symbolOf func(class int) render.Symbol) render.Key {
	if c.count() == 0 {
		return render.Key{}
	}
	key := render.Key{Shape: render.LineShape, Caption: m.differenceCaption(), Held: c.held}
	for i, bound := range c.bounds {
		fall, rise := symbolOf(2*i), symbolOf(2*i+1)
		fall.Label = "≤−" + FormatRound(bound)
		rise.Label = "≥" + FormatRound(bound)
		if i == 0 {
			fall.Label = "<0"
			rise.Label = ">0"
		}
		key.Symbols = slices.Concat([]render.Symbol{fall}, key.Symbols, []render.Symbol{rise})
	}
	return key
}
