package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/klauspost/pgzip"
	"github.com/paulmach/orb"

	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/parallel"
	"curbside/matcher/table"
)

// A Column is one of a written table's.
type Column struct {
	Name string
	Type table.Type
	Full bool // it is known to have no empty cell
}

// A Row is one row on its way to a file.
type Row struct {
	Cells [][]byte // as CSV would give them, unquoted

	// Placed says whether the row is a Point on a map.
	Placed bool
	Point  orb.Point

	order clock.Order // of its dates
}

// A format writes a table to one file after another.
type format interface {
	begin(out io.Writer) error
	end() error
	newPiece() piece
}

// A piece is some rows, made ready for a format's file. Several can be filled at once.
type piece interface {
	reset()
	add(row *Row)
	rows() int
	write(from, to int) error
}

// A sheet takes pieces of one table to its file, or to its numbered parts.
type sheet struct {
	Output
	w       *writing
	path    string
	form    Form
	split   int64
	format  format
	guarded int64

	// The open file.
	name   string
	file   *file // nil for standard output
	buffer *bufio.Writer
	packer io.WriteCloser
	room   int64 // for rows
}

func (w *writing) newSheet(path, holds string, split int64) (*sheet, error) {
	s := &sheet{Output: Output{Holds: holds}, w: w, path: path, split: split}
	s.form, _ = FormOf(path) // the plan has been checked
	return s, s.create()
}

func (s *sheet) create() (err error) {
	path, out := s.path, s.w.Stdout
	if s.room = cmp.Or(s.split, 1<<62); s.split > 0 {
		if len(s.Paths) == MaxParts {
			return &fault.Error{File: path, Cause: fmt.Sprintf("the rows would need more than %d files", MaxParts), Remedy: "Put more rows in each."}
		}
		path = PartName(path, len(s.Paths)+1)
		if err := s.w.checkTarget(s.w.given, path, s.w.Paths()[1:]); err != nil {
			return err
		}
	}
	if s.name, s.Paths = displayName(path), append(s.Paths, path); path != Stdout {
		if s.file, err = s.w.files.create(s.w.ctx, path); err != nil {
			return err
		}
		out = s.file
	}
	if s.file == nil || s.file.temp == "" {
		out = &stream{ctx: s.w.ctx, out: out}
	}
	// A block's ids are only a few kilobytes, and files take large writes much faster.
	s.buffer = bufio.NewWriterSize(out, 256<<10)
	return nil
}

// A stream is a pipe or a device, whose reader may never take what is written.
type stream struct {
	ctx context.Context
	out io.Writer
}

func (s *stream) Write(text []byte) (int, error) {
	err := s.ctx.Err()
	if err == nil {
		_, err = parallel.Abandon(s.ctx, func() error { _, err := s.out.Write(text); return err })
	}
	if err != nil {
		return 0, err
	}
	return len(text), nil
}

// start begins the table.
func (s *sheet) start(columns []Column, header bool) error {
	switch s.form {
	case Parquet:
		s.format = newParquetFormat(columns, s.w.job.Cores())
	case GeoJSON:
		s.format = newGeoJSONFormat(columns)
	default:
		if !header {
			columns = nil
		}
		s.format = &csvFormat{header: columns, verbatim: s.w.Verbatim, guarded: &s.guarded}
	}
	return s.begin()
}

func (s *sheet) begin() (err error) {
	switch cores := s.w.job.Cores(); s.form {
	case Gzip:
		var packer *pgzip.Writer
		if packer, err = pgzip.NewWriterLevel(s.buffer, pgzip.BestSpeed); err == nil {
			s.packer, err = packer, packer.SetConcurrency(1<<20, 2*cores)
		}
	case Zstd:
		s.packer, err = zstd.NewWriter(s.buffer, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(max(cores, 2)),
			zstd.WithConcurrentBlocks(true), zstd.WithZeroFrames(true))
	default:
		return explain(s.name, s.format.begin(s.buffer))
	}
	if err == nil {
		err = s.format.begin(s.packer)
	}
	return explain(s.name, err)
}

// commit writes a piece, going on to the next part wherever one is full.
func (s *sheet) commit(p piece) error {
	for from := 0; from < p.rows(); {
		if s.room == 0 {
			for _, step := range [...]func() error{s.close, s.create, s.begin} {
				if err := step(); err != nil {
					return err
				}
			}
		}
		n := min(int64(p.rows()-from), s.room)
		if err := p.write(from, from+int(n)); err != nil {
			return fault.Writing(s.name, err)
		}
		from, s.room, s.Rows = from+int(n), s.room-n, s.Rows+n
	}
	return nil
}

// fill writes a whole summary table.
func (s *sheet) fill(ctx context.Context, t Table, summary *matcher.Summary) error {
	if err := s.start(t.Columns(), !s.w.NoHeader); err != nil {
		return err
	}
	p := s.format.newPiece()
	if err := t.Rows(summary, func(row *Row) error {
		if p.add(row); p.rows() < 4096 {
			return nil
		}
		defer p.reset()
		return cmp.Or(ctx.Err(), s.commit(p))
	}); err != nil {
		return err
	}
	return s.commit(p)
}

// only makes text the whole of the file.
func (s *sheet) only(text []byte) error {
	_, _ = s.buffer.Write(text) // Flush reports any error
	return s.close()
}

func (s *sheet) close() (err error) {
	if s.format != nil {
		err = s.format.end()
	}
	if s.packer != nil {
		err, s.packer = cmp.Or(err, s.packer.Close()), nil
	}
	if err = cmp.Or(err, s.buffer.Flush()); err == nil && s.file != nil {
		err = s.file.Close()
	}
	return explain(s.name, err)
}

// abandon stops a packer's goroutines, and gives standard output the rows that
// came before an error.
func (s *sheet) abandon() {
	if s.packer != nil {
		_ = s.packer.Close() // an earlier error is the one to report
	}
	if s.file == nil {
		_ = s.buffer.Flush()
	}
}
