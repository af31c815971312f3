package network

import (
	"curbside/matcher/table"
)

// findLocationType returns the column that says what each row of GTFS's
// stops.txt is, or noColumn if the names are not that file's.
func findLocationType(names []string) int {
	found := append(table.Named(names, "location_type"), table.Named(names, "location_t")...) // as a Shapefile cuts it
	if len(found) != 1 || table.Named(names, "stop_id") == nil {
		return noColumn
	}
	return found[0]
}

// isStop reports whether a GTFS location type is that of a stop or a station.
// The others are entrances, and places within a station.
func isStop(locationType []byte) bool {
	number, kind := table.Number(locationType)
	return kind != table.Numeric || number == 0 || number == 1
}
