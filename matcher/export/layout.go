package export

import (
	"slices"
	"strconv"

	"curbside/matcher/table"
	"curbside/matcher/trips"
)

var resultNames = [...]string{"pickup_node_id", "pickup_nearest_id", "pickup_distance_m", "pickup_status"}

// A layout is the columns of an export: those of all its files, joined by
// name, and then the results.
type layout struct {
	names []string
	files map[*trips.File]sources
}

// sources says which of a file's columns fills each original column of the
// export; -1 for one that the file lacks.
type sources struct {
	columns []int
	same    bool // they are all the file's columns, in its order
}

func newLayout(files []*trips.File) layout {
	l := layout{files: map[*trips.File]sources{}}
	var joined table.Union
	places := make([][]int, len(files))
	for f, file := range files {
		places[f] = joined.Add(file.Header)
	}
	l.names = joined.Names
	for f, file := range files {
		columns := slices.Repeat([]int{-1}, len(l.names))
		for column, place := range places[f] {
			columns[place] = column
		}
		l.files[file] = sources{columns, len(columns) == len(file.Header) && slices.IsSorted(columns)}
	}

	// An export can be matched again; its new results then get a suffix.
	suffix := ""
	for n := 2; slices.ContainsFunc(resultNames[:], func(name string) bool { return joined.Has(name + suffix) }); n++ {
		suffix = "_" + strconv.Itoa(n)
	}
	for _, name := range resultNames {
		l.names = append(l.names, name+suffix)
	}
	return l
}
