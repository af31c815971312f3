package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"curbside/app/load"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/app/settings"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/export"
)

// view matches the trips for a command that draws them, and prints the summary.
// The command began at start. The flows are nil unless the summary needed them.
func (f *jobFlags) view(ctx context.Context, log io.Writer, inputs *load.Inputs, start time.Time) (*result.View, *result.Flows, error) {
	radius, err := settings.RadiusCentimetres(f.RadiusMetres)
	if err != nil {
		return nil, nil, err
	}
	job := inputs.Job()
	progress, stopBar := watch(log, !f.quiet)
	matched, err := result.CollectToDraw(ctx, job, progress)
	stopBar()
	if err != nil {
		return nil, nil, err
	}
	printFileNotes(log, matched.Files)
	period := job.Filter.Period
	if err := cmp.Or(matched.PeriodProblem(period), matched.PeriodProblem(f.Compare.Apply(period))); err != nil {
		return nil, nil, err
	}
	view := matched.View(radius, job.Filter, f.End)
	var flows *result.Flows
	if !f.quiet {
		tally := wholeTally(view, f.Compare)
		if job.Routes.On {
			flows, err = view.Flows(ctx)
			if err != nil {
				return nil, nil, err
			}
			tally.Unreachable = flows.Unreachable
		}
		printLines(log, phrase.Listing(inputs.Trips))
		summarise(log, job, &tally, time.Since(start), view.Files...)
		printLines(log, []string{phrase.UnknownPlaces(view.Unknown)})
	}
	if view.Failed > 0 {
		fmt.Fprintln(log, phrase.Failure(matcher.Failure{Rows: view.Failed}))
	}
	return view, flows, nil
}

// wholeTally returns a view's tally with the counts of the other end and of a second period, which it lacks.
func wholeTally(view *result.View, second clock.Override) matcher.Tally {
	tally := view.Tally
	for end := range view.Result.Job.Reading.Ends() {
		if end != view.End {
			other := view.View(view.Radius, view.Filter, end)
			tally.InZone[end] = other.InZone[end]
			tally.Disconnected[end] = other.Disconnected[end]
		}
	}
	if second.IsSet() {
		tally.Compared = view.During(second.Apply(view.Filter.Period)).Kept()
	}
	return tally
}

// loadForPicture loads the inputs, and checks that a picture may be written to a path.
func (f *jobFlags) loadForPicture(cmd *cobra.Command, path string) (*load.Inputs, error) {
	if err := f.checkAnalysisPaths(path); err != nil {
		return nil, err
	}
	inputs, err := f.loadInputs(cmd)
	if err != nil {
		return nil, err
	}
	return inputs, export.CheckTarget(inputs.Job(), path)
}
