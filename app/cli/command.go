package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"curbside/app/settings"
)

// Command returns the words of the command line that exports as the settings say.
func Command(program string, s settings.Settings) []string {
	if s.Outputs.Rows == "" { // an analysis may still say how to write them
		s.Outputs.IDsOnly = false
		s.Outputs.Columns = nil
	}
	return commandLine(program, "match", s.TripPaths, flagsOf(s))
}

// commandLine puts a command's words in order, with its files first.
func commandLine(program, command string, tripPaths []string, flags []givenFlag) []string {
	var files, others []string
	for _, given := range flags {
		words := []string{"--" + given.name, given.value}
		if given.isSwitch {
			words = words[:1]
		}
		if slices.Contains([]string{"nodes", "zones", "stations"}, given.name) {
			files = append(files, words...)
		} else {
			others = append(others, words...)
		}
	}
	for _, path := range tripPaths {
		if strings.HasPrefix(path, "-") && path != settings.Stdin {
			path = "./" + path
		}
		files = append(files, path)
	}
	return slices.Concat([]string{program, command}, files, others)
}

// A givenFlag is one use of a flag.
type givenFlag struct {
	name, value string
	isSwitch    bool // its name alone says the same
}

// flagsOf returns the flags of the match command that give some settings.
func flagsOf(s settings.Settings) []givenFlag {
	var f matchFlags
	flags := f.command().Flags()
	f.Settings = s // the flags point into f, and so now show these values
	f.noRows = s.Outputs.Rows == ""
	return otherThanDefaults(flags)
}

// otherThanDefaults returns the uses of some flags that would give them their present values.
func otherThanDefaults(flags *pflag.FlagSet) (all []givenFlag) {
	flags.VisitAll(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if values[0] == flag.DefValue {
			return
		}
		if list, repeats := flag.Value.(repeater); repeats {
			values = list.each()
		}
		for _, value := range values {
			all = append(all, givenFlag{name: flag.Name, value: value, isSwitch: flag.NoOptDefVal != ""})
		}
	})
	return all
}

// plainWord matches a word that needs no quotes in either kind of shell.
var plainWord = regexp.MustCompile(`^[\w./-][\w./:=+-]*$`)

// These escape a word between single quotes. PowerShell takes curly ones for those too.
var (
	posixEscaper      = strings.NewReplacer(`'`, `'\''`)
	powerShellEscaper = strings.NewReplacer(`'`, `''`, "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
)

// Quote joins a command's words so that a shell takes each as it is: PowerShell
// 7.3 or later on Windows, and elsewhere any POSIX shell.
func Quote(words []string, windows bool) string {
	escaper := posixEscaper
	prefix := ""
	if windows {
		escaper = powerShellEscaper
		prefix = "& " // runs a program whose name is quoted
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + escaper.Replace(word) + "'"
		}
	}
	return prefix + strings.Join(quoted, " ")
}
