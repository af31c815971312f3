package network

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"curbside/internal/hugepage"
	"curbside/matcher/nearest"
)

// build makes the nodes and edges. As in OSMnx, nodes are where roads meet or
// end, or where one turns one-way; not where a way is merely split.
func (r *osmRoads) build() error {
	roads := r.locatedRoads()
	t := make(topology, len(r.ids))
	for _, road := range roads {
		t.addRoad(r.vertices[road.start:road.end], road.roadUse)
	}
	t.markEnds()
	// Walking the chains gives a node to each ring that has none, which must precede the numbering of the nodes.
	for range r.chains(t, roads) {
	}

	if err := r.convertStated("", r.positions); err != nil {
		return err
	}
	nodes, err := r.addNodes(t)
	if err != nil {
		return err
	}
	edges := &osmEdgeMaker{osmRoads: r, topology: t, nodes: nodes, nextRow: len(r.roads)}
	for path, use := range r.chains(t, roads) {
		if err := edges.add(path, use); err != nil {
			return err
		}
	}
	return nil
}

// locatedRoads returns the parts of the roads whose vertices have positions. A
// road that leaves the extract ends at its last vertex inside.
func (r *osmRoads) locatedRoads() []osmRoad {
	if len(r.order) == len(r.ids) {
		return r.roads
	}
	var parts []osmRoad
	for _, road := range r.roads {
		start := road.start
		for i := road.start; i <= road.end; i++ {
			if i < road.end && nearest.Valid(r.positions[r.vertices[i]]) {
				continue
			}
			if i-start >= 2 {
				parts = append(parts, osmRoad{start: start, end: i, roadUse: road.roadUse})
			}
			start = i + 1
		}
	}
	return parts
}

// chains yields the vertices of each stretch between two nodes, whichever ways
// make it up, and the use of the first of those in the file. The vertices are
// valid until the next are yielded.
func (r *osmRoads) chains(t topology, roads []osmRoad) iter.Seq2[[]uint32, roadUse] {
	return func(yield func([]uint32, roadUse) bool) {
		passed := make([]bool, len(t))
		var path []uint32
		for _, road := range roads {
			for i := road.start + 1; i < road.end; i++ {
				from, to := r.vertices[i-1], r.vertices[i]
				if from == to || passed[from] || passed[to] {
					continue
				}
				path = t.chain(path, from, to)
				for _, vertex := range path[1 : len(path)-1] {
					passed[vertex] = true
				}
				if !yield(path, road.roadUse) {
					return
				}
			}
		}
	}
}

// addNodes adds the nodes in the file's order, and returns their numbers by vertex.
func (r *osmRoads) addNodes(t topology) ([]uint32, error) {
	nodes := make([]uint32, len(t))
	count := 0
	var id []byte
	for _, vertex := range r.order {
		if !t[vertex].isNode {
			continue
		}
		var err error
		if r.options.ID == NoID {
			nodes[vertex], err = r.addNumberedNode(count, r.positions[vertex], int(vertex))
		} else {
			id = strconv.AppendInt(id[:0], r.ids[vertex], 10)
			nodes[vertex], err = r.addNode(id, r.positions[vertex], int(vertex))
		}
		if err != nil {
			return nil, err
		}
		count++
	}
	return nodes, nil
}

// An osmEdgeMaker makes an edge of each stretch of road between two nodes.
type osmEdgeMaker struct {
	*osmRoads
	topology topology
	nodes    []uint32 // by vertex
	nextRow  int      // of the attributes; those of the ways come first

	// These are reused from edge to edge.
	line orb.LineString
	ways []uint32
	text []byte
}

// add adds the edge through some vertices. first is the use of one of its segments.
func (m *osmEdgeMaker) add(path []uint32, first roadUse) error {
	m.line = slices.Grow(m.line[:0], len(path))
	for _, vertex := range path {
		m.line = append(m.line, m.positions[vertex])
	}

	m.ways = m.ways[:0]
	for i := 1; i < len(path)-1; i++ {
		vertex := &m.topology[path[i]]
		m.addWay(vertex.useTowards(path[i-1]).way)
		m.addWay(vertex.useTowards(path[i+1]).way)
	}
	// A road has a node wherever its direction changes, so any segment gives the edge's.
	direction := first.allowed
	if len(path) > 2 {
		direction = m.topology[path[1]].useTowards(path[2]).allowed
	}

	row := int(first.way)
	if len(m.ways) > 1 {
		row = m.nextRow
		m.nextRow++
		if err := m.mergeAttributes(row); err != nil {
			return err
		}
	}
	edge := Edge{From: m.nodes[path[0]], To: m.nodes[path[len(path)-1]]}
	return m.addEdge(edge, m.line, direction, row)
}

// addWay notes a way that the edge runs along. Only the first can come again later, round a loop.
func (m *osmEdgeMaker) addWay(way uint32) {
	if len(m.ways) == 0 || way != m.ways[0] && way != m.ways[len(m.ways)-1] {
		m.ways = append(hugepage.Grow(m.ways, 1), way)
	}
}

// mergeAttributes fills a row for an edge that runs along several ways. Their
// different values are joined by semicolons, as OSM joins several values of a tag.
func (m *osmEdgeMaker) mergeAttributes(row int) error {
	for i, column := range m.EdgeAttributes.columns {
		m.text = m.text[:0]
		seen := map[string]bool{}
		var previous []byte
		for _, way := range m.ways {
			value := column.at(int(way))
			if len(value) == 0 || bytes.Equal(value, previous) || seen[string(value)] {
				continue
			}
			previous = value
			if i != osmIDColumn { // whose values all differ
				seen[string(value)] = true
			}
			if len(m.text) > 0 {
				m.text = append(m.text, ';')
			}
			m.text = append(hugepage.Grow(m.text, len(value)+1), value...)
		}
		if err := m.setText(column, row, m.text); err != nil {
			return err
		}
	}
	return nil
}
