package tripfiles

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/input"
)

// MaxFiles is the most files that a job's folders and archives may hold.
const MaxFiles = 100_000

// A candidate is a file that may hold trips.
type candidate struct {
	input.Source
	named bool // by the user, and not found in a folder or an archive

	// folders lead to the file from the folder that was named.
	folders []string

	skipped Skipped // its Reason is NotSkipped while the file is to be read
	preview preview
}

// name returns the file's own name, without its folders or archives.
func (c *candidate) name() string { return filepath.Base(c.String()) }

func (c *candidate) skip(reason Reason, other string) {
	c.skipped = Skipped{File: c.String(), Reason: reason, Other: other}
}

// A lister gathers the files in folders, patterns and archives.
type lister struct {
	ctx   context.Context
	layer string // the only member of an archive to read, if not empty
	found []*candidate

	near func() []orb.Point // of the named source that is being listed
}

// list returns every file that the named sources stand for, in the order in
// which their rows are read: streams first, and then by folder and name.
func list(ctx context.Context, named []input.Source, layer string) ([]*candidate, error) {
	l := &lister{ctx: ctx, layer: layer}
	for _, source := range named {
		l.near = source.Near
		if err := l.addNamed(source); err != nil {
			return nil, err
		}
	}
	setPartitionFolders(l.found)
	slices.SortStableFunc(l.found, compareCandidates)

	files := l.found
	l.found = nil
	for _, c := range files {
		if err := l.addUnzipped(c); err != nil {
			return nil, err
		}
	}
	for _, c := range l.found {
		c.Partitions = partitionsOf(c.folders)
	}
	return l.found, nil
}

func (l *lister) add(c *candidate) error {
	if len(l.found) == MaxFiles {
		return &fault.Error{
			File:   c.String(),
			Cause:  fmt.Sprintf("a job has at most %d files", MaxFiles),
			Remedy: "Match them in several runs.",
		}
	}
	l.found = append(l.found, c)
	return l.ctx.Err()
}

// addNamed adds a file, the files in a folder, or those that a pattern matches.
func (l *lister) addNamed(source input.Source) error {
	if source.Stream != nil || source.Member != "" {
		return l.add(&candidate{Source: source, named: true})
	}
	paths := Expand(source.Path)
	if paths == nil {
		paths = []string{source.Path} // opening it says that there is no such file
	}
	for _, match := range paths {
		source.Path = match
		info, err := os.Stat(source.Path)
		if err == nil && info.IsDir() {
			err = l.addNamedFolder(source.Path, info)
		} else {
			err = l.add(&candidate{Source: source, named: true})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) addNamedFolder(dir string, info os.FileInfo) error {
	before := len(l.found)
	var folders []string
	if name := filepath.Base(dir); isPartition(name) {
		folders = []string{name}
	}
	if err := l.addFolder(dir, folders, []os.FileInfo{info}); err != nil {
		return err
	}
	if !slices.ContainsFunc(l.found[before:], isKept) {
		return &fault.Error{
			File:   dir,
			Cause:  "this folder has no CSV, Parquet, Excel or GIS files",
			Remedy: "Choose the trip files themselves.",
		}
	}
	return nil
}

// addFolder adds a folder's files, and those of the folders in it that are
// parts of one table. It goes into the others only if it has no table of its
// own. ancestors are the folder and those above it, which a link may lead back to.
func (l *lister) addFolder(dir string, folders []string, ancestors []os.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fault.Reading(dir, err)
	}
	entries = slices.DeleteFunc(entries, isHidden)
	hasTables := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && isTableName(e.Name()) })
	for _, entry := range entries {
		name := entry.Name()
		c := &candidate{Source: input.Source{Path: filepath.Join(dir, name), Near: l.near}, folders: folders}
		info, statErr := os.Stat(c.Path)
		switch {
		case statErr != nil || !info.IsDir():
			err = l.addFound(c)
		case slices.ContainsFunc(ancestors, func(above os.FileInfo) bool { return os.SameFile(above, info) }):
			continue
		case hasTables && !isPartOfTable(name):
			c.skip(OtherFolder, "")
			err = l.add(c)
		default:
			err = l.addFolder(c.Path, append(slices.Clone(folders), name), append(slices.Clone(ancestors), info))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isHidden reports whether an entry is a hidden file, one of Spark's markers or one of Excel's locks.
func isHidden(entry os.DirEntry) bool {
	return strings.ContainsAny(entry.Name()[:1], "._~") && !isPartition(entry.Name())
}

// addFound adds a file of a folder or an archive, as skipped if its name is not that of trips.
func (l *lister) addFound(c *candidate) error {
	name := c.name()
	if input.HasEnding(name, input.SidecarEndings) {
		return nil
	}
	if !isTableName(name) && !mayBeTrips(name) {
		c.skip(NotTrips, "")
	}
	return l.add(c)
}

// isRegular reports whether a source can be looked into. That would use a pipe up.
func isRegular(source input.Source) bool {
	if source.Stream != nil {
		return false
	}
	info, err := os.Stat(source.Path)
	return err == nil && info.Mode().IsRegular()
}

func isKept(c *candidate) bool { return c.skipped.Reason == NotSkipped }

// compareCandidates puts streams first, and orders files by folder and then by name.
func compareCandidates(a, b *candidate) int {
	switch {
	case a.Stream != nil && b.Stream == nil:
		return -1
	case a.Stream == nil && b.Stream != nil:
		return 1
	}
	return cmp.Or(slices.CompareFunc(a.folders, b.folders, compareFolders), strings.Compare(a.name(), b.name()))
}

var firstNumber = regexp.MustCompile(`^(\D*)(\d*)`)

// compareFolders puts month=2 before month=10.
func compareFolders(a, b string) int {
	partsA := firstNumber.FindStringSubmatch(a)
	partsB := firstNumber.FindStringSubmatch(b)
	numberA, _ := strconv.Atoi(partsA[2]) // 0 if there is none
	numberB, _ := strconv.Atoi(partsB[2])
	return cmp.Or(strings.Compare(partsA[1], partsB[1]), cmp.Compare(numberA, numberB), strings.Compare(a, b))
}
