package export

import (
	"path/filepath"
	"slices"
	"strconv"

	"curbside/matcher"
	"curbside/matcher/table"
)

// fileColumn says which file a row came from, when there are several.
const fileColumn = "source_file"

var resultNames = []string{"pickup_node_id", "pickup_nearest_id", "pickup_distance_m", "pickup_status"}

// A layout is the columns of an export: those of all its files, joined by
// name, and then the results.
type layout struct {
	names []string
	files []sources
}

// sources says which of a file's columns fills each original column of the
// export; -1 for one that the file lacks.
type sources struct {
	columns []int
	same    bool   // they are all the file's columns, in its order
	name    []byte // for fileColumn, if there is one
}

func newLayout(files []matcher.FileInfo) layout {
	var joined table.Union
	places := make([][]int, len(files))
	for f, file := range files {
		places[f] = joined.Add(file.Header)
	}
	l := layout{names: joined.Names}
	for f, file := range files {
		columns := slices.Repeat([]int{-1}, len(l.names))
		for column, place := range places[f] {
			columns[place] = column
		}
		l.files = append(l.files, sources{columns: columns, same: len(columns) == len(file.Header) && slices.IsSorted(columns)})
	}
	if len(files) > 1 {
		l.names = append(l.names, unused(&joined, fileColumn)...)
		for f, name := range ShortNames(files) {
			l.files[f].name = []byte(name)
		}
	}
	l.names = append(l.names, unused(&joined, resultNames...)...)
	return l
}

// unused gives names a suffix if the files have any of them, as an export that
// is matched again does.
func unused(columns *table.Union, names ...string) []string {
	free := slices.Clone(names)
	for n := 2; slices.ContainsFunc(free, columns.Has); n++ {
		for i, name := range names {
			free[i] = name + "_" + strconv.Itoa(n)
		}
	}
	return free
}

// ShortNames names files without their folders, unless they need them to differ.
func ShortNames(files []matcher.FileInfo) []string {
	short, full := make([]string, len(files)), make([]string, len(files))
	for i, file := range files {
		short[i], full[i] = filepath.Base(file.String()), file.String()
	}
	if len(slices.Compact(slices.Sorted(slices.Values(short)))) < len(files) {
		return full
	}
	return short
}
