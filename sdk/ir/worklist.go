package ir

import "slices"

// Worklist is a stack of distinct ops. Membership is a mark on the op itself, so an op can be
// in only one worklist at a time, and a worklist must be emptied or cleared. The zero value is ready.
type Worklist struct{ ops []*Op }

// Push adds an op unless it is already there.
func (w *Worklist) Push(op *Op) {
	if !op.queued {
		op.queued = true
		w.ops = append(w.ops, op)
	}
}

// Pop removes and returns the latest op that has not been erased, or nil.
func (w *Worklist) Pop() *Op {
	for len(w.ops) > 0 {
		last := len(w.ops) - 1
		op := w.ops[last]
		w.ops[last], w.ops = nil, w.ops[:last]
		wanted := op.queued && !op.erased
		if op.queued = false; wanted {
			return op
		}
	}
	return nil
}

// Has reports whether an op is waiting.
func (w *Worklist) Has(op *Op) bool { return op.queued }

// Remove takes an op out.
func (w *Worklist) Remove(op *Op) { op.queued = false }

// Len returns an upper bound on the number of ops waiting.
func (w *Worklist) Len() int { return len(w.ops) }

// Reverse makes the op that was pushed first come out first.
func (w *Worklist) Reverse() { slices.Reverse(w.ops) }

// Clear takes all ops out.
func (w *Worklist) Clear() {
	for w.Pop() != nil {
	}
}
