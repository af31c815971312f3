package result

import (
	"context"
	"math"
	"slices"

	"curbside/mapview/camera"
	"curbside/matcher"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// Area returns the polygons that the filter keeps rows within. It is nil if there are
// none, as when zones are chosen by their ids.
func (r *Result) Area() *zone.Area {
	if r.Job.Region == nil {
		return nil
	}
	return r.Job.Region.Area
}

// ZoneIsChosen reports whether the filter keeps rows by their zones, and has this one among them.
func (r *Result) ZoneIsChosen(number int) bool {
	return r.Job.Filter.Within.Zones != "" && r.Job.Region.HasZone(uint32(number))
}

// WithArea returns the result with another area in its filter, or with none. Its rows are
// exactly those of a job. Stored positions settle nearly all of them; it reads again
// only the rows that lie within a centimetre of the border.
func (r *Result) WithArea(ctx context.Context, within matcher.Within) (*Result, error) {
	if within == r.Job.Filter.Within {
		return r, nil
	}
	changed := *r
	changed.Job.Filter.Within = within
	changed.inside = nil
	if err := within.CheckFiles(r.Files); err != nil {
		return nil, err
	}
	region, err := regionOf(ctx, &changed.Job)
	if err != nil {
		return nil, err
	}
	changed.Job.Region = region
	if region == nil {
		return &changed, nil
	}
	if region.Area == nil {
		changed.inside = slices.Repeat(bitset{math.MaxUint64}, wordsFor(r.Rows))
	} else {
		changed.inside, err = r.rowsInArea(ctx, region, within.End)
		if err != nil {
			return nil, err
		}
	}
	if within.Zones != "" {
		r.dropOtherZones(changed.inside, region, within.End)
	}
	return &changed, nil
}

// regionOf loads the area of a job's filter, unless the job has it already. It is nil if there is none.
func regionOf(ctx context.Context, job *matcher.Job) (*matcher.Region, error) {
	if job.Region.Fits(job.Filter.Within, job.Zones) {
		return job.Region, nil
	}
	return matcher.NewRegion(ctx, job.Filter.Within, job.Zones)
}

// dropOtherZones takes the rows out of a set whose end is in none of a region's chosen zones.
func (r *Result) dropOtherZones(rows bitset, region *matcher.Region, end trips.End) {
	r.inChunks(func(_, number int) {
		c := r.ends[end][number]
		inChunk := rows.ofChunk(number)
		for i, row := range c.rows {
			if !region.HasZone(c.zones[i]) {
				inChunk.remove(row)
			}
		}
	})
}

// rowsInArea returns a set that has the rows in a region, and none that lie outside its area.
func (r *Result) rowsInArea(ctx context.Context, region *matcher.Region, end trips.End) (bitset, error) {
	inside := newBitset(r.Rows)
	unsure := newBitset(r.Rows)
	r.inChunks(func(_, number int) {
		s := areaSorter{chunk: r.ends[end][number], area: region.Area, inside: inside.ofChunk(number), unsure: unsure.ofChunk(number)}
		for group := range s.groups {
			s.sort(s.groupRange(group))
		}
	})

	blocks := r.blocksWith(unsure)
	if r.streamingIsQuicker(blocks) {
		return r.testAllRows(ctx, region, end)
	}
	return inside, r.testBlocks(ctx, blocks, region, end, inside)
}

// An areaSorter sorts a chunk's rows into those inside an area, those outside, and those
// whose stored positions do not tell.
type areaSorter struct {
	*chunk
	area           *zone.Area
	inside, unsure bitset // by row
}

// sort settles a run of points all at once if it can, and otherwise half by half.
func (s *areaSorter) sort(from, to int) {
	box := boxAround(s.Points[from:to])
	relation := zone.Border
	if !touchesEdge(box) {
		relation = s.area.Relate(degreesOf(box))
	}
	switch {
	case relation == zone.Outside, box.Min == nowhere:
		// These rows go in neither set.
	case relation == zone.Inside:
		s.add(s.inside, from, to)
	case box.Min == box.Max:
		s.sortOnBorder(box.Min, from, to)
	default:
		middle := (from + to) / 2
		s.sort(from, middle)
		s.sort(middle, to)
	}
}

// sortOnBorder sorts a run of rows that share one square of the map, which the border may cross.
func (s *areaSorter) sortOnBorder(point camera.Point, from, to int) {
	position, isExact := s.precision.restore(point)
	switch {
	case !isExact:
		s.add(s.unsure, from, to)
	case s.area.Contains(position):
		s.add(s.inside, from, to)
	}
}

// add puts the rows of a run of points in a set, but for those at 0,0, which are in no area.
func (s *areaSorter) add(set bitset, from, to int) {
	for i := from; i < to; i++ {
		if s.unmatchedStatus(i) != matcher.Zero {
			set.add(s.rows[i])
		}
	}
}
