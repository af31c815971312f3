package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/app/analysis"
	"curbside/app/phrase"
	"curbside/internal/background"
	"curbside/matcher/network"
	placelist "curbside/matcher/place"
	"curbside/matcher/table"
)

// remedies are the buttons under the files that settle what is wrong with them:
// files in each other's fields, two columns of ids that both fit, or no network.
type remedies struct {
	w      *window
	root   *fyne.Container
	runner *background.Runner

	checked  string            // the files and errors that proposed was worked out for
	proposed *analysis.Dropped // where the files belong, if not where they are
	shown    []string          // the buttons' labels
	actions  []func()          // for each
}

func newRemedies(w *window) *remedies {
	return &remedies{w: w, root: column(4), runner: w.newRunner()}
}

// openFiles returns the files of an analysis, each in the field that it is in now.
func openFiles(a *analysis.Analysis) analysis.Dropped {
	return analysis.Dropped{Network: a.NetworkPath, Zones: a.ZonesPath, Stations: a.StationsPath, Trips: a.TripPaths}
}

func pathsOf(files analysis.Dropped) []string {
	return append(present(files.Network, files.Zones, files.Stations), files.Trips...)
}

func (r *remedies) update() {
	r.checkFields()
	var labels []string
	r.actions = nil
	for _, c := range r.choices() {
		labels = append(labels, c.label)
		r.actions = append(r.actions, c.action)
	}
	setShown(r.root, labels != nil)
	if slices.Equal(labels, r.shown) {
		return
	}
	r.shown = labels
	r.root.RemoveAll()
	for i, label := range labels {
		button := widget.NewButton(label, func() { r.actions[i]() })
		setProminent(button, len(labels) == 1)
		r.root.Add(button)
	}
}

func (r *remedies) choices() []choice {
	w := r.w
	a := w.analysis
	if files := r.proposed; files != nil {
		return []choice{{label: describeMove(openFiles(a), *files), action: func() { w.openOnly(*files) }}}
	}
	if question, ok := errors.AsType[*placelist.Ambiguity](a.TripsErr); ok {
		var answers []choice
		for _, column := range question.Choices {
			label := "Join by " + phrase.Line(column, checkLabelLength-4)
			if question.OfList && column == network.NoID {
				label = "Join by the row's number"
			}
			answers = append(answers, choice{label: label, action: func() { joinBy(a, question, column) }})
		}
		return answers
	}
	if a.Stations != nil && a.NetworkPath == "" && a.ZonesPath == "" {
		return []choice{{label: "Use the stations as the network", action: func() {
			a.SetNetwork(a.StationsPath, a.StationOptions)
			a.Match()
		}}}
	}
	return nil
}

// joinBy answers the question of which column has the ids, and matches.
func joinBy(a *analysis.Analysis, question *placelist.Ambiguity, column string) {
	switch {
	case question.OfList && question.Kind == placelist.Zones:
		options := a.ZoneOptions
		options.ID = column
		a.SetZones(a.ZonesPath, options)
	case question.OfList:
		options := a.StationOptions
		options.ID = column
		a.SetStations(a.StationsPath, options)
	case question.End == table.Destination:
		a.SetPlaceColumns(a.TripOptions.PickupPlace, column)
	default:
		a.SetPlaceColumns(column, a.TripOptions.DropoffPlace)
	}
	a.Match()
}

// checkFields finds out in the background whether a file that cannot be read belongs in another field.
func (r *remedies) checkFields() {
	a := r.w.analysis
	open := openFiles(a)
	var failed []string
	if a.NetworkErr != nil {
		failed = append(failed, open.Network)
	}
	if a.PlacesErr != nil {
		failed = append(failed, open.Zones, open.Stations)
	}
	if a.TripsErr != nil {
		failed = append(failed, open.Trips...)
	}
	state := fmt.Sprintf("%q %q", open, failed)
	if state == r.checked {
		return
	}
	r.checked = state
	r.proposed = nil
	if failed == nil {
		r.runner.Cancel()
		return
	}
	r.runner.Replace(func(ctx context.Context) func() {
		proposed := rearrange(ctx, open, failed)
		return func() {
			r.proposed = proposed
			r.w.update()
		}
	})
}

// rearrange returns the fields in which some files belong, or nil if that would not move one that failed.
func rearrange(ctx context.Context, open analysis.Dropped, failed []string) *analysis.Dropped {
	paths := pathsOf(open)
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil
		}
	}
	sorted := analysis.ClassifyDropped(ctx, paths)
	// Whatever is not recognised passes for trips, so at least one file must have been.
	isNew := func(path, old string) bool { return path != "" && path != old }
	isRecognised := isNew(sorted.Network, open.Network) || isNew(sorted.Zones, open.Zones) || isNew(sorted.Stations, open.Stations)
	hasMoved := func(path string) bool { return path != "" && fieldOf(sorted, path) != fieldOf(open, path) }
	if !isRecognised || !slices.ContainsFunc(failed, hasMoved) {
		return nil
	}
	return &sorted
}

// fieldOf names the field that one of some files is in.
func fieldOf(files analysis.Dropped, path string) string {
	switch path {
	case files.Network:
		return "the network"
	case files.Zones:
		return "zones"
	case files.Stations:
		return "stations"
	}
	return "trips"
}

// describeMove is the label of the button that moves files to other fields.
func describeMove(from, to analysis.Dropped) string {
	var fields []string // that a file goes to
	for _, path := range pathsOf(to) {
		if fieldOf(from, path) != fieldOf(to, path) {
			fields = append(fields, fieldOf(to, path))
		}
	}
	if len(fields) == 1 {
		return "Use that file as " + fields[0]
	}
	return "Swap the files"
}
