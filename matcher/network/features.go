package network

import (
	"context"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/feature"
	"curbside/matcher/input"
)

// chooseLayer returns a GeoPackage's layer of nodes: the one that is wanted, or
// else the one named so, or else that of points, or else that of lines.
func chooseLayer(gis *input.GISFile, wanted string, inspection *input.Inspection) (feature.Layer, error) {
	isNamed := func(name string) func(feature.Layer) bool {
		return func(l feature.Layer) bool { return strings.EqualFold(l.Name, name) }
	}
	preferences := []func(feature.Layer) bool{isNamed("nodes"), feature.Layer.HasPoints, feature.Layer.HasLines}
	if isGeometryLayer(wanted) && !slices.ContainsFunc(gis.Layers, isNamed(wanted)) {
		if strings.EqualFold(wanted, linesLayer) {
			preferences = []func(feature.Layer) bool{feature.Layer.HasLines}
		}
		wanted = ""
	}
	return gis.Choose(wanted, inspection, preferences...)
}

// isGeometryLayer reports whether a layer's name chooses between points and lines.
func isGeometryLayer(name string) bool {
	return strings.EqualFold(name, pointsLayer) || strings.EqualFold(name, linesLayer)
}

// readFeatures reads GeoJSON, a GeoPackage or a Shapefile.
func (ld *loader) readFeatures(ctx context.Context, file *input.File) error {
	ld.where = counting("feature")
	if file.Format == input.Shapefile {
		ld.where = counting("record")
	}
	l := new(layer)
	if err := file.Decoding(func() error { return ld.gatherLayers(ctx, file, l) }); err != nil {
		return err
	}
	if l.areas > 0 && len(l.points) == 0 && l.lines.Len() == 0 {
		return ld.polygonsError()
	}
	if err := ld.convertStated(l.crs, l.points, l.lines.vertices); err != nil {
		return err
	}
	return ld.addLayer(l)
}

// gatherLayers reads a GIS file into l. Beside a GeoPackage's layer of points,
// an only layer of lines gives the edges.
func (ld *loader) gatherLayers(ctx context.Context, file *input.File, l *layer) error {
	gis, err := file.GIS(ctx, ld.options.Encoding)
	if err != nil {
		return err
	}
	defer gis.Close()
	chosen, err := chooseLayer(gis, ld.options.Layer, ld.Inspection)
	if err != nil {
		return err
	}
	reader, err := gis.Read(ctx, chosen)
	if err != nil {
		return err
	}
	for _, sidecar := range gis.Sidecars {
		ld.addOther(sidecar.Source)
	}
	sample, err := ld.gather(ctx, reader, l)
	ld.Inspection.Header = reader.Schema().Names()
	ld.Inspection.Rows = sample
	if reader.Schema().IsGBFS {
		ld.Inspection.Kind = strings.Replace(ld.Inspection.Kind, input.GeoJSON.String(), "GBFS", 1)
	}
	if err != nil {
		return err
	}
	if ld.options.ID == "" && hasStartTimes(ld.Inspection.Header, sample) {
		return ld.tripsError()
	}

	lineLayers := gis.LayersThat(feature.Layer.HasLines)
	if len(l.points) == 0 || l.lines.Len() > 0 || len(lineLayers) != 1 || lineLayers[0].CRS != chosen.CRS {
		return nil
	}
	if err := ld.gatherEdges(ctx, gis, lineLayers[0], l); err != nil {
		return err
	}
	if ld.options.Layer == "" && l.shareEndingAtPoints() <= 0.5 {
		ld.Inspection.Note("The nodes are the points of the layer " + fault.Quote(chosen.Name) +
			". To match to the roads instead, choose the layer " + fault.Quote(lineLayers[0].Name) + ".")
	}
	return nil
}

// gatherEdges gives a layer of nodes the lines of another of the file's layers.
func (ld *loader) gatherEdges(ctx context.Context, gis *input.GISFile, from feature.Layer, nodes *layer) error {
	reader, err := gis.Read(ctx, from)
	if err != nil {
		return err
	}
	edges := new(layer)
	if _, err := ld.gather(ctx, reader, edges); err != nil {
		return err
	}
	nodes.pointsAreNodes = true
	nodes.lines = edges.lines
	nodes.lineFeatures = edges.lineFeatures
	return nil
}

// gather reads features into a layer, and returns the values of the first few.
func (ld *loader) gather(ctx context.Context, reader feature.Reader, l *layer) (sample [][]string, err error) {
	schema := reader.Schema()
	fields := 0 // that the layer has; GeoJSON gains them as it is read
	locationType := noColumn
	var text []byte
	err = reader.Read(ctx, func(f *feature.Feature) error {
		isSampled := len(sample) < sampledFeatures
		if isSampled {
			sample = append(sample, sampleRow(f))
		}
		if isSampled && fields < len(schema.Fields) {
			locationType = findLocationType(schema.Names())
		}
		for _, field := range schema.Fields[fields:] {
			l.addField(field)
		}
		fields = len(schema.Fields)
		value := func(field int) []byte {
			text = append(text[:0], f.Values[field]...)
			return text
		}
		if locationType != noColumn && !isStop(value(locationType)) {
			ld.notStops++
			return nil
		}
		return ld.addFeature(l, f.Shape, f.Number, value)
	})
	l.crs = schema.CRS
	return sample, err
}

func (ld *loader) tripsError() error {
	return &fault.Error{
		File: ld.name, Cause: "this looks like trips, not a network",
		Remedy: "Choose the network's file here. To take these as nodes anyway, choose their id, or none, {--nodes-id}.",
	}
}
