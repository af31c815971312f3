package trips

import (
	"cmp"
	"errors"

	"curbside/internal/fault"
	"curbside/matcher/input"
	"curbside/matcher/place"
	"curbside/matcher/table"
)

// Places are the lists in which trips' ids are looked up. Either may be nil.
type Places struct {
	Zones    *place.List
	Stations *place.StationList
}

// ErrNeedsPlaces marks a file that gives only ids of places, with no list of them.
var ErrNeedsPlaces = errors.New("the trips give places by id")

// A Join says how an end's ids are looked up. The zero value is for an end that has none.
type Join struct {
	Column string // of the trips
	Key    string // the list's column that it is joined to
	Kind   place.Kind
}

// placeIDs are an end's column of ids, joined to a list.
type placeIDs struct {
	*place.Join
	list     *place.List
	stations *place.StationList // nil if the list is of zones
}

// HasCoordinates reports whether the end's positions are read from the file itself.
func (c *Columns) HasCoordinates() bool { return c.Lon >= 0 }

// ZoneOnly reports whether the end has a zone's id and no position.
func (c *Columns) ZoneOnly() bool { return c.ids != nil && c.ids.stations == nil }

// Needed returns the columns that the end is read from.
func (c *Columns) Needed() []int {
	var needed []int
	if c.HasCoordinates() {
		needed = append(needed, c.Lon, c.Lat)
	}
	if c.idColumn >= 0 {
		needed = append(needed, c.idColumn)
	}
	return needed
}

// Join returns how an end's ids are looked up.
func (f *File) Join(end End) Join {
	ids := f.Ends[end].ids
	if ids == nil {
		return Join{}
	}
	return Join{Column: f.Header[ids.Column], Key: ids.Key, Kind: ids.list.Kind}
}

// inNames returns the end as the names of columns speak of it.
func (e End) inNames() table.End {
	if e == Dropoff {
		return table.Destination
	}
	return table.Origin
}

// chosenPlace returns the column of ids that the options name for an end, or "".
func (o *Options) chosenPlace(end End) string {
	if end == Dropoff {
		return o.DropoffPlace
	}
	return o.PickupPlace
}

// NamesPlaces reports whether some names are a header with the pickups' place ids.
func (o *Options) NamesPlaces(names []string) bool {
	for _, name := range names {
		if table.IsNumber([]byte(name)) {
			return false
		}
	}
	if o.PickupPlace != "" {
		return table.Named(names, o.PickupPlace) != nil
	}
	return place.Columns(names, table.Origin) != nil
}

// idColumns returns the columns that may hold an end's place ids.
func (f *File) idColumns(end End) []int {
	if chosen := f.options.chosenPlace(end); chosen != "" {
		return table.Chosen(f.Header, chosen)
	}
	if found := place.Columns(f.Header, end.inNames()); found != nil {
		return found
	}
	// A name such as "origin" says too little, unless its values join.
	if ids, _ := f.bestJoin(end); ids != nil {
		return []int{ids.Column}
	}
	return nil
}

// byIDs returns the columns of an end that has only ids. Until they are joined,
// the first that may hold them stands in. chosen is the end's position in the options.
func (f *File) byIDs(end End, chosen input.Position) (Columns, error) {
	if chosen != (input.Position{}) {
		return Columns{}, &fault.Error{
			File:   f.String(),
			Cause:  "both coordinates and a column of ids are chosen for the " + end.Noun() + "s",
			Remedy: "Choose only one of the two.",
		}
	}
	found := f.idColumns(end)
	if found == nil {
		return Columns{}, f.noSuchColumn(f.options.chosenPlace(end))
	}
	f.Inspection.PlaceIDs = true
	f.Inspection.Use(found[0], end.Subject().Role(input.Place))
	return Columns{Locator: input.Locator{Lon: -1, Lat: -1}, idColumn: found[0]}, nil
}

// joinPlaces joins the ends that have only ids to the list that has them. If
// there are stations, it also joins the ends that have coordinates, so that a row
// whose coordinates are empty takes its station's.
func (f *File) joinPlaces() error {
	for end := range End(len(f.Ends)) {
		if f.Ends[end].HasCoordinates() {
			f.joinAsFallback(end)
			f.noteUnusedZones(end)
			continue
		}
		ids, err := f.bestJoin(end)
		if err != nil {
			return err
		}
		if ids == nil {
			return f.needsList(end)
		}
		delete(f.Inspection.Roles, f.Ends[end].idColumn)
		f.useIDs(end, ids)
	}
	return nil
}

