package tiles

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/paulmach/orb/maptile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func picture(t *testing.T, side int) []byte {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, image.NewGray(image.Rect(0, 0, side, side))))
	return data.Bytes()
}

// A fixture is a tile server on loopback, and a client with a clock to set.
type fixture struct {
	*Source
	web    *server
	server *httptest.Server
	cache  string

	mu       sync.Mutex
	now      time.Time
	requests []*http.Request
	status   int
	header   map[string]string
	body     []byte
	hold     func(*http.Request) // if not nil, called before answering
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	r := &fixture{cache: t.TempDir(), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), status: http.StatusOK, body: picture(t, 256)}
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		r.requests = append(r.requests, request)
		status := r.status
		header := r.header
		body := r.body
		hold := r.hold
		r.mu.Unlock()
		if hold != nil {
			hold(request)
		}
		for name, value := range header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(status)
		_, _ = w.Write(body) // the client may have gone
	}))
	t.Cleanup(r.server.Close)
	r.restart(t)
	return r
}

// restart opens the source anew, as the next run of the program would.
func (r *fixture) restart(t *testing.T) {
	t.Helper()
	var err error
	basemap := Basemap{Location: r.server.URL + "/{z}/{x}/{y}.png?key=secret"}
	r.Source, err = Open(t.Context(), basemap, Client{UserAgent: "Curbside/test", CacheDir: r.cache})
	require.NoError(t, err)
	var ok bool
	r.web, ok = r.store.(*server)
	require.True(t, ok)
	r.web.now = func() time.Time { return r.now }
}

func (r *fixture) answer(status int, header map[string]string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = status
	r.header = header
}

func (r *fixture) requestedPaths() (paths []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, request := range r.requests {
		paths = append(paths, request.URL.Path)
	}
	return paths
}

var tile = maptile.New(1, 2, 3)

// loadAfter loads the tile some time later, and says whether that asked the server.
func (r *fixture) loadAfter(t *testing.T, wait time.Duration) (asked, got bool, err error) {
	t.Helper()
	r.now = r.now.Add(wait)
	before := len(r.requestedPaths())
	loaded, err := r.load(t.Context(), tile)
	return len(r.requestedPaths()) > before, loaded != nil, err
}

func TestTilesAreKeptAsLongAsTheServerSaysOrElseAWeek(t *testing.T) {
	for name, c := range map[string]struct {
		header map[string]string
		keep   time.Duration
	}{
		"no word": {nil, 7 * 24 * time.Hour},
		"max-age": {map[string]string{"Cache-Control": "public, max-age=1000", "Age": "100", "Expires": "0"}, 900 * time.Second},
		"expires": {map[string]string{"Expires": "Tue, 01 Jan 2030 02:00:00 GMT"}, 2 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t)
			r.answer(http.StatusOK, c.header)
			for i, wait := range []time.Duration{0, c.keep - time.Second, 2 * time.Second} {
				r.restart(t)
				asked, got, err := r.loadAfter(t, wait)
				require.NoError(t, err)
				assert.True(t, got)
				assert.Equal(t, i != 1, asked)
			}
			assert.Equal(t, "/3/1/2.png", r.requests[0].URL.Path)
			assert.Equal(t, "Curbside/test", r.requests[0].UserAgent())
			assert.Empty(t, r.requests[0].Header.Get("Cache-Control"))
		})
	}
}

func TestAnExpiredTileIsAskedForConditionally(t *testing.T) {
	const modified = "Mon, 01 Jan 2029 00:00:00 GMT"
	r := newFixture(t)
	r.answer(http.StatusOK, map[string]string{"Cache-Control": "no-cache", "ETag": `"v1"`, "Last-Modified": modified})
	_, _, err := r.loadAfter(t, 0)
	require.NoError(t, err)

	r.answer(http.StatusNotModified, map[string]string{"Cache-Control": "max-age=60"})
	for _, wantAsked := range []bool{true, false} {
		asked, got, err := r.loadAfter(t, time.Second)
		require.NoError(t, err)
		assert.True(t, got)
		assert.Equal(t, wantAsked, asked)
	}
	assert.Equal(t, `"v1"`, r.requests[1].Header.Get("If-None-Match"))
	assert.Equal(t, modified, r.requests[1].Header.Get("If-Modified-Since"))
}

func TestCachedTilesWorkOffline(t *testing.T) {
	r := newFixture(t)
	_, _, err := r.loadAfter(t, 0)
	require.NoError(t, err)
	r.server.Close()
	_, got, err := r.loadAfter(t, 30*24*time.Hour)
	assert.True(t, got)
	assert.EqualError(t, err, "the tile server cannot be reached")
}

