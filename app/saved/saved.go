// Package saved reads and writes NAME.curbside, which holds an analysis: the
// names of its files, every setting and the map's view, but no trips.
//
// An analysis may come from anyone. [Open] therefore reads only that one file,
// an export's paths are only suggestions, and no server's address is kept.
package saved

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/paulmach/orb"

	"curbside/app/settings"
	"curbside/internal/fault"
	"curbside/internal/safefile"
	"curbside/mapview/tiles"
	"curbside/matcher"
)

const (
	// Extension ends the name of a saved analysis.
	Extension = ".curbside"

	// MaxBytes is the size of the largest one, which has room for the most trip files that a job takes.
	MaxBytes = 32 << 20
)

// An Analysis is all that is saved. Once opened, its paths are absolute.
type Analysis struct {
	// Settings have no Outputs, so that running them writes nothing. If they are given some, those are not saved.
	Settings settings.Settings
	// Export is the choices of the last export. Write to its paths only if the user asks.
	Export settings.Outputs
	// ExportRows is which rows that export had, of those that the settings keep.
	ExportRows ExportRows

	Map Map

	stamps []stamp  // of the input files, as they were when it was saved
	dir    folder   // that it was opened from
	chosen []string // the paths that the user has given since
}

// ExportRows are the choices that the window makes for an export alone.
type ExportRows struct {
	Skip            matcher.StatusSet // of whole trips
	UnmatchedPoints bool              // only the rows whose shown end is not matched
	Carry           []string          // in place of the settings' own, unless it is nil
}

// LastExport returns the settings that repeat the last export, without the choices that it had no use for.
func (a *Analysis) LastExport() settings.Settings {
	s := a.Settings
	s.Outputs = a.Export
	if a.ExportRows.Carry != nil {
		s.Snap.Carry = a.ExportRows.Carry
	}
	if !s.Outputs.UsesInterval() {
		s.Outputs.Interval = 0
	}
	switch {
	case s.Outputs.Rows == "":
		s.Outputs.Split = 0
	case a.ExportRows.UnmatchedPoints:
		s.Filter.SkipAt[s.End] |= matcher.MatchedSet
	default:
		s.Filter.Skip |= a.ExportRows.Skip
	}
	return s
}

// A Map is what the map shows.
type Map struct {
	// Bounds are the area in view, or zero to fit the data. West exceeds east across the antimeridian.
	Bounds orb.Bound
	// Layers are the keys of those that are shown, or nil for the usual ones.
	Layers []string
	// FromNode or FromZone is the id of the one whose trips are followed, if any.
	FromNode, FromZone string
	// Basemap is none, a folder or a file. With no Location, the user's own applies.
	// A server's is never saved or opened: its address may hold a key, or be a stranger's choice.
	Basemap tiles.Basemap

	Figure Figure
}

// A Figure is how the map is saved as a picture. A zero stands for the default.
type Figure struct {
	Title         string
	Width, Height int    // in pixels
	Paper         string // a size's name, or WIDTHxHEIGHT in millimetres; it goes before Width and Height
	DPI           int    // on paper
	Legend        string // "outside" or "over" the map
	Fit           bool   // show the data, rather than the map's Bounds
	Scale         float64
	Dark          bool
}

// IsAnalysis reports whether a name is that of a saved analysis. A hidden file
// is not: a split export lists its parts in .NAME.csv.curbside.
func IsAnalysis(path string) bool {
	name := filepath.Base(path)
	return strings.EqualFold(filepath.Ext(name), Extension) && !strings.HasPrefix(name, ".")
}

// Open reads an analysis. It does not look at the files that it names; see [Analysis.Changes].
func Open(path string) (Analysis, error) {
	text, err := read(path)
	if err != nil {
		return Analysis{}, err
	}
	a := Analysis{Settings: settings.Default(), dir: folderOf(path)}
	if err := a.decode(text, a.dir); err != nil {
		return Analysis{}, refusal(path, text, err)
	}
	a.Settings.Complete()
	return a, nil
}

// A Revision tells a file's text from any other. It is "" if the file cannot be read.
type Revision string

// RevisionOf returns the revision of the analysis that is now at a path.
func RevisionOf(path string) Revision {
	text, err := read(path)
	if err != nil {
		return ""
	}
	return Revision(fmt.Sprintf("%x", sha256.Sum256(text)))
}

func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fault.Reading(path, err)
	case !info.Mode().IsRegular():
		return nil, &fault.Error{File: path, Cause: "this is not a file", Remedy: "Choose one whose name ends in " + Extension + "."}
	case info.Size() > MaxBytes:
		return nil, &fault.Error{
			File:   path,
			Cause:  fmt.Sprintf("this is no saved analysis, since those have at most %d MB", MaxBytes>>20),
			Remedy: "Choose one that Curbside has saved.",
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Reading(path, err)
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF")), nil // some editors add it
}

// CheckTarget returns an error unless an analysis may be saved under a name. The
// only file that it replaces is an analysis that this program can open, so never an input.
func CheckTarget(path string) error {
	if !IsAnalysis(path) {
		return &fault.Error{
			File:   path,
			Cause:  "the name of an analysis must end in " + Extension + ", and not begin with a dot",
			Remedy: "Name it like study" + Extension + ".",
		}
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
	}
	if err != nil {
		return fault.Writing(path, err)
	}
	if info == nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	if _, err := Open(path); err != nil {
		return &fault.Error{
			File:   path,
			Cause:  "this is not an analysis that this version of Curbside can open, so it will not be replaced",
			Remedy: "Choose another name.",
			Err:    err,
		}
	}
	return nil
}

// Save writes an analysis, whole or not at all, with a note of its input files as
// they are now. That reads them all, so keep it off the UI thread.
func Save(ctx context.Context, path string, a Analysis) error {
	if err := CheckTarget(path); err != nil {
		return err
	}
	if err := CheckInputs(&a.Settings); err != nil {
		return err
	}
	a.Settings = a.Settings.WithAbsolutePaths()
	a.stamps = stampAll(ctx, &a.Settings, func(stamp) bool { return true })
	return a.write(ctx, path)
}

func (a *Analysis) write(ctx context.Context, path string) error {
	text, err := a.encode(folderOf(path))
	if err == nil && len(text) > MaxBytes {
		err = fmt.Errorf("it would have more than %d MB", MaxBytes>>20)
	}
	if err != nil {
		return &fault.Error{File: path, Cause: "the analysis cannot be saved: " + err.Error(), Err: err}
	}
	return safefile.Write(ctx, path, func(out io.Writer) error {
		_, err := out.Write(text)
		return err
	})
}

// CheckInputs returns an error if some settings name an input that could not be read again.
func CheckInputs(s *settings.Settings) error {
	for _, file := range s.Files() {
		if *file.Path == settings.Stdin || safefile.IsStream(*file.Path) && !isFolder(*file.Path) {
			return &fault.Error{
				Cause:  "an analysis names files that can be read again, and " + fault.Quote(*file.Path) + " is a pipe or standard input",
				Remedy: "Save the data to a file, and name that.",
			}
		}
	}
	return nil
}

// Equal reports whether two analyses would be saved alike, whatever has become of their files.
func (a Analysis) Equal(other Analysis) bool {
	a.stamps = nil
	other.stamps = nil
	first, firstErr := a.encode("")
	second, secondErr := other.encode("")
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
