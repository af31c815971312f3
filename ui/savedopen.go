package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"curbside/app"
	"curbside/app/saved"
	"curbside/app/settings"
)

// An opening is an analysis on its way into the window.
type opening struct {
	path     string         // of its file, or "" if it has only an automatic copy
	revision saved.Revision // of that file, when the work that is shown last agreed with it
	baseline saved.Analysis // as that file has it
	analysis saved.Analysis // to be shown
	entry    recentEntry    // among the recent ones, if it was chosen there
	changes  []saved.Change

	changesAreLost bool // the copy that had unsaved changes cannot be read
	mapIsPlaced    bool
}

// open opens a saved analysis in place of the present one, which stays if it cannot.
func (k *work) open(path string) {
	k.leave(func() { k.read(recentEntry{File: app.Absolute(path)}) })
}

// openRecent opens an analysis as it was when it was closed.
func (k *work) openRecent(entry recentEntry) {
	switch {
	case entry.Copy != "" && entry.Copy == k.recents.current.Copy: // it is open
	case entry.oldPaths != nil:
		k.startAfresh(func() { k.w.analysis.Open(entry.oldPaths[0], entry.oldPaths[1:]) })
	default:
		k.leave(func() { k.read(entry) })
	}
}

func (k *work) read(entry recentEntry) {
	copies := k.recents.copies
	k.opener.Replace(func(context.Context) func() {
		o, err := readEntry(entry, copies)
		_, fileErr := os.Stat(entry.File)
		return func() {
			switch {
			case err == nil:
				k.checkFiles(o)
			case entry.Title != "" && entry.File != "" && errors.Is(fileErr, fs.ErrNotExist):
				k.askForAnalysis(entry)
			case entry.File == "" && errors.Is(err, fs.ErrNotExist):
				k.w.tell("The analysis cannot be opened", "Its automatic copy has been deleted. Open its files again.")
			default:
				k.w.tell("The analysis cannot be opened", sentence(err))
			}
		}
	})
}

// readEntry reads an analysis from its file, its automatic copy or both. The copy adds to
// the file only where the map was left, unless the program ended with changes unsaved.
func readEntry(entry recentEntry, copies *saved.Copies) (*opening, error) {
	o := &opening{path: entry.File, entry: entry}
	var err error
	if entry.File == "" {
		o.analysis, err = copies.Open(entry.Copy)
		return o, err
	}
	o.revision = saved.RevisionOf(entry.File) // first, so that no later change is missed
	o.baseline, err = saved.Open(entry.File)
	o.analysis = o.baseline
	if err != nil || entry.Copy == "" {
		return o, err
	}
	kept, err := copies.Open(entry.Copy)
	switch {
	case err != nil:
		o.changesAreLost = entry.Unsaved // otherwise the file will do
	case entry.Unsaved:
		o.analysis = kept
		o.revision = cmp.Or(entry.Revision, o.revision)
	default:
		o.analysis.Map.Bounds = kept.Map.Bounds
	}
	return o, nil
}

// askForAnalysis asks what has become of a recent analysis's own file.
func (k *work) askForAnalysis(entry recentEntry) {
	name := filepath.Base(entry.File)
	choices := []choice{cancel}
	if entry.Copy != "" {
		choices = append(choices, choice{label: "Use the automatic copy", action: func() { k.read(recentEntry{Copy: entry.Copy}) }})
	}
	choices = append(choices, choice{label: "Find it…", action: func() {
		k.w.chooseFile("Find "+name, func(path string) {
			if filepath.Base(path) != name {
				entry = recentEntry{} // it is another analysis
			}
			entry.File = path
			k.read(entry)
		})
	}})
	message := "It is no longer in " + filepath.Dir(entry.File) + ". If its folder has moved, find it there, and its files will be found with it."
	k.w.tell("Where is "+name+"?", message, choices...)
}

