package paint

import "image"

// Stretch draws a square picture with its corner at x, y and the given side,
// within clip, blending between its pixels. It is several times faster than
// x/image/draw's scalers because it widens each source row only once.
func (s Strip) Stretch(picture *image.RGBA, x, y, side float64, clip image.Rectangle) {
	clip = clip.Intersect(s.Bounds())
	if clip.Empty() {
		return
	}
	source := Whole(picture)
	// A tap is the source pixel before a target pixel, and the share of the next.
	type tap struct{ at, cover uint32 }
	tapAt := func(offset float64) tap {
		at := min(max((offset+0.5)*float64(source.Width)/side-0.5, 0), float64(source.Width-1))
		first := min(uint32(at), uint32(source.Width-2))
		return tap{first, uint32((at - float64(first)) * Solid)}
	}
	taps := make([]tap, clip.Dx())
	for i := range taps {
		taps[i] = tapAt(float64(clip.Min.X+i) - x)
	}
	widen := func(into []Ink, row uint32) {
		from := source.Row(int(row))
		for i, t := range taps {
			into[i] = Mix(from[t.at], from[t.at+1], t.cover)
		}
	}

	upper, lower := make([]Ink, len(taps)), make([]Ink, len(taps))
	var have uint32 // the source row in upper
	for row := clip.Min.Y; row < clip.Max.Y; row++ {
		t := tapAt(float64(row) - y)
		if fresh := row == clip.Min.Y || t.at > have+1; fresh || t.at != have {
			if upper, lower = lower, upper; fresh {
				widen(upper, t.at)
			}
			widen(lower, t.at+1)
			have = t.at
		}
		into := s.Row(row)[clip.Min.X:clip.Max.X]
		for i := range into {
			into[i] = Mix(upper[i], lower[i], t.cover)
		}
	}
}
