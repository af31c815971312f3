// Package analysis is the state behind the window: its settings, the files that
// they name, the result, and the task that is running. It has no widgets; the
// window shows an [Analysis] and calls its methods.
package analysis

import (
	"slices"

	"curbside/app/hotspot"
	"curbside/app/result"
	"curbside/app/settings"
	"curbside/internal/background"
	"curbside/matcher"
	"curbside/matcher/route"
)

// An Analysis belongs to the UI thread: its fields are read there and changed
// only by its methods, which return at once and do slow work in the background.
type Analysis struct {
	// OnChange is called after anything has changed.
	OnChange func()
	// OnError is called when a task has failed.
	OnError func(error)
	// OnWarning is called when a task has succeeded, but not for every row.
	OnWarning func(message string)

	// Settings have no outputs: each export adds its own to a copy.
	settings.Settings

	Nodes      *Nodes // nil until the network has been read
	NetworkErr error
	Places
	Trips    *TripFiles // nil until the files' headers have been read
	TripsErr error

	// View is nil until the files are matched. It follows the radius, the filter
	// and the end within moments, and Hotspots follow it.
	View     *result.View
	Hotspots []hotspot.Hotspot
	// NearStreets follows the Hotspots, while the rows are matched to nodes.
	NearStreets NearStreets

	// These follow View in the background. Each is nil until it is first ready, and while it is not wanted.
	Flows *result.Flows // while the trips are routed
	Pairs *result.Pairs // see [Analysis.ShowPairs]
	Times
	// RoutesErr says why routes could not be turned on, if the user can settle it; see [Analysis.SetDirection].
	RoutesErr error

	// Task is the running one, or nil. Outcome says how the last one ended.
	Task    *Task
	Outcome string
	// outcomeOfView is the latest outcome that holds only for the radius, the filter and the end of its view.
	outcomeOfView string

	result *result.Result
	// resultNumber counts the calls of setResult, so that a view can tell whether its result has been replaced.
	resultNumber int
	streets      streetFinder
	router       *route.Router     // the latest that was prepared, or nil
	pairQuery    *result.PairQuery // nil if no pairs are wanted
	// tripsAreCurrent is false while the trip files are being inspected.
	tripsAreCurrent bool
	// matchedFiles are those of the latest result, kept while they are matched again.
	matchedFiles []matcher.FileInfo
	// matchPending is set while a match waits for the files to be read, or for
	// a file to be written.
	matchPending bool
	// pendingSnap is the one that a ChangingSnap task is applying.
	pendingSnap matcher.Snap
	// pendingRoutes are those that a PreparingRoutes task is applying.
	pendingRoutes matcher.Routes
	// whenCurrent, if not nil, waits for View to catch up with the settings.
	whenCurrent func(*result.View)

	networkRunner, placesRunner, tripsRunner, taskRunner            *background.Runner
	viewRunner, hotspotRunner, streetRunner, flowRunner, pairRunner *background.Runner
	calendarRunner, stepRunner, compareRunner                       *background.Runner
}

// New returns an empty analysis. post runs a function on the UI thread.
func New(post func(func())) *Analysis {
	a := &Analysis{
		OnChange:  func() {},
		OnError:   func(error) {},
		OnWarning: func(string) {},
		Settings:  settings.Default(),
	}
	a.networkRunner = background.New(post, func(err error) {
		a.NetworkErr = err
		a.resume()
	})
	a.placesRunner = background.New(post, func(err error) {
		a.PlacesErr = err
		a.resume()
	})
	a.tripsRunner = background.New(post, func(err error) {
		a.TripsErr = err
		a.resume()
	})
	a.taskRunner = background.New(post, a.fail)
	report := func(err error) { a.OnError(err) }
	a.viewRunner = background.New(post, report)
	a.hotspotRunner = background.New(post, report)
	a.streetRunner = background.New(post, report)
	a.flowRunner = background.New(post, report)
	a.pairRunner = background.New(post, report)
	a.calendarRunner = background.New(post, report)
	a.stepRunner = background.New(post, report)
	a.compareRunner = background.New(post, report)
	return a
}

func (a *Analysis) runners() []*background.Runner {
	return append(a.viewRunners(), a.networkRunner, a.placesRunner, a.tripsRunner, a.taskRunner)
}

// viewRunners returns the runners that work on the result.
func (a *Analysis) viewRunners() []*background.Runner {
	return []*background.Runner{
		a.viewRunner, a.hotspotRunner, a.streetRunner, a.flowRunner, a.pairRunner,
		a.calendarRunner, a.stepRunner, a.compareRunner,
	}
}

// Busy reports whether anything is going on in the background.
func (a *Analysis) Busy() bool { return slices.ContainsFunc(a.runners(), (*background.Runner).Busy) }

// Close stops all work, and waits until no temporary file is left.
func (a *Analysis) Close() {
	for _, runner := range a.runners() {
		runner.Cancel()
	}
	a.taskRunner.Close()
}
