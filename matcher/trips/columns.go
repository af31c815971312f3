package trips

import (
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// locate finds the columns of each end that is wanted.
func (f *File) locate() error {
	f.Inspection.OfTrips = true
	pickup, err := f.findPickup()
	if err != nil {
		return err
	}
	endsAreIDs := !pickup.HasCoordinates() && f.idColumns(Dropoff) != nil
	f.Inspection.HasDropoffs = f.hasDropoffCoordinates(pickup) || endsAreIDs || f.options.DropoffPlace != ""
	f.Ends = []Columns{pickup}
	located := slices.Concat(pickup.Needed(),
		table.Find(f.Header, table.Destination, table.Lon), table.Find(f.Header, table.Destination, table.Lat))
	if !pickup.HasCoordinates() {
		located = append(located, f.idColumns(Dropoff)...)
	}
	if f.options.Dropoffs {
		dropoff, err := f.findDropoff(pickup)
		if err != nil {
			return err
		}
		f.Ends = append(f.Ends, dropoff)
		located = append(located, dropoff.Needed()...)
	}

	// With nothing but coordinates or ids, a line of separators is a trip without them.
	others := 0
	for column, name := range f.Header {
		if name != "" && !slices.Contains(located, column) {
			others++
		}
	}
	f.KeepEmptyRows = f.KeepEmptyRows || others == 0
	if f.hasDecimalCommas(pickup) {
		f.Grouping = '.'
	}
	return nil
}

// findPickup takes the pickups' coordinates, unless the options name their ids or the file has only those.
func (f *File) findPickup() (Columns, error) {
	hasCoordinates := f.options.Position != (input.Position{}) || f.Has(table.Origin) || f.Has(table.NoEnd)
	if f.options.PickupPlace != "" || !hasCoordinates && f.idColumns(Pickup) != nil {
		return f.byIDs(Pickup, f.options.Position)
	}
	// Never half of each: start_lon with a bare lat is not one position.
	end := table.NoEnd
	if f.Has(table.Origin) {
		end = table.Origin
	}
	const remedy = "Choose the columns {--lon and --lat, or --pickup-place for ids of zones or stations}."
	l, err := f.Locate(f.options.Position, end, input.Pickup, remedy)
	if err != nil {
		return Columns{}, err
	}
	return Columns{Locator: l, idColumn: -1}, f.CheckNotBothSwapped()
}

func (f *File) hasDropoffCoordinates(pickup Columns) bool {
	return f.options.Dropoff != (input.Position{}) || f.Has(table.Destination) || f.holdsLines(pickup)
}

// holdsLines reports whether the pickups are the first points of lines.
func (f *File) holdsLines(pickup Columns) bool {
	return pickup.HasCoordinates() && f.HoldsLines(pickup.Locator)
}

// findDropoff is findPickup for the drop-offs.
func (f *File) findDropoff(pickup Columns) (Columns, error) {
	if f.options.DropoffPlace != "" || !f.hasDropoffCoordinates(pickup) && f.idColumns(Dropoff) != nil {
		return f.byIDs(Dropoff, f.options.Dropoff)
	}
	if !pickup.HasCoordinates() && !f.hasDropoffCoordinates(pickup) {
		_, err := f.One(nil, "drop-off zone or station", "Match only the pickups, or choose its column {--dropoff-place}.")
		return Columns{}, err
	}
	l, err := f.locateDropoff(pickup)
	return Columns{Locator: l, idColumn: -1}, err
}

func (f *File) locateDropoff(pickup Columns) (input.Locator, error) {
	const remedy = "Match only the pickups, or choose the drop-off columns {--dropoff-lon and --dropoff-lat}."
	if f.options.Dropoff != (input.Position{}) || f.Has(table.Destination) || !f.holdsLines(pickup) {
		l, err := f.Locate(f.options.Dropoff, table.Destination, input.Dropoff, remedy)
		if err != nil || !l.Overlaps(pickup.Locator) {
			return l, err
		}
	}
	if !f.holdsLines(pickup) {
		return input.Locator{}, &fault.Error{
			File:   f.String(),
			Cause:  "the drop-offs have no columns apart from the pickups'",
			Remedy: remedy,
		}
	}
	f.Inspection.Use(pickup.Lon, input.Pickup.Role(input.Line))
	return pickup.AtLineEnd(), nil
}
