package route

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// A weight is what a search minimises: first the cost, then the length, and
// then the tiebreak. All are whole numbers, so a path's sum does not depend on
// the order of the additions, and every method finds the same path.
type weight struct {
	cost     int64 // the length again, if no attribute is minimised
	length   int64
	tiebreak int64 // arbitrary but fixed, and above 0 for every arc
}

// infinite is the weight of no path. Three of them can be added without overflow.
var infinite = weight{cost: 1 << 61}

func (w weight) plus(other weight) weight {
	return weight{cost: w.cost + other.cost, length: w.length + other.length, tiebreak: w.tiebreak + other.tiebreak}
}

func (w weight) less(other weight) bool {
	if w.cost != other.cost {
		return w.cost < other.cost
	}
	if w.length != other.length {
		return w.length < other.length
	}
	return w.tiebreak < other.tiebreak
}

func (w weight) isFinite() bool { return w.cost < infinite.cost }

// tiebreakOf returns 40 scattered bits for the arc between two nodes, so that
// two paths almost never have the same sum.
func tiebreakOf(from, to uint32) int64 { return int64(scatter(uint64(from)<<32|uint64(to))>>24) + 1 }

// scatter is the finaliser of SplitMix64. It gives every number a different one that looks random.
func scatter(bits uint64) uint64 {
	bits = (bits ^ bits>>30) * 0xbf58476d1ce4e5b9
	bits = (bits ^ bits>>27) * 0x94d049bb133111eb
	return bits ^ bits>>31
}

// A fixedPoint holds a number for each edge as a whole number of small units.
type fixedPoint struct {
	units []int64
	scale float64 // units in 1; a power of ten, so that decimals such as 0.1 stay exact
}

// newFixedPoint chooses the finest units in which no path's sum can overflow.
// For the lengths of a city's streets they are far below a nanometre.
func newFixedPoint(values []float64) fixedPoint {
	const (
		maxTotal    = 1 << 58
		maxValue    = 1 << 50 // a float64 product is still rounded to the right unit
		maxExponent = 300
	)
	largest := slices.Max(values)
	f := fixedPoint{units: make([]int64, len(values)), scale: 1}
	if largest == 0 {
		return f
	}
	var shares float64 // the total in units of the largest, which cannot overflow
	for _, value := range values {
		shares += value / largest
	}
	finest := min(maxValue, maxTotal/shares) / largest
	f.scale = math.Pow10(int(min(math.Floor(math.Log10(finest)), maxExponent)))
	for i, value := range values {
		f.units[i] = int64(math.Round(value * f.scale))
	}
	return f
}

// WeightChoices returns the edge attributes that can be minimised, since every
// edge has a number of at least 0 in them.
func WeightChoices(n *network.Network) []string {
	var names []string
	for column, name := range n.EdgeAttributes.Names {
		if _, err := readCosts(n, column); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// findWeight returns the column of the edge attribute that a name means.
func findWeight(n *network.Network, name string) (int, error) {
	names := n.EdgeAttributes.Names
	if found := table.Named(names, name); found != nil {
		return found[0], nil
	}
	remedy := "They have no attributes, so leave the weight out to route by length."
	if len(names) > 0 {
		remedy = "The nearest is " + fault.Quote(fault.ClosestName(name, names)) + "."
	}
	return 0, &fault.Error{File: n.EdgeFile(), Cause: "its edges have no attribute " + fault.Quote(name) + " to minimise", Remedy: remedy}
}

// readCosts reads every edge's number in a column of attributes.
func readCosts(n *network.Network, column int) (fixedPoint, error) {
	values := make([]float64, len(n.Edges))
	for edge := range values {
		value, kind := table.Number([]byte(n.EdgeAttributes.Value(edge, column)))
		switch {
		case kind == table.Null:
			return fixedPoint{}, badWeight(n, edge, column, "is missing")
		case kind != table.Numeric || math.IsInf(value, 0):
			return fixedPoint{}, badWeight(n, edge, column, "is not a number")
		case value < 0:
			return fixedPoint{}, badWeight(n, edge, column, "is negative")
		}
		values[edge] = value
	}
	if edge := doubtfulComma(n, column); edge >= 0 {
		problem := badWeight(n, edge, column, "has a comma that may mark either decimals or thousands")
		problem.Remedy = "Write the weights with a decimal point and no commas."
		return fixedPoint{}, problem
	}
	costs := newFixedPoint(values)
	if losesDigits(values, costs.scale) {
		largest := slices.Index(values, slices.Max(values))
		problem := badWeight(n, largest, column, "is too large to be added exactly to the others")
		problem.Remedy = "Give it a smaller one, or remove the edge if it is closed."
		return fixedPoint{}, problem
	}
	return costs, nil
}

var groupedThousands = regexp.MustCompile(`^\s*[1-9]\d{0,2},\d{3}\s*$`)

// doubtfulComma returns the first edge with a value such as 1,200 in a column,
// unless another value shows that commas mark decimals. Otherwise it returns -1.
func doubtfulComma(n *network.Network, column int) int {
	first := -1
	for edge := range n.Edges {
		text := n.EdgeAttributes.Value(edge, column)
		switch {
		case !strings.Contains(text, ","):
		case !groupedThousands.MatchString(text):
			return -1
		case first < 0:
			first = edge
		}
	}
	return first
}

// losesDigits reports whether over a tenth of the values that are not 0 would keep
// fewer than six digits at a scale, as happens beside a mark such as 1e30 for a closed road.
func losesDigits(values []float64, scale float64) bool {
	const fewestUnits, tolerance = 1e6, 1e-6
	positive := 0
	blurred := 0
	for _, value := range values {
		if value == 0 {
			continue
		}
		positive++
		units := value * scale
		if units < fewestUnits && math.Abs(units-math.Round(units)) >= units*tolerance {
			blurred++
		}
	}
	return blurred*10 > positive
}

func badWeight(n *network.Network, edge, column int, problem string) *fault.Error {
	ends := n.Edges[edge]
	subject := "its weight " + fault.Quote(n.EdgeAttributes.Names[column])
	if text := n.EdgeAttributes.Value(edge, column); text != "" {
		subject += ", " + fault.Quote(text) + ","
	}
	return &fault.Error{
		File:   cmp.Or(n.EdgeFile(), "the network"),
		Where:  fmt.Sprintf("edge %s (from node %s to %s)", n.EdgeID(edge), n.IDs[ends.From], n.IDs[ends.To]),
		Cause:  subject + " " + problem,
		Remedy: "Give every edge a number of at least 0, or minimise another attribute {--weight}.",
	}
}
