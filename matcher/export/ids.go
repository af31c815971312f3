package export

import (
	"slices"

	"curbside/matcher"
)

// idCells holds every node's id as a finished cell, and after them [matcher.NoNode].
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
	add(matcher.NoNode)
	return idCells{append(c.text, make([]byte, shortID)...), spans}
}

// span returns the cell of a node's id, or of matcher.NoNode if show is false.
func (ids *idCells) span(node uint32, show bool) span {
	if !show {
		node = uint32(len(ids.spans) - 1)
	}
	return ids.spans[node]
}

// id adds an id's cell and a comma.
func (c *cells) id(ids *idCells, s span) {
	at, size := len(c.text), int(s.size)
	text := slices.Grow(c.text, size+shortID)[:at+size+1]
	if size <= shortID {
		*(*[shortID]byte)(text[at : at+shortID]) = [shortID]byte(ids.text[s.from:])
	} else {
		copy(text[at:], ids.text[s.from:][:size])
	}
	text[at+size] = ','
	c.text, c.guarded = text, c.guarded+int64(s.guarded)
}
