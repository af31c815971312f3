package layers

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/render"
	"curbside/matcher/network"
)

// Roads is a network, projected for drawing. It never changes, and is safe for concurrent use.
type Roads struct {
	Network *network.Network
	Nodes   []camera.Point // in the network's order
	Lines   render.Lines

	// These are worked out when a layer first needs them.
	edgeLines    func() *edgeLines
	ownedLines   func() render.OwnedLines
	allEdges     func() render.Lines // each street once, without the backdrop
	spacing      func() float64      // between neighbouring nodes, roughly, in units
	eligible     memo[result.Result, render.Lines]
	tops         [numMeasures]memo[result.View, float64]
	classes      [numMeasures]memo[result.View, []render.Lines]
	flows        memo[result.Flows, streetFlows]
	flowLines    memo[result.Flows, []render.Lines]
	maxNodeCount memo[result.View, uint32]

	largestDifference memo[result.Comparison, int64]   // at a node
	differenceTop     memo[result.Comparison, float64] // of the streets
	differenceLines   memo[result.Comparison, []render.Lines]
}

// NewRoads projects a network. A street that it holds in both directions is drawn once.
func NewRoads(n *network.Network) *Roads {
	nodes := appendProjected(make([]camera.Point, 0, len(n.Points)), n.Points)
	segments := distinctStraightEdges(n, nodes)
	for _, curve := range distinctCurves(n) {
		segments = render.AppendSegments(segments, curve)
	}
	roads := &Roads{Network: n, Nodes: nodes, Lines: render.NewLines(segments)}
	roads.edgeLines = sync.OnceValue(func() *edgeLines { return newEdgeLines(n) })
	roads.ownedLines = sync.OnceValue(func() render.OwnedLines { return roads.edgeLines().owned() })
	roads.allEdges = sync.OnceValue(func() render.Lines { return roads.linesOf(func(int) bool { return true }) })
	roads.spacing = sync.OnceValue(func() float64 { return spacing(roads.Nodes) })
	return roads
}

// spacing returns how far apart points would be if they were spread evenly over their extent. There must be some.
func spacing(points []camera.Point) float64 {
	box, _ := camera.Extent(points)
	area := float64(box.Max.X-box.Min.X) * float64(box.Max.Y-box.Min.Y)
	return math.Sqrt(area / float64(len(points)))
}

// edgeLine returns the vertices of an edge's line.
func (r *Roads) edgeLine(edge Edge) []camera.Point {
	return appendProjected(nil, r.Network.AppendLine(nil, int(edge)))
}

// EdgeBox returns the box around an edge's line.
func (r *Roads) EdgeBox(edge Edge) camera.Box { return camera.Enclosing(r.edgeLine(edge)) }

func appendProjected(to []camera.Point, points []orb.Point) []camera.Point {
	for _, p := range points {
		to = append(to, camera.Project(p))
	}
	return to
}

// distinctStraightEdges returns one segment for each pair of nodes that an edge
// with no curve joins.
func distinctStraightEdges(n *network.Network, nodes []camera.Point) []render.Segment {
	var pairs []uint64 // the lesser node, and then the greater
	for i, edge := range n.Edges {
		if edge.From != edge.To && len(n.Curves.At(i)) == 0 {
			pairs = append(pairs, uint64(min(edge.From, edge.To))<<32|uint64(max(edge.From, edge.To)))
		}
	}
	slices.Sort(pairs)
	pairs = slices.Compact(pairs)
	segments := make([]render.Segment, len(pairs))
	for i, pair := range pairs {
		segments[i] = render.Segment{From: nodes[pair>>32], To: nodes[uint32(pair)]}
	}
	return segments
}

// distinctCurves returns the edges' curves and the lines that join no nodes,
// less those that repeat or reverse another.
func distinctCurves(n *network.Network) [][]camera.Point {
	var curves [][]camera.Point
	add := func(line orb.LineString) {
		if len(line) == 0 {
			return
		}
		curve := appendProjected(make([]camera.Point, 0, len(line)), line)
		orient(curve)
		curves = append(curves, curve)
	}
	for i := range n.Edges {
		add(n.Curves.At(i))
	}
	for i := range n.Backdrop.Len() {
		add(n.Backdrop.At(i))
	}
	slices.SortFunc(curves, func(a, b []camera.Point) int { return slices.CompareFunc(a, b, comparePoints) })
	return slices.CompactFunc(curves, slices.Equal)
}

// orient reverses a curve if that makes it sort earlier, so that a curve and
// its reverse become equal. This holds for loops too.
func orient(curve []camera.Point) {
	for i, j := 0, len(curve)-1; i < j; i, j = i+1, j-1 {
		order := comparePoints(curve[i], curve[j])
		if order > 0 {
			slices.Reverse(curve)
		}
		if order != 0 {
			return
		}
	}
}

func comparePoints(a, b camera.Point) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
}
