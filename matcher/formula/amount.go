package formula

import (
	"bytes"
	"regexp"
	"unicode"

	"curbside/matcher/table"
)

// grouped is a number whose marks can be read in only one way: it has two
// kinds, or groups that are set apart by something that is no decimal mark.
var grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:` +
	`(?:,\d{3})+(\.\d+)|(?:\.\d{3})+(,\d+)|(?:,\d{3}){2,}|(?:\.\d{3}){2,}|(?:[ '\x{a0}\x{202f}]\d{3})+([.,]\d+)?)$`)

// amount reads a cell as a number, also as a spreadsheet shows one: $1,250.50 or 1 250,5 €.
// It fails for one such as 1,250, if its mark may be the file's thousands separator.
func (e *Evaluator) amount(cell []byte) (float64, State) {
	text := cell
	v, kind := table.Number(text)
	if kind == table.Other {
		text = bytes.TrimFunc(cell, func(r rune) bool { return unicode.Is(unicode.Sc, r) || unicode.IsSpace(r) })
		v, kind = table.Number(text)
	}
	if kind == table.Other && !bytes.ContainsRune(text, ':') {
		if parts := grouped.FindSubmatch(text); parts != nil {
			decimals := bytes.Join(parts[1:], nil)
			digits := bytes.Map(func(r rune) rune {
				if r != '-' && !unicode.IsDigit(r) {
					return -1
				}
				return r
			}, bytes.TrimSuffix(text, decimals))
			v, kind = table.Number(append(digits, decimals...))
		}
	} else if table.MayBeGrouped(text, e.grouping) {
		kind = table.Other
	}
	if kind != table.Numeric {
		return 0, notA(cell)
	}
	return v, Known
}
