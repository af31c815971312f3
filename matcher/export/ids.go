package export

import (
	"slices"

	"curbside/matcher"
)

// idCells holds every node's id as a finished cell, and after them noNode.
type idCells struct {
	text  []byte // with shortID spare bytes at the end
	spans []span
}

type span struct {
	from    int
	size    uint32
	guarded uint32 // 1 if the cell has been given an apostrophe
}

// shortID is the length up to which an id is copied in one fixed-size move.
const shortID = 16

func newIDCells(ids []string, verbatim bool) idCells {
	spans := make([]span, 0, len(ids)+1)
	c := cells{verbatim: verbatim}
	add := func(id string) {
		from := len(c.text)
		c.guarded = 0
		c.value([]byte(id))
		spans = append(spans, span{from, uint32(len(c.text) - from), uint32(c.guarded)})
	}
	for _, id := range ids {
		add(id)
	}
	add(noNode)
	return idCells{append(c.text, make([]byte, shortID)...), spans}
}

// span returns the cell of a node's id, or of noNode if show is false.
func (ids *idCells) span(node uint32, show bool) span {
	if !show {
		node = uint32(len(ids.spans) - 1)
	}
	return ids.spans[node]
}

// id adds an id's cell, and then end.
func (p *part) id(s span, end byte) {
	ids := &p.sink.ids
	at, size := len(p.text), int(s.size)
	text := slices.Grow(p.text, size+shortID)[:at+size+1]
	if size <= shortID {
		*(*[shortID]byte)(text[at : at+shortID]) = [shortID]byte(ids.text[s.from:])
	} else {
		copy(text[at:], ids.text[s.from:][:size])
	}
	text[at+size] = end
	p.text, p.guarded = text, p.guarded+int64(s.guarded)
}

// idLines adds a line for each chosen row with only its node id.
func (p *part) idLines(b *matcher.Batch) {
	// Looking every id up before writing any lets the cache misses overlap.
	p.spans = p.spans[:0]
	for i, status := range b.Status {
		if b.Kept[i] {
			p.spans = append(p.spans, p.sink.ids.span(b.Hits[i].Node, status == matcher.Matched))
		}
	}
	for _, s := range p.spans {
		p.id(s, '\n')
	}
}
