package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/network"
)

// Nodes is the network that is being matched to.
type Nodes struct {
	*network.Network
	Roads *layers.Roads
	Added []orb.Point // the last of its nodes, which are in no file yet

	saved *network.Network // as its file has it, without the added nodes
}

// newNodes prepares a network from a file, with any added nodes, for matching and drawing.
func newNodes(saved *network.Network, added []orb.Point) *Nodes {
	whole := saved
	if len(added) > 0 {
		whole = saved.With(added)
	}
	return &Nodes{Network: whole, Roads: layers.NewRoads(whole), Added: added, saved: saved}
}

// CanEdit reports whether nodes can be added or taken back now.
func (a *Analysis) CanEdit() bool { return a.Nodes != nil && a.Task == nil }

// Unsaved returns how many added nodes are in no file, counting one that is
// still being added.
func (a *Analysis) Unsaved() int {
	switch {
	case a.Nodes == nil:
		return 0
	case a.isRunning(AddingNode):
		return len(a.Nodes.Added) + 1
	}
	return len(a.Nodes.Added)
}

// AddNode adds a node to the network, to six decimals, and matches again.
func (a *Analysis) AddNode(p orb.Point) {
	if a.CanAddNode() {
		a.amend(AddingNode, "Added a node", append(slices.Clone(a.Nodes.Added), toSixDecimals(p)))
	}
}

// UndoNode takes back the last added node.
func (a *Analysis) UndoNode() {
	if a.CanEdit() && len(a.Nodes.Added) > 0 {
		a.amend(RemovingNode, "Removed the node", a.Nodes.Added[:len(a.Nodes.Added)-1])
	}
}

// amend changes the network and the result together, or neither.
func (a *Analysis) amend(kind TaskKind, outcome string, added []orb.Point) {
	saved := a.Nodes.saved
	old := a.result
	where := a.Filter.Where
	viewOf := a.viewMaker()
	a.startTask(kind, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		nodes := newNodes(saved, added)
		if old == nil {
			return func() {
				a.Nodes = nodes
				a.AddedNodes = added
				a.Outcome = outcome + "."
			}, nil
		}
		// Positions in memory are too coarse to give exact distances.
		rematched, err := old.Rematch(ctx, nodes.Network, where, progress)
		if err != nil {
			return nil, err
		}
		if err := prepareRoutes(ctx, &rematched.Job, progress); err != nil {
			return nil, err
		}
		view := viewOf(rematched)
		sentences := outcome + ": " + describeChange(viewOf(old).Counts, view)
		if kind == AddingNode && rematched.Job.Routes.On {
			sentences += " It has no street, so no route reaches it."
		}
		return func() {
			a.Nodes = nodes
			a.AddedNodes = added
			a.setViewedResult(view, sentences)
		}, nil
	})
}

// describeChange says how many more or fewer points match than before.
func describeChange(before matcher.Counts, after *result.View) string {
	gain := after.Counts[matcher.Matched] - before[matcher.Matched]
	if gain == 0 {
		return "the same " + after.End.Noun() + "s match."
	}
	difference := phrase.Number(gain) + " more"
	if gain < 0 {
		difference = phrase.Number(-gain) + " fewer"
	}
	return fmt.Sprintf("%s matched, from %s to %s.", difference, before.Share(matcher.Matched), after.Counts.Share(matcher.Matched))
}
