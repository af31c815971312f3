package aggregate

import (
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
)

// ZoneOD is [OD] between the job's zones. It counts every kept trip that has
// both ends in a zone, whatever their statuses.
func ZoneOD(job matcher.Job, interval clock.Interval) Summariser {
	return &zoneOD{newODCounts(byZone, job.Zones.IDs, interval)}
}

type zoneOD struct{ *odCounts }

func (*zoneOD) Holds() string { return "zone-to-zone counts" }

func (c *zoneOD) Columns() []column.Column {
	columns := c.odCounts.Columns()
	columns[0].Name = "origin_zone"
	columns[1].Name = "destination_zone"
	return columns
}
