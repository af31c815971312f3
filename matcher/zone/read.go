package zone

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/place"
)

// Options correct how zones are read. The zero value finds everything out.
type Options struct {
	input.Options
	ID string // the column or attribute of ids, or [network.NoID]
}

// Read reads zones from a file of polygons: GeoJSON, a GeoPackage, a Shapefile,
// or a table with a column of geometries. Any of them may be packed.
func Read(ctx context.Context, path string, options Options) (*Set, error) {
	s, _, err := Load(ctx, input.Source{Path: path}, options)
	return s, err
}

// Load is [Read] for any source, and also says how the file was read, as far as it could be.
func Load(ctx context.Context, source input.Source, options Options) (*Set, *input.Inspection, error) {
	r, err := readPolygons(ctx, source, options)
	if err != nil {
		return nil, r.inspection, place.Zones.Reword(err)
	}
	s, err := newSet(place.Features{
		Kind: place.Zones, File: r.name, Count: len(r.shapes), Attributes: r.attributes, ID: options.ID,
		Where: func(feature int) string { return r.where(r.places[feature]) },
	}, r.shapes)
	if err != nil {
		return nil, r.inspection, err
	}
	s.Path = r.source.Path
	s.Seen = r.source.Seen
	s.Others = r.others
	s.OthersSeen = r.othersSeen
	s.UseInspection(r.inspection)
	if merged := len(r.shapes) - s.Len(); merged > 0 {
		r.inspection.Note(fmt.Sprintf("Features that share their %s with an earlier one, and so are part of its zone: %d.", fault.Quote(s.IDColumn), merged))
	}
	return s, r.inspection, nil
}

// limits bound the memory that zones take. They are checked as a file is read.
type limits struct{ features, vertices, attributeBytes int }

var defaultLimits = limits{features: 2_000_000, vertices: 100_000_000, attributeBytes: 2_000_000_000}

// A reader gathers the features of a file that have polygons.
type reader struct {
	options    Options
	limits     limits
	inspection *input.Inspection

	source     input.Source
	name       string // of the file, for messages
	others     []string
	othersSeen []os.FileInfo
	where      func(place int) string // puts a place in the file in words: "line 7"
	statedCRS  string

	// These are by feature.
	shapes     []orb.MultiPolygon
	places     []int // in the file, such as its line
	attributes []place.Attribute

	vertices, attributeBytes int
	leftOut                  int // features that have no polygon
	pointsOrLines            int // those of them that have something else
}

// readPolygons reads a file's polygons, in degrees. It returns the reader even if it fails.
func readPolygons(ctx context.Context, source input.Source, options Options) (*reader, error) {
	r := &reader{options: options, limits: defaultLimits, inspection: new(input.Inspection)}
	return r, r.read(ctx, source)
}

func (r *reader) read(ctx context.Context, source input.Source) error {
	file, err := network.Open(ctx, source, &r.options.Layer, r.inspection)
	if err != nil {
		return err
	}
	defer file.Close()
	r.source = file.Source
	r.name = file.String()
	r.inspection.Format = file.Format
	r.inspection.Kind = file.Kind()
	r.inspection.Swapped = r.options.Swap
	switch {
	case file.Format.IsFeatures():
		err = file.Decoding(func() error { return r.readFeatures(ctx, file) })
	case file.Format == input.GraphML || file.Format == input.OSMXML || file.Format == input.OSMPBF:
		err = r.noPolygons()
	default:
		err = r.readTable(ctx, file)
	}
	if err != nil {
		return err
	}
	if len(r.shapes) == 0 {
		return r.noPolygons()
	}
	if r.leftOut > 0 {
		r.inspection.Note(fmt.Sprintf("Features left out, for having no polygon: %d.", r.leftOut))
	}
	return r.toDegrees()
}

func (r *reader) noPolygons() error {
	if r.pointsOrLines > 0 {
		return &fault.Error{
			File: r.name, Cause: "it has points or lines, but no polygons",
			Remedy: "Give points as the stations and roads as the network {--stations or --nodes}.",
		}
	}
	return &fault.Error{
		File: r.name, Cause: "it has no polygons",
		Remedy: "Choose a Shapefile, GeoJSON, a GeoPackage or GeoParquet of polygons, or a table with them in WKT.",
	}
}

// add adds a feature, unless it has no polygon. value gives its text for each attribute.
func (r *reader) add(shape geometry.Shape, at int, value func(attribute int) string) error {
	polygons := shape.Polygons()
	if len(polygons) == 0 {
		r.leftOut++
		if _, _, hasVertices := shape.Ends(); hasVertices {
			r.pointsOrLines++
		}
		return r.checkSize()
	}
	r.shapes = append(r.shapes, polygons)
	r.places = append(r.places, at)
	r.vertices += countVertices(polygons)
	for i := range r.attributes {
		text := strings.TrimSpace(value(i))
		r.attributes[i].Values = append(r.attributes[i].Values, text)
		r.attributeBytes += bytesPerValue + len(text)
	}
	return r.checkSize()
}

// bytesPerValue is what a value takes apart from its text.
const bytesPerValue = 16

// addAttribute adds an attribute that the features so far lack.
func (r *reader) addAttribute(name string, isKey bool) error {
	r.attributes = append(r.attributes, place.Attribute{Name: name, IsKey: isKey, Values: make([]string, len(r.shapes))})
	r.attributeBytes += bytesPerValue * len(r.shapes)
	return r.checkSize()
}

func (r *reader) checkSize() error {
	tooMany := func(most int, what string) error {
		return &fault.Error{
			File: r.name, Cause: fmt.Sprintf("a file of zones has at most %s %s", humanize.Comma(int64(most)), what),
			Remedy: "Cut it to the area of the trips, or simplify it.",
		}
	}
	switch {
	case len(r.shapes)+r.leftOut > r.limits.features:
		return tooMany(r.limits.features, "features")
	case r.vertices > r.limits.vertices:
		return tooMany(r.limits.vertices, "vertices")
	case r.attributeBytes > r.limits.attributeBytes:
		return tooMany(r.limits.attributeBytes, "bytes of attributes")
	}
	return nil
}

// damagedShape is the error for a geometry that cannot be decoded. Leaving the
// feature out would give its trips to no zone, or to the wrong one.
func (r *reader) damagedShape(at int) error {
	return &fault.Error{
		File: r.name, Where: r.where(at), Cause: "its geometry is damaged or cut short, or has more than 10 million vertices",
		Remedy: "Repair or remove it, and export the file again.",
	}
}
