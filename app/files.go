package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/paulmach/orb"

	"curbside/assets/sample"
	"curbside/mapview/scene"
	"curbside/matcher"
	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// TripFiles is what a look at the trip files' first rows found.
type TripFiles struct {
	Paths  []string // with folders and patterns replaced by their files
	Bytes  int64
	Survey *input.Survey // of the first, or of the first that failed
}

// Open sets both files and matches them.
func (a *Analysis) Open(networkPath string, tripPaths []string) {
	a.chooseTrips(tripPaths, trips.Options{})
	a.SetNetwork(networkPath, network.Options{})
	a.readTrips()
	a.Match()
	a.OnChange()
}

// SetNetwork reads a network in place of the present one, added nodes and all.
func (a *Analysis) SetNetwork(path string, options network.Options) {
	a.dropResult()
	a.NetworkPath, a.NetworkOptions, a.matchWhenRead = path, options, false
	a.readNetwork()
	a.OnChange()
}

func (a *Analysis) readNetwork() {
	a.networkLane.Stop()
	if a.NetworkErr, a.Nodes = nil, nil; a.NetworkPath == "" {
		return
	}
	read, tripPaths := a.NetworkReader(a.NetworkOptions), a.TripPaths
	a.networkLane.Follow(func(ctx context.Context) func() {
		n, _, err := read(ctx)
		var nodes *Nodes
		if err == nil {
			nodes = &Nodes{Network: n, Roads: scene.NewRoads(n), saved: n}
		}
		return func() {
			if errors.Is(err, input.ErrAmbiguous) && !slices.Equal(tripPaths, a.TripPaths) {
				a.readNetwork() // the trips chosen meanwhile may settle it
				return
			}
			a.Nodes, a.NetworkErr = nodes, err
			a.readTrips() // which files they are, and how those with no header read, depends on the network
			a.fileRead()
		}
	})
}

// NetworkReader returns a function that reads the network with some options,
// on any goroutine.
func (a *Analysis) NetworkReader(options network.Options) func(context.Context) (*network.Network, *input.Survey, error) {
	path, tripPaths, reading := a.NetworkPath, a.TripPaths, a.TripOptions
	return func(ctx context.Context) (*network.Network, *input.Survey, error) {
		if err := checkRegular(path, options.Edges); err != nil {
			return nil, new(input.Survey), err
		}
		options.Near = func() []orb.Point {
			paths, _ := Expand(tripPaths, path, options.Edges) // their own reader reports any error
			return trips.Peek(ctx, Sources(paths), reading)
		}
		return network.Inspect(ctx, path, options)
	}
}

// SetTrips chooses the trips: files, folders or patterns.
func (a *Analysis) SetTrips(paths []string, options trips.Options) {
	a.chooseTrips(paths, options)
	if a.readTrips(); errors.Is(a.NetworkErr, input.ErrAmbiguous) {
		a.readNetwork() // one with no header is read by where the trips lie
	}
	a.OnChange()
}

func (a *Analysis) chooseTrips(paths []string, options trips.Options) {
	a.dropResult()
	if len(paths) == 0 {
		paths = nil
	}
	a.TripPaths, a.TripOptions, a.Trips, a.TripsErr = paths, options, nil, nil
	a.Filter, a.End, a.matchWhenRead = matcher.Filter{}, trips.Pickup, false
}

func (a *Analysis) readTrips() {
	a.tripsLane.Stop()
	if a.TripsErr, a.Trips = nil, nil; a.TripPaths == nil {
		return
	}
	read := a.TripsReader(a.TripOptions)
	a.tripsLane.Follow(func(ctx context.Context) func() {
		files, err := read(ctx)
		return func() {
			if err == nil {
				a.Trips = files
			} else if !errors.Is(err, input.ErrAmbiguous) || !a.networkLane.Busy() {
				a.TripsErr = err
			}
			a.fileRead()
		}
	})
}

// TripsReader returns a function that looks at the trip files with some
// options, on any goroutine. It gives their survey even with an error.
func (a *Analysis) TripsReader(options trips.Options) func(context.Context) (*TripFiles, error) {
	chosen, networkPath, edges := a.TripPaths, a.NetworkPath, a.NetworkOptions.Edges
	if a.Nodes != nil {
		options.Near = a.Nodes.Sample
	}
	return func(ctx context.Context) (found *TripFiles, err error) {
		found = &TripFiles{Survey: new(input.Survey)}
		if found.Paths, err = Expand(chosen, networkPath, edges); err != nil {
			return found, err
		}
		if err := checkRegular(found.Paths...); err != nil {
			return found, err
		}
		sources, err := trips.Unzip(ctx, Sources(found.Paths), options)
		for i := 0; i < len(sources) && err == nil; i++ {
			var survey *input.Survey
			if survey, err = trips.Inspect(ctx, sources[i], options); i == 0 || err != nil {
				found.Survey = survey
			}
		}
		for _, path := range found.Paths {
			if info, err := os.Stat(path); err == nil {
				found.Bytes += info.Size()
			}
		}
		return found, err
	}
}

// Swap exchanges the trips' longitude and latitude, and matches again.
func (a *Analysis) Swap() {
	options := a.TripOptions
	options.Swap = !options.Swap
	a.SetTrips(a.TripPaths, options)
	a.Match()
}

// SetDropoffs says whether to match the drop-offs too. What has been matched
// is matched again, under the same filter if that needs no drop-offs.
func (a *Analysis) SetDropoffs(on bool) {
	options, filter, matched := a.TripOptions, a.Filter, a.View != nil
	if options.Dropoffs, filter.SkipAt[trips.Dropoff] = on, 0; !on {
		options.Dropoff = input.Position{}
	}
	if !on && matched {
		job := a.View.Job()
		job.Reading = options
		if layout, err := matcher.NewLayout(a.View.Files, &job); err == nil {
			if _, err := layout.Test(filter.Where); err != nil {
				filter.Where = ""
			}
		}
	}
	a.SetTrips(a.TripPaths, options)
	if a.Filter = filter; matched {
		a.Match()
	}
}

func (a *Analysis) fileRead() {
	if a.matchWhenRead {
		a.matchWhenRead = false
		a.Match()
	}
	a.OnChange()
}

// checkRegular refuses a pipe, which the window could neither read twice nor
// stop waiting for.
func checkRegular(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return &fault.Error{File: path, Cause: "the window needs a file that it can read again", Remedy: "Save it to a file, or use curbside match."}
		}
	}
	return nil
}

// sampleDir is where the window keeps the sample.
func sampleDir() string {
	return cmp.Or(CacheDir("sample"), filepath.Join(os.TempDir(), "curbside-sample"))
}

// OpenSample writes the built-in sample and matches it.
func (a *Analysis) OpenSample() {
	a.run(&Task{Title: "Making the sample"}, func(ctx context.Context) (func(), error) {
		nodes, tripsPath := sample.Paths(sampleDir())
		return func() { a.Open(nodes, []string{tripsPath}) }, sample.Write(ctx, sampleDir(), sample.DefaultRows)
	})
}

// IsSample reports whether the trips are the synthetic sample.
func (a *Analysis) IsSample() bool { return len(a.TripPaths) == 1 && isSample(a.TripPaths[0]) }

func isSample(tripsPath string) bool {
	_, name := sample.Paths("")
	return filepath.Base(tripsPath) == name
}

// SampleLabel marks every map of the sample.
const SampleLabel = "Synthetic sample, not real trips"
