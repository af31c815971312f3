package analysis

import (
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/trips"
)

// SwapTrips exchanges the trips' longitude and latitude, and matches again.
func (a *Analysis) SwapTrips() {
	options := a.TripOptions
	options.Swap = !options.Swap
	a.SetTrips(a.TripPaths, options)
	a.Match()
}

// SwapNetwork exchanges the network's longitude and latitude, and matches
// again. It drops any added nodes.
func (a *Analysis) SwapNetwork() {
	options := a.NetworkOptions
	options.Swap = !options.Swap
	a.SetNetwork(a.NetworkPath, options)
	a.Match()
}

// SetDateOrder says how to read dates such as 4/1/2014.
func (a *Analysis) SetDateOrder(order clock.DateOrder) {
	options := a.TripOptions
	options.DateOrder = order
	a.CorrectTrips(options)
}

// SetTimezone says by which zone's clock to read UTC and epoch times.
func (a *Analysis) SetTimezone(zone string) {
	options := a.TripOptions
	options.Timezone = zone
	a.CorrectTrips(options)
}

// SetPlaceColumns says which of the trips' columns have the ids of zones or stations.
// With "", a column is found by its name.
func (a *Analysis) SetPlaceColumns(pickup, dropoff string) {
	options := a.TripOptions
	options.PickupPlace = pickup
	options.DropoffPlace = dropoff
	a.CorrectTrips(options)
}

// SetSeed changes the draw that assigns nodes to the ends that have only a zone.
func (a *Analysis) SetSeed(seed uint64) {
	if seed != a.Seed {
		a.matchAgainAfter(func() { a.Seed = seed })
	}
}

// SetDropoffs says whether to match the drop-offs too. The filter stays, as far
// as it needs no drop-offs.
func (a *Analysis) SetDropoffs(on bool) {
	options := a.TripOptions
	options.Dropoffs = on
	a.CorrectTrips(options)
}

// HasDropoffs reports whether drop-offs can be matched. It is true until the
// trips have been read.
func (a *Analysis) HasDropoffs() bool {
	chosen := a.TripOptions.Dropoff != input.Position{} || a.TripOptions.DropoffPlace != ""
	return a.TripOptions.Dropoffs || chosen || a.Trips == nil || a.Trips.WithoutDropoffs == ""
}

// CorrectTrips reads the same trips with other options, and matches them again if they
// have been matched or were about to be. The other settings stay, but for those that
// need drop-offs which are no longer matched, and formulas whose columns may have other names.
func (a *Analysis) CorrectTrips(options trips.Options) {
	old := a.TripOptions
	filter := a.Filter
	filter.Period = a.WholePeriod()
	compare := a.Compare
	added := a.AddedColumns
	end := a.End
	if !options.Dropoffs {
		end = trips.Pickup
		filter.SkipAt[trips.Dropoff] = 0
		if filter.Within.End == trips.Dropoff {
			filter.Within = matcher.Within{}
		}
	}
	if options.Layer != old.Layer || options.Separator != old.Separator || options.Header != old.Header || options.Encoding != old.Encoding {
		filter.Where = ""
		added = nil
	}
	a.matchAgainAfter(func() {
		a.SetTrips(a.TripPaths, options)
		a.Filter = filter
		a.Compare = compare
		a.AddedColumns = added
		a.End = end
	})
}
