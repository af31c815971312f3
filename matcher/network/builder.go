package network

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/internal/hugepage"
	"curbside/matcher/input"
	"curbside/matcher/nearest"
)

// sameSpotMetres is how far apart two positions of one node may be, as rounding.
const sameSpotMetres = 1

// noNode is the number of a node that was skipped, or that is not known.
const noNode = math.MaxUint32

// A builder makes a network of nodes and edges that it is given one by one.
// Every format goes through it. A "place" is a number that says where in the
// file something is, such as its line.
type builder struct {
	*Network
	assumed Direction // see [Options.Direction]

	limits limits

	name  string                 // of the file, for messages
	where func(place int) string // puts a place in words: "line 7"

	byID       idSet
	byPosition map[orb.Point]uint32 // for nodes that lines meet at, or that have no ids
	places     indexList            // where each node was first named
	textBytes  int                  // of all attributes

	skipped      skippedNodes
	skippedEdges int // for naming a node that was skipped or is not known
	strayLines   int // see [builder.fitLine]

	idBuffer   []byte
	lineBuffer orb.LineString
}

func newBuilder(limits limits) *builder {
	return &builder{
		Network:    &Network{Inspection: new(input.Inspection)},
		limits:     limits,
		byPosition: map[orb.Point]uint32{},
	}
}

// finish returns the network, ready for use.
func (b *builder) finish() *Network {
	n := b.Network
	n.IDs = b.byID.all()
	if len(n.Edges) == 0 {
		n.EdgeAttributes = Attributes{}
	}
	*b = builder{Network: n} // so that its tables can be freed while the index is built
	n.indexNodes()
	n.derived = newDerived(n)
	return n
}

// addNode returns the number of the node with this id, and adds the node if it
// is new. If the position is not usable, it skips it and returns noNode.
func (b *builder) addNode(id []byte, p orb.Point, place int) (uint32, error) {
	if !nearest.Valid(p) {
		b.skipNode(p, place)
		return noNode, nil
	}
	if len(id) == 0 {
		return noNode, b.idError(place, "a node has no id", "Give it one")
	}
	node, known := b.byID.add(id)
	switch {
	case known:
		return node, b.checkSameSpot(node, p, place)
	case int(node) == b.limits.nodes:
		return noNode, b.tooLarge(b.limits.nodes, "nodes")
	case len(b.byID.text) > b.limits.textBytes:
		return noNode, b.tooLarge(b.limits.textBytes, "bytes of ids")
	}
	b.Points = append(hugepage.Grow(b.Points, 1), p)
	b.places.add(place)
	return node, nil
}

// addNumberedNode is addNode for a node whose id is a number of our own.
func (b *builder) addNumberedNode(number int, p orb.Point, place int) (uint32, error) {
	b.Numbered = true
	b.idBuffer = strconv.AppendInt(b.idBuffer[:0], int64(number), 10)
	return b.addNode(b.idBuffer, p, place)
}

// addNodeAt returns the number of the node at a position, and adds one if there is none.
func (b *builder) addNodeAt(p orb.Point, place int) (uint32, error) {
	if node, known := b.byPosition[p]; known {
		return node, nil
	}
	node, err := b.addNumberedNode(len(b.Points), p, place)
	if node != noNode {
		b.byPosition[p] = node
	}
	return node, err
}

// checkSameSpot fails if a node is named again at another position.
func (b *builder) checkSameSpot(node uint32, p orb.Point, place int) error {
	first := b.Points[node]
	if SameSpot(first, p) {
		return nil
	}
	metres := math.Ceil(nearest.Distance(first, p)*100) / 100
	cause := fmt.Sprintf("node %s is %.2f m from where %s puts it",
		fault.Quote(string(b.byID.at(node))), metres, b.where(b.places.at(int(node))))
	return b.idError(place, cause, "Correct one of the positions")
}

// SameSpot reports whether two positions differ by no more than rounding.
func SameSpot(p, q orb.Point) bool { return p == q || nearest.Distance(p, q) <= sameSpotMetres }

func isNowhere(p orb.Point) bool { return !nearest.Valid(p) }

// ErrBadID marks an error that another column of ids might not have.
var ErrBadID = errors.New("an id is missing, or is that of two nodes")

func (b *builder) idError(place int, cause, remedy string) error {
	return &fault.Error{
		File: b.name, Where: b.where(place), Cause: cause, Err: ErrBadID,
		Remedy: remedy + ", or choose another id, or none, {--nodes-id}.",
	}
}

// addEdge adds an edge, unless one of its nodes is noNode. It copies the line,
// which runs from the From node, and may be nil. row is that of its attributes.
func (b *builder) addEdge(edge Edge, line orb.LineString, direction Direction, row int) error {
	if !edge.hasNodes() {
		b.skippedEdges++
		return nil
	}
	number := len(b.Edges)
	if number == b.limits.edges {
		return b.tooLarge(b.limits.edges, "edges")
	}
	b.Edges = append(hugepage.Grow(b.Edges, 1), edge)
	b.Directions = append(hugepage.Grow(b.Directions, 1), direction)
	b.EdgeAttributes.rows.add(row)
	if b.skippedEdges > 0 { // they keep their numbers, so that ids still lead to the file's rows
		b.idBuffer = strconv.AppendInt(b.idBuffer[:0], int64(number+b.skippedEdges), 10)
		b.edgeIDs.set(number, b.idBuffer)
	}
	return b.setCurve(number, line)
}

func (e Edge) hasNodes() bool { return e.From != noNode && e.To != noNode }

// setCurve keeps an edge's line, unless that only runs straight between its nodes.
func (b *builder) setCurve(number int, line orb.LineString) error {
	if len(line) < 2 {
		return nil
	}
	line = b.cleanLine(line)
	edge := b.Edges[number]
	if len(line) < 2 || len(line) == 2 && line[0] == b.Points[edge.From] && line[1] == b.Points[edge.To] {
		return nil
	}
	if len(b.Curves.vertices)+len(line) > b.limits.curveVertices() {
		return b.tooLarge(b.limits.vertices, "vertices")
	}
	b.Curves.set(number, line)
	return nil
}

// addBackdrop keeps a line that is no edge.
func (b *builder) addBackdrop(line orb.LineString) {
	if len(line) < 2 {
		return
	}
	clean := b.cleanLine(line)
	if len(clean) >= 2 {
		b.Backdrop.add(clean)
	}
}

// cleanLine returns a line without its unusable and repeated vertices. The
// result is valid until the next call.
func (b *builder) cleanLine(line orb.LineString) orb.LineString {
	clean := b.lineBuffer[:0]
	for _, p := range line {
		if nearest.Valid(p) && (len(clean) == 0 || p != clean[len(clean)-1]) {
			clean = append(clean, p)
		}
	}
	b.lineBuffer = clean
	return clean
}

// removeEdges leaves only the nodes.
func (b *builder) removeEdges() {
	b.Edges = nil
	b.Directions = nil
	b.Curves = Lines{}
	b.EdgeAttributes = Attributes{}
	b.edgeIDs = textColumn{}
	b.EdgeIDName = ""
	b.Backdrop = Lines{}
	b.skippedEdges = 0
	b.strayLines = 0
}

// setText sets a row of a column, within the limit on text.
func (b *builder) setText(column *textColumn, row int, text []byte) error {
	b.textBytes += column.set(row, text)
	if b.textBytes > b.limits.textBytes {
		return b.tooLarge(b.limits.textBytes, "bytes of ids and attributes")
	}
	return nil
}
