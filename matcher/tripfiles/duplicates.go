package tripfiles

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/internal/parallel"
	"curbside/matcher/input"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// Duplicates are files such as a.csv, a.csv.gz, a.parquet and "a (1).csv" that hold
// the same trips. Files with such names are compared, and so are files of any
// names that are stored in different ways. Their rows decide.

// copyMark is what browsers and file managers add to the name of a copy.
var copyMark = regexp.MustCompile(`( ?\(\d+\)|( -)? copy( \d+)?| \(copy\))+$`)

// stemOf returns a name without its endings and copy marks.
func stemOf(name string) string {
	name = strings.ToLower(unpackedName(name))
	return copyMark.ReplaceAllString(strings.TrimSuffix(name, path.Ext(name)), "")
}

// skipConverted passes over a file that has another's trips in another format or
// packing, or with only some of its columns, whatever its name. Plain copies
// under unlike names are all read, since nothing but the user makes those.
func skipConverted(ctx context.Context, files []*candidate, options trips.Options) error {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(len(b.preview.header), len(a.preview.header)), cmp.Compare(a.readingCost(), b.readingCost()))
	})
	firstWithStart := map[string]*candidate{}
	for _, c := range files {
		start, distinctive := c.preview.start.key()
		if !distinctive {
			continue
		}
		key := start + fmt.Sprint(c.Partitions)
		original := firstWithStart[key]
		if original == nil {
			firstWithStart[key] = c
			continue
		}
		if c.preview.kind == original.preview.kind && len(c.preview.header) == len(original.preview.header) {
			continue
		}
		if err := checkSameLength(ctx, c, original, options); err != nil {
			return err
		}
		c.skip(Duplicate, original.String())
	}
	return nil
}

// skipDuplicates passes over all but one of each set of duplicates that are named alike.
func skipDuplicates(ctx context.Context, files []*candidate, options trips.Options) error {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *candidate) int { return cmp.Compare(a.readingCost(), b.readingCost()) })
	// Files of one name in different folders, such as 2014/trips.csv and 2015/trips.csv,
	// are not compared, so each stem's files are grouped by their packedName.
	byStem := map[string]map[string][]*candidate{}
	for _, c := range files {
		stem := stemOf(c.name()) + fmt.Sprint(c.Partitions)
		original := c.originalAmong(byStem[stem])
		if original != nil {
			if err := checkSameLength(ctx, c, original, options); err != nil {
				return err
			}
			c.skip(Duplicate, original.String())
			continue
		}
		if byStem[stem] == nil {
			byStem[stem] = map[string][]*candidate{}
		}
		byStem[stem][c.packedName()] = append(byStem[stem][c.packedName()], c)
	}
	return nil
}

// packedName returns the file's name with that of any archive that holds it.
func (c *candidate) packedName() string {
	if c.Member == "" {
		return c.name()
	}
	return filepath.Base(c.Path) + "/" + c.name()
}

// originalAmong returns the file of another name that starts as c does, or nil.
func (c *candidate) originalAmong(byName map[string][]*candidate) *candidate {
	var original *candidate
	for name, files := range byName {
		if name == c.packedName() {
			continue
		}
		for _, other := range files {
			if c.preview.startsLike(&other.preview) && (original == nil || other.String() < original.String()) {
				original = other
			}
		}
	}
	return original
}

// readingCost orders duplicates, so that the one that is read is the plainest.
func (c *candidate) readingCost() (cost int) {
	if c.Member != "" || input.HasEnding(c.Path, input.PackedEndings) {
		cost += 1000 // more than any name's length
	}
	return cost + len(c.name())
}

// checkSameLength refuses files that begin alike and then part, of which neither can stand for both.
func checkSameLength(ctx context.Context, c, original *candidate, options trips.Options) error {
	if !c.preview.readable { // its columns may be found only with the zones or stations, so its rows cannot be counted
		identical, err := areIdentical(ctx, c, original)
		if identical || err != nil {
			return err
		}
	}
	rows, err := countRows(ctx, c.Source, options)
	if err != nil {
		return err
	}
	originalRows, err := countRows(ctx, original.Source, options)
	if err != nil || rows == originalRows {
		return err
	}
	return &fault.Error{
		File:   c.String(),
		Cause:  fmt.Sprintf("it begins with the same trips as %s, but has %d rows and that has %d", original.String(), rows, originalRows),
		Remedy: "Name only the one that you want, or move the other away.",
	}
}

func countRows(ctx context.Context, source input.Source, options trips.Options) (int, error) {
	file, err := trips.OpenInspecting(ctx, source, options, new(input.Inspection))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	file.Only(file.Ends[trips.Pickup].Needed()[:1])
	counter := new(rowCounter)
	err = file.Scan(ctx, parallel.Cores, func() table.Task { return counter })
	return counter.rows, err
}

// A rowCounter is a [table.Task] that all of a scan's threads can share.
type rowCounter struct{ rows int }

func (*rowCounter) Prepare(*table.Block) {}

func (c *rowCounter) Commit(block *table.Block) error {
	c.rows += block.Len()
	return nil
}
