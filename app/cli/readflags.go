package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"curbside/app/settings"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// addFileFlags adds the flags that name the network, the zones and the stations, and
// correct how they and the trips are read. The help lists the corrections last, after any other sections.
func addFileFlags(cmd *cobra.Command, s *settings.Settings, sections ...*pflag.FlagSet) {
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&s.NetworkPath, "nodes", "", "the network `FILE`")
	cmd.Flags().BoolVar(&s.TripOptions.Dropoffs, "dropoffs", false, "match the drop-offs too")
	corrections := []*pflag.FlagSet{tripFlags(&s.TripOptions), networkFlags(&s.NetworkOptions), placeReadingFlags(s)}
	addSections(cmd, slices.Concat([]*pflag.FlagSet{placeFlags(s)}, sections, corrections))
}

func tripFlags(o *trips.Options) *pflag.FlagSet {
	flags := section("Reading trips (by default, found from the file)")
	positionFlags(flags, "", "", &o.Position)
	readingFlags(flags, "", &o.Options)
	flags.StringVar(&o.Time, "time", "", "take times from `COL`, or from two given as DATE,TIME")
	flags.Var(oneOf(&o.DateOrder, settings.DateOrders), "date-order", "read 4/1/2014 in this `ORDER`: mdy or dmy")
	flags.StringVar(&o.Timezone, "timezone", "", "read UTC and epoch times by the clock of this `ZONE`, such as America/New_York")
	positionFlags(flags, "dropoff-", "the drop-offs' ", &o.Dropoff)
	flags.StringVar(&o.DropoffTime, "dropoff-time", "", "take the drop-offs' times from `COL`")
	return flags
}

func networkFlags(o *network.Options) *pflag.FlagSet {
	flags := section("Reading the network")
	positionFlags(flags, "nodes-", "", &o.Position)
	readingFlags(flags, "nodes-", &o.Options)
	flags.StringVar(&o.ID, "nodes-id", "", "take ids from `COL`, or with none number the nodes from 0")
	positionFlags(flags, "nodes-to-", "the far ends' ", &o.To)
	flags.StringVar(&o.ToID, "nodes-to-id", "", "take the far ends' ids from `COL`, in an edge list")
	flags.StringVar(&o.Edges, "edges", "", "draw the edges in this `FILE` of id pairs")
	flags.StringVar(&o.EdgesFrom, "edges-from", "", "take their first ids from `COL`")
	flags.StringVar(&o.EdgesTo, "edges-to", "", "take their second ids from `COL`")
	addDirectedFlag(flags, o)
	return flags
}

// addSections adds sets of flags that the help lists under their titles, if they have any.
func addSections(cmd *cobra.Command, sections []*pflag.FlagSet) {
	for _, set := range sections {
		cmd.Flags().AddFlagSet(set)
	}
	usage := cmd.UsageFunc()
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		var help string
		for _, set := range sections {
			if set.Name() != "" {
				help += "\n" + set.Name() + ":\n" + set.FlagUsages()
			}
			// Hiding keeps them out of cobra's own list. If they were always hidden, shells would not complete them.
			set.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
		}
		err := usage(cmd)
		cmd.Print(help, placeReadingHelp, "\nA COL is a column's name, or its number counted from 1.\n")
		return err
	})
}

// section returns a set of flags that the help lists under a title.
func section(title string) *pflag.FlagSet {
	set := pflag.NewFlagSet(title, pflag.ContinueOnError)
	set.SortFlags = false
	return set
}

func positionFlags(flags *pflag.FlagSet, prefix, whose string, p *input.Position) {
	flags.StringVar(&p.Lon, prefix+"lon", "", "take "+whose+"longitudes or eastings from `COL`")
	flags.StringVar(&p.Lat, prefix+"lat", "", "take "+whose+"latitudes or northings from `COL`")
	flags.StringVar(&p.Geometry, prefix+"wkt", "", "take "+whose+"positions from the WKT in `COL`")
}

func readingFlags(flags *pflag.FlagSet, prefix string, o *input.Options) {
	flags.BoolVar(&o.Swap, prefix+"swap", false, "exchange longitude and latitude")
	flags.StringVar(&o.CRS, prefix+"crs", "", "convert from this coordinate `SYSTEM`, such as EPSG:2263")
	flags.Var(parsed(&o.Separator, settings.ParseSeparator, table.SeparatorName), prefix+"separator",
		"split at `SEP`: "+strings.Join(table.SeparatorNames, ", ")+" or a punctuation mark")
	flags.Var(parsed(&o.Header, settings.ParseHeader, settings.FormatHeader), prefix+"header", "the header is on this `LINE`, or there is none")
	flags.Var(oneOf(&o.Quotes, settings.QuoteRules), prefix+"quotes",
		"read quotes by this `RULE`: single-line if they end with their line, or multi-line if cells may hold whole rows")
	flags.StringVar(&o.Encoding, prefix+"encoding", "", "convert text from this `CHARSET`, such as windows-1252")
	flags.StringVar(&o.Layer, prefix+"layer", "", "read the sheet, layer or archive member of this `NAME`")
}

// checkCorrections refuses any of the given flags that corrects a file which is not named.
func checkCorrections(s *settings.Settings, given []string) error {
	paths := map[string]string{"nodes": s.NetworkPath, "zones": s.ZonesPath, "stations": s.StationsPath}
	for _, name := range given {
		file, _, isCorrection := strings.Cut(name, "-")
		if path, isFile := paths[file]; isCorrection && isFile && path == "" {
			return fmt.Errorf("--%s is about the file of %s; name that with --%s FILE", name, file, file)
		}
	}
	return nil
}
