// Package lane runs slow work off the UI thread and brings its outcome back.
package lane

import (
	"context"
	"sync"

	"curbside/matcher/fault"
)

// Work runs in the background, and returns what to do on the UI thread.
type Work func(ctx context.Context) (apply func())

// A Lane does one piece of work at a time, and remembers only the newest one
// waiting. All its methods are for the UI thread.
type Lane struct {
	post    func(func())
	report  func(error)
	running sync.WaitGroup
	cancel  context.CancelFunc // nil when idle
	next    Work
}

// New returns a lane that reaches the UI thread through post. If work panics,
// report is called there in place of its outcome.
func New(post func(func()), report func(error)) *Lane { return &Lane{post: post, report: report} }

// Follow does work once the running work has been applied. It suits a stream
// of changes that should each show as they can, such as a slider's.
func (l *Lane) Follow(work Work) {
	if l.next = work; l.cancel == nil {
		l.start()
	}
}

// Replace stops the running work and does this instead.
func (l *Lane) Replace(work Work) {
	l.Stop()
	l.Follow(work)
}

// Stop cancels the running work, whose outcome is then never applied, and
// forgets any that is waiting.
func (l *Lane) Stop() {
	if l.next = nil; l.cancel != nil {
		l.cancel()
	}
}

// Close is Stop, and then waits for the work to return.
func (l *Lane) Close() {
	l.Stop()
	l.running.Wait()
}

// Busy reports whether work is running or has yet to be applied.
func (l *Lane) Busy() bool { return l.cancel != nil }

func (l *Lane) start() {
	work := l.next
	ctx, cancel := context.WithCancel(context.Background())
	l.next, l.cancel = nil, cancel
	l.running.Add(1)
	go func() {
		var apply func()
		if err := fault.Catch(func() error { apply = work(ctx); return nil }); err != nil {
			apply = func() { l.report(err) }
		}
		l.running.Done() // before post, which may wait for a UI thread that is in Close
		l.post(func() {
			// Applied first, so that the next work sees what this one did.
			if ctx.Err() == nil && apply != nil {
				apply()
			}
			cancel()
			if l.cancel = nil; l.next != nil {
				l.start()
			}
		})
	}()
}
