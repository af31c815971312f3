// Package route finds exact shortest paths in a network, honouring its one-way
// streets. It knows nothing of turn restrictions or traffic.
//
// A [Router] starts with plain Dijkstra (search.go). Once it has been asked enough
// for that to pay, it builds a contraction hierarchy (contract.go, witness.go, survey.go).
// The highest nodes of that are its core, and a table has the ways between them,
// a row from each sweep (core.go, table.go). A small network is all core. In a larger one,
// each node lists the few core nodes through which its long routes pass
// (transit.go), and a short route takes a small search (query.go, hubs.go).
// All these find the same path for a pair (weight.go).
package route

import (
	"errors"
	"slices"

	"curbside/internal/digits"
	"curbside/internal/fault"
	"curbside/matcher/network"
)

// ErrUnstatedDirections marks the refusal of a network whose file does not show
// whether its edges are one-way.
var ErrUnstatedDirections = errors.New("the edges' directions are not stated")

// A Router answers questions about the best paths in one network. Its answers
// depend only on the network and the weight. It is safe for concurrent use.
type Router struct {
	network    *network.Network
	weightName string
	graph      graph
	searches   searchPool
	preparation

	centimetresPerUnit float64 // of a weight's length
	costScale          float64 // see [fixedPoint]
}

// A Pair is the nodes at which a trip starts and ends.
type Pair struct{ From, To uint32 }

// Unreachable is the [Measure.Centimetres] of a pair that has no path.
const Unreachable = -1

// A Measure says how long a path is.
type Measure struct {
	Centimetres int64   // to the nearest one, or Unreachable
	Cost        float64 // the sum of the attribute that is minimised; 0 if there is none
}

// AppendMetres appends the length as metres with two decimals, or nothing if there is no path.
func (m Measure) AppendMetres(text []byte) []byte {
	if m.Centimetres == Unreachable {
		return text
	}
	return digits.AppendHundredths(text, uint64(m.Centimetres))
}

// Check returns an error if a network cannot be routed, or has no edge attribute
// called weight, unless that is "". It is quick: only [New] reads the weights.
func Check(n *network.Network, weight string) error {
	switch {
	case len(n.Edges) == 0:
		return &fault.Error{
			File: n.Path, Cause: "this network has no edges to route along",
			Remedy: "Use a network that has them, or add its table of edges {--edges FILE}.",
		}
	case slices.Contains(n.Directions, network.Unstated):
		return &fault.Error{
			File: n.EdgeFile(), Cause: "no edge has its reverse, so the edges may as well be one-way as two-way",
			Remedy: "Say whether they are directed {--directed yes or --directed no}.",
			Err:    ErrUnstatedDirections,
		}
	case weight == "":
		return nil
	}
	_, err := findWeight(n, weight)
	return err
}

// New returns a router that minimises an edge attribute, or the length if weight
// is "". Of paths that cost the same, it takes the shortest.
func New(n *network.Network, weight string) (*Router, error) {
	if err := Check(n, ""); err != nil {
		return nil, err
	}
	lengths := newFixedPoint(n.Lengths())
	costs := lengths
	if weight != "" {
		column, err := findWeight(n, weight)
		if err != nil {
			return nil, err
		}
		costs, err = readCosts(n, column)
		if err != nil {
			return nil, err
		}
	}
	return &Router{
		network:            n,
		weightName:         weight,
		graph:              newGraph(n, costs.units, lengths.units),
		searches:           searchPool{nodes: len(n.IDs)},
		centimetresPerUnit: 100 / lengths.scale,
		costScale:          costs.scale,
		preparation:        preparation{turn: make(chan struct{}, 1), coreSize: coreSizeFor(len(n.IDs))},
	}, nil
}

// Serves reports whether the router is the one that [New] gives for a network and a weight.
func (r *Router) Serves(n *network.Network, weight string) bool {
	return r != nil && r.network == n && r.weightName == weight
}

// HasCosts reports whether an attribute is minimised, and not the length.
func (r *Router) HasCosts() bool { return r.weightName != "" }

func (r *Router) measureOf(w weight) Measure {
	if !w.isFinite() {
		return Measure{Centimetres: Unreachable}
	}
	m := Measure{Centimetres: r.centimetresOf(w.length)}
	if r.HasCosts() {
		m.Cost = float64(w.cost) / r.costScale
	}
	return m
}

// centimetresOf rounds a weight's length to the nearest centimetre.
func (r *Router) centimetresOf(length int64) int64 {
	// The inner conversion keeps a processor from fusing the two steps, which would round differently.
	return int64(float64(float64(length)*r.centimetresPerUnit) + 0.5)
}
