package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func dim(e emitter, op *ir.Op) error {
	t, source, index := op.Operand(0).Type(), e.Operand(0), e.Operand(1)
	i, isConstant := op.Operand(1).ConstantInt()
	switch {
	case !t.IsRanked():
		offset := e.field(e.extract(source, rankedField), e.Env.descriptorType(e.Env.pointerTo(t), 0), 0, offsetField)
		return e.replace(op, e.load(e.Env.index, e.advance(offset, e.Env.index, e.binary(llvm.Add, e.index(1), index))))
	case t.Rank() == 0:
		return errors.New("a memref of rank 0 has no sizes")
	case isConstant && i >= 0 && i < int64(t.Rank()):
		return e.replace(op, e.known(t.Shape()[i], source, sizesField, i))
	}
	one := e.index(1)
	sizes := e.extract(source, sizesField)
	return e.replace(op, e.load(e.Env.index, e.address(0, e.spill(sizes, one), sizes.Type(), []int64{0, llvm.DynamicIndex}, index)))
}

func rank(e emitter, op *ir.Op) *ir.Value {
	if t := op.Operand(0).Type(); t.IsRanked() {
		return e.index(int64(t.Rank()))
	}
	return e.extract(e.Operand(0), rankField)
}

func alignedPointer(e emitter, op *ir.Op) *ir.Value {
	return e.Value(llvm.PtrToInt, e.Env.index, e.head(op.Operand(0).Type(), e.Operand(0), alignedField)[0])
}

func extractMetadata(e emitter, op *ir.Op) error {
	source := e.Operand(0)
	base := e.describeStatic(op.Type(), e.extract(source, allocatedField), e.extract(source, alignedField))
	return e.replace(op, e.unpackShape([]*ir.Value{base}, op.Operand(0).Type(), source)...)
}

func castMemRef(e emitter, op *ir.Op) *ir.Value {
	switch from, to := op.Operand(0).Type(), op.Type(); {
	case from.IsRanked() == to.IsRanked():
		return e.Operand(0)
	case from.IsRanked():
		ranked := e.onStack(e.Operand(0))
		return e.aggregate(e.resultType(op), e.index(int64(from.Rank())), ranked)
	}
	return e.load(e.resultType(op), e.extract(e.Operand(0), rankedField))
}

func castMemorySpace(e emitter, op *ir.Op) *ir.Value {
	from, to := op.Operand(0).Type(), op.Type()
	pointer, fields := e.Env.pointerTo(to), e.unpack(nil, from, e.Operand(0))
	if to.IsRanked() {
		for i := range offsetField {
			fields[i] = e.cast(llvm.AddrSpaceCast, fields[i], pointer)
		}
		return e.pack(to, fields)
	}
	source := fields[rankedField]
	result, ranked, size := e.newUnranked(to, fields[rankField])
	allocated, aligned := e.load(e.Env.pointerTo(from), source), e.load(e.Env.pointerTo(from), e.pointerField(source, from, alignedField))
	e.storeHead(ranked, to, e.cast(llvm.AddrSpaceCast, allocated, pointer), e.cast(llvm.AddrSpaceCast, aligned, pointer))
	numbers := e.pointerField(source, from, offsetField)
	e.memcpy(e.pointerField(ranked, to, offsetField), numbers, e.binary(llvm.Sub, size, e.index(2*pointerBytes)))
	return result
}

// storeHead writes the first fields of a ranked descriptor in memory.
func (e emitter) storeHead(ranked *ir.Value, t *ir.Type, fields ...*ir.Value) {
	for i, v := range fields {
		e.store(v, e.pointerField(ranked, t, int64(i)))
	}
}

// viewOf starts the descriptor of an op's result, with the pointers of its first operand.
func (e emitter) viewOf(op *ir.Op) *descriptor {
	d := e.newDescriptor(op.Type())
	pointers := e.head(op.Operand(0).Type(), e.Operand(0), allocatedField, alignedField)
	return d.pointers(pointers[0], pointers[1])
}

func (e emitter) mixed(m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return e.Lookup(m.Value)
	}
	return e.index(m.Number)
}

func reinterpret(e emitter, op *ir.Op) *ir.Value {
	d, slice := e.viewOf(op), memref.SliceOf(op)
	d.set(e.mixed(slice.Offsets[0]), offsetField)
	for i := range slice.Sizes {
		d.set(e.mixed(slice.Sizes[i]), sizesField, int64(i))
		d.set(e.mixed(slice.Strides[i]), stridesField, int64(i))
	}
	return d.value
}

