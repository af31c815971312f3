package analysis

import (
	"context"

	"curbside/matcher"
)

// A Task is work that shows progress and can be cancelled. One runs at a time.
type Task struct {
	Kind     TaskKind
	Progress *matcher.Progress
	Writes   bool // it is writing one of the user's files
}

// A TaskKind is what a task does.
type TaskKind uint8

// The kinds of task.
const (
	Matching TaskKind = iota
	ApplyingFormula
	ChangingSnap
	PreparingRoutes
	AddingNode
	RemovingNode
	MakingSample
	Exporting
	SavingNetwork
	SavingMap
	SavingArea
	SavingChart
)

var taskTitles = map[TaskKind]string{
	Matching:        "Matching",
	ApplyingFormula: "Applying the formula",
	ChangingSnap:    "Matching again",
	PreparingRoutes: "Preparing routes",
	AddingNode:      "Adding a node",
	RemovingNode:    "Removing a node",
	MakingSample:    "Making the sample",
	Exporting:       "Exporting",
	SavingNetwork:   "Saving the network",
	SavingMap:       "Saving the map",
	SavingArea:      "Saving the area",
	SavingChart:     "Saving the chart",
}

// Title names the kind for the status bar.
func (k TaskKind) Title() string { return taskTitles[k] }

// writes reports whether a task of the kind writes one of the user's files.
func (k TaskKind) writes() bool {
	return k == Exporting || k == SavingNetwork || k == SavingMap || k == SavingArea || k == SavingChart
}

// Writing reports whether one of the user's files is being written.
func (a *Analysis) Writing() bool { return a.Task != nil && a.Task.Writes }

func (a *Analysis) isRunning(kind TaskKind) bool { return a.Task != nil && a.Task.Kind == kind }

// taskFunc does a task's work in the background. If it succeeds, apply is then
// called on the UI thread.
type taskFunc func(ctx context.Context, progress *matcher.Progress) (apply func(), err error)

// startTask starts a task in place of any other.
func (a *Analysis) startTask(kind TaskKind, work taskFunc) {
	if a.isRunning(Matching) {
		a.matchPending = true // it starts again afterwards
	}
	progress := new(matcher.Progress)
	a.Task = &Task{Kind: kind, Progress: progress, Writes: kind.writes()}
	a.Outcome = ""
	a.whenCurrent = nil
	a.taskRunner.Replace(func(ctx context.Context) func() {
		apply, err := work(ctx, progress)
		if err != nil {
			return func() { a.fail(err) }
		}
		return func() {
			a.Task = nil
			apply()
			a.resume()
		}
	})
	a.OnChange()
}

func (a *Analysis) fail(err error) {
	a.abandonTask("failed")
	a.OnError(err)
	a.resume()
}

// Cancel stops the running task, or else a match that is about to start.
func (a *Analysis) Cancel() {
	switch {
	case a.Task != nil:
		a.taskRunner.Cancel()
		a.abandonTask("was cancelled")
	case a.matchPending:
		a.matchPending = false
		a.Outcome = Matching.Title() + " was cancelled."
	}
	a.resume()
}

// dropTask stops a task that is no longer wanted, and gives it no outcome.
func (a *Analysis) dropTask() {
	a.taskRunner.Cancel()
	a.Task = nil
}

// abandonTask ends a task that has not succeeded, and forgets what waited for it.
func (a *Analysis) abandonTask(how string) {
	a.Outcome = a.Task.Kind.Title() + " " + how + "."
	a.Task = nil
	a.whenCurrent = nil
}
