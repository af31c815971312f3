package export

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
)

const (
	// exactDigits is how many significant digits any double keeps, down to smallestExact.
	exactDigits   = 15
	smallestExact = 1e-307

	// coordinateDigits is how many programs write of a coordinate that they hold
	// as a double. The last may be out, by some nanometres.
	coordinateDigits = 17
)

// fitsDouble reports whether value, the double nearest to a number, keeps all
// its digits. It does keep those of 0.69999999999999996, though it is printed as 0.7.
func fitsDouble(number []byte, value float64, safeDigits int) bool {
	var givenBuffer, printBuffer, keptBuffer [32]byte
	digits := significantDigits(givenBuffer[:0], number)
	if len(digits) == 0 || len(digits) <= safeDigits && math.Abs(value) >= smallestExact {
		return true
	}
	const shortest = -1
	for _, precision := range []int{len(digits) - 1, shortest} {
		printed := strconv.AppendFloat(printBuffer[:0], value, 'e', precision, 64)
		if bytes.Equal(digits, significantDigits(keptBuffer[:0], printed)) {
			return true
		}
	}
	return false
}

// significantDigits appends a number's digits, from the first to the last that is not 0, to an empty slice.
func significantDigits(digits, number []byte) []byte {
	for _, b := range number {
		if b == 'e' || b == 'E' {
			break
		}
		if '1' <= b && b <= '9' || b == '0' && len(digits) > 0 {
			digits = append(digits, b)
		}
	}
	return bytes.TrimRight(digits, "0")
}

// fittingNumbers holds long numbers that have been found to fit a double. Finding
// that out is slow, and a column of prices has the same few again and again.
// Each has one place, by a hash of its value, and takes it from any other.
type fittingNumbers [1 << fittingBits]longNumber

const fittingBits = 13

// A longNumber is the text of a number of 16 to 24 bytes: its first, next and last eight.
type longNumber struct {
	first, next, last uint64
	size              int
}

// find returns a number's place, and what that holds if the number is there. The
// place is nil for a number that is too short or too long to have one.
func (f *fittingNumbers) find(text []byte, value float64) (*longNumber, longNumber) {
	if len(text) < 16 || len(text) > 24 {
		return nil, longNumber{}
	}
	const goldenRatio = 0x9e3779b97f4a7c15 // its product with a number mixes all that number's bits into the top ones
	number := longNumber{
		first: binary.LittleEndian.Uint64(text),
		next:  binary.LittleEndian.Uint64(text[8:]),
		last:  binary.LittleEndian.Uint64(text[len(text)-8:]),
		size:  len(text),
	}
	return &f[math.Float64bits(value)*goldenRatio>>(64-fittingBits)], number
}

func (f *fittingNumbers) has(text []byte, value float64) bool {
	place, number := f.find(text, value)
	return place != nil && *place == number
}

func (f *fittingNumbers) add(text []byte, value float64) {
	if place, number := f.find(text, value); place != nil {
		*place = number
	}
}
