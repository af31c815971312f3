// Package tripfiles finds the trip files that a user's files, folders, patterns
// and archives stand for, so that each trip is read once and nothing else is
// taken for trips.
package tripfiles

import (
	"context"
	"os"
	"slices"

	"curbside/internal/fault"
	"curbside/internal/parallel"
	"curbside/matcher/input"
	"curbside/matcher/trips"
)

// A Listing is the trip files that some names stand for.
type Listing struct {
	Sources []input.Source // in the order of their rows
	Skipped []Skipped
}

// Skipped is a file that is not read as trips.
type Skipped struct {
	File   string
	Reason Reason
	Other  string // for Duplicate, the file that is read in its place
}

// A Reason is why a file is not read as trips.
type Reason uint8

// The reasons.
const (
	NotSkipped Reason = iota
	Duplicate
	EarlierExport
	NetworkFile
	OtherFolder
	NotTrips
	PlacesFile // of zones, stations or an area
)

// String returns the reason as the run record spells it.
func (r Reason) String() string { return reasonKeys[r] }

var reasonKeys = map[Reason]string{
	Duplicate:     "duplicate",
	EarlierExport: "earlier_export",
	NetworkFile:   "network",
	OtherFolder:   "other_folder",
	NotTrips:      "not_trips",
	PlacesFile:    "places",
}

// Find returns the trip files in the named files, folders, patterns and
// archives, so that each trip is read once. It passes over a file that repeats
// another, an earlier export beside its trips, and the network's own files.
func Find(ctx context.Context, named []input.Source, options trips.Options, networkFiles ...string) (Listing, error) {
	return FindBeside(ctx, named, options, Others{Network: networkFiles})
}

// FindBeside is [Find] that passes over all of a job's other inputs.
func FindBeside(ctx context.Context, named []input.Source, options trips.Options, others Others) (Listing, error) {
	all, err := list(ctx, named, options.Layer)
	if err != nil {
		return Listing{}, err
	}
	skipSameFiles(all)
	if err := skipOthers(all, others); err != nil {
		return Listing{}, err
	}
	if files := kept(all); len(files) > 1 {
		if err := skipByContent(ctx, files, options, others); err != nil {
			return Listing{}, err
		}
	}
	var listing Listing
	for _, c := range all {
		if isKept(c) {
			listing.Sources = append(listing.Sources, c.Source)
		} else {
			listing.Skipped = append(listing.Skipped, c.skipped)
		}
	}
	if listing.Sources == nil && len(all) > 0 {
		return listing, &fault.Error{
			File:   named[0].String(),
			Cause:  "there are no trips here, only other tables",
			Remedy: "Choose the trip files themselves.",
		}
	}
	return listing, nil
}

// kept returns the candidates that have not been skipped.
func kept(all []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return !isKept(c) })
}

// skipSameFiles passes over a file that is there twice, under any name.
func skipSameFiles(all []*candidate) {
	type key struct {
		size, modified int64
		member         string
	}
	type seen struct {
		info os.FileInfo
		name string
	}
	earlier := map[key][]seen{} // so that few need comparing
	for _, c := range kept(all) {
		info, err := os.Stat(c.Path)
		if err != nil || c.Stream != nil {
			continue
		}
		k := key{size: info.Size(), modified: info.ModTime().UnixNano(), member: c.Member}
		at := slices.IndexFunc(earlier[k], func(other seen) bool { return os.SameFile(other.info, info) })
		if at >= 0 {
			c.skip(Duplicate, earlier[k][at].name)
		} else {
			earlier[k] = append(earlier[k], seen{info: info, name: c.String()})
		}
	}
}

// skipByContent passes over the files that their first rows show not to be more trips.
func skipByContent(ctx context.Context, files []*candidate, options trips.Options, others Others) error {
	err := parallel.Try(parallel.Cores, len(files), func(_, i int) error {
		files[i].preview = previewOf(ctx, files[i].Source, options)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	skipCopies(ctx, files, options, others.Places, PlacesFile)
	skipCopies(ctx, files, options, others.Network, NetworkFile)
	skipSummaries(files)
	skipSideFiles(kept(files))
	if err := skipExports(kept(files)); err != nil {
		return err
	}
	if err := skipDuplicates(ctx, kept(files), options); err != nil {
		return err
	}
	return skipConverted(ctx, kept(files), options)
}

func hasTimes(c *candidate) bool { return c.preview.hasTimes }

// skipSideFiles passes over the text and GIS files that were found beside the
// tables and are not trips like them. With no tables, those that can be read are the trips.
func skipSideFiles(files []*candidate) {
	isSideFile := func(c *candidate) bool { return !c.named && mayBeTrips(c.name()) }
	tables := slices.DeleteFunc(slices.Clone(files), func(c *candidate) bool { return isSideFile(c) || c.preview.exports > 0 })
	anyTimes := slices.ContainsFunc(files, hasTimes)
	anyReadable := slices.ContainsFunc(files, func(c *candidate) bool { return c.preview.readable })
	for _, c := range files {
		if !isSideFile(c) {
			continue
		}
		looksLikeTrips := c.preview.hasPositions && (c.preview.hasTimes || len(tables) == 0 && !anyTimes)
		hasSameHeader := func(t *candidate) bool { return slices.Equal(t.preview.header, c.preview.header) }
		if anyReadable && !looksLikeTrips && !slices.ContainsFunc(tables, hasSameHeader) {
			c.skip(NotTrips, "")
		}
	}
}
