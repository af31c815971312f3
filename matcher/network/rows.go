package network

import (
	"context"
	"fmt"

	"curbside/internal/fault"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// EachRow calls visit for each row of a table, in order and on one thread. It
// stops at the first error, and fails at a row that is malformed.
func EachRow(ctx context.Context, t *input.Table, visit func(block *table.Block, row int) error) error {
	return t.Scan(ctx, 1, func() table.Task { return rowVisitor{table: t, visit: visit} })
}

// A rowVisitor is the task of [EachRow].
type rowVisitor struct {
	table *input.Table
	visit func(block *table.Block, row int) error
}

func (rowVisitor) Prepare(*table.Block) {}

func (v rowVisitor) Commit(block *table.Block) error {
	for row := range block.Len() {
		if err := checkRow(v.table, block, row); err != nil {
			return err
		}
		if err := v.visit(block, row); err != nil {
			return err
		}
	}
	return nil
}

// checkRow fails if a row of a table is malformed.
func checkRow(t *input.Table, block *table.Block, row int) error {
	if !block.Malformed(row, len(t.Header)) {
		return nil
	}
	return &fault.Error{
		File: t.String(), Where: t.Where(block.Line(row)),
		Cause:  fmt.Sprintf("the row has %d fields but the header has %d", block.Width(row), len(t.Header)),
		Remedy: "Put quotes around any value that contains the separator; if the file was cut short, fetch it again.",
	}
}
