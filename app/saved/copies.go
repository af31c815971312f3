package saved

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"curbside/app/settings"
	"curbside/internal/fault"
)

// copyDelay gathers a stream of changes, such as a slider's, into one write.
const copyDelay = 2 * time.Second

// Copies are the automatic copies of recent analyses, in a folder of the
// program's own. They are written in the background. It is safe for concurrent use.
type Copies struct {
	dir    string
	report func(error)

	writing sync.Mutex // held while the folder is changed

	mu      sync.Mutex
	pending map[string]*pendingCopy // by name; nil for one that is to be removed
	timer   *time.Timer             // nil while nothing is pending
}

type pendingCopy struct {
	analysis Analysis
	stamps   Stamps
}

// Stamps note some input files as they are when they are first needed. Copies
// that share them do not read the files again.
type Stamps struct{ get func() []stamp }

// NewStamps returns the stamps of the files that some settings name by absolute paths.
// They have no checksums, since reading large files whole would hold up the window's work and its closing.
func NewStamps(s settings.Settings) Stamps {
	take := func() []stamp { return stampAll(context.Background(), &s, func(stamp) bool { return false }) }
	return Stamps{get: sync.OnceValue(take)}
}

// NewCopies returns the copies in a folder, which need not exist yet. report is
// told of a write that failed in the background, on any goroutine.
func NewCopies(dir string, report func(error)) *Copies {
	return &Copies{dir: dir, report: report}
}

// NewCopyName returns a name that no copy has, even in another window.
func NewCopyName() string { return rand.Text() }

// Keep has an analysis written soon, in place of any copy of that name. It returns at once.
func (c *Copies) Keep(name string, a Analysis, stamps Stamps) {
	c.schedule(name, &pendingCopy{analysis: a, stamps: stamps})
}

// Discard has a copy removed soon. It returns at once.
func (c *Copies) Discard(name string) { c.schedule(name, nil) }

func (c *Copies) schedule(name string, change *pendingCopy) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer == nil {
		c.pending = map[string]*pendingCopy{}
		c.timer = time.AfterFunc(copyDelay, func() {
			if err := fault.Catch(c.Flush); err != nil {
				c.report(err)
			}
		})
	}
	c.pending[name] = change
}

// Flush makes the pending changes now, and waits for them.
func (c *Copies) Flush() error {
	c.writing.Lock()
	defer c.writing.Unlock()
	var failures []error
	for name, change := range c.takePending() {
		failures = append(failures, c.apply(name, change))
	}
	return errors.Join(failures...)
}

func (c *Copies) takePending() map[string]*pendingCopy {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	pending := c.pending
	c.pending = nil
	return pending
}

func (c *Copies) apply(name string, change *pendingCopy) error {
	if change == nil {
		if err := os.Remove(c.path(name)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return fault.Writing(c.dir, err)
	}
	change.analysis.stamps = change.stamps.get()
	return change.analysis.write(context.Background(), c.path(name))
}

// Open reads a copy as it was last kept. It may have to wait for that to be written.
func (c *Copies) Open(name string) (Analysis, error) {
	flushErr := c.Flush()
	a, err := Open(c.path(name))
	if err != nil && flushErr != nil {
		return a, flushErr
	}
	return a, err
}

// path stays within the folder, whatever the name.
func (c *Copies) path(name string) string { return filepath.Join(c.dir, filepath.Base(name)+Extension) }
