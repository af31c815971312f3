package analysis

import (
	"cmp"
	"context"
	"strings"
	"time"

	"curbside/app/load"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/input"
)

// CanMatch reports whether Match would start at once, or when the files have been read.
func (a *Analysis) CanMatch() bool { return a.Task == nil && a.hasFiles() }

func (a *Analysis) hasFiles() bool {
	hasTargets := a.NetworkPath != "" || a.ZonesPath != "" || a.unsortedPlaces != ""
	return hasTargets && a.TripPaths != nil && cmp.Or(a.NetworkErr, a.PlacesErr, a.TripsErr) == nil
}

// filesAreRead reports whether a match has everything that it needs.
func (a *Analysis) filesAreRead() bool {
	networkIsRead := a.NetworkPath == "" || a.Nodes != nil
	return a.hasFiles() && networkIsRead && !a.ReadingPlaces() && a.Trips != nil && a.tripsAreCurrent
}

// matchAgainAfter makes a change that needs a new match, and starts one if the
// files have been matched or were about to be.
func (a *Analysis) matchAgainAfter(change func()) {
	matchedFiles := a.matchedFiles
	wanted := matchedFiles != nil || a.matchPending || a.Matching()
	a.dropResult()
	change()
	a.matchedFiles = matchedFiles
	a.matchPending = wanted
	a.resume()
}

// loaded returns the settings with whatever has been read of their files.
func (a *Analysis) loaded() *load.Inputs {
	inputs := load.New(a.Settings, nil)
	inputs.Zones = a.Zones
	inputs.Stations = a.Stations
	inputs.Router = a.router
	if a.Nodes != nil {
		inputs.Network = a.Nodes.Network
	}
	return inputs
}

// Match matches the files, as soon as they have been read and any file that is
// being written is finished. It does not disturb a task on the same files.
func (a *Analysis) Match() {
	writesOldFiles := a.Writing() && a.result == nil
	if !a.hasFiles() || a.Task != nil && !writesOldFiles {
		return
	}
	a.dropResult()
	a.matchPending = true
	if a.Trips != nil {
		a.refreshTrips() // a folder or an archive may have changed
	}
	a.resume()
}

// Matching reports whether a result is on its way.
func (a *Analysis) Matching() bool {
	return a.matchPending && a.hasFiles() || a.isRunning(Matching)
}

// resume is called when something that a match may wait for has ended.
func (a *Analysis) resume() {
	if a.matchPending && a.Task == nil && a.filesAreRead() {
		a.matchPending = false
		a.startMatch()
	}
	a.OnChange()
}

func (a *Analysis) startMatch() {
	inputs := a.loaded()
	inputs.Trips = a.Trips.Listing
	if !a.TripOptions.Dropoffs {
		// Their columns would turn the drop-offs on again in an export.
		inputs.Settings.TripOptions.Dropoff = input.Position{}
		inputs.Settings.TripOptions.DropoffPlace = ""
	}
	start := time.Now()
	earlierFiles := a.matchedFiles
	earlier := a.Outcome // of the export that it waited for, if any
	a.startTask(Matching, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		job := inputs.Job()
		if err := job.Prepare(); err != nil {
			return nil, err
		}
		if err := prepareRoutes(ctx, &job, progress); err != nil {
			return nil, err
		}
		outcome := ""
		if formulaIsOutdated(&job, earlierFiles) {
			job.Filter.Where = ""
			outcome = formulaCleared
		}
		matched, err := result.Collect(ctx, job, progress)
		if err != nil {
			return nil, err
		}
		return func() {
			a.Outcome = strings.TrimSpace(earlier + " Read " + rowsSince(matched, start) + "." + outcome)
			a.setResult(matched)
		}, nil
	})
}

// formulaCleared ends the outcome of a task that dropped the filter's formula.
const formulaCleared = " The formula no longer applies, and is cleared."

// formulaIsOutdated reports whether a job's formula, which suited some files,
// names a column that the job's other settings no longer give.
func formulaIsOutdated(job *matcher.Job, files []matcher.FileInfo) bool {
	if job.Filter.Where == "" || files == nil {
		return false
	}
	layout, err := matcher.NewLayout(files, job)
	if err != nil {
		return false
	}
	_, err = layout.Test(job.Filter.Where)
	return err != nil
}

// rowsSince says how many rows a result has and how long it took: "20 rows in 0.01 s".
func rowsSince(r *result.Result, start time.Time) string {
	return phrase.Count(int64(r.Rows), "row") + " in " + phrase.Seconds(time.Since(start))
}

// dropResult forgets everything that came of the files, and stops making more.
// A file that is being written is finished: its task has all that it needs.
func (a *Analysis) dropResult() {
	if a.Task != nil && !a.Task.Writes {
		a.dropTask()
	}
	for _, runner := range a.viewRunners() {
		runner.Cancel()
	}
	a.dropNearStreets()
	a.result = nil
	a.View = nil
	a.Hotspots = nil
	a.Flows = nil
	a.Pairs = nil
	a.dropTimes()
	a.Outcome = ""
	a.whenCurrent = nil
}

// setViewedResult takes a new result with a view of it, and an outcome that holds only for that view.
func (a *Analysis) setViewedResult(view *result.View, outcome string) {
	a.viewRunner.Cancel()
	a.View = view
	a.Outcome = outcome
	a.outcomeOfView = outcome
	a.setResult(view.Result)
}

// setResult takes a new result, and drops the parts of the filter that it cannot serve.
func (a *Analysis) setResult(r *result.Result) {
	if r.Job.Targets != a.streets.nodes {
		a.dropNearStreets()
	}
	a.result = r
	a.resultNumber++
	a.router = r.Job.Router
	a.matchedFiles = r.Files
	a.Filter.Where = r.Job.Filter.Where
	if r.TimeProblem != nil {
		a.Filter.Period = clock.Period{}
	}
	if r.PeriodProblem(a.Compare.Apply(clock.Period{})) != nil {
		a.Compare = clock.Override{}
	}
	if r.HourProblem != nil {
		a.Filter.Period.SkipHours = 0
	}
	a.refreshView()
}
