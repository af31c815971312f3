package tiles

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/paulmach/orb/maptile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
)

// mbtilesWith makes a file whose one tile is 2/1/0, through a view and with no format.
func mbtilesWith(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my #1 tiles.mbtiles")
	db, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	_, err = db.ExecContext(t.Context(), `
		CREATE TABLE metadata (name, value);
		INSERT INTO metadata VALUES ('attribution', '<a href="x">&copy; Someone</a>');
		CREATE TABLE images (data);
		CREATE VIEW tiles AS SELECT 2 zoom_level, 1 tile_column, 3 tile_row, data tile_data FROM images;
		INSERT INTO images VALUES (?)`, data)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	return path
}

func TestMBTilesCountsRowsFromTheSouth(t *testing.T) {
	source, err := Open(t.Context(), Basemap{Location: mbtilesWith(t, picture(t, 256))}, Client{})
	require.NoError(t, err)
	defer source.Close()
	assert.Equal(t, "© Someone", source.Attribution)
	for y := range uint32(4) {
		got, err := source.load(t.Context(), maptile.New(1, y, 2))
		require.NoError(t, err)
		assert.Equal(t, y == 0, got != nil)
	}
}

func TestUnusableBasemapsAreRefusedByName(t *testing.T) {
	for location, want := range map[string]string{
		mbtilesWith(t, []byte("\x1f\x8b\x08")):  "holds vector tiles",
		apptest.Write(t, "a.mbtiles", "text"):   "this is not an MBTiles file",
		t.TempDir():                             "this folder holds no map tiles",
		filepath.Join(t.TempDir(), "elsewhere"): "there is no such folder or file",
		"http://127.0.0.1/{z}/{x}.png":          "contain {z}, {x} and {y}",
		"ftp://127.0.0.1/{z}/{x}/{y}.png":       "must start with http",
	} {
		_, err := Open(t.Context(), Basemap{Location: location}, Client{})
		assert.ErrorContains(t, err, want)
	}
}

func TestRealMBTiles(t *testing.T) {
	for _, name := range []string{"geography-class-png", "open-streets-dc"} {
		source, err := Open(t.Context(), Basemap{Location: apptest.Real(t, "tiles/"+name+".mbtiles")}, Client{})
		require.NoError(t, err)
		got, err := source.load(t.Context(), maptile.At([2]float64{-77.03, 38.9}, source.maxZoom))
		source.Close()
		require.NoError(t, err)
		assert.NotNil(t, got, name)
	}
	_, err := Open(t.Context(), Basemap{Location: apptest.Real(t, "tiles/world_cities.mbtiles")}, Client{})
	assert.ErrorContains(t, err, "vector tiles")
}
