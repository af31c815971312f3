package matcher

import (
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/column"
	"curbside/matcher/nearest"
	"curbside/matcher/network"
)

// Targets are the nodes or edges of a network that a [Snap] lets ends be matched
// to, with their index. They never change, and are safe for concurrent use.
type Targets struct {
	network *network.Network
	snap    Snap
	carried []*Carried

	// These are nil if every node, or every edge, may be matched.
	hasNode []bool
	hasEdge []bool

	count   int       // of the nodes, or of the edges, that may be matched
	standIn orb.Point // a place on one of them, which is searched for in place of a row that has no position

	nodeIndex   *nearest.Index
	nodeNumbers []uint32           // in the network, by the number in nodeIndex; nil if they are the same
	edgeIndex   *nearest.EdgeIndex // nil unless ends are matched to edges

	// These are worked out when first called.
	edgeIDs      func() *column.Dictionary
	disconnected func() []bool
}

// NewTargets finds and indexes what a [Snap] lets ends be matched to in a network.
// With a nil network there are none.
func NewTargets(n *network.Network, s Snap) (*Targets, error) {
	if err := s.Check(n); err != nil {
		return nil, err
	}
	if n == nil {
		return &Targets{disconnected: func() []bool { return nil }}, nil
	}
	t := &Targets{network: n, snap: s}
	t.edgeIDs = sync.OnceValue(func() *column.Dictionary { return newEdgeIDs(n) })
	t.disconnected = sync.OnceValue(t.findDisconnected)
	if err := t.choose(); err != nil {
		return nil, err
	}
	index := t.indexNodes
	if s.Edges {
		index = t.indexEdges
	}
	if err := index(); err != nil {
		return nil, err
	}
	return t.carrying(s.Carry)
}

// carrying returns the same targets with other carried attributes.
func (t *Targets) carrying(names []string) (*Targets, error) {
	other := *t
	other.snap.Carry = slices.Clone(names)
	other.carried = nil
	sources, err := other.snap.findCarried(t.network)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		other.carried = append(other.carried, newCarried(t.network, source))
	}
	return &other, nil
}

// choose sets hasNode and hasEdge.
func (t *Targets) choose() error {
	n := t.network
	if t.snap.Where == "" && !t.snap.Connected {
		return nil
	}
	passes := slices.Repeat([]bool{true}, len(n.Edges))
	if t.snap.Where != "" {
		var err error
		passes, err = passingItems(n, t.snap.Where)
		if err != nil {
			return err
		}
	}
	if len(n.Edges) == 0 {
		t.hasNode = passes
		return nil
	}
	t.hasNode = make([]bool, len(n.IDs))
	t.hasEdge = passes
	for edge, ends := range n.Edges {
		if passes[edge] {
			t.hasNode[ends.From] = true
			t.hasNode[ends.To] = true
		}
	}
	if !t.snap.Connected {
		return nil
	}
	parts := n.Parts()
	for node := range t.hasNode {
		t.hasNode[node] = t.hasNode[node] && parts.LargestHasNode(node)
	}
	for edge := range t.hasEdge {
		t.hasEdge[edge] = t.hasEdge[edge] && parts.LargestHasEdge(edge)
	}
	return nil
}

func (t *Targets) indexNodes() error {
	n := t.network
	if t.hasNode == nil {
		t.count = len(n.Points)
		t.nodeIndex = n.Index
		if t.count > 0 {
			t.standIn = n.Points[0]
		}
		return nil
	}
	var points []orb.Point
	for node, has := range t.hasNode {
		if has {
			t.nodeNumbers = append(t.nodeNumbers, uint32(node))
			points = append(points, n.Points[node])
		}
	}
	if len(points) == 0 {
		return t.nothingLeft()
	}
	t.count = len(points)
	t.nodeIndex = nearest.New(points)
	t.standIn = points[0]
	return nil
}

func (t *Targets) indexEdges() error {
	n := t.network
	var indexed []uint32
	for edge := range uint32(len(n.Edges)) {
		if !t.HasEdge(edge) {
			continue
		}
		t.count++
		// An edge can never be nearer than an earlier one along the same line.
		original := uint32(n.Original(int(edge)))
		if original == edge || !t.HasEdge(original) {
			indexed = append(indexed, edge)
		}
	}
	if len(indexed) == 0 {
		return t.nothingLeft()
	}
	t.edgeIndex = nearest.NewEdgeIndex(n, indexed)
	t.standIn = n.Points[n.Edges[indexed[0]].From]
	return nil
}

// nothingLeft explains why nothing may be matched.
func (t *Targets) nothingLeft() error {
	problem := &fault.Error{File: t.network.Path}
	passes := " passes the formula " + fault.Quote(t.snap.Where)
	switch {
	case t.snap.Where == "":
		problem.Cause = "no edge leads back to where it starts, so the largest connected part has none to match to"
		problem.Remedy = "Check the edges' directions, or do not keep to that part {--connected}."
		return problem
	case len(t.network.Edges) == 0:
		problem.Cause = "no node" + passes
	case t.snap.Connected:
		problem.Cause = "no edge of the largest connected part" + passes
	default:
		problem.Cause = "no edge" + passes
	}
	problem.Cause += ", so nothing is left to match to"
	problem.Remedy = "Check how the network spells the values; capitals count."
	return problem
}

// Len returns how many nodes may be matched, or how many edges if ends are matched to those.
func (t *Targets) Len() int { return t.count }

// HasNode reports whether a node passes the [Snap]'s conditions.
func (t *Targets) HasNode(node uint32) bool { return t.hasNode == nil || t.hasNode[node] }

// HasEdge reports whether an edge passes the [Snap]'s conditions.
func (t *Targets) HasEdge(edge uint32) bool { return t.hasEdge == nil || t.hasEdge[edge] }

// Carried returns the attributes that the [Snap] carries. They must not be changed.
func (t *Targets) Carried() []*Carried { return t.carried }

// Disconnected reports for each node whether it lies outside the largest strongly
// connected part, or for each edge if ends are matched to those. It returns nil if
// no end can be matched to one that does, or if the network has no edges.
func (t *Targets) Disconnected() []bool { return t.disconnected() }

func (t *Targets) findDisconnected() []bool {
	n := t.network
	if len(n.Edges) == 0 || t.snap.Connected {
		return nil
	}
	parts := n.Parts()
	var outside []bool
	if t.snap.Edges {
		for edge := range n.Edges {
			outside = append(outside, t.HasEdge(uint32(edge)) && !parts.LargestHasEdge(edge))
		}
	} else {
		for node := range n.IDs {
			outside = append(outside, t.HasNode(uint32(node)) && !parts.LargestHasNode(node))
		}
	}
	if !slices.Contains(outside, true) {
		return nil
	}
	return outside
}
