package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

var errStoredOnly = errors.New("LLVM cannot compute with floats of 8 bits or fewer; widen them first")

// outerShape returns the sizes of the arrays that a vector type becomes.
func outerShape(t *ir.Type) []int64 { return t.Shape()[:max(t.Rank()-1, 0)] }

// rowType returns what lies inside the arrays of a converted type.
func rowType(t *ir.Type) *ir.Type {
	for t.Is(llvm.ArrayType) {
		_, t = llvm.ArrayParts(t)
	}
	return t
}

// A rowwise function computes the results of an op from scalars or 1-D vectors. The first result has type t.
type rowwise func(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value

// moving makes a pattern that applies a function to each row of an op's operands.
func moving(compute rowwise) pattern {
	return func(e emitter, op *ir.Op) error {
		t := e.resultType(op)
		if !op.Type().IsVector() || op.Type().Rank() <= 1 {
			return e.replace(op, compute(e, op, t, e.Operands())...)
		}
		results := make([]*ir.Value, op.NumResults())
		for i := range results {
			results[i] = e.poison(e.Types.Convert(op.Result(i).Type()))
		}
		for at := range vector.Positions(outerShape(op.Type())) {
			args := slices.Clone(e.Operands())
			for i, arg := range args {
				if arg.Type().Is(llvm.ArrayType) {
					args[i] = e.extract(arg, at...)
				}
			}
			for i, row := range compute(e, op, rowType(t), args) {
				results[i] = e.insert(results[i], row, at...)
			}
		}
		return e.replace(op, results...)
	}
}

// computing is [moving] for an op that needs to know what the bits of its values mean.
func computing(compute rowwise) pattern {
	convert := moving(compute)
	return func(e emitter, op *ir.Op) error {
		if from := op.Operand(0).Type(); isStoredOnly(from) || isStoredOnly(op.Type()) {
			return errStoredOnly
		} else if from.IsMemRef() {
			return errors.New("it works on a memref")
		}
		return convert(e, op)
	}
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }

func intrinsic(name string) ir.OpName { return ir.OpName(llvm.IntrinsicPrefix + name) }

func fastMath(op *ir.Op) []ir.NamedAttr { return fastMathAttrs(arith.FastMathOf(op)) }

// fastMathAttrs returns flags for the llvm dialect, which has arith's first bit as its last.
func fastMathAttrs(flags arith.FastMath) []ir.NamedAttr {
	if flags == 0 {
		return nil
	}
	return []ir.NamedAttr{ir.Named(llvm.FastMathFlags, dialect.EnumAttr(llvm.FastMathAttr, flags>>1|flags&arith.Reassoc<<6))}
}

// carried returns the attributes of an op that its counterpart takes over.
func (e emitter) carried(op *ir.Op, to ir.OpName) []ir.NamedAttr {
	attrs := op.Discardable().AppendEntries(nil)
	for name, value := range op.Properties().Entries() {
		switch {
		case name == arith.ExactName || name == arith.PredicateName:
			attrs = append(attrs, ir.Named(name, value))
		case dialect.EnumValue(value) == 0:
		case name == arith.OverflowName:
			attrs = append(attrs, ir.Named(llvm.OverflowFlags, ir.I32Attr(int64(arith.OverflowOf(op)))))
		case name == arith.FastMathName && e.Context().OpDef(to).IsInherent(llvm.FastMathFlags):
			attrs = append(attrs, fastMath(op)...)
		}
	}
	return attrs
}

// as converts to one op with the same operands.
func as(name ir.OpName, extra ...ir.NamedAttr) rowwise {
	return func(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		return one(e.make(name, t, append(e.carried(op, name), extra...), args...))
	}
}

// addDirect adds a pattern for each op that has a counterpart.
func (p patterns) addDirect(counterparts map[ir.OpName]ir.OpName) patterns {
	for from, to := range counterparts {
		p[from] = computing(as(to))
	}
	return p
}

// paired converts an op with two results to an intrinsic that gives a struct of them.
func paired(name string) rowwise {
	return func(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		second := rowType(e.Types.Convert(op.Result(1).Type()))
		pair := e.make(intrinsic(name), llvm.Struct(t, second), fastMath(op), args...)
		return []*ir.Value{e.extract(pair, 0), e.extract(pair, 1)}
	}
}

// resizing converts a cast between integers and index.
func resizing(extension ir.OpName) pattern {
	convert := computing(func(e emitter, _ *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		return one(e.resize(extension, args[0], t))
	})
	return func(e emitter, op *ir.Op) error {
		if e.Operand(0).Type() == e.resultType(op) && !op.Type().IsMemRef() {
			return e.replace(op, e.Operand(0))
		}
		return convert(e, op)
	}
}

func (e emitter) lane(row *ir.Value, i int64) *ir.Value {
	return e.Value(llvm.ExtractElement, row.Type().Elem(), row, e.integer(ir.I64, i))
}

// fromLanes builds a 1-D vector element by element. Where lane returns nil the element is poison.
func (e emitter) fromLanes(t *ir.Type, lane func(i int64) *ir.Value) *ir.Value {
	row := e.poison(t)
	for i := range t.NumElements() {
		if v := lane(i); v != nil {
			row = e.Value(llvm.InsertElement, t, row, v, e.integer(ir.I64, i))
		}
	}
	return row
}

// scalarwise makes a pattern of a function that takes only scalars.
func scalarwise(compute rowwise) pattern {
	convert := computing(func(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		if !t.IsVector() {
			return compute(e, op, t, args)
		}
		return one(e.fromLanes(t, func(i int64) *ir.Value {
			scalars := make([]*ir.Value, len(args))
			for j, arg := range args {
				scalars[j] = e.lane(arg, i)
			}
			return compute(e, op, t.Elem(), scalars)[0]
		}))
	})
	return fixedLength(convert)
}

// fixedLength wraps a pattern that goes through a vector's elements one by one.
func fixedLength(convert pattern) pattern {
	return func(e emitter, op *ir.Op) error {
		if slices.ContainsFunc(append(op.OperandTypes(), op.ResultTypes()...), (*ir.Type).IsScalable) {
			return errors.New("it needs vectors of a fixed length")
		}
		return convert(e, op)
	}
}