func TestBadAnswersAreNeitherShownNorCachedAndEarnAPause(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		header map[string]string
		body   []byte
		pause  time.Duration
	}{
		"blocked":        {http.StatusOK, map[string]string{"x-blocked": "Access denied"}, picture(t, 256), refusalPause},
		"forbidden":      {http.StatusForbidden, nil, picture(t, 256), refusalPause},
		"too many":       {http.StatusTooManyRequests, map[string]string{"Retry-After": "600"}, nil, 10 * time.Minute},
		"broken":         {http.StatusBadGateway, nil, nil, failurePause},
		"garbage":        {http.StatusOK, nil, []byte("<html>"), failurePause},
		"a huge picture": {http.StatusOK, nil, picture(t, maxTileSide+1), failurePause},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t)
			r.body = c.body
			r.answer(c.status, c.header)
			// The second pause is twice the first.
			for i, wait := range []time.Duration{0, c.pause - time.Second, time.Second, 2*c.pause - time.Second, time.Second} {
				asked, got, err := r.loadAfter(t, wait)
				require.Error(t, err)
				assert.NotContains(t, err.Error(), "secret")
				assert.False(t, got)
				assert.Equal(t, i%2 == 0, asked, "try %d", i)
			}
			files, err := os.ReadDir(r.cache)
			require.NoError(t, err)
			assert.Empty(t, files)
		})
	}
}

func TestAServerThatNeverAnswersIsGivenUpAndLeftAlone(t *testing.T) {
	r := newFixture(t)
	require.Positive(t, r.web.http.Timeout)
	r.web.http.Timeout = 50 * time.Millisecond
	r.hold = func(request *http.Request) { <-request.Context().Done() }
	for range 2 {
		_, got, err := r.loadAfter(t, 0)
		require.Error(t, err)
		assert.False(t, got)
	}
	assert.LessOrEqual(t, len(r.requestedPaths()), 1)
}

func TestNoStoreIsObeyedAndADamagedCacheIsFetchedAgain(t *testing.T) {
	r := newFixture(t)
	r.answer(http.StatusOK, map[string]string{"Cache-Control": "no-store"})
	_, _, err := r.loadAfter(t, 0)
	require.NoError(t, err)
	path := r.web.cache.path(r.web.url(tile))
	assert.NoFileExists(t, path)

	require.NoError(t, os.WriteFile(path, []byte(`{"expires":"2099-01-01T00:00:00Z","etag":"x"}`+"\n\x89PNG"), 0o600))
	asked, got, err := r.loadAfter(t, 0)
	require.NoError(t, err)
	assert.True(t, asked && got)
	assert.Empty(t, r.requests[1].Header.Get("If-None-Match"))
}

func TestTheDiskCacheIsBounded(t *testing.T) {
	r := newFixture(t)
	r.web.cache.limit = int64(10 * len(r.body))
	for x := range uint32(40) {
		_, err := r.load(t.Context(), maptile.New(x, 0, 8))
		require.NoError(t, err)
		files, err := filepath.Glob(filepath.Join(r.cache, "*"))
		require.NoError(t, err)
		require.LessOrEqual(t, len(files), 10)
		require.NotEmpty(t, files)
	}
}

func TestOnlyTilesInViewAreLoadedAndFewAtATime(t *testing.T) {
	r := newFixture(t)
	arrived := make(chan struct{}, 10)
	r.hold = func(request *http.Request) {
		arrived <- struct{}{}
		if request.URL.Path != "/9/9/9.png" {
			<-request.Context().Done()
		}
	}
	loader := NewLoader(r.Source, false, func() {})
	loader.Pause(true)
	view := []maptile.Tile{maptile.New(1, 0, 5), maptile.New(2, 0, 5), maptile.New(3, 0, 5), maptile.New(4, 0, 5)}
	_, _ = loader.Images(view)
	assert.False(t, loader.Wait(), "a paused loader loaded")

	loader.Pause(false)
	_, _ = loader.Images(view)
	<-arrived
	<-arrived
	elsewhere := []maptile.Tile{maptile.New(9, 9, 9)}
	_, _ = loader.Images(elsewhere)
	loader.Wait()
	assert.True(t, loader.Wait(), "loads that have ended already count too")
	assert.ElementsMatch(t, []string{"/5/1/0.png", "/5/2/0.png", "/9/9/9.png"}, r.requestedPaths())

	images, err := loader.Images(append(elsewhere, maptile.New(18, 19, 10)))
	loader.Stop()
	loader.Wait()
	require.NoError(t, err)
	assert.NotNil(t, images[0].Picture)
	assert.Equal(t, images[0], images[1], "a tile on its way shows its parent")
}

func TestTheMemoryCacheIsBounded(t *testing.T) {
	loader := NewLoader(newFixture(t).Source, true, func() {})
	for x := range uint32(minCached + 10) {
		_, _ = loader.Images([]maptile.Tile{maptile.New(x, 0, 9)})
		loader.Wait()
	}
	assert.Equal(t, minCached, loader.cache.Len())
}

func TestALargeViewWithNoTilesComesToRest(t *testing.T) {
	r := newFixture(t)
	r.answer(http.StatusNotFound, nil)
	var view []maptile.Tile // around the middle of the world, where ancestors are most
	for i := range uint32(48) {
		view = append(view, maptile.New(1<<17-4+i%8, 1<<17-3+i/8, 18))
	}
	loader := NewLoader(r.Source, false, func() {})
	for range 2 * maxEnlargement {
		_, _ = loader.Images(view)
		loader.Wait()
	}
	asked := r.requestedPaths()
	assert.Contains(t, asked, "/12/2048/2048.png", "the furthest ancestor was never tried")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(asked))), len(asked), "a tile was asked for twice")
}
