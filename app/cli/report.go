package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"curbside/app/words"
	"curbside/matcher"
	"curbside/matcher/network"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// watch shows a job's progress as a bar, if wanted and log is a terminal,
// until stop is called.
func watch(log io.Writer, wanted bool) (progress *matcher.Progress, stop func()) {
	progress = new(matcher.Progress)
	if !wanted || !isTerminal(log) {
		return progress, func() {}
	}
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		var bar *progressbar.ProgressBar
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-ticks:
				if now := progress.Snapshot(); now.Bytes > 0 {
					if bar == nil {
						bar = newBar(log, now.Size)
					}
					bar.Describe(words.Progress(now))
					_ = bar.Set64(now.Bytes) // a bar that cannot be drawn is no reason to stop
				}
			case <-done:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			}
		}
	})
	return progress, func() {
		close(done)
		watcher.Wait()
	}
}

func newBar(log io.Writer, size int64) *progressbar.ProgressBar {
	if size == 0 {
		size = -1 // a spinner
	}
	return progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(log), progressbar.OptionSetWidth(30), progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
}

// summarise writes the count and share of each status.
func summarise(log io.Writer, job matcher.Job, tally matcher.Tally, took time.Duration) {
	fmt.Fprintf(log, "%s against %s, within %s, in %s\n",
		words.Count(tally.Rows, "row"), words.Count(int64(len(job.Network.IDs)), "node"), words.Metres(job.Radius), words.Seconds(took))
	if strings.HasSuffix(job.Network.Survey.Nodes, network.Numbered) {
		fmt.Fprintf(log, "The network has %s.\n", job.Network.Survey.Nodes)
	}
	if period := job.Filter.Period; !period.All() {
		fmt.Fprintf(log, "%s in the period: %s\n", words.Count(tally.Counts.Total(), "row"), strings.Join(words.Filter(matcher.Filter{Period: period}), "; "))
		if tally.Untimed > 0 {
			fmt.Fprintln(log, words.Untimed(tally.Untimed))
		}
	}
	width := len(words.Number(tally.Rows))
	for status, n := range tally.Counts {
		if status := matcher.Status(status); n > 0 || status.HasNearest() {
			fmt.Fprintf(log, "  %-9s  %*s  %6s\n", status, width, words.Number(n), tally.Counts.Share(status))
		}
	}
	if advice := words.Advice(tally); words.LooksSwapped(tally) {
		fmt.Fprintln(log, advice, "--swap puts them right.")
	} else if advice != "" {
		fmt.Fprintln(log, advice)
	}
}

func printFileNotes(log io.Writer, files []matcher.FileInfo) {
	for _, file := range files {
		printNotes(log, file.String(), file.Notes)
	}
}
