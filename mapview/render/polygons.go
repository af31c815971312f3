package render

import (
	"math"
	"sync"

	"github.com/paulmach/orb"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
)

// numDetails is how many versions of some polygons there are. Each leaves out
// vertices twice as far apart as the one before, from a unit up to the whole world.
const numDetails = 32

// Polygons are shapes with holes, projected for drawing. They are simplified
// for each zoom when it is first drawn. They never change, and are safe for
// concurrent use.
type Polygons struct {
	boxes   []camera.Box // by polygon
	shapes  []int32      // the shape that each polygon is a part of
	details [numDetails]func() *rings
}

// rings are the vertices of polygons, at one level of detail. Each ring ends with its first vertex.
type rings struct {
	vertices   []camera.Point
	ringStarts []uint32     // in vertices, and then the end of the last
	firstRings []uint32     // of each polygon, and then the number of rings
	runBoxes   []camera.Box // around each run of vertices and the vertex after it
	outlines   func() Lines
}

// NewPolygons projects shapes whose sides are straight in longitude and latitude.
// Longitudes may pass 180°.
func NewPolygons(shapes []orb.MultiPolygon) *Polygons {
	p := new(Polygons)
	full := &rings{ringStarts: []uint32{0}, firstRings: []uint32{0}}
	for shape, polygons := range shapes {
		for _, polygon := range polygons {
			start := len(full.vertices)
			for _, ring := range polygon {
				full.vertices = appendRing(full.vertices, ring)
				full.ringStarts = append(full.ringStarts, uint32(len(full.vertices)))
			}
			if len(full.vertices) == start {
				full.ringStarts = full.ringStarts[:len(full.ringStarts)-len(polygon)]
				continue
			}
			full.firstRings = append(full.firstRings, uint32(len(full.ringStarts)-1))
			p.boxes = append(p.boxes, camera.BoxOf(polygon.Bound()))
			p.shapes = append(p.shapes, int32(shape))
		}
	}
	full.index()
	for detail := range p.details {
		p.details[detail] = sync.OnceValue(func() *rings { return full.simplified(1 << detail) })
	}
	return p
}

// appendRing projects a ring and closes it. It divides long sides, which the map would otherwise bend.
func appendRing(vertices []camera.Point, ring orb.Ring) []camera.Point {
	const longestDegrees = 0.25
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		east, north := to.Lon()-from.Lon(), to.Lat()-from.Lat()
		steps := math.Ceil(max(math.Abs(east), math.Abs(north)) / longestDegrees)
		for step := 0.0; step < steps; step++ {
			vertices = append(vertices, camera.ProjectEastmost(orb.Point{from.Lon() + east*step/steps, from.Lat() + north*step/steps}))
		}
	}
	if len(ring) > 0 {
		vertices = append(vertices, camera.ProjectEastmost(ring[0]))
	}
	return vertices
}

func (r *rings) ring(number uint32) []camera.Point {
	return r.vertices[r.ringStarts[number]:r.ringStarts[number+1]]
}

func (r *rings) index() {
	for from := 0; from < len(r.vertices); from += runLength {
		r.runBoxes = append(r.runBoxes, camera.Bounds(r.vertices[from:min(from+runLength+1, len(r.vertices))]))
	}
	r.outlines = sync.OnceValue(func() Lines {
		segments := make([]Segment, 0, len(r.vertices))
		for number := range uint32(len(r.ringStarts) - 1) {
			segments = AppendSegments(segments, r.ring(number))
		}
		return NewLines(segments)
	})
}

