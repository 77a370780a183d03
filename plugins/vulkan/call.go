package vulkan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// notOnHeap is the allocated pointer of a memref.global.
const notOnHeap = 0xdeadbeef

// Signature returns the type of an entry. IR that came already lowered has only LLVM's word for it.
func (p *Program) Signature(name string) (*ir.Type, error) {
	if p.interpreter != nil {
		return p.interpreter.Signature(name)
	}
	if recorded := p.signatures.Get(name); recorded.Kind() == ir.TypeAttrKind {
		return recorded.TypeValue(), array.CheckSignature(p.context, name, recorded.TypeValue())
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

// Call runs a function. It takes a [Slice] for each memref and a [Scalar] for each number.
// When it returns, the slices hold what the function wrote to them. The results are copies.
// A crash of the host code is an error, after which the program can only be closed.
func (p *Program) Call(name string, args ...Array) ([]Array, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.interpreter != nil {
		return p.interpret(name, args)
	}
	signature, err := p.Signature(name)
	if err != nil {
		return nil, err
	}
	if err := array.CheckArguments(p.context, name, signature, args); err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var words []uint64
	for i, t := range signature.Inputs() {
		pinner.Pin(unsafe.SliceData(args[i].Bytes()))
		words = appendWords(words, args[i], t)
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

// appendWords appends a scalar, or an unpacked descriptor. Its allocated pointer is null, so a dealloc does no harm.
func appendWords(words []uint64, a Array, t *ir.Type) []uint64 {
	if !t.IsMemRef() {
		var word [8]byte
		copy(word[:], a.Bytes())
		return append(words, binary.NativeEndian.Uint64(word[:]))
	}
	words = append(words, 0, a.Layout().Base, 0)
	for _, n := range slices.Concat(a.Shape(), memref.RowMajorStrides(a.Shape())) {
		words = append(words, uint64(n))
	}
	return words
}

// unpack reads results out of a struct in LLVM's layout. The caller owns the memrefs among them, so it frees those.
func (p *Program) unpack(types []*ir.Type, packed []uint64) (results []Array, err error) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(packed))), 8*len(packed))
	owned := map[uint64]span.Span{}
	var at uint64
	for _, t := range types {
		number := array.Zeros(t.ElemOrSelf(), nil)
		size := uint64(len(number.Bytes()))
		if !t.IsMemRef() {
			at = device.RoundUp(at, size) + size
			copy(number.Bytes(), bytes[at-size:])
			results = append(results, number)
			if t == ir.I1 {
				number.Bytes()[0] &= 1
			}
			continue
		}
		descriptor := packed[(at+7)/8:][:support.DescriptorWords(t.Rank())]
		at = device.RoundUp(at, 8) + uint64(8*len(descriptor))
		m := support.Describe(descriptor)
		if !array.CanExist(t.Elem(), m.Sizes) {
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
		results = append(results, array.Gather(t.Elem(), m))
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
