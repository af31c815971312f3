package analysis

import (
	"context"

	"curbside/app/result"
)

// ShowPairs says which origin-destination pairs Pairs is to have, or with nil that none are wanted.
func (a *Analysis) ShowPairs(query *result.PairQuery) {
	if query == a.pairQuery || query != nil && a.pairQuery != nil && *query == *a.pairQuery {
		return
	}
	a.pairQuery = nil
	if query != nil {
		a.pairQuery = new(*query)
	}
	a.pairRunner.Cancel()
	a.Pairs = nil
	a.refreshPairs()
}

func (a *Analysis) refreshPairs() {
	view := a.View
	query := a.pairQuery
	if view != nil && query != nil {
		follow(a, a.pairRunner, &a.Pairs, func(ctx context.Context) (*result.Pairs, error) { return view.Pairs(ctx, *query) })
	}
}
