package network

import (
	"bytes"
	"hash/maphash"
	"runtime"

	"curbside/internal/hugepage"
)

// An idSet numbers ids in the order in which they are added. It is a hash table
// with linear probing. For millions it is several times faster than a map of
// strings, because it has no pointers for the collector to follow, and can prefetch.
type idSet struct {
	text  []byte   // all the ids, one after another
	ends  []uint32 // of each id in text
	slots []idSlot // a power of two, and at most half full
}

// An idSlot is an entry of the hash table. The zero value is an empty one.
type idSlot struct {
	hash    uint32
	ordinal uint32 // the id's number plus 1
}

var hashSeed = maphash.MakeSeed()

func hashID(id []byte) uint32 { return uint32(maphash.Bytes(hashSeed, id)) }

func (s *idSet) len() int { return len(s.ends) }

// at returns the id with a number.
func (s *idSet) at(number uint32) []byte {
	if number == 0 {
		return s.text[:s.ends[0]]
	}
	return s.text[s.ends[number-1]:s.ends[number]]
}

// slotAt returns the slot at a position, which wraps around the table.
func (s *idSet) slotAt(position uint32) *idSlot { return &s.slots[int(position)&(len(s.slots)-1)] }

// slotFor returns the slot that holds an id, or the empty one that would.
func (s *idSet) slotFor(id []byte, hash uint32) *idSlot {
	for position := hash; ; position++ {
		slot := s.slotAt(position)
		if slot.ordinal == 0 || slot.hash == hash && bytes.Equal(id, s.at(slot.ordinal-1)) {
			return slot
		}
	}
}

// find returns an id's number, or noNode.
func (s *idSet) find(id []byte) uint32 {
	if s.slots == nil {
		return noNode
	}
	slot := s.slotFor(id, hashID(id))
	if slot.ordinal == 0 {
		return noNode
	}
	return slot.ordinal - 1
}

// add returns an id's number, and whether it had one before.
func (s *idSet) add(id []byte) (number uint32, known bool) {
	if 2*len(s.ends) >= len(s.slots) {
		s.grow()
	}
	hash := hashID(id)
	slot := s.slotFor(id, hash)
	if slot.ordinal != 0 {
		return slot.ordinal - 1, true
	}
	s.text = append(hugepage.Grow(s.text, len(id)), id...)
	s.ends = append(hugepage.Grow(s.ends, 1), uint32(len(s.text)))
	*slot = idSlot{hash: hash, ordinal: uint32(len(s.ends))}
	return slot.ordinal - 1, false
}

func (s *idSet) grow() {
	old := s.slots
	size := max(4*len(old), 1024)
	s.slots = hugepage.Make[idSlot](size, size)
	for _, slot := range old {
		if slot.ordinal == 0 {
			continue
		}
		position := slot.hash
		for s.slotAt(position).ordinal != 0 {
			position++
		}
		*s.slotAt(position) = slot
	}
}

// prefetch reads the slots of some hashes, so that they arrive in the cache
// together instead of one by one.
func (s *idSet) prefetch(hashes []uint32) {
	if s.slots == nil {
		return
	}
	var sum uint32
	for _, hash := range hashes {
		sum += s.slotAt(hash).ordinal
	}
	runtime.KeepAlive(sum) // or the compiler would drop the reads
}

// all returns the ids in order. They share one string.
func (s *idSet) all() []string {
	ids := hugepage.Make[string](len(s.ends), len(s.ends))
	text := string(s.text)
	var start uint32
	for number, end := range s.ends {
		ids[number] = text[start:end]
		start = end
	}
	return ids
}

// nodesByOtherID has the nodes by the ids that a file's edges know them by, where
// the user has chosen other ids for the network.
type nodesByOtherID map[string]uint32

// find returns a node's number, or noNode.
func (m nodesByOtherID) find(id []byte) uint32 {
	if node, known := m[string(id)]; known {
		return node
	}
	return noNode
}
