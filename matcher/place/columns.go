package place

import (
	"regexp"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/idname"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// TLCZonesURL is where New York's Taxi & Limousine Commission publishes its zones.
const TLCZonesURL = "https://d37ci6vzurychx.cloudfront.net/misc/taxi_zones.zip"

// The words of a column of places, which are matched without the spaces between them.
const (
	originWords      = `(?:pickup|pick|pu|start|strt|started|starting|begin|origin|origen|orig|from|source|departure|checkout|rental|o)`
	destinationWords = `(?:dropoff|drop|do|end|ended|ending|destination|destino|dest|to|target|arrival|return|checkin|stop|d)`
	zoneWords        = `(?:taxi)?zone|location|loc|taz|(?:census)?tract|(?:community)?area|geoid|district|zip|zipcode|postcode|neighbou?rhood|region`
	stationWords     = `station|statn|stop|dock|kiosk|terminal|hub|emplacement(?:pk)?|estaci[oó]n`
	idWords          = `id|number|num|no|nr|code|key`
)

// placeNames has, for each end, the patterns of its columns. Each captures the
// word for the kind of place.
var placeNames = map[table.End][]*regexp.Regexp{
	table.Origin:      namesFor(originWords),
	table.Destination: namesFor(destinationWords),
	table.NoEnd:       {regexp.MustCompile(`^(zone|taxizone|location|taz|station)(` + idWords + `|name)?$`)},
}

func namesFor(endWords string) []*regexp.Regexp {
	what := `(` + zoneWords + `|` + stationWords + `|place)?(` + idWords + `|name)?`
	return []*regexp.Regexp{
		regexp.MustCompile(`^\d*(?:trip|rental)?` + endWords + what + `$`),
		regexp.MustCompile(`^(?:id)?` + what + endWords + `$`),
	}
}

var (
	isStationWord = regexp.MustCompile(`^(` + stationWords + `)$`)
	hasZoneWord   = regexp.MustCompile(zoneWords)
	isTLCZoneID   = regexp.MustCompile(`(?i)^(PU|DO)LocationID$`)
	// isTripID is for names that look like an origin's, but number the trips, as London's "Rental Id" does.
	isTripID = regexp.MustCompile(`^(rental|checkout)(` + idWords + `)$`)
)

// A tripColumn is a column of trips whose name suggests places.
type tripColumn struct {
	column    int
	placeWord string // such as "station", or "" if the name has only the end
}

// findColumns returns the columns that may give an end's place. Trips with
// one place and no word for an end have it as their origin.
func findColumns(header []string, end table.End) []tripColumn {
	var found []tripColumn
	for column, name := range header {
		for _, pattern := range placeNames[end] {
			parts := pattern.FindStringSubmatch(squeeze(name))
			if parts != nil && !isTripID.MatchString(parts[0]) {
				found = append(found, tripColumn{column: column, placeWord: parts[1]})
				break
			}
		}
	}
	// Only their times tell such trips from a table of the places themselves, which has the same column of ids.
	if end == table.Origin && !slices.ContainsFunc(found, tripColumn.namesAPlace) && network.HasTripTimes(header) {
		return append(found, findColumns(header, table.NoEnd)...)
	}
	return found
}

// squeeze returns a name's words in lower case, with nothing between them.
func squeeze(name string) string { return strings.ReplaceAll(idname.Words(name), " ", "") }

// namesAPlace is false for a name such as "Departure", which may as well be a time's.
func (c tripColumn) namesAPlace() bool { return c.placeWord != "" }

// speaksOf reports whether the column's name has a word for a kind of place.
func (c tripColumn) speaksOf(kind Kind) bool {
	return c.namesAPlace() && c.placeWord != "place" && isStationWord.MatchString(c.placeWord) == (kind == Stations)
}

// isVague reports whether the column's word for a place is used for zones and stations alike.
func (c tripColumn) isVague() bool {
	return c.placeWord == "place" || strings.HasPrefix(c.placeWord, "loc")
}

// surelyNamesZones reports whether the column's name leaves no doubt that it holds zones.
func (c tripColumn) surelyNamesZones(header []string) bool {
	return c.speaksOf(Zones) && (!c.isVague() || isTLCZoneID.MatchString(header[c.column]))
}

// Columns returns the columns whose names say that they give the zone or the
// station of an end, which is [table.Origin] or [table.Destination].
func Columns(header []string, end table.End) []int {
	var columns []int
	for _, c := range findColumns(header, end) {
		if c.namesAPlace() {
			columns = append(columns, c.column)
		}
	}
	return columns
}

// NamesStations reports whether the names of some trips' columns say that they start at stations.
func NamesStations(header []string) bool {
	return slices.ContainsFunc(findColumns(header, table.Origin), func(c tripColumn) bool { return c.speaksOf(Stations) })
}

// NeedsList returns the error for trips that have no positions and no list of
// places, or nil if their names show no places either.
func NeedsList(file string, header []string) error {
	found := findColumns(header, table.Origin)
	first := slices.IndexFunc(found, tripColumn.namesAPlace)
	if first < 0 {
		return nil
	}
	name := header[found[first].column]
	kind := Zones
	remedy := "Add a file of the zones' polygons {--zones}."
	switch {
	case isTLCZoneID.MatchString(name):
		remedy = "Add the TLC's taxi zones {--zones}. They are published at " + TLCZonesURL + " (on the TLC's Trip Record Data page)."
	case found[first].speaksOf(Stations):
		kind = Stations
		remedy = "Add a list of the stations' positions, such as the operator's GBFS station_information.json, {--stations}."
	case found[first].isVague():
		remedy = "Add a file of the zones' polygons or of the stations' positions {--zones or --stations}."
	}
	return &fault.Error{
		File: file, Cause: "it has no coordinates, only the " + kind.String() + " in " + fault.Quote(name), Remedy: remedy,
	}
}
