package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"curbside/app/chart"
	"curbside/matcher/export"
)

type chartFlags struct {
	jobFlags
	output string
	figure chart.Figure
}

func chartCommand() *cobra.Command {
	f := chartFlags{figure: chart.Figure{Kind: chart.Hours}}
	cmd := &cobra.Command{
		Use:   "chart --nodes FILE TRIPS... -o CHART.png",
		Short: "Draw one of the window's charts as PNG or SVG",
		Long: `Match every pickup and chart them by time or by distance. In a chart of times, the
trips that --from, --to, --days and --hours leave out are grey. The chart is two
columns of a journal wide, unless --paper or --size says otherwise.`,
		Example: `  curbside chart --nodes network.csv trips.csv -o hours.png
  curbside chart --nodes network.csv trips.csv -o week.svg --chart week --paper one-column
  curbside chart --nodes network.csv trips.csv -o peaks.png --chart dates --hours 7-9 --compare hours=17-19`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.check(cmd, paths); err != nil {
				return err
			}
			return failed(f.run(cmd))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the chart to this .png or .svg `FILE` (required)")
	flags.Func("chart", "draw this `CHART`: "+strings.Join(chart.Keys(), ", ")+" (default hours)", f.parseKind)
	f.register(cmd, "count this `END`: pickup or dropoff", pageFlags(&f.figure.Choices, "--paper "+chart.DefaultPaper))
	return cmd
}

func (f *chartFlags) parseKind(key string) error {
	f.figure.Kind = chart.Find(key)
	if f.figure.Kind == nil {
		return fmt.Errorf("choose from %s", strings.Join(chart.Keys(), ", "))
	}
	return nil
}

// check finds the mistakes in the flags that need no file to be read.
func (f *chartFlags) check(cmd *cobra.Command, tripPaths []string) error {
	if err := f.jobFlags.check(cmd, tripPaths); err != nil {
		return err
	}
	if f.output == "" || f.output == export.Stdout {
		return errors.New("name the chart with -o CHART.png or -o CHART.svg")
	}
	if err := checkPageFlags(f.flags, f.figure.Choices, !f.flags.Changed("size")); err != nil {
		return err
	}
	return f.figure.Check(f.output)
}

func (f *chartFlags) run(cmd *cobra.Command) error {
	start := time.Now()
	log := cmd.ErrOrStderr()
	inputs, err := f.loadForPicture(cmd, f.output)
	if err != nil {
		return err
	}
	job := inputs.Job()
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	view, _, err := f.view(ctx, log, inputs, start)
	if err != nil {
		return err
	}
	if err := f.figure.Save(ctx, chart.NewSource(view, f.Compare), job, f.output); err != nil {
		return err
	}
	if !f.quiet {
		fmt.Fprintf(log, "Wrote the chart to %s.\n", f.output)
	}
	return f.saveAnalysis(cmd)
}
