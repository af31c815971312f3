package saved

import (
	"errors"
	"fmt"
	"strings"

	"github.com/paulmach/orb"

	"curbside/app/settings"
	"curbside/mapview/tiles"
	"curbside/matcher"
)

// Limits on a figure, beyond any that is drawn.
const (
	maxFigureSide  = 1 << 14
	maxFigureScale = 16
)

func oneOf[T ~uint8](field *T, choice settings.Choice[T]) value {
	return worded(field, choice.Parse, choice.Format)
}

// between returns a number that must lie in a range.
func between[T int | int64 | float64](field *T, least, most T) value {
	return checked(plain(field), func() error {
		if *field < least || *field > most {
			return fmt.Errorf("the number must be from %v to %v", least, most)
		}
		return nil
	})
}

// statuses returns a set of skipped statuses, which is written as the list of the others.
func statuses(skip *matcher.StatusSet) value {
	format := func(skip matcher.StatusSet) string { return settings.FormatKept(skip, matcher.AllStatuses) }
	return worded(skip, settings.ParseKept, format)
}

// checkShape returns an error if the key "shape" holds anything but a box or WKT.
// A path there would not be relative to the analysis.
func checkShape(within matcher.Within) error {
	if within.Shape == "" {
		return nil
	}
	if within.Path != "" {
		return errors.New("there is both a path and a shape")
	}
	parsed, err := matcher.ParseWithin(within.Shape)
	if err == nil && parsed.Shape == "" {
		return errors.New("the shape is neither W,S,E,N nor WKT")
	}
	return err
}

func tablePath(o *settings.Outputs, table string, dir folder) value {
	path := o.Tables[table]
	return checked(dir.output(&path), func() error {
		o.SetTable(table, path)
		return nil
	})
}

// basemap keeps a basemap only if it is none, or is on a disk.
func basemap(b *tiles.Basemap, dir folder) value {
	format := func(location string) string {
		if strings.EqualFold(location, tiles.None) {
			return tiles.None
		}
		return dir.relativeOtherThan(tiles.None, location)
	}
	parse := func(location string) (string, error) {
		if location == tiles.None {
			return location, nil
		}
		if isURL(location) || location == "" {
			return "", nil
		}
		return dir.resolveNearby(location)
	}
	stored := object(key("location", worded(&b.Location, parse, format)), key("attribution", plain(&b.Attribution)))
	encode := func() ([]byte, error) {
		if b.Location == "" || isURL(b.Location) {
			return nil, nil
		}
		return stored.encode()
	}
	return checked(value{encode: encode, decode: stored.decode}, func() error {
		if b.Location == "" {
			b.Attribution = "" // it is not the credit of the user's own basemap
		}
		return nil
	})
}

func isURL(location string) bool { return strings.Contains(location, "://") }

func (m *Map) checkBounds() error {
	if m.Bounds != (orb.Bound{}) && m.Bounds.Bottom() >= m.Bounds.Top() {
		return errors.New("south_west does not lie south of north_east")
	}
	return nil
}
