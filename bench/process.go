//go:build unix

package main

import (
	"bufio"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
)

//go:embed peers.py
var peers string

// timeCommand runs Curbside and its peer in turn, and prints their line.
func (b *bench) timeCommand(c command) error {
	nodes, nodesErr := c.nodes()
	trips, tripsErr := c.trips()
	if err := errors.Join(nodesErr, tripsErr); errors.Is(err, exec.ErrNotFound) {
		fmt.Printf("| %s | | | | not run: %v |\n", c.name, err)
		return nil
	} else if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(b.dir, "out")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the whole folder is the bench's own
	ours, theirs := filepath.Join(dir, "ours", "out"+c.ending), filepath.Join(dir, "theirs", "out"+c.ending)
	args := append([]string{"match", "-q", "--nodes", nodes, trips}, c.flags...)
	args[slices.Index(args, "OUT")] = ours
	radius := "100"
	if at := slices.Index(args, "--radius"); at >= 0 {
		radius = args[at+1]
	}

	var times, peerTimes []time.Duration
	var memory int64
	for range b.runs {
		cmd := exec.CommandContext(b.ctx, b.cli, args...)
		if c.piped > 0 {
			cmd.Args[5], cmd.Stdin = "-", repeated{path: trips, times: c.piped}
		}
		took, err := timeProcess(cmd, ours, nodes, trips)
		if err != nil {
			return err
		}
		if times, memory = append(times, took), max(memory, peakMemory(cmd)); b.python != "" && c.peer != "" {
			if took, err = timeProcess(b.peer(c.peer, theirs, nodes, trips, radius), theirs, nodes, trips); err != nil {
				return err
			}
			peerTimes = append(peerTimes, took)
		}
	}
	peer, ratio := "", ""
	if peerTimes != nil {
		peer, ratio = spell(median(peerTimes)), fmt.Sprintf("%.1f", median(peerTimes).Seconds()/median(times).Seconds())
		verdict, err := b.peer("compare", ours, theirs, nodes, trips, radius).CombinedOutput()
		if len(verdict) > 0 {
			ratio += ", " + string(bytes.TrimSpace(verdict))
		}
		if err != nil {
			b.differences++
		}
	}
	fmt.Printf("| %s | %s | %s | %s | %s |\n", c.name, spell(median(times)), humanize.Bytes(uint64(memory)), peer, ratio)
	return nil
}

func (b *bench) peer(args ...string) *exec.Cmd {
	return exec.CommandContext(b.ctx, b.python, append([]string{"-c", peers}, args...)...)
}

// timeProcess starts with the inputs in the page cache, no earlier output, and
// nothing waiting for the disk.
func timeProcess(cmd *exec.Cmd, output string, inputs ...string) (time.Duration, error) {
	if err := errors.Join(os.RemoveAll(filepath.Dir(output)), os.Mkdir(filepath.Dir(output), 0o700)); err != nil {
		return 0, err
	}
	for _, path := range inputs {
		if _, err := (repeated{path, 1}).WriteTo(io.Discard); err != nil {
			return 0, err
		}
	}
	syscall.Sync() //nolint:errcheck,nolintlint // only some systems give an error
	// On Linux a child's peak memory starts at its parent's, which this resets.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)

	var log bytes.Buffer
	cmd.Stderr = &log
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%w: %s", err, log.String())
	}
	return time.Since(start), nil
}

func peakMemory(cmd *exec.Cmd) (bytes int64) {
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss * 1024
}

// repeated is a table with its rows some times over.
type repeated struct {
	path  string
	times int
}

// Read is never called: a command's standard input is copied by WriteTo.
func (repeated) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (r repeated) WriteTo(out io.Writer) (written int64, err error) { //nolint:unparam // io.WriterTo has it
	file, err := os.Open(r.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	header, _ := bufio.NewReader(file).ReadSlice('\n') // any failure comes up again below
	for i, room := 0, make([]byte, 128<<10); i < r.times; i++ {
		n, err := io.CopyBuffer(struct{ io.Writer }{out}, io.NewSectionReader(file, int64(min(i, 1)*len(header)), 1<<62), room)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
