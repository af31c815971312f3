package table

import (
	"fmt"

	"curbside/internal/fault"
)

// The stages of a scan that must go in file order.

// cutInTurn joins the bytes just read to what the block before left over,
// and leaves over the unfinished row in turn. It returns false if the input
// ended before this block.
func (s *scan) cutInTurn(b *slot) bool {
	n := b.size
	quoted := b.err == nil && hasQuote(b.buf[headroom:][:n]) // while the others take their turns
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
	s.ended = b.last
	if b.err != nil {
		b.take(make([]byte, 0, padding), s.Separator, false)
		return true
	}

	var text []byte
	if len(s.rest) <= headroom {
		text = b.buf[headroom-len(s.rest) : headroom+n]
		copy(text, s.rest)
	} else {
		text = make([]byte, 0, len(s.rest)+n+1+padding)
		text = append(text, s.rest...)
		text = append(text, b.buf[headroom:][:n]...)
	}
	b.unterminated = false
	if s.ended {
		text = b.terminate(text)
	}
	rest := b.take(text, s.Separator, quoted || hasQuote(s.rest))
	s.rest = append(s.rest[:0], rest...)

	switch {
	case s.ended && len(s.rest) > 0:
		b.badText = unclosedQuote.explain(s.Name)
	case len(s.rest) > MaxRowBytes:
		s.ended = true
		b.badText = &fault.Error{
			File:   s.Name,
			Cause:  fmt.Sprintf("this row is longer than %d MiB", MaxRowBytes>>20),
			Remedy: "If a quote in it never closes, read that as plain text " + singleLineFlag + ". Otherwise drop its longest column.",
		}
	}
	return true
}

// numberInTurn waits until the rows before b have been counted, and counts its own.
func (s *scan) numberInTurn(b *slot) {
	s.numberTurn.L.Lock()
	defer s.numberTurn.L.Unlock()
	for s.numbered != b.seq {
		s.numberTurn.Wait()
	}
	b.span.FirstRow = s.rowsNumbered
	s.rowsNumbered += b.Len()
	s.numbered++
	s.numberTurn.Broadcast()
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
		err := fault.Catch(func() error { return s.commit(next) })
		s.commitTurn.L.Lock()
		s.err = err
		if err != nil {
			s.stop()
		}
		s.committed++
		s.free = append(s.free, next)
		s.commitTurn.Broadcast()
	}
}

func (s *scan) commit(b *slot) error {
	if b.panicked {
		return b.err
	}
	b.span = Span{offset: s.offset, size: len(b.text), line: s.line, FirstRow: s.rows, Rows: b.Len()}
	s.rows += b.Len()
	s.offset += int64(len(b.text))
	s.line += b.lines
	if err := b.task.Commit(&b.Block); err != nil {
		return err
	}
	if b.badText != nil {
		b.badText.Line = s.line
		return b.badText
	}
	return b.err
}
