// Package settings defines the one value that says what to match, how, and what
// to write. Flags bind to it, the window holds it, and the copied command and
// the run record are written from it.
package settings

import (
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"curbside/app/exporter/tables"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// Stdin is the path that stands for standard input among the trips.
const Stdin = "-"

// Settings is plain data: it names files, and holds nothing that was read from
// them. A copy shares its slices and its map; see [Settings.Clone].
type Settings struct {
	NetworkPath    string
	NetworkOptions network.Options

	// AddedNodes join the network after its own nodes. They are in no file, and have no edges.
	AddedNodes []orb.Point

	ZonesPath      string
	ZoneOptions    zone.Options
	StationsPath   string
	StationOptions network.Options

	TripPaths   []string // files, folders or patterns
	TripOptions trips.Options

	Snap         matcher.Snap
	RadiusMetres float64
	Seed         uint64 // of the draw that assigns a node to an end that has only a zone
	Routes       matcher.Routes
	Filter       matcher.Filter
	Compare      clock.Override // gives a second period to set beside the filter's
	AddedColumns []matcher.Added
	Threads      int // 0 for one per core

	// End is the one that the map, the hotspots and GeoJSON rows show.
	End trips.End

	Outputs Outputs
}

// Default returns the settings before the user has chosen anything.
func Default() Settings {
	return Settings{RadiusMetres: matcher.DefaultRadius, Seed: matcher.DefaultSeed}
}

// Clone returns a copy that shares no memory with s.
func (s *Settings) Clone() Settings {
	clone := *s
	clone.AddedNodes = slices.Clone(s.AddedNodes)
	clone.TripPaths = slices.Clone(s.TripPaths)
	clone.Snap.Carry = slices.Clone(s.Snap.Carry)
	clone.AddedColumns = slices.Clone(s.AddedColumns)
	clone.Outputs.Tables = maps.Clone(s.Outputs.Tables)
	clone.Outputs.Columns = slices.Clone(s.Outputs.Columns)
	return clone
}

// Complete turns on the routes and the drop-offs, if other settings need them.
func (s *Settings) Complete() {
	if s.Routes.Weight != "" || slices.ContainsFunc(s.Outputs.ChosenTables(), func(t tables.Table) bool { return t.NeedsRoutes }) {
		s.Routes.On = true
	}
	s.ImplyDropoffs()
}

// Statuses returns those that an end may have, as far as the settings tell.
func (s *Settings) Statuses() matcher.StatusSet {
	possible := matcher.AllStatuses
	if s.ZonesPath == "" || s.NetworkPath == "" {
		possible &^= matcher.Assigned.Set()
	}
	if s.ZonesPath == "" && s.StationsPath == "" {
		possible &^= matcher.UnknownPlace.Set()
	}
	return possible
}

// ImplyDropoffs turns the drop-offs on if any other setting needs them.
func (s *Settings) ImplyDropoffs() {
	if s.needsDropoffs() {
		s.TripOptions.Dropoffs = true
	}
}

func (s *Settings) needsDropoffs() bool {
	return s.TripOptions.Dropoff != input.Position{} ||
		s.TripOptions.DropoffPlace != "" ||
		s.Routes.On ||
		s.End == trips.Dropoff ||
		s.Filter.Within.IsSet() && s.Filter.Within.End == trips.Dropoff ||
		s.Filter.SkipAt[trips.Dropoff] != 0 ||
		slices.ContainsFunc(s.Outputs.ChosenTables(), func(t tables.Table) bool { return t.NeedsDropoffs })
}
