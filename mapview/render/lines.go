package render

import (
	"slices"

	"curbside/internal/radix"
	"curbside/mapview/camera"
	"curbside/mapview/paint"
)

const (
	// runLength is how many segments, or vertices of a ring, share a bounding box.
	runLength = 64

	// maxSmoothSegments is the most that a frame has time to draw with soft edges.
	// With more in view, they are so short that it makes little difference.
	maxSmoothSegments = 40_000
)

// A Segment is a straight line, which goes the shorter way round the world.
type Segment struct{ From, To camera.Point }

// AppendSegments appends the segments between a line's vertices.
func AppendSegments(segments []Segment, line []camera.Point) []Segment {
	for i := 1; i < len(line); i++ {
		segments = append(segments, Segment{From: line[i-1], To: line[i]})
	}
	return segments
}

// Lines are segments in an order that keeps neighbours together, with a box
// around each short run of them, so that a view skips what it cannot see. They
// never change. The zero value has none.
type Lines struct {
	runs  []segmentRun
	count int
}

type segmentRun struct {
	box      camera.Box
	segments []Segment // each from west to east
}

// NewLines copies segments into lines.
func NewLines(segments []Segment) Lines {
	var lines Lines
	sorted, _ := sortSegments(segments)
	lines.add(sorted)
	return lines
}

// add takes segments that are in order, and keeps them.
func (l *Lines) add(segments []Segment) {
	for run := range slices.Chunk(segments, runLength) {
		l.runs = append(l.runs, segmentRun{box: boxAround(run), segments: run})
	}
	l.count += len(segments)
}

// sortSegments returns segments with neighbours together, each from west to east, and the index that each had.
func sortSegments(segments []Segment) (sorted []Segment, indexes []uint32) {
	const (
		indexBits = 28
		cellBits  = 18 // for each of X and Y: about 150 m
	)
	keys := make([]uint64, len(segments))
	for i, s := range segments {
		keys[i] = s.From.ZOrder(cellBits)<<indexBits | uint64(i)
	}
	sorted = make([]Segment, len(segments))
	indexes = make([]uint32, len(segments))
	for i, key := range radix.Sort(keys, make([]uint64, len(keys)), indexBits) {
		indexes[i] = uint32(key % (1 << indexBits))
		s := segments[indexes[i]]
		if s.From.EastTo(s.To) < 0 {
			s.From, s.To = s.To, s.From
		}
		sorted[i] = s
	}
	return sorted, indexes
}

// boxAround spans the world if a segment crosses the antimeridian.
func boxAround(segments []Segment) camera.Box {
	box := camera.Box{Min: segments[0].From, Max: segments[0].From}
	for _, s := range segments {
		if s.To.X < s.From.X {
			s.From.X, s.To.X = 0, camera.World-1
		}
		box.Min = camera.Point{X: min(box.Min.X, s.From.X), Y: min(box.Min.Y, s.From.Y, s.To.Y)}
		box.Max = camera.Point{X: max(box.Max.X, s.To.X), Y: max(box.Max.Y, s.From.Y, s.To.Y)}
	}
	return box
}

// Len returns the number of segments.
func (l Lines) Len() int { return l.count }

// eachRun calls use with runs that include all the segments within a box.
func (l Lines) eachRun(within camera.Box, use func([]Segment)) {
	for i := range l.runs {
		if run := &l.runs[i]; within.Intersects(run.box) {
			use(run.segments)
		}
	}
}

// countIn returns about how many segments a view shows.
func (l Lines) countIn(view camera.Camera) (count int) {
	l.eachRun(view.Grid().Box(), func(run []Segment) { count += len(run) })
	return count
}

// A placer finds the pixels of segments in one view.
type placer struct {
	centre        camera.Point
	x, y          float64 // of centre, in pixels
	pixelsPerUnit float64
}

func newPlacer(view camera.Camera) *placer {
	p := &placer{centre: view.At(float64(view.Width)/2, float64(view.Height)/2), pixelsPerUnit: view.PixelsPerUnit()}
	p.x, p.y = view.Grid().Pixel(p.centre)
	return p
}

// place takes a segment that runs from west to east. The east end is placed from
// the west one, or the two could fall on different copies of the world.
func (p *placer) place(s Segment) (x0, y0, x1, y1 float64) {
	x0 = p.x + float64(p.centre.EastTo(s.From))*p.pixelsPerUnit
	x1 = x0 + float64(s.To.X-s.From.X)*p.pixelsPerUnit
	y0 = p.y + float64(int64(s.From.Y)-int64(p.centre.Y))*p.pixelsPerUnit
	y1 = p.y + float64(int64(s.To.Y)-int64(p.centre.Y))*p.pixelsPerUnit
	return x0, y0, x1, y1
}

// A Stroked is some lines and the pen to draw them with.
type Stroked struct {
	Lines Lines
	Pen   paint.Pen
}

// Lines adds sets of lines at a level, each over the one before.
func (f *Frame) Lines(level Level, sets ...Stroked) {
	placer := newPlacer(f.View)
	// The last sets are the most prominent, so they are the ones to keep smooth.
	smooth := make([]bool, len(sets))
	inView := 0
	for i, set := range slices.Backward(sets) {
		inView += set.Lines.countIn(f.View)
		smooth[i] = inView <= maxSmoothSegments
	}
	f.paintRows(level, func(strip paint.Strip, rows camera.Box) {
		for i, set := range sets {
			reach := set.Pen.Width/2 + 1 // with the line's soft edge
			brush := set.Pen.Brush()
			set.Lines.eachRun(rows.Padded(reach/placer.pixelsPerUnit), func(run []Segment) {
				for _, s := range run {
					x0, y0, x1, y1 := placer.place(s)
					if smooth[i] {
						strip.Line(x0, y0, x1, y1, set.Pen)
					} else {
						strip.RoughLine(x0, y0, x1, y1, &brush)
					}
				}
			})
		}
	})
}
