package route

import (
	"sync"
	"sync/atomic"

	"curbside/internal/hugepage"
)

// lazyRows fills each row of a table once, when it is first needed.
type lazyRows struct {
	fill   func(row uint32)
	once   []sync.Once
	filled []atomic.Bool
}

func newLazyRows(rows int, fill func(row uint32)) lazyRows {
	return lazyRows{fill: fill, once: make([]sync.Once, rows), filled: make([]atomic.Bool, rows)}
}

func (l *lazyRows) has(row uint32) bool { return l.filled[row].Load() }

func (l *lazyRows) need(row uint32) {
	l.once[row].Do(func() {
		l.fill(row)
		l.filled[row].Store(true)
	})
}

// A cell is what the tables hold.
type cell interface {
	uint32 | int64 | float64 | weight
}

// newCells returns the cells of a square table.
func newCells[T cell](size int) []T {
	return hugepage.Make[T](size*size, size*size)
}

// A rankTable has a value for each two ranks of a core.
type rankTable[T cell] struct {
	size  int
	rows  lazyRows
	cells []T
}

func newRankTable[T cell](size int, fill func(origin uint32, row []T)) *rankTable[T] {
	t := &rankTable[T]{size: size, cells: newCells[T](size)}
	t.rows = newLazyRows(size, func(origin uint32) { fill(origin, t.cells[int(origin)*size:][:size]) })
	return t
}

// newSweptTable returns a table whose values come from the labels of a sweep.
func newSweptTable[T cell](c *core, valueOf func(*label) T) *rankTable[T] {
	return newRankTable(c.size, func(origin uint32, row []T) {
		c.sweep(origin, func(labels []label) {
			for rank := range labels {
				row[rank] = valueOf(&labels[rank])
			}
		})
	})
}

// from returns the row of an origin.
func (t *rankTable[T]) from(origin uint32) []T {
	if !t.rows.has(origin) {
		t.rows.need(origin)
	}
	return t.cells[int(origin)*t.size:][:t.size]
}
