package analysis

import (
	"context"
	"errors"
	"strings"

	"curbside/matcher"
	"curbside/matcher/network"
	"curbside/matcher/route"
)

// WhyNotRoute says why the trips could not be routed, or is "" if they could.
func (a *Analysis) WhyNotRoute() string {
	switch {
	case a.Nodes == nil:
		return "Routes need a network with streets."
	case len(a.Nodes.Edges) == 0:
		return "This network has only nodes. Routes need one with streets."
	case !a.HasDropoffs():
		return "These trips have no drop-offs to route them to."
	}
	return ""
}

// CanSetRoutes reports whether SetRoutes would take a change now.
func (a *Analysis) CanSetRoutes() bool {
	return a.WhyNotRoute() == "" && (a.Task == nil || a.isRunning(Matching) || a.isRunning(PreparingRoutes))
}

// WantedRoutes returns the routes that are being prepared, or else those in force.
func (a *Analysis) WantedRoutes() matcher.Routes {
	if a.isRunning(PreparingRoutes) {
		return a.pendingRoutes
	}
	return a.Routes
}

// SetRoutes says whether and how the trips are routed, and matches the drop-offs if
// routes need them. If preparing routes fails or is cancelled, nothing changes. If the
// network leaves its directions open, it sets RoutesErr; see [Analysis.SetDirection].
func (a *Analysis) SetRoutes(routes matcher.Routes) {
	if !routes.On {
		routes = matcher.Routes{}
	}
	if !a.CanSetRoutes() {
		return
	}
	a.RoutesErr = nil
	var err error
	if routes.On {
		err = route.Check(a.Nodes.Network, routes.Weight)
	}
	switch {
	case errors.Is(err, route.ErrUnstatedDirections):
		a.RoutesErr = err
		a.pendingRoutes = routes
	case err != nil:
		a.OnError(err)
	case routes == a.WantedRoutes():
		// There is nothing to change.
	case a.result == nil:
		a.matchAgainAfter(func() { a.adoptRoutes(routes) })
	case routes == a.Routes:
		a.dropTask() // back to those in force
	default:
		a.startRoutes(routes)
	}
	a.OnChange()
}

// adoptRoutes sets the routes for the next match.
func (a *Analysis) adoptRoutes(routes matcher.Routes) {
	if routes.On && !a.TripOptions.Dropoffs {
		a.TripOptions.Dropoffs = true
		a.readTrips()
	}
	a.Routes = routes
}

func (a *Analysis) startRoutes(routes matcher.Routes) {
	old := a.result
	job := old.Job
	job.Routes = routes
	job.Reading.Dropoffs = true
	a.pendingRoutes = routes
	a.startTask(PreparingRoutes, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		if err := prepareRoutes(ctx, &job, progress); err != nil {
			return nil, err
		}
		if !old.HasDropoffs() {
			return func() {
				a.router = job.Router
				a.matchAgainAfter(func() { a.adoptRoutes(routes) })
			}, nil
		}
		routed, err := old.WithRoutes(ctx, routes, job.Router, progress)
		if err != nil {
			return nil, err
		}
		return func() {
			a.Routes = routes
			if routed.Job.Filter.Where != old.Job.Filter.Where {
				a.Outcome = strings.TrimSpace(formulaCleared)
			}
			a.setResult(routed)
		}, nil
	})
}

// prepareRoutes makes a job's router ready for many trips, if it has routes. That would
// otherwise happen with the first flows, which show no progress and cannot be cancelled.
func prepareRoutes(ctx context.Context, job *matcher.Job, progress *matcher.Progress) error {
	if !job.Routes.On {
		return nil
	}
	if err := job.Prepare(); err != nil {
		return err
	}
	progress.FollowRouter(job.Router)
	return job.Router.Prepare(ctx)
}

// SetDirection says whether the edges of a list run one way or both, and reads the
// network again with any added nodes. If RoutesErr asked for it, routes are turned on.
func (a *Analysis) SetDirection(direction network.Direction) {
	asked := a.RoutesErr != nil
	a.matchAgainAfter(func() {
		a.RoutesErr = nil
		a.NetworkOptions.Direction = direction
		a.readNetwork()
		if asked {
			a.adoptRoutes(a.pendingRoutes)
		}
	})
}

// fitRoutes drops the weight, or else the routes, if a newly read network cannot serve them.
func (a *Analysis) fitRoutes(n *network.Network) {
	if a.Routes.On && route.Check(n, a.Routes.Weight) != nil {
		a.Routes = matcher.Routes{On: route.Check(n, "") == nil}
	}
}

func (a *Analysis) refreshFlows() {
	view := a.View
	if !view.Result.Job.Routes.On {
		a.flowRunner.Cancel()
		a.Flows = nil
		return
	}
	follow(a, a.flowRunner, &a.Flows, view.Flows)
}
