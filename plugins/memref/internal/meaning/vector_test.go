package meaning

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/core/vector/unroll"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const vectorCases = 150

func TestVectors(t *testing.T) {
	// MLIR cannot lower a dynamic index into an outer dimension, so its program has numbers there.
	static := generate(vectorCases, func(p *program) *ir.Value { return vectorCase(p, false) })
	want := execute(t, static)
	compare(t, static, want, map[string]transformation{"canonicalize": canonicalize})
	compare(t, generate(vectorCases, func(p *program) *ir.Value { return vectorCase(p, true) }), want,
		map[string]transformation{"unroll": func(module *ir.Op) error {
			if err := cmp.Or(unroll.Signatures(module), unroll.Bodies(module)); err != nil {
				return err
			}
			for op := range module.Walk() {
				if slices.ContainsFunc(op.ResultTypes(), func(t *ir.Type) bool { return t.IsVector() && (t.Rank() > 1 || t.NumElements() > 4) }) {
					return op.Errorf("still gives a large vector")
				}
			}
			return nil
		}})
}

type vectorProgram struct {
	*program
	dynamic bool
}

func vectorCase(base *program, dynamic bool) *ir.Value {
	p := vectorProgram{base, dynamic}
	v := p.vector(p.shape(1 + p.IntN(3))...)
	for range 1 + p.IntN(5) {
		if v.Type().NumElements() <= 24 {
			v = p.step(v)
		}
	}
	var elements []*ir.Value
	for range 6 {
		elements = append(elements, vector.NewExtractAt(p.Builder, v, p.position(v.Type().Shape())))
	}
	return p.hash(elements)
}

func (p vectorProgram) shape(rank int) []int64 {
	shape := make([]int64, rank)
	for i := range shape {
		shape[i] = 1 + p.Int64N([...]int64{8, 4, 3}[rank-1])
	}
	return shape
}

func (p vectorProgram) scalar() *ir.Value {
	return p.Value(arith.IndexCast, ir.I32, p.index(p.Int64N(1<<30)))
}

func (p vectorProgram) vector(shape ...int64) *ir.Value {
	if len(shape) == 0 {
		return p.scalar()
	}
	t := ir.Vector(ir.I32, shape...)
	numbers := make([]int64, t.NumElements())
	for i := range numbers {
		numbers[i] = p.Int64N(1 << 30)
	}
	switch constant := arith.NewConstant(p.Builder, ir.DenseInts(t, numbers...)); p.IntN(4) {
	case 0:
		return constant
	case 1:
		elements := make([]*ir.Value, len(numbers))
		for i := range elements {
			elements[i] = p.scalar()
		}
		return p.Value(vector.FromElements, t, elements...)
	default:
		return arith.Binary(p.Builder, arith.XOrI, constant, p.Value(vector.Broadcast, t, p.scalar()))
	}
}

func (p vectorProgram) position(shape []int64) []dialect.Mixed {
	position := make([]dialect.Mixed, len(shape))
	for i, size := range shape {
		position[i].Number = p.Int64N(size)
		if v := p.index(position[i].Number); p.IntN(4) == 0 && p.dynamic {
			position[i] = dialect.Mixed{Value: v}
		}
	}
	return position
}

func (p vectorProgram) box(shape []int64) (offsets, sizes []int64) {
	for _, size := range shape {
		offset := p.Int64N(size) * p.Int64N(2)
		offsets, sizes = append(offsets, offset), append(sizes, size-offset-p.Int64N(size-offset)*p.Int64N(2))
	}
	return offsets, sizes
}

// step applies one random op.
func (p vectorProgram) step(v *ir.Value) *ir.Value {
	b, t := p.Builder, v.Type()
	shape, rank := t.Shape(), t.Rank()
	withLast := func(elem *ir.Type, size int64) *ir.Type {
		return ir.Vector(elem, append(slices.Clone(shape[:rank-1]), size)...)
	}
	switch last, outer := shape[rank-1], p.IntN(rank); p.IntN(15) {
	case 0:
		stretched := slices.Insert(slices.Clone(shape), 0, 1+p.Int64N(2))
		stretched[1+outer] = max(stretched[1+outer], 2)
		return p.Value(vector.Broadcast, ir.Vector(ir.I32, stretched...), v)
	case 1:
		return vector.NewTranspose(b, v, p.permutation(rank))
	case 2:
		other := slices.Clone(shape)
		p.Shuffle(rank, func(i, j int) { other[i], other[j] = other[j], other[i] })
		return p.Value(vector.ShapeCast, ir.Vector(ir.I32, [...][]int64{other, {t.NumElements()}, append(other, 1)}[p.IntN(3)]...), v)
	case 3:
		return vector.NewExtractAt(b, v, p.position(shape[:outer]))
	case 4, 5:
		return vector.NewInsertAt(b, p.vector(shape[outer+1:]...), v, p.position(shape[:outer+1]))
	case 6:
		offsets, sizes := p.box(shape[:outer+1])
		return vector.NewExtractSlice(b, v, offsets, sizes)
	case 7, 8:
		offsets, sizes := p.box(shape)
		return vector.NewInsertSlice(b, p.vector(sizes[outer:]...), v, offsets)
	case 9:
		return vector.NewShuffle(b, v, p.vector(shape...), p.permutation(2 * int(shape[0]))[:1+p.Int64N(2*shape[0])])
	case 10:
		if last%2 != 0 {
			return p.Value(vector.Interleave, withLast(ir.I32, 2*last), v, p.vector(shape...))
		}
		half := withLast(ir.I32, last/2)
		return p.Create(vector.Deinterleave, ir.State{Operands: []*ir.Value{v}, Results: []*ir.Type{half, half}}).Result(p.IntN(2))
	case 11:
		narrow := withLast(ir.I16, 2*last)
		halves := p.Value(vector.BitCast, narrow, v)
		return p.Value(vector.BitCast, t, arith.Binary(b, arith.MulI, halves, arith.ConstantInt(b, narrow, 3)))
	case 12:
		loop := scf.NewFor(b, p.zero, p.index(2), p.index(1), v)
		body := b.AtEnd(loop.Body())
		body.Op(scf.Yield, arith.Binary(body, arith.AddI, loop.IterArgs()[0], v))
		return loop.Result(0)
	case 13:
		row := p.Value(vector.ShapeCast, ir.Vector(ir.I32, t.NumElements()), v)
		buffer := memref.NewAlloc(b, memref.Alloca, ir.MemRef(ir.I32, []int64{t.NumElements() + 1}, nil, nil))
		p.Op(vector.Store, row, buffer, p.index(1))
		sum := p.ValueWith(vector.Reduction, ir.I32, ir.Named("kind", dialect.EnumAttr(vector.KindAttr, vector.Add)), row, p.scalar())
		memref.NewStore(b, sum, buffer, p.zero)
		return p.Value(vector.Load, row.Type(), buffer, p.zero)
	}
	callee := fn.NewFunc(ir.AtEnd(p.module.Body()), fmt.Sprint("double", p.Uint64()), ir.Function([]*ir.Type{t}, []*ir.Type{t}))
	body, arg := ir.AtEnd(callee.Body()), callee.Body().Arg(0)
	body.Op(fn.Return, arith.Binary(body, arith.AddI, arg, arg))
	return fn.NewCall(b, callee.SymbolName(), []*ir.Type{t}, v).Result(0)
}
