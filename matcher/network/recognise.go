package network

import (
	"regexp"
	"slices"
	"strings"

	"curbside/matcher/feature"
	"curbside/matcher/idname"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// looksLikeNetwork reports whether a table has the columns of nodes or edges, and not those of trips.
func looksLikeNetwork(t *input.Table) bool {
	has := func(end table.End, part table.Part) bool { return table.Find(t.Header, end, part) != nil }
	switch {
	case isSaved(t.Header):
		return true
	case t.HeaderLine == table.NoHeader:
		return len(t.Header) == 3
	case HasTripTimes(t.Header):
		return false
	case t.Has(table.Origin):
		return has(table.Origin, table.ID) && has(table.Destination, table.ID)
	}
	return t.Has(table.NoEnd) && (has(table.NoEnd, table.ID) || len(t.Header) > 3 || t.WKTColumns(table.NoEnd) != nil)
}

// HasTripTimes reports whether a table has a column of times that trips would have.
func HasTripTimes(names []string) bool {
	return table.Find(names, table.Origin, table.Time) != nil || table.Find(names, table.NoEnd, table.Time) != nil
}

// Names, as [idname.Words] spells them, that only a network's or only trips' attributes have.
var (
	networkName = regexp.MustCompile(`^(highway|osm ?id|osm type|changeset|node ?id|stop ?id|street count|oneway)$`)
	tripName    = regexp.MustCompile(`^(trip|ride) ?id$|^pick ?up|^drop ?off|^fare`)
)

func anyNamed(names []string, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(names, func(name string) bool { return pattern.MatchString(idname.Words(name)) })
}

// areTrips reports whether the first features of a GIS file have the attributes of trips.
func areTrips(names []string, sample [][]string) bool {
	if hasStartTimes(names, sample) {
		return true
	}
	return !anyNamed(names, networkName) && findEndColumns(names) == nil && (HasTripTimes(names) || anyNamed(names, tripName))
}

// sampleRow returns a feature's values, less any too long to be a time.
func sampleRow(f *feature.Feature) []string {
	const longest = 100
	row := make([]string, len(f.Values))
	for i, value := range f.Values {
		if len(value) <= longest {
			row[i] = value
		}
	}
	return row
}

// hasStartTimes reports whether features surely are trips. The name of a time
// is not enough, because a road may have a start_date.
func hasStartTimes(names []string, sample [][]string) bool {
	if table.Named(names, "highway") != nil {
		return false
	}
	columns := table.FindAll(names, table.Origin, table.Time)
	for column, name := range names {
		if len(name) == shapefileNameBytes && cutStartTimeName.MatchString(idname.Words(name)) {
			columns = append(columns, column)
		}
	}
	for _, column := range columns {
		hasTimeOfDay := func(row []string) bool { return column < len(row) && strings.Contains(row[column], ":") }
		if slices.ContainsFunc(sample, hasTimeOfDay) {
			return true
		}
	}
	return false
}

// shapefileNameBytes is the length that a Shapefile cuts names to.
const shapefileNameBytes = 10

// cutStartTimeName matches what is then left of names such as pickup_datetime,
// tpep_pickup_datetime and trip_start_timestamp, as [idname.Words] spells it.
var cutStartTimeName = regexp.MustCompile(`(^| )pick ?u|^trip ?start|^start(ed)? ?(da|ti)`)
