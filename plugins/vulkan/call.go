package vulkan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// notOnHeap is the allocated pointer of a memref.global.
const notOnHeap = 0xdeadbeef

func (p *Program) errorf(format string, args ...any) error {
	return errors.New(p.context.Sprintf(format, args...))
}

// signature returns the type of an entry. IR that came already lowered has only LLVM's word for it.
func (p *Program) signature(name string) (*ir.Type, error) {
	if recorded := p.signatures.Get(name); recorded.Kind() == ir.TypeAttrKind {
		return recorded.TypeValue(), p.checkSignature(name, recorded.TypeValue())
	}
	lowered, found := p.code.Signature(name)
	if !found {
		return nil, fmt.Errorf("the program has no public function named %q", name)
	}
	scalars := map[string]*ir.Type{"i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "half": ir.F16, "float": ir.F32, "double": ir.F64}
	var types []*ir.Type
	for _, text := range append(slices.Clone(lowered.Params), lowered.Result) {
		if scalars[text] != nil {
			types = append(types, scalars[text])
		} else if text != "void" {
			return nil, fmt.Errorf("cannot call %s, whose signature has the LLVM type %s", name, text)
		}
	}
	return ir.Function(types[:len(lowered.Params)], types[len(lowered.Params):]), nil
}

func (p *Program) checkSignature(name string, signature *ir.Type) error {
	for _, t := range slices.Concat(signature.Inputs(), signature.Results()) {
		if _, ok := dtypeOf(t.ElemOrSelf()); !ok || !t.IsScalar() && !(t.IsMemRef() && t.IsRanked() && memref.IsStrided(t)) {
			return p.errorf("cannot call %s: %v is not a number or a ranked memref of numbers", name, t)
		}
	}
	return nil
}

// Call runs a function. It takes a [Slice] for each memref and a [Scalar] for each number.
// When it returns, the slices hold what the function wrote to them. The results are copies.
// A crash of the host code is an error, after which the program can only be closed.
func (p *Program) Call(name string, args ...Array) ([]Array, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	signature, err := p.signature(name)
	if err != nil {
		return nil, err
	}
	if len(args) != len(signature.Inputs()) {
		return nil, p.errorf("%s has the type %v, and was given %d arguments", name, signature, len(args))
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var words []uint64
	for i, t := range signature.Inputs() {
		if !args[i].fits(t) {
			return nil, p.errorf("argument %d of %s is a %v, which a %s does not fit", i, name, t, args[i].describeFully())
		}
		pinner.Pin(unsafe.SliceData(args[i].data))
		words = args[i].appendWords(words, t)
	}
	var room int
	for _, t := range signature.Results() {
		room += support.DescriptorWords(len(t.Shape()))
	}
	packed := make([]uint64, room)
	err = p.code.Call(name, words, packed)
	var results []Array
	if err == nil {
		results, err = p.unpack(signature.Results(), packed)
	}
	if err == nil && len(args) > 0 {
		// The caller may now read, change or drop its slices.
		err = p.runtime.Memory.Release()
	}
	if err == nil {
		err = p.runtime.Finish()
	}
	return results, errors.Join(err, p.stdout.flush())
}

func (a Array) describeFully() string {
	if a.dtype.size == 0 {
		return "zero Array"
	}
	if byteCount(a.dtype, a.shape) != int64(len(a.data)) {
		return fmt.Sprintf("%v with %d elements", a, len(a.data)/a.dtype.size)
	}
	return a.String()
}

func (a Array) fits(t *ir.Type) bool {
	d, _ := dtypeOf(t.ElemOrSelf())
	if !d.suits(a.dtype) || byteCount(a.dtype, a.shape) != int64(len(a.data)) {
		return false
	}
	if !t.IsMemRef() {
		return len(a.shape) == 0
	}
	strides, offset, _ := memref.StridesAndOffset(t)
	matches := func(declared, actual int64) bool { return declared == ir.Dynamic || declared == actual }
	return slices.EqualFunc(t.Shape(), a.shape, matches) && matches(offset, 0) &&
		(t.Layout() == nil || slices.EqualFunc(strides, memref.RowMajorStrides(a.shape), matches))
}

// appendWords appends a scalar, or an unpacked descriptor. Its allocated pointer is null, so a dealloc does no harm.
func (a Array) appendWords(words []uint64, t *ir.Type) []uint64 {
	if !t.IsMemRef() {
		var word [8]byte
		copy(word[:], a.data)
		return append(words, binary.NativeEndian.Uint64(word[:]))
	}
	words = append(words, 0, a.layout().Base, 0)
	for _, n := range slices.Concat(a.shape, memref.RowMajorStrides(a.shape)) {
		words = append(words, uint64(n))
	}
	return words
}

// layout describes the array as a memref. Its address holds while the data is pinned.
func (a Array) layout() printing.Memref {
	return printing.Memref{Ranked: true, Base: uint64(uintptr(unsafe.Pointer(unsafe.SliceData(a.data)))), Sizes: a.shape, Strides: memref.RowMajorStrides(a.shape)}
}

// gather returns a dense copy of a memref.
func gather(d dtype, m printing.Memref) Array {
	a := Array{d, slices.Clone(m.Sizes), make([]byte, byteCount(d, m.Sizes))}
	size := int64(d.size)
	for run := range support.Runs(m, a.layout()) {
		copy(a.data[run.Second*size:], support.Element(m, run.First, d.size, run.Count))
	}
	return a
}

// unpack reads results out of a struct in LLVM's layout. The caller owns the memrefs among them, so it frees those.
func (p *Program) unpack(types []*ir.Type, packed []uint64) (results []Array, err error) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(packed))), 8*len(packed))
	owned := map[uint64]span.Span{}
	var at uint64
	for _, t := range types {
		d, _ := dtypeOf(t.ElemOrSelf())
		size := uint64(d.size)
		if !t.IsMemRef() {
			at = device.RoundUp(at, size) + size
			results = append(results, Array{dtype: d, data: slices.Clone(bytes[at-size : at])})
			if t == ir.I1 {
				results[len(results)-1].data[0] &= 1
			}
			continue
		}
		descriptor := packed[(at+7)/8:][:support.DescriptorWords(t.Rank())]
		at = device.RoundUp(at, 8) + uint64(8*len(descriptor))
		m := support.Describe(descriptor)
		if byteCount(d, m.Sizes) < 0 {
			return nil, fmt.Errorf("the program returned a memref with the sizes %v", m.Sizes)
		}
		last := m.Offset
		for i, n := range m.Sizes {
			last += max(n-1, 0) * max(m.Strides[i], 0)
		}
		reach := span.Span{Start: m.Base, End: m.Base + uint64(last+1)*size}
		if err := p.runtime.Memory.Touch(reach, false); err != nil {
			return nil, err
		}
		results = append(results, gather(d, m))
		if allocated := descriptor[0]; allocated != 0 && allocated != notOnHeap {
			owned[allocated] = reach
		}
	}
	for allocated, reach := range owned {
		err = errors.Join(err, p.runtime.Memory.Freed(reach))
		jit.Free(allocated)
	}
	return results, err
}
