package aggregate

import (
	"strconv"

	"github.com/paulmach/orb"

	"curbside/matcher/column"
	"curbside/matcher/network"
	"curbside/matcher/route"
	"curbside/matcher/table"
)

// edgeColumns are the first of a table with a row for each edge.
func edgeColumns() []column.Column {
	return []column.Column{
		{Name: "edge_id", Type: table.Textual, NeverEmpty: true},
		{Name: "from_id", Type: table.Textual, NeverEmpty: true},
		{Name: "to_id", Type: table.Textual, NeverEmpty: true},
		{Name: "name", Type: table.Textual},
		{Name: "length_m", Type: table.Decimal, NeverEmpty: true},
	}
}

// edgeCells are an edge's line, and its cells in the [edgeColumns].
type edgeCells struct {
	line  orb.LineString
	texts []string
}

func describeStep(n *network.Network, step route.Step) edgeCells {
	from, to := step.Ends(n)
	length := strconv.FormatFloat(n.Lengths()[step.Edge], 'f', 2, 64)
	return edgeCells{line: step.Line(n), texts: []string{n.EdgeID(step.Edge), n.IDs[from], n.IDs[to], n.EdgeName(step.Edge), length}}
}

func (c edgeCells) write(w *Writer) {
	w.Line(c.line)
	for _, text := range c.texts {
		w.Text(text)
	}
}
