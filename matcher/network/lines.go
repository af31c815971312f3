package network

import (
	"github.com/paulmach/orb"

	"curbside/internal/hugepage"
)

// Lines are numbered lines whose vertices share one array. The zero value has none.
type Lines struct {
	vertices []orb.Point
	ends     []uint32 // of each line in vertices
}

// Len returns the number of lines that are stored. Any later line is empty.
func (l *Lines) Len() int { return len(l.ends) }

// At returns a line without copying it, so it must not be changed. From
// [Lines.Len] on, lines are empty.
func (l *Lines) At(i int) orb.LineString {
	if i >= len(l.ends) {
		return nil
	}
	return l.joined(i, i+1)
}

// joined returns the vertices of the lines from first up to end, as one line.
func (l *Lines) joined(first, end int) orb.LineString {
	stop := l.start(end)
	return l.vertices[l.start(first):stop:stop]
}

func (l *Lines) start(i int) uint32 {
	if i == 0 {
		return 0
	}
	return l.ends[i-1]
}

// add copies a line to the end.
func (l *Lines) add(line orb.LineString) {
	l.vertices = append(hugepage.Grow(l.vertices, len(line)), line...)
	l.ends = append(hugepage.Grow(l.ends, 1), uint32(len(l.vertices)))
}

// set adds line number i, after empty lines for any numbers that were left out.
func (l *Lines) set(i int, line orb.LineString) {
	for l.Len() < i {
		l.add(nil)
	}
	l.add(line)
}
