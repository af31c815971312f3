package layers

import (
	"fmt"
	"math"

	"curbside/app/phrase"
)

// Per100Metres returns a street's count for each 100 m of its length. A street
// counts as at least a metre long, since an edge may have no length at all.
func Per100Metres(count uint32, metres float64) float64 { return float64(count) * 100 / max(metres, 1) }

// PerSquareKm returns a zone's count for each square kilometre of its area. A zone
// counts as at least a square metre, since it may have no area at all.
func PerSquareKm(count uint32, squareKm float64) float64 { return float64(count) / max(squareKm, 1e-6) }

// FormatRate writes such a rate, with a decimal only if it is below 100.
func FormatRate(rate float64) string {
	if rate < 99.95 {
		return fmt.Sprintf("%.1f", rate)
	}
	return phrase.Number(int64(math.Round(rate)))
}
