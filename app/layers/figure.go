package layers

import (
	"context"

	"curbside/mapview/render"
	"curbside/mapview/tiles"
)

// Figure draws the map on a page, with its legend. basemap may be nil.
func (m Map) Figure(ctx context.Context, page render.Page, basemap *tiles.Source) render.Figure {
	m.isFigure = true
	m.Marks.Corners = nil // they are for editing
	// The window's flows and pairs may lag behind its view. If this is cancelled, so is the saving.
	_ = m.Complete(ctx)
	if page.Fit {
		page.Box = m.Extent()
	}
	return render.NewFigure(ctx, page, m.Scene(), m.Legend(), basemap)
}

// Complete works out the flows and the pairs that the map's layers need, unless it
// has those of its own view. It fails if ctx is cancelled.
func (m *Map) Complete(ctx context.Context) error {
	var err error
	if m.showsFlows() && (m.Flows == nil || m.Flows.View != m.View) {
		m.Flows, err = m.View.Flows(ctx)
		if err != nil {
			return err
		}
	}
	query := m.PairQuery()
	if query != nil && (m.Pairs == nil || m.Pairs.View != m.View || m.Pairs.PairQuery != *query) {
		m.Pairs, err = m.View.Pairs(ctx, *query)
	}
	return err
}
