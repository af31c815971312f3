package saved_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/app/saved"
	"curbside/app/settings"
)

// A project is a folder with an analysis and its files.
type project struct {
	t   *testing.T
	dir string
}

func (p project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p project) write(name, text string) {
	require.NoError(p.t, os.MkdirAll(filepath.Dir(p.path(name)), 0o750))
	require.NoError(p.t, os.WriteFile(p.path(name), []byte(text), 0o600))
}

func (p project) open() saved.Analysis {
	a, err := saved.Open(p.path("study.curbside"))
	require.NoError(p.t, err)
	return a
}

func (p project) change(kind saved.ChangeKind, role settings.Role, name string) saved.Change {
	return saved.Change{Kind: kind, Role: role, Path: p.path(name)}
}

// newProject saves an analysis of a network, a Shapefile of zones, and the trips that a name stands for.
func newProject(t *testing.T, tripName string) project {
	t.Helper()
	p := project{t: t, dir: filepath.Join(t.TempDir(), "first")}
	p.write("gis/roads.csv", "id,lon,lat\nn,1,2\n")
	p.write("gis/zones.shp", "shapes")
	p.write("gis/zones.dbf", "names")
	p.write("trips/1.csv", "lon,lat\n1,2\n")
	p.write("trips/2.csv", "lon,lat\n3,4\n")
	s := settings.Default()
	s.NetworkPath = p.path("gis/roads.csv")
	s.ZonesPath = p.path("gis/zones.shp")
	s.TripPaths = []string{p.path(tripName)}
	require.NoError(t, saved.Save(t.Context(), p.path("study.curbside"), saved.Analysis{Settings: s}))
	return p
}

func TestAMovedFolderOpensUnchangedAndIsSavedAlike(t *testing.T) {
	for _, tripName := range []string{"trips/1.csv", "trips", "trips/*.csv"} {
		p := newProject(t, tripName)
		text := apptest.Read(t, p.path("study.curbside"))
		assert.NotContains(t, text, "first")
		moved := project{t: t, dir: filepath.Join(t.TempDir(), "copy [2]")} // which is no pattern
		require.NoError(t, os.CopyFS(moved.dir, os.DirFS(p.dir)))
		require.NoError(t, os.RemoveAll(p.dir))

		a := moved.open()
		assert.Equal(t, moved.path("gis/roads.csv"), a.Settings.NetworkPath)
		assert.Empty(t, a.Changes(t.Context()), tripName)
		require.NoError(t, saved.Save(t.Context(), moved.path("study.curbside"), a))
		assert.Equal(t, text, apptest.Read(t, moved.path("study.curbside")), tripName)
	}
}

func TestAPathOutOfALinkedFolderLeadsToTheSameFile(t *testing.T) {
	p := newProject(t, "trips")
	link := filepath.Join(t.TempDir(), "link")
	apptest.Symlink(t, p.path("trips"), link)
	require.NoError(t, saved.Save(t.Context(), filepath.Join(link, "inner.curbside"), p.open()))
	for _, dir := range []string{link, p.path("trips")} {
		a, err := saved.Open(filepath.Join(dir, "inner.curbside"))
		require.NoError(t, err)
		assert.Equal(t, "id,lon,lat\nn,1,2\n", apptest.Read(t, a.Settings.NetworkPath))
		assert.Empty(t, a.Changes(t.Context()))
	}
}

func TestChangedFilesArePointedOut(t *testing.T) {
	p := newProject(t, "trips")
	p.write("gis/roads.csv", "id,lon,lat\nn,1,3\n") // of the same size
	p.write("gis/zones.dbf", "other names")
	p.write("trips/3.csv", "lon,lat\n5,6\n")
	p.write("trips/counts.csv", "node_id,lon,lat,pickups\nn,1,2,1\n") // an export is no input
	require.NoError(t, os.Remove(p.path("trips/2.csv")))
	a := p.open()
	assert.Equal(t, []saved.Change{
		p.change(saved.Edited, settings.Network, "gis/roads.csv"),
		p.change(saved.Edited, settings.Zones, "gis/zones.dbf"),
		p.change(saved.Added, settings.Trips, "trips/3.csv"),
		p.change(saved.Removed, settings.Trips, "trips/2.csv"),
	}, a.Changes(t.Context()))
}

func TestALargeFilesFingerprintCoversItsEnd(t *testing.T) {
	p := newProject(t, "trips/1.csv")
	rows := "lon,lat\n" + strings.Repeat("1,2\n", 1<<20)
	p.write("trips/1.csv", rows+"1,2\n")
	require.NoError(t, saved.Save(t.Context(), p.path("study.curbside"), p.open()))
	p.write("trips/1.csv", rows+"1,3\n")
	a := p.open()
	assert.Equal(t, []saved.Change{p.change(saved.Edited, settings.Trips, "trips/1.csv")}, a.Changes(t.Context()))
}

func TestAnEditBetweenALargeFilesSampledBlocksIsFound(t *testing.T) {
	p := newProject(t, "trips/1.csv")
	const rowsBefore = 10_000 // more than the first block has, and fewer than come before the second
	head := "lon,lat\n" + strings.Repeat("1,2\n", rowsBefore)
	tail := strings.Repeat("1,2\n", 1<<20)
	p.write("trips/1.csv", head+"1,2\n"+tail)
	require.NoError(t, saved.Save(t.Context(), p.path("study.curbside"), p.open()))
	a := p.open()
	assert.Empty(t, a.Changes(t.Context()))

	p.write("trips/1.csv", head+"1,3\n"+tail)
	assert.Equal(t, []saved.Change{p.change(saved.Edited, settings.Trips, "trips/1.csv")}, a.Changes(t.Context()))

	text := apptest.Read(t, p.path("study.curbside"))
	p.write("study.curbside", regexp.MustCompile(`,\s*"crc32": "\w+"`).ReplaceAllString(text, ""))
	a = p.open()
	assert.Empty(t, a.Changes(t.Context()), "an analysis with no checksum goes by the fingerprint")
}

// Saved analyses hold fingerprints, so the way that they are made must not change.
func TestAFingerprintIsTheStartOfASHA256(t *testing.T) {
	p := newProject(t, "trips")
	p.write("gis/roads.csv", "abc")
	require.NoError(t, saved.Save(t.Context(), p.path("study.curbside"), p.open()))
	assert.Contains(t, apptest.Read(t, p.path("study.curbside")), `"fingerprint": "ba7816bf8f01cfea"`)
}

func TestFindingOneMissingFileFindsItsNeighbours(t *testing.T) {
	p := newProject(t, "trips")
	require.NoError(t, os.Rename(p.path("gis"), p.path("maps")))
	require.NoError(t, os.Rename(p.path("trips"), p.path("rides")))
	p.write("rides/2.csv", "lon,lat\n7,8\n")
	a := p.open()
	missingTrips := p.change(saved.Missing, settings.Trips, "trips")
	assert.Equal(t, []saved.Change{
		p.change(saved.Missing, settings.Network, "gis/roads.csv"), p.change(saved.Missing, settings.Zones, "gis/zones.shp"), missingTrips,
	}, a.Changes(t.Context()))

	a.Relocate(p.path("gis/roads.csv"), p.path("maps/roads.csv"))
	assert.Equal(t, p.path("maps/zones.shp"), a.Settings.ZonesPath)
	assert.Equal(t, []saved.Change{missingTrips}, a.Changes(t.Context()))

	a.Relocate(p.path("trips"), p.path("rides"))
	assert.Equal(t, []saved.Change{p.change(saved.Edited, settings.Trips, "rides/2.csv")}, a.Changes(t.Context()))
}
