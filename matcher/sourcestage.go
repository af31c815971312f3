package matcher

import (
	"path/filepath"
	"slices"
	"strings"

	"curbside/matcher/column"
	"curbside/matcher/trips"
)

// sourceStage gives the columns of the trip files, joined by name, and then
// those that their paths give: partitions, and each file's name if there are several.
type sourceStage struct{}

func (sourceStage) Declare(layout *Layout, _ *Job) error {
	layout.joinFiles()
	layout.addPartitions()
	if len(layout.Files) > 1 {
		index := len(layout.Columns)
		layout.Add(Column{Column: column.Column{Name: "source_file"}})
		layout.setPathValues(index, ShortNames(layout.Files))
	}
	return nil
}

// Run reads the positions of the ends.
func (sourceStage) Run(b *Batch) {
	for end := range b.Ends {
		b.Ends[end].Read(b.File, trips.End(end), b.Rows)
	}
}

// joinFiles adds the files' own columns, and sets Sources.
func (l *Layout) joinFiles() {
	joined := make([][]int, len(l.Files)) // for each file, the layout's column for each of its own
	for number, file := range l.Files {
		joined[number] = l.names.Add(file.Header)
	}
	for index, name := range l.names.Names {
		l.Columns = append(l.Columns, Column{
			Column:  column.Column{Name: name},
			Origin:  FromFile,
			NewFill: func() Fill { return fillFromFile(index) },
		})
	}
	for _, indexes := range joined {
		sources := slices.Repeat([]int{-1}, len(l.Columns))
		for source, index := range indexes {
			sources[index] = source
		}
		l.Sources = append(l.Sources, sources)
	}
}

// addPartitions gives each partition key a column, joined by name with the files' own.
func (l *Layout) addPartitions() {
	values := map[int][]string{} // by column, and then by file
	for number, file := range l.Files {
		for _, partition := range file.Partitions {
			index := slices.IndexFunc(l.Columns, func(c Column) bool { return strings.EqualFold(c.Name, partition.Name) })
			if index < 0 {
				index = len(l.Columns)
				l.Add(Column{Column: column.Column{Name: partition.Name}})
			}
			if l.Source(number, index) >= 0 {
				continue
			}
			if values[index] == nil {
				values[index] = make([]string, len(l.Files))
			}
			values[index][number] = partition.Value
		}
	}
	for index, byFile := range values {
		l.setPathValues(index, byFile)
	}
}

// setPathValues gives a column one value for each file that does not have the column itself.
func (l *Layout) setPathValues(index int, byFile []string) {
	dictionary := column.NewDictionary(byFile)
	l.Columns[index].Origin = FromPath
	l.Columns[index].NewFill = func() Fill {
		labels := &column.Labels{Dictionary: dictionary}
		fromFile := fillFromFile(index)
		return func(b *Batch) column.Vector {
			if b.fileHas(index) {
				return fromFile(b)
			}
			labels.Codes = column.Resize(labels.Codes, b.Len())
			for row := range labels.Codes {
				labels.Codes[row] = uint32(b.FileNumber)
			}
			return labels
		}
	}
}

// fileHas reports whether the batch's file has one of the layout's columns itself.
func (b *Batch) fileHas(index int) bool { return b.Layout.Source(b.FileNumber, index) >= 0 }

// fillFromFile gives a file's own values for one of the layout's columns.
func fillFromFile(index int) Fill {
	fields := new(trips.Fields)
	return func(b *Batch) column.Vector {
		fields.Set(b.File, b.Rows, b.Layout.Source(b.FileNumber, index))
		return fields
	}
}

// ShortNames names files without their folders, unless they need them to differ.
func ShortNames(files []FileInfo) []string {
	var short, full []string
	for _, file := range files {
		short = append(short, filepath.Base(file.String()))
		full = append(full, file.String())
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(short)))
	if len(distinct) < len(files) {
		return full
	}
	return short
}
