package saved

import (
	"slices"

	"github.com/paulmach/orb"

	"curbside/app/exporter/tables"
	"curbside/app/settings"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// This file is the format. Users keep these files, so a key keeps its name and
// its meaning. A key that is left out has its default, so one may be added
// within a version: an older program then refuses only the files that use it.
const (
	versionKey = "curbside_analysis"
	version    = 1
)

// format ties the keys to an analysis that is kept in a folder.
func (a *Analysis) format(dir folder) value {
	s := &a.Settings
	return object(
		key(versionKey, always(new(version))),
		key("network", object(slices.Concat(
			[]member{key("path", dir.path(&s.NetworkPath))},
			networkKeys(&s.NetworkOptions, dir),
			[]member{key("added_nodes", list(&s.AddedNodes, point))},
		)...)),
		key("zones", object(slices.Concat(
			[]member{key("path", dir.path(&s.ZonesPath)), key("id", plain(&s.ZoneOptions.ID)), key("wkt", plain(&s.ZoneOptions.Geometry))},
			readingKeys(&s.ZoneOptions.Options),
		)...)),
		key("stations", object(slices.Concat(
			[]member{key("path", dir.path(&s.StationsPath)), key("id", plain(&s.StationOptions.ID))},
			positionKeys("", &s.StationOptions.Position),
			readingKeys(&s.StationOptions.Options),
		)...)),
		key("trips", object(slices.Concat(
			[]member{key("paths", list(&s.TripPaths, dir.pattern))},
			tripKeys(&s.TripOptions),
		)...)),
		key("matching", matching(s)),
		key("filter", filter(&s.Filter, dir)),
		key("compare", worded(&s.Compare, clock.ParseOverride, clock.Override.String)),
		key("added_columns", list(&s.AddedColumns, addedColumn)),
		key("export", outputs(&a.Export, &a.ExportRows, dir)),
		key("map", checked(mapView(&a.Map, dir), a.Map.checkBounds)),
		key("files", list(&a.stamps, func(s *stamp) value { return fileStamp(s, dir) })),
	)
}

func positionKeys(prefix string, p *input.Position) []member {
	return []member{
		key(prefix+"lon", plain(&p.Lon)),
		key(prefix+"lat", plain(&p.Lat)),
		key(prefix+"wkt", plain(&p.Geometry)),
	}
}

func readingKeys(o *input.Options) []member {
	return []member{
		key("swap", plain(&o.Swap)),
		key("crs", plain(&o.CRS)),
		key("separator", worded(&o.Separator, settings.ParseSeparator, table.SeparatorName)),
		key("header", worded(&o.Header, settings.ParseHeader, settings.FormatHeader)),
		key("quotes", oneOf(&o.Quotes, settings.QuoteRules)),
		key("encoding", plain(&o.Encoding)),
		key("layer", plain(&o.Layer)),
	}
}

func networkKeys(o *network.Options, dir folder) []member {
	return slices.Concat(positionKeys("", &o.Position), readingKeys(&o.Options), positionKeys("to_", &o.To), []member{
		key("id", plain(&o.ID)),
		key("to_id", plain(&o.ToID)),
		key("edges", dir.path(&o.Edges)),
		key("edges_from", plain(&o.EdgesFrom)),
		key("edges_to", plain(&o.EdgesTo)),
		key("direction", oneOf(&o.Direction, directions)),
	})
}

var directions = settings.Choice[network.Direction]{
	network.Unstated: "", network.Forward: "forward", network.Backward: "", network.TwoWay: "both",
}

func tripKeys(o *trips.Options) []member {
	return slices.Concat(positionKeys("", &o.Position), readingKeys(&o.Options), positionKeys("dropoff_", &o.Dropoff), []member{
		key("time", plain(&o.Time)),
		key("date_order", oneOf(&o.DateOrder, settings.DateOrders)),
		key("timezone", plain(&o.Timezone)),
		key("dropoffs", plain(&o.Dropoffs)),
		key("dropoff_time", plain(&o.DropoffTime)),
		key("pickup_place", plain(&o.PickupPlace)),
		key("dropoff_place", plain(&o.DropoffPlace)),
	})
}

func matching(s *settings.Settings) value {
	return object(
		key("radius_m", checked(always(&s.RadiusMetres), func() error { return matcher.CheckRadius(s.RadiusMetres) })),
		key("snap_to_edges", plain(&s.Snap.Edges)),
		key("snap_where", plain(&s.Snap.Where)),
		key("connected", plain(&s.Snap.Connected)),
		key("carry", list(&s.Snap.Carry, always)),
		key("seed", always(&s.Seed)),
		key("routes", plain(&s.Routes.On)),
		key("weight", plain(&s.Routes.Weight)),
		key("end", oneOf(&s.End, settings.Ends)),
		key("threads", between(&s.Threads, 0, matcher.MaxThreads)),
	)
}

func filter(f *matcher.Filter, dir folder) value {
	within := &f.Within
	return object(append(periodKeys(&f.Period),
		key("where", plain(&f.Where)),
		key("only", statuses(&f.Skip)),
		key("only_pickup", statuses(&f.SkipAt[trips.Pickup])),
		key("only_dropoff", statuses(&f.SkipAt[trips.Dropoff])),
		key("within", checked(object(
			key("path", dir.path(&within.Path)),
			key("shape", plain(&within.Shape)),
			key("zones", plain(&within.Zones)),
			key("end", oneOf(&within.End, settings.Ends)),
		), func() error { return checkShape(*within) })),
	)...)
}

func periodKeys(p *clock.Period) []member {
	return []member{
		key("from", worded(&p.From, clock.ParseDay, clock.Day.String)),
		key("to", worded(&p.To, clock.ParseDay, clock.Day.String)),
		key("days", worded(&p.SkipWeekdays, clock.ParseWeekdays, clock.FormatWeekdays)),
		key("hours", worded(&p.SkipHours, clock.ParseHours, clock.FormatHours)),
	}
}

func addedColumn(added *matcher.Added) value {
	return object(key("name", always(&added.Name)), key("formula", always(&added.Formula)))
}

func outputs(o *settings.Outputs, rows *ExportRows, dir folder) value {
	var tablePaths []member
	for _, summary := range tables.All {
		tablePaths = append(tablePaths, key(summary.Key, tablePath(o, summary.Key, dir)))
	}
	return object(
		key("rows", dir.output(&o.Rows)),
		key("tables", object(tablePaths...)),
		key("record", dir.output(&o.Record)),
		key("columns", list(&o.Columns, always)),
		key("ids_only", plain(&o.IDsOnly)),
		key("split", between(&o.Split, 0, 1<<53)),
		key("interval", worded(&o.Interval, clock.ParseInterval, clock.Interval.String)),
		key("no_header", plain(&o.NoHeader)),
		key("verbatim", plain(&o.Verbatim)),
		key("only", statuses(&rows.Skip)),
		key("unmatched_points", plain(&rows.UnmatchedPoints)),
		key("carry", list(&rows.Carry, always)),
	)
}

func mapView(m *Map, dir folder) value {
	figure := &m.Figure
	return object(
		key("south_west", unlessZero(&m.Bounds.Min, point(&m.Bounds.Min))),
		key("north_east", unlessZero(&m.Bounds.Max, point(&m.Bounds.Max))),
		key("layers", list(&m.Layers, always)),
		key("from_node", plain(&m.FromNode)),
		key("from_zone", plain(&m.FromZone)),
		key("basemap", basemap(&m.Basemap, dir)),
		key("figure", object(
			key("title", plain(&figure.Title)),
			key("width", between(&figure.Width, 0, maxFigureSide)),
			key("height", between(&figure.Height, 0, maxFigureSide)),
			key("paper", plain(&figure.Paper)),
			key("dpi", between(&figure.DPI, 0, maxFigureSide)),
			key("legend", plain(&figure.Legend)),
			key("fit", plain(&figure.Fit)),
			key("scale", between(&figure.Scale, 0, maxFigureScale)),
			key("dark", plain(&figure.Dark)),
		)),
	)
}

func fileStamp(s *stamp, dir folder) value {
	return object(
		key("role", always(&s.role)),
		key("path", inWords(&s.path, dir.resolve, dir.relative)),
		key("bytes", always(&s.bytes)),
		key("fingerprint", always(&s.fingerprint)),
		key("crc32", plain(&s.checksum)),
	)
}

func point(p *orb.Point) value { return inWords(p, settings.ParsePoint, settings.FormatPoint) }
