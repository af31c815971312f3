// Package safefile is the one way in which Curbside writes a user's files: they
// appear whole or not at all.
//
// Each goes to a temporary file beside it, and takes its name only when it is
// complete and on the disk. A link is followed, and a replaced file keeps its
// permissions and, where it can, its owner. A pipe, a device or an open
// descriptor cannot be replaced, and is written to directly.
package safefile

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"

	"curbside/internal/fault"
)

// Write writes one file, whole or not at all.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	var files Set
	defer files.Discard()
	file, err := files.Create(ctx, path)
	if err != nil {
		return err
	}
	if err := write(file); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return files.Commit(ctx, nil)
}

// A Set is several files that take their names only when all are complete. The
// zero value is empty. It is for one goroutine at a time.
type Set struct{ pending []*File }

// Create starts a file. Defer [Set.Discard] before calling it.
func (s *Set) Create(ctx context.Context, path string) (*File, error) {
	file := &File{path: path}
	if err := file.open(ctx); err != nil {
		return nil, fault.Writing(path, err)
	}
	file.stream = NewStream(ctx, path, file.handle)
	s.pending = append(s.pending, file)
	return file, nil
}

// Commit gives the closed files their names, and then removes the stale paths.
func (s *Set) Commit(ctx context.Context, stale []string) error {
	if err := s.awaitAll(stale); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for len(s.pending) > 0 {
		file := s.pending[0]
		if file.isTemporary() {
			if err := os.Rename(file.tempPath, file.targetPath); err != nil {
				return fault.Writing(file.path, err)
			}
		}
		s.pending = s.pending[1:]
	}
	for _, path := range stale {
		if err := os.Remove(path); err != nil {
			return fault.Writing(path, err)
		}
	}
	return nil
}

// awaitAll makes sure that no other program stands in the way of a commit, which
// would otherwise stop with some files new and some old.
func (s *Set) awaitAll(stale []string) error {
	for _, file := range s.pending {
		if !file.isTemporary() {
			continue
		}
		if err := cmp.Or(awaitRelease(file.tempPath), awaitRelease(file.targetPath)); err != nil {
			return fault.Writing(file.path, err)
		}
	}
	for _, path := range stale {
		if err := awaitRelease(path); err != nil {
			return fault.Writing(path, err)
		}
	}
	return nil
}

// Discard removes whatever has not been committed. It reports no error, since
// the one that prevented the commit is the one that matters.
func (s *Set) Discard() {
	s.Drop(slices.Clone(s.pending))
}

// Drop is [Set.Discard] for only some of the files.
func (s *Set) Drop(files []*File) {
	for _, file := range files {
		_ = file.handle.Close()
		if file.isTemporary() {
			_ = os.Remove(file.tempPath)
		}
	}
	s.pending = slices.DeleteFunc(s.pending, func(file *File) bool { return slices.Contains(files, file) })
}
