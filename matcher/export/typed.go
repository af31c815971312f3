package export

import (
	"cmp"
	"strconv"
	"strings"

	"curbside/matcher/table"
)

// The typed formats read each cell as its column's type. It is one that fits
// every cell, so whatever cannot be read is a null.

// distinctNames names columns for a format that needs every name to be there, and once only.
func distinctNames(columns []Column) []string {
	var given, taken table.Union
	for _, column := range columns {
		given.Names = append(given.Names, strings.ToValidUTF8(column.Name, "\uFFFD"))
	}
	for i, name := range given.Names {
		base := cmp.Or(name, "column_"+strconv.Itoa(i+1))
		free := base
		for n := 2; taken.Has(free) || free != name && given.Has(free); n++ {
			free = base + "_" + strconv.Itoa(n)
		}
		taken.Names = append(taken.Names, free)
	}
	return taken.Names
}

func readWhole(cell []byte) (int64, bool) {
	if len(cell) == 1 {
		return int64(cell[0] - '0'), cell[0]-'0' <= 9
	}
	if n, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
		return n, true
	}
	v, kind := table.Number(cell)
	return int64(v), kind == table.Numeric
}

func readDecimal(cell []byte) (float64, bool) {
	v, kind := table.Number(cell)
	if kind == table.Other {
		v, err := strconv.ParseFloat(string(cell), 64) // an infinity from a Parquet file
		return v, err == nil
	}
	return v, kind == table.Numeric
}

func readBoolean(cell []byte) (value, ok bool) { return cell[0]|' ' == 't', !table.IsNull(cell) }
