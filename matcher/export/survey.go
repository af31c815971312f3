package export

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// survey reads the trips once to find the type of each original column that is
// written. The first rows are not enough: a later one may have decimals, or text.
func (w *writing) survey(progress *matcher.Progress) (_ []table.Type, err error) {
	if w.job.Trips, err = w.spool.keep(w.ctx, w.job.Trips); err != nil {
		return nil, err
	}
	job, s := w.job, &typeSurvey{Options: w.Options}
	job.Times, w.job.Times = true, true
	if _, err := job.Run(w.ctx, s, progress); err != nil && !errors.Is(err, errAllStated) {
		return nil, err
	}
	types := make([]table.Type, len(s.seen))
	for column, seen := range s.seen {
		types[column] = seen.common()
	}
	return types, w.spool.rewind()
}

var errAllStated = errors.New("no column needs a survey")

// looks is a set of the things that a cell can look like.
type looks uint16

const (
	likeText looks = 1 << iota
	likeWhole
	likeLongWhole // too long for a float64
	likeDecimal
	likeBoolean
	likeDate
	likeTime
	statedUTC
	unstated // in a file that states no type for it
)

// common returns the narrowest type that loses nothing of any cell.
func (l looks) common() table.Type {
	switch values := l &^ (statedUTC | unstated); {
	case values == 0:
	case values&^(likeWhole|likeLongWhole) == 0:
		return table.Whole
	case values&^(likeWhole|likeDecimal) == 0:
		return table.Decimal
	case values == likeBoolean:
		return table.Boolean
	case values == likeDate:
		return table.Date
	case l == likeTime|statedUTC:
		return table.UTCTime
	case values&^(likeDate|likeTime) == 0:
		return table.WallTime
	}
	return table.Textual
}

var statedLooks = [...]looks{table.Textual: likeText, table.Whole: likeWhole, table.Decimal: likeDecimal, table.UTCTime: statedUTC}

// A typeSurvey is the sink that looks at every cell.
type typeSurvey struct {
	Options
	scanned []int   // the columns whose type their files do not all state
	seen    []looks // for every original column
}

func (s *typeSurvey) Begin(layout *matcher.Layout) ([]int, error) {
	columns, err := s.choose(layout)
	if err != nil {
		return nil, err
	}
	s.seen = make([]looks, len(layout.Sources[0]))
	for _, column := range slices.DeleteFunc(columns, func(column int) bool { return column >= len(s.seen) }) {
		for f, file := range layout.Files {
			if source := layout.Sources[f][column]; source >= 0 && file.Types != nil {
				s.seen[column] |= cmp.Or(statedLooks[file.Types[source]], unstated)
			} else if source >= 0 {
				s.seen[column] |= unstated
			}
		}
		if seen := s.seen[column]; seen != likeText && seen != likeWhole && seen != likeDecimal {
			s.scanned = append(s.scanned, column)
		}
	}
	if s.scanned == nil {
		return nil, errAllStated
	}
	return s.scanned, nil
}

func (s *typeSurvey) NewPart() matcher.Part {
	return &typePart{survey: s, seen: make([]looks, len(s.seen))}
}

type typePart struct {
	survey  *typeSurvey
	seen    []looks
	notUTF8 int // the first such row, or -1
}

func (p *typePart) Prepare(b *matcher.Batch) {
	p.notUTF8 = -1
	valid := b.Rows.IsUTF8()
	for _, column := range p.survey.scanned {
		source := b.Layout.Sources[b.FileNumber][column]
		for i := 0; !valid && i < len(b.Kept) && p.notUTF8 < 0; i++ {
			if b.Kept[i] && !utf8.Valid(b.Cell(column, i)) {
				p.notUTF8 = i
			}
		}
		seen := p.seen[column]
		for i := 0; i < len(b.Kept) && seen&likeText == 0; i++ {
			seen |= look(b.File, source, table.Trim(b.Cell(column, i)))
		}
		p.seen[column] = seen
	}
}

func (p *typePart) Commit(b *matcher.Batch) error {
	for column, seen := range p.seen {
		p.survey.seen[column] |= seen
	}
	if p.notUTF8 >= 0 {
		return &fault.Error{
			File: b.File.String(), Where: b.File.Where(b.Rows.Line(p.notUTF8)), Cause: "the text is not UTF-8, which Parquet and GeoJSON need",
			Remedy: "Give its encoding, such as windows-1252 or gbk, {--encoding}.",
		}
	}
	return nil
}

// look returns what a cell in a file's column looks like, or 0 for a null.
func look(file *trips.File, source int, cell []byte) looks {
	digits := bytes.TrimPrefix(cell, []byte("-"))
	n := 0
	for n < len(digits) && digits[n]-'0' <= 9 {
		n++
	}
	switch {
	case n > 1 && digits[0] == '0' && (n == len(digits) || table.IsNumber(cell)): // 007 is a code
		return likeText
	case n > 0 && n == len(digits) && n <= 15:
		return likeWhole
	case n > 0 && n == len(digits):
		if _, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
			return likeLongWhole
		}
		return likeText
	case n == 4 && len(cell) >= len(time.DateOnly) && cell[4] == '-':
		return lookAtTime(file, source, cell)
	}
	if _, kind := table.Number(cell); kind == table.Null {
		return 0
	} else if kind == table.Numeric && cell[0] != '+' && !file.MayBeGrouped(source, cell) {
		return likeDecimal
	}
	if bytes.EqualFold(cell, []byte("true")) || bytes.EqualFold(cell, []byte("false")) {
		return likeBoolean
	}
	return lookAtTime(file, source, cell)
}

// lookAtTime takes any spelling in the trips' own time columns, and elsewhere
// only ISO 8601. A time with a zone stays text, which keeps the zone.
func lookAtTime(file *trips.File, source int, cell []byte) looks {
	m := clock.ParseMoment(cell, file.Order)
	switch {
	case m.Time == 0 || m.Zoned || m.Past%time.Microsecond != 0 || !isISO(cell) && !file.HoldsTimes(source):
		return likeText
	case m.Hour() == clock.NoHour:
		return likeDate
	}
	return likeTime
}

func isISO(cell []byte) bool {
	const shape = "0000-00-00 00:00:00.000000"
	if n := len(cell); n > len(shape) || n != len(time.DateOnly) && n < len("2014-01-09 20:45") {
		return false
	}
	for i, b := range cell {
		if b != shape[i] && (shape[i] != '0' || b-'0' > 9) && (shape[i] != ' ' || b != 'T') {
			return false
		}
	}
	return true
}
