package cli

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/app/saved"
	"curbside/app/settings"
)

// A command is how --analysis takes its settings too, so a setting that has no flag would be lost.
func TestTheCopiedCommandHasEverySetting(t *testing.T) {
	a, err := saved.Open("../saved/testdata/version1.curbside")
	require.NoError(t, err)
	want := a.Settings
	want.Outputs = a.Export
	want.End = 0 // which the area does not test

	var f matchFlags
	flags := f.command().Flags()
	require.NoError(t, flags.Parse(Command("curbside", want)[2:]))
	f.TripPaths = flags.Args()
	assert.Equal(t, want, f.Settings)
}

func TestACommandNamesOnlyStatusesThatCanOccur(t *testing.T) {
	s := settings.Default()
	s.NetworkPath = "n.csv"
	s.Filter.Skip, _ = settings.ParseKept("measured")
	assert.Equal(t, "curbside match --nodes n.csv --only matched --no-rows", Quote(Command("curbside", s), false))
	s.ZonesPath = "z.zip"
	assert.Contains(t, Command("curbside", s), "measured")
}

const townStudy = "match --nodes nodes.csv --zones zones.csv gps.csv --within-zones 7 --add-node 2,1.5 --add twice=pickup_lon*2 " +
	"--where twice>0 --columns pickup_node_id,twice --no-header --save study.curbside "

func TestAMovedAnalysisGivesTheSameRowsAndFlagsOverrideIt(t *testing.T) {
	enterTown(t)
	want := succeed(t, townStudy).out
	assert.Equal(t, "a,2.2\n1,4\n", want, "the second trip is on the added node")
	moved := t.TempDir()
	require.NoError(t, os.CopyFS(moved, os.DirFS(".")))
	t.Chdir(t.TempDir())
	study := filepath.Join(moved, "study.curbside")

	for flags, want := range map[string]string{
		"":                         want,
		"--within-zones 8":         "c,5\n",
		"--where twice>3":          "1,4\n",
		"--columns twice":          "2.2\n4\n",
		"--ids-only":               "a\n1\n",
		"--no-header=false":        "pickup_node_id,twice\n" + want,
		"--add-node 9,9":           "a,2.2\n-1,4\n",
		"--no-rows --zone-od -":    "7,8,2\n",
		"--end dropoff --ids-only": "-1,a\n",
	} {
		got := succeed(t, "match "+flags, "--analysis", study)
		assert.Equal(t, want, got.out, flags)
		assert.NotContains(t, got.log, "since the analysis was saved")
	}
	other := apptest.Write(t, "other.csv", "pickup_lon,pickup_lat\n1.9,1.9\n")
	assert.Equal(t, "b,3.8\n", succeed(t, "match", "--analysis", study, other).out)
}

func TestOpeningAnAnalysisWritesNoFile(t *testing.T) {
	enterTown(t)
	succeed(t, townStudy+"-o rows.csv --split 1 --zone-counts counts.csv --interval 1h --report run.json")
	for _, name := range []string{"counts.csv", "run.json", "rows_0001.csv"} {
		require.NoError(t, os.WriteFile(name, []byte("mine"), 0o600))
	}
	before := apptest.Folder(t, ".")
	assert.Equal(t, "a,2.2\n1,4\n", succeed(t, "match --analysis study.curbside").out)
	assert.Contains(t, succeed(t, "match --analysis study.curbside --zone-counts -").out, "2020-03-02 07:00:00", "the interval applies again")
	for flags, want := range map[string]string{
		"--analysis study.curbside --report study.curbside":    "would replace this analysis",
		"--analysis study.curbside -o other.curbside":          "cannot write .curbside files",
		"--analysis study.curbside --save gps.csv -o new.csv":  "must end in .curbside",
		"--analysis study.curbside --save .rows.csv.curbside":  "not begin with a dot",
		"--analysis study.curbside --save piped.curbside -":    "standard input",
		"--analysis .rows.csv.curbside":                        "the list of a split export's parts",
		"study.curbside":                                       "--analysis FILE",
		"--analysis study.curbside --save study.curbside none": "no such file",
	} {
		got := run(t, "", strings.Fields("match "+flags)...)
		assert.NotZero(t, got.status, flags)
		assert.Contains(t, got.log, want, flags)
	}
	assert.Equal(t, before, apptest.Folder(t, "."))

	succeed(t, "match --analysis study.curbside --save study.curbside")
	assert.Equal(t, before, apptest.Folder(t, "."), "saving it again changes nothing")
}

