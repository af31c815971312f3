package ui

import (
	"context"
	"path/filepath"
	"strings"

	"curbside/app/saved"
	"curbside/app/settings"
)

func (k *work) canSave() bool { return len(k.w.analysis.Files()) > 0 }

// save writes the analysis to its file, or asks for one, and then calls then.
func (k *work) save(then func()) {
	k.w.Canvas().Unfocus() // which takes whatever is still being typed
	if k.path == "" {
		k.saveAs(then)
	} else {
		k.writeUnlessChanged(then)
	}
}

// writeUnlessChanged writes the analysis to its own file, but asks first if something else has rewritten that.
func (k *work) writeUnlessChanged(then func()) {
	path := k.path
	snapshot := k.snapshot()
	known := k.revision
	closings := k.recents.closings
	k.writer.Queue(func(ctx context.Context) func() {
		found := saved.RevisionOf(path)
		// A file that has gone is written again, and one that cannot be opened is refused.
		if found == known || found == "" || saved.CheckTarget(path) != nil {
			return k.writeNow(ctx, path, snapshot, closings, then)
		}
		return func() {
			switch {
			case closings != k.recents.closings:
			case found == k.revision: // an earlier Save here was still under way
				k.writeUnlessChanged(then)
			default:
				k.w.tell(filepath.Base(path)+" has changed",
					"Another window or program has rewritten it since it was opened or saved here. Replacing it would lose those changes.",
					cancel,
					choice{label: "Replace", action: func() { k.write(path, then) }},
					choice{label: "Save as…", action: func() { k.saveAs(then) }})
			}
		}
	})
}

// saveAs suggests the folder of the files, since the analysis can then move with them.
func (k *work) saveAs(then func()) {
	w := k.w
	suggested := k.path
	if suggested == "" {
		s := w.analysis.SettingsToSave()
		suggested = filepath.Join(folderOfFiles(&s), w.suggestFromTrips(saved.Extension))
	}
	d := w.newSaveDialog(filepath.Base(suggested))
	d.extension = saved.Extension
	if !w.analysis.IsSample() || k.path != "" { // the sample's folder is a cache
		d.folder.SetText(filepath.Dir(suggested))
	}
	submit := func() {
		if name := cleanPath(d.name.Text); name != "" && !strings.EqualFold(filepath.Ext(name), saved.Extension) {
			d.name.SetText(name + saved.Extension)
		}
		path, err := d.path()
		if err == nil {
			err = saved.CheckTarget(path)
		}
		d.say("", err)
		if err == nil {
			d.proceed([]string{path}, func() { k.write(path, then) })
		}
	}
	about := caption("It holds every setting and where the files are, but no trips. " +
		"Keep it in one folder with the files, and that folder can be moved or shared.").wrapped(w)
	form := append(d.pathRows(), formLabel(""), about.Container)
	d.open("Save the analysis", form, cancel, choice{label: "Save", action: submit, staysOpen: true})
}

// folderOfFiles returns the nearest folder above the trips that also holds the other files,
// or the trips' own if the files lie far apart. There must be a file, with an absolute path.
func folderOfFiles(s *settings.Settings) string {
	files := s.Files()
	own := filepath.Dir(*files[len(files)-1].Path)
	for _, folder := range []string{own, filepath.Dir(own)} {
		holdsAll := true
		for _, file := range files {
			holdsAll = holdsAll && strings.HasPrefix(*file.Path, folder+string(filepath.Separator))
		}
		if holdsAll {
			return folder
		}
	}
	return own
}

func (k *work) write(path string, then func()) {
	snapshot := k.snapshot()
	closings := k.recents.closings
	k.writer.Queue(func(ctx context.Context) func() { return k.writeNow(ctx, path, snapshot, closings, then) })
}

// writeNow is for the writer's goroutine, and returns what is left for the UI thread.
// closings is how many analyses had been closed when the snapshot was taken.
func (k *work) writeNow(ctx context.Context, path string, snapshot saved.Analysis, closings int, then func()) func() {
	err := saved.Save(context.WithoutCancel(ctx), path, snapshot) // quitting waits for it
	revision := saved.RevisionOf(path)
	return func() {
		switch {
		case err != nil:
			k.w.showError(err)
		case closings == k.recents.closings:
			k.adoptFile(path, snapshot, revision)
			then()
		}
	}
}

// adoptFile makes a file that has just been written the analysis's own.
func (k *work) adoptFile(path string, written saved.Analysis, revision saved.Revision) {
	if k.path != "" && k.path != path {
		k.recents.close() // the earlier file stays among them, as it was saved
	}
	k.w.preferences.setFolder(openFolderKey, filepath.Dir(path))
	k.path = path
	k.revision = revision
	k.baseline = written
	k.layersSwitched = false
	k.compared = nil
	k.recents.record("")
	k.w.update()
	k.w.status.say("Saved the analysis as " + path + ".")
}