// checkFiles asks for each file that is missing, and then shows the analysis.
func (k *work) checkFiles(o *opening) {
	k.opener.Replace(func(ctx context.Context) func() {
		o.changes = o.analysis.Changes(ctx)
		return func() {
			if at := slices.IndexFunc(o.changes, saved.Change.NeedsAnswer); at >= 0 {
				k.askForFile(o, o.changes[at])
			} else {
				k.show(o)
			}
		}
	})
}

func (k *work) askForFile(o *opening, change saved.Change) {
	w := k.w
	use := func(path string) {
		k.opener.Replace(func(context.Context) func() {
			o.analysis.Relocate(change.Path, path)
			return func() { k.checkFiles(o) }
		})
	}
	name := filepath.Base(change.Path)
	message := change.String()
	choices := []choice{cancel}
	switch {
	case change.Kind == saved.Remote:
		choices = append(choices, choice{label: "Connect to it", action: func() { use(change.Path) }})
	case len(o.changes) > 1:
		message += fmt.Sprintf(" So are %d more. Any that moved with it will be found too.", len(o.changes)-1)
	}
	if change.Role == settings.Trips || change.Role == settings.Network && filepath.Ext(name) == "" {
		choices = append(choices, choice{label: "Find a folder…", action: func() {
			w.chooseFolder("Find "+name, w.preferences.folder(openFolderKey), func(folder string) { use(inFolder(folder, name)) })
		}})
	}
	choices = append(choices, choice{label: "Find the file…", action: func() { w.chooseFile("Find "+name, use) }})
	w.tell("Where is "+name+"?", message, choices...)
}

// inFolder returns the file or pattern of some name in a folder, or else the folder itself.
func inFolder(folder, name string) string {
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err == nil || strings.ContainsAny(name, "*?") {
		return path
	}
	return folder
}

// show puts an analysis in place of the present one. Its map follows as its files are read.
func (k *work) show(o *opening) {
	k.close()
	a := &o.analysis
	k.document = document{
		path:     o.path,
		revision: o.revision,
		baseline: o.baseline,
		export:   exportMemory{outputs: a.Export, rows: a.ExportRows, added: a.Settings.AddedColumns, trips: a.Settings.TripPaths},
		figure:   a.Map.Figure,
	}
	if o.path == "" {
		k.baseline = *a // the user has been asked about it once
	}
	k.recents.resume(o.entry.Copy, &a.Settings)
	k.resetMap(a.Map)
	k.w.analysis.OpenSettings(a.Settings)
	k.opening = o
	k.w.update()
	if o.changesAreLost {
		k.w.tell("The unsaved changes are lost", "Their automatic copy cannot be read, so this is the analysis as it was last saved.")
	}
	if o.changes != nil {
		k.w.tell("Some files have changed", describeChanges(o.changes))
	}
}

func describeChanges(changes []saved.Change) string {
	const listed = 5
	var lines []string
	for _, change := range changes[:min(len(changes), listed)] {
		lines = append(lines, change.String())
	}
	if len(changes) > listed {
		lines = append(lines, fmt.Sprintf("In all, %d files are not as they were.", len(changes)))
	}
	return strings.Join(append(lines, "The result is that of the files as they are now. Once you save the analysis, they count as its own."), "\n\n")
}

// continueOpening restores each part of the map as soon as there is something to restore it on.
func (k *work) continueOpening() {
	o := k.opening
	if o == nil || k.w.mapPanel.content.Features() == 0 {
		return
	}
	if !o.mapIsPlaced {
		o.mapIsPlaced = true
		k.restoreBounds(o.analysis.Map.Bounds)
	}
	if k.w.analysis.View == nil {
		return
	}
	k.opening = nil
	k.restoreLayers(o.analysis.Map)
	if now := k.w.analysis.SettingsToSave(); inputsKey(&now) != inputsKey(&o.analysis.Settings) {
		return // the user has chosen other files meanwhile
	}
	if unfitted := k.w.analysis.Unfitted(&o.analysis.Settings); unfitted != nil {
		k.w.tell("Some settings have changed", strings.Join(unfitted, "\n\n"))
	}
}
