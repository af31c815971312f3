// Package load reads what some settings name: the network, the zones and the
// stations, and then the list of trip files. The commands and the window all load through it.
//
// A table with no header is read by where the other file's positions lie, so
// each step looks at the other's file if it must.
package load

import (
	"context"
	"io"
	"slices"

	"github.com/paulmach/orb"

	"curbside/app/settings"
	"curbside/matcher"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/place"
	"curbside/matcher/route"
	"curbside/matcher/tripfiles"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// Inputs are some settings with the files that they name, as far as those have
// been loaded. They are for one goroutine at a time.
type Inputs struct {
	Settings settings.Settings

	Network           *network.Network  // nil until it has been read
	NetworkInspection *input.Inspection // how it is read; set even if reading failed

	Zones              *zone.Set // nil until they have been read, or if there are none
	ZonesInspection    *input.Inspection
	Stations           *place.StationList // nil until they have been read, or if there are none
	StationsInspection *input.Inspection

	// Region is the filter's area or zones. Like Targets, it may be nil.
	Region *matcher.Region
	// Router finds the routes. Like Targets, it may be nil.
	Router *route.Router

	// Targets are what the settings match to in the network, or nil if they have not
	// been prepared. A job makes its own if they are nil or no longer fit.
	Targets *matcher.Targets

	// Named are the trips as the settings name them, and Trips the files that
	// were found there.
	Named []input.Source
	Trips tripfiles.Listing
}

// All reads whichever of a network, zones and stations the settings name, and
// finds the trip files. With an error, it still returns whatever it had loaded.
func All(ctx context.Context, s settings.Settings, stdin io.Reader) (*Inputs, error) {
	in := New(s, stdin)
	if s.NetworkPath != "" {
		if err := in.ReadNetwork(ctx); err != nil {
			return in, err
		}
		if len(s.AddedNodes) > 0 {
			in.Network = in.Network.With(s.AddedNodes)
		}
	}
	if s.ZonesPath != "" {
		if err := in.ReadZones(ctx); err != nil {
			return in, err
		}
	}
	if s.StationsPath != "" {
		if err := in.ReadStations(ctx); err != nil {
			return in, err
		}
	}
	if err := in.FindTrips(ctx); err != nil {
		return in, err
	}
	if in.Network == nil && in.Zones == nil {
		return in, nil
	}
	return in, in.PrepareTargets()
}

// New returns inputs with nothing loaded, for a caller that takes the steps of
// [All] one at a time. If stdin is not nil, it is the trip file [settings.Stdin].
func New(s settings.Settings, stdin io.Reader) *Inputs {
	in := &Inputs{
		Settings:           s.Clone(),
		NetworkInspection:  new(input.Inspection),
		ZonesInspection:    new(input.Inspection),
		StationsInspection: new(input.Inspection),
	}
	for _, path := range s.TripPaths {
		source := input.Source{Path: path}
		if path == settings.Stdin && stdin != nil {
			source = input.Source{Path: "standard input", Stream: stdin}
			stdin = nil // it can be read only once
		}
		in.Named = append(in.Named, source)
	}
	return in
}

// ReadNetwork reads the network as its file has it, without any added nodes.
func (in *Inputs) ReadNetwork(ctx context.Context) error {
	s := &in.Settings
	var err error
	in.Network, in.NetworkInspection, err = network.Load(ctx, in.source(ctx, s.NetworkPath), s.NetworkOptions)
	return err
}

// ReadZones reads the zones.
func (in *Inputs) ReadZones(ctx context.Context) error {
	s := &in.Settings
	var err error
	in.Zones, in.ZonesInspection, err = zone.Load(ctx, in.source(ctx, s.ZonesPath), s.ZoneOptions)
	return err
}

// ReadStations reads the list of stations.
func (in *Inputs) ReadStations(ctx context.Context) error {
	s := &in.Settings
	var err error
	in.Stations, in.StationsInspection, err = place.LoadStations(ctx, in.source(ctx, s.StationsPath), s.StationOptions)
	return err
}

// source returns a file that is not trips. If it has no header, it is read by
// where the network lies, or failing that the trips.
func (in *Inputs) source(ctx context.Context, path string) input.Source {
	near := func() []orb.Point {
		if in.Network != nil && path != in.Settings.NetworkPath {
			return in.Network.Sample()
		}
		others := in.otherFiles()
		return tripfiles.Peek(ctx, in.Named, in.Settings.TripOptions, slices.Concat(others.Network, others.Places)...)
	}
	return input.Source{Path: path, Near: near}
}

// PrepareTargets finds and indexes what the settings match to, and reads the
// filter's area, once the network and the zones have been read.
func (in *Inputs) PrepareTargets() error {
	job := in.Job()
	err := job.Prepare()
	in.Targets = job.Targets
	in.Region = job.Region
	in.Router = job.Router
	return err
}

// FindTrips lists the trip files in the named files, folders and patterns. If they
// name zones by another column than that of the zones' ids, the zones take those ids.
func (in *Inputs) FindTrips(ctx context.Context) error {
	job := in.Job()
	var named []input.Source
	for _, source := range in.Named {
		if in.Network != nil || in.Zones != nil {
			source.Near = job.Sample
		}
		named = append(named, source)
	}
	listing, err := tripfiles.FindBeside(ctx, named, in.Settings.TripOptions, in.otherFiles())
	if err != nil {
		return err
	}
	in.Trips = listing
	in.Zones = in.Zones.KnownBy(tripfiles.ZoneKey(ctx, listing.Sources, job.Reading, job.Places()))
	return nil
}

// InspectTrips says how one of the files that were found is read. It gives an inspection
// even with an error.
func (in *Inputs) InspectTrips(ctx context.Context, source input.Source) (*input.Inspection, error) {
	job := in.Job()
	return trips.InspectWith(ctx, source, job.Reading, job.Places())
}

// Job returns the job that matches the loaded trips to the loaded network and zones.
func (in *Inputs) Job() matcher.Job {
	s := &in.Settings
	return matcher.Job{
		Network:  in.Network,
		Zones:    in.Zones,
		Stations: in.Stations,
		Seed:     s.Seed,
		Region:   in.Region,
		Routes:   s.Routes,
		Router:   in.Router,
		Trips:    in.Trips.Sources,
		Reading:  s.TripOptions,
		Snap:     s.Snap,
		Targets:  in.Targets,
		Radius:   s.RadiusMetres,
		Filter:   s.Filter,
		Compare:  s.Compare,
		Add:      s.AddedColumns,
		Threads:  s.Threads,
	}
}

// otherFiles returns the files that are not trips, even if they lie among them.
func (in *Inputs) otherFiles() tripfiles.Others {
	s := &in.Settings
	return tripfiles.Others{
		Network: []string{s.NetworkPath, s.NetworkOptions.Edges},
		Places:  []string{s.ZonesPath, s.StationsPath, s.Filter.Within.Path},
	}
}
