package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/internal/fault"
	"curbside/internal/safefile"
	"curbside/matcher/export"
)

// analysisFlags are those that open and save an analysis.
type analysisFlags struct {
	openPath, savePath string
	unset              []string       // the flags whose saved values are not taken
	opened             saved.Analysis // zero if there is none
}

func (f *analysisFlags) section() *pflag.FlagSet {
	flags := section("Saved analyses")
	flags.StringVar(&f.openPath, "analysis", "", "take files and settings from this .curbside `FILE`; other flags override it, and name the outputs")
	flags.Var(columnList{names: &f.unset}, "unset", "leave out what the analysis has for this `LIST` of flags, such as from,to,within-zones")
	flags.StringVar(&f.savePath, "save", "", "save the files' names and all settings as this .curbside `FILE`")
	return flags
}

// flagsByRole name each kind of file but the trips.
var flagsByRole = map[settings.Role]string{
	settings.Network:  "nodes",
	settings.Edges:    "edges",
	settings.Zones:    "zones",
	settings.Stations: "stations",
	settings.Area:     withinFlag,
}

// overriders lists, for a flag that an analysis gives, the others that take its place.
var overriders = map[string][]string{
	"ids-only":    {"columns"},
	"columns":     {"ids-only"},
	withinEndFlag: {withinFlag},
}

// openAnalysis gives each flag that the command line leaves out the value that
// it has in the analysis, if there is one. It returns the trips' paths.
func (f *jobFlags) openAnalysis(cmd *cobra.Command, tripPaths []string) ([]string, error) {
	if err := f.checkUnset(); err != nil {
		return nil, err
	}
	if f.analysis.openPath == "" {
		return tripPaths, nil
	}
	a, err := saved.Open(f.analysis.openPath)
	if err != nil {
		return nil, failed(err)
	}
	f.analysis.opened = a
	for role, name := range flagsByRole {
		if f.overrides(name) {
			a.Forget(role)
		}
	}
	if len(tripPaths) > 0 {
		a.Forget(settings.Trips)
	} else {
		tripPaths = a.Settings.TripPaths
	}
	if err := f.reportChanges(cmd, a.Changes(cmd.Context())); err != nil {
		return nil, failed(err)
	}
	return tripPaths, f.takeSettings(&f.analysis.opened)
}

// checkUnset returns an error unless --unset names flags of the command, and has an analysis to act on.
func (f *jobFlags) checkUnset() error {
	if f.analysis.unset != nil && f.analysis.openPath == "" {
		return errors.New("--unset needs --analysis FILE")
	}
	for i, name := range f.analysis.unset {
		f.analysis.unset[i] = strings.TrimPrefix(name, "--")
		if f.flags.Lookup(f.analysis.unset[i]) == nil {
			return fmt.Errorf("--unset takes the names of flags, such as from,to, and there is none called %s", fault.Quote(name))
		}
	}
	return nil
}

// overrides reports whether the command line gives a flag, or unsets it.
func (f *jobFlags) overrides(name string) bool {
	return f.flags.Changed(name) || slices.Contains(f.analysis.unset, name)
}

// reportChanges points out the files that have changed, even if the command is
// quiet. It returns an error for the first that is missing.
func (f *jobFlags) reportChanges(cmd *cobra.Command, changes []saved.Change) error {
	const listed = 10
	for i, change := range changes {
		switch {
		case change.NeedsAnswer():
			remedy := "Name the trips on the command line."
			if change.Role != settings.Trips {
				remedy = "Name it with --" + flagsByRole[change.Role] + " FILE."
			}
			return fmt.Errorf("%s: %s %s", f.analysis.openPath, change, remedy)
		case i < listed:
			fmt.Fprintln(cmd.ErrOrStderr(), change)
		case i == listed:
			fmt.Fprintf(cmd.ErrOrStderr(), "In all, %d files are not as they were.\n", len(changes))
		}
	}
	return nil
}

// takeSettings sets the flags that have not been given. Of the analysis's export it
// takes only the choices that suit this command's outputs, and never a path.
func (f *jobFlags) takeSettings(a *saved.Analysis) error {
	s := a.Settings
	s.Outputs = a.Export.Choices()
	for _, name := range a.ExportRows.Carry {
		if !slices.Contains(s.Snap.Carry, name) {
			s.Snap.Carry = append(slices.Clone(s.Snap.Carry), name) // the chosen columns may name it
		}
	}
	if f.Outputs.Rows == "" || f.Outputs.Rows == export.Stdout {
		s.Outputs.Split = 0
	}
	if !f.Outputs.UsesInterval() {
		s.Outputs.Interval = 0
	}
	if f.overrides("routes") && !f.Routes.On {
		s.Routes.Weight = "" // which would turn them on again
	}
	if f.flags.Lookup("add") == nil {
		f.AddedColumns = s.AddedColumns // the filter may use them
	}
	within := &s.Filter.Within
	if (within.Area() == "" || f.overrides(withinFlag)) && (within.Zones == "" || slices.Contains(f.analysis.unset, withinZonesFlag)) {
		within.End = s.End // nothing is left of what it tested
	}
	taken := slices.DeleteFunc(flagsOf(s), func(given givenFlag) bool {
		isOverridden := f.overrides(given.name) || slices.ContainsFunc(overriders[given.name], f.flags.Changed)
		return isOverridden || given.name == "no-rows" || f.flags.Lookup(given.name) == nil
	})
	for _, given := range taken {
		if err := f.flags.Set(given.name, given.value); err != nil {
			return failed(fmt.Errorf("%s: %w", f.analysis.openPath, err))
		}
	}
	return nil
}

// checkAnalysisPaths finds, before any work is done, what would keep the analysis from
// being saved, and any of the command's outputs that would replace one.
func (f *jobFlags) checkAnalysisPaths(outputs ...string) error {
	for _, path := range []string{f.analysis.openPath, f.analysis.savePath} {
		isAnalysis := func(output string) bool { return output != "" && path != "" && safefile.SameTarget(output, path) }
		if slices.ContainsFunc(outputs, isAnalysis) {
			return &fault.Error{File: path, Cause: "an output would replace this analysis", Remedy: "Choose another name."}
		}
	}
	if f.analysis.savePath == "" {
		return nil
	}
	if err := saved.CheckInputs(&f.Settings); err != nil {
		return err
	}
	return saved.CheckTarget(f.analysis.savePath)
}

// saveAnalysis saves the settings, if asked, with the rest of the analysis that was opened.
func (f *jobFlags) saveAnalysis(cmd *cobra.Command) error {
	if f.analysis.savePath == "" {
		return nil
	}
	a := f.analysis.opened
	a.Settings = f.Settings
	if err := saved.Save(cmd.Context(), f.analysis.savePath, a); err != nil {
		return err
	}
	if !f.quiet {
		fmt.Fprintf(cmd.ErrOrStderr(), "Saved the analysis as %s.\n", f.analysis.savePath)
	}
	return nil
}
