// Package place joins trips to the zones or stations that they name.
//
// A [List] is the places, with every column by which trips may know them.
// [List.Join] chooses the trips' column and the list's, and its [Index] then
// finds each cell's place. Package zone reads lists of polygons, and
// [LoadStations] lists of points.
package place

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"curbside/matcher/input"
)

// A List is some zones or stations, numbered from 0 in the order in which their
// file first names them. It never changes, and is safe for concurrent use.
type List struct {
	Kind  Kind
	IDs   []string // as the file spells them
	Names []string // "" for a place that has none

	// IDColumn is the column that the ids are from, or "" if they are numbers of our own.
	IDColumn string
	// NameColumn is the column that the names are from, or "".
	NameColumn string

	// These say where the list came from, as a network's do.
	Path       string
	Seen       os.FileInfo
	Others     []string
	OthersSeen []os.FileInfo
	Inspection *input.Inspection

	keys  []key // the first is the one that the features were grouped by
	idKey int   // that of IDs
}

// UseInspection gives the list the inspection of its file, and marks its columns
// there. Whatever a network's reader has said of nodes is then said of the places.
func (l *List) UseInspection(inspection *input.Inspection) {
	l.Inspection = inspection
	subject := input.Zone
	if l.Kind == Stations {
		subject = input.Station
		inspection.Nodes = ""
	}
	maps.DeleteFunc(inspection.Roles, func(_ int, role input.Role) bool { return role == input.Node.Role(input.ID) })
	for column, role := range inspection.Roles {
		if role.Subject == input.Node {
			inspection.Use(column, subject.Role(role.Attribute))
		}
	}
	use := func(name string, attribute input.Attribute) {
		if column := slices.Index(inspection.Header, name); column >= 0 && name != "" {
			inspection.Use(column, subject.Role(attribute))
		}
	}
	use(l.NameColumn, input.Name)
	use(l.IDColumn, input.ID)
	inspection.Notes = slices.DeleteFunc(inspection.Notes, func(note string) bool { return strings.HasPrefix(note, "The node ids") })
	for i, note := range inspection.Notes {
		inspection.Notes[i] = strings.Replace(note, "Nodes skipped", "Stations skipped", 1)
	}
}

// Len returns the number of places.
func (l *List) Len() int { return len(l.IDs) }

// DescribeCount returns the number of places for a person to read, and says if their ids are numbers of our own.
func (l *List) DescribeCount() string {
	count := humanize.Comma(int64(l.Len()))
	if l.IDColumn == "" {
		count += ", numbered from 0"
	}
	return count
}

// Title returns a place's name or, if it has none, words such as "Zone 7".
func (l *List) Title(place int) string {
	if l.Names[place] != "" {
		return l.Names[place]
	}
	noun := l.Kind.noun()
	return strings.ToUpper(noun[:1]) + noun[1:] + " " + l.IDs[place]
}

// Find returns the number of the place with an id, as an [Index] finds it.
func (l *List) Find(id string) (uint32, bool) {
	place := l.keys[l.idKey].index().Find([]byte(id))
	return place, IsFound(place)
}

// Spell returns an id as the list spells it, such as 030 for 30, or unchanged if no place has it.
func (l *List) Spell(id string) string {
	place, found := l.Find(id)
	if !found {
		return id
	}
	return l.IDs[place]
}
