package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"curbside/matcher"
	"curbside/matcher/clock"
)

// jobFlags are the flags that every command that matches has.
type jobFlags struct {
	fileFlags
	job   matcher.Job
	quiet bool
}

func (f *jobFlags) register(cmd *cobra.Command) {
	flags, job := cmd.Flags(), &f.job
	period := &job.Filter.Period
	f.fileFlags.register(cmd)
	flags.Float64Var(&job.Radius, "radius", matcher.DefaultRadius, "match within `M` metres; 0 means on the node itself")
	flags.Func("only", "keep only rows of this `STATUS`: matched, unmatched, or a list such as too_far,zero",
		func(list string) (err error) { job.Filter.Skip, err = parseOnly(list); return err })
	flags.Func("from", "keep only pickups on or after this `DATE`, such as 2014-01-06",
		func(text string) (err error) { period.From, err = clock.ParseDay(text); return err })
	flags.Func("to", "keep only pickups on or before this `DATE`",
		func(text string) (err error) { period.To, err = clock.ParseDay(text); return err })
	flags.Func("days", "keep only these `WEEKDAYS`, such as mon-fri or sat,sun",
		func(list string) (err error) { period.SkipWeekdays, err = clock.ParseWeekdays(list); return err })
	flags.Func("hours", "keep only these `HOURS`; 7-9 is 07:00 to 09:59",
		func(list string) (err error) { period.SkipHours, err = clock.ParseHours(list); return err })
	flags.IntVar(&job.Threads, "threads", 0, "use `N` threads (default: one per core)")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress and no summary")
}

// parseOnly returns the statuses that a list leaves out.
func parseOnly(list string) (matcher.StatusSet, error) {
	sets, names := map[string]matcher.StatusSet{"unmatched": matcher.UnmatchedSet}, []string{"unmatched"}
	for status := range matcher.Status(matcher.NumStatuses) {
		sets[status.String()], names = status.Set(), append(names, status.String())
	}
	skip := matcher.AllStatuses
	for name := range strings.SplitSeq(list, ",") {
		set, known := sets[strings.ToLower(strings.TrimSpace(name))]
		if !known {
			return 0, fmt.Errorf("choose from %s", strings.Join(names, ", "))
		}
		skip &^= set
	}
	return skip, nil
}

// check looks for wrong usage.
func (f *jobFlags) check(paths []string) error {
	period := f.job.Filter.Period
	switch first := slices.Index(paths, "-"); {
	case f.nodes == "":
		return errors.New("name the network with --nodes FILE")
	case len(paths) == 0:
		return errors.New("name at least one trip file, or - for standard input")
	case first >= 0 && slices.Contains(paths[first+1:], "-") || f.nodes == "-":
		return errors.New("standard input can be only one of the trip files")
	case f.job.Threads < 0 || f.job.Threads > matcher.MaxThreads:
		return fmt.Errorf("--threads must be from 1 to %d", matcher.MaxThreads)
	case period.To != 0 && period.From > period.To:
		return errors.New("--from is later than --to")
	}
	return matcher.CheckRadius(f.job.Radius)
}

// load reads the network and returns the job.
func (f *jobFlags) load(cmd *cobra.Command, paths []string) (job matcher.Job, err error) {
	job = f.job
	job.Reading = f.trips
	if job.Trips, err = f.sources(paths, cmd.InOrStdin()); err != nil {
		return job, err
	}
	if job.Network, _, err = f.readNetwork(cmd.Context(), job.Trips); err == nil {
		printNotes(cmd.ErrOrStderr(), f.nodes, job.Network.Survey.Notes)
	}
	return job, err
}

// standardOutput reports whether a path stands for the command's standard
// output, and returns what that is if it is a file.
func standardOutput(cmd *cobra.Command, path string) (info os.FileInfo, is bool) {
	if file, ok := cmd.OutOrStdout().(*os.File); ok {
		info, _ = file.Stat() // nil then only skips a check
	}
	named, err := os.Stat(path)
	return info, cmp.Or(path, "-") == "-" || err == nil && os.SameFile(info, named)
}
