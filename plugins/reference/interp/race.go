package interp

import (
	"fmt"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// access is an op that reads or writes memory.
type access struct {
	op     *ir.Op
	site   uint32 // the index of op among the machine's sites
	atomic bool
}

func (c *compiler) access(op *ir.Op) access {
	c.sites = append(c.sites, op)
	return access{op: op, site: uint32(len(c.sites) - 1)}
}

// record is an access by a kernel's thread. A buffer keeps one read and one write for each number in it.
// Threads run one after the other, so the oldest that nothing orders is the one to keep.
type record struct {
	clock, block, site uint32
	thread             uint16
	atomic             bool
}

func (t *thread) record(a access) record {
	return record{t.machine.clock, t.block.index, a.site, uint16(t.index), a.atomic}
}

// races reports whether nothing orders an earlier access before what this thread does now.
func (t *thread) races(r *record) bool {
	b := t.block
	if r.clock < b.launch.started || r.block == b.index && (r.clock < b.synchronized || r.thread == uint16(t.index)) {
		return false
	}
	// A block may publish its writes with an atomic op, for a thread that reads the result of a later one.
	return t.acquired <= r.clock || b.launch.released[r.block] <= r.clock
}

func (m *Machine) tick() uint32 {
	m.clock++
	return m.clock
}

// synchronizeAtomically follows an atomic op.
func (t *thread) synchronizeAtomically(acquires bool) {
	if t.block == nil {
		return
	}
	now := t.machine.tick()
	if t.block.launch.released[t.block.index] = now; acquires {
		t.acquired = now
	}
}

// history returns the records of some bytes, and makes the list on first use.
func (b *buffer) history(list *[]record, at, size int64) []record {
	if *list == nil {
		*list = make([]record, int64(len(b.data))/b.granule+1)
	}
	return (*list)[at/b.granule : (at+size-1)/b.granule+1]
}

func (t *thread) checkAgainst(a access, verb string, b *buffer, earlier []record, earlierVerb string) {
	for i := range earlier {
		if r := &earlier[i]; !(a.atomic && r.atomic) && t.races(r) {
			check(t.fault(a.op, "has a data race: it %s memory that another thread %s, with no barrier in between", verb, earlierVerb).
				WithNote(t.machine.sites[r.site].Loc(), fmt.Sprintf("%s %s it here", t.block.launch.describe(r.block, int(r.thread)), earlierVerb)).
				WithNote(b.origin.Loc(), "the memory comes from here"))
		}
	}
}

func (t *thread) noteRead(a access, b *buffer, at, size int64) {
	if b.granule == 0 {
		return
	}
	if b.writes != nil {
		t.checkAgainst(a, "reads", b, b.history(&b.writes, at, size), "writes")
	}
	reads := b.history(&b.reads, at, size)
	for i := range reads {
		if !t.races(&reads[i]) {
			reads[i] = t.record(a)
		}
	}
}

// noteWrite lets a store that changes nothing pass, as when all threads store the result of a reduction.
func (t *thread) noteWrite(a access, b *buffer, at, size int64, changes bool) {
	if b.granule == 0 {
		return
	}
	writes := b.history(&b.writes, at, size)
	if changes {
		if t.checkAgainst(a, "writes", b, writes, "writes"); b.reads != nil {
			t.checkAgainst(a, "writes", b, b.history(&b.reads, at, size), "reads")
		}
	}
	for i := range writes {
		if !a.atomic || !t.races(&writes[i]) {
			writes[i] = t.record(a)
		}
	}
}
