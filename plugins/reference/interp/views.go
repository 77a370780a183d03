package interp

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func viewRules() map[ir.OpName]rule {
	same := func(c *compiler, op *ir.Op) step { return c.move(op.Results(), op.Operands()) }
	return map[ir.OpName]rule{
		memref.MemorySpaceCast: same, memref.AssumeAlignment: same, memref.DistinctObjects: same,
		memref.Cast: derived(cast), memref.SubView: derived(subView), memref.ReinterpretCast: derived(reinterpretCast),
		memref.ExpandShape: derived(expandShape), memref.CollapseShape: derived(collapseShape), memref.Reshape: derived(reshape),
		memref.Transpose: derived(transpose), memref.View: derived(byteView),
		memref.Dim: (*compiler).dim, memref.ExtractMetadata: (*compiler).metadata,
		memref.Rank: func(c *compiler, op *ir.Op) step {
			return c.inspect(op, func(_ *frame, v *view) int64 { return int64(len(v.sizes)) })
		},
		memref.ExtractAlignedPointer: func(c *compiler, op *ir.Op) step {
			return c.inspect(op, func(f *frame, v *view) int64 {
				f.machine.exposed[v.buffer] = true
				return int64(v.buffer.address()) + v.base
			})
		},
	}
}

// A derivation changes a copy of a view. The lists in it are still the source's.
type derivation func(f *frame, v *view)

// derived returns the rule for an op that makes a view of its first operand.
func derived(compile func(*compiler, *ir.Op) derivation) rule {
	return func(c *compiler, op *ir.Op) step {
		derive, source, result := compile(c, op), c.at(op.Operand(0)), c.at(op.Result(0))
		return func(f *frame) {
			v := *f.memref(op, source)
			derive(f, &v)
			f.cells[result] = cell{view: &v}
		}
	}
}

func cast(_ *compiler, op *ir.Op) derivation {
	t := op.Type()
	if !t.IsRanked() {
		return func(*frame, *view) {}
	}
	strides, offset, strided := memref.StridesAndOffset(t)
	agree := func(declared, actual int64) bool { return declared == ir.Dynamic || declared == actual }
	return func(f *frame, v *view) {
		fits := slices.EqualFunc(t.Shape(), v.sizes, agree)
		if fits && strided && !slices.Contains(v.sizes, 0) {
			fits = agree(offset, v.offset)
			for i, size := range v.sizes {
				fits = fits && (size == 1 || agree(strides[i], v.strides[i]))
			}
		}
		if !fits {
			f.fail(op, "casts a memref with the offset %d, the sizes %v and the strides %v to '%v'", v.offset, v.sizes, v.strides, t)
		}
	}
}

func (c *compiler) slice(op *ir.Op) (offsets, sizes, strides []quantity) {
	s := memref.SliceOf(op)
	return c.quantities(s.Offsets), c.quantities(s.Sizes), c.quantities(s.Strides)
}

func subView(c *compiler, op *ir.Op) derivation {
	offsets, sizes, steps := c.slice(op)
	dropped := memref.DroppedDims(op)
	return func(f *frame, v *view) {
		strides := f.evaluate(steps)
		for i, stride := range v.strides {
			v.offset += offsets[i](f) * stride
			strides[i] *= stride
		}
		v.sizes, v.strides = memref.Kept(f.evaluate(sizes), dropped), memref.Kept(strides, dropped)
	}
}

func reinterpretCast(c *compiler, op *ir.Op) derivation {
	offsets, sizes, strides := c.slice(op)
	return func(f *frame, v *view) {
		v.offset, v.sizes, v.strides = offsets[0](f), f.evaluate(sizes), f.evaluate(strides)
	}
}

func expandShape(c *compiler, op *ir.Op) derivation {
	groups, shape := memref.Reassociation(op), c.quantities(memref.OutputShape(op))
	return func(f *frame, v *view) {
		sizes, strides := f.evaluate(shape), slices.Repeat([]int64{1}, len(shape))
		for i, group := range groups {
			count := int64(1)
			for _, dim := range slices.Backward(group) {
				strides[dim] = v.strides[i] * count
				count *= sizes[dim]
			}
			if count != v.sizes[i] {
				f.fail(op, "expands the sizes %v to %v", v.sizes, sizes)
			}
		}
		v.sizes, v.strides = sizes, strides
	}
}

func collapseShape(_ *compiler, op *ir.Op) derivation {
	groups := memref.Reassociation(op)
	return func(f *frame, v *view) {
		sizes, strides := make([]int64, len(groups)), make([]int64, len(groups))
		for i, group := range groups {
			sizes[i] = 1
			for _, dim := range slices.Backward(group) {
				if sizes[i] == 1 {
					strides[i] = v.strides[dim]
				} else if v.sizes[dim] > 1 && v.strides[dim] != strides[i]*sizes[i] && !slices.Contains(v.sizes, 0) {
					f.fail(op, "joins dimensions that are not contiguous: the sizes are %v and the strides %v", v.sizes, v.strides)
				}
				sizes[i] *= v.sizes[dim]
			}
		}
		v.sizes, v.strides = sizes, strides
	}
}

func reshape(c *compiler, op *ir.Op) derivation {
	a, shape, s := c.access(op), c.at(op.Operand(1)), c.storage(op.Operand(1).Type())
	size := c.reserve(len(s.parts))
	return func(f *frame, v *view) {
		list := f.memref(op, shape)
		v.sizes = nil
		for at := range list.offsets(s.size) {
			f.load(a, list.buffer, at, s, f.cells[size:])
			v.sizes = append(v.sizes, f.number(op, size))
		}
		v.strides = memref.RowMajorStrides(v.sizes)
	}
}

func transpose(_ *compiler, op *ir.Op) derivation {
	permutation := op.Attr(memref.Permutation).Exprs()
	return func(_ *frame, v *view) {
		sizes, strides := v.sizes, v.strides
		v.sizes, v.strides = nil, nil
		for _, dim := range permutation {
			v.sizes, v.strides = append(v.sizes, sizes[dim.Position()]), append(v.strides, strides[dim.Position()])
		}
	}
}

func byteView(c *compiler, op *ir.Op) derivation {
	shift, shape := c.signed(op.Operand(1)), c.quantities(dialect.JoinMixed(op.Type().Shape(), op.Group("sizes")))
	return func(f *frame, v *view) {
		base := v.base + v.offset + shift(f)
		*v = *denseView(v.buffer, f.evaluate(shape))
		v.base = base
	}
}

// inspect compiles an op that tells a number about its first operand.
func (c *compiler) inspect(op *ir.Op, ask func(*frame, *view) int64) step {
	source, result := c.at(op.Operand(0)), c.at(op.Result(0))
	return func(f *frame) { f.setNumber(result, ask(f, f.memref(op, source))) }
}

func (c *compiler) dim(op *ir.Op) step {
	index := c.signed(op.Operand(1))
	return c.inspect(op, func(f *frame, v *view) int64 {
		i := index(f)
		if i < 0 || i >= int64(len(v.sizes)) {
			f.fail(op, "is out of bounds: it asks for dimension %d of %d", i, len(v.sizes))
		}
		return v.sizes[i]
	})
}

func (c *compiler) metadata(op *ir.Op) step {
	source, results := c.at(op.Operand(0)), c.each(op.Results())
	return func(f *frame) {
		v := f.memref(op, source)
		f.cells[results[0]] = cell{view: &view{buffer: v.buffer, base: v.base}}
		for i, n := range slices.Concat([]int64{v.offset}, v.sizes, v.strides) {
			f.setNumber(results[1+i], n)
		}
	}
}
