package density

import (
	"math"
	"sync"

	"curbside/mapview/paint"
)

// A Ramp colours a class, from its sparsest pixels to its densest.
type Ramp struct {
	Low, Middle, High paint.Ink
	LowOpacity        float64 // from 0 to 1; Middle and High are opaque
}

// Weights are sorted into bins on a logarithmic scale. The leading bits of a
// float32, its exponent and the top of its mantissa, are such a scale and cost
// far less than a logarithm.
const (
	mantissaBits    = 23
	exponentBias    = 127
	keptBits        = 5 // of the mantissa
	binsPerDoubling = 1 << keptBits
	numBins         = 33 * binsPerDoubling // the greatest uint32 rounds up to 2³²
)

// binOf returns the bin of a weight above 0. That of 1 is bin 0.
func binOf(weight uint32) uint32 {
	return math.Float32bits(float32(weight))>>(mantissaBits-keptBits) - exponentBias*binsPerDoubling
}

// A histogram counts the pixels of a spread plane by the bin of their whole weight.
type histogram [numBins]int32

func (p *Plane) histogram() *histogram {
	total := new(histogram)
	var mu sync.Mutex
	paint.InStrips(p.Height, func(top, bottom int) {
		var inStrip histogram
		for y := top; y < bottom; y++ {
			for _, pixels := range p.usedSpans(y) {
				for x := range pixels {
					if weight := pixels[x][Matched] + pixels[x][Unmatched]; weight > 0 {
						inStrip[binOf(weight)]++
					}
				}
			}
		}
		mu.Lock()
		defer mu.Unlock()
		for bin, n := range inStrip {
			total[bin] += n
		}
	})
	return total
}

// A Scale is logarithmic, from one point to a power of ten. Both classes share it.
type Scale struct{ Decades int }

// Scale returns the scale that ends nearest to the densest hundredth of a spread
// plane's pixels. Since it moves in whole decades, it seldom changes as the map does.
func (p *Plane) Scale() Scale {
	const densestDivisor = 100
	pixels := p.histogram()[binOf(fullWeight):]
	total := 0
	for _, n := range pixels {
		total += int(n)
	}
	if total == 0 {
		return Scale{Decades: 1}
	}
	bin := len(pixels)
	denser := 0 // the pixels in that bin or above it
	for denser*densestDivisor < total {
		bin--
		denser += int(pixels[bin])
	}
	return Scale{Decades: max(int(math.Round(decadesIn(bin))), 1)}
}

// decadesIn returns the powers of ten that some bins span.
func decadesIn(bins int) float64 { return float64(bins) / binsPerDoubling * math.Log10(2) }

// Colour returns a ramp's colour at a share of the way along the scale, from 0 to 1.
func (s Scale) Colour(ramp Ramp, share float64) (ink paint.Ink, cover uint32) {
	// Where no pixel has many points, most have one, and the palest colour would hide them.
	var start float64
	if s.Decades == 1 {
		start = 0.35
	}
	position := start + (1-start)*share
	cover = uint32(min(ramp.LowOpacity+(1-ramp.LowOpacity)*2*position, 1) * paint.Solid)
	if position > 0.5 {
		return paint.Mix(ramp.Middle, ramp.High, uint32((2*position-1)*paint.Solid)), cover
	}
	return paint.Mix(ramp.Low, ramp.Middle, uint32(2*position*paint.Solid)), cover
}

// A Palette gives a class's colour for each bin of weight.
type Palette [numBins]struct {
	ink   paint.Ink
	cover uint32
}

// Palette spreads a ramp over the scale.
func (s Scale) Palette(ramp Ramp) *Palette {
	palette := new(Palette)
	onePoint := int(binOf(fullWeight))
	for bin := onePoint; bin < numBins; bin++ {
		share := min(decadesIn(bin-onePoint)/float64(s.Decades), 1)
		palette[bin].ink, palette[bin].cover = s.Colour(ramp, share)
	}
	// Less than a whole point is the soft edge of a dot.
	for weight := uint32(1); weight < fullWeight; weight++ {
		entry := palette[onePoint]
		entry.cover = entry.cover * weight / fullWeight
		palette[binOf(weight)] = entry
	}
	return palette
}

// Shade paints a spread plane on a strip of a picture of its size. A pixel's
// shade comes from all its points, and its hue from each class's share of them.
// A class whose palette is nil is left out.
func (p *Plane) Shade(strip paint.Strip, palettes [2]*Palette) {
	var masks [2]uint32
	for class, palette := range palettes {
		if palette != nil {
			masks[class] = math.MaxUint32
		}
	}
	for y := strip.Top; y < strip.Bottom; y++ {
		for left, pixels := range p.usedSpans(y) {
			row := strip.Row(y)[left:][:len(pixels)]
			for x := range pixels {
				matched := pixels[x][Matched] & masks[Matched]
				unmatched := pixels[x][Unmatched] & masks[Unmatched]
				weight := matched + unmatched
				if weight == 0 {
					continue
				}
				bin := binOf(weight)
				if matched == 0 {
					row[x] = paint.Mix(row[x], palettes[Unmatched][bin].ink, palettes[Unmatched][bin].cover)
					continue
				}
				entry := palettes[Matched][bin]
				if unmatched > 0 {
					share := uint32(float32(unmatched) / float32(weight) * paint.Solid)
					entry.ink = paint.Mix(entry.ink, palettes[Unmatched][bin].ink, share)
				}
				row[x] = paint.Mix(row[x], entry.ink, entry.cover)
			}
		}
	}
}
