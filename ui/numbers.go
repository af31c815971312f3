package ui

import (
	"fmt"
	"math"
	"strconv"

	"curbside/app/phrase"
)

// formatDecimal writes as many digits as a value needs, with no exponent.
func formatDecimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// formatRate writes a count for each unit of size, with a decimal if it is small.
func formatRate(rate float64) string {
	if rate < 99.95 {
		return fmt.Sprintf("%.1f", rate)
	}
	return phrase.Number(int64(math.Round(rate)))
}

// formatSquareKm writes an area to two or three figures.
func formatSquareKm(squareKm float64) string {
	if squareKm < 1 {
		return fmt.Sprintf("%.2g km²", squareKm)
	}
	return formatRate(squareKm) + " km²"
}

// twoFigures rounds a count to two significant figures.
func twoFigures(count int64) int64 {
	unit := int64(1)
	for count/unit >= 100 {
		unit *= 10
	}
	return (count + unit/2) / unit * unit
}
