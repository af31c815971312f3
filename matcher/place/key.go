package place

import (
	"slices"
	"sync"
)

// A key is a column by which trips may know the places.
type key struct {
	name   string
	rank   rank
	splits bool          // some place has features that differ in it
	index  func() *Index // which is built when first needed

	// ids gives the value of each place, or nil unless each has one that no other has.
	ids func() []string
}

func newKey(name string, r rank, values []string, owner func(value int) uint32) key {
	return key{
		name: name, rank: r,
		index: sync.OnceValue(func() *Index { return newIndex(values, owner, r == nameRank) }),
		ids:   sync.OnceValue(func() []string { return valuesByPlace(values, owner) }),
	}
}

// valuesByPlace returns what [key.ids] gives. Places are numbered in the order of their first values.
func valuesByPlace(values []string, owner func(value int) uint32) []string {
	var ids []string
	taken := map[string]bool{"": true}
	for i, value := range values {
		place := int(owner(i))
		switch {
		case place == len(ids) && !taken[value]:
			ids = append(ids, value)
			taken[value] = true
		case place == len(ids) || ids[place] != value:
			return nil
		}
	}
	return ids
}

// KnownBy returns the list with the ids in a column that trips join, so that results
// spell a place as the trips do. The list has its first ids again if the column is "",
// holds names, or does not give each place an id of its own.
func (l *List) KnownBy(column string) List {
	isOtherID := func(k key) bool { return column != "" && k.name == column && k.rank != nameRank && k.ids() != nil }
	known := *l
	known.idKey = 1 + slices.IndexFunc(l.keys[1:], isOtherID) // 0 if there is none
	if known.idKey != l.idKey {
		known.IDs = l.keys[known.idKey].ids()
		known.IDColumn = l.keys[known.idKey].name
	}
	return known
}

// itself is the owner of each value in a column that has one value for each place.
func itself(value int) uint32 { return uint32(value) }

// HasOtherIDs reports whether [List.KnownBy] has replaced the list's first ids.
func (l *List) HasOtherIDs() bool { return l.idKey != 0 }
