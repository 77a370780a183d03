package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The fields of the struct that a ranked memref becomes.
const (
	allocatedField = iota // what is freed
	alignedField          // what the offset counts from
	offsetField
	sizesField
	stridesField
)

// The fields of the struct that an unranked memref becomes.
const (
	rankField   = iota
	rankedField // points to the ranked descriptor
)

// descriptor builds the struct of a ranked memref, field by field.
type descriptor struct {
	e     emitter
	value *ir.Value
}

func (e emitter) newDescriptor(t *ir.Type) *descriptor {
	return &descriptor{e, e.poison(e.Types.Convert(t))}
}

func (d *descriptor) set(v *ir.Value, position ...int64) *descriptor {
	d.value = d.e.insert(d.value, v, position...)
	return d
}

func (d *descriptor) pointers(allocated, aligned *ir.Value) *descriptor {
	return d.set(allocated, allocatedField).set(aligned, alignedField)
}

// describeStatic returns the descriptor of a memref whose type gives all but its pointers.
func (e emitter) describeStatic(t *ir.Type, allocated, aligned *ir.Value) *ir.Value {
	strides, offset, _ := memref.StridesAndOffset(t)
	d := e.newDescriptor(t).pointers(allocated, aligned)
	d.set(e.index(offset), offsetField)
	for i, size := range t.Shape() {
		d.set(e.index(size), sizesField, int64(i))
		d.set(e.index(strides[i]), stridesField, int64(i))
	}
	return d.value
}

// A layout places the elements of fresh memory, which has room for count of them. An offset of nil is 0.
type layout struct {
	sizes, strides []*ir.Value
	offset, count  *ir.Value
}

// allocated returns the layout that the type and the operands of an allocation give.
func (e emitter) allocated(t *ir.Type, operands []*ir.Value) (layout, error) {
	if t.Layout() == nil {
		return e.rowMajor(t, operands), nil
	}
	strides, offset, ok := memref.StridesAndOffset(t)
	if !ok || t.Layout().Kind() == ir.AffineMapKind && t.Layout().NumSymbols() > 0 {
		return layout{}, errors.New("its layout is an affine map with symbols or divisions; write it as strided<...>")
	}
	next := func(n int64) (v *ir.Value) {
		if n != ir.Dynamic {
			return e.index(n)
		}
		v, operands = operands[0], operands[1:]
		return v
	}
	if err := checkReach(t.Shape(), strides, offset); err != nil {
		return layout{}, err
	}
	var l layout
	for _, size := range t.Shape() {
		l.sizes = append(l.sizes, next(size))
	}
	l.offset = next(offset)
	zero, one := e.index(0), e.index(1)
	l.count = e.binary(llvm.Add, l.offset, one)
	for i, stride := range strides {
		l.strides = append(l.strides, next(stride))
		reach := e.binary(llvm.Mul, e.binary(llvm.Sub, l.sizes[i], one), l.strides[i])
		l.count = e.binary(llvm.Add, l.count, e.binary(llvm.IntrinsicPrefix+"smax", reach, zero))
	}
	return l, nil
}

// checkReach refuses a layout that is sure to put an element in front of its allocation.
func checkReach(shape, strides []int64, offset int64) error {
	if offset == ir.Dynamic || slices.Contains(shape, 0) {
		return nil
	}
	for i, stride := range strides {
		if stride < 0 && stride != ir.Dynamic && shape[i] != ir.Dynamic {
			offset += (shape[i] - 1) * stride
		}
	}
	if offset < 0 {
		return errors.New("its layout reaches in front of the allocation; give it a larger offset")
	}
	return nil
}

func (e emitter) rowMajor(t *ir.Type, dynamicSizes []*ir.Value) layout {
	values := make([]*ir.Value, 2*t.Rank())
	l := layout{sizes: values[:t.Rank()], strides: values[t.Rank():]}
	for i, size := range t.Shape() {
		if size == ir.Dynamic {
			l.sizes[i], dynamicSizes = dynamicSizes[0], dynamicSizes[1:]
		} else {
			l.sizes[i] = e.index(size)
		}
	}
	l.count = e.index(1)
	known := int64(1)
	for i, size := range slices.Backward(t.Shape()) {
		l.strides[i] = l.count
		wasOne := known == 1
		if size == ir.Dynamic {
			known = ir.Dynamic
		} else if known != ir.Dynamic {
			known *= size
		}
		switch {
		case wasOne:
			l.count = l.sizes[i]
		case known == ir.Dynamic:
			l.count = e.binary(llvm.Mul, l.count, l.sizes[i])
		default:
			l.count = e.index(known)
		}
	}
	return l
}

// describe returns the descriptor of fresh memory.
func (e emitter) describe(t *ir.Type, allocated, aligned *ir.Value, l layout) *ir.Value {
	d := e.newDescriptor(t).pointers(allocated, aligned)
	if l.offset == nil {
		l.offset = e.index(0)
	}
	d.set(l.offset, offsetField)
	for i, size := range l.sizes {
		d.set(size, sizesField, int64(i))
	}
	for i, stride := range l.strides {
		d.set(stride, stridesField, int64(i))
	}
	return d.value
}

// unpack appends the fields of the descriptor of a memref of type t, in the order in which a call passes them.
func (e emitter) unpack(list []*ir.Value, t *ir.Type, v *ir.Value) []*ir.Value {
	if !t.IsRanked() {
		return append(list, e.extract(v, rankField), e.extract(v, rankedField))
	}
	return e.unpackShape(append(list, e.extract(v, allocatedField), e.extract(v, alignedField)), t, v)
}

