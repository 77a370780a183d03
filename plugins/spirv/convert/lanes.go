package convert

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A source vector becomes a scalar if it has one element, a vector if SPIR-V has one of its shape,
// and otherwise an array of all its elements. Each of these is a list of lanes.

func (x num) lane(i int) num {
	if elem, _ := spirv.LaneType(x.typ()); elem != x.typ() && !x.e.Env.whole {
		return x.extract(i)
	}
	return x.e.num(spirv.NewLane(x.e.Builder, x.v, i))
}

func (x num) lanes() []num {
	_, n := spirv.LaneType(x.typ())
	lanes := make([]num, n)
	for i := range lanes {
		lanes[i] = x.lane(i)
	}
	return lanes
}

// pack makes a value of a converted type from a function that gives each lane.
func (e emitter) pack(t *ir.Type, lane func(i int) num) num {
	return e.num(spirv.NewFromLanes(e.Builder, t, func(i int) *ir.Value { return lane(i).v }))
}

func (x num) splat(t *ir.Type) num { return x.e.pack(t, func(int) num { return x }) }

// eachLane applies a function of scalars to x, giving a value of type t.
func (x num) eachLane(t *ir.Type, f func(num) num) num {
	return x.e.pack(t, func(i int) num { return f(x.lane(i)) })
}

// A formula computes the one or two results of an elementwise op from its converted operands, which are
// scalars or SPIR-V vectors; t is the type that the first result must have. To refuse, it calls [emitter.refuse].
type formula func(op *ir.Op, t *ir.Type, in [3]num) (first, second num)

// elementwise makes a pattern from a formula, which it applies lane by lane to vectors that became arrays.
func elementwise(f formula) pattern {
	return func(e emitter, op *ir.Op) error {
		t := e.Types.Convert(op.Type())
		if t == nil || op.Type().IsTensor() {
			return e.NoType(op.Type())
		}
		var in [3]num
		for i, v := range e.Operands() {
			in[i] = e.num(v)
		}
		e.Env.relaxed = e.Env.precise && mayContract(op)
		var first, second num
		if t.Is(spirv.ArrayName) {
			first, second = e.applyToLanes(f, op, t, in)
		} else {
			first, second = f(op, t, in)
		}
		if op.NumResults() == 1 {
			return e.finish(op, first.v)
		}
		return e.finish(op, first.v, second.v)
	}
}

func (e emitter) applyToLanes(f formula, op *ir.Op, t *ir.Type, in [3]num) (first, second num) {
	elem, n := spirv.LaneType(t)
	seconds := make([]num, n)
	first = e.pack(t, func(i int) (result num) {
		var lanes [3]num
		for j := range op.NumOperands() {
			lanes[j] = in[j].lane(i)
		}
		result, seconds[i] = f(op, elem, lanes)
		return result
	})
	if op.NumResults() > 1 {
		second = e.pack(e.Types.Convert(op.Result(1).Type()), func(i int) num { return seconds[i] })
	}
	return first, second
}

// sourceElem returns the element type of an op's source operand i.
func sourceElem(op *ir.Op, i int) *ir.Type { return op.Operand(i).Type().ElemOrSelf() }
