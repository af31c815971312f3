package saved

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"curbside/app"
	"curbside/matcher/export"
)

// A folder is the absolute path of one that holds an analysis. Paths are stored
// relative to it, with forward slashes.
type folder string

// folderOf returns the folder that a file is in. If the file is a link, that is its target's.
func folderOf(path string) folder {
	path = app.Absolute(path)
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		path = withoutLinks(path)
	}
	return folder(filepath.Dir(path))
}

func withoutLinks(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return target
}

// relative returns a path as it is stored. One on another drive stays absolute.
func (dir folder) relative(path string) string {
	path = app.Absolute(path)
	stored, err := filepath.Rel(string(dir), path)
	if err == nil && !filepath.IsLocal(stored) {
		// What lies above a linked folder depends on the way that it was reached.
		stored, err = filepath.Rel(withoutLinks(string(dir)), filepath.Join(withoutLinks(filepath.Dir(path)), filepath.Base(path)))
	}
	if err != nil {
		stored = path
	}
	return filepath.ToSlash(stored)
}

// relativeOtherThan is [folder.relative] for a key that also takes a word, such as "none".
// A file with that word for its name is stored as ./none.
func (dir folder) relativeOtherThan(word, path string) string {
	stored := dir.relative(path)
	if stored == word {
		return "./" + stored
	}
	return stored
}

// resolve returns the absolute path that a stored one stands for.
func (dir folder) resolve(stored string) (string, error) {
	path := filepath.FromSlash(dir.withSlashes(stored))
	switch {
	case path == "":
		return "", errors.New("a path is empty")
	case filepath.IsAbs(path):
		return path, nil
	case filepath.IsLocal(path):
		return filepath.Join(string(dir), path), nil
	}
	return filepath.Join(withoutLinks(string(dir)), path), nil
}

// withSlashes returns a path that was typed on Windows, as data\trips.csv, with slashes
// if only they lead to something in the folder. Elsewhere a name may have a backslash.
func (dir folder) withSlashes(stored string) string {
	slashed := strings.ReplaceAll(stored, `\`, "/")
	isThere := func(path string) bool {
		_, err := os.Stat(filepath.Join(string(dir), path))
		return err == nil
	}
	if slashed != stored && !strings.HasPrefix(slashed, "/") && !isThere(stored) && isThere(slashed) {
		return slashed
	}
	return stored
}

// resolveNearby is [folder.resolve] for a file that is not needed. It gives "" for a remote one.
func (dir folder) resolveNearby(stored string) (string, error) {
	path, err := dir.resolve(stored)
	if dir.isRemote(path) {
		return "", nil
	}
	return path, err
}

// isRemote reports whether a path is on a Windows share other than the folder's own.
// Even looking for it would contact that server, with the user's credentials.
func (dir folder) isRemote(path string) bool {
	slashed := filepath.ToSlash(path)
	isShare := strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/")
	volume := filepath.VolumeName(string(dir))
	return isShare && (volume == "" || !strings.EqualFold(filepath.VolumeName(path), volume))
}

// path returns the value of a file's path, which may be empty.
func (dir folder) path(field *string) value { return worded(field, dir.resolve, dir.relative) }

// patternEscaper makes a name stand for itself in a pattern, on any system.
var patternEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// pattern is [folder.path] for trips, which may be a pattern. The folder's own name is no part of that.
func (dir folder) pattern(field *string) value {
	escaped := patternEscaper.Replace(string(dir)) + string(filepath.Separator)
	parse := func(stored string) (string, error) {
		path, err := dir.resolve(stored)
		isPattern := filepath.IsLocal(stored) && patternEscaper.Replace(stored) != stored && !isFile(path) && !isFolder(path)
		if isPattern {
			return filepath.Join(escaped, stored), nil
		}
		return path, err
	}
	format := func(path string) string {
		if rest, isInside := strings.CutPrefix(path, escaped); isInside && dir != "" {
			return filepath.ToSlash(rest)
		}
		return dir.relative(path)
	}
	return inWords(field, parse, format)
}

// output is [folder.path] for a file that may be standard output.
func (dir folder) output(field *string) value {
	parse := func(stored string) (string, error) {
		if stored == export.Stdout {
			return stored, nil
		}
		return dir.resolveNearby(stored)
	}
	format := func(path string) string {
		if path == export.Stdout {
			return path
		}
		return dir.relativeOtherThan(export.Stdout, path)
	}
	return worded(field, parse, format)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
