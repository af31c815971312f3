package tiles

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/paulmach/orb/maptile"

	"curbside/internal/fault"
)

const (
	// loadsAtOnce is kept low out of courtesy to public servers.
	loadsAtOnce = 2

	// The memory cache holds at least minCached tiles, and always has room for
	// those in view with their ancestors, or it would load them over and over.
	minCached = 96

	// maxEnlargement is in zoom levels. Past it an ancestor is too blurred to help.
	maxEnlargement = 6

	// retryAfter is how long a tile that failed is left alone.
	retryAfter = 10 * time.Second
)

// A Loader holds the tiles near the view in memory, coloured for a theme, and
// loads missing ones in the background. It loads only what is in view.
// It is safe for concurrent use.
type Loader struct {
	source   *Source
	dark     bool
	onChange func()

	mu      sync.Mutex
	idle    *sync.Cond // signalled whenever a load ends
	cache   *simplelru.LRU[maptile.Tile, loadResult]
	queue   []maptile.Tile
	paused  bool
	loading map[maptile.Tile]context.CancelFunc

	wasLoading bool // when Images last returned
}

// A loadResult is the outcome of loading a tile.
type loadResult struct {
	picture *image.RGBA // nil if there is none
	err     error
	at      time.Time
}

// An Image is the best picture so far for a tile: its own or an ancestor's.
type Image struct {
	Picture *image.RGBA  // nil if there is none
	Tile    maptile.Tile // that the picture is of
}

// NewLoader returns a loader that calls onChange, on any goroutine, when a
// tile has arrived or failed.
func NewLoader(source *Source, dark bool, onChange func()) *Loader {
	l := &Loader{source: source, dark: dark, onChange: onChange, loading: map[maptile.Tile]context.CancelFunc{}}
	l.idle = sync.NewCond(&l.mu)
	l.cache, _ = simplelru.NewLRU[maptile.Tile, loadResult](minCached, nil) // fails only for a size below 1
	return l
}

// Images returns an image for each tile in view and, if some could not be
// loaded, the first reason. It starts loading what is missing, in the order
// given, and stops loading what is no longer in view.
func (l *Loader) Images(inView []maptile.Tile) ([]Image, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cache.Resize(max(minCached, 2*len(inView)+4*maxEnlargement))
	l.queue = l.queue[:0]
	images := make([]Image, len(inView))
	var firstErr error
	for i, tile := range inView {
		var err error
		images[i], err = l.bestImage(tile)
		if firstErr == nil {
			firstErr = err
		}
	}
	for tile, cancel := range l.loading {
		if !slices.Contains(l.queue, tile) {
			cancel()
		}
	}
	l.queue = slices.DeleteFunc(l.queue, func(tile maptile.Tile) bool { return l.loading[tile] != nil })
	l.startLoads()
	l.wasLoading = len(l.loading) > 0
	return images, firstErr
}

// bestImage looks in the cache for a tile, and then for each of its ancestors.
// It queues only the first of them that needs loading, so an ancestor is loaded
// only once the tiles below it are known to be missing. l.mu must be held.
func (l *Loader) bestImage(tile maptile.Tile) (Image, error) {
	var firstErr error
	queued := false
	for range maxEnlargement + 1 {
		if tile.Z > l.source.maxZoom {
			tile = tile.Parent()
			continue
		}
		result, tried := l.cache.Get(tile)
		dueAgain := result.err != nil && time.Since(result.at) > retryAfter
		if !queued && (!tried || dueAgain) {
			queued = true
			if !slices.Contains(l.queue, tile) {
				l.queue = append(l.queue, tile)
			}
		}
		if firstErr == nil {
			firstErr = result.err
		}
		if result.picture != nil || tile.Z == 0 {
			return Image{Picture: result.picture, Tile: tile}, firstErr
		}
		tile = tile.Parent()
	}
	return Image{}, firstErr
}

// startLoads takes tiles from the queue while there is room. l.mu must be held.
func (l *Loader) startLoads() {
	for !l.paused && len(l.queue) > 0 && len(l.loading) < loadsAtOnce {
		tile := l.queue[0]
		l.queue = l.queue[1:]
		ctx, cancel := context.WithCancel(context.Background())
		l.loading[tile] = cancel
		go func() {
			defer cancel()
			l.load(ctx, tile)
		}()
	}
}

func (l *Loader) load(ctx context.Context, tile maptile.Tile) {
	var result loadResult
	result.err = fault.Catch(func() error {
		picture, err := l.source.load(ctx, tile)
		if picture != nil {
			result.picture = desaturate(picture, l.dark)
		}
		return err
	})
	result.at = time.Now()
	cancelled := result.err != nil && ctx.Err() != nil

	l.mu.Lock()
	if !cancelled {
		l.cache.Add(tile, result)
	}
	delete(l.loading, tile)
	l.startLoads()
	l.idle.Broadcast()
	l.mu.Unlock()
	l.onChange()
}

// Wait blocks until nothing is loading. It reports whether anything was at the last
// call of Images, whose images may then be out of date, however soon the loads ended.
func (l *Loader) Wait() (wasLoading bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.loading) > 0 {
		l.idle.Wait()
	}
	return l.wasLoading
}

// Pause holds back new loads, or lets the next call of Images start them. The
// views that an animation passes through are not worth a server's time.
func (l *Loader) Pause(paused bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.paused = paused
}

// Stop cancels whatever is loading.
func (l *Loader) Stop() { _, _ = l.Images(nil) }
