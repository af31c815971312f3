package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"curbside/app/words"
	"curbside/matcher"
	"curbside/matcher/export"
)

type matchFlags struct {
	jobFlags
	output  string
	options export.Options
}

func matchCommand() *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match --nodes FILE TRIPS... [-o OUT]",
		Short: "Match pickups to nodes and write CSV",
		Long: `Match every pickup to the nearest node, and write one row for each, in order:
its own columns, then pickup_node_id (-1 if unmatched), pickup_nearest_id,
pickup_distance_m and pickup_status.

TRIPS are CSV, Parquet or Excel files, packed or not, or folders of them, and are
read in name order; - is standard input. The network is a node list (id,lon,lat)
or an edge list (O_ID,O_X,O_Y,D_ID,D_X,D_Y) in any of those forms, or GraphML,
GeoJSON, GeoPackage, Shapefile, OSM or GTFS. 'inspect' says how each is read.
Progress and the summary go to standard error.

` + statusHelp(),
		Example: `  curbside match --nodes network.csv trips.csv -o matched.csv
  curbside match --nodes network.csv trips.csv --radius 50 --ids-only > ids.txt
  curbside match --nodes network.csv trips.csv --only unmatched --days mon-fri --hours 7-9
  curbside match --nodes roads.shp trips/ --crs EPSG:2263 -o matched.csv`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.check(paths); err != nil {
				return err
			}
			return failed(f.run(cmd, paths))
		},
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `OUT`, replacing it only when complete (default: standard output)")
	cmd.Flags().BoolVar(&f.options.IDsOnly, "ids-only", false, "write one node id or -1 a line, with no header")
	f.register(cmd)
	cmd.Flags().BoolVar(&f.options.Verbatim, "verbatim", false, "put no apostrophe before text that a spreadsheet would run as a formula")
	return cmd
}

func statusHelp() string {
	text := "Statuses:"
	for status := range matcher.Status(matcher.NumStatuses) {
		text += fmt.Sprintf("\n  %-10s %s", status, status.Meaning())
	}
	return text
}

func (f *matchFlags) run(cmd *cobra.Command, paths []string) error {
	ctx, start := cmd.Context(), time.Now()
	job, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	const name = "standard output"
	stdout, toStdout := standardOutput(cmd, f.output)
	if toStdout && stdout != nil {
		if err := export.CheckNotInput(job, name, stdout); err != nil {
			return err
		}
	}

	// Rows that scroll by on a terminal are progress enough.
	progress, stopBar := watch(cmd.ErrOrStderr(), !f.quiet && (!toStdout || !isTerminal(cmd.OutOrStdout())))
	var report export.Report
	if toStdout {
		report, err = export.Write(ctx, job, cmd.OutOrStdout(), name, f.options, progress)
	} else {
		ctx, stop := interruptible(ctx)
		defer stop()
		report, err = export.Save(ctx, job, f.output, f.options, progress)
	}
	stopBar()
	log := cmd.ErrOrStderr()
	if printFileNotes(log, report.Files); err != nil || f.quiet {
		return err
	}
	summarise(log, job, report.Tally, time.Since(start))
	if !toStdout {
		fmt.Fprintf(log, "Wrote %s to %s.\n", words.Count(report.Written, "row"), f.output)
	} else if report.Written != report.Rows {
		fmt.Fprintf(log, "Wrote %s.\n", words.Count(report.Written, "row"))
	}
	if report.Guarded > 0 {
		fmt.Fprintln(log, words.Guarded(report.Guarded), "--verbatim turns this off.")
	}
	return nil
}
