// Package cli is Curbside's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"curbside/app"
	"curbside/app/saved"
	"curbside/internal/fault"
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// A Window shows the window, with the given files if any, until it is closed. The
// first is the network, or else a saved analysis, which comes alone; see [saved.IsAnalysis].
type Window func(firstPath string, tripPaths []string) error

// Exit statuses.
const (
	exitFailure  = 1
	exitUsage    = 2
	exitNoReader = 128 + 13 // as if killed by SIGPIPE
)

// A failure is an error that came after the command line was understood.
// Every other error is wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{error: err}
}

// Run runs a command line and returns its exit status. window is nil in a
// program that has none.
func Run(args []string, streams Streams, window Window) int {
	root := rootCommand(window)
	root.AddCommand(new(matchFlags).command(), mapCommand(), chartCommand(), inspectCommand(), sampleCommand())
	for _, cmd := range root.Commands() {
		suggest(cmd)
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would take the program's own
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)

	cmd := root
	err := fault.Catch(func() (err error) {
		cmd, err = root.ExecuteC()
		return err
	})
	var f failure
	switch {
	case err == nil:
		return 0
	case !errors.As(err, &f) && !errors.Is(err, fault.ErrInternal):
		fmt.Fprintf(streams.Err, "%s: %s\nRun '%s --help' for usage.\n", root.Name(), fault.WithFlags(err), cmd.CommandPath())
		return exitUsage
	case fault.IsClosedPipe(f.error):
		return exitNoReader // after "| head", a message would be noise
	case errors.Is(f.error, context.Canceled):
		fmt.Fprintf(streams.Err, "%s: interrupted. Every output file was left as it was.\n", root.Name())
	default:
		fmt.Fprintf(streams.Err, "%s: %s\n", root.Name(), fault.WithFlags(err))
	}
	return exitFailure
}

func rootCommand(window Window) *cobra.Command {
	cobra.MousetrapHelpText = "" // a double-click on Windows should open the window
	root := &cobra.Command{
		Use:     "curbside [NODES [TRIPS...] | NAME.curbside]",
		Version: app.Version,
		Long: `Curbside matches trips' pickups and drop-offs to the nearest nodes or streets
of a road network, and to zones. It finds their routes, and shows what did not
match, and why.`,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	if window == nil {
		root.Use = "curbside-cli"
		root.RunE = func(*cobra.Command, []string) error {
			return errors.New("this program has no window, so give it a command: match, map, chart, inspect or sample")
		}
		return root
	}
	root.Long += "\n\nWith no command it opens the window, with these files or this saved analysis if given."
	root.Example = `  curbside
  curbside network.csv trips.csv
  curbside study.curbside
  curbside match --nodes network.csv trips.csv -o matched.csv`
	root.Args = cobra.ArbitraryArgs
	root.RunE = func(cmd *cobra.Command, files []string) error {
		if len(files) == 0 {
			return failed(window("", nil))
		}
		if len(files) > 1 && slices.ContainsFunc(files, saved.IsAnalysis) {
			return errors.New("a saved analysis names its own files, so give it alone")
		}
		_, err := os.Stat(files[0])
		if similar := cmd.SuggestionsFor(files[0]); err != nil && len(similar) > 0 {
			return fmt.Errorf("%q is neither a command nor a file; did you mean %s?", files[0], similar[0])
		}
		return failed(window(files[0], files[1:]))
	}
	return root
}

// interruptible turns the first Ctrl-C into a cancellation, which gives a
// command the moment it needs to remove its temporary files. For the same
// reason it turns a closed pipe into an error.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
