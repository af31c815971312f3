package table

import (
	"context"
	"io"

	"curbside/matcher/fault"
)

// A Span is where a block lies in its file, so that it can be read again.
type Span struct {
	offset int64 // from the end of the header
	size   int
	line   int
}

// Span returns where the block lies. It is known in [Task.Commit] only.
func (b *Block) Span() Span { return b.span }

// Reread reads one block of an earlier scan of the same file, in place of a
// scan. Spans must come in file order.
func (r *Reader) Reread(ctx context.Context, span Span, b *Block) error {
	text := make([]byte, span.size, span.size+1+padding)
	var n int
	var err error
	if r.file != nil {
		n, err = r.file.ReadAt(text, r.start+span.offset)
		err = r.readError(err)
	} else if _, err = io.CopyN(io.Discard, r.stream, span.offset-r.offset); err != nil {
		err = fault.Reading(r.Name, err)
	} else {
		n, err = r.readStream(ctx, r.stream, text)
		r.offset = span.offset + int64(n)
	}
	if err != nil {
		return err
	}
	b.take(b.terminate(text[:n]), r.Separator)
	b.split(r.KeepEmptyRows)
	b.span = span
	return nil
}
