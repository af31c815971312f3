package analysis

import (
	"context"
	"time"

	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/network"
)

// CanSetSnap reports whether SetSnap would take a change now.
func (a *Analysis) CanSetSnap() bool {
	return a.Nodes != nil && (a.Task == nil || a.isRunning(Matching) || a.isRunning(ChangingSnap))
}

// WantedSnap returns the snap that is being applied, or else the one in force.
func (a *Analysis) WantedSnap() matcher.Snap {
	if a.isRunning(ChangingSnap) {
		return a.pendingSnap
	}
	return a.Snap
}

// SetSnap says what the trips are matched to, and matches them again if they
// have been matched. The filter stays, but for a formula that names a column
// that is gone. If matching again fails or is cancelled, nothing changes.
func (a *Analysis) SetSnap(snap matcher.Snap) {
	if !a.CanSetSnap() || snap.Equal(a.WantedSnap()) {
		return
	}
	if err := snap.Check(a.Nodes.Network); err != nil {
		a.OnError(err)
		a.OnChange()
		return
	}
	switch {
	case a.result == nil:
		a.matchPending = a.Matching()
		a.dropResult()
		a.Snap = snap
		a.resume()
	case snap.Equal(a.Snap):
		a.dropTask() // back to the one in force
		a.OnChange()
	default:
		a.startSnap(snap)
	}
}

func (a *Analysis) startSnap(snap matcher.Snap) {
	old := a.result
	where := a.Filter.Where
	viewOf := a.viewMaker()
	start := time.Now()
	a.pendingSnap = snap
	a.startTask(ChangingSnap, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		matched, err := old.WithSnap(ctx, snap, progress)
		if err != nil {
			return nil, err
		}
		view := viewOf(matched)
		outcome := describeSnapChange(viewOf(old), view, start)
		if where != matched.Job.Filter.Where {
			outcome += formulaCleared
		}
		return func() {
			a.Snap = snap
			a.setViewedResult(view, outcome)
		}, nil
	})
}

func describeSnapChange(before, after *result.View, start time.Time) string {
	switch {
	case before.Job().Snap.SameTargets(after.Job().Snap):
		return "Changed the attributes that the rows carry."
	case before.Filter != after.Filter: // the counts are of different rows
		return "Read " + rowsSince(after.Result, start) + "."
	}
	return "Read " + rowsSince(after.Result, start) + ": " + describeChange(before.Counts, after)
}

// fitSnap drops the parts of the snap that a newly read network cannot serve.
func (a *Analysis) fitSnap(n *network.Network) {
	var fitted matcher.Snap
	try := func(change func(*matcher.Snap)) {
		tried := fitted
		change(&tried)
		if tried.Check(n) == nil {
			fitted = tried
		}
	}
	try(func(s *matcher.Snap) { s.Edges = a.Snap.Edges })
	try(func(s *matcher.Snap) { s.Connected = a.Snap.Connected })
	try(func(s *matcher.Snap) { s.Where = a.Snap.Where })
	try(func(s *matcher.Snap) { s.Carry = a.Snap.Carry })
	a.Snap = fitted
}

// WhyNotAddNode says why a new node could never be matched, or is "" if it could.
func (a *Analysis) WhyNotAddNode() string {
	switch {
	case a.result != nil && !a.result.HasPositions():
		return "These trips have only zone ids, so no node is nearer to them than another."
	case a.Snap.Edges:
		return "A new node has no street. Match to nodes to add one."
	case a.Snap.Where != "" || a.Snap.Connected:
		return "A new node is on none of the chosen roads. Allow them all to add one."
	}
	return ""
}

// CanAddNode reports whether AddNode would add a node now.
func (a *Analysis) CanAddNode() bool { return a.CanEdit() && a.WhyNotAddNode() == "" }
