package export

import (
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/klauspost/pgzip"
)

// A compressor compresses one file after another, each begun with Reset and ended
// with Close. A new one for every file would not do: each holds megabytes in
// pools, which the garbage collector frees only long after.
type compressor interface {
	io.WriteCloser
	Reset(out io.Writer)
}

// zstdWindow is how far back zstd looks for repeats. Rows repeat their near neighbours
// as much as any others, and those are still in the processor's cache.
const zstdWindow = 256 << 10

// newCompressor returns the compressor of a form, or nil if the form is not compressed.
func newCompressor(form Form, cores int) (compressor, error) {
	switch form {
	case Gzip:
		writer, err := pgzip.NewWriterLevel(nil, pgzip.BestSpeed)
		return gzipCompressor{Writer: writer, blocks: 4 * cores}, err
	case Zstd:
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(max(cores, 2)),
			zstd.WithConcurrentBlocks(true), zstd.WithWindowSize(zstdWindow), zstd.WithZeroFrames(true))
	}
	return nil, nil
}

// gzipCompressor keeps its concurrency, which pgzip forgets on Reset.
type gzipCompressor struct {
	*pgzip.Writer
	blocks int // that are compressed at once
}

func (c gzipCompressor) Reset(out io.Writer) {
	c.Writer.Reset(out)
	_ = c.SetConcurrency(1<<20, c.blocks) // fails only for a tiny block, or for none
}
