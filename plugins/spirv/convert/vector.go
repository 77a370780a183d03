package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func vectorPatterns() patterns {
	return patterns{
		vector.Load:                withResult(convertVectorLoad),
		vector.Store:               convertVectorStore,
		vector.FMA:                 floatOp(func(op *ir.Op, in [3]num) num { return in[0].fma(in[1], in[2]).roundTo(sourceElem(op, 0)) }),
		vector.Reduction:           withResult(convertReduction),
		vector.BitCast:             withResult(convertBitCast),
		vector.Extract:             withResult(convertExtract),
		vector.Insert:              withResult(convertInsert),
		vector.ToElements:          convertToElements,
		vector.FromElements:        withResult(convertFromElements),
		vector.Step:                withResult(convertStep),
		vector.Broadcast:           rearrange,
		vector.ShapeCast:           rearrange,
		vector.Transpose:           rearrange,
		vector.Shuffle:             rearrange,
		vector.Interleave:          rearrange,
		vector.Deinterleave:        rearrange,
		vector.ExtractStridedSlice: rearrange,
		vector.InsertStridedSlice:  rearrange,
	}
}

func laneCount(v *ir.Value) int64 { return v.Type().NumElements() }

// rearrange converts an op that only moves the lanes of one or two operands.
func rearrange(e emitter, op *ir.Op) error {
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	first, second := 0, op.NumOperands()-1
	if op.Is(vector.InsertStridedSlice) { // most lanes of the destination stay in place
		first, second = second, first
	}
	origin, results := vector.OriginOf(op), make([]*ir.Value, len(types))
	for r, t := range types {
		mask := make([]int64, laneCount(op.Result(r)))
		for i := range mask {
			operand, lane := origin(r, int64(i))
			if mask[i] = lane; operand != first {
				mask[i] += laneCount(op.Operand(first))
			}
		}
		results[r] = e.shuffle(t, e.operand(first), e.operand(second), mask).v
	}
	return e.finish(op, results...)
}

func (e emitter) shuffle(t *ir.Type, first, second num, mask []int64) num {
	_, split := spirv.LaneType(first.typ())
	var moved []int
	for i, from := range mask {
		if from != int64(i) {
			moved = append(moved, i)
		}
	}
	switch {
	case t == first.typ() && len(moved) == 0:
		return first
	case t.IsVector() && first.typ().IsVector() && second.typ().IsVector():
		return e.num(e.ValueWith(spirv.VectorShuffle, t, ir.Named("components", ir.IntsAttr(ir.I32, mask...)), first.v, second.v))
	case t.IsVector() && t == first.typ() && len(moved) == 1 && mask[moved[0]] == int64(split):
		return first.insert(second.lane(0), moved[0])
	}
	return e.pack(t, func(i int) num {
		if from := int(mask[i]); from >= split {
			return second.lane(from - split)
		}
		return first.lane(max(int(mask[i]), 0))
	})
}

// partIndex numbers the part that a vector.extract or vector.insert names among all parts of its size.
// It is a constant if index.v is nil; -1 then stands for poison.
func (e emitter) partIndex(op *ir.Op, whole *ir.Type) (constant int64, index num) {
	position := vector.Position(op)
	numbers := make([]int64, len(position))
	dynamic := false
	for i, p := range position {
		n, known := p.Constant()
		if known && (n < 0 || n >= whole.Shape()[i]) {
			return vector.PoisonIndex, num{}
		}
		numbers[i], dynamic = n, dynamic || !known
	}
	if !dynamic {
		return vector.Linear(numbers, whole.Shape()[:len(numbers)]), num{}
	}
	for i, p := range position {
		term := e.mixed(p)
		if i > 0 {
			term = index.imul(index.int(whole.Shape()[i])).iadd(term)
		}
		index = term
	}
	return 0, index
}

func (e emitter) mixed(m dialect.Mixed) num {
	if m.Value != nil {
		return e.num(e.Lookup(m.Value))
	}
	return e.integer(e.Env.index, m.Number)
}

// inRange keeps the poison index, which is harmless in MLIR, from being undefined behaviour.
func (x num) inRange(lanes int64) num {
	if lanes&(lanes-1) == 0 {
		return x.bitAnd(x.int(lanes - 1))
	}
	return x.is(vector.PoisonIndex).pick(x.int(0), x)
}

func convertExtract(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	source, size := e.operand(0), int(laneCount(op.Result(0)))
	parts := laneCount(op.Operand(0)) / int64(size)
	constant, index := e.partIndex(op, op.Operand(0).Type())
	switch {
	case constant == vector.PoisonIndex:
		return e.num(e.Value(spirv.Undef, t)), nil
	case index.v == nil || parts == 1:
		return e.pack(t, func(i int) num { return source.lane(int(constant)*size + i) }), nil
	case source.typ().IsVector():
		return e.num(e.Value(spirv.VectorExtractDynamic, t, source.v, index.inRange(parts).v)), nil
	}
	return e.pack(t, func(i int) num {
		chosen := source.lane(i)
		for part := int64(1); part < parts; part++ {
			chosen = index.is(part).pick(source.lane(int(part)*size+i), chosen)
		}
		return chosen
	}), nil
}

