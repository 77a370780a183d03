package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Expand replaces reshapes to a known rank.
var Expand = &pass.Pass{
	Name:    "memref-expand",
	Summary: "Replaces each reshape to a known rank with a reinterpret_cast.",
	Run: func(_ *pass.Context, root *ir.Op) error {
		for op := range root.Walk() {
			if op.Is(memref.Reshape) && op.Type().IsRanked() {
				expandReshape(ir.Before(op), op)
			}
		}
		return nil
	},
}

func expandReshape(b *ir.Builder, op *ir.Op) {
	shape := op.Type().Shape()
	s := memref.Slice{Offsets: dialect.Statics(0), Sizes: dialect.Statics(shape...), Strides: make([]dialect.Mixed, len(shape))}
	stride := dialect.Static(1)
	for i, n := range slices.Backward(shape) {
		if n == ir.Dynamic {
			size := memref.NewLoad(b, op.Operand(1), arith.ConstantIndex(b, int64(i)))
			if size.Type() != ir.Index {
				size = b.Value(arith.IndexCast, ir.Index, size)
			}
			s.Sizes[i] = dialect.Mixed{Value: size}
		}
		size := arith.IndexValue(b, s.Sizes[i])
		if s.Strides[i] = stride; stride.Value == nil && n != ir.Dynamic {
			stride.Number *= n
		} else if i > 0 {
			stride = dialect.Mixed{Value: arith.Binary(b, arith.MulI, arith.IndexValue(b, stride), size)}
		}
	}
	b.Replace(op, memref.NewSlice(b, memref.ReinterpretCast, op.Type(), op.Operand(0), s))
}

// ExpandRealloc replaces reallocs.
var ExpandRealloc = &pass.Pass{
	Name:    "expand-realloc",
	Summary: "Replaces each realloc with an allocation and a copy, which run only if the buffer grows.",
	Options: []pass.Option{{Name: "emit-deallocs", Kind: pass.Bool, Default: "true", Summary: "Free the old buffer."}},
	Run: func(c *pass.Context, root *ir.Op) error {
		for op := range root.Walk() {
			if op.Is(memref.Realloc) {
				expandRealloc(ir.Before(op), op, c.Bool("emit-deallocs"))
			}
		}
		return nil
	},
}

func expandRealloc(b *ir.Builder, op *ir.Op, free bool) {
	old, t, sizes := op.Operand(0), op.Type(), op.Operands()[1:]
	oldSize, newSize := dialect.Static(old.Type().Shape()[0]), dialect.JoinMixed(t.Shape(), sizes)[0]
	if !old.Type().HasStaticShape() {
		oldSize = dialect.Mixed{Value: b.Value(memref.Dim, ir.Index, old, arith.ConstantIndex(b, 0))}
	}
	prefix := func(size dialect.Mixed) memref.Slice {
		return memref.Slice{Offsets: dialect.Statics(0), Sizes: []dialect.Mixed{size}, Strides: dialect.Statics(1)}
	}
	choice := scf.NewIf(b, arith.NewCmpI(b, arith.ULT, arith.IndexValue(b, oldSize), arith.IndexValue(b, newSize)), true, t)

	grow := b.AtEnd(choice.Then())
	bigger := memref.NewAlloc(grow, memref.Alloc, t, sizes...)
	bigger.Op().SetAttr(memref.Alignment, op.Attr(memref.Alignment))
	copied := prefix(oldSize)
	if t.HasStaticShape() && oldSize.Value == nil { // where this branch is never taken it must still verify
		copied = prefix(dialect.Static(min(oldSize.Number, newSize.Number)))
	}
	source := old
	if copied.Sizes[0] != oldSize {
		source = memref.NewSlice(grow, memref.ReinterpretCast, t, old, copied)
	}
	if t.Shape()[0] != 0 { // else no view of it is valid
		grow.Op(memref.Copy, source, memref.NewSlice(grow, memref.SubView, memref.SubViewType(t, copied), bigger, copied))
	}
	if free {
		grow.Op(memref.Dealloc, old)
	}
	grow.Op(scf.Yield, bigger)

	keep := b.AtEnd(choice.Else())
	keep.Op(scf.Yield, memref.NewSlice(keep, memref.ReinterpretCast, t, old, prefix(newSize)))
	b.Replace(op, choice.Result(0))
}
