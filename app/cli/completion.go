package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"curbside/app/chart"
	"curbside/app/settings"
	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/table"
)

// suggestions are what a shell offers for a flag's value, by the word that
// stands for the value in the help. Any other value that is no path gets none.
var suggestions = map[string][]string{
	"STATUS":   append(matcher.AllStatuses.Names(), settings.Unmatched, settings.Measured),
	"SEP":      table.SeparatorNames,
	"ORDER":    settings.DateOrders[1:],
	"RULE":     table.QuotesNames[1:],
	"ZONE":     {"UTC", "America/New_York", "Europe/London"},
	"STEPS":    {"hours", "dates"},
	"CHART":    chart.Keys(),
	"END":      settings.Ends,
	"TARGETS":  {snapNodes, snapEdges},
	"SPAN":     {"5m", "15m", "30m", "1h", "1d", "1w"},
	"WEEKDAYS": {"mon-fri", "sat,sun"},
}

// suggest tells shells what each of a command's flags takes.
func suggest(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		if slices.Contains([]string{"FILE", "OUT", "AREA", "BASEMAP"}, placeholder) {
			return // shells complete paths by default
		}
		complete := cobra.FixedCompletions(suggestions[placeholder], cobra.ShellCompDirectiveNoFileComp)
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // it fails only for an unknown or repeated flag
	})
}

// suggestFlag adds the likeliest flag to the error for one that does not exist.
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown || unknown.GetSpecifiedShortnames() != "" || !cmd.HasParent() {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w; the nearest is --%s", err, fault.ClosestName(unknown.GetSpecifiedName(), names))
}
