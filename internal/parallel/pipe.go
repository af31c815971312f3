package parallel

import (
	"bufio"
	"io"

	"curbside/internal/fault"
)

// pipeBytes is how far the reading runs ahead.
const pipeBytes = 512 << 10

// ReadAhead calls use with the content of a source that takes work to read, such as a
// packed file. Another goroutine does that work meanwhile, and has stopped by the time
// this returns. So the source must not be one that can stall.
func ReadAhead(source io.Reader, use func(io.Reader) error) error {
	in, out := io.Pipe()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		buffer := bufio.NewWriterSize(out, pipeBytes)
		err := fault.Catch(func() error {
			_, err := buffer.ReadFrom(source)
			return err
		})
		_ = buffer.Flush() // it fails only once use has returned
		out.CloseWithError(err)
	}()
	defer func() {
		_ = in.Close() // a pipe's cannot fail
		<-stopped
	}()
	return use(bufio.NewReaderSize(in, pipeBytes))
}
