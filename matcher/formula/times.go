package formula

import (
	"cmp"
	"slices"
	"time"

	"curbside/matcher/clock"
	"curbside/matcher/table"
)

// A TimeSource says where a text comes from that is to be read as a time.
type TimeSource struct {
	Columns  []int // those whose cells it may be, or be made from
	DateOnly bool  // a time of day in another column is not wanted with it
}

// origins returns the columns whose cells a step's values may be made from.
func (n *step) origins() []int {
	if n.local {
		return nil
	}
	columns := slices.Clone(n.madeFrom)
	for _, arg := range n.args {
		for _, column := range arg.origins() {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

func sourceOf(n *step) *TimeSource { return &TimeSource{Columns: n.origins()} }

func (r *rowArgs) moment(arg int, source *TimeSource) (clock.Moment, State) {
	m := r.rows.Moment(r.text(arg), r.row, source)
	if m.Time == 0 {
		return m, stateOfUnreadable(r.text(arg))
	}
	return m, Known
}

// A timePart is what a function needs of a time.
type timePart uint8

const (
	ofDate timePart = iota
	ofTimeOfDay
)

// onLocalClock makes a step that needs the local date or hour of its argument.
// One that needs only the time of day also takes a time that has no date.
func (c *compiler) onLocalClock(kind Kind, arg *step, needs timePart, set func(r *rowArgs, m clock.Moment, out *Values)) *step {
	c.Times = true
	timeOfDay := needs == ofTimeOfDay
	if timeOfDay && arg.column != nil {
		c.Hours = append(c.Hours, arg.columnIndex)
	}
	source := sourceOf(arg)
	n := strictStep(kind, []*step{c.toText(arg)}, func(r *rowArgs, out *Values) State {
		m, state := r.moment(0, source)
		if state == Failed && timeOfDay && !table.IsNumber(r.text(0)) {
			m = clock.TimeOfDay(r.text(0), clock.NoDigits)
			if m.Time != 0 && !m.IsInstant() { // with no date, an instant's local hour is not known
				state = Known
			}
		}
		switch {
		case state != Known:
			return state
		case m.Basis == clock.UTC:
			r.rows.NeedZone(r.text(0))
			return Failed
		case timeOfDay && m.Hour() == clock.NoHour:
			return Failed
		}
		set(r, m, out)
		return Known
	})
	n.local = true
	return n
}

// timeFunction makes a function that gives one part of a time as a number.
func timeFunction(needs timePart, part func(clock.Moment) int) function {
	return unaryFunction("time", func(c *compiler, arg *step) *step {
		set := func(r *rowArgs, m clock.Moment, out *Values) { out.Numbers[r.row] = float64(part(m)) }
		return markWhole(c.onLocalClock(Number, arg, needs, set))
	})
}

// date makes the step that writes a time's date as year-month-day.
func (c *compiler) date(arg *step) *step {
	return c.onLocalClock(Text, arg, ofDate, func(r *rowArgs, m clock.Moment, out *Values) {
		from := len(r.buffer)
		r.buffer = m.Day().Date().AppendFormat(r.buffer, time.DateOnly)
		out.Texts[r.row] = r.buffer[from:]
	})
}

// A timePair is where the two arguments of a step come from, which it reads as times.
type timePair struct{ from, to *TimeSource }

func timePairOf(from, to *step) timePair { return timePair{from: sourceOf(from), to: sourceOf(to)} }

// seconds returns the time from a row's first argument to its second.
func (s timePair) seconds(r *rowArgs) (float64, State) {
	from, fromState := r.moment(0, s.from)
	to, toState := r.moment(1, s.to)
	state := max(fromState, toState)
	switch {
	case state != Known:
		return 0, state
	case from.Basis == clock.UTC && !to.IsInstant():
		r.rows.NeedZone(r.text(0))
		return 0, Failed
	case to.Basis == clock.UTC && !from.IsInstant():
		r.rows.NeedZone(r.text(1))
		return 0, Failed
	}
	return from.SecondsTo(to), Known
}

func (s timePair) compare(r *rowArgs) (int, State) {
	seconds, state := s.seconds(r)
	return cmp.Compare(0, seconds), state
}

// timePairToCompare is [timePairOf] for a cell and a written date, in either order.
// A column of dates is held to a date without the time of day beside it.
func timePairToCompare(a, b *step) timePair {
	s := timePairOf(a, b)
	isDateAlone := func(n *step) bool {
		return n.literal != nil && clock.Parse(n.literal, clock.MonthFirst).Hour() == clock.NoHour
	}
	s.from.DateOnly = isDateAlone(b)
	s.to.DateOnly = isDateAlone(a)
	return s
}

func secondsBetween(c *compiler, args []*step) *step {
	c.Times = true
	s := timePairOf(args[0], args[1])
	n := strictStep(Number, []*step{c.toText(args[0]), c.toText(args[1])}, func(r *rowArgs, out *Values) (state State) {
		out.Numbers[r.row], state = s.seconds(r)
		return state
	})
	n.local = true
	return n
}
