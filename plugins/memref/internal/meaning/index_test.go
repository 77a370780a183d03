package meaning

import (
	"cmp"
	"slices"
	"strconv"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/affine/lower"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/memref/transforms"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func TestAffine(t *testing.T) {
	module := generate(150, affineCase)
	compare(t, module, execute(t, module), map[string]transformation{"canonicalize": canonicalize, "lower": lower.Affine})
}

// expr returns a random expression of two dimensions and two symbols, of which the second is positive.
func (p *program) expr(depth int) *ir.AffineExpr {
	if depth == 0 {
		return [...]*ir.AffineExpr{ir.AffineDim(0), ir.AffineDim(1), ir.AffineSymbol(0), ir.AffineConstant(p.Int64N(19) - 9)}[p.IntN(4)]
	}
	kinds := [...]ir.Kind{ir.AffineAddKind, ir.AffineAddKind, ir.AffineMulKind, ir.AffineModKind, ir.AffineFloorDivKind, ir.AffineCeilDivKind}
	kind, rhs := kinds[p.IntN(len(kinds))], ir.AffineConstant(1+p.Int64N(8))
	if kind == ir.AffineAddKind {
		rhs = p.expr(p.IntN(depth))
	} else if p.IntN(5) == 0 {
		rhs = ir.AffineSymbol(1)
	}
	return ir.AffineBinary(kind, p.expr(depth-1), rhs)
}

// affineCase hashes a chain of maps over the iterations of a loop.
func affineCase(p *program) *ir.Value {
	other, positive, start := p.index(p.Int64N(41)-20), p.index(1+p.Int64N(6)), p.Int64N(9)-4
	bound := func(n int64) *ir.Attr { return ir.AffineMap(0, 0, ir.AffineConstant(n)) }
	loop := p.Create(affine.For, ir.State{Groups: [][]*ir.Value{nil, nil, {p.zero}}, Results: []*ir.Type{ir.Index}, Attrs: []ir.NamedAttr{
		ir.Named(affine.LowerBoundMap, bound(start)), ir.Named(affine.UpperBoundMap, bound(start+p.Int64N(12))),
		ir.Named(affine.Step, ir.IndexAttr(1+p.Int64N(4)))}})
	body, outside := loop.Region(0).AddBlock(ir.Loc{}, ir.Index, ir.Index), p.Builder
	p.Builder = p.AtEnd(body)
	v := body.Arg(0)
	for range 1 + p.IntN(3) {
		v = p.ValueWith(affine.Apply, ir.Index, ir.Named(affine.Map, ir.AffineMap(2, 2, p.expr(3))), v, body.Arg(0), other, positive)
	}
	extremes := ir.Named(affine.Map, ir.AffineMap(2, 2, p.expr(1), p.expr(2), p.expr(1)))
	extreme := p.ValueWith([...]ir.OpName{affine.Min, affine.Max}[p.IntN(2)], ir.Index, extremes, v, body.Arg(0), other, positive)
	basis := []dialect.Mixed{dialect.Static(3), {Value: positive}, dialect.Static(2)}
	parts := affine.NewDelinearize(p.Builder, v, basis)
	slices.Reverse(parts)
	p.Op(affine.Yield, p.hash([]*ir.Value{body.Arg(1), v, extreme, affine.NewLinearize(p.Builder, parts, basis, false)}))
	p.Builder = outside
	return loop.Result(0)
}

// A view is a memref and, for each of its elements, what that must be.
type view struct {
	*ir.Value
	shape, strides []int64
	offset         int64
}

func TestViews(t *testing.T) {
	var want []string
	module := generate(150, func(p *program) *ir.Value {
		v, expected := viewCase(p)
		want = append(want, strconv.FormatInt(expected, 10))
		return v
	})
	expand := running(transforms.ExpandStridedMetadata)
	before := func(first transformation) transformation {
		return func(module *ir.Op) error { return cmp.Or(first(module), ir.Verify(module), expand(module)) }
	}
	compare(t, module, want, map[string]transformation{
		"expand": expand, "canonicalize": before(canonicalize), "fold": before(running(transforms.FoldAliasOps)),
	})
}

// viewCase loads through a chain of views of a buffer in which each element is its own address.
func viewCase(p *program) (loaded *ir.Value, expected int64) {
	shape := []int64{1 + p.Int64N(6), 4, 6}[p.IntN(2):]
	flat := memref.NewAlloc(p.Builder, memref.Alloca, ir.MemRef(ir.Index, []int64{144}, nil, nil))
	fill := scf.NewFor(p.Builder, p.zero, p.index(144), p.index(1))
	memref.NewStore(p.AtEnd(fill.Body()), fill.Induction(), flat, fill.Induction())
	p.AtEnd(fill.Body()).Op(scf.Yield)
	v := view{shape: shape, strides: memref.RowMajorStrides(shape)}
	v.Value = memref.NewSlice(p.Builder, memref.ReinterpretCast, ir.MemRef(ir.Index, shape, nil, nil), flat,
		memref.Slice{Offsets: dialect.Statics(0), Sizes: dialect.Statics(shape...), Strides: dialect.Statics(v.strides...)})
	for range 1 + p.IntN(4) {
		if len(v.shape) > 0 {
			v = [...]func(view) view{p.subView, p.subView, p.expand, p.collapse, p.forget}[p.IntN(5)](v)
		}
	}
	var indices []*ir.Value
	expected = v.offset
	for i, size := range v.shape {
		n := p.Int64N(size)
		indices, expected = append(indices, p.index(n)), expected+n*v.strides[i]
	}
	loaded = memref.NewLoad(p.Builder, v.Value, indices...)
	for i, size := range v.shape {
		loaded, expected = p.hash([]*ir.Value{loaded, p.Value(memref.Dim, ir.Index, v.Value, p.index(int64(i)))}), 31*expected+size
	}
	return loaded, expected
}

func (p *program) mixed(n int64) dialect.Mixed {
	if p.IntN(3) == 0 {
		return dialect.Mixed{Value: p.index(n)}
	}
	return dialect.Static(n)
}

func (p *program) subView(v view) view {
	var s memref.Slice
	var dropped []bool
	next := view{offset: v.offset}
	for i, size := range v.shape {
		offset, stride := p.Int64N(size)*p.Int64N(2), 1+p.Int64N(2)*p.Int64N(2)
		size = 1 + (size-1-offset)/stride*min(p.Int64N(4), 1)
		s = memref.Slice{Offsets: append(s.Offsets, p.mixed(offset)), Sizes: append(s.Sizes, p.mixed(size)), Strides: append(s.Strides, p.mixed(stride))}
		dropped = append(dropped, s.Sizes[i] == dialect.Static(1) && p.IntN(2) == 0)
		next = view{nil, append(next.shape, size), append(next.strides, stride*v.strides[i]), next.offset + offset*v.strides[i]}
	}
	t := memref.DropDims(memref.SubViewType(v.Type(), s), dropped)
	return view{memref.NewSlice(p.Builder, memref.SubView, t, v.Value, s), memref.Kept(next.shape, dropped), memref.Kept(next.strides, dropped), next.offset}
}

// groupsWithPair returns groups for n dimensions, in which only group i has two.
func groupsWithPair(n, i int) (groups [][]int64) {
	for dim := range int64(n) {
		if dim == int64(i)+1 {
			groups[i] = append(groups[i], dim)
		} else {
			groups = append(groups, []int64{dim})
		}
	}
	return groups
}

func (p *program) expand(v view) view {
	i, inner := p.IntN(len(v.shape)), 1+p.Int64N(3)
	if v.shape[i]%inner != 0 {
		inner = 1
	}
	next := view{nil, slices.Replace(slices.Clone(v.shape), i, i+1, v.shape[i]/inner, inner),
		slices.Insert(slices.Clone(v.strides), i, v.strides[i]*inner), v.offset}
	shape := slices.Replace(slices.Clone(v.Type().Shape()), i, i+1, next.shape[i:i+2]...)
	if v.Type().Shape()[i] == ir.Dynamic {
		shape[i+p.IntN(2)], shape[i+p.IntN(2)] = ir.Dynamic, ir.Dynamic
	}
	sizes, groups := dialect.Statics(next.shape...), groupsWithPair(len(shape), i)
	for j, size := range shape {
		if size == ir.Dynamic {
			sizes[j] = dialect.Mixed{Value: p.index(next.shape[j])}
		}
	}
	next.Value = memref.NewExpandShape(p.Builder, memref.ExpandedType(v.Type(), shape, groups), v.Value, groups, sizes)
	return next
}

func (p *program) collapse(v view) view {
	i := p.IntN(len(v.shape))
	if i+1 == len(v.shape) || v.strides[i] != v.strides[i+1]*v.shape[i+1] {
		return v
	}
	groups := groupsWithPair(len(v.shape), i)
	return view{memref.NewCollapseShape(p.Builder, memref.CollapsedType(v.Type(), groups), v.Value, groups),
		slices.Replace(slices.Clone(v.shape), i, i+2, v.shape[i]*v.shape[i+1]), slices.Delete(slices.Clone(v.strides), i, i+1), v.offset}
}

// forget casts one size away.
func (p *program) forget(v view) view {
	shape := slices.Clone(v.Type().Shape())
	shape[p.IntN(len(shape))] = ir.Dynamic
	v.Value = memref.CastTo(p.Builder, v.Value, ir.MemRef(ir.Index, shape, v.Type().Layout(), nil))
	return v
}
