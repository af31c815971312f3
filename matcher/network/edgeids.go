package network

import (
	"strconv"
)

// edgeIDNames are those of the attributes that may be the edges' ids, best first.
var edgeIDNames = []string{"link_id", "edge_id", "id"}

// chooseEdgeIDs moves an attribute to the edges' ids, if one is named and fit for that.
func (b *builder) chooseEdgeIDs() {
	attributes := &b.EdgeAttributes
	for _, name := range edgeIDNames {
		found := attributes.find(name)
		if found == noColumn {
			continue
		}
		used := b.useEdgeIDs(attributes.columns[found])
		if used {
			b.EdgeIDName = attributes.Names[found]
			attributes.remove(attributes.columns[found])
			return
		}
	}
}

// useEdgeIDs takes the edges' ids from a column with the rows of their
// attributes. It reports false, and does nothing, unless each has a different one.
func (b *builder) useEdgeIDs(column *textColumn) bool {
	var seen idSet
	var ids textColumn
	for edge := range b.Edges {
		id := column.at(b.EdgeAttributes.rows.at(edge))
		_, known := seen.add(id)
		if known || len(id) == 0 {
			return false
		}
		b.idBuffer = strconv.AppendInt(b.idBuffer[:0], int64(edge), 10)
		if string(id) != string(b.idBuffer) {
			ids.set(edge, id)
		}
	}
	b.edgeIDs = ids
	return true
}
