package matcher

import (
	"sync/atomic"
	"time"

	"curbside/matcher/trips"
)

// Progress follows one run of a job. Any goroutine may poll it. The zero
// value is ready to use.
type Progress struct {
	run  atomic.Pointer[run]
	rows atomic.Int64
}

type run struct {
	files []*trips.File
	start time.Time
}

// A Snapshot is a job's progress at one moment.
type Snapshot struct {
	Rows    int64
	Bytes   int64 // read so far
	Size    int64 // of all the files; 0 if that is unknown, as with a pipe
	Elapsed time.Duration
}

func (p *Progress) begin(files []*trips.File) { p.run.Store(&run{files, time.Now()}) }

// Snapshot returns the progress so far.
func (p *Progress) Snapshot() Snapshot {
	r := p.run.Load()
	if r == nil {
		return Snapshot{}
	}
	s := Snapshot{Rows: p.rows.Load(), Elapsed: time.Since(r.start)}
	allSized := true
	for _, file := range r.files {
		size, sized := file.Size()
		s.Bytes, s.Size, allSized = s.Bytes+file.BytesRead(), s.Size+size, allSized && sized
	}
	if !allSized {
		s.Size = 0
	}
	return s
}

// Fraction returns how much is done, from 0 to 1, or 0 if the size is unknown.
func (s Snapshot) Fraction() float64 {
	if s.Size == 0 {
		return 0
	}
	return min(float64(s.Bytes)/float64(s.Size), 1)
}

// Left estimates the time to go, once there is something to go by.
func (s Snapshot) Left() (time.Duration, bool) {
	done := s.Fraction()
	if done == 0 || s.Rows == 0 {
		return 0, false
	}
	return time.Duration(float64(s.Elapsed) * (1 - done) / done), true
}
