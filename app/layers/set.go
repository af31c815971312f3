package layers

import "slices"

// A Set is the keys of some layers. Its methods never change it.
type Set []Key

// Usual returns the layers that a map with some features shows, until the user chooses otherwise.
func Usual(has Features) Set {
	var set Set
	for _, layer := range All {
		// In a comparison, a layer of one period's counts would be mistaken for the difference between the two.
		givesWay := has.All(HasComparison) && layer.NeedsTrips && !layer.Needs.All(HasComparison)
		if has.All(layer.Needs) && layer.Usual != nil && layer.Usual(has) && !givesWay {
			set = set.Switched(layer.Key, true)
		}
	}
	return set
}

// Has reports whether a layer is in the set.
func (s Set) Has(key Key) bool { return slices.Contains(s, key) }

// Switched returns a set that has the layer if on is true, and otherwise lacks it.
// Switching a layer on switches off the others of its group.
func (s Set) Switched(key Key, on bool) Set {
	if on {
		return append(s.withoutGroupOf(key), key)
	}
	return slices.DeleteFunc(slices.Clone(s), func(k Key) bool { return k == key })
}

// withoutGroupOf returns a set that has neither a layer nor any that excludes it.
func (s Set) withoutGroupOf(key Key) Set {
	layer, _ := Find(key)
	return slices.DeleteFunc(slices.Clone(s), func(k Key) bool {
		other, _ := Find(k)
		return k == key || layer.Excludes(other)
	})
}

// hasGroupOf reports whether the set has a layer, or one that excludes it.
func (s Set) hasGroupOf(key Key) bool { return len(s.withoutGroupOf(key)) < len(s) }
