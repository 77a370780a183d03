package interp

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func lowBits(width int) uint64 { return ^uint64(0) >> (64 - min(width, 64)) }

// readInt joins the cells of one number.
func readInt(cells []cell, width int) scalar.Int {
	if width <= 64 {
		return scalar.FromBits(width, cells[0].bits)
	}
	n := new(big.Int)
	for _, x := range slices.Backward(cells[:(width+63)/64]) {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(x.bits))
	}
	return scalar.FromBig(width, n)
}

func writeInt(cells []cell, x scalar.Int, p *poison) {
	for i := range cells {
		cells[i] = cell{bits: x.RshU(64 * i).Uint64(), poison: p}
	}
}

// outcome ends the program if an op's status is undefined behaviour, and returns the poison that it may stand for.
func (t *thread) outcome(op *ir.Op, status scalar.Status) *poison {
	switch {
	case status.IsDefined():
		return nil
	case status == scalar.Unsupported:
		t.fail(op, "cannot be computed for these operands")
	case !status.IsPoison():
		t.fail(op, "is undefined: %s", status.String())
	}
	return &poison{op, status.String()}
}

func (c *compiler) constant(op *ir.Op) step {
	value, at := op.Result(0).Constant(), c.at(op.Result(0))
	cells := make([]cell, c.width(op.Type()))
	switch _, hasBits := scalar.WidthOf(op.Type()); {
	case ub.IsPoison(value):
		fill(cells, cell{poison: &poison{op, "it is poison by definition"}})
	case !hasBits:
		refuse(op, "it is neither a number nor a vector")
	default:
		element, n := c.elements(value), cellsIn(op.Type().ElemOrSelf())
		for i := range len(cells) / n {
			element(i, cells[i*n:][:n])
		}
	}
	return func(f *frame) { copy(f.cells[at:], cells) }
}

func fill[T any](list []T, x T) {
	for i := range list {
		list[i] = x
	}
}

// elements returns a reader of a number, or of the numbers in a list of them.
func (c *compiler) elements(a *ir.Attr) func(i int, to []cell) {
	switch a.Kind() {
	case ir.IntAttrKind, ir.FloatAttrKind:
		return func(_ int, to []cell) { writeInt(to, scalar.FromAttr(a), nil) }
	case ir.DenseResourceKind:
		if blob, _ := a.Blob(); blob != nil && int64(len(blob.Text())) == a.Type().NumElements()*int64(ir.ElementBytes(a.ElemType())) {
			return c.elements(ir.DenseBytes(a.Type(), []byte(blob.Text())))
		}
	case ir.DenseKind:
		data, size, t := a.Data(), ir.ElementBytes(a.ElemType()), a.ElemType()
		if t.Kind() == ir.ComplexKind {
			t = t.Elem()
		}
		scalarSize, n := ir.ElementBytes(t), cellsIn(t)
		return func(i int, to []cell) {
			clear(to)
			for j, b := range []byte(data[i*size%len(data):][:size]) { // a splat has one element
				part, within := j/scalarSize, j%scalarSize
				to[part*n+within/8].bits |= uint64(b) << (within % 8 * 8) & lowBits(t.Width()-within/8*64)
			}
		}
	}
	refuse(c.op, "its value is not a number, nor a dense list of numbers")
	return nil
}

// lanes locates the elements of a value. A scalar among vectors is the same in each lane.
type lanes struct{ at, stride, cells int }

func (c *compiler) lanes(v *ir.Value) lanes {
	l := lanes{at: c.at(v), cells: cellsIn(v.Type().ElemOrSelf())}
	if v.Type().IsVector() {
		l.stride = l.cells
	}
	return l
}

func (l lanes) of(f *frame, i int) []cell { return f.cells[l.at+i*l.stride:][:l.cells] }

func laneCount(t *ir.Type) int {
	if t.IsVector() {
		return int(t.NumElements())
	}
	return 1
}

