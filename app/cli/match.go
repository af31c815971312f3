package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"curbside/app"
	"curbside/app/exporter"
	"curbside/app/exporter/tables"
	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/internal/safefile"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/export"
)

// matchFlags are the flags of the match command.
type matchFlags struct {
	jobFlags
	noRows    bool // the rows do not go to standard output by default
	wantsRows bool // the command line itself chooses their columns
}

func (f *matchFlags) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match --nodes FILE TRIPS... [-o OUT]",
		Short: "Match trips to nodes, edges or zones, and write the rows and their summaries",
		Long: `Match every pickup to the nearest node, and write one row for each, in order:
its own columns, then pickup_node_id (-1 if unmatched), pickup_nearest_id,
pickup_distance_m and pickup_status, and the same for drop-offs if asked.

With --snap edges, match to the nearest edge. That adds pickup_edge_id,
pickup_along_m, pickup_side, pickup_snapped_lon and pickup_snapped_lat; the node
is the edge's nearer end, and the distance and the statuses go by the edge.

With --zones, each end also gets its pickup_zone, and --nodes is optional. Trips
that have only zone ids, as the TLC's do, are assigned a node of their zone at
random. With --stations, trips that name a station take its position.

TRIPS are CSV, Parquet or Excel files, packed or not, or folders of them, and are
read in name order; - is standard input. The network is a node list (id,lon,lat)
or an edge list (O_ID,O_X,O_Y,D_ID,D_X,D_Y) in any of those forms, or GraphML,
GeoJSON, GeoPackage, Shapefile, OSM or GTFS. 'inspect' says how each is read.

An output's name sets its form: .csv, .csv.gz, .csv.zst, .parquet or .geojson.
Progress and the summary go to standard error.

` + statusHelp(),
		Example: `  curbside match --nodes network.csv trips.csv -o matched.csv
  curbside match --nodes network.csv trips.csv --radius 50 --ids-only > ids.txt
  curbside match --nodes network.csv trips.csv --only unmatched --days mon-fri --hours 7-9
  curbside match --nodes network.csv trips.csv --where 'fare_amount > 50' -o dear.parquet
  curbside match --nodes network.csv trips/ --no-rows --od od.csv --interval 1h
  curbside match --nodes city.graphml trips.csv --snap edges --carry name --edge-counts streets.geojson -o matched.csv
  curbside match --zones taxi_zones.zip trips.parquet --no-rows --zone-counts zones.geojson
  curbside match --nodes network.csv --stations stations.csv rides.csv --od od.csv -o matched.csv
  curbside match --nodes city.graphml trips.csv --within park.geojson --routes --flows flows.geojson -o routed.csv`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.checkNoRows(); err != nil {
				return err
			}
			f.wantsRows = f.Outputs.IDsOnly || f.Outputs.Columns != nil
			if err := f.check(cmd, paths); err != nil {
				return err
			}
			return failed(f.run(cmd))
		},
	}
	cmd.Flags().StringVarP(&f.Outputs.Rows, "output", "o", "",
		"write the rows to `OUT`, replacing it only when complete (default: standard output)")
	f.register(cmd, "take hotspots and GeoJSON points from this `END`: pickup or dropoff", f.rowFlags(), summaryFlags(&f.Outputs))
	return cmd
}

func (f *matchFlags) rowFlags() *pflag.FlagSet {
	o := &f.Outputs
	flags := section("Writing rows")
	flags.BoolVar(&o.IDsOnly, "ids-only", false, "write only the id of each end's node (or edge, with --snap edges) or -1, with no header; with no network, its zone's")
	formatAdded := func(added matcher.Added) string { return added.Name + "=" + added.Formula }
	flags.Var(repeated(&f.AddedColumns, matcher.ParseAdded, formatAdded), "add", "add a column: `NAME=FORMULA`; may be repeated")
	flags.Var(columnList{names: &o.Columns}, "columns", "keep only this `LIST` of columns, in its order")
	flags.Int64Var(&o.Split, "split", 0,
		fmt.Sprintf("write numbered files of at most `N` rows; %d fill a spreadsheet", export.SpreadsheetRows))
	flags.BoolVar(&o.NoHeader, "no-header", false, "leave the header out of CSV")
	flags.BoolVar(&o.Verbatim, "verbatim", false, "put no apostrophe before text that a spreadsheet would run as a formula")
	flags.BoolVar(&f.noRows, "no-rows", false, "write no rows, only the summaries")
	return flags
}

