package network

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"curbside/matcher/crs"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// openMain opens the file that gives a network its nodes: the source itself, a
// member of its archive, or the node.csv of a GMNS network. It also returns the
// files of any GMNS network that this one is among.
func openMain(ctx context.Context, source input.Source, layer *string, inspection *input.Inspection) (*input.File, input.GMNS, error) {
	gmns := input.FindGMNS(source.Path)
	if gmns != nil && !input.IsGMNSName(filepath.Base(source.Path)) { // it is their folder
		source.Path = gmns[input.GMNSNodes].Path
	}
	file, err := Open(ctx, source, layer, inspection)
	if err != nil {
		return nil, nil, err
	}
	if file.Member != "" {
		gmns = input.FindGMNSAmong(inspection.Layers, file.Source)
	}
	if gmns == nil || isGMNSNodes(file) || !needsNodes(ctx, gmns[input.GMNSLinks]) {
		return file, gmns, nil
	}
	file.Close()
	nodes := gmns[input.GMNSNodes]
	nodes.Near = source.Near
	file, err = input.Open(ctx, nodes)
	return file, gmns, err
}

func isGMNSNodes(file *input.File) bool {
	return strings.EqualFold(filepath.Base(file.String()), input.GMNSNodes)
}

// needsNodes reports whether a table of links has ids but no positions, so that
// it is no network by itself.
func needsNodes(ctx context.Context, links input.Source) bool {
	t, err := openEdgeFile(ctx, links, Options{}, new(input.Inspection))
	if err != nil {
		return false
	}
	defer t.Close()
	return hasEndIDs(t.Header) && !t.Has(table.NoEnd) && !t.Has(table.Origin)
}

// gmnsMembers returns the node.csv of each GMNS network among an archive's members.
func gmnsMembers(names []string) []string {
	return filter(names, func(name string) bool {
		isNodes := strings.EqualFold(path.Base(name), input.GMNSNodes)
		return isNodes && input.FindGMNSAmong(names, input.Source{Member: name}) != nil
	})
}

// useGMNS notes a GMNS network's files as inputs, and takes its coordinate
// system unless the user chose one.
func (ld *loader) useGMNS(ctx context.Context, gmns input.GMNS) error {
	for _, other := range gmns.Paths() {
		if seen, err := os.Stat(other); err == nil {
			ld.addOther(input.Source{Path: other, Seen: seen})
		}
	}
	if ld.options.CRS != "" || !gmns.Has(input.GMNSConfig) {
		return nil
	}
	var err error
	ld.options.CRS, err = readGMNSSystem(ctx, gmns[input.GMNSConfig])
	return err
}

// readGMNSSystem returns the coordinate system that a config.csv states, or "".
func readGMNSSystem(ctx context.Context, config input.Source) (string, error) {
	t, err := openSideTable(ctx, config, table.Dialect{Header: 1})
	if err != nil {
		return "", ctx.Err() // a file that is no table states nothing, and positions that need a system are refused
	}
	defer t.Close()
	column := columnNamed(t.Header, "crs")
	if column == noColumn || len(t.Sample) == 0 || column >= len(t.Sample[0]) {
		return "", nil
	}
	system := strings.TrimSpace(t.Sample[0][column])
	if table.IsNull([]byte(system)) {
		return "", nil
	}
	_, err = crs.Parse(t.String(), system)
	return system, err
}

// openSideTable opens config.csv or geometry.csv, whatever columns it has.
func openSideTable(ctx context.Context, source input.Source, dialect table.Dialect) (*input.Table, error) {
	return openTable(ctx, source, dialect, new(input.Inspection), func([]string) bool { return true })
}