func (f *File) useIDs(end End, ids *placeIDs) {
	f.Ends[end].ids = ids
	f.Ends[end].idColumn = ids.Column
	f.Inspection.Use(ids.Column, end.Subject().Role(input.Place))
}

// joinAsFallback leaves an end as it is if its stations cannot be told, since its coordinates will do.
// The column's name must speak of stations: the ids of zones would join them by chance.
func (f *File) joinAsFallback(end End) {
	stations := f.places.Stations
	if stations == nil {
		return
	}
	ids, _ := f.join(end, &stations.List, stations)
	if ids == nil || !ids.NameFits {
		return
	}
	f.useIDs(end, ids)
	f.Inspection.Note("The trips' own coordinates are used. An end whose coordinates are empty or 0,0 takes its station's.")
}

// noteUnusedZones adds a note if most of the first rows lack coordinates, but have zone ids that could be used.
func (f *File) noteUnusedZones(end End) {
	columns := &f.Ends[end]
	if f.places.Zones == nil || columns.ids != nil || len(f.Points(columns.Locator)) > len(f.Sample)/2 {
		return
	}
	ids, _ := f.join(end, f.places.Zones, nil)
	if ids == nil || ids.Score == 0 {
		return
	}
	f.Inspection.Note("Most of the first " + end.Noun() + "s have no coordinates. To use the zones in " +
		fault.Quote(f.Header[ids.Column]) + " instead, choose that as the column of " + end.Noun() + " places.")
}

// join returns nil if no column's name says that it has the list's ids.
func (f *File) join(end End, list *place.List, stations *place.StationList) (*placeIDs, error) {
	sample := place.Trips{File: f.String(), Header: f.Header, Sample: f.Sample}
	join, err := list.Join(sample, end.inNames(), f.options.chosenPlace(end))
	if join == nil || err != nil {
		return nil, err
	}
	return &placeIDs{Join: join, list: list, stations: stations}, nil
}

// bestJoin joins an end to the zones or to the stations, whichever fits.
// The result is nil if neither has a column to join.
func (f *File) bestJoin(end End) (*placeIDs, error) {
	places := f.places
	var toStations, toZones *placeIDs
	var stationsErr, zonesErr error
	if places.Stations != nil {
		toStations, stationsErr = f.join(end, &places.Stations.List, places.Stations)
	}
	if places.Zones != nil {
		toZones, zonesErr = f.join(end, places.Zones, nil)
	}
	err := cmp.Or(zonesErr, stationsErr) // the stations refuse any ids of zones, which says less
	switch {
	case toStations != nil && toZones != nil:
		return f.better(toStations, toZones)
	case toStations != nil && (toStations.NameFits || err == nil):
		return toStations, nil
	case toZones != nil && (toZones.NameFits || err == nil):
		return toZones, nil
	}
	return nil, err
}

// better chooses between two joins. Small ids join any list by chance, so their column's name counts first.
func (f *File) better(toStations, toZones *placeIDs) (*placeIDs, error) {
	switch {
	case toStations.NameFits: // a station says more than a zone
		return toStations, nil
	case toZones.NameFits || toZones.Score > toStations.Score:
		return toZones, nil
	case toStations.Score > toZones.Score || toStations.Score == 0:
		return toStations, nil
	}
	return nil, &fault.Error{
		File:   f.String(),
		Cause:  "the ids under " + fault.Quote(f.Header[toStations.Column]) + " fit both the zones and the stations",
		Remedy: "Put zone or station in that column's name, or leave out one of the two files.",
	}
}

// needsList is the error for an end whose ids have no list.
func (f *File) needsList(end End) error {
	problem, ok := errors.AsType[*fault.Error](place.NeedsList(f.String(), f.Header))
	if !ok {
		problem = &fault.Error{
			File:   f.String(),
			Cause:  "the ids under " + fault.Quote(f.Header[f.Ends[end].idColumn]) + " need a list of their places",
			Remedy: "Add the zones {--zones FILE} or the stations {--stations FILE}.",
		}
	}
	problem.Err = ErrNeedsPlaces
	return problem
}
