package ui

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/internal/background"
)

// work saves, opens and closes the analysis in the window, and knows whether it has unsaved changes.
type work struct {
	w              *window
	opener, writer *background.Runner
	recents        *recents
	question       *modal // the latest about unsaved work
	document
}

// A document is what is known of one analysis, from its opening to its closing.
type document struct {
	path string // of its file, or "" if it has never been saved
	// revision is that of the file when it was last opened or saved here.
	revision saved.Revision
	// baseline is what changes are measured from: the file, or else the automatic copy that was continued.
	baseline saved.Analysis

	export         exportMemory
	figure         saved.Figure
	figureWasShown bool // in the Save Map dialog
	layersSwitched bool // by the user, since the baseline

	opening *opening // nil once all of an opened analysis is in place

	// hasChanges caches whether compared, the latest snapshot without the view, differs from the baseline.
	compared   *saved.Analysis
	hasChanges bool
}

func newWork(w *window) *work {
	return &work{w: w, opener: w.newRunner(), writer: w.newRunner(), recents: &recents{w: w}}
}

// snapshot returns all that is saved, as it is now.
func (k *work) snapshot() saved.Analysis {
	a := k.snapshotWithoutView()
	a.Map = k.mapToSave()
	return a
}

// snapshotWithoutView leaves out the map's position and layers, since moving the map is not an unsaved change.
func (k *work) snapshotWithoutView() saved.Analysis {
	a := saved.Analysis{Settings: k.w.analysis.SettingsToSave(), Export: k.export.outputs, ExportRows: k.export.rows}
	a.Settings.AddedColumns = k.export.added
	a.Map.Figure = k.figure
	return a
}

// isUnsaved reports whether closing the analysis would lose work. Until it has a
// file, only its settings count: not its files, its exports, or playing with the sample.
func (k *work) isUnsaved() bool {
	a := k.w.analysis
	isAddingNode := a.Unsaved() > len(a.AddedNodes)
	if isAddingNode || k.path != "" && k.layersSwitched {
		return true
	}
	if now := k.snapshotWithoutView(); !reflect.DeepEqual(&now, k.compared) {
		k.compared = &now
		k.hasChanges = k.differsFromBaseline(now)
	}
	return k.hasChanges
}

func (k *work) differsFromBaseline(now saved.Analysis) bool {
	before := k.baseline
	if k.path != "" {
		before.Map = saved.Map{Figure: before.Map.Figure}
		return !now.Equal(before)
	}
	if k.w.analysis.IsSample() && len(now.Settings.AddedNodes) == 0 {
		return false
	}
	return hasChoices(now.Settings) && !choicesOf(now.Settings).Equal(choicesOf(before.Settings))
}

// choicesOf returns some settings without the files, the ends on show and the added columns, which alone are not worth saving.
func choicesOf(s settings.Settings) saved.Analysis {
	s.NetworkPath = ""
	s.ZonesPath = ""
	s.StationsPath = ""
	s.TripPaths = nil
	s.TripOptions.Dropoffs = false
	s.End = 0
	s.AddedColumns = nil
	return saved.Analysis{Settings: s}
}

func hasChoices(s settings.Settings) bool {
	return len(s.Files()) > 0 && !choicesOf(s).Equal(choicesOf(settings.Default()))
}

// name is that of the analysis's file, or else of its trips.
func (k *work) name() string {
	if k.path != "" {
		return analysisName(k.path)
	}
	return fileNames(k.w.analysis.TripPaths...)
}

func analysisName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func (k *work) title() string {
	a := k.w.analysis
	name := k.name()
	switch {
	case k.path == "" && a.View == nil:
		return "Curbside"
	case k.path == "":
		name = fileNames(a.Trips.Paths...) // which may have been found in a folder
	}
	if k.isUnsaved() {
		name += " (unsaved)"
	}
	if a.View != nil {
		name += ": " + strings.ToLower(headline(a.View))
	}
	return name + " - Curbside"
}

// update must follow the map's, so that the map knows of the files.
func (k *work) update() {
	k.continueOpening()
	if k.w.analysis.View != nil {
		k.recents.record("")
	}
}

// leave does something that closes the analysis, once it is saved or the user has given it up.
func (k *work) leave(then func()) {
	k.w.Canvas().Unfocus()
	if !k.isUnsaved() {
		then()
		return
	}
	if slices.Contains(k.w.dialogs, k.question) {
		k.question.Hide() // as when the window's close button is pressed twice
	}
	title := "Save the changes to " + k.name() + "?"
	message := "If you do not, it will open next time as it was last saved."
	label := "Save"
	if k.path == "" {
		title = "Save this analysis?"
		message = "Its settings are in no file of yours yet."
		if k.recents.keepsCopy() {
			message += " If you do not save it, Curbside still keeps it among the recent analyses, until newer ones take its place."
		}
		label = "Save…"
	}
	k.question = k.w.tell(title, message, cancel,
		choice{label: "Don't save", action: then}, choice{label: label, action: func() { k.save(then) }})
}

// close forgets the analysis's file and choices, once the recent ones have them. Its files stay open.
func (k *work) close() {
	k.opener.Cancel()
	k.recents.close()
	k.document = document{}
}

// startAfresh closes the analysis and its files, and then calls then.
func (k *work) startAfresh(then func()) {
	k.leave(func() {
		k.close()
		k.resetMap(saved.Map{})
		k.w.analysis.OpenSettings(settings.Default())
		then()
	})
}

func (w *window) openSample() {
	if w.analysis.Task == nil {
		w.work.startAfresh(w.analysis.OpenSample)
	}
}

// quit closes the window, once the user has agreed to whatever that would lose.
func (w *window) quit() {
	leave := func() {
		w.work.leave(func() {
			w.work.recents.stop()
			w.preferences.setSize(w.Canvas().Size())
			w.Close()
		})
	}
	if w.analysis.Writing() {
		w.confirm("Quit while a file is being written?",
			"The unfinished file will be removed. Any older file of that name stays as it was.", "Quit", leave)
		return
	}
	leave()
}

// shutDown waits until the analysis and its automatic copy are written.
func (k *work) shutDown() {
	k.writer.Close()
	k.recents.flush()
}