func TestChangedAndMissingFilesAreReported(t *testing.T) {
	enterTown(t)
	succeed(t, townStudy)
	require.NoError(t, os.WriteFile("nodes.csv", []byte(town["nodes.csv"]+"d,3,3\n"), 0o600))
	assert.Regexp(t, `^The network file .*nodes.csv has changed since the analysis was saved.\n$`, succeed(t, "match --analysis study.curbside -q").log)

	assert.Regexp(t, `--within-zones 7 .*\nThe network file .* has changed`, succeed(t, "inspect study.curbside").out)

	require.NoError(t, os.Rename("zones.csv", "areas.csv"))
	got := run(t, "", "match", "--analysis", "study.curbside")
	assert.Equal(t, exitFailure, got.status)
	assert.Regexp(t, `The zones file .*zones.csv is missing. Name it with --zones FILE.`, got.log)
	assert.Equal(t, "a,2.2\n1,4\n", succeed(t, "match --analysis study.curbside --zones areas.csv").out)
}

func TestAMapIsDrawnAsItsAnalysisSays(t *testing.T) {
	enterTown(t)
	succeed(t, townStudy+"-o rows.csv")
	succeed(t, "map --analysis study.curbside --save study.curbside -o first.png --size 400x300 --bbox 1,1,3,2 --dark --layers unmatched,nodes")
	succeed(t, "match --analysis study.curbside --save study.curbside") // which keeps the view
	succeed(t, "map --analysis study.curbside -o again.png")
	assert.Equal(t, apptest.Read(t, "first.png"), apptest.Read(t, "again.png"))

	a, err := saved.Open("study.curbside")
	require.NoError(t, err)
	assert.Equal(t, orb.Bound{Min: orb.Point{1, 1}, Max: orb.Point{3, 2}}, a.Map.Bounds)
	assert.Equal(t, "rows.csv", filepath.Base(a.Export.Rows))

	a.Map.Layers = append(a.Map.Layers, "streets", "from-a-later-version") // neither can be drawn
	require.NoError(t, saved.Save(t.Context(), "study.curbside", a))
	succeed(t, "map --analysis study.curbside -o large.png --size 500x400")
	size, err := png.DecodeConfig(strings.NewReader(apptest.Read(t, "large.png")))
	require.NoError(t, err)
	assert.Equal(t, 500, size.Width)
}

func TestAnAnalysisGoesToTheWindowAlone(t *testing.T) {
	var got []string
	window := func(first string, trips []string) error { got = append([]string{first}, trips...); return nil }
	var log strings.Builder
	assert.Zero(t, Run([]string{"study.curbside"}, Streams{}, window))
	assert.Equal(t, exitUsage, Run([]string{"other.curbside", "t.csv"}, Streams{Err: &log}, window))
	assert.Equal(t, []string{"study.curbside"}, got)
}

func TestUnsetLeavesOutWhatAnAnalysisHas(t *testing.T) {
	enterTown(t)
	succeed(t, "match --nodes nodes.csv --zones zones.csv gps.csv --from 2021-01-01 --dropoffs --within-zones 8 --within-end dropoff "+
		"--ids-only --save study.curbside")
	const all = "a,c\n-1,-1\n-1,a\nc,-1\n-1,a\n"
	for flags, want := range map[string]string{
		"":                                    "",
		"--unset from":                        "a,c\n-1,-1\n",
		"--unset from --within-zones 9":       "c,-1\n",
		"--unset from --unset --within-zones": all,
	} {
		assert.Equal(t, want, succeed(t, "match --analysis study.curbside "+flags).out, flags)
	}
	require.NoError(t, os.Remove("zones.csv"))
	assert.Equal(t, all, succeed(t, "match --analysis study.curbside --unset from,zones,within-zones").out)

	assert.Contains(t, run(t, "", "match", "--analysis", "study.curbside", "--unset", "form").log, `none called "form"`)
	assert.Contains(t, run(t, "", "match", "--nodes", "nodes.csv", "gps.csv", "--unset", "from").log, "needs --analysis")
}

func TestUnsetDropsWhatAnAnalysisHasForTheMap(t *testing.T) {
	enterTown(t)
	succeed(t, "map --nodes nodes.csv gps.csv -o m.png --save study.curbside --bbox 0,0,3,3 --layers network --tiles none "+
		"--title Town --paper one-column --dpi 100 --scale 2 --legend over --dark")
	succeed(t, "map --analysis study.curbside -o m.png --save study.curbside --unset bbox,layers,tiles,title,paper,dpi,scale,legend,dark")
	a, err := saved.Open("study.curbside")
	require.NoError(t, err)
	assert.Zero(t, a.Map)
}

func TestANewExportForgetsWhichRowsTheWindowsLastOneHad(t *testing.T) {
	enterTown(t)
	text := `{"curbside_analysis":1,"network":{"path":"nodes.csv"},"trips":{"paths":["gps.csv"]},"export":{"rows":"old.csv","only":"unmatched"}}`
	require.NoError(t, os.WriteFile("study.curbside", []byte(text), 0o600))
	assert.Contains(t, succeed(t, "inspect study.curbside").out, "--only unmatched")
	succeed(t, "match --analysis study.curbside -o all.csv --save study.curbside")
	assert.NotContains(t, succeed(t, "inspect study.curbside").out, "--only")
}
