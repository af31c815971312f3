package ui

import (
	"cmp"
	"context"

	"curbside/matcher/input"
)

func (w *window) showZoneDetails() {
	a := w.analysis
	draft := a.ZoneOptions
	d := w.newDetails(&draft.Options)
	d.newReader = func() func(context.Context) (findings, error) {
		read := a.ZonesReader(draft)
		return func(ctx context.Context) (findings, error) {
			zones, inspection, err := read(ctx)
			found := findings{inspection: cmp.Or(inspection, new(input.Inspection))}
			if zones != nil {
				found.facts = zones.Facts()
				found.idColumn = zones.IDColumn
			}
			return found, err
		}
	}
	d.newGroup()
	d.addID(&draft.ID)
	addList(d, d.columnList("Polygons", input.Node.Role(input.Geometry), d.isTable, &draft.Geometry))
	d.addAxes()
	d.show("How "+fileNames(a.ZonesPath)+" is read", func() {
		a.SetZones(a.ZonesPath, draft)
		a.Match()
	})
}

func (w *window) showStationDetails() {
	a := w.analysis
	draft := a.StationOptions
	d := w.newDetails(&draft.Options)
	d.newReader = func() func(context.Context) (findings, error) {
		read := a.StationsReader(draft)
		return func(ctx context.Context) (findings, error) {
			stations, inspection, err := read(ctx)
			found := findings{inspection: cmp.Or(inspection, new(input.Inspection))}
			if stations != nil {
				found.idColumn = stations.IDColumn
			}
			return found, err
		}
	}
	d.addPosition("", input.Node, &draft.Position, d.hasPositionColumns)
	d.addID(&draft.ID)
	d.newGroup()
	d.addAxes()
	d.show("How "+fileNames(a.StationsPath)+" is read", func() {
		a.SetStations(a.StationsPath, draft)
		a.Match()
	})
}

// addPlaceColumn adds the choice of the trips' column that names an end's zone
// or station. Choosing one takes the place of any chosen position.
func (d *details) addPlaceColumn(whose string, subject input.Subject, value *string, position *input.Position, applies func() bool) {
	list := d.columnList("Or "+whose+"zone or station", subject.Role(input.Place), applies, value)
	list.onChosen = func() { *position = input.Position{} }
	addList(d, list)
}
