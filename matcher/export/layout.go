package export

import (
	"slices"
	"strconv"
	"strings"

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
	places := make([][]int, len(files))
	for f, file := range files {
		for _, name := range file.Header {
			places[f] = append(places[f], l.place(name, places[f]))
		}
	}
	for f, file := range files {
		columns := slices.Repeat([]int{-1}, len(l.names))
		for column, place := range places[f] {
			columns[place] = column
		}
		l.files[file] = sources{columns, len(columns) == len(file.Header) && slices.IsSorted(columns)}
	}

	// An export can be matched again; its new results then get a suffix.
	suffix := ""
	for n := 2; slices.ContainsFunc(resultNames[:], func(name string) bool { return l.find(name+suffix, nil) >= 0 }); n++ {
		suffix = "_" + strconv.Itoa(n)
	}
	for _, name := range resultNames {
		l.names = append(l.names, name+suffix)
	}
	return l
}

// place returns the column for name, adding one if need be.
func (l *layout) place(name string, taken []int) int {
	if at := l.find(name, taken); at >= 0 {
		return at
	}
	l.names = append(l.names, name)
	return len(l.names) - 1
}

// find returns the first column called name, in any letter case, that is not taken.
func (l *layout) find(name string, taken []int) int {
	if len(taken) == len(l.names) {
		return -1
	}
	for at, have := range l.names {
		if strings.EqualFold(have, name) && !slices.Contains(taken, at) {
			return at
		}
	}
	return -1
}
