package layers

import (
	"math"
	"slices"
	"strconv"
)

// roundNumbers are 1, 2 and 5 times the powers of ten, in ascending order. They
// span from one trip on an edge half way round the world to any count on a metre.
var roundNumbers = func() []float64 {
	const millionths = 1e6
	var numbers []float64
	for power := 1.0; power <= 1e17; power *= 10 {
		numbers = append(numbers, power/millionths, 2*power/millionths, 5*power/millionths)
	}
	return numbers
}()

// rangeOf returns the index of the last of some ascending bounds that is at most
// value, or 0 if there is none.
func rangeOf(bounds []float64, value float64) int {
	index, exact := slices.BinarySearch(bounds, value)
	if exact {
		return index
	}
	return max(index-1, 0)
}

// roundDown returns the greatest round number that is at most value.
func roundDown(value float64) float64 { return roundNumbers[rangeOf(roundNumbers, value)] }

// roundToOneDigit returns the number of one significant digit that is nearest to value.
func roundToOneDigit(value float64) float64 {
	const perDecade = 3 // round numbers, of which the first is a power of ten
	power := roundNumbers[rangeOf(roundNumbers, value)/perDecade*perDecade]
	return math.Round(value/power) * power
}

// topClass returns the greatest round number that at least one in so many of the
// values above 0 reach, so that a few outliers do not leave the rest alike. It
// returns 0 if there are none. value gives each of count values.
func topClass(count int, value func(i int) float64, oneIn int) float64 {
	counts := make([]int, len(roundNumbers))
	total := 0
	for i := range count {
		if v := value(i); v > 0 {
			counts[rangeOf(roundNumbers, v)]++
			total++
		}
	}
	if total == 0 {
		return 0
	}
	top := len(counts)
	reaching := 0 // how many values are at least roundNumbers[top]
	for reaching*oneIn < total {
		top--
		reaching += counts[top]
	}
	return roundNumbers[top]
}

// classBounds returns the numbers at which up to maxClasses classes begin. The
// last begins at top, and each other stride round numbers lower, but above least.
// The first begins at 0, and takes whatever is left.
func classBounds(top, least float64, maxClasses, stride int) []float64 {
	bounds := []float64{0}
	for i := rangeOf(roundNumbers, top); i >= 0 && roundNumbers[i] > least && len(bounds) < maxClasses; i -= stride {
		bounds = slices.Insert(bounds, 1, roundNumbers[i])
	}
	return bounds
}

// sampleNumbers returns whole numbers for a key, in ascending order: top, which
// has one significant digit, and round ones at about some descending shares of it.
func sampleNumbers(top float64, shares ...float64) []float64 {
	numbers := []float64{top}
	for _, share := range shares {
		if number := roundDown(top * share); number >= 1 && number < numbers[0] {
			numbers = slices.Insert(numbers, 0, number)
		}
	}
	return numbers
}

// classLabel writes where one of the classes begins.
func classLabel(bounds []float64, class int) string {
	switch class {
	case 0:
		return ">0"
	case len(bounds) - 1:
		return FormatRound(bounds[class]) + "+"
	}
	return FormatRound(bounds[class])
}

// FormatRound writes a round number in few characters, such as 2.5k, for a key or an axis.
func FormatRound(number float64) string {
	unit := ""
	switch {
	case number >= 1e6:
		number /= 1e6
		unit = "M"
	case number >= 1e3:
		number /= 1e3
		unit = "k"
	}
	return strconv.FormatFloat(number, 'f', -1, 32) + unit
}
