package analysis

import (
	"context"
	"image"
	"strings"
	"time"

	"curbside/app"
	"curbside/app/chart"
	"curbside/app/exporter"
	"curbside/app/figure"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/input"
	"curbside/matcher/tripfiles"
)

// ExportRequest returns the request that gives a view's rows, with no outputs
// yet. Its paths are absolute, so that its command works from any folder.
func (a *Analysis) ExportRequest(view *result.View) exporter.Request {
	job := view.Job()
	inputs := a.loaded() // its nodes are the view's, but they may have been saved to a new file since
	s := &inputs.Settings
	s.TripOptions = job.Reading
	s.RadiusMetres = job.Radius
	s.Snap = job.Snap
	s.Routes = job.Routes
	s.Filter = job.Filter
	s.End = view.End
	inputs.Settings = s.WithAbsolutePaths() // trips as they were chosen, since a folder's name may give columns
	inputs.Targets = job.Targets
	inputs.Region = job.Region
	inputs.Router = job.Router

	listing := tripfiles.Listing{Skipped: a.Trips.Skipped}
	for _, source := range job.Trips {
		source.Path = app.Absolute(source.Path) // an export may name them
		listing.Sources = append(listing.Sources, source)
	}
	inputs.Trips = listing
	return exporter.Request{Inputs: *inputs}
}

// Export runs a request in the background.
func (a *Analysis) Export(request exporter.Request) {
	request.Started = time.Now()
	a.startTask(Exporting, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		report, err := request.Run(ctx, progress)
		if err != nil {
			return nil, err
		}
		return func() {
			sentences := phrase.Exported(&report)
			a.Outcome = strings.Join(sentences, " ")
			if len(report.Failures) > 0 {
				a.OnWarning(strings.Join(sentences, "\n\n"))
			}
		}, nil
	})
}

// Inputs returns a job that names every file that must not be overwritten.
func (a *Analysis) Inputs() matcher.Job {
	job := a.loaded().Job()
	if a.result != nil {
		job.Region = a.result.Job.Region
	}
	for _, file := range a.Files() { // even those that have not been read, or could not be
		job.Trips = append(job.Trips, input.Source{Path: *file.Path})
	}
	if a.Trips != nil {
		for _, path := range a.Trips.Paths {
			job.Trips = append(job.Trips, input.Source{Path: path})
		}
	}
	return job
}

// SavePicture draws a picture in the background and writes it as a PNG. dpi is 0 unless it is for paper.
func (a *Analysis) SavePicture(path string, dpi int, draw func(context.Context) (picture *image.RGBA, warnings []string)) {
	inputs := a.Inputs()
	a.startTask(SavingMap, func(ctx context.Context, _ *matcher.Progress) (func(), error) {
		picture, warnings := draw(ctx)
		if err := figure.SavePNG(ctx, inputs, path, picture, dpi); err != nil {
			return nil, err
		}
		return func() {
			a.Outcome = strings.Join(append([]string{"Saved the map as " + path + "."}, warnings...), " ")
		}, nil
	})
}

// SaveChart writes a chart in the background.
func (a *Analysis) SaveChart(path string, figure chart.Figure, source chart.Source) {
	inputs := a.Inputs()
	a.startTask(SavingChart, func(ctx context.Context, _ *matcher.Progress) (func(), error) {
		err := figure.Save(ctx, source, inputs, path)
		return func() { a.Outcome = "Saved the chart as " + path + "." }, err
	})
}
