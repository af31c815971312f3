package ui

import (
	"fmt"
	"strconv"

	"curbside/app/layers"
)

// formatDecimal writes as many digits as a value needs, with no exponent.
func formatDecimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// formatSquareKm writes an area to two or three figures.
func formatSquareKm(squareKm float64) string {
	if squareKm < 1 {
		return fmt.Sprintf("%.2g km²", squareKm)
	}
	return layers.FormatRate(squareKm) + " km²"
}

// twoFigures rounds a count to two significant figures.
func twoFigures(count int64) int64 {
	unit := int64(1)
	for count/unit >= 100 {
		unit *= 10
	}
	return (count + unit/2) / unit * unit
}
