package table

import (
	"context"
	"io"
	"slices"
)

// A Span is where a block lies in its file, so that it can be read again.
type Span struct {
	offset int64 // from the end of the header
	size   int
	line   int

	// FirstRow is the number of rows before it, and Rows the number in it.
	FirstRow, Rows int
}

// Span returns where the block lies. It is known in [Task.Commit] only.
func (b *Block) Span() Span { return b.span }

// FirstRow returns the number of rows before the block. In a scan with
// [Reader.NumberRows] set, it is known in [Task.Prepare] too.
func (b *Block) FirstRow() int { return b.span.FirstRow }

// Bytes returns the block's text, for [Reader.Load]. A typed block has none.
func (b *Block) Bytes() []byte { return b.text }

// Reread reads one block of an earlier scan of the same file, in place of a
// scan. Spans must come in file order.
func (r *Reader) Reread(ctx context.Context, span Span, b *Block) error {
	text := make([]byte, span.size, span.size+1+padding)
	n, err := r.readAt(ctx, text, span.offset)
	if err != nil {
		return err
	}
	r.Load(text[:n], span, b)
	return nil
}

// readAt fills text from an offset past the header. A stream can only go forwards.
func (r *Reader) readAt(ctx context.Context, text []byte, offset int64) (int, error) {
	if r.file != nil {
		n, err := r.file.ReadAt(text, r.start+offset)
		return n, r.readError(err)
	}
	if err := r.skip(ctx, offset-r.offset); err != nil {
		return 0, err
	}
	n, err := r.readStream(ctx, r.stream, text)
	r.offset = offset + int64(n)
	return n, err
}

// skip reads past some of the stream.
func (r *Reader) skip(ctx context.Context, size int64) error {
	const step = 4 << 20 // bytes between looks at ctx
	for ; size > 0; size -= step {
		_, err := io.CopyN(io.Discard, r.stream, min(size, step))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := r.readError(err); err != nil {
			return err
		}
	}
	return nil
}

// Load makes b the block at span, given its text.
func (r *Reader) Load(text []byte, span Span, b *Block) {
	b.take(b.terminate(slices.Grow(text, 1+padding)), r.Separator, hasQuote(text))
	b.split(r.KeepEmptyRows, &r.rules)
	b.span = span
}
