package ir

import (
	"sync"
	"unsafe"
)

// An op with at most one result and maxInline operands shares one allocation with them.
const maxInline = 3

type inlineUses interface {
	[0]Use | [1]Use | [2]Use | [3]Use
}

type inlineOp[Uses inlineUses] struct {
	op     Op
	uses   Uses
	result Value
}

// recycled holds zeroed ops, by their number of inline operands.
var recycled [maxInline + 1]sync.Pool

func allocateOp(operands, results int) *Op {
	var op *Op
	switch {
	case results > 1 || operands > maxInline:
		op = &Op{operands: unsafe.SliceData(make([]Use, operands)), results: unsafe.SliceData(make([]Value, results))}
	case operands == 0:
		op = allocateInline[[0]Use]()
	case operands == 1:
		op = allocateInline[[1]Use]()
	case operands == 2:
		op = allocateInline[[2]Use]()
	default:
		op = allocateInline[[3]Use]()
	}
	op.numOperands, op.numResults = uint32(operands), uint32(results)
	return op
}

func allocateInline[Uses inlineUses]() *Op {
	var uses Uses
	var whole *inlineOp[Uses]
	if op, ok := recycled[len(uses)].Get().(*Op); ok {
		whole = (*inlineOp[Uses])(unsafe.Pointer(op))
	} else {
		whole = new(inlineOp[Uses])
	}
	whole.op.operands, whole.op.results = (*Use)(unsafe.Pointer(&whole.uses)), &whole.result
	whole.op.shape = uint8(len(uses) + 1)
	return &whole.op
}

// MostRecycled is about how many ops the cache holds. To recycle more at once costs more than it saves.
const MostRecycled = 4096

// Recycle lets new ops have the memory of an erased op and of those inside it, while that is still in the cache.
// It is never needed, and is safe only if nothing will look at those ops or their values again.
func (o *Op) Recycle() { o.recycle(MostRecycled) }

// recycle returns what is left of its budget.
func (o *Op) recycle(budget int) int {
	if o.extra != nil {
		for child := range o.Children() {
			if budget = child.recycle(budget); budget <= 0 {
				return 0
			}
		}
	}
	switch o.shape {
	case 1:
		recycleInline[[0]Use](o)
	case 2:
		recycleInline[[1]Use](o)
	case 3:
		recycleInline[[2]Use](o)
	case 4:
		recycleInline[[3]Use](o)
	}
	return budget - 1
}

func recycleInline[Uses inlineUses](op *Op) {
	whole := (*inlineOp[Uses])(unsafe.Pointer(op))
	*whole = inlineOp[Uses]{}
	recycled[len(whole.uses)].Put(op)
}
