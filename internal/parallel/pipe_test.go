package parallel_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/internal/parallel"
)

func TestReadingAheadGivesAllTheTextAndThenItsError(t *testing.T) {
	text := strings.Repeat("0123456789", 200_001)
	damage := errors.New("damaged")
	var got []byte
	err := parallel.ReadAhead(io.MultiReader(strings.NewReader(text), iotest.ErrReader(damage)), func(in io.Reader) (err error) {
		got, err = io.ReadAll(in)
		return err
	})
	require.ErrorIs(t, err, damage)
	assert.Equal(t, text, string(got))
}

func TestReadingAheadStopsWithItsUser(t *testing.T) {
	source := strings.NewReader(strings.Repeat("0123456789", 1_000_000))
	require.NoError(t, parallel.ReadAhead(source, func(io.Reader) error { return nil }))
	assert.Greater(t, source.Len(), 8_000_000)
}
