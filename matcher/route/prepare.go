package route

import (
	"context"
	"sync/atomic"
)

const (
	// searchesPerPreparation is about how many searches of the whole network take as long as preparing it.
	searchesPerPreparation = 200
	// sampleSearches is how many searches are enough to estimate the work of others.
	sampleSearches = 16
)

// preparation is a router's state on its way from plain searches to a core.
type preparation struct {
	coreSize int // the one to aim for

	searched atomic.Int64  // the nodes that all plain searches have reached
	turn     chan struct{} // holds a value while a goroutine prepares
	progress atomic.Int64  // in thousandths

	finished atomic.Bool
	core     *core // set before finished; nil if the network is too dense to have one
}

// Prepare does the slow work that makes many answers quick, unless it has been done.
// Calling it is optional, since a router prepares by itself when that pays. It fails
// only if ctx is cancelled, and can then be called again.
func (r *Router) Prepare(ctx context.Context) error {
	if r.finished.Load() {
		return nil
	}
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if r.finished.Load() {
		return nil
	}
	defer r.progress.Store(0)
	h, err := contract(ctx, r)
	if err != nil {
		return err
	}
	if h.uncontracted <= maxCoreSize {
		r.core = newCore(r, h, max(r.coreSize, h.uncontracted))
	}
	r.finished.Store(true)
	return nil
}

// Progress returns how much of the preparation is done, from 0 to 1, and whether it is running.
func (r *Router) Progress() (fraction float64, running bool) {
	return float64(r.progress.Load()) / 1000, len(r.turn) > 0
}

// searchWhileCheaper takes the first pairs one by one through a plain search, which
// it hands to visit. Once the rest would take longer than preparing, it prepares.
// It returns how many pairs it has taken. If any are left, the router has a core.
func (r *Router) searchWhileCheaper(ctx context.Context, pairs []Pair, visit func(i int, s *search, w weight)) (taken int, err error) {
	if r.hasCore() {
		return 0, ctx.Err()
	}
	s := r.searches.get()
	defer r.searches.put(s)
	budget := int64(searchesPerPreparation * r.graph.nodes())
	var reached, toCome int64
	for i, pair := range pairs {
		if i >= sampleSearches {
			toCome = reached / int64(i) * int64(len(pairs)-i)
		}
		if r.searched.Load()+toCome > budget || len(r.turn) > 0 {
			err = r.Prepare(ctx)
		}
		if err != nil || ctx.Err() != nil || r.hasCore() {
			return i, ctx.Err()
		}
		s.start(pair.From)
		visit(i, s, s.reach(&r.graph, pair.To))
		reached += int64(len(s.reached))
		r.searched.Add(int64(len(s.reached)))
	}
	return len(pairs), nil
}

func (r *Router) hasCore() bool { return r.finished.Load() && r.core != nil }
