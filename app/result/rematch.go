package result

import (
	"context"

	"curbside/matcher"
	"curbside/matcher/network"
	"curbside/matcher/route"
)

// Rematch matches the same rows to another network, or tests them with another
// formula. The two results share whatever is the same in both.
func (r *Result) Rematch(ctx context.Context, nodes *network.Network, where string, progress *matcher.Progress) (*Result, error) {
	job := r.Job
	job.Network = nodes
	job.Filter.Where = where
	return newCollector(job, r).run(ctx, job, progress)
}

// WithSnap matches the same rows by another snap. The result has no formula if
// this one's names a column that the snap does not give.
func (r *Result) WithSnap(ctx context.Context, snap matcher.Snap, progress *matcher.Progress) (*Result, error) {
	job := r.Job
	job.Snap = snap
	return r.withJob(ctx, job, snap.SameTargets(r.Job.Snap), progress)
}

// WithRoutes routes the same rows in another way, or not at all. The router may be nil.
// The result has no formula if this one's names a column that is gone.
func (r *Result) WithRoutes(ctx context.Context, routes matcher.Routes, router *route.Router, progress *matcher.Progress) (*Result, error) {
	job := r.Job
	job.Routes = routes
	job.Router = router
	return r.withJob(ctx, job, true, progress)
}

// withJob returns the result of another job on the same rows. It reads them again unless
// they keep their matches and have no formula, since no other column is stored.
func (r *Result) withJob(ctx context.Context, job matcher.Job, sameMatches bool, progress *matcher.Progress) (*Result, error) {
	if err := job.Prepare(); err != nil {
		return nil, err
	}
	changed := *r
	changed.Job = job
	var err error
	changed.layout, err = changed.Layout(nil)
	if err != nil {
		return nil, err
	}
	where := job.Filter.Where
	if !changed.canTest(where) {
		where = ""
	}
	if where == "" && sameMatches {
		return changed.WithoutFormula(), nil
	}
	return changed.Rematch(ctx, job.Network, where, progress)
}

// canTest reports whether the result has every column that a formula names, counting its job's added ones.
func (r *Result) canTest(where string) bool {
	layout, err := r.Layout(r.Job.Add)
	if err != nil {
		return false
	}
	_, err = layout.Test(where)
	return err == nil
}

// WithoutFormula returns the result with no formula.
func (r *Result) WithoutFormula() *Result {
	plain := *r
	plain.Job.Filter.Where = ""
	plain.masks = nil
	return &plain
}
