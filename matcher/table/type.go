package table

// A Type is what all the cells of a column hold, apart from the empty ones.
type Type uint8

// The types.
const (
	Untyped Type = iota // not known
	Textual
	Whole // fits an int64
	Decimal
	Boolean
	Date
	WallTime // a date and time in no zone
	UTCTime
)
