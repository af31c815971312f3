package ui

import (
	"math"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/matcher/trips"
)

// rowDetails are what the network adds to a row.
type rowDetails struct {
	// nearest names the node or the street of each end. It is "" where there is no name.
	nearest    []string
	path       []camera.Point // of its route; nil if it has none
	pathLength string
}

// detailsOf finds a row's names and its route. Both can be slow in a large network.
func detailsOf(view *result.View, row *result.Row) rowDetails {
	n := view.Job().Network
	d := rowDetails{nearest: make([]string, len(row.Ends))}
	for end, m := range row.Ends {
		switch {
		case m.NodeID == "":
		case view.OnEdges() && isMeasured(m):
			d.nearest[end] = n.EdgeTitle(int(m.Edge))
		default:
			if title := n.NodeTitle(int(m.NodeNumber)); title != "Node "+m.NodeID {
				d.nearest[end] = title
			}
		}
	}
	if !hasRouteEnds(view, row) {
		return d
	}
	if path, found := view.Job().Router.Path(row.Ends[trips.Pickup].NodeNumber, row.Ends[trips.Dropoff].NodeNumber); found {
		d.pathLength = phrase.Roughly(uint32(min(path.Centimetres, math.MaxUint32)))
		for _, point := range path.Line {
			d.path = append(d.path, camera.Project(point))
		}
	}
	return d
}

// hasRouteEnds reports whether trips are routed, and a row has a node at both ends.
func hasRouteEnds(view *result.View, row *result.Row) bool {
	return view.Job().Routes.On && row.Ends[trips.Pickup].Status.HasNode() && row.Ends[trips.Dropoff].Status.HasNode()
}

// isMeasured reports whether an end has a nearest node or street, and a distance to it.
func isMeasured(m result.Match) bool { return m.Status.HasNearest() && m.NodeID != "" }
