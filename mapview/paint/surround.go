package paint

import "math"

// A Surround finds what lies within a radius of very many short lines, to within a
// pixel. It marks the pixels that they cross and then widens the marks, so a line
// costs far less than a [Band] does.
type Surround struct {
	strip  Strip
	long   []Band
	radius float64
	reach  int // the whole pixels around the strip from which a mark can reach it
	// marks has a number for each pixel of the strip and of that border: reach+1 where a line
	// crosses it, and one less for each row between it and the nearest such pixel in its column.
	marks  []uint8
	stride int
}

// MaxSurround is the greatest radius for a [Surround], in pixels.
const MaxSurround = 250

// Surround returns a surround of a radius in pixels, with no lines yet.
func (s Strip) Surround(radius float64) *Surround {
	reach := int(radius)
	stride := s.Width + 2*reach
	marks := make([]uint8, stride*(s.Bottom-s.Top+2*reach))
	return &Surround{strip: s, radius: radius, reach: reach, marks: marks, stride: stride}
}

// Add adds a line.
func (s *Surround) Add(x0, y0, x1, y1 float64) {
	const longest = 64 // in pixels; a longer line is worth clipping
	dx, dy := x1-x0, y1-y0
	length := math.Abs(dx) + math.Abs(dy)
	if length > longest {
		s.long = append(s.long, Band{X0: float32(x0), Y0: float32(y0), X1: float32(x1), Y1: float32(y1), Radius: float32(s.radius)})
		return
	}
	x := x0 + float64(s.reach)
	y := y0 + float64(s.reach-s.strip.Top)
	s.mark(x+dx, y+dy)
	steps := int(length) + 1
	if steps > 1 {
		perStep := 1 / float64(steps)
		dx *= perStep
		dy *= perStep
	}
	for range steps {
		s.mark(x, y)
		x += dx
		y += dy
	}
}

func (s *Surround) mark(x, y float64) {
	if x < 0 || y < 0 || int(x) >= s.stride {
		return
	}
	if at := int(y)*s.stride + int(x); at < len(s.marks) {
		s.marks[at] = uint8(s.reach + 1)
	}
}

// Tint paints what surrounds the lines, once.
func (s *Surround) Tint(pen Pen) {
	rows := len(s.marks) / s.stride
	if s.reach > 0 {
		for row := 1; row < rows; row++ {
			s.spread(row-1, row)
		}
		for row := rows - 2; row >= s.reach; row-- {
			s.spread(row+1, row)
		}
	}
	// A pixel whose mark is n covers across[n] pixels on each side of its row, counting itself.
	var across [256]int32
	for away := 0; away <= s.reach; away++ {
		across[s.reach+1-away] = int32(math.Sqrt(s.radius*s.radius-float64(away*away))) + 1
	}
	var long *coverage // nil if no line is long
	if len(s.long) > 0 {
		long = newCoverage(s.strip)
		for _, band := range s.long {
			long.addBand(band)
		}
	}

	cover := uint32(pen.Opacity * Solid)
	reached := make([]int32, s.stride) // above 0 where some mark reaches
	for y := range s.strip.Bottom - s.strip.Top {
		widen(s.marks[(y+s.reach)*s.stride:][:s.stride], &across, reached)
		inStrip := reached[s.reach:][:s.strip.Width]
		if long != nil {
			var inside int32
			for x, change := range long.changesIn(s.strip.Top + y) {
				inside += change
				inStrip[x] += inside
			}
		}
		pixels := s.strip.Row(s.strip.Top + y)[:len(inStrip)]
		for x, amount := range inStrip {
			if amount > 0 {
				pixels[x] = Mix(pixels[x], pen.Ink, cover)
			}
		}
	}
}

// spread carries the marks of one row into the next, where they reach one row less.
func (s *Surround) spread(from, to int) {
	source := s.marks[from*s.stride:][:s.stride]
	target := s.marks[to*s.stride:][:len(source)]
	for x, rows := range source {
		target[x] = uint8(max(int32(target[x]), int32(rows)-1))
	}
}

// widen sets reached above 0 at each pixel that some mark of a row reaches, and to 0 elsewhere.
func widen(marks []uint8, across *[256]int32, reached []int32) {
	reached = reached[:len(marks)]
	var further int32
	for x, rows := range marks {
		further = max(further-1, across[rows])
		reached[x] = further
	}
	further = 0
	for x := len(marks) - 1; x >= 0; x-- {
		further = max(further-1, across[marks[x]])
		reached[x] |= further
	}
}
