package analysis

import (
	"cmp"
	"context"

	"curbside/app/load"
	"curbside/matcher"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/place"
	"curbside/matcher/zone"
)

// Places are the zones and the stations that the settings name. Either may be absent.
type Places struct {
	Zones    *zone.Set          // nil until they have been read
	Stations *place.StationList // nil until they have been read

	// PlacesErr says why one of them could not be read.
	PlacesErr error
	// The inspections say how the files are read, even if that failed. They are nil until it has been tried.
	ZonesInspection, StationsInspection *input.Inspection

	// unsortedPlaces is a file of which it is not yet known whether it has zones or stations.
	unsortedPlaces string
}

// ReadingPlaces reports whether zones or stations are on their way.
func (a *Analysis) ReadingPlaces() bool {
	waiting := a.unsortedPlaces != "" || a.ZonesPath != "" && a.Zones == nil || a.StationsPath != "" && a.Stations == nil
	return waiting && a.PlacesErr == nil
}

// SetPlaces takes a file as zones if it has polygons, and otherwise as stations. A file of
// the other kind stays, unless it could not be read. With "", both go.
func (a *Analysis) SetPlaces(path string) {
	a.matchAgainAfter(func() {
		failed := a.PlacesErr != nil
		if path == "" || failed && a.Zones == nil {
			a.chooseZones("", zone.Options{})
		}
		if path == "" || failed && a.Stations == nil {
			a.chooseStations("", network.Options{})
		}
		a.unsortedPlaces = path
		if path == "" {
			a.readPlaces()
			return
		}
		a.PlacesErr = nil
		a.TripsErr = nil // they are inspected again with the places
		a.placesRunner.Replace(func(ctx context.Context) func() {
			if checkRegular(path) == nil && network.Identify(ctx, path) == network.Polygons {
				return func() { a.SetZones(path, zone.Options{}) }
			}
			return func() { a.SetStations(path, network.Options{}) }
		})
	})
}

// SetZones reads zones in place of the present ones, or with "" has none. The filter
// stays, but for zones that were chosen among others.
func (a *Analysis) SetZones(path string, options zone.Options) {
	a.matchAgainAfter(func() {
		a.chooseZones(path, options)
		a.readPlaces()
	})
}

// SetStations reads stations in place of the present ones, or with "" has none. The filter stays.
func (a *Analysis) SetStations(path string, options network.Options) {
	a.matchAgainAfter(func() {
		a.chooseStations(path, options)
		a.readPlaces()
	})
}

func (a *Analysis) chooseZones(path string, options zone.Options) {
	if path != a.ZonesPath || options != a.ZoneOptions {
		a.Filter.Within.Zones = ""
		if !a.Filter.Within.IsSet() {
			a.Filter.Within = matcher.Within{}
		}
	}
	a.ZonesPath = path
	a.ZoneOptions = options
	a.Zones = nil
	a.ZonesInspection = nil
}

func (a *Analysis) chooseStations(path string, options network.Options) {
	a.StationsPath = path
	a.StationOptions = options
	a.Stations = nil
	a.StationsInspection = nil
}

// readPlaces reads whichever of the zones and the stations is missing. The trips are
// then inspected again, since their ids are joined to them.
func (a *Analysis) readPlaces() {
	a.placesRunner.Cancel()
	a.unsortedPlaces = ""
	a.PlacesErr = nil
	if !a.ReadingPlaces() {
		a.readTrips()
		return
	}
	a.TripsErr = nil
	inputs := a.loaded()
	places := a.Places
	a.placesRunner.Queue(func(ctx context.Context) func() {
		places.PlacesErr = places.readMissing(ctx, inputs)
		return func() {
			a.Places = places
			a.readTrips()
			a.resume()
		}
	})
}

func (p *Places) readMissing(ctx context.Context, inputs *load.Inputs) error {
	var zonesErr, stationsErr error
	if inputs.Settings.ZonesPath != "" && p.Zones == nil {
		p.Zones, p.ZonesInspection, zonesErr = readZones(ctx, inputs)
	}
	if inputs.Settings.StationsPath != "" && p.Stations == nil {
		p.Stations, p.StationsInspection, stationsErr = readStations(ctx, inputs)
	}
	return cmp.Or(zonesErr, stationsErr)
}

func readZones(ctx context.Context, inputs *load.Inputs) (*zone.Set, *input.Inspection, error) {
	err := checkBeside(inputs, inputs.Settings.ZonesPath)
	if err == nil {
		err = inputs.ReadZones(ctx)
	}
	return inputs.Zones, inputs.ZonesInspection, err
}

func readStations(ctx context.Context, inputs *load.Inputs) (*place.StationList, *input.Inspection, error) {
	err := checkBeside(inputs, inputs.Settings.StationsPath)
	if err == nil {
		err = inputs.ReadStations(ctx)
	}
	return inputs.Stations, inputs.StationsInspection, err
}

// ZonesReader returns a function that reads the zones with some options, on any
// goroutine. It gives their inspection even with an error.
func (a *Analysis) ZonesReader(options zone.Options) func(context.Context) (*zone.Set, *input.Inspection, error) {
	inputs := a.loaded()
	inputs.Settings.ZoneOptions = options
	return func(ctx context.Context) (*zone.Set, *input.Inspection, error) { return readZones(ctx, inputs) }
}

// StationsReader is [Analysis.ZonesReader] for the stations.
func (a *Analysis) StationsReader(options network.Options) func(context.Context) (*place.StationList, *input.Inspection, error) {
	inputs := a.loaded()
	inputs.Settings.StationOptions = options
	return func(ctx context.Context) (*place.StationList, *input.Inspection, error) {
		return readStations(ctx, inputs)
	}
}
