package network

import (
	"context"
	"path"
	"slices"
	"strings"

	"curbside/matcher/input"
)

// Open opens a file or, for a zip archive, the member that holds the network or the places.
// If layer names that member, it is cleared.
func Open(ctx context.Context, source input.Source, layer *string, inspection *input.Inspection) (*input.File, error) {
	file, err := input.Open(ctx, source)
	if err != nil || file.Format != input.Zip {
		return file, err
	}
	defer file.Close()
	names, err := file.Members()
	if err != nil {
		return nil, err
	}
	names = filter(names, func(name string) bool { return !input.HasEnding(name, input.SidecarEndings) })
	inspection.Layers = names
	chosen := networkMembers(names)
	if slices.Contains(names, *layer) {
		chosen = []string{*layer}
		*layer = ""
	}
	// Any other layer must be one within the only member that can be the network.
	if len(chosen) != 1 || *layer != "" && !isGeometryLayer(*layer) && !input.HasEnding(chosen[0], []string{".gpkg"}) {
		return nil, input.NoSuchLayer(file.Path, "file", *layer, names)
	}
	inspection.Layer = chosen[0]
	return input.Open(ctx, input.Source{Path: file.Path, Member: chosen[0], Seen: file.Seen, Near: source.Near})
}

// networkMembers returns the files of an archive that are likeliest to be a network.
func networkMembers(names []string) []string {
	stops := filter(names, func(name string) bool { return strings.EqualFold(path.Base(name), "stops.txt") })
	if len(stops) > 0 {
		return stops
	}
	endings := []string{".shp", ".geojson", ".geojsons", ".geojsonl", ".graphml", ".osm", ".pbf", ".gpkg"}
	if found := input.FirstWith(names, endings, input.FeatureEndings); found != nil {
		return found
	}
	if found := gmnsMembers(names); len(found) > 0 {
		return found
	}
	return input.Tables(names)
}
