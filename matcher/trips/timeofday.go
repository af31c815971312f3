package trips

import (
	"bytes"
	"slices"

	"curbside/matcher/clock"
	"curbside/matcher/table"
)

// timesOfDay reports whether a column's first values are times of day, and
// what its bare numbers mean. Unless the user chose it, a column that could as
// well hold durations is not taken.
func (f *File) timesOfDay(column int, chosen bool) (clock.BareTimeFormat, bool) {
	values := f.sampled(column)
	name := f.Header[column]
	digits, sure := guessDigits(values, table.NamesHours(name))
	if !sure && !chosen {
		digits = clock.NoDigits
	}
	const longTrip = 3 // hours: values that are mostly above it are no durations
	var readable, late int
	for _, text := range values {
		if m := clock.TimeOfDay(text, digits); m.Time != 0 {
			readable++
			if m.Hour() >= longTrip {
				late++
			}
		}
	}
	if chosen {
		return digits, readable > 0 || len(values) == 0
	}
	// Six in ten whole numbers end in 00 to 59, and so read as hhmm by chance. Nine in ten must.
	enough := readable*2 >= len(values)
	if digits != clock.NoDigits {
		enough = readable*10 >= len(values)*9
	}
	return digits, readable > 0 && enough && (late*2 > readable || !table.MayNameDurations(name))
}

// guessDigits returns what the whole numbers among some values would mean as
// times of day, and whether their name or their shape makes that sure.
func guessDigits(values [][]byte, namedHours bool) (digits clock.BareTimeFormat, sure bool) {
	var lengths []int
	var padded, pastHours bool
	for _, text := range values {
		text = bytes.TrimSuffix(text, []byte(".0"))
		if len(bytes.Trim(text, "0123456789")) == 0 && len(text) > 0 {
			lengths = append(lengths, len(text))
			padded = padded || len(text) > 2 && text[0] == '0'
			pastHours = pastHours || clock.TimeOfDay(text, clock.HH).Time == 0
		}
	}
	if len(lengths)*2 <= len(values) {
		return clock.NoDigits, true
	}
	const tooManyForChance = 20
	longest := slices.Max(lengths)
	sure = namedHours || padded || len(lengths) >= tooManyForChance || slices.Min(lengths) == longest && longest%2 == 0
	switch {
	case longest <= 2 && (namedHours || !pastHours):
		return clock.HH, namedHours
	case longest <= 4:
		return clock.HHMM, sure && longest > 2
	}
	return clock.HHMMSS, sure
}
