package network

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime"

	"github.com/paulmach/orb"

	"curbside/matcher/fault"
	"curbside/matcher/nearest"
	"curbside/matcher/table"
)

// sameSpotMetres is how far apart two positions of one id may be, as rounding.
const sameSpotMetres = 1

const layoutRemedy = "Name the columns id, lon, lat for a node list, or O_ID, O_X, O_Y, D_ID, D_X, D_Y for an edge list."

// Read reads a CSV file that is either a node list (id, lon, lat) or an edge
// list (O_ID, O_X, O_Y, D_ID, D_X, D_Y). Columns are found by name.
func Read(ctx context.Context, path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Reading(path, err)
	}
	defer file.Close()
	rows, err := table.Open(ctx, path, file, isHeader)
	if err != nil {
		return nil, err
	}
	b := &builder{Network: &Network{Path: path}, rows: rows, numbers: map[string]uint32{}}
	if b.ends, err = findColumns(rows); err != nil {
		return nil, err
	}
	if err := rows.Scan(ctx, runtime.GOMAXPROCS(0), func() table.Task { return &task{builder: b} }); err != nil {
		return nil, err
	}
	if len(b.Points) == 0 {
		return nil, &fault.Error{File: path, Cause: "there are no nodes below the header", Remedy: "Choose a file with at least one node."}
	}
	b.finish()
	return b.Network, nil
}

// Recognise reports whether a file has the columns of a network.
func Recognise(ctx context.Context, path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	rows, err := table.Open(ctx, path, file, isHeader)
	return err == nil && isHeader(rows.Header)
}

func isHeader(names []string) bool { return has(names, table.NoEnd) || isEdgeList(names) }

func isEdgeList(names []string) bool {
	return has(names, table.Origin) && has(names, table.Destination)
}

func has(names []string, end table.End) bool {
	return table.Find(names, end, table.Lon) != nil && table.Find(names, end, table.Lat) != nil && table.Find(names, end, table.ID) != nil
}

// columns says where a node is in a row, by [table.Part].
type columns [3]int

// findColumns returns the columns of the one or two nodes in each row.
func findColumns(rows *table.Reader) ([]columns, error) {
	ends := map[table.End]string{table.NoEnd: "node"}
	if isEdgeList(rows.Header) || table.Find(rows.Header, table.NoEnd, table.Lon) == nil && table.Find(rows.Header, table.Origin, table.ID) != nil {
		ends = map[table.End]string{table.Origin: "origin", table.Destination: "destination"}
	}
	var all []columns
	for end := table.NoEnd; end <= table.Destination; end++ {
		if ends[end] == "" {
			continue
		}
		var found columns
		for part := table.Lon; part <= table.ID; part++ {
			var err error
			found[part], err = rows.One(table.Find(rows.Header, end, part), fmt.Sprint(ends[end], " ", part), layoutRemedy)
			if err != nil {
				return nil, err
			}
		}
		all = append(all, found)
	}
	return all, nil
}

// A builder gathers nodes in file order.
type builder struct {
	*Network
	rows    *table.Reader
	ends    []columns
	numbers map[string]uint32 // by id
	lines   []int             // where each node was first named
}

// A task reads a block's numbers, in parallel with other tasks.
type task struct {
	*builder
	points []orb.Point
}

func (t *task) Prepare(block *table.Block) {
	t.points = t.points[:0]
	for i := range block.Len() {
		for _, end := range t.ends {
			lon, _ := table.Number(block.Raw(i, end[table.Lon]))
			lat, _ := table.Number(block.Raw(i, end[table.Lat]))
			t.points = append(t.points, orb.Point{lon, lat})
		}
	}
}

func (t *task) Commit(block *table.Block) error {
	for i := range block.Len() {
		if block.Malformed(i, len(t.rows.Header)) {
			return t.fault(block.Line(i), "Put quotes around any value that contains the separator; if the file was cut short, fetch it again.",
				fmt.Sprintf("the row has %d fields but the header has %d", block.Width(i), len(t.rows.Header)))
		}
		var nodes [2]uint32
		for k, end := range t.ends {
			p := t.points[i*len(t.ends)+k]
			if !nearest.Valid(p) {
				return t.badPosition(block, i, end, p)
			}
			var err error
			if nodes[k], err = t.add(table.Value(block.Raw(i, end[table.ID])), p, block.Line(i)); err != nil {
				return err
			}
		}
		if len(t.ends) == len(nodes) && nodes[0] != nodes[1] {
			t.Edges = append(t.Edges, Edge{nodes[0], nodes[1]})
		}
	}
	return nil
}

// add returns the number of the node with this id, adding it if it is new.
func (b *builder) add(id []byte, p orb.Point, line int) (uint32, error) {
	if len(id) == 0 {
		return 0, b.fault(line, "Give it one, or remove the row.", "a node has no id")
	}
	number, known := b.numbers[string(id)]
	if !known {
		number = uint32(len(b.IDs))
		b.IDs, b.Points, b.lines = append(b.IDs, string(id)), append(b.Points, p), append(b.lines, line)
		b.numbers[b.IDs[number]] = number
	} else if first := b.Points[number]; first != p {
		if apart := nearest.Distance(first, p); apart > sameSpotMetres {
			return 0, b.fault(line, "Correct one of the positions, or give the two places different ids.",
				fmt.Sprintf("node %s is %.2f m from where line %d puts it", fault.Quote(string(id)), math.Ceil(apart*100)/100, b.lines[number]))
		}
	}
	return number, nil
}

func (b *builder) badPosition(block *table.Block, i int, end columns, p orb.Point) error {
	part := table.Lon
	if nearest.Valid(orb.Point{p.Lon(), 0}) {
		part = table.Lat
	}
	cause := fmt.Sprintf("%s under %s is not a %s in degrees",
		fault.Quote(string(table.Value(block.Raw(i, end[part])))), fault.Quote(b.rows.Header[end[part]]), part)
	remedy := "Correct it, or remove the row."
	switch {
	case nearest.Valid(orb.Point{p.Lat(), p.Lon()}):
		remedy = "If longitude and latitude are exchanged, exchange the names of their columns."
	case math.Abs(p[part]) > 360:
		remedy = "If the network is projected, in metres or feet, export it again in WGS 84 (EPSG:4326)."
	}
	return b.fault(block.Line(i), remedy, cause)
}

func (b *builder) fault(line int, remedy, cause string) error {
	return &fault.Error{File: b.Path, Line: line, Cause: cause, Remedy: remedy}
}
