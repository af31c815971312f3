package trips

import (
	"cmp"
	"context"
	"errors"
	"time"

	"curbside/internal/parallel"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// timeStats is what some of a column's values show of how its times are spelled.
type timeStats struct {
	values int // that are filled
	dates  int // that can be read

	order      clock.DateOrder // proved by the first date that can be read only one way
	ambiguous  string          // a date that could be read either way
	shortDates clock.ShortDates

	hasHours    bool      // some value is past its midnight
	midnights   int       // values that are written as 00:00
	day         clock.Day // of the last date
	severalDays bool

	epochs          int    // values that can only be counts since 1970
	utcValue        string // a value that says Z or UTC, or is such a count
	zeroOffsetValue string // a value that says +00:00 or GMT
	zeroInSummer    bool   // such a value is in summer, when London and Lisbon have another offset
	otherOffset     bool   // some value has an offset that is not 0
	farOffset       bool   // and more than an hour, which no place has in one season and UTC in another

	complete bool // every row has been seen
}

// add looks at a value. reader says how the column is read, as far as that is known.
func (s *timeStats) add(text []byte, reader clock.Reader) {
	if len(text) == 0 {
		return
	}
	s.values++
	if s.order == clock.UnknownOrder && (s.ambiguous != "" || s.dates < maxOrderlessDates) {
		order, isAmbiguous := clock.ProvedOrder(text)
		s.order = order
		if isAmbiguous && s.ambiguous == "" {
			s.ambiguous = string(text)
		}
	}
	reader.Order = cmp.Or(s.order, reader.Order, clock.MonthFirst)
	m := reader.ReadAsWritten(text)
	if m.Time == 0 {
		return
	}
	s.dates++
	s.shortDates.Add(text)
	s.severalDays = s.severalDays || s.day != 0 && s.day != m.Day()
	s.day = m.Day()
	if m.Epoch {
		s.epochs++
	}
	if m.IsMidnight() && m.Hour() == 0 {
		s.midnights++
	}
	if !s.hasHours && !m.IsMidnight() {
		s.hasHours = !reader.IsLocalMidnight(m)
	}
	isUTC := m.Basis == clock.UTC || reader.UTC && !m.Zoned && m.Hour() != clock.NoHour
	switch {
	case isUTC && s.utcValue == "":
		s.utcValue = string(text)
	case m.Basis == clock.ZeroOffset:
		if s.zeroOffsetValue == "" {
			s.zeroOffsetValue = string(text)
		}
		month := m.Day().Date().Month()
		s.zeroInSummer = s.zeroInSummer || month >= time.May && month <= time.September
	case m.Basis == clock.Offset:
		s.otherOffset = true
		s.farOffset = s.farOffset || m.Offset.Abs() > time.Hour
	}
}

// maxOrderlessDates is how many dates in a row must need no order before none is looked for.
const maxOrderlessDates = 100

// merge adds the statistics of later rows.
func (s *timeStats) merge(later *timeStats) {
	s.values += later.values
	s.dates += later.dates
	s.midnights += later.midnights
	s.order = cmp.Or(s.order, later.order)
	s.ambiguous = cmp.Or(s.ambiguous, later.ambiguous)
	s.utcValue = cmp.Or(s.utcValue, later.utcValue)
	s.zeroOffsetValue = cmp.Or(s.zeroOffsetValue, later.zeroOffsetValue)
	s.hasHours = s.hasHours || later.hasHours
	otherDay := s.day != 0 && later.day != 0 && s.day != later.day
	s.severalDays = s.severalDays || later.severalDays || otherDay
	s.day = cmp.Or(later.day, s.day)
	s.epochs += later.epochs
	s.shortDates.Merge(later.shortDates)
	s.zeroInSummer = s.zeroInSummer || later.zeroInSummer
	s.otherOffset = s.otherOffset || later.otherOffset
	s.farOffset = s.farOffset || later.farOffset
}

// apply tells a reader what the statistics show.
func (s *timeStats) apply(reader *clock.Reader) {
	reader.Epochs = s.epochs*2 > s.dates
	reader.LocalZero = reader.LocalZero || s.otherOffset
	reader.LocalZ = reader.LocalZ || s.otherOffset && !s.farOffset
}

// hasNoHours reports whether the values are dates alone, or dates with a
// midnight that says nothing. A few midnights of one day may be the start of a sorted file.
func (s *timeStats) hasNoHours() bool {
	return s.dates > 0 && !s.hasHours && (s.midnights == 0 || s.severalDays || s.complete && s.midnights > 1)
}

// withoutZone returns a value that a reader has no local clock for, or "".
func (s *timeStats) withoutZone(reader *clock.Reader) string {
	for _, text := range []string{s.utcValue, s.zeroOffsetValue} {
		ordered := *reader
		ordered.Order = cmp.Or(reader.Order, s.order, clock.MonthFirst)
		if ordered.Read([]byte(text)).Basis == clock.UTC {
			return text
		}
	}
	return ""
}

// sampled returns the first rows' values in a column, without the nulls.
func (f *File) sampled(column int) (values [][]byte) {
	for _, row := range f.Sample {
		if column < len(row) && !table.IsNull([]byte(row[column])) {
			values = append(values, []byte(row[column]))
		}
	}
	return values
}

// newReader returns a reader that knows what the options and the format say of a column.
func (f *File) newReader(column int) clock.Reader {
	reader := clock.Reader{Order: f.Order, Zone: f.zone}
	if types := f.Inspection.Types; column >= 0 && column < len(types) {
		reader.UTC = types[column] == table.UTCTime
		// Parquet's text is Textual, so an offset elsewhere comes from a column's named zone.
		reader.LocalZero = f.Inspection.Format == input.Parquet && types[column] != table.Textual
	}
	return reader
}

// sampleStats returns the statistics of the first rows of a column.
func (f *File) sampleStats(column int) *timeStats {
	stats := new(timeStats)
	reader := f.newReader(column)
	for _, text := range f.sampled(column) {
		stats.add(text, reader)
	}
	return stats
}

// scanUntil reads on through the file, if it can be read twice, until enough
// reports that the statistics suffice. Any error is left for matching to report.
func (f *File) scanUntil(ctx context.Context, column int, stats *timeStats, enough func() bool) {
	if enough() || !f.Rereadable() {
		return
	}
	again, err := open(ctx, f.Source, f.options, f.places, new(input.Inspection))
	if err != nil {
		return
	}
	defer again.Close()
	again.Only([]int{column})
	*stats = timeStats{}
	err = again.Scan(ctx, parallel.Cores, func() table.Task {
		return &statsTask{column: column, reader: f.newReader(column), total: stats, enough: enough}
	})
	stats.complete = err == nil
}

// A statsTask takes the statistics of one block at a time, and adds them to the total.
type statsTask struct {
	column int
	reader clock.Reader
	block  timeStats
	total  *timeStats
	enough func() bool
}

// errEnoughRows ends a scan early.
var errEnoughRows = errors.New("enough rows have been read")

func (t *statsTask) Prepare(block *table.Block) {
	t.block = timeStats{}
	for i := range block.Len() {
		if text := table.Value(block.Raw(i, t.column)); !table.IsNull(text) {
			t.block.add(text, t.reader)
		}
	}
}

func (t *statsTask) Commit(*table.Block) error {
	t.total.merge(&t.block)
	if t.enough() {
		return errEnoughRows
	}
	return nil
}
