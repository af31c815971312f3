package app

import (
	"context"
	"image"

	"curbside/app/result"
	"curbside/app/words"
	"curbside/matcher"
	"curbside/matcher/export"
)

// Export writes the rows that a view keeps, less those with a status in skip.
// It runs the view's job again, as the command line would.
func (a *Analysis) Export(view *result.View, path string, skip matcher.StatusSet, options export.Options) {
	job, inputs := view.Job(), a.Inputs()
	job.Filter.Skip |= skip
	task := &Task{Title: "Exporting", Writes: true}
	a.run(task, func(ctx context.Context) (func(), error) {
		if err := export.CheckTarget(inputs, path); err != nil {
			return nil, err
		}
		report, err := export.Save(ctx, job, path, options, task.Progress)
		return func() {
			a.Outcome = "Wrote " + words.Count(report.Written, "row") + " to " + path + "."
			if report.Guarded > 0 {
				a.Outcome += " " + words.Guarded(report.Guarded)
			}
		}, err
	})
}

// SavePicture draws a picture in the background and writes it as a PNG.
func (a *Analysis) SavePicture(path string, draw func(context.Context) (picture *image.RGBA, trouble error)) {
	inputs := a.Inputs()
	a.run(&Task{Title: "Saving the map", Writes: true}, func(ctx context.Context) (func(), error) {
		picture, trouble := draw(ctx)
		return func() {
			if a.Outcome = "Saved the map as " + path + "."; trouble != nil {
				a.Outcome += " " + words.Tiles(trouble)
			}
		}, SavePNG(ctx, inputs, path, picture)
	})
}
