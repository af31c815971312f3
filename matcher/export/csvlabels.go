package export

import "curbside/matcher/column"

// labelCells holds each label of a dictionary as a finished cell with its comma.
type labelCells struct {
	*column.Spellings
	guarded []bool // by code, whether it has been given an apostrophe; nil if none has
}

func newLabelCells(dictionary *column.Dictionary, verbatim bool) *labelCells {
	all := new(labelCells)
	all.Spellings = column.NewSpellings(dictionary.Len(), func(text []byte, code int) []byte {
		cell := csvText{text: text, verbatim: verbatim}
		cell.addText([]byte(dictionary.Label(uint32(code))))
		if cell.guarded > 0 {
			all.guarded = column.Resize(all.guarded, dictionary.Len())
			all.guarded[code] = true
		}
		return cell.text
	})
	return all
}

// countGuarded counts the rows whose labels have been given an apostrophe.
func (l *labelCells) countGuarded(codes []uint32, kept []bool) (count int64) {
	if l.guarded == nil {
		return 0
	}
	for row, isKept := range kept {
		if isKept && l.guarded[codes[row]] {
			count++
		}
	}
	return count
}

// hasOnlyLabels reports whether [csvEncoder.addLabelLines] can write the table.
func (f *csvFormat) hasOnlyLabels() bool {
	for i, c := range f.columns {
		if f.labels[i] == nil || f.labels[i] != f.labels[0] || !c.NeverEmpty {
			return false
		}
	}
	return true
}

// addLabelLines adds the lines of a table whose columns are all labels of one
// dictionary, as in an export of ids alone.
func (e *csvEncoder) addLabelLines(b *batch) {
	width := len(b.vectors)
	codes := b.vectors[0].(*column.Labels).Codes
	if width > 1 || !b.allKept {
		codes = e.listCodes(b)
	}
	e.ends = column.Resize(e.ends, len(codes))
	text := e.format.labels[0].AppendAll(e.text, codes, e.ends)
	e.text = text
	e.starts = e.starts[:1+len(codes)/width]
	ends, lineEnds := e.ends, e.starts[1:]
	for line := range lineEnds {
		end := ends[line*width+width-1]
		text[end-1] = '\n'
		lineEnds[line] = end
	}
}

// listCodes returns the codes of the kept rows, a row after another.
func (e *csvEncoder) listCodes(b *batch) []uint32 {
	width := len(b.vectors)
	e.rows = listKept(e.rows, b.kept)
	e.codes = column.Resize(e.codes, len(e.rows)*width)
	for index, vector := range b.vectors {
		codes := vector.(*column.Labels).Codes
		for line, row := range e.rows {
			e.codes[line*width+index] = codes[row]
		}
	}
	return e.codes
}
