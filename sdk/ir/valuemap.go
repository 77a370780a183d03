package ir

import "math/bits"

// ValueMap is a side table from values to T, for paths where a Go map is too slow.
// The zero value is empty and ready.
type ValueMap[T any] struct {
	slots []valueSlot[T]
	count int
	shift uint8
}

type valueSlot[T any] struct {
	key   *Value
	value T
}

func (m *ValueMap[T]) find(v *Value) *valueSlot[T] {
	for i := address(v) * 0x9e3779b97f4a7c15 >> (m.shift & 63); ; i++ {
		if slot := &m.slots[i&uint64(len(m.slots)-1)]; slot.key == v || slot.key == nil {
			return slot
		}
	}
}

// Get returns the entry for a value, or the zero T.
func (m *ValueMap[T]) Get(v *Value) T {
	value, _ := m.Lookup(v)
	return value
}

// Lookup returns the entry for a value, and whether there is one.
func (m *ValueMap[T]) Lookup(v *Value) (value T, ok bool) {
	if m.count == 0 {
		return value, false
	}
	slot := m.find(v)
	return slot.value, slot.key != nil
}

// Set makes or replaces the entry for a value.
func (m *ValueMap[T]) Set(v *Value, value T) {
	if 2*m.count >= len(m.slots) {
		m.grow()
	}
	slot := m.find(v)
	if slot.key == nil {
		m.count++
	}
	slot.key, slot.value = v, value
}

// Len counts the entries.
func (m *ValueMap[T]) Len() int { return m.count }

// Clear removes all entries. It keeps the memory unless little of it was in use.
func (m *ValueMap[T]) Clear() {
	if len(m.slots) > 2048 && len(m.slots) > 16*m.count {
		m.slots = nil
	} else if m.count > 0 {
		clear(m.slots)
	}
	m.count = 0
}

func (m *ValueMap[T]) grow() {
	old := m.slots
	m.slots = make([]valueSlot[T], max(32, 4*len(old)))
	m.shift = uint8(64 - bits.TrailingZeros(uint(len(m.slots))))
	for _, slot := range old {
		if slot.key != nil {
			*m.find(slot.key) = slot
		}
	}
}