// summaryFlags has a flag for each summary table. --interval follows those that it applies to.
func summaryFlags(o *settings.Outputs) *pflag.FlagSet {
	flags := section("Writing summaries of the kept rows")
	addTables := func(usesInterval bool) {
		for _, table := range tables.All {
			if table.UsesInterval == usesInterval {
				flags.Var(tablePath(o, table.Key), table.Key, table.Usage)
			}
		}
	}
	addTables(true)
	flags.Var(parsed(&o.Interval, clock.ParseInterval, clock.Interval.String), "interval",
		"make the counts above for each `SPAN`, such as 15m, 1h, 1d or 1w")
	addTables(false)
	flags.StringVar(&o.Record, "report", "", "write a record of the run to `FILE`, as JSON")
	return flags
}

func statusHelp() string {
	text := "Statuses:"
	for status := range matcher.Status(matcher.NumStatuses) {
		text += fmt.Sprintf("\n  %-14s %s", status, status.Meaning())
	}
	return text
}

func (f *matchFlags) checkNoRows() error {
	o := &f.Outputs
	if f.noRows && (o.Rows != "" || o.IDsOnly || o.Columns != nil || o.Split != 0) {
		return errors.New("--no-rows leaves nothing for -o, --ids-only, --columns or --split to do")
	}
	return nil
}

// resolveStdout gives every output that goes to standard output that name, and
// reports whether any does. The rows go there by default, unless a summary does.
func (f *matchFlags) resolveStdout(stdout io.Writer) (used bool) {
	resolve := func(path string) string {
		if path == export.Stdout || isRedirectedTo(stdout, path) {
			used = true
			return export.Stdout
		}
		return path
	}
	o := &f.Outputs
	o.Rows = resolve(o.Rows)
	o.Record = resolve(o.Record)
	for key, path := range o.Tables {
		o.Tables[key] = resolve(path)
	}
	if o.Rows == "" && !f.noRows && (f.wantsRows || !used) {
		o.Rows = export.Stdout
		return true
	}
	return used
}

// isRedirectedTo reports whether path, such as /dev/stdout, names the file that
// stdout already writes. Opening that again would lose its position. A device
// has none, and a name that asks for another form than CSV is left to get it.
func isRedirectedTo(stdout io.Writer, path string) bool {
	file, ok := stdout.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil || info.Mode()&os.ModeDevice != 0 {
		return false
	}
	form, _ := export.FormOf(path) // a bad name is reported when the file is made
	return form == export.CSV && safefile.IsFile(info, path)
}

// pipeGCPercent keeps memory low on a pipe, each read of which leaves a little garbage.
const pipeGCPercent = 20

func (f *matchFlags) run(cmd *cobra.Command) error {
	if err := f.checkAnalysisPaths(f.Outputs.Paths()...); err != nil {
		return err
	}
	f.keepExport()
	stdout := cmd.OutOrStdout()
	usesStdout := f.resolveStdout(stdout)
	started := time.Now()
	inputs, err := f.loadInputs(cmd)
	if err != nil {
		return err
	}
	request := exporter.Request{
		Inputs:   *inputs,
		Stdout:   stdout,
		LoadTime: time.Since(started),
		Started:  started,
		Command:  Command(cmd.Root().Name(), f.Settings),
	}
	if slices.Contains(f.TripPaths, settings.Stdin) {
		app.SetGCPercent(pipeGCPercent)
	}

	// Rows that scroll by on a terminal are progress enough.
	scrolls := usesStdout && isTerminal(stdout)
	progress, stopBar := watch(cmd.ErrOrStderr(), !f.quiet && !scrolls)
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	report, err := request.Run(ctx, progress)
	stopBar()
	if err != nil {
		return err
	}
	f.printReport(cmd.ErrOrStderr(), &request, &report)
	return f.saveAnalysis(cmd)
}

// keepExport puts the outputs into the analysis, in case it is saved. A command
// that names no file leaves the analysis its own.
func (f *matchFlags) keepExport() {
	kept := &f.analysis.opened.Export
	outputs := f.Clone().Outputs
	if len(outputs.Paths()) == 0 {
		outputs.Rows = kept.Rows
		outputs.Tables = kept.Tables
		outputs.Record = kept.Record
		outputs.Split = kept.Split
		outputs.Interval = kept.Interval
	} else {
		f.analysis.opened.ExportRows = saved.ExportRows{} // they were chosen for the earlier export
	}
	*kept = outputs
}

func (f *matchFlags) printReport(log io.Writer, request *exporter.Request, report *export.Report) {
	printFileNotes(log, report.Files)
	if f.quiet {
		for _, failure := range report.Failures {
			fmt.Fprintln(log, phrase.Failure(failure))
		}
		return
	}
	printLines(log, phrase.Listing(request.Trips))
	summarise(log, request.Job(), &report.Tally, time.Since(request.Started), report.Files...)
	printLines(log, []string{phrase.UnknownPlaces(report.Unknown)})
	sentences := phrase.Exported(report)
	if report.Guarded > 0 {
		sentences[len(sentences)-1] += " --verbatim turns this off."
	}
	printLines(log, sentences)
}
