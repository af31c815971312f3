// Package trips reads trip files: it finds the columns of their ends and turns
// rows into positions and times.
package trips

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/paulmach/orb"

	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/nearest"
	"curbside/matcher/table"
)

// An End is one of a trip's two ends.
type End uint8

// The ends.
const (
	Pickup End = iota
	Dropoff

	NumEnds = iota
)

// String returns the end as column names and flags spell it.
func (e End) String() string { return [NumEnds]string{"pickup", "dropoff"}[e] }

// Noun returns the end as a sentence spells it.
func (e End) Noun() string { return [NumEnds]string{"pickup", "drop-off"}[e] }

// Options correct how trip files are read. The zero value finds everything out.
type Options struct {
	input.Options
	Time      string      // the column of pickup times
	DateOrder clock.Order // if unknown, the dates themselves must show it

	Dropoffs    bool           // read the drop-offs too
	Dropoff     input.Position // their columns
	DropoffTime string
}

// Ends returns how many ends are read.
func (o *Options) Ends() End {
	if o.Dropoffs {
		return NumEnds
	}
	return 1
}

// A File is an open trip file whose columns have been found.
type File struct {
	*input.Table
	Ends []Columns // by [End]

	// Order is how its dates are spelled, as far as FindTimes has settled it.
	Order clock.Order
	// Grouping is the mark that is not its coordinates' decimal mark, and so may
	// be a thousands separator elsewhere.
	Grouping byte

	options     Options
	timeColumns []int
}

// Columns are those of one end.
type Columns struct {
	input.Locator

	// Set by FindTimes: the column of its times, or -1 and the reason.
	Time        int
	TimeProblem error
}

// Unzip replaces each zip archive by the tables in it.
func Unzip(ctx context.Context, sources []input.Source, options Options) ([]input.Source, error) {
	var all []input.Source
	for _, source := range sources {
		// Looking into a pipe would use it up.
		if info, err := os.Stat(source.Path); source.Stream != nil || source.Member != "" || err != nil || !info.Mode().IsRegular() {
			all = append(all, source)
			continue
		}
		members, err := unzip(ctx, source, options.Layer)
		if err != nil {
			return nil, err
		}
		all = append(all, members...)
	}
	return all, nil
}

func unzip(ctx context.Context, source input.Source, wanted string) ([]input.Source, error) {
	file, err := input.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Format != input.Zip {
		return []input.Source{source}, nil
	}
	names, err := file.Members()
	if err != nil {
		return nil, err
	}
	chosen := input.Tables(names)
	if wanted != "" || len(names) == 1 {
		chosen = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return wanted != "" && name != wanted })
	}
	if len(chosen) == 0 {
		return nil, input.NoSuchLayer(source.Path, "table", wanted, names)
	}
	members := make([]input.Source, len(chosen))
	for i, name := range chosen {
		members[i] = input.Source{Path: source.Path, Member: name, Seen: file.Seen}
	}
	return members, nil
}

// Open opens a trip file and finds the positions of its ends.
func Open(ctx context.Context, source input.Source, options Options) (*File, error) {
	return open(ctx, source, options, new(input.Survey))
}

func open(ctx context.Context, source input.Source, options Options, survey *input.Survey) (*File, error) {
	file, err := input.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	f := &File{options: options, Order: options.DateOrder, Grouping: ','}
	f.Table, err = file.Table(ctx, options.Options, survey, func(names []string) bool {
		return options.In(names, table.Origin) || options.In(names, table.NoEnd)
	})
	if err != nil {
		return nil, err
	}
	if err := f.locate(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Inspect says how a trip file will be read, as far as it can be.
func Inspect(ctx context.Context, source input.Source, options Options) (*input.Survey, error) {
	survey := new(input.Survey)
	f, err := open(ctx, source, options, survey)
	if err != nil {
		return survey, err
	}
	defer f.Close()
	f.FindTimes(ctx)
	if problem, ok := errors.AsType[*fault.Error](f.Ends[Pickup].TimeProblem); ok {
		survey.Times = problem.Cause
	}
	return survey, nil
}

// Peek returns some of the first source's pickups, if they can be found. A
// stream is given back what was read from it.
func Peek(ctx context.Context, sources []input.Source, options Options) []orb.Point {
	if len(sources) == 0 {
		return nil
	}
	if first := &sources[0]; first.Stream != nil {
		rest, read := first.Stream, new(bytes.Buffer)
		if file, ok := rest.(*os.File); ok {
			first.Seen, _ = file.Stat() // the stream will no longer show which file it is
		}
		sources = []input.Source{{Path: first.Path, Stream: io.TeeReader(rest, read)}}
		first.Stream = io.MultiReader(read, rest)
	} else if info, err := os.Stat(first.Path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	sources, err := Unzip(ctx, sources[:1], options)
	if err != nil {
		return nil
	}
	f, err := Open(ctx, sources[0], options)
	if err != nil {
		return nil
	}
	defer f.Close()
	var points []orb.Point
	for _, p := range f.Points(f.Ends[Pickup].Locator) {
		if p = f.CRS.ToDegrees(p); nearest.Valid(p) {
			points = append(points, p)
		}
	}
	return points
}
