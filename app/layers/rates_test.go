package layers

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARateIsRoundedNotCutShort(t *testing.T) {
	for rate, want := range map[float64]string{0.09: "0.1", 12.39: "12.4", 99.96: "100", 12345.6: "12,346"} {
		assert.Equal(t, want, FormatRate(rate))
	}
}
