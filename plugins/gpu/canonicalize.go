package gpu

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// zeroLoneIDs replaces the id in each dimension of size 1 with 0.
func zeroLoneIDs(b *ir.Builder, op *ir.Op) bool {
	var zero *ir.Value
	c := ConfigOf(op)
	for i, size := range slices.Concat(c.Grid[:], c.Block[:]) {
		id := op.Body().Arg(i)
		if n, _ := size.ConstantInt(); n != 1 || !id.IsUsed() {
			continue
		}
		if zero == nil {
			zero = arith.ConstantIndex(b.AtStart(op.Body()), 0)
		}
		b.ReplaceUses(id, zero)
	}
	return zero != nil
}

// dropReadyTokens stops a gpu.wait from waiting for tokens that stand for no work.
func dropReadyTokens(b *ir.Builder, op *ir.Op) bool {
	kept := slices.DeleteFunc(op.Operands(), func(token *ir.Value) bool {
		wait := token.DefinedBy(Wait)
		return wait != nil && wait.NumOperands() == 0
	})
	if len(kept) == op.NumOperands() {
		return false
	}
	op.SetOperands(kept...)
	b.Changed(op)
	return true
}

// dropIdleWait erases a gpu.wait that neither blocks nor joins.
func dropIdleWait(b *ir.Builder, op *ir.Op) bool {
	switch async := op.NumResults() > 0; {
	case async && op.NumOperands() == 1:
		b.Replace(op, op.Operand(0))
	case async && !op.IsUsed(), !async && op.NumOperands() == 0:
		b.Erase(op)
	default:
		return false
	}
	return true
}

// forwardAllocSizes answers each memref.dim of a gpu.alloc with the size that it was given.
func forwardAllocSizes(b *ir.Builder, op *ir.Op) bool {
	var dims []*ir.Op
	for use := range op.Result(0).Uses() {
		if use.User().Is(memref.Dim) {
			dims = append(dims, use.User())
		}
	}
	shape, sizes, changed := op.Type().Shape(), op.Group("dynamicSizes"), false
	for axis, size := range shape {
		if size != ir.Dynamic {
			continue
		}
		for _, dim := range dims {
			if dim.IsErased() {
				continue
			}
			if i, ok := dim.Operand(1).ConstantInt(); ok && i == int64(axis) {
				b.Replace(dim, sizes[0])
				changed = true
			}
		}
		sizes = sizes[1:]
	}
	return changed
}

// dropUnreadCopy erases a copy into new memory that is then only freed.
func dropUnreadCopy(b *ir.Builder, op *ir.Op) bool {
	dst, dependencies := op.Named("dst"), op.Group(Dependencies)
	if dst.Op() == nil || dst.Op().OwnEffects() != ir.Allocates || len(dependencies) != op.NumResults() {
		return false
	}
	for use := range dst.Uses() {
		if user := use.User(); user != op && user.OwnEffects() != ir.Frees {
			return false
		}
	}
	b.Replace(op, dependencies...)
	return true
}

func dropRepeatedBarrier(b *ir.Builder, op *ir.Op) bool {
	if !op.Next().Is(Barrier) {
		return false
	}
	b.Erase(op)
	return true
}

// markUniform notes that all threads reach a reduction in the entry block of a gpu.launch.
func markUniform(op *ir.Op) []ir.Folded {
	if IsUniform(op) || !op.Parent().Is(Launch) || !op.Block().IsEntry() {
		return nil
	}
	op.SetAttr(uniformName, ir.Unit)
	return ir.InPlace()
}

func foldLoneLane(op *ir.Op) []ir.Folded {
	if size, _ := Cluster(op); size != 1 {
		return nil
	}
	return ir.FoldTo(op.Operand(0))
}

// foldBroadcast keeps a value that an earlier broadcast made the same in all lanes.
func foldBroadcast(op *ir.Op) []ir.Folded {
	if op.Operand(0).DefinedBy(SubgroupBroadcast) == nil {
		return nil
	}
	return ir.FoldTo(op.Operand(0))
}
