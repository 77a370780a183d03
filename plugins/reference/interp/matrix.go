package interp

import (
	"cmp"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// The elements of a matrix are dealt out to the lanes of a subgroup like cards, in row-major order.
func matrixRules() map[ir.OpName]rule {
	return map[ir.OpName]rule{
		gpu.MMALoad: (*compiler).matrixAccess, gpu.MMAStore: (*compiler).matrixAccess, gpu.MMACompute: (*compiler).matrixProduct,
		gpu.MMAElementwise: (*compiler).matrixElementwise, gpu.MMAExtract: (*compiler).matrixExtract, gpu.MMAInsert: (*compiler).matrixInsert,
		gpu.MMAConstant: func(c *compiler, op *ir.Op) step {
			value, m := c.at(op.Operand(0)), c.matrix(op.Result(0))
			return func(f *frame) { fill(m.fragment(f), f.cells[value]) }
		},
	}
}

// fragmentSize counts the elements that each lane holds.
func (c *compiler) fragmentSize(m gpu.Matrix) int {
	return (int(m.Rows*m.Columns)-1)/c.options.SubgroupSize + 1
}

type matrix struct {
	gpu.Matrix
	at, size int
}

func (c *compiler) matrix(v *ir.Value) matrix {
	m, _ := gpu.MatrixOf(v.Type())
	return matrix{m, c.at(v), c.fragmentSize(m)}
}

func (m matrix) fragment(f *frame) []cell { return f.cells[m.at:][:m.size] }

func (m matrix) element(lanes []*frame, n int) *cell {
	return &lanes[n%len(lanes)].cells[m.at+n/len(lanes)]
}

// withSubgroup compiles an op that takes every lane of a subgroup.
func (c *compiler) withSubgroup(op *ir.Op, work func(lanes []*frame)) step {
	return c.meet(&meeting{op: op, needsAll: true, exchange: func(lanes []*frame) {
		if first := lanes[0]; len(lanes) < first.subgroupSize() {
			first.fail(op, "needs a full subgroup of %d threads (see --subgroup-size), but has %d", first.subgroupSize(), len(lanes))
		}
		work(lanes)
	}})
}

// matrixAccess counts each access as one of the first lane, since the lanes do it together.
func (c *compiler) matrixAccess(op *ir.Op) step {
	var base, value *ir.Value
	move := (*thread).load
	if op.Is(gpu.MMALoad) {
		base, value = op.Operand(0), op.Result(0)
	} else {
		base, value, move = op.Operand(1), op.Operand(0), (*thread).store
	}
	place, whole := c.place(base, c.numbers(op.Group("indices")))
	a, m, s := c.access(op), c.matrix(value), storageOf(base.Type().Elem().ElemOrSelf())
	rowStride, columnStride := op.Attr("leadDimension").Int()*whole.size, s.size
	if op.Attr("transpose") != nil {
		rowStride, columnStride = columnStride, rowStride
	}
	return c.withSubgroup(op, func(lanes []*frame) {
		b, first := place(lanes[0])
		for n := range m.Rows * m.Columns {
			own := m.fragment(lanes[int(n)%len(lanes)])[int(n)/len(lanes):]
			move(lanes[0].thread, a, b, first+n/m.Columns*rowStride+n%m.Columns*columnStride, s, own)
		}
	})
}

// values returns the elements as float64, which is exact for the sums of 8-bit products too.
func (m matrix) values(lanes []*frame) (values []float64, tainted *poison) {
	values = make([]float64, m.Rows*m.Columns)
	for n := range values {
		x := m.element(lanes, n)
		switch bits := scalar.FromBits(m.Elem.Width(), x.bits); {
		case m.Elem.IsFloat():
			values[n] = scalar.FormatOf(m.Elem).Float64(bits)
		case m.Elem.IsUnsigned():
			values[n] = float64(x.bits)
		default:
			values[n] = float64(bits.Int64())
		}
		tainted = cmp.Or(tainted, x.poison)
	}
	return values, tainted
}

// matrixProduct rounds each sum once. The op's flags for transposition only repeat what the loads have done.
func (c *compiler) matrixProduct(op *ir.Op) step {
	a, b, addend, result := c.matrix(op.Operand(0)), c.matrix(op.Operand(1)), c.matrix(op.Operand(2)), c.matrix(op.Result(0))
	depth, columns := int(a.Columns), int(b.Columns)
	return c.withSubgroup(op, func(lanes []*frame) {
		x, xPoison := a.values(lanes)
		y, yPoison := b.values(lanes)
		sums, sumPoison := addend.values(lanes)
		for n, sum := range sums {
			for k, factor := range x[n/columns*depth:][:depth] {
				sum += float64(factor * y[k*columns+n%columns])
			}
			bits := uint64(int64(sum)) & lowBits(result.Elem.Width())
			if result.Elem.IsFloat() {
				bits = scalar.FormatOf(result.Elem).FromFloat64(sum).Uint64()
			}
			*result.element(lanes, n) = cell{bits: bits, poison: cmp.Or(xPoison, yPoison, sumPoison)}
		}
	})
}

func (c *compiler) matrixElementwise(op *ir.Op) step {
	kind, result := gpu.ElementwiseOf(op), c.matrix(op.Result(0))
	name := [...]ir.OpName{gpu.MMAAddF: arith.AddF, gpu.MMAMulF: arith.MulF, gpu.MMASubF: arith.SubF, gpu.MMAMaxF: arith.MaximumF,
		gpu.MMAMinF: arith.MinimumF, gpu.MMADivF: arith.DivF, gpu.MMAAddI: arith.AddI, gpu.MMAMulI: arith.MulI, gpu.MMASubI: arith.SubI,
		gpu.MMADivS: arith.DivSI, gpu.MMADivU: arith.DivUI, gpu.MMANegateF: arith.NegF, gpu.MMANegateS: arith.SubI, gpu.MMAExtF: arith.ExtF}[kind]
	x, y := c.matrix(op.Operand(0)), c.matrix(op.Operand(op.NumOperands()-1))
	if kind == gpu.MMANegateS {
		x.at = c.reserve(x.size) // which stays zero
	}
	types := []*ir.Type{x.Elem, y.Elem}
	if kind == gpu.MMANegateF || kind == gpu.MMAExtF {
		types = types[:1]
	}
	combine := c.combiner(name, result.Elem, types...)
	return c.withSubgroup(op, func(lanes []*frame) {
		for n := range int(result.Rows * result.Columns) {
			*result.element(lanes, n) = combine(lanes[0].thread, *x.element(lanes, n), *y.element(lanes, n))
		}
	})
}

// ownElement compiles the index of one of a lane's elements.
func (c *compiler) ownElement(op *ir.Op, m matrix) quantity {
	indices := c.numbers(op.Group("indices"))
	if len(indices) != 1 {
		refuse(op, "it needs one index, not %d", len(indices))
	}
	return func(f *frame) int64 {
		i := indices[0](f)
		if i < 0 || i >= int64(m.size) {
			f.fail(op, "is out of bounds: the index is %d, and a thread holds %d elements", i, m.size)
		}
		return i
	}
}

func (c *compiler) matrixExtract(op *ir.Op) step {
	m, result := c.matrix(op.Operand(0)), c.at(op.Result(0))
	index := c.ownElement(op, m)
	return func(f *frame) { f.cells[result] = m.fragment(f)[index(f)] }
}

func (c *compiler) matrixInsert(op *ir.Op) step {
	value, m := c.at(op.Operand(0)), c.matrix(op.Result(0))
	index := c.ownElement(op, m)
	return sequence(c.move(op.Results(), op.Operands()[1:2]), func(f *frame) { m.fragment(f)[index(f)] = f.cells[value] })
}
