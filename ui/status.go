package ui

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/analysis"
	"curbside/app/phrase"
	"curbside/mapview/camera"
)

// statusBar shows the running task, or how the last one ended.
type statusBar struct {
	w    *window
	root *fyne.Container

	rows     *widget.Button
	progress *fyne.Container
	bar      *widget.ProgressBar
	cancel   *widget.Button
	message  *text
	place    *text

	task        *analysis.Task
	outcome     string
	stopPolling context.CancelFunc
}

func newStatusBar(w *window) *statusBar {
	s := &statusBar{
		w: w, bar: widget.NewProgressBar(), cancel: widget.NewButton("Cancel", w.analysis.Cancel), stopPolling: func() {},
		message: plain("").clipped(), place: caption("").aligned(fyne.TextAlignTrailing),
	}
	s.rows = widget.NewButtonWithIcon("Rows", theme.ListIcon(), func() { w.rows.toggle() })
	s.bar.TextFormatter = func() string { return "" } // it is hard to read on the bar
	s.progress = container.NewHBox(sized(200, 0, s.bar), s.cancel)
	s.progress.Hide()
	s.root = padded(4, 3, 6, line(
		container.NewHBox(w.leftPanel.button, s.rows, s.progress, gap(0)),
		middle(s.message.Container),
		container.NewHBox(sized(140, 0, middle(s.place.Container)), w.rightPanel.button)))
	return s
}

func (s *statusBar) say(message string) { s.message.set(message) }

func (s *statusBar) showPlace(at *camera.Point) {
	if at == nil || !s.w.hasMap() {
		s.place.set("")
	} else {
		s.place.set(phrase.Place(at.LonLat(), 5))
	}
}

func (s *statusBar) update() {
	a := s.w.analysis
	setShown(s.rows, s.w.workflow.hasResult || s.w.rows.open)
	setEnabled(a.View != nil || s.w.rows.open, s.rows)
	setProminent(s.rows, s.w.rows.open)
	if a.Task == s.task && a.Outcome == s.outcome {
		return
	}
	s.stopPolling()
	s.task = a.Task
	s.outcome = a.Outcome
	setShown(s.progress, a.Task != nil)
	s.say(a.Outcome)
	if a.Task != nil {
		s.poll()
	}
}

// poll shows the task's progress ten times a second. Asking, rather than being
// told of each block, keeps the UI thread's queue short.
func (s *statusBar) poll() {
	task := s.task
	show := func() {
		if task != s.task {
			return
		}
		now := task.Progress.Snapshot()
		s.bar.SetValue(now.Fraction())
		if now.Rows > 0 {
			s.say(fmt.Sprintf("%s: %d%%, %s", task.Kind.Title(), int(100*now.Fraction()), phrase.Progress(now)))
		} else {
			s.say(task.Kind.Title() + "…")
		}
	}
	show()
	ctx, stop := context.WithCancel(context.Background())
	s.stopPolling = stop
	go func() {
		ticks := time.Tick(100 * time.Millisecond)
		for {
			select {
			case <-ticks:
				s.w.post(show)
			case <-ctx.Done():
				return
			}
		}
	}()
}
