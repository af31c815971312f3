package matcher

import (
	"context"

	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/formula"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A Batch is a block of rows with their results, one entry for each row. It is
// for one goroutine at a time, and its memory is used again for the next block.
type Batch struct {
	Job        *Job
	Layout     *Layout
	File       *trips.File
	FileNumber int // among the job's files
	Rows       *table.Block
	Ends       []Matches // by [trips.End]
	Kept       []bool    // by the job's filter; set only in a batch that a [Sink] receives
	AllKept    bool      // the filter keeps every row of the job
	Compared   []bool    // as Kept, in the job's second period; nil if it has none

	columns   []batchColumn // by the layout's column
	times     []clock.Time  // empty until they are asked for
	text      []byte        // holds the text that Cell and Cells have made
	evaluator formula.Evaluator

	routes batchRoutes
	ctx    context.Context // see [Batch.Context]

	tally Tally
	err   error // ends the job at this batch
}

// A batchColumn is a batch's memory for one column.
type batchColumn struct {
	fill   Fill            // nil until the column is first read
	vector column.Vector   // nil until it is read in this block
	states []formula.State // of an added column's rows
}

// NewBatch returns an empty batch for one of a layout's files, which [Job.Open] has opened.
func (j *Job) NewBatch(layout *Layout, fileNumber int, file *trips.File) *Batch {
	return &Batch{
		Job:        j,
		Layout:     layout,
		File:       file,
		FileNumber: fileNumber,
		Ends:       make([]Matches, len(file.Ends)),
		columns:    make([]batchColumn, len(layout.Columns)),
	}
}

// Load runs the stages on a block of the batch's file. It applies no filter.
func (b *Batch) Load(rows *table.Block) {
	b.Rows = rows
	b.tally = Tally{}
	b.times = b.times[:0]
	b.text = b.text[:0]
	b.dropVectors()
	for _, stage := range Stages {
		stage.Run(b)
	}
}

// dropVectors has every column worked out again when it is next read.
func (b *Batch) dropVectors() {
	b.routes.current = false
	for index := range b.columns {
		b.columns[index].vector = nil
	}
}

// Len returns the number of rows, kept or not.
func (b *Batch) Len() int { return b.Rows.Len() }

// Vector returns the values of one of the layout's columns, which it works out
// when they are first asked for.
func (b *Batch) Vector(index int) column.Vector {
	c := &b.columns[index]
	if c.vector != nil {
		return c.vector
	}
	if c.fill == nil {
		c.fill = b.Layout.Columns[index].NewFill()
	}
	c.vector = c.fill(b)
	return c.vector
}

// Cell returns a row's text in one of the layout's columns. It is valid until the next block is loaded.
func (b *Batch) Cell(index, row int) []byte {
	vector := b.Vector(index)
	start := len(b.text)
	b.text = vector.AppendText(b.text, row)
	return b.text[start:]
}

// Cells is [Batch.Cell] for every row.
func (b *Batch) Cells(index int, cells [][]byte) {
	vector := b.Vector(index)
	b.text = vector.Texts(cells, b.text)
}