// unpackShape appends the offset, the sizes and the strides of a ranked memref.
func (e emitter) unpackShape(list []*ir.Value, t *ir.Type, v *ir.Value) []*ir.Value {
	list = append(list, e.extract(v, offsetField))
	for field := int64(sizesField); field <= stridesField; field++ {
		for i := range int64(t.Rank()) {
			list = append(list, e.extract(v, field, i))
		}
	}
	return list
}

// pack is the reverse of [emitter.unpack].
func (e emitter) pack(t *ir.Type, fields []*ir.Value) *ir.Value {
	if !t.IsRanked() {
		return e.aggregate(e.Types.Convert(t), fields...)
	}
	d := &descriptor{e, e.aggregate(e.Types.Convert(t), fields[:sizesField]...)}
	for i := range t.Rank() {
		d.set(fields[sizesField+i], sizesField, int64(i)).set(fields[sizesField+t.Rank()+i], stridesField, int64(i))
	}
	return d.value
}

// known returns a number of a memref's type as a constant, or reads it from the descriptor if it is dynamic.
func (e emitter) known(n int64, from *ir.Value, position ...int64) *ir.Value {
	if n == ir.Dynamic {
		return e.extract(from, position...)
	}
	return e.index(n)
}

func (e emitter) elemType(t *ir.Type) *ir.Type { return e.Types.Convert(t.Elem()) }

// firstElement returns the address of a ranked memref's first element.
func (e emitter) firstElement(t *ir.Type, v *ir.Value) *ir.Value {
	base := e.extract(v, alignedField)
	if _, offset, _ := memref.StridesAndOffset(t); offset != 0 {
		return e.advance(base, e.elemType(t), e.known(offset, v, offsetField))
	}
	return base
}

// element returns the address of an element. If that is sure to lie in the memref, LLVM may assume that nothing wraps.
func (e emitter) element(t *ir.Type, v *ir.Value, indices []*ir.Value, inBounds bool) *ir.Value {
	strides, _, _ := memref.StridesAndOffset(t)
	var flags int64
	var overflow []ir.NamedAttr
	if inBounds {
		flags, overflow = wrapFlags(t, strides)
	}
	base := e.firstElement(t, v)
	var sum *ir.Value
	for i, term := range indices {
		if strides[i] != 1 {
			term = e.make(llvm.Mul, e.Env.index, overflow, term, e.known(strides[i], v, stridesField, int64(i)))
		}
		if i > 0 {
			term = e.make(llvm.Add, e.Env.index, overflow, sum, term)
		}
		sum = term
	}
	if sum == nil {
		return base
	}
	return e.address(flags, base, e.elemType(t), []int64{llvm.DynamicIndex}, sum)
}

// wrapFlags returns what holds of the address of an element and of the arithmetic for it. A negative stride wraps as an unsigned number.
func wrapFlags(t *ir.Type, strides []int64) (address int64, overflow []ir.NamedAttr) {
	address, arithmetic := llvm.InBounds|llvm.NoWrapIndex, int64(llvm.NoSignedWrap|llvm.NoUnsignedWrap)
	for _, stride := range strides {
		if stride < 0 && t.Layout() != nil {
			arithmetic = llvm.NoSignedWrap
		}
		if stride < 0 && stride != ir.Dynamic {
			address = llvm.InBounds
		}
	}
	return address, []ir.NamedAttr{ir.Named(llvm.OverflowFlags, ir.I32Attr(arithmetic))}
}

// pointerField returns the address of one of the first fields of a ranked descriptor in memory.
func (e emitter) pointerField(ranked *ir.Value, t *ir.Type, field int64) *ir.Value {
	if field == allocatedField {
		return ranked
	}
	return e.field(ranked, e.Env.pointerTo(t), field)
}

// head returns fields of any memref's descriptor that come before its sizes.
func (e emitter) head(t *ir.Type, v *ir.Value, fields ...int64) []*ir.Value {
	values := make([]*ir.Value, len(fields))
	if !t.IsRanked() {
		v = e.extract(v, rankedField)
	}
	for i, field := range fields {
		if t.IsRanked() {
			values[i] = e.extract(v, field)
		} else {
			values[i] = e.load(llvm.Member(e.Env.descriptorType(e.Env.pointerTo(t), 0), field), e.pointerField(v, t, field))
		}
	}
	return values
}

// rankedSize returns the bytes of the ranked descriptor that an unranked one points to.
func (e emitter) rankedSize(unranked *ir.Value) *ir.Value {
	one, two, indexSize := e.index(1), e.index(2), e.index(e.Env.byteSize(e.Env.index))
	pointers := e.binary(llvm.Mul, two, e.index(pointerBytes))
	numbers := e.binary(llvm.Add, e.binary(llvm.Mul, two, e.extract(unranked, rankField)), one)
	return e.binary(llvm.Add, pointers, e.binary(llvm.Mul, numbers, indexSize))
}

// newUnranked returns an unranked descriptor, and the stack memory for the ranked one that it points to.
func (e emitter) newUnranked(t *ir.Type, rank *ir.Value) (unranked, ranked, size *ir.Value) {
	unranked = e.aggregate(e.Types.Convert(t), rank)
	size = e.rankedSize(unranked)
	ranked = e.alloca(ir.I8, size)
	return e.insert(unranked, ranked, rankedField), ranked, size
}

// onStack returns the address of a copy of a ranked descriptor, for an unranked one to point to.
func (e emitter) onStack(v *ir.Value) *ir.Value {
	return e.spill(v, e.constant(ir.I64, ir.IndexAttr(1)))
}

func (e emitter) unrankedType() *ir.Type { return llvm.Struct(e.Env.index, llvm.Ptr) }
