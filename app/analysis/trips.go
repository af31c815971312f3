package analysis

import (
	"context"
	"errors"
	"slices"

	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// SetTrips chooses the trips: files, folders or patterns.
func (a *Analysis) SetTrips(paths []string, options trips.Options) {
	old := a.TripOptions
	samePositions := options.Swap == old.Swap && options.Position == old.Position && options.CRS == old.CRS
	moved := !samePositions || !slices.Equal(paths, a.TripPaths)
	a.chooseTrips(paths, options)
	a.readAfterTrips(moved)
	a.OnChange()
}

// readAfterTrips reads the trips, and the network again if they may change how it is read.
func (a *Analysis) readAfterTrips(moved bool) {
	// A network with no header is read by where the trips lie.
	if errors.Is(a.NetworkErr, input.ErrAmbiguous) || moved && a.networkHasNoHeader() && a.Unsaved() == 0 {
		a.readNetwork()
	}
	a.readTrips()
}

func (a *Analysis) networkHasNoHeader() bool {
	return a.Nodes != nil && a.Nodes.Inspection.HeaderLine == table.NoHeader
}

func (a *Analysis) chooseTrips(paths []string, options trips.Options) {
	a.dropResult()
	if len(paths) == 0 {
		paths = nil
	}
	a.TripPaths = paths
	a.TripOptions = options
	a.Trips = nil
	a.TripsErr = nil
	a.Filter = matcher.Filter{}
	a.Compare = clock.Override{}
	a.AddedColumns = nil
	a.End = trips.Pickup
	if !options.Dropoffs {
		a.Routes = matcher.Routes{}
	}
	a.matchedFiles = nil
	a.matchPending = false
}

func (a *Analysis) readTrips() {
	a.Trips = nil
	a.TripsErr = nil
	a.refreshTrips()
}

// refreshTrips inspects the trip files again, and keeps what is known of them meanwhile.
func (a *Analysis) refreshTrips() {
	a.tripsRunner.Cancel()
	a.tripsAreCurrent = false
	if a.TripPaths == nil {
		return
	}
	read := a.TripsReader(a.TripOptions)
	a.tripsRunner.Queue(func(ctx context.Context) func() {
		files, err := read(ctx)
		return func() {
			a.Trips = nil
			a.tripsAreCurrent = err == nil
			if err == nil {
				a.Trips = files
				a.Zones = a.Zones.KnownBy(files.ZoneIDColumn)
			} else if !a.mayYetSettle(err) {
				a.TripsErr = err
			}
			a.resume()
		}
	})
}

// mayYetSettle reports whether a file that is being read may put an end to an error in the trips.
func (a *Analysis) mayYetSettle(err error) bool {
	return a.ReadingPlaces() || errors.Is(err, input.ErrAmbiguous) && a.networkRunner.Busy()
}

// TripsReader returns a function that inspects the trip files with some
// options, on any goroutine. It gives their inspection even with an error.
func (a *Analysis) TripsReader(options trips.Options) func(context.Context) (*TripFiles, error) {
	inputs := a.loaded()
	inputs.Settings.TripOptions = options
	return func(ctx context.Context) (*TripFiles, error) { return findTrips(ctx, inputs) }
}
