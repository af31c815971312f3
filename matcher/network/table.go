package network

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/paulmach/orb"
	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/wkt"

	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/parallel"
	"curbside/matcher/table"
)

const columnsRemedy = "Choose the columns {--nodes-lon, --nodes-lat and --nodes-id}."

func (o Options) isHeader(names []string) bool {
	return o.In(names, table.NoEnd) || o.In(names, table.Origin) && o.To.In(names, table.Destination)
}

// An end says where one node is in a row.
type end struct {
	input.Locator
	id int // -1 for none
}

// readTable reads a node list, an edge list, or a table with a column of WKT.
func (b *builder) readTable(ctx context.Context, file *input.File) error {
	t, err := file.Table(ctx, b.options.Options, b.Survey, b.options.isHeader)
	if err != nil {
		return err
	}
	defer t.Close()
	b.where = t.Where
	ends, err := b.findEnds(t)
	if err != nil {
		return err
	}
	if o := b.options; o.ID == "" && o.Position == (input.Position{}) && looksLikeTrips(t, ends[0].id >= 0) {
		return &fault.Error{
			File: b.name, Cause: "this looks like trips, not a network",
			Remedy: "Choose the network's file here. To take these as nodes anyway, choose their id, or none, {--nodes-id}.",
		}
	}
	var wanted []int
	for _, e := range ends {
		wanted = append(wanted, e.Lon, e.Lat, e.id)
	}
	t.Only(wanted)

	if ends[0].IsWKT() && len(ends) == 1 {
		reader := &wktReader{builder: b, table: t, end: ends[0], layer: layer{where: t.Where, hasIDs: ends[0].id >= 0}}
		if err := t.Scan(ctx, 1, func() table.Task { return reader }); err != nil {
			return err
		}
		return b.addLayer(&reader.layer)
	}
	if b.Survey.Nodes = []string{"its rows", "the ends of its edges"}[len(ends)-1]; ends[0].id < 0 {
		b.Survey.Nodes += Numbered
	}
	rows := new(int)
	return t.Scan(ctx, parallel.Cores, func() table.Task { return &task{builder: b, table: t, ends: ends, rows: rows} })
}

// looksLikeTrips reports whether a table's rows have times that nodes would not.
func looksLikeTrips(t *input.Table, hasIDs bool) bool {
	return table.Find(t.Header, table.Origin, table.Time) != nil || !hasIDs && table.Find(t.Header, table.NoEnd, table.Time) != nil
}

// findEnds returns the one or two nodes in each row.
func (b *builder) findEnds(t *input.Table) ([]end, error) {
	o := b.options
	chosen, to := o.Position != input.Position{}, o.To != input.Position{}
	type wish struct {
		end      table.End
		what     string
		position input.Position
		id       string
	}
	wishes := []wish{{table.NoEnd, "node", o.Position, o.ID}}
	edgeWishes := []wish{{table.Origin, "origin", o.Position, o.ID}, {table.Destination, "destination", o.To, cmp.Or(o.ToID, onlyNoID(o.ID))}}
	if to || t.Has(table.Origin) && t.Has(table.Destination) && (!chosen || !t.Has(table.NoEnd)) {
		wishes = edgeWishes
	}
	var guessed []input.Locator
	if t.HeaderLine == table.NoHeader && !chosen && !to && !t.Has(table.NoEnd) {
		var err error
		if guessed, err = t.Guess(2, columnsRemedy); err != nil {
			return nil, err
		} else if len(guessed) == 2 {
			wishes = edgeWishes
		}
	}

	ends := make([]end, len(wishes))
	for i, w := range wishes {
		var err error
		if guessed != nil {
			ends[i].Locator, err = t.Adopt(guessed[i], w.what)
		} else {
			ends[i].Locator, err = t.Locate(w.position, w.end, w.what, columnsRemedy)
		}
		if err != nil {
			return nil, err
		}
	}
	for i, w := range wishes {
		found := findID(t.Header, w.id, w.end)
		if t.HeaderLine == table.NoHeader && w.id == "" {
			found = guessID(len(t.Header), ends, i)
		}
		if ends[i].id = -1; found == nil && (w.id == "" || w.id == NoID) {
			continue
		}
		var err error
		if ends[i].id, err = t.One(found, w.what+" id "+w.id, columnsRemedy); err != nil {
			return nil, err
		}
		b.Survey.Use(ends[i].id, w.what+" id")
	}
	if last := ends[len(ends)-1]; ends[0].id < 0 != (last.id < 0) {
		return nil, &fault.Error{File: b.name, Cause: "only one end of the edges has ids", Remedy: "Choose both or none {--nodes-id and --nodes-to-id}."}
	}
	return ends, nil
}

