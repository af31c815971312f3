package layers

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"curbside/app"
	"curbside/matcher"
)

func TestACaptionSaysThatEitherOfTheSamplesTripFilesIsSynthetic(t *testing.T) {
	for name, synthetic := range map[string]bool{"synthetic_trips.csv": true, "synthetic_rides.csv": true, "rides.csv": false} {
		m := commuterTown(t, matcher.Snap{})
		m.View.Files[0].Path = filepath.Join("demo", name)
		if synthetic {
			assert.Contains(t, m.Legend().Notes, app.SampleLabel, name)
		} else {
			assert.NotContains(t, m.Legend().Notes, app.SampleLabel, name)
		}
	}
}