// simplified leaves out each vertex that is within some units of the last one kept.
func (r *rings) simplified(units int64) *rings {
	fewer := &rings{ringStarts: make([]uint32, 1, len(r.ringStarts)), firstRings: r.firstRings}
	for number := range uint32(len(r.ringStarts) - 1) {
		ring := r.ring(number)
		var last camera.Point
		for i, vertex := range ring {
			if i == 0 || i == len(ring)-1 || int64(camera.Between(last, vertex).Span()) >= units {
				fewer.vertices = append(fewer.vertices, vertex)
				last = vertex
			}
		}
		fewer.ringStarts = append(fewer.ringStarts, uint32(len(fewer.vertices)))
	}
	if len(fewer.vertices) > len(r.vertices)*3/4 {
		return r // a copy would save less than it costs
	}
	fewer.index()
	return fewer
}

// ringsFor returns the rings with as much detail as a view can show, or with errors of up to so many pixels.
func (p *Polygons) ringsFor(view camera.Camera, pixels float64) *rings {
	const unseen = 1.5 // in pixels
	detail := int(math.Log2(max(pixels, unseen) / view.PixelsPerUnit()))
	return p.details[min(max(detail, 0), numDetails-1)]()
}

// Outlines returns the polygons' sides, with as much detail as a view can show.
// Under a wide pen, they can afford to stray by some pixels, and are then faster to draw.
func (p *Polygons) Outlines(view camera.Camera, stray float64) Lines {
	return p.ringsFor(view, stray).outlines()
}

// Polygons fills polygons at a level. pen gives that of a shape, and one with no
// opacity leaves it out. It is called from several goroutines at once.
func (f *Frame) Polygons(level Level, p *Polygons, pen func(shape int) paint.Pen) {
	grid := f.View.Grid()
	detail := p.ringsFor(f.View, 0)
	pixelsPerUnit := f.View.PixelsPerUnit()
	f.paintRows(level, func(strip paint.Strip, rows camera.Box) {
		tracer := ringTracer{rings: detail, filler: strip.Filler(), rows: rows, north: grid.Corner.Y, pixelsPerUnit: pixelsPerUnit}
		for polygon, box := range p.boxes {
			if !rows.Intersects(box) {
				continue
			}
			fill := pen(int(p.shapes[polygon]))
			if fill.Opacity == 0 {
				continue
			}
			// The polygon begins east of the picture's left edge, and a world west of that. Either may show.
			left := float64(box.Min.X-grid.Corner.X) * pixelsPerUnit
			if left < float64(strip.Width) {
				tracer.trace(polygon, box.Min.X, left)
			}
			if grid.Corner.X != box.Min.X && grid.Corner.X-box.Min.X <= box.Max.X-box.Min.X {
				tracer.trace(polygon, box.Min.X, left-camera.World*pixelsPerUnit)
			}
			tracer.filler.Fill(fill.Ink, uint32(fill.Opacity*paint.Solid))
		}
	})
}

// A ringTracer gives polygons' sides to the filler of one strip.
type ringTracer struct {
	*rings
	filler        *paint.Filler
	rows          camera.Box // the strip's places
	north         uint32     // of the picture
	pixelsPerUnit float64
}

// trace adds a polygon whose west edge falls at the column left.
func (t *ringTracer) trace(polygon int, west uint32, left float64) {
	pixel := func(p camera.Point) (x, y float64) {
		return left + float64(p.X-west)*t.pixelsPerUnit, float64(int64(p.Y)-int64(t.north)) * t.pixelsPerUnit
	}
	for number := t.firstRings[polygon]; number < t.firstRings[polygon+1]; number++ {
		at, end := t.ringStarts[number], t.ringStarts[number+1]
		if at == end {
			continue
		}
		x0, y0 := pixel(t.vertices[at])
		for at+1 < end {
			// A run that stays out of the strip does the same to it as the straight line between its ends.
			if at%runLength == 0 && !t.rows.Intersects(t.runBoxes[at/runLength]) {
				at = min(at+runLength, end-1)
			} else {
				at++
			}
			x1, y1 := pixel(t.vertices[at])
			t.filler.Side(x0, y0, x1, y1)
			x0, y0 = x1, y1
		}
	}
}
