package saved

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"curbside/app"
	"curbside/app/settings"
	"curbside/matcher/tripfiles"
)

// A Change is a way in which an input is not as it was when its analysis was saved.
type Change struct {
	Kind ChangeKind
	Role settings.Role
	Path string
}

// A ChangeKind says what has become of a file.
type ChangeKind uint8

// The kinds. Missing and Remote are of a path in the settings, which cannot be loaded until the user gives another.
const (
	Missing ChangeKind = iota // nothing is there
	Remote                    // it is on a server that the user has not chosen, and has not been looked for
	Edited                    // its contents differ
	Added                     // it is new in a folder or a pattern, or beside a Shapefile
	Removed                   // it has gone from one of those
)

// NeedsAnswer reports whether the user must say where the file is; see [Analysis.Relocate].
func (c Change) NeedsAnswer() bool { return c.Kind == Missing || c.Kind == Remote }

// String describes the change in a sentence.
func (c Change) String() string {
	what := [...]string{
		Missing: "is missing",
		Remote:  "is on another computer, which has not been contacted",
		Edited:  "has changed since the analysis was saved",
		Added:   "is new since the analysis was saved",
		Removed: "has gone, or is no longer read, since the analysis was saved",
	}
	return "The " + string(c.Role) + " file " + c.Path + " " + what[c.Kind] + "."
}

// Changes returns the paths that need an answer or, if there are none, the files
// that have changed. It may read them all, so keep it off the UI thread.
func (a *Analysis) Changes(ctx context.Context) []Change {
	if unanswered := a.unanswered(); unanswered != nil || a.stamps == nil { // one that was written by hand has no stamps
		return unanswered
	}
	before := map[string]stamp{}
	for _, old := range a.stamps {
		before[old.path] = old
	}
	onlyChecksumTells := func(now stamp) bool {
		old := before[now.path]
		return old.checksum != "" && old.bytes == now.bytes && old.fingerprint == now.fingerprint
	}
	var changes []Change
	for _, now := range stampAll(ctx, &a.Settings, onlyChecksumTells) {
		old, wasThere := before[now.path]
		delete(before, now.path)
		switch {
		case !wasThere:
			changes = append(changes, Change{Kind: Added, Role: now.role, Path: now.path})
		case old.bytes != now.bytes || old.fingerprint != now.fingerprint || old.checksum != now.checksum:
			changes = append(changes, Change{Kind: Edited, Role: now.role, Path: now.path})
		}
	}
	for _, old := range a.stamps {
		if _, isLeft := before[old.path]; isLeft {
			changes = append(changes, Change{Kind: Removed, Role: old.role, Path: old.path})
		}
	}
	return changes
}

func (a *Analysis) unanswered() (changes []Change) {
	for _, file := range a.Settings.Files() {
		path := *file.Path
		switch {
		case a.dir.isRemote(path) && !slices.Contains(a.chosen, path):
			changes = append(changes, Change{Kind: Remote, Role: file.Role, Path: path})
		case !exists(file.Role, path):
			changes = append(changes, Change{Kind: Missing, Role: file.Role, Path: path})
		}
	}
	return changes
}

// exists reports whether a path leads to a file or a folder, or is a pattern that some trips match.
func exists(role settings.Role, path string) bool {
	if isFile(path) || isFolder(path) {
		return true
	}
	matches := tripfiles.Expand(path)
	return role == settings.Trips && len(matches) > 0 && !slices.Contains(matches, path)
}

// Relocate takes the path that the user has chosen for one of the settings' own.
// For a [Remote] one that they trust, that is the same path. Other missing
// files are looked for as if they had moved with it, as in a folder that has been moved.
func (a *Analysis) Relocate(old, chosen string) {
	chosen = app.Absolute(chosen)
	a.Settings = a.Settings.Clone()
	a.stamps = slices.Clone(a.stamps)
	a.move(old, chosen)
	for _, other := range a.unanswered() {
		way, err := filepath.Rel(filepath.Dir(old), other.Path)
		moved := filepath.Join(filepath.Dir(chosen), way)
		if err == nil && exists(other.Role, moved) {
			a.move(other.Path, moved)
		}
	}
}

// move changes a path in the settings. Its stamps follow, so that another file in its place is pointed out.
func (a *Analysis) move(from, to string) {
	a.chosen = append(slices.Clone(a.chosen), to)
	for _, file := range a.Settings.Files() {
		if *file.Path == from {
			*file.Path = to
		}
	}
	for i := range a.stamps {
		path := &a.stamps[i].path
		inFolder, isInside := strings.CutPrefix(*path, from+string(filepath.Separator))
		switch {
		case *path == from:
			*path = to
		case isInside:
			*path = filepath.Join(to, inFolder)
		case stem(*path) == stem(from) && isFile(stem(to)+filepath.Ext(*path)): // part of a Shapefile
			*path = stem(to) + filepath.Ext(*path)
		}
	}
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// Forget drops what is known of the files of one role, and their paths, for a caller that has others in their place.
func (a *Analysis) Forget(role settings.Role) {
	a.Settings = a.Settings.Clone()
	for _, file := range a.Settings.Files() {
		if file.Role == role {
			*file.Path = ""
		}
	}
	if role == settings.Trips {
		a.Settings.TripPaths = nil
	}
	a.stamps = slices.DeleteFunc(slices.Clone(a.stamps), func(s stamp) bool { return s.role == role })
}
