package clock

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestAPlainTimeIsReadAsTheTimePackageReadsIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 100_000 {
		text := time.Unix(rng.Int64N(2e9), 0).UTC().AppendFormat(nil, time.DateTime)
		at := 2 + rng.IntN(2*len(text)) // past the century, since not every year can be read
		if at < len(text) && at != len(time.DateOnly) && at != 2 {
			text[at] = "0123456789/:-. \x00\xb0\xff"[rng.IntN(18)]
		}
		hour, past := parsePlain(text)
		want, err := time.Parse(time.DateTime, string(text))
		isPlain := err == nil && want.Format(time.DateTime) == string(text)
		if isPlain != (hour != 0) || isPlain && (Moment{Time: hour, SinceHour: past}).Wall() != time.Duration(want.UnixNano()) {
			t.Fatalf("%q is read as %v and %v", text, hour, past)
		}
	}
}
