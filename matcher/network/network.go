// Package network holds road networks as graphs. [Read] reads one from a file,
// and [New] makes one from values in memory.
//
// The graph itself is in network.go, lines.go, attributes.go and direction.go,
// and builder.go makes it. read.go picks a format's reader. Tables of coordinates
// and OSM feed the builder directly; the other formats are first gathered into a
// layer (layer.go), since their nodes can be told only from the whole file.
package network

import (
	"cmp"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"curbside/matcher/input"
	"curbside/matcher/nearest"
)

// A Network is a graph held in flat arrays. Nodes and edges are known by their
// numbers, which count from 0 in the order in which the file first names them.
// Positions are longitude and latitude in degrees, in WGS 84.
//
// A Network never changes, and is safe for concurrent use.
type Network struct {
	// These are by the number of a node.
	IDs            []string // as the file spells them
	Points         []orb.Point
	NodeAttributes Attributes

	// These are by the number of an edge. A list of nodes has no edges.
	Edges          []Edge
	Directions     []Direction
	Curves         Lines // empty for an edge that runs straight between its nodes; see [Network.AppendLine]
	EdgeAttributes Attributes
	edgeIDs        textColumn // empty where the id is the edge's number

	// EdgeIDName is the attribute that the edges' ids were taken from, or "".
	EdgeIDName string

	// Backdrop is the file's lines that join no two nodes, such as the roads
	// around a layer of stations. They are only drawn.
	Backdrop Lines

	// Index finds the node nearest to a position.
	Index *nearest.Index

	// Numbered is set if the nodes had no ids, and so were given numbers from 0.
	Numbered bool

	// These say where the network came from. One from [New] has only an empty Inspection.
	Path       string
	Seen       os.FileInfo   // the file at Path, as it was when it was read
	Others     []string      // the other files that it was read from
	OthersSeen []os.FileInfo // each of them, as it was
	Inspection *input.Inspection
	edgeFile   string // names the edges' file, if they have one of their own

	// bound is that of the nodes. It reaches past 180° if they lie across the antimeridian.
	bound orb.Bound

	derived derived
}

// An Edge joins two nodes, given by their numbers. In a loop they are the same,
// and several edges may join one pair.
type Edge struct{ From, To uint32 }

// EdgeFile names the file that has the edges, for messages.
func (n *Network) EdgeFile() string { return cmp.Or(n.edgeFile, n.Path) }

// EdgeID returns the id that the file gives an edge, if all its edges have
// different ones, and otherwise the edge's place in the file, counted from 0.
func (n *Network) EdgeID(edge int) string {
	if id := n.edgeIDs.at(edge); len(id) > 0 {
		return string(id)
	}
	return strconv.Itoa(edge)
}

// AppendLine appends the vertices of an edge's line, which runs from its From
// node to its To node. There are at least two. A file may end a line a little
// way off its node.
func (n *Network) AppendLine(line orb.LineString, edge int) orb.LineString {
	if curve := n.Curves.At(edge); len(curve) > 0 {
		return append(line, curve...)
	}
	ends := n.Edges[edge]
	return append(line, n.Points[ends.From], n.Points[ends.To])
}

// With returns a network that also has nodes at the given points, after its
// own. Their ids go on from its highest whole-number id.
func (n *Network) With(points []orb.Point) *Network {
	more := *n
	more.IDs = slices.Clone(n.IDs)
	more.Points = slices.Concat(n.Points, points)
	last := highestWholeNumber(n.IDs)
	for range points {
		last.Add(last, big.NewInt(1))
		more.IDs = append(more.IDs, last.String())
	}
	more.indexNodes()
	more.derived = newDerived(&more)
	return &more
}

// highestWholeNumber returns the highest of the ids that are whole numbers, and at least 0.
func highestWholeNumber(ids []string) *big.Int {
	highest := new(big.Int)
	number := new(big.Int)
	for _, id := range ids {
		_, isWhole := number.SetString(id, 10)
		if isWhole && number.Cmp(highest) > 0 {
			highest.Set(number)
		}
	}
	return highest
}

// Sample returns up to a thousand of the nodes' positions, from all through the file.
func (n *Network) Sample() []orb.Point {
	sample := make([]orb.Point, min(len(n.Points), 1000))
	for i := range sample {
		sample[i] = n.Points[i*len(n.Points)/len(sample)]
	}
	return sample
}

// Covers reports whether p lies within the bounds of the nodes.
func (n *Network) Covers(p orb.Point) bool {
	lon, lat := p[0], p[1]
	b := &n.bound
	if lon < b.Min[0] {
		lon += 360 // within the bound only if that reaches past 180°
	}
	return lat >= b.Min[1] && lat <= b.Max[1] && lon >= b.Min[0] && lon <= b.Max[0] && math.Abs(p[0]) <= 180
}

// indexNodes sets the index and the bound, once the network has all its nodes.
func (n *Network) indexNodes() {
	n.Index = nearest.New(n.Points)
	n.bound = orb.MultiPoint(n.Points).Bound()
	if n.bound.Right()-n.bound.Left() <= 180 {
		return
	}
	west := math.Inf(1)
	east := math.Inf(-1)
	for _, p := range n.Points {
		west = min(west, eastward(p.Lon()))
		east = max(east, eastward(p.Lon()))
	}
	if east-west < 180 {
		n.bound.Min[0] = west
		n.bound.Max[0] = east
	}
}

// eastward counts a longitude from 0° to 360°.
func eastward(lon float64) float64 {
	if lon < 0 {
		return lon + 360
	}
	return lon
}
