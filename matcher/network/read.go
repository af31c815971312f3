package network

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"curbside/matcher/input"
)

// Read reads a network in any format.
func Read(ctx context.Context, path string, options Options) (*Network, error) {
	n, _, err := Load(ctx, input.Source{Path: path}, options)
	return n, err
}

// Load is [Read] for any source, and also says how the file was read, as far as it could be.
func Load(ctx context.Context, source input.Source, options Options) (*Network, *input.Inspection, error) {
	ld := newLoader(source, options, defaultLimits)
	err := ld.load(ctx)
	// A column whose first values looked like ids may turn out to be none.
	for errors.Is(err, ErrBadID) && ld.inferredID != nil && ld.Seen.Mode().IsRegular() {
		notIDs := slices.Concat(ld.notIDs, []string{*ld.inferredID})
		ld = newLoader(source, options, defaultLimits)
		ld.notIDs = notIDs
		err = ld.load(ctx)
	}
	if err != nil {
		return nil, ld.Inspection, err
	}
	n := ld.finish()
	n.Inspection.Nodes = fmt.Sprintf("%s nodes, from %s", humanize.Comma(int64(len(n.IDs))), n.Inspection.Nodes)
	if n.Numbered {
		n.Inspection.Nodes += ", numbered from 0"
	}
	return n, n.Inspection, nil
}

// A loader reads a network's files, as the options say, and feeds its builder.
type loader struct {
	*builder
	source  input.Source
	options Options

	// inferredID is the name of the column of ids, if only its first values show it
	// to be that. notIDs are those whose later values showed otherwise.
	inferredID *string
	notIDs     []string

	gmns input.GMNS // the files beside the main one, if its edges are to come from them

	notStops int // rows that were left out; see [isStop]
}

func newLoader(source input.Source, options Options, limits limits) *loader {
	b := newBuilder(limits)
	b.Path = source.Path
	b.assumed = options.Direction
	return &loader{builder: b, source: source, options: options}
}

func (ld *loader) load(ctx context.Context) error {
	if err := ld.readMainFile(ctx); err != nil {
		return err
	}
	if ld.notStops > 0 {
		ld.Inspection.Note(fmt.Sprintf("Entrances and other places left out, for being neither stops nor stations: %d.", ld.notStops))
	}
	if err := ld.reportSkipped(); err != nil {
		return err
	}
	if ld.skippedEdges > 0 && ld.options.Edges == "" {
		ld.Inspection.Note(fmt.Sprintf("Edges left out, because a node of theirs is unknown or has no usable position: %d.", ld.skippedEdges))
	}
	if err := ld.readSeparateEdges(ctx); err != nil {
		return err
	}
	if ld.strayLines > 0 {
		ld.Inspection.Note(fmt.Sprintf("Edges made straight, because their lines are damaged or far from their nodes: %d.", ld.strayLines))
	}
	return nil
}

// readSeparateEdges reads the edges, if they are in a file of their own.
func (ld *loader) readSeparateEdges(ctx context.Context) error {
	switch {
	case ld.options.Edges != "":
		return ld.readEdgeFile(ctx, input.Source{Path: ld.options.Edges})
	case ld.gmns != nil && len(ld.Edges) == 0:
		return ld.readGMNSLinks(ctx)
	}
	return nil
}

func (ld *loader) readMainFile(ctx context.Context) error {
	file, gmns, err := openMain(ctx, ld.source, &ld.options.Layer, ld.Inspection)
	if err != nil {
		return err
	}
	defer file.Close()
	ld.name = file.String()
	ld.Path = file.Path
	ld.Seen = file.Seen
	ld.Inspection.Format = file.Format
	ld.Inspection.Kind = file.Kind()
	ld.Inspection.Swapped = ld.options.Swap
	if err := ld.checkOptions(file.Format); err != nil {
		return err
	}
	if err := ld.useGMNS(ctx, gmns); err != nil {
		return err
	}
	if isGMNSNodes(file) {
		ld.gmns = gmns
	}
	switch {
	case file.Format.IsFeatures():
		return ld.readFeatures(ctx, file)
	case file.Format == input.GraphML:
		return ld.readGraphML(ctx, file)
	case isOSM(file.Format):
		return ld.readOSM(ctx, file)
	}
	return ld.readTable(ctx, file)
}

func isOSM(format input.Format) bool { return format == input.OSMXML || format == input.OSMPBF }

// addOther notes another file that the network is read from.
func (ld *loader) addOther(file input.Source) {
	if file.Path != ld.Path && !slices.Contains(ld.Others, file.Path) {
		ld.Others = append(ld.Others, file.Path)
		ld.OthersSeen = append(ld.OthersSeen, file.Seen)
	}
}

// filter returns the items that pass a test, in a new slice.
func filter[T comparable](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}
