package table

import (
	"context"
	"fmt"
	"sync"

	"curbside/matcher/fault"
)

// A Task handles one block at a time, in two steps.
type Task interface {
	// Prepare does the heavy work. Different tasks prepare at the same time.
	Prepare(b *Block)
	// Commit follows Prepare. Commits run one at a time, in file order.
	Commit(b *Block) error
}

// headroom is kept free before a block's bytes for the unfinished row that
// the block before it leaves over.
const headroom = 4 << 10

// A slot carries a block from reading to commit.
type slot struct {
	Block
	task Task
	buf  []byte
	seq  int
	err  error        // a failed read
	bad  *fault.Error // bad text, which starts where the block's lines end
}

// A scan moves blocks through three stages. Reading a file and preparing are
// parallel; cutting at a row's end and committing take turns in file order.
type scan struct {
	*Reader
	newTask func() Task

	readMu sync.Mutex // keeps a stream's reads in order
	issued int        // blocks whose read has begun
	dry    bool       // the stream has ended

	cutTurn *sync.Cond
	cut     int    // blocks cut
	rest    []byte // the unfinished row after them
	ended   bool

	commitTurn *sync.Cond
	free       []*slot // most recently used last, while its memory is still cached
	ready      map[int]*slot
	committed  int
	rows       int // in the committed blocks
	err        error
}

// Scan reads every row after the header on the given number of threads. It
// calls newTask at most twice per thread, which bounds its memory. The error
// is the first in file order, and every row before it has been committed.
func (r *Reader) Scan(ctx context.Context, threads int, newTask func() Task) error {
	s := &scan{
		Reader:     r,
		newTask:    newTask,
		cutTurn:    sync.NewCond(new(sync.Mutex)),
		commitTurn: sync.NewCond(new(sync.Mutex)),
		ready:      map[int]*slot{},
	}
	for range 2 * threads {
		s.free = append(s.free, new(slot))
	}
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() { s.work(ctx) })
	}
	workers.Wait()
	return s.err
}

func (s *scan) work(ctx context.Context) {
	for {
		b := s.acquire()
		if b == nil {
			return
		}
		if !s.cutInTurn(b, s.read(ctx, b)) {
			s.release(b)
			return
		}
		if !b.split(s.KeepEmptyRows) {
			b.bad = s.openQuote()
		}
		b.task.Prepare(&b.Block)
		s.commitInTurn(b)
	}
}

// acquire waits for a free slot. It returns nil once the scan has failed.
func (s *scan) acquire() *slot {
	s.commitTurn.L.Lock()
	defer s.commitTurn.L.Unlock()
	for len(s.free) == 0 && s.err == nil {
		s.commitTurn.Wait()
	}
	if s.err != nil {
		return nil
	}
	b := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	if b.task == nil {
		b.task = s.newTask()
	}
	return b
}

func (s *scan) release(b *slot) {
	s.commitTurn.L.Lock()
	defer s.commitTurn.L.Unlock()
	s.free = append(s.free, b)
	s.commitTurn.Broadcast()
}

// read claims the next block of the input and returns how many bytes it has.
func (s *scan) read(ctx context.Context, b *slot) (n int) {
	if b.buf == nil {
		b.buf = make([]byte, headroom+s.blockBytes+1+padding)
	}
	into := b.buf[headroom:][:s.blockBytes]
	b.err, b.bad = ctx.Err(), nil

	s.readMu.Lock()
	b.seq = s.issued
	s.issued++
	if s.stream != nil && !s.dry && b.err == nil {
		n, b.err = s.readStream(ctx, s.stream, into)
		s.dry = n < len(into)
	}
	s.readMu.Unlock()

	if s.file != nil && b.err == nil {
		var err error
		n, err = s.file.ReadAt(into, s.start+int64(b.seq)*int64(len(into)))
		b.err = s.readError(err)
		s.bytesRead.Add(int64(n))
	}
	return n
}

// cutInTurn joins the n bytes just read to what the block before left over,
// and leaves over the unfinished row in turn. It returns false if the input
// ended before this block.
func (s *scan) cutInTurn(b *slot, n int) bool {
	s.cutTurn.L.Lock()
	defer s.cutTurn.L.Unlock()
	for s.cut != b.seq {
		s.cutTurn.Wait()
	}
	s.cut++
	s.cutTurn.Broadcast()
	if s.ended {
		return false
	}
	s.ended = n < s.blockBytes || b.err != nil
	if b.err != nil {
		b.take(make([]byte, 0, padding), s.Separator)
		return true
	}

	var text []byte
	if len(s.rest) <= headroom {
		text = b.buf[headroom-len(s.rest) : headroom+n]
		copy(text, s.rest)
	} else {
		text = make([]byte, 0, len(s.rest)+n+1+padding)
		text = append(append(text, s.rest...), b.buf[headroom:][:n]...)
	}
	if b.unterminated = false; s.ended {
		text = b.terminate(text)
	}
	s.rest = append(s.rest[:0], b.take(text, s.Separator)...)

	switch {
	case s.ended && len(s.rest) > 0:
		b.bad = s.openQuote()
	case len(s.rest) > MaxRowBytes:
		s.ended = true
		b.bad = &fault.Error{
			File:   s.Name,
			Cause:  fmt.Sprintf("this row is longer than %d MiB", MaxRowBytes>>20),
			Remedy: "Look in it for a quote that never closes, or drop its longest column.",
		}
	}
	return true
}

func (s *scan) openQuote() *fault.Error {
	return &fault.Error{
		File:   s.Name,
		Cause:  "a quote opens in this row and is not closed",
		Remedy: "Close or remove the quote; if the file was cut short, fetch it again.",
	}
}

// commitInTurn commits b if the blocks before it are done, and then any later
// ones that were waiting for it. Otherwise it leaves b to whoever finishes
// those, so that no thread waits for a slower one.
func (s *scan) commitInTurn(b *slot) {
	s.commitTurn.L.Lock()
	defer s.commitTurn.L.Unlock()
	s.ready[b.seq] = b
	for s.err == nil && s.ready[s.committed] != nil {
		next := s.ready[s.committed]
		delete(s.ready, s.committed)
		s.commitTurn.L.Unlock()
		err := s.commit(next)
		s.commitTurn.L.Lock()
		s.err = err
		s.committed++
		s.free = append(s.free, next)
		s.commitTurn.Broadcast()
	}
}

func (s *scan) commit(b *slot) error {
	b.span = Span{s.offset, len(b.text), s.line, s.rows, b.Len()}
	s.rows += b.Len()
	s.offset, s.line = s.offset+int64(len(b.text)), s.line+b.lines
	if err := b.task.Commit(&b.Block); err != nil {
		return err
	}
	if b.bad != nil {
		b.bad.Line = s.line
		return b.bad
	}
	return b.err
}
