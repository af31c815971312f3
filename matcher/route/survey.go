package route

import "context"

// Once nodes have many arcs, each starts a search for every neighbour that is assessed, and
// those searches find much the same. Contraction never changes the best way between the nodes
// that are left. So one wider search from each node, a survey, serves for many rounds.

const (
	// surveyDegree is the mean number of arcs from which nodes are surveyed.
	surveyDegree = 10
	// surveyNodesPerArc sets how many nodes a survey goes through, by the mean number of arcs.
	surveyNodesPerArc = 8
	// maxWaysPerNode bounds the ways that a survey keeps for each node that it goes
	// through, since one node may have arcs to all the others.
	maxWaysPerNode = 3
	// surveyLife is the share of the nodes that are left when they are surveyed again.
	surveyLife = 0.5
)

// A knownWay is a way to a node, which need not be the best.
type knownWay struct {
	weight weight
	node   uint32
}

// isSurveyDue reports whether the remaining nodes should be surveyed before the next round.
func (c *contraction) isSurveyDue() bool {
	if c.surveys == nil {
		return c.degree() >= surveyDegree
	}
	return float64(len(c.remaining)) < surveyLife*float64(c.surveyed)
}

// survey lists the ways from each remaining node to those around it, and drops the arcs that those better.
func (c *contraction) survey(ctx context.Context) error {
	c.surveys = make([][]knownWay, len(c.out))
	c.surveyed = len(c.remaining)
	size := surveyNodesPerArc * c.degree()
	detours := make([][]uint32, len(c.remaining)) // the far ends of each node's needless arcs
	err := c.inParallel(ctx, len(c.remaining), func(f *witnessFinder, i int) {
		node := c.remaining[i]
		c.surveys[node] = f.search.survey(c, node, size)
		for _, a := range c.out[node] {
			if f.search.labels[a.node].weight.less(a.weight) {
				detours[i] = append(detours[i], a.node)
			}
		}
	})
	for i, from := range c.remaining {
		for _, to := range detours[i] {
			c.out[from] = withoutArc(c.out[from], to)
			c.in[to] = withoutArc(c.in[to], from)
			c.arcs--
		}
	}
	return err
}

// survey goes through some nodes from an origin, and returns the ways that it finds.
func (s *search) survey(c *contraction, origin uint32, size int) []knownWay {
	s.start(origin)
	for range size {
		next := s.next(infinite)
		if next == none {
			break
		}
		s.relax(next, c.out[next], infinite)
	}
	reached := s.reached[:min(len(s.reached), maxWaysPerNode*size)]
	ways := make([]knownWay, len(reached))
	for i, node := range reached {
		ways[i] = knownWay{weight: s.labels[node].weight, node: node}
	}
	return ways
}

// recall gives a search the weights that a survey from an origin has found, in place of searching.
func (s *search) recall(origin uint32, ways []knownWay) {
	s.start(origin)
	s.reached = s.reached[:0]
	for i := range ways {
		s.labels[ways[i].node].weight = ways[i].weight
		s.reached = append(s.reached, ways[i].node)
	}
}
