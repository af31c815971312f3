package ui

import (
	"reflect"
	"slices"
	"strings"
	"time"
	"weak"

	"fyne.io/fyne/v2"

	"curbside/app/analysis"
	"curbside/app/saved"
	"curbside/app/settings"
)

const maxRecent = 8

// recents keeps the list of recent analyses, and an automatic copy of each, so that
// they come back whole even if they were never saved.
type recents struct {
	w       *window
	copies  *saved.Copies // nil until start; nothing is kept without them
	entries []recentEntry // the newest first
	version int           // counts the changes to entries
	// closings counts the analyses that have been closed, so that a slow save can tell whether its own still is open.
	closings int
	stopped  bool // the window is closing

	current recentEntry // of the analysis in the window; zero until it is recorded
	kept    saved.Analysis
	stamps  saved.Stamps
	stamped stampedFiles
}

// stampedFiles tells one reading of the files from another.
type stampedFiles struct {
	trips weak.Pointer[analysis.TripFiles] // weak, or it would keep a closed network in memory
	area  string
}

// start reads the list. The copies are in a folder of the program's own.
func (r *recents) start(dir string) {
	r.copies = saved.NewCopies(dir, func(err error) {
		r.w.post(func() { r.w.status.say("No automatic copy of the analysis could be kept. " + sentence(err)) })
	})
	r.entries = r.w.preferences.recent()
	r.version++
}

// resume has the analysis that is being opened go on with the copy of some name, if any.
func (r *recents) resume(copyName string, s *settings.Settings) {
	r.current = recentEntry{Copy: copyName, Inputs: inputsKey(s)}
}

// keepsCopy reports whether the analysis in the window belongs among the recent ones.
func (r *recents) keepsCopy() bool {
	a := r.w.analysis
	return r.copies != nil && !r.stopped && (r.w.work.path != "" || a.TripPaths != nil && !a.IsSample())
}

// record brings the analysis's copy and its entry up to date. Storing an entry writes
// to the disk, so the result, which changes with every filter, is given only on closing.
func (r *recents) record(result string) {
	if !r.keepsCopy() {
		return
	}
	k := r.w.work
	now := k.snapshot()
	entry := recentEntry{
		Title: k.name(), File: k.path, Copy: r.current.Copy, Inputs: inputsKey(&now.Settings), Result: result, Time: r.current.Time,
	}
	if k.path == "" {
		entry.Title = describeFiles(&now.Settings)
		entry.Unsaved = hasChoices(now.Settings)
	} else {
		entry.Unsaved = k.isUnsaved()
		entry.Revision = k.revision
	}
	hasOtherFiles := k.path == "" && r.current.Inputs != "" && r.current.Inputs != entry.Inputs
	if entry.Copy == "" || hasOtherFiles { // the work on the earlier files keeps its own copy
		entry.Copy = saved.NewCopyName()
	}
	r.keep(entry.Copy, now)
	if !reflect.DeepEqual(entry, r.current) {
		r.store(entry)
	}
}

// keep has the copy of some name written, unless it is up to date.
func (r *recents) keep(name string, now saved.Analysis) {
	trips := r.w.analysis.Trips
	files := stampedFiles{trips: weak.Make(trips), area: now.Settings.Filter.Within.Path}
	switch {
	case files != r.stamped || trips == nil:
		r.stamped = files
		r.stamps = saved.NewStamps(now.Settings)
	case name == r.current.Copy && reflect.DeepEqual(now, r.kept):
		return
	}
	r.kept = now
	r.copies.Keep(name, now, r.stamps)
}

// store puts an entry first in the list, and discards the copies of those that leave it.
func (r *recents) store(entry recentEntry) {
	entry.Time = time.Now().Truncate(time.Second)
	r.current = entry
	older := r.w.preferences.recent() // another window may have added to them
	entries := slices.Insert(slices.DeleteFunc(slices.Clone(older), entry.supersedes), 0, entry)
	r.entries = entries[:min(len(entries), maxRecent)]
	for _, old := range older {
		isListed := slices.ContainsFunc(r.entries, func(e recentEntry) bool { return e.Copy == old.Copy })
		if old.Copy != "" && !isListed {
			r.copies.Discard(old.Copy)
		}
	}
	r.w.preferences.setRecent(r.entries)
	r.version++
}

// close records the analysis for the last time. If it has a file, any changes that are
// unsaved by now are ones that the user has given up.
func (r *recents) close() {
	k := r.w.work
	view := r.w.analysis.View
	switch {
	case !r.keepsCopy():
	case k.path != "" && k.isUnsaved():
		r.record("")
		r.store(recentEntry{Title: k.name(), File: k.path, Copy: r.current.Copy, Inputs: r.current.Inputs})
	case view != nil:
		r.record(strings.ToLower(headline(view)))
	case k.path != "" || k.isUnsaved():
		r.record("")
	}
	r.closings++
	r.current = recentEntry{}
	r.kept = saved.Analysis{}
	r.stamped = stampedFiles{}
}

// stop closes the analysis as the window closes.
func (r *recents) stop() {
	r.close()
	r.stopped = true
}

// flush waits for the copies. If the program was ended without a question, unsaved changes stay in them.
func (r *recents) flush() {
	if r.copies == nil {
		return
	}
	if err := r.copies.Flush(); err != nil {
		fyne.LogError("No automatic copy of the analysis could be kept", err) // the window has gone
	}
}
