package export

import (
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// declareColumn returns a column as a form writes it. One that has no type is
// text, unless the form has types and the column's dictionary shows a narrower one.
func declareColumn(declared column.Column, form Form) outputColumn {
	c := outputColumn{Column: declared}
	if c.Type != table.Untyped {
		return c
	}
	c.Type = table.Textual
	if form.hasTypes() && c.Dictionary != nil {
		c.Type = typeOfLabels(c.Dictionary)
	}
	return c
}

// typeOfLabels returns the narrowest type that loses nothing of any label.
func typeOfLabels(dictionary *column.Dictionary) table.Type {
	typer := cellTyper{file: new(trips.File), source: -1, safeDigits: exactDigits, fitting: new(fittingNumbers)}
	var seen typeSet
	for code := range uint32(dictionary.Len()) {
		seen |= typer.typeOf(table.Trim([]byte(dictionary.Label(code))))
		if seen&hasText != 0 {
			break
		}
	}
	return seen.common()
}
