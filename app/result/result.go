// Package result keeps a job's results in memory and answers questions about
// them: at any radius and under any filter, without reading the files again.
//
// It holds 25 bytes for each end of a row, or 29 with zones, in flat columns, and
// none of the rows' text. A row that is shown is read again and goes through the job's stages. A
// [Result] and its [View]s never change, and are safe for concurrent use.
package result

import (
	"slices"

	"curbside/internal/parallel"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// MaxPoints is the most ends of trips that a result holds.
const MaxPoints = 250_000_000

// A Result is every row's position, time and nearest node or edge.
type Result struct {
	// Job is the job that was run, with its trips as they were read. Its
	// filter has only the formula and the area, which every view applies.
	Job   matcher.Job
	Files []matcher.FileInfo
	Rows  int

	// FirstDay and LastDay span the times that could be read; 0 if there are none.
	FirstDay, LastDay clock.Day
	// TimeProblems say what some file's pickup times cannot be used for.
	trips.TimeProblems

	// Unknown has the commonest ids, in all the rows, that name no zone or station.
	Unknown matcher.UnknownPlaces

	layout  *matcher.Layout      // with no added columns
	outside [trips.NumEnds]int64 // see [matcher.Tally.Outside]
	ends    [trips.NumEnds][]*chunk
	masks   [][]matcher.FormulaMask // for each chunk's rows in input order, if there is a formula
	inside  bitset                  // the rows in the filter's area, if it has one
	blocks  []blockLocation
	cache   blockCache
}

// HasDropoffs reports whether both ends were matched.
func (r *Result) HasDropoffs() bool { return r.Job.Reading.Dropoffs }

// HasNetwork reports whether the rows are matched to a network, and not only to zones.
func (r *Result) HasNetwork() bool { return r.Job.Network != nil }

// HasPositions reports whether any file says where its trips are, by coordinates or by
// stations. Trips with only zone ids have no dots, distances or hotspots.
func (r *Result) HasPositions() bool {
	return slices.ContainsFunc(r.Files, func(file matcher.FileInfo) bool {
		return slices.Contains(file.ZoneOnly[:r.Job.Reading.Ends()], false)
	})
}

// Layout returns the columns of the result's rows, with some added.
func (r *Result) Layout(added []matcher.Added) (*matcher.Layout, error) {
	return r.LayoutCarrying(r.Job.Snap.Carry, added)
}

// LayoutCarrying is [Result.Layout] for rows that carry other attributes.
func (r *Result) LayoutCarrying(carry []string, added []matcher.Added) (*matcher.Layout, error) {
	job := r.Job
	job.Snap.Carry = carry
	job.Add = added
	return matcher.NewLayout(r.Files, &job)
}

// A blockLocation says where a block of rows can be read again.
type blockLocation struct {
	firstRow int // the number of rows before it, in all the files
	file     int
	span     table.Span
	cached   cacheEntry
}

func (r *Result) numChunks() int { return len(r.ends[trips.Pickup]) }

// inChunks calls work for each chunk's number, on all cores.
func (r *Result) inChunks(work func(worker, chunk int)) { parallel.Each(r.numChunks(), work) }

// workers returns how many goroutines inChunks uses.
func (r *Result) workers() int { return max(min(parallel.Cores, r.numChunks()), 1) }
