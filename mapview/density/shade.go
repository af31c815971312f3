package density

import (
	"math"
	"sync"

	"curbside/mapview/paint"
)

// A Ramp colours a class, from its sparsest pixels to its densest.
type Ramp struct {
	Low, Middle, High paint.Ink
	Faintest          float64 // the opacity of Low
}

// Weights are ranked in levels, 32 to each doubling.
const (
	levelShift = 18
	levels     = 33 << (23 - levelShift)
	levelOfOne = 127 << (23 - levelShift)
)

// level returns the level of a weight above 0.
func level(weight uint32) uint32 { return math.Float32bits(float32(weight))>>levelShift - levelOfOne }

// A Palette gives each weight in a plane its colour.
type Palette [2][levels]struct {
	ink   paint.Ink
	cover uint32
}

// Equalise returns a palette for a spread plane that uses each part of a ramp
// on equally many pixels, so that a quiet street shows as well as a busy one.
func (p *Plane) Equalise(ramps [2]Ramp) *Palette {
	var pixels [2][levels]int
	var mu sync.Mutex
	paint.InStrips(p.Height, func(top, bottom int) {
		var own [2][levels]int32
		for y := top; y < bottom; y++ {
			for _, stretch := range p.stretches(y) {
				for x := range stretch {
					if weight := stretch[x][Matched]; weight > 0 {
						own[Matched][level(weight)]++
					}
					if weight := stretch[x][Unmatched]; weight > 0 {
						own[Unmatched][level(weight)]++
					}
				}
			}
		}
		mu.Lock()
		defer mu.Unlock()
		for class := range own {
			for l, n := range own[class] {
				pixels[class][l] += int(n)
			}
		}
	})
	palette := new(Palette)
	for class, ramp := range ramps {
		palette.fill(Class(class), &pixels[class], ramp)
	}
	return palette
}

func (palette *Palette) fill(class Class, pixels *[levels]int, ramp Ramp) {
	single := int(level(whole))
	total, densest := 0, single
	for l := single; l < levels; l++ {
		if total += pixels[l]; pixels[l] > 0 {
			densest = l
		}
	}
	// Where no pixel has many points, ranks mean little: use the ramp's middle.
	contrast := min(float64(densest-single)/float64(level(32*whole)-level(whole)), 1)

	below := 0
	for l := single; l < levels; l++ {
		rank := float64(below) / float64(max(total-pixels[densest], 1))
		t := 0.5 + (min(rank, 1)-0.5)*contrast
		entry := &palette[class][l]
		if entry.ink = paint.Mix(ramp.Low, ramp.Middle, uint32(min(2*t, 1)*paint.Solid)); t > 0.5 {
			entry.ink = paint.Mix(ramp.Middle, ramp.High, uint32((2*t-1)*paint.Solid))
		}
		entry.cover = uint32(min(ramp.Faintest+(1-ramp.Faintest)*2*t, 1) * paint.Solid)
		below += pixels[l]
	}
	// Less than a whole point is the soft edge of a dot.
	for weight := uint32(1); weight < whole; weight++ {
		entry := palette[class][single]
		entry.cover = entry.cover * weight / whole
		palette[class][level(weight)] = entry
	}
}

// Shade paints one class of a spread plane on a strip of a picture of its size.
func (p *Plane) Shade(strip paint.Strip, class Class, palette *Palette) {
	for y := strip.Top; y < strip.Bottom; y++ {
		for left, stretch := range p.stretches(y) {
			row := strip.Row(y)[left:][:len(stretch)]
			for x := range stretch {
				if weight := stretch[x][class&1]; weight > 0 {
					entry := palette[class&1][level(weight)]
					row[x] = paint.Mix(row[x], entry.ink, entry.cover)
				}
			}
		}
	}
}
