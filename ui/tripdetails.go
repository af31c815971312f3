package ui

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/settings"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/trips"
)

func (w *window) showTripDetails() {
	a := w.analysis
	draft := a.TripOptions
	// Newly chosen columns may ask for the drop-offs. Old ones do not: the user
	// may have turned the drop-offs off since.
	options := func() trips.Options {
		s := settings.Settings{TripOptions: draft}
		if draft.Dropoff != a.TripOptions.Dropoff || draft.DropoffPlace != a.TripOptions.DropoffPlace {
			s.ImplyDropoffs()
		}
		return s.TripOptions
	}
	d := w.newDetails(&draft.Options)
	d.newReader = func() func(context.Context) (findings, error) {
		read := a.TripsReader(options())
		return func(ctx context.Context) (findings, error) {
			files, err := read(ctx)
			return findings{inspection: files.Inspection, listing: phrase.Listing(files.Listing)}, err
		}
	}

	hasPlaces := func() bool {
		return d.hasColumns() && (a.ZonesPath != "" || a.StationsPath != "" || d.inspection.PlaceIDs)
	}
	d.addPosition("", input.Pickup, &draft.Position, d.hasColumns)
	d.addPlaceColumn("", input.Pickup, &draft.PickupPlace, &draft.Position, hasPlaces)
	// Columns that were not found can be chosen only here.
	dropoff := trips.Dropoff.Noun() + " "
	offersDropoffs := func() bool {
		isChosen := draft.Dropoff != input.Position{} || draft.DropoffPlace != ""
		return d.hasColumns() && (draft.Dropoffs || isChosen || !d.inspection.HasDropoffs)
	}
	d.addPosition(dropoff, input.Dropoff, &draft.Dropoff, offersDropoffs)
	d.addPlaceColumn(dropoff, input.Dropoff, &draft.DropoffPlace, &draft.Dropoff, func() bool { return offersDropoffs() && hasPlaces() })
	d.newGroup()
	d.addDateAndTime("", input.Pickup, &draft.Time, always)
	d.addDateAndTime(dropoff, input.Dropoff, &draft.DropoffTime, func() bool { return options().Dropoffs })

	d.newGroup()
	addFixedList(d, "Dates such as 4/1/2014", always, &draft.DateOrder, []option[clock.DateOrder]{
		{label: "month first", value: clock.MonthFirst},
		{label: "day first", value: clock.DayFirst},
	})
	d.addTimezone(&draft.Timezone)
	d.addAxes()

	d.show("How "+fileNames(a.TripPaths...)+" is read", func() {
		a.CorrectTrips(options())
		a.Match()
	})
}

// addDateAndTime adds the choice of a time's columns: one, or a date and a time of
// day, which the value joins with a comma.
func (d *details) addDateAndTime(whose string, subject input.Subject, value *string, applies func() bool) {
	date, timeOfDay, isPair := strings.Cut(*value, ",")
	if !isPair {
		date = ""
		timeOfDay = *value
	}
	join := func() {
		names := present(date, timeOfDay)
		for i, name := range names {
			if strings.Contains(name, ",") { // it would read as two
				names[i] = strconv.Itoa(slices.Index(d.inspection.Header, name) + 1)
			}
		}
		*value = strings.Join(names, ",")
	}
	dateList := d.columnList(capital(whose+"date, if separate"), subject.Role(input.Date), applies, &date)
	timeList := d.columnList(capital(whose+"time"), subject.Role(input.Time), applies, &timeOfDay)
	dateList.onChosen = join
	timeList.onChosen = join
	addList(d, dateList)
	addList(d, timeList)
}

func (d *details) addTimezone(value *string) {
	set := func(zone string) {
		*value = zone
		d.read()
	}
	button := widget.NewButton("", func() { d.w.chooseTimezone(set, choice{label: "No zone", action: func() { set("") }}) })
	d.add("Time zone, for UTC times", button, always, func() {
		city := (*value)[strings.LastIndex(*value, "/")+1:] // the longest whole names do not fit
		button.SetText(cmp.Or(strings.ReplaceAll(city, "_", " "), "Choose…"))
	})
}
