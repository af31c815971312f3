package route

import "curbside/internal/bit"

// A heap is a binary min-heap of nodes. A node may be in it more than once.
type heap []heapItem

type heapItem struct {
	weight weight
	node   uint32
}

func (h *heap) push(w weight, node uint32) {
	items := append(*h, heapItem{})
	at := len(items) - 1
	for at > 0 {
		parent := (at - 1) / 2
		if !w.less(items[parent].weight) {
			break
		}
		items[at] = items[parent]
		at = parent
	}
	items[at] = heapItem{weight: w, node: node}
	*h = items
}

func (h *heap) pop() heapItem {
	items := *h
	top := items[0]
	size := len(items) - 1
	last := items[size]
	at := 0
	// The last item stays in its place meanwhile, so every child has a sibling to compare with.
	for child := 1; child < size; child = 2*at + 1 {
		child += bit.Of(items[child+1].weight.less(items[child].weight))
		if !items[child].weight.less(last.weight) {
			break
		}
		items[at] = items[child]
		at = child
	}
	items[at] = last
	*h = items[:size]
	return top
}
