package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"curbside/app/load"
	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/matcher/export"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

func inspectCommand() *cobra.Command {
	s := settings.Default()
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "Say how a file will be read",
		Long: `Say how files will be read, and show their first rows with the chosen columns
marked. The flags are those of match, so a correction can be tried here first.
A network's edges, attributes, one-way streets and connected parts are described,
and so are zones and stations, with the columns by which trips join to them.

A single FILE is taken for a network, zones or stations if it looks like those.
To be sure, name it with --nodes, --zones or --stations; the other files are then
trips. A file with no header is read by where the other lies, so name both.

A saved analysis is shown as the command that does the same, with any changed files.`,
		Example: `  curbside inspect trips.csv
  curbside inspect --nodes points.csv trips.csv.gz
  curbside inspect --zones taxi_zones.zip trips.parquet`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			namesOthers := s.NetworkPath != "" || s.ZonesPath != "" || s.StationsPath != ""
			if len(paths) == 0 && !namesOthers {
				return errors.New("name a file to inspect")
			}
			if len(paths) == 1 && !namesOthers && saved.IsAnalysis(paths[0]) {
				return failed(inspectAnalysis(cmd, paths[0]))
			}
			s.TripPaths = paths
			if len(paths) == 1 && !namesOthers {
				placeLoneFile(cmd, &s)
			}
			s.ImplyDropoffs()
			return failed(inspect(cmd, s))
		},
	}
	addFileFlags(cmd, &s)
	return cmd
}

// placeLoneFile moves the settings' only trip file to the network, the zones or the stations, if it is one of those.
func placeLoneFile(cmd *cobra.Command, s *settings.Settings) {
	path := s.TripPaths[0]
	switch identify(cmd, path) {
	case network.Roads, network.Points:
		s.NetworkPath = path
	case network.Polygons:
		s.ZonesPath = path
	case network.Stations:
		s.StationsPath = path
	default:
		return
	}
	s.TripPaths = nil
}

// identify tells what a file that is named alone holds: by the flags that come
// with it, or failing those by its contents.
func identify(cmd *cobra.Command, path string) network.Content {
	content := network.Trips
	forNetwork := networkFlags(new(network.Options))
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case forNetwork.Lookup(flag.Name) != nil:
			content = network.Roads
		case strings.HasPrefix(flag.Name, "zones-"):
			content = network.Polygons
		case strings.HasPrefix(flag.Name, "stations-"):
			content = network.Stations
		}
	})
	info, err := os.Stat(path) // looking into a pipe would use it up
	if cmd.Flags().NFlag() > 0 || err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return content
	}
	content = network.Identify(cmd.Context(), path)
	if content == network.Stations && !strings.EqualFold(filepath.Ext(path), ".json") {
		return network.Points // a list of stations may well be the network, unless it is a GBFS feed
	}
	return content
}

// inspect prints how each file is read, as far as the first that cannot be.
func inspect(cmd *cobra.Command, s settings.Settings) error {
	ctx := cmd.Context()
	out := cmd.OutOrStdout()
	inputs, err := load.All(ctx, s, cmd.InOrStdin())
	var graph []input.Fact
	if inputs.Network != nil {
		graph = inputs.Network.Facts()
	}
	printInspection(out, "Network", s.NetworkPath, inputs.NetworkInspection, graph...)
	var zones []input.Fact
	if inputs.Zones != nil {
		zones = inputs.Zones.Facts()
	}
	printInspection(out, "Zones", s.ZonesPath, inputs.ZonesInspection, zones...)
	var stations []input.Fact
	if inputs.Stations != nil {
		stations = inputs.Stations.Facts()
	}
	printInspection(out, "Stations", s.StationsPath, inputs.StationsInspection, stations...)
	if err != nil {
		return err
	}
	for _, source := range inputs.Trips.Sources {
		inspection, err := inputs.InspectTrips(ctx, source)
		printInspection(out, "Trips", source.String(), inspection)
		if err != nil {
			return err
		}
	}
	printLines(out, phrase.Listing(inputs.Trips))
	return nil
}

// printInspection shows the first rows on their side, a line for each column.
// It shows nothing of a file whose format was never found.
func printInspection(out io.Writer, kind, file string, inspection *input.Inspection, graph ...input.Fact) {
	if inspection.Kind == "" {
		return
	}
	lines := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(lines, "%s\t%s\n", kind, file)
	for _, fact := range inspection.Facts() {
		fmt.Fprintf(lines, "%s\t%s\n", fact.Name, phrase.Line(fact.Value, 200))
	}
	for _, note := range inspection.Notes {
		fmt.Fprintf(lines, "Note\t%s\n", note)
	}
	fmt.Fprintln(lines)
	for _, fact := range graph {
		fmt.Fprintf(lines, "%s\t%s\n", fact.Name, phrase.Line(fact.Value, 1000))
	}
	if len(graph) > 0 {
		fmt.Fprintln(lines)
	}
	for column, name := range inspection.Header {
		mark := " "
		if inspection.Uses(column) {
			mark = "*"
		}
		fmt.Fprintf(lines, "%s %d\t%s", mark, column+1, phrase.Line(name, 28))
		for _, row := range inspection.Rows[:min(len(inspection.Rows), 3)] {
			fmt.Fprint(lines, "\t")
			if column < len(row) {
				fmt.Fprint(lines, phrase.Line(row[column], 22))
			}
		}
		fmt.Fprintln(lines)
	}
	if len(inspection.Header) > 0 {
		fmt.Fprintln(lines)
	}
	_ = lines.Flush() // like any message, it is not worth failing over
}

// inspectAnalysis prints the command that repeats an analysis's last export, and what has become of its files.
func inspectAnalysis(cmd *cobra.Command, path string) error {
	a, err := saved.Open(path)
	if err != nil {
		return err
	}
	s := a.LastExport()
	if len(s.Outputs.Paths()) == 0 {
		s.Outputs.Rows = export.Stdout
	}
	out := cmd.OutOrStdout()
	fmt.Fprintln(out, phrase.Line(Quote(Command(cmd.Root().Name(), s), runtime.GOOS == "windows"), saved.MaxBytes))
	for _, change := range a.Changes(cmd.Context()) {
		fmt.Fprintln(out, change)
	}
	return nil
}
