package result

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/export"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// A writtenRow is a row of an export, by the names of its columns.
type writtenRow map[string]string

func streamed(t *testing.T, job matcher.Job) ([]writtenRow, export.Report) {
	t.Helper()
	text, report := apptest.Export(t, job, export.Options{})
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	var rows []writtenRow
	for _, line := range lines[1:] {
		row := writtenRow{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows, report
}

// place returns the number of the place at which an end of the row counts, or -1.
func (row writtenRow) place(view *View, kind PlaceKind, end trips.End) int {
	job := view.Job()
	switch {
	case view.NumPlaces(kind) == 0:
		return -1
	case kind == NodePlace:
		return slices.Index(job.Network.IDs, row[end.String()+"_node_id"])
	case kind == ZonePlace:
		return slices.Index(job.Zones.IDs, row[end.String()+"_zone"])
	}
	edge, _ := strconv.Atoi(row[end.String()+"_edge_id"]) // the town's edges go by their numbers
	if edge < 0 {
		return -1
	}
	return job.Network.Original(edge)
}

// time returns when the row's trip starts, if that is known.
func (row writtenRow) time() (time.Time, bool) {
	start, err := time.Parse(time.DateTime, row["pickup_datetime"])
	return start, err == nil
}

var placeKinds = []PlaceKind{NodePlace, StreetPlace, ZonePlace}

func requireSameRows(t *testing.T, view *View, rows []writtenRow) {
	t.Helper()
	var want []int
	for _, row := range rows {
		n, err := strconv.Atoi(row["n"])
		require.NoError(t, err)
		want = append(want, n)
	}
	require.Equal(t, want, view.List(nil).Page(0, view.Result.Rows))
	require.EqualValues(t, len(want), view.Kept())
}

func requireSameCounts(t *testing.T, view *View, rows []writtenRow) {
	t.Helper()
	for _, kind := range placeKinds {
		want := make([]uint32, view.NumPlaces(kind))
		var firstHours [24]int64
		for _, row := range rows {
			number := row.place(view, kind, view.End)
			if number >= 0 {
				want[number]++
			}
			if start, ok := row.time(); ok && number == 0 {
				firstHours[start.Hour()]++
			}
		}
		for number, count := range want {
			require.Equal(t, count, view.CountAt(Place{Kind: kind, Number: number}), "kind %d, number %d", kind, number)
		}
		require.Equal(t, firstHours, view.HoursAt(Place{Kind: kind}))
	}

	matched := make([]uint32, len(view.ZoneCounts))
	for _, row := range rows {
		number := row.place(view, ZonePlace, view.End)
		if number >= 0 && view.HasNetwork() && row[view.End.String()+"_status"] == "matched" {
			matched[number]++
		}
	}
	for number, count := range view.ZoneCounts {
		require.Equal(t, matched[number], count.Matched)
	}
}

func requireSamePairs(t *testing.T, view *View, rows []writtenRow, query PairQuery) {
	t.Helper()
	counts := map[[2]int]int64{}
	var total int64
	for _, row := range rows {
		from, to := row.place(view, query.Kind(), trips.Pickup), row.place(view, query.Kind(), trips.Dropoff)
		if from >= 0 && to >= 0 && (query.From == Anywhere || query.From == from) {
			counts[[2]int{from, to}]++
			total++
		}
	}
	var want strongestPairs
	for ends, count := range counts {
		want.pairs = append(want.pairs, Pair{From: ends[0], To: ends[1], Trips: count})
	}
	want.trim()
	got, err := view.Pairs(t.Context(), query)
	require.NoError(t, err)
	require.Equal(t, want.pairs, got.Strongest)
	require.Equal(t, [2]int64{total, int64(len(counts))}, [2]int64{got.Trips, got.Distinct})
}

func requireSameCalendar(t *testing.T, view *View, kept []writtenRow) {
	t.Helper()
	all, _ := streamed(t, view.During(clock.Period{}).Job())
	dates := map[string]Bar{}
	var week [7][24]Bar
	count := func(rows []writtenRow, part func(*Bar) *[2]int64) {
		for _, row := range rows {
			start, ok := row.time()
			if !ok {
				continue
			}
			class := density.Unmatched
			if status := row[view.End.String()+"_status"]; status == "matched" || status == "assigned" {
				class = density.Matched
			}
			bar := dates[start.Format(time.DateOnly)]
			part(&bar)[class]++
			dates[start.Format(time.DateOnly)] = bar
			part(&week[(start.Weekday()+6)%7][start.Hour()])[class]++
		}
	}
	count(all, func(b *Bar) *[2]int64 { return &b.All })
	count(kept, func(b *Bar) *[2]int64 { return &b.Kept })

	calendar := view.Calendar()
	require.Equal(t, week, calendar.ByWeekdayAndHour(view.Filter.Period))
	for _, bar := range calendar.ByDate(view.Filter.Period) {
		require.Equal(t, dates[bar.Day.String()], bar.Bar)
		delete(dates, bar.Day.String())
	}
	require.Empty(t, slices.Collect(maps.Keys(dates)))
}

func requireStepsSpanTheirViews(t *testing.T, view *View, rows []writtenRow, unit StepUnit) {
	t.Helper()
	steps, err := view.Steps(t.Context(), unit)
	require.NoError(t, err)
	largest := map[Place]uint32{}
	var total, most int64
	for _, period := range steps.Periods {
		step := view.During(period)
		require.Positive(t, step.Kept())
		total += step.Kept()
		most = max(most, step.Kept())
		for _, kind := range placeKinds {
			for number := range view.NumPlaces(kind) {
				at := Place{Kind: kind, Number: number}
				largest[at] = max(largest[at], step.CountAt(at))
			}
		}
	}
	timed := slices.DeleteFunc(slices.Clone(rows), func(row writtenRow) bool { return row["pickup_datetime"] == "" })
	require.EqualValues(t, len(timed), total)
	if total > 0 {
		require.Equal(t, most, steps.Peak.Kept())
	}
	for at, count := range largest {
		require.Equal(t, count, steps.Peak.CountAt(at), "%v", at)
	}
}

func randomFilter(rng *rand.Rand, r *Result) (filter matcher.Filter) {
	some := func() matcher.StatusSet {
		return matcher.StatusSet(rng.Uint32()&rng.Uint32()&rng.Uint32()) & matcher.AllStatuses
	}
	if rng.IntN(2) == 0 {
		filter.Skip = some()
		filter.SkipAt = [trips.NumEnds]matcher.StatusSet{some(), some()}
	}
	if rng.IntN(2) == 0 {
		filter.Period = clock.Period{From: r.FirstDay + 1, SkipWeekdays: 1 << rng.IntN(7), SkipHours: rng.Uint32N(1<<24) & rng.Uint32()}
	}
	return filter
}

// randomWithin returns a box, a lasso, zones, both or nothing, as far as a result's files allow.
func randomWithin(t *testing.T, rng *rand.Rand, r *Result) matcher.Within {
	t.Helper()
	within := matcher.Within{End: trips.End(rng.IntN(2))}
	switch rng.IntN(4) {
	case 0: // its sides pass through positions that have three decimals
		within.Shape = fmt.Sprintf("10.00%d,50.00%d,10.03%d,50.03%d", rng.IntN(10), rng.IntN(10), rng.IntN(10), rng.IntN(10))
	case 1:
		within.Shape = "-1,-1,60,50.02" // with 0,0, and the swapped
	case 2:
		area, err := zone.Lasso([]orb.Point{inTown(0, rng.Float64()), inTown(rng.Float64(), 0), inTown(1, 1), inTown(0.5, 0.5), inTown(0.2, 1)})
		require.NoError(t, err)
		within.Shape = area.String()
	}
	if within.CheckFiles(r.Files) != nil {
		within.Shape = ""
	}
	if r.Zones() != nil && rng.IntN(2) == 0 {
		within.Zones = fmt.Sprintf("5,%d,%d", 1+rng.IntN(9), 1+rng.IntN(9))
	}
	return within
}

func TestAViewEqualsAStreamedJobForEachKindOfInput(t *testing.T) {
	roads := townNetwork(t)
	zones := townZones(t)
	stations := townStationList(t, rand.New(rand.NewPCG(3, 0)))
	edges := matcher.Snap{Edges: true}
	routes := matcher.Routes{On: true}
	for name, input := range map[string]struct {
		job   matcher.Job
		kinds []tripKind
		where string
	}{
		"nodes":            {matcher.Job{Network: roads}, []tripKind{byCoordinates(12)}, `pickup_node_id != dropoff_node_id`},
		"rounded":          {matcher.Job{Network: roads, Zones: zones}, []tripKind{byCoordinates(3)}, `pickup_zone != dropoff_zone`},
		"edges and routes": {matcher.Job{Network: roads, Zones: zones, Snap: edges, Routes: routes}, []tripKind{byCoordinates(9)}, `route_m > 900`},
		"no network":       {matcher.Job{Zones: zones}, []tripKind{byCoordinates(9)}, `dropoff_status == "matched"`},
		"zone ids":         {matcher.Job{Zones: zones}, []tripKind{byZones}, `pickup_zone != "2"`},
		"assigned":         {matcher.Job{Network: roads, Zones: zones, Seed: 7, Routes: routes}, []tripKind{byZones}, `route_status != "routed"`},
		"stations":         {matcher.Job{Network: roads, Zones: zones, Stations: stations}, []tripKind{byStations}, `pickup_status != "too_far"`},
		"mixed files":      {matcher.Job{Network: roads, Zones: zones, Snap: edges}, []tripKind{byCoordinates(9), byZones}, `pickup_node_id != "n1"`},
	} {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(4, uint64(len(name))))
			r := collected(t, withTrips(t, input.job, rng, 600, input.kinds...))
			for round := range 16 {
				var err error
				r, err = r.WithArea(t.Context(), randomWithin(t, rng, r))
				require.NoError(t, err)
				if round == 8 {
					r, err = r.Rematch(t.Context(), r.Job.Network, input.where, nil)
					require.NoError(t, err)
				}
				radius := []uint32{0, 80_00, 250_00, 21_000_000_00}[rng.IntN(4)]
				view := r.View(radius, randomFilter(rng, r), trips.End(rng.IntN(2)))

				rows, report := streamed(t, view.Job())
				require.Equal(t, report.Trips, view.Trips)
				require.Equal(t, report.Untimed, view.Untimed)
				require.Equal(t, report.InZone[view.End], view.InZone[view.End])
				require.Equal(t, report.Disconnected[view.End], view.Disconnected[view.End])
				requireSameRows(t, view, rows)
				requireSameCounts(t, view, rows)
				requireSamePairs(t, view, rows, PairQuery{Zones: round%2 == 0, From: []int{Anywhere, 1}[rng.IntN(2)]})
				requireSameCalendar(t, view, rows)
				requireStepsSpanTheirViews(t, view, rows, StepUnit(round%2))
				requireSameWhenReadAgain(t, view, rows)
			}
		})
	}
}

// requireSameWhenReadAgain holds the rows that the table shows to those that are written.
func requireSameWhenReadAgain(t *testing.T, view *View, want []writtenRow) {
	t.Helper()
	got, err := view.Read(t.Context(), view.List(nil).Page(0, len(want)))
	require.NoError(t, err)
	for i, row := range got {
		require.Equal(t, want[i][view.End.String()+"_status"], row.Status.String())
		require.Equal(t, want[i].place(view, ZonePlace, view.End), row.Zone)
		if view.HasNetwork() && row.Status.HasNode() {
			require.EqualValues(t, want[i].place(view, NodePlace, view.End), row.NodeNumber)
		}
	}
}
