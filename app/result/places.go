package result

import (
	"math"

	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/column"
)

// A PlaceKind is a kind of thing at which a view counts ends.
type PlaceKind uint8

// The kinds of place.
const (
	NodePlace   PlaceKind = iota
	StreetPlace           // an edge, together with any that only reverses it
	ZonePlace
)

// A Place is a node, an edge or a zone, by its number.
type Place struct {
	Kind   PlaceKind
	Number int
}

// noPlace stands for the place of an end that counts at none.
const noPlace = math.MaxUint32

// NumPlaces returns how many places of a kind the view has counts for. It may be 0.
func (v *View) NumPlaces(kind PlaceKind) int {
	switch kind {
	case NodePlace:
		return len(v.NodeCounts)
	case StreetPlace:
		return len(v.EdgeCounts)
	}
	return len(v.ZoneCounts)
}

// CountAt returns how many kept ends a place has, as the tables of counts give it:
// those matched or assigned to a node, matched to a street, or lying in a zone.
func (v *View) CountAt(place Place) uint32 {
	switch place.Kind {
	case NodePlace:
		return v.NodeCounts[place.Number][density.Matched]
	case StreetPlace:
		return v.EdgeCounts[place.Number][density.Matched]
	}
	return v.ZoneCounts[place.Number].Ends
}

// placesOf returns the place at which each of a chunk's points would count if it were
// kept, or noPlace. The chunk may be of either end. The result may reuse the memory
// of buffer, and must not be changed.
func (v *View) placesOf(c *chunk, kind PlaceKind, buffer *[]uint32) []uint32 {
	if kind == ZonePlace {
		return c.zones // in which zone.None is noPlace
	}
	places := column.Resize(*buffer, len(c.rows))
	*buffer = places
	n := v.Result.Job.Network
	for number, group := range c.groups {
		from, to := c.groupRange(number)
		for i := range to - from {
			status := group.status(i, v.Radius)
			place := group.targets[i]
			switch {
			case !status.HasNode(), status == matcher.Assigned && kind == StreetPlace:
				place = noPlace
			case kind == StreetPlace:
				edge, _ := splitTarget(n, place)
				place = uint32(n.Original(edge))
			case v.OnEdges() && status == matcher.Matched:
				_, place = splitTarget(n, place)
			}
			places[from+i] = place
		}
	}
	return places
}

// NodeHours is [View.HoursAt] for a node.
func (v *View) NodeHours(node int) [24]int64 { return v.HoursAt(Place{Kind: NodePlace, Number: node}) }

// EdgeHours is [View.HoursAt] for an edge's street.
func (v *View) EdgeHours(edge int) [24]int64 {
	return v.HoursAt(Place{Kind: StreetPlace, Number: edge})
}

// ZoneHours is [View.HoursAt] for a zone.
func (v *View) ZoneHours(zone int) [24]int64 { return v.HoursAt(Place{Kind: ZonePlace, Number: zone}) }

// HoursAt divides a place's count by the hour of the pickup. It looks at every row.
func (v *View) HoursAt(wanted Place) (total [24]int64) {
	if v.NumPlaces(wanted.Kind) == 0 {
		return total
	}
	if wanted.Kind == StreetPlace {
		wanted.Number = v.Result.Job.Network.Original(wanted.Number)
	}
	byWorker := make([][24]int64, v.workers())
	buffers := make([][]uint32, v.workers())
	v.inChunks(func(worker, number int) {
		c := v.chunks[number]
		kept := v.keptIn(number)
		hours := &byWorker[worker]
		for i, place := range v.placesOf(c, wanted.Kind, &buffers[worker]) {
			if int(place) != wanted.Number || !kept.has(i) {
				continue
			}
			if hour := c.times[i].Hour(); hour < len(hours) {
				hours[hour]++
			}
		}
	})
	for _, hours := range byWorker {
		for hour, count := range hours {
			total[hour] += count
		}
	}
	return total
}
