// Package trips reads trip files: it finds their pickup columns and turns
// rows into positions.
package trips

import (
	"context"
	"io"
	"os"

	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/table"
)

// A Source names a trip file.
type Source struct {
	Path string

	// Stream, if set, is read in place of the file, and Path only names it in
	// messages. It can be read once, and is not closed.
	Stream io.Reader

	// Seen is the file as it was when last opened, if it has been. A file that
	// has changed since is refused, so that old results never meet new rows.
	Seen os.FileInfo
}

// A File is an open trip file whose columns have been found.
type File struct {
	Source
	*table.Reader
	Lon, Lat int // columns

	// Set by FindTimes: the column of pickup times, or -1 and the reason.
	Time        int
	TimeProblem error

	order clock.Order
	owned *os.File
}

// Open opens a trip file and reads its header.
func Open(ctx context.Context, source Source, names Columns) (*File, error) {
	f := &File{Source: source}
	in := source.Stream
	if in == nil {
		var err error
		if f.owned, err = os.Open(source.Path); err != nil {
			return nil, fault.Reading(source.Path, err)
		}
		in = f.owned
	}
	if err := f.start(ctx, in, names); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) start(ctx context.Context, in io.Reader, names Columns) (err error) {
	if file, ok := in.(*os.File); ok && f.Seen == nil {
		if f.Seen, err = file.Stat(); err != nil {
			return fault.Reading(f.Path, err)
		}
	}
	if err := f.CheckUnchanged(); err != nil {
		return err
	}
	if f.Reader, err = table.Open(ctx, f.Path, in, names.isHeader); err != nil {
		return err
	}
	return f.findColumns(names)
}

// Size returns the length of the file in bytes, if it has one.
func (s Source) Size() (int64, bool) {
	if s.Seen == nil || !s.Seen.Mode().IsRegular() {
		return 0, false
	}
	return s.Seen.Size(), true
}

// Rereadable reports whether the source can be opened again, as a pipe cannot.
func (s Source) Rereadable() bool {
	_, regular := s.Size()
	return regular && s.Stream == nil
}

// CheckUnchanged returns an error if the open file is no longer as it was Seen.
func (f *File) CheckUnchanged() error {
	if !f.Rereadable() {
		return nil
	}
	now, err := f.owned.Stat()
	if err != nil {
		return fault.Reading(f.Path, err)
	}
	if !unchanged(f.Seen, now) {
		return f.Changed()
	}
	return nil
}

// Changed returns the error for a file that is no longer as it was Seen.
func (f *File) Changed() error {
	return &fault.Error{File: f.Path, Cause: "the file has changed since matching began", Remedy: "Match again."}
}

// unchanged reports whether two looks at a path saw one file with the same
// size and time.
func unchanged(before, now os.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// Close releases the file.
func (f *File) Close() {
	if f.owned != nil {
		_ = f.owned.Close() // nothing was written, so nothing can be lost
	}
}
