package export

import (
	"bytes"
	"strconv"

	"curbside/matcher"
	"curbside/matcher/table"
)

func (p *part) header(names []string) {
	for _, name := range names {
		p.value([]byte(name))
		p.text = append(p.text, ',')
	}
	p.text[len(p.text)-1] = '\n'
}

// rows adds a line for each chosen row with its original columns and results.
func (p *part) rows(b *matcher.Batch) {
	from := p.sink.layout.files[b.FileNumber]
	copyable := from.same && b.File.Separator == ','
	for i, status := range b.Status {
		if !b.Kept[i] {
			continue
		}
		if !copyable || status == matcher.Malformed || !p.copyRow(b.Rows, i, len(from.columns)) {
			p.rebuildRow(b, i, from.columns)
		}
		if from.name != nil {
			p.value(from.name)
			p.text = append(p.text, ',')
		}
		hit := b.Hits[i]
		p.id(p.sink.ids.span(hit.Node, status == matcher.Matched), ',')
		if status.HasNearest() {
			p.id(p.sink.ids.span(hit.Node, true), ',')
			cm := hit.Centimetres
			p.text = append(strconv.AppendUint(p.text, uint64(cm/100), 10), '.', '0'+byte(cm/10%10), '0'+byte(cm%10), ',')
		} else {
			p.text = append(p.text, ",,"...)
		}
		p.text = append(append(p.text, status.String()...), '\n')
	}
}

// copyRow adds row i in one piece, if rebuilding it would change nothing.
func (p *part) copyRow(rows *table.Block, i, columns int) bool {
	if rows.Width(i) < columns {
		return false
	}
	raw := rows.RawRow(i, columns)
	if bytes.IndexByte(raw, '"') >= 0 {
		return false
	}
	if !p.verbatim {
		for column := range rows.StartingWith(i, &startsFormula) {
			if isFormula(rows.Raw(i, column)) {
				return false
			}
		}
	}
	p.text = append(append(p.text, raw...), ',')
	return true
}

// rebuildRow adds row i cell by cell.
func (p *part) rebuildRow(b *matcher.Batch, i int, columns []int) {
	last := len(b.File.Header) - 1
	for _, column := range columns {
		if column == last && b.Status[i] == matcher.Malformed {
			p.surplus(b, i, last)
		} else {
			p.field(b.Rows.Raw(i, column))
		}
		p.text = append(p.text, ',')
	}
}

// surplus adds one cell with all of row i from the given column on, so that a
// row with too many fields fits the header and loses no text.
func (p *part) surplus(b *matcher.Batch, i, from int) {
	var joined []byte
	for column := from; column < b.Rows.Width(i); column++ {
		if column > from {
			joined = append(joined, b.File.Separator)
		}
		joined = append(joined, table.Text(b.Rows.Raw(i, column))...)
	}
	p.value(joined)
}