// elementwise compiles an op that states its arithmetic as [scalar.Semantics].
func (c *compiler) elementwise(op *ir.Op) step {
	if op.Is(arith.Select) {
		return c.selection(op)
	}
	model := op
	if op.Is(vector.FMA) {
		model = c.model("math.fma", op.Type(), op.OperandTypes()...)
	}
	if _, ok := ir.InterfaceOf[scalar.Semantics](model); !ok || op.NumOperands() > 3 || op.NumResults() < 1 || op.NumResults() > 2 {
		refuse(op, "its meaning is not known")
	}
	values, count := slices.Concat(op.Operands(), op.Results()), laneCount(op.Result(0).Type())
	var all []lanes
	for _, v := range values {
		if _, ok := scalar.WidthOf(v.Type()); !ok || v.Type().IsVector() && laneCount(v.Type()) != count {
			refuse(op, "it does not work on numbers, or on vectors of one shape")
		}
		all = append(all, c.lanes(v))
	}
	kernel, _ := scalar.Bind(model)
	operands, results := all[:op.NumOperands()], all[op.NumOperands():]
	if len(operands) > 0 && len(results) == 1 && !slices.ContainsFunc(all, func(l lanes) bool { return l.cells > 1 }) {
		return narrowElementwise(op, kernel, operands, results[0], count)
	}
	return func(f *frame) {
		for i := range count {
			var args [3]scalar.Int
			var tainted *poison
			for j, operand := range operands {
				args[j], tainted = readInt(operand.of(f, i), kernel.Widths[j]), cmp.Or(tainted, operand.of(f, i)[0].poison)
			}
			first, second, status := kernel.Func(args[0], args[1], args[2])
			tainted = cmp.Or(tainted, f.outcome(op, status))
			if writeInt(results[0].of(f, i), first, tainted); len(results) > 1 {
				writeInt(results[1].of(f, i), second, tainted)
			}
		}
	}
}

// narrowElementwise is the common case: one result, and nothing wider than 64 bits.
func narrowElementwise(op *ir.Op, kernel scalar.Kernel, operands []lanes, result lanes, count int) step {
	// The kernel ignores the operands that the op lacks.
	a, b, c := operands[0], operands[min(1, len(operands)-1)], operands[len(operands)-1]
	return func(f *frame) {
		for i := range count {
			x, y, z := &f.cells[a.at+i*a.stride], &f.cells[b.at+i*b.stride], &f.cells[c.at+i*c.stride]
			bits, _, status := kernel.Eval(x.bits, y.bits, z.bits)
			to := &f.cells[result.at+i]
			if to.bits = bits; status != scalar.OK || x.poison != nil || y.poison != nil || z.poison != nil || to.poison != nil {
				to.poison = cmp.Or(x.poison, y.poison, z.poison, f.outcome(op, status))
			}
		}
	}
}

// selection is apart, because it takes any type, and poison in the value that it drops does no harm.
func (c *compiler) selection(op *ir.Op) step {
	condition, count := c.lanes(op.Operand(0)), laneCount(op.Operand(0).Type())
	choices, result, n := [2]int{c.at(op.Operand(2)), c.at(op.Operand(1))}, c.at(op.Result(0)), c.width(op.Type())/count
	return func(f *frame) {
		for i := range count {
			chooser, to := condition.of(f, i)[0], f.cells[result+i*n:][:n]
			if copy(to, f.cells[choices[chooser.bits&1]+i*n:]); chooser.poison != nil {
				fill(to, cell{poison: chooser.poison})
			}
		}
	}
}

// model makes an op that is in no function, for its arithmetic.
func (c *compiler) model(name ir.OpName, result *ir.Type, operands ...*ir.Type) *ir.Op {
	return ir.NewBuilder(c.module.Context()).Value(name, result, placeholders(operands)...).Op()
}

// A combiner applies an op of one or two operands to single cells.
type combiner func(t *thread, x, y cell) cell

// combiner gives the op at hand the arithmetic of another.
func (c *compiler) combiner(name ir.OpName, result *ir.Type, operands ...*ir.Type) combiner {
	op := c.op
	kernel, ok := scalar.Bind(c.model(name, result, operands...))
	if !ok || result.Width() > 64 {
		refuse(op, "it combines values of the type '%v'", result)
	}
	return func(t *thread, x, y cell) cell {
		bits, _, status := kernel.Eval(x.bits, y.bits, 0)
		return cell{bits: bits, poison: cmp.Or(x.poison, y.poison, t.outcome(op, status))}
	}
}
