package trips

import (
	"slices"

	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/table"
)

// Columns names the pickup's columns. One that is left empty is found by what
// its name means.
type Columns struct {
	Lon, Lat, Time string
	DateOrder      clock.Order // if unknown, the dates themselves must show it
}

// find returns the candidates for longitude and latitude, by [table.Part].
func (c Columns) find(header []string) (found [2][]int) {
	// Never half of each: start_lon with a bare lat is not one position.
	end := table.NoEnd
	if table.Find(header, table.Origin, table.Lon) != nil || table.Find(header, table.Origin, table.Lat) != nil {
		end = table.Origin
	}
	for part, name := range [...]string{table.Lon: c.Lon, table.Lat: c.Lat} {
		if name != "" {
			found[part] = table.Named(header, name)
		} else {
			found[part] = table.Find(header, end, table.Part(part))
		}
	}
	return found
}

func (c Columns) isHeader(names []string) bool {
	found := c.find(names)
	return found[table.Lon] != nil && found[table.Lat] != nil
}

func (f *File) findColumns(names Columns) (err error) {
	found := names.find(f.Header)
	if found[table.Lon] == nil && names.Lon == "" && table.Named(f.Header, "PULocationID") != nil {
		return &fault.Error{
			File:   f.Path,
			Cause:  "TLC files with PULocationID give taxi zones and have no coordinates",
			Remedy: "Use a file from June 2016 or earlier that has pickup longitude and latitude.",
		}
	}
	if f.Lon, err = f.one(found[table.Lon], table.Lon, names.Lon); err != nil {
		return err
	}
	if f.Lat, err = f.one(found[table.Lat], table.Lat, names.Lat); err != nil {
		return err
	}
	if f.Lon == f.Lat {
		return &fault.Error{
			File:   f.Path,
			Cause:  fault.Quote(f.Header[f.Lon]) + " cannot be both the longitude and the latitude",
			Remedy: "Name two different columns with --lon and --lat.",
		}
	}
	// With nothing but coordinates, a line of separators is a trip without them.
	f.KeepEmptyRows = len(slices.DeleteFunc(slices.Clone(f.Header), func(name string) bool { return name == "" })) ==
		2+f.dropoffColumns()
	return nil
}

func (f *File) one(found []int, part table.Part, name string) (int, error) {
	if name != "" {
		return f.One(found, "column "+fault.Quote(name), "Check the name given with --lon or --lat.")
	}
	return f.One(found, "pickup "+part.String(),
		"Name the two columns pickup_longitude and pickup_latitude, or choose them with --lon and --lat on the command line.")
}

// dropoffColumns counts the drop-off coordinate columns that are not being matched.
func (f *File) dropoffColumns() int {
	found := append(table.Find(f.Header, table.Destination, table.Lon), table.Find(f.Header, table.Destination, table.Lat)...)
	return len(slices.DeleteFunc(found, func(column int) bool { return column == f.Lon || column == f.Lat }))
}
