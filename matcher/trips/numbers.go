package trips

import (
	"math"
	"slices"
	"strings"

	"curbside/matcher/table"
)

// hasDecimalCommas reports whether the first rows show that a comma is the decimal mark. The pickups'
// longitudes decide. With none, it takes a number whose comma cannot be a thousands separator.
func (f *File) hasDecimalCommas(pickup Columns) bool {
	hasComma := func(value string) bool { return strings.Contains(value, ",") && table.IsNumber([]byte(value)) }
	isDecimal := func(value string) bool { return hasComma(value) && !table.MayBeGrouped([]byte(value), ',') }
	return slices.ContainsFunc(f.Sample, func(row []string) bool {
		if pickup.HasCoordinates() {
			return pickup.Lon < len(row) && hasComma(row[pickup.Lon])
		}
		return slices.ContainsFunc(row, isDecimal)
	})
}

// Numbers reads a column as numbers, with NaN for a cell that is not surely one.
func (f *File) Numbers(block *table.Block, column int, values []float64) {
	block.Numbers(values, column)
	typed := block.Typed(column)
	hasNoSeparators := !block.HasQuotes() || typed != nil && typed.IsNumeric()
	if f.Grouping == f.Separator && hasNoSeparators {
		return
	}
	for i := range block.Len() {
		if f.MayBeGrouped(column, table.Value(block.Raw(i, column))) {
			values[i] = math.NaN()
		}
	}
}

// MayBeGrouped reports whether a number such as 1,250 could as well have a
// thousands separator as a decimal mark.
func (f *File) MayBeGrouped(column int, value []byte) bool {
	return table.MayBeGrouped(value, f.Grouping) && !f.HoldsPosition(column)
}

// HoldsPosition reports whether a column has a coordinate of an end that is read.
func (f *File) HoldsPosition(column int) bool {
	return slices.ContainsFunc(f.Ends, func(end Columns) bool { return end.HasCoordinates() && (column == end.Lon || column == end.Lat) })
}