func reshape(e emitter, op *ir.Op) error {
	t, shape := op.Type(), op.Operand(1).Type()
	if !t.IsRanked() {
		return reshapeToUnranked(e, op)
	}
	strides, _, _ := memref.StridesAndOffset(t)
	d := e.viewOf(op)
	d.set(e.index(0), offsetField)
	var stride *ir.Value
	for i, length := range slices.Backward(t.Shape()) {
		if strides[i] != ir.Dynamic {
			stride = e.index(strides[i])
		}
		var size *ir.Value
		if length != ir.Dynamic {
			size = e.index(length)
		} else {
			size = e.loadSize(shape, e.element(shape, e.Operand(1), []*ir.Value{e.index(int64(i))}, true))
			if shape.Elem() == ir.Index { // MLIR's pass leaves this pair
				size = e.Value(builtin.UnrealizedConversionCast, size.Type(), e.Value(builtin.UnrealizedConversionCast, ir.Index, size))
			}
		}
		d.set(size, sizesField, int64(i)).set(stride, stridesField, int64(i))
		stride = e.binary(llvm.Mul, stride, size)
	}
	return e.replace(op, d.value)
}

func (e emitter) loadSize(shape *ir.Type, address *ir.Value) *ir.Value {
	return e.resize(llvm.SExt, e.load(e.elemType(shape), address), e.Env.index)
}

// reshapeToUnranked fills in the sizes and strides with a loop, from the last dimension to the first.
func reshapeToUnranked(e emitter, op *ir.Op) error {
	if err := e.canSplit(op); err != nil {
		return err
	}
	t, shape, index := op.Type(), op.Operand(1).Type(), e.Env.index
	rest := e.split(op)
	rank := e.extract(e.Operand(1), sizesField, 0)
	result, ranked, _ := e.newUnranked(t, rank)
	e.storeHead(ranked, t, e.head(op.Operand(0).Type(), e.Operand(0), allocatedField, alignedField, offsetField)...)
	pointer := e.Env.pointerTo(t)
	sizes := e.field(ranked, llvm.Struct(pointer, pointer, index, index), 0, sizesField)
	strides, given, one := e.advance(sizes, index, rank), e.extract(e.Operand(1), alignedField), e.index(1)
	test, body := e.blockBefore(rest, index, index), e.blockBefore(rest)
	e.branch(test, e.binary(llvm.Sub, rank, one), one)

	i, stride := test.Arg(0), test.Arg(1)
	e.MoveTo(test, nil)
	e.branchIf(e.compare(llvm.SGE, i, e.index(0)), body, rest)
	e.MoveTo(body, nil)
	size := e.loadSize(shape, e.advance(given, e.elemType(shape), i))
	e.store(size, e.advance(sizes, index, i))
	e.store(stride, e.advance(strides, index, i))
	stride = e.binary(llvm.Mul, stride, size)
	e.branch(test, e.binary(llvm.Sub, i, one), stride)
	return e.replace(op, result)
}

func transposeMemRef(e emitter, op *ir.Op) *ir.Value {
	source, d := e.Operand(0), e.newDescriptor(op.Type())
	for field := range int64(sizesField) {
		d.set(e.extract(source, field), field)
	}
	for to, expr := range op.Attr(memref.Permutation).Exprs() {
		for field := int64(sizesField); field <= stridesField; field++ {
			d.set(e.extract(source, field, int64(expr.Position())), field, int64(to))
		}
	}
	return d.value
}

func view(e emitter, op *ir.Op) *ir.Value {
	t, source, dynamicSizes := op.Type(), e.Operand(0), e.Operands()[2:]
	strides, _, _ := memref.StridesAndOffset(t)
	d := e.newDescriptor(t)
	d.set(e.extract(source, allocatedField), allocatedField)
	d.set(e.advance(e.extract(source, alignedField), ir.I8, e.Operand(1)), alignedField)
	d.set(e.index(0), offsetField)
	var size, stride *ir.Value
	for i, length := range slices.Backward(t.Shape()) {
		inner := size
		if last := len(dynamicSizes) - 1; length == ir.Dynamic {
			size, dynamicSizes = dynamicSizes[last], dynamicSizes[:last]
		} else {
			size = e.index(length)
		}
		if d.set(size, sizesField, int64(i)); strides[i] == ir.Dynamic {
			stride = e.binary(llvm.Mul, stride, inner)
		} else {
			stride = e.index(strides[i])
		}
		d.set(stride, stridesField, int64(i))
	}
	return d.value
}
