package export

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"curbside/matcher"
	"curbside/matcher/fault"
	"curbside/matcher/input"
)

// Save runs the job and writes its results to the file at path. Afterwards the
// file is either whole or as it was before.
func Save(ctx context.Context, job matcher.Job, path string, options Options, progress *matcher.Progress) (report Report, err error) {
	if err := cmp.Or(CheckCSVName(path), CheckTarget(job, path)); err != nil {
		return Report{}, err
	}
	err = WriteFile(ctx, path, func(out io.Writer) error {
		report, err = Write(ctx, job, out, path, options, progress)
		return err
	})
	return report, err
}

// CheckCSVName returns an error if path would pass CSV text off as another format.
func CheckCSVName(path string) error {
	if input.FirstWith([]string{path}, []string{".gz", ".zst", ".bz2", ".zip", ".parquet", ".xlsx", ".geojson", ".json", ".gpkg", ".shp"}) != nil {
		return &fault.Error{File: path, Cause: "Curbside writes plain CSV, which this name would disguise", Remedy: "End the name in .csv."}
	}
	return nil
}

// CheckTarget returns an error if path is a folder, or one of the job's
// inputs under any name.
func CheckTarget(job matcher.Job, path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to protect; writing reports any other trouble
	}
	if target.IsDir() {
		return &fault.Error{File: path, Cause: "this is a folder", Remedy: "Add a file name."}
	}
	return CheckNotInput(job, path, target)
}

// CheckNotInput returns an error if target, which name stands for, is one of
// the job's inputs.
func CheckNotInput(job matcher.Job, name string, target fs.FileInfo) error {
	isInput := slices.ContainsFunc(append([]string{job.Network.Path}, job.Network.Others...), func(path string) bool { return IsFile(target, path) })
	for _, source := range job.Trips {
		if source.Seen != nil && os.SameFile(target, source.Seen) {
			isInput = true
		} else if stream, ok := source.Stream.(*os.File); ok {
			info, err := stream.Stat()
			isInput = isInput || err == nil && os.SameFile(target, info)
		} else if source.Stream == nil {
			isInput = isInput || IsFile(target, source.Path)
		}
	}
	if isInput && target.Mode().IsRegular() {
		return &fault.Error{File: name, Cause: "this is one of the input files, and Curbside never overwrites those", Remedy: "Choose another name."}
	}
	return nil
}

// IsFile reports whether path is the file that info describes.
func IsFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// WriteFile is the one way in which Curbside writes a user's file. The text
// goes to a temporary file beside it, which takes its name only when complete
// and on the disk. A link is followed and a replaced file keeps its
// permissions. A pipe or a device, which cannot be replaced, is written to.
func WriteFile(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return replace(ctx, path, nil, write)
	}
	// Renaming would get round a file's being read-only; opening it does not.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fault.Writing(path, err)
	}
	if !old.Mode().IsRegular() {
		return cmp.Or(write(file), explain(path, file.Close()))
	}
	if err := file.Close(); err != nil {
		return fault.Writing(path, err)
	}
	return replace(ctx, path, old, write)
}

func replace(ctx context.Context, path string, old fs.FileInfo, write func(io.Writer) error) (err error) {
	target, mode := path, fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return fault.Writing(path, err)
		}
	}
	// Not os.CreateTemp, whose files are private whatever the umask says.
	name := filepath.Join(filepath.Dir(target), "curbside-"+rand.Text()[:10]+".partial")
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fault.Writing(path, err)
	}
	defer func() {
		if err != nil {
			_, _ = temp.Close(), os.Remove(name) // the first error is the one to report
		}
	}()
	if old != nil {
		_ = temp.Chmod(mode) // undoes the umask, on file systems that have permissions
	}
	if err := write(&eagerFile{File: temp}); err != nil {
		return err
	}
	if err := cmp.Or(explain(path, temp.Sync()), explain(path, temp.Close()), ctx.Err()); err != nil {
		return err
	}
	return explain(path, os.Rename(name, target))
}

func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	return fault.Writing(path, err)
}

// An eagerFile sends its text to the disk as it goes, so that little is left
// to wait for at the end.
type eagerFile struct {
	File          *os.File
	written, sent int64
}

func (f *eagerFile) Write(text []byte) (int, error) {
	const step = 8 << 20
	n, err := f.File.Write(text)
	if f.written += int64(n); f.written-f.sent >= step {
		startWriteback(f.File, f.sent, f.written-f.sent)
		f.sent = f.written
	}
	return n, err
}
