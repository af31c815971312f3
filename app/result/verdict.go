package result

import (
	"slices"

	"curbside/matcher"
	"curbside/matcher/formula"
)

// A verdict is what a formula says of a row at every radius.
//
// A radius changes nothing about a row but whether each end is matched, so
// there are four cases. Bit i is set if the row passes in case i, and bit 4+i
// if the formula fails in it. Case 1 has the pickup unmatched, and 2 the drop-off.
type verdict uint8

// given returns the verdict for the statuses that the ends have at some radius.
func (v verdict) given(pickup, dropoff matcher.Status) (passes bool, failed int64) {
	v >>= min(pickup, 1) + 2*min(dropoff, 1)
	return v&1 != 0, int64(v >> 4 & 1)
}

// judge stages the verdicts of a batch that was matched at radius 0, and whose
// ends have been staged. It overwrites the batch's statuses.
func (s *stage) judge(b *matcher.Batch, test *formula.Formula) {
	var named int // as a case: the ends whose results the formula names
	for _, column := range test.Columns {
		if c := b.Layout.Columns[column]; c.Content >= matcher.NodeID {
			named |= 1 << c.End
		}
	}
	s.verdicts = slices.Grow(s.verdicts, len(b.Kept))[:len(b.Kept)]
	clear(s.verdicts)
	for unmatched := range 4 {
		if unmatched&^named != 0 {
			continue
		}
		var alike verdict // the cases that the formula cannot tell from this one
		for other := range 4 {
			if other&named == unmatched {
				alike |= 1 << other
			}
		}
		for end := range b.Ends {
			statuses := b.Ends[end].Status
			copy(statuses, s.ends[end].beyond)
			for i, cm := range s.ends[end].cms {
				if unmatched>>end&1 == 0 && cm != noDistance {
					statuses[i] = matcher.Matched
				}
			}
		}
		values := b.Evaluate(test)
		for i, state := range values.States {
			if values.True(i) {
				s.verdicts[i] |= alike
			} else if state == formula.Failed {
				s.verdicts[i] |= alike << 4
			}
		}
	}
}
