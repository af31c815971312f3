package network

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"

	"curbside/matcher/feature"
	"curbside/matcher/geometry"
	"curbside/matcher/idname"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// A Content is what a file seems to hold.
type Content uint8

// The contents.
const (
	Trips    Content = iota // or anything that cannot be told
	Roads                   // a network with edges
	Points                  // nodes or stations
	Stations                // points that are named as stations
	Polygons                // zones, or an area
)

// sampledFeatures is how many of a file's features show what they are.
const sampledFeatures = 100

// Identify tells what a file, or a folder of GMNS files, holds. It reads only the start.
func Identify(ctx context.Context, path string) Content {
	file, gmns, err := openMain(ctx, input.Source{Path: path}, new(string), new(input.Inspection))
	if err != nil {
		return Trips
	}
	defer file.Close()
	if file.Format.IsFeatures() {
		return identifyFeatures(ctx, file)
	}
	if file.Format == input.GraphML || isOSM(file.Format) {
		return Roads
	}
	isHeader := func(names []string) bool { return Options{}.isHeader(names) || HasGeometryName(names) }
	t, err := file.Table(ctx, input.Options{}, new(input.Inspection), isHeader)
	if err != nil {
		return Trips
	}
	defer t.Close()
	holdsLines := func(column int) bool { return anyShape(t, column, hasLines) }
	switch {
	case PolygonColumns(t) != nil && !HasTripTimes(t.Header) && !t.Has(table.Origin) && t.WKTColumns(table.NoEnd) == nil:
		return Polygons
	case !looksLikeNetwork(t):
		return Trips
	case gmns != nil || isSaved(t.Header) || t.Has(table.Origin) || slices.ContainsFunc(t.WKTColumns(table.NoEnd), holdsLines):
		return Roads
	}
	return identifyPoints(file, t.Header)
}

func hasLines(shape geometry.Shape) bool { return len(shape.Lines()) > 0 }

// stationName matches the name of a file or a column, as [idname.Words] spells it.
var stationName = regexp.MustCompile(`station|(^| )(docks?|racks|kiosks?)( |$)`)

// IsStationName reports whether the name of a file or a column speaks of stations.
func IsStationName(name string) bool { return stationName.MatchString(idname.Words(name)) }

func identifyPoints(file *input.File, names []string) Content {
	isNetwork := anyNamed(names, networkName)
	if !isNetwork && (slices.ContainsFunc(names, IsStationName) || IsStationName(filepath.Base(file.String()))) {
		return Stations
	}
	return Points
}

// identifyFeatures tells what a GIS file holds from its first features.
func identifyFeatures(ctx context.Context, file *input.File) Content {
	gis, err := file.GIS(ctx, "")
	if err != nil {
		return Roads
	}
	defer gis.Close()
	if len(gis.Layers) > 0 && len(gis.LayersThat(feature.Layer.HasPolygons)) == len(gis.Layers) {
		return Polygons
	}
	chosen, err := chooseLayer(gis, "", new(input.Inspection))
	if err != nil {
		return Roads
	}
	reader, err := gis.Read(ctx, chosen)
	if err != nil {
		return Roads
	}
	var sample [][]string
	var areas, lines int
	// Whatever stops the reading, the features that came before it are the sample.
	_ = file.Decoding(func() error {
		return reader.Read(ctx, func(f *feature.Feature) error {
			sample = append(sample, sampleRow(f))
			if f.Shape.IsArea() {
				areas++
			} else if hasLines(f.Shape) {
				lines++
			}
			if len(sample) == sampledFeatures {
				return errors.New("the sample is complete")
			}
			return nil
		})
	})
	names := reader.Schema().Names()
	switch {
	case areas > 0 && lines == 0 && 2*areas >= len(sample):
		return Polygons
	case areTrips(names, sample):
		return Trips
	case lines > 0 || len(sample) == 0 || len(gis.LayersThat(feature.Layer.HasLines)) > 0:
		return Roads
	}
	return identifyPoints(file, names)
}
