package export

import (
	"bufio"
	"io"
	"strconv"

	"curbside/matcher/network"
)

// WriteNetwork writes a network as CSV that reads back the same, down to the
// order of its nodes, which settles ties. One with edges becomes an edge list,
// where an edge from a node to itself stands for the node alone.
func WriteNetwork(out io.Writer, name string, n *network.Network) error {
	text := bufio.NewWriter(out)
	var line cells
	row := func(nodes ...uint32) {
		line.text = line.text[:0]
		for _, node := range nodes {
			line.value([]byte(n.IDs[node]))
			for _, degrees := range n.Points[node] {
				line.text = strconv.AppendFloat(append(line.text, ','), degrees, 'f', -1, 64)
			}
			line.text = append(line.text, ',')
		}
		line.text[len(line.text)-1] = '\n'
		_, _ = text.Write(line.text) // Flush reports the first error
	}

	if len(n.Edges) == 0 {
		_, _ = text.WriteString("id,lon,lat\n")
		for node := range uint32(len(n.IDs)) {
			row(node)
		}
		return explain(name, text.Flush())
	}
	_, _ = text.WriteString("O_ID,O_X,O_Y,D_ID,D_X,D_Y\n")
	var named uint32 // nodes below this have been written
	nameUpTo := func(end uint32) {
		for ; named < end; named++ {
			row(named, named)
		}
	}
	for _, edge := range n.Edges {
		last := max(edge.From, edge.To)
		if edge.From+1 == edge.To {
			nameUpTo(edge.From)
		} else {
			nameUpTo(last)
		}
		row(edge.From, edge.To)
		named = max(named, last+1)
	}
	nameUpTo(uint32(len(n.IDs)))
	return explain(name, text.Flush())
}