func convertInsert(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	part, into, size := e.operand(0), e.operand(1), int(laneCount(op.Operand(0)))
	constant, index := e.partIndex(op, op.Type())
	switch {
	case constant == vector.PoisonIndex:
		return e.num(e.Value(spirv.Undef, t)), nil
	case int64(size) == laneCount(op.Result(0)):
		return e.pack(t, part.lane), nil
	case index.v == nil && size == 1:
		return into.insert(part, int(constant)), nil
	case t.IsVector():
		return into.apply(spirv.VectorInsertDynamic, part, index.inRange(t.NumElements())), nil
	}
	return e.pack(t, func(i int) num {
		switch {
		case index.v != nil:
			return index.is(int64(i/size)).pick(part.lane(i%size), into.lane(i))
		case int64(i/size) == constant:
			return part.lane(i % size)
		}
		return into.lane(i)
	}), nil
}

func convertToElements(e emitter, op *ir.Op) error {
	values := make([]*ir.Value, op.NumResults())
	for i := range values {
		if op.Result(i).IsUsed() {
			values[i] = e.operand(0).lane(i).v
		}
	}
	return e.finish(op, values...)
}

func convertFromElements(e emitter, _ *ir.Op, t *ir.Type) (num, error) {
	return e.pack(t, e.operand), nil
}

func convertStep(e emitter, _ *ir.Op, t *ir.Type) (num, error) {
	return e.pack(t, func(i int) num { return e.integer(e.Env.index, int64(i)) }), nil
}

func convertBitCast(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	source, from, to := e.operand(0), sourceElem(op, 0), op.Type().Elem()
	fromLane, _ := spirv.LaneType(source.typ())
	toLane, _ := spirv.LaneType(t)
	switch native := fromLane == from && toLane == to && from != ir.I1 && to != ir.I1; {
	case source.typ() == t && from == to:
		return source, nil
	case native && !t.Is(spirv.ArrayName) && !source.typ().Is(spirv.ArrayName):
		return source.to(spirv.Bitcast, t), nil
	}
	wide := e.Types.Convert(ir.Integer(max(from.Width(), to.Width(), 32)))
	if !e.Env.whole || wide == nil || from == ir.Index || to == ir.Index || max(from.Width(), to.Width())%min(from.Width(), to.Width()) != 0 {
		return num{}, errors.New("the target lacks one of its element types")
	}
	fromBits, toBits := ir.Integer(from.Width()), ir.Integer(to.Width())
	word := func(i int) num {
		return source.lane(i).reinterpret(from, fromBits, e.Types.Convert(fromBits)).extend(unsigned, fromBits).resize(spirv.UConvert, wide)
	}
	return e.pack(t, func(i int) num {
		start := i * to.Width()
		bits := word(start / from.Width())
		bits = bits.shr(bits.int(int64(start % from.Width()))).folded()
		for at := from.Width(); at < to.Width(); at += from.Width() {
			bits = bits.bitOr(word((start + at) / from.Width()).shl(bits.int(int64(at))))
		}
		return bits.narrowTo(e.Types.Convert(toBits)).reinterpret(toBits, to, toLane)
	}), nil
}

func convertReduction(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	name, source := vector.KindOf(op).Op(op.Type()), e.operand(0)
	// Where the target is precise, a sum keeps the order that MLIR gives it: the accumulator first.
	ordered := e.Env.precise && !mayContract(op)
	var terms []num
	if name == arith.AddF && source.typ().IsVector() && t == op.Type() && !ordered {
		terms = []num{e.dot(op, t)}
	} else {
		terms = source.lanes()
	}
	if op.NumOperands() > 1 && (name == arith.AddF || ordered) {
		terms = slices.Insert(terms, 0, e.operand(1))
	} else if op.NumOperands() > 1 {
		terms = append(terms, e.operand(1))
	}
	total, combine := terms[0], binaryFormulas()[name]
	for _, term := range terms[1:] {
		total, _ = combine(op, t, [3]num{total, term})
	}
	return total, nil
}

// dot sums the lanes of a reduction's operand as a dot product.
func (e emitter) dot(op *ir.Op, t *ir.Type) num {
	if product := op.Operand(0).DefinedBy(arith.MulF); product != nil {
		return e.num(e.Value(spirv.Dot, t, e.lookup(product.Operands())...))
	}
	return e.num(e.Value(spirv.Dot, t, e.Operand(0), e.operand(0).float(1).v))
}