func onlyNoID(id string) string {
	if id == NoID {
		return id
	}
	return ""
}

// findID returns the candidates for the column or attribute of ids.
func findID(names []string, chosen string, end table.End) []int {
	switch chosen {
	case NoID:
		return nil
	case "":
		return table.Find(names, end, table.ID)
	}
	return table.Chosen(names, chosen)
}

// guessID finds an end's id in a table with no header, by the usual layouts:
// first in a node list, and in an edge list either before each position or
// both before the positions.
func guessID(width int, ends []end, which int) []int {
	first := func(e end) int { return min(e.Lon, e.Lat) }
	switch {
	case first(ends[0]) > 0 && len(ends) == 1:
		return []int{0}
	case len(ends) == 1 && width == max(ends[0].Lon, ends[0].Lat)+2 && width <= 3:
		return []int{width - 1}
	case len(ends) == 2 && first(ends[0]) > 0 && first(ends[1]) == first(ends[0])+3:
		return []int{first(ends[which]) - 1}
	case len(ends) == 2 && first(ends[0]) >= 2:
		return []int{first(ends[0]) - 2 + which}
	}
	return nil
}

// A task reads a block's numbers, in parallel with other tasks.
type task struct {
	*builder
	table  *input.Table
	ends   []end
	rows   *int // committed so far
	points []orb.Point
	hashes []uint32 // of the ids
}

func (t *task) Prepare(block *table.Block) {
	t.points, t.hashes = t.points[:0], t.hashes[:0]
	for i := range block.Len() {
		for _, e := range t.ends {
			x, y, _ := e.Parse(block.Raw(i, e.Lon), block.Raw(i, e.Lat))
			t.points = append(t.points, t.table.CRS.ToDegrees(orb.Point{x, y}))
			t.hashes = append(t.hashes, hashOf(table.Value(block.Raw(i, e.id))))
		}
	}
}

func (t *task) Commit(block *table.Block) (err error) {
	const ahead = 256
	for i := range block.Len() {
		if i%ahead == 0 {
			t.byID.expect(t.hashes[i*len(t.ends) : min(i+ahead, block.Len())*len(t.ends)])
		}
		if err := checkRow(t.table, block, i); err != nil {
			return err
		}
		nodes := [2]uint32{noNode, noNode}
		for k, e := range t.ends {
			switch p := t.points[i*len(t.ends)+k]; {
			case e.id >= 0:
				nodes[k], err = t.add(table.Value(block.Raw(i, e.id)), p, block.Line(i))
			case len(t.ends) == 1:
				nodes[k], err = t.addNumbered(*t.rows, p, block.Line(i))
			default:
				nodes[k], err = t.addAt(p, block.Line(i))
			}
			if err != nil {
				return err
			}
		}
		t.join(nodes[0], nodes[1])
		*t.rows++
	}
	return nil
}

func checkRow(t *input.Table, block *table.Block, i int) error {
	if !block.Malformed(i, len(t.Header)) {
		return nil
	}
	return &fault.Error{
		File: t.String(), Where: t.Where(block.Line(i)),
		Cause:  fmt.Sprintf("the row has %d fields but the header has %d", block.Width(i), len(t.Header)),
		Remedy: "Put quotes around any value that contains the separator; if the file was cut short, fetch it again.",
	}
}

// A wktReader gathers a column of points or lines.
type wktReader struct {
	*builder
	table *input.Table
	end   end
	layer layer
}

func (*wktReader) Prepare(*table.Block) {}

func (r *wktReader) Commit(block *table.Block) error {
	for i := range block.Len() {
		if err := checkRow(r.table, block, i); err != nil {
			return err
		}
		var shape geom.T // nil is reported as having no position
		if text := table.Value(block.Raw(i, r.end.Lon)); !tooNested(text) {
			shape, _ = wkt.Unmarshal(string(text[bytes.IndexByte(text, ';')+1:]))
		}
		r.layer.add(shape, string(table.Value(block.Raw(i, r.end.id))), block.Line(i))
	}
	return nil
}
