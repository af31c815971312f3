package network

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/osm"
	"github.com/paulmach/osm/osmpbf"
	"github.com/paulmach/osm/osmxml"

	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/nearest"
	"curbside/matcher/parallel"
)

// drivable reports whether a way is a public road for cars. As in OSMnx's
// "drive" networks, service roads are not.
func drivable(tags osm.Tags) bool {
	roads := []string{"motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "living_street", "road"}
	// The most particular access tag decides.
	access := cmp.Or(tags.Find("motorcar"), tags.Find("motor_vehicle"), tags.Find("vehicle"), tags.Find("access"))
	return slices.Contains(roads, strings.TrimSuffix(tags.Find("highway"), "_link")) && tags.Find("area") != "yes" &&
		access != "no" && access != "private"
}

type osmNode struct {
	id    osm.NodeID
	point orb.Point
}

// readOSM gives the junctions and ends of drivable roads.
func readOSM(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	// PBF is read twice, ways and then nodes, so as to hold only the nodes that
	// roads use. XML is too slow for that, and never has so many.
	var ways [][]osm.NodeID
	var nodes []osmNode
	positions := map[osm.NodeID]orb.Point{}
	see := func(object osm.Object) {
		switch object := object.(type) {
		case *osm.Way:
			if drivable(object.Tags) {
				ways = append(ways, object.Nodes.NodeIDs())
				for _, node := range object.Nodes {
					positions[node.ID] = nowhere
				}
			}
		case *osm.Node:
			if _, used := positions[object.ID]; used || file.Format == input.OSMXML {
				nodes = append(nodes, osmNode{object.ID, object.Point()})
			}
		}
	}
	if err := scanOSM(ctx, file, false, see); err != nil {
		return nil, err
	}
	if ways == nil || file.Format == input.OSMPBF && !file.Rereadable() {
		return nil, &fault.Error{File: b.name, Cause: "it has no drivable roads, or is a pipe", Remedy: "Choose an OSM file that has ways tagged highway."}
	}
	if file.Format == input.OSMPBF {
		again, err := input.Open(ctx, file.Source)
		if err != nil {
			return nil, err
		}
		defer again.Close()
		if err := scanOSM(ctx, again, true, see); err != nil {
			return nil, err
		}
	}
	for _, node := range nodes {
		if _, used := positions[node.id]; used {
			positions[node.id] = node.point
		}
	}

	// A way that leaves the extract ends at its last node inside.
	l, found := &layer{where: counting("node"), hasIDs: true}, junctions[osm.NodeID]{}
	absent := func(id osm.NodeID) bool { return !nearest.Valid(positions[id]) }
	for _, way := range ways {
		for len(way) > 0 {
			end := slices.IndexFunc(way, absent)
			if end < 0 {
				end = len(way)
			}
			found.add(len(l.lines), way[:end])
			var path orb.LineString
			for _, id := range way[:end] {
				path = append(path, positions[id])
			}
			l.lines, way = append(l.lines, line{LineString: path}), way[min(end+1, len(way)):]
		}
	}
	for _, node := range nodes {
		if id := node.id; found.has(id) {
			l.points = append(l.points, point{positions[id], strconv.FormatInt(int64(id), 10), int(id)})
		}
	}
	b.Survey.Nodes = "the junctions and ends of its drivable roads"
	return l, nil
}

func scanOSM(ctx context.Context, file *input.File, nodes bool, see func(osm.Object)) error {
	text := &featureReader{Reader: file, name: file.String()}
	var scanner osm.Scanner = osmxml.New(ctx, text)
	if file.Format == input.OSMPBF {
		pbf := osmpbf.New(ctx, file, parallel.Cores)
		pbf.SkipNodes, pbf.SkipWays, pbf.SkipRelations = !nodes, nodes, true
		scanner = pbf
	}
	for scanner.Scan() {
		see(scanner.Object())
		text.ended()
	}
	return cmp.Or(scanner.Err(), scanner.Close())
}
