package array

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// random makes up an argument.
func random(t *ir.Type, probe *backend.Probe, position int) (Array, error) {
	const maxElements = 1 << 28
	number, shape := t.ElemOrSelf(), slices.Clone(t.Shape())
	for i, size := range shape {
		if size == ir.Dynamic {
			shape[i] = probe.Size
		}
	}
	if count := byteCount(dtype{size: 1}, shape); count < 0 || count > maxElements {
		return Array{}, fmt.Errorf("argument %d would have the sizes %v, which is too much to make up", position, shape)
	}
	a, source := Zeros(number, shape), rand.New(rand.NewPCG(probe.Seed, uint64(position)))
	size := a.dtype.size
	if number.Kind() == ir.ComplexKind {
		number, size = number.Elem(), size/2
	}
	var word [8]byte
	for element := range slices.Chunk(a.data, size) {
		var bits uint64
		switch {
		case number.IsFloat():
			bits = number.FloatFormat().Bits(2*source.Float64() - 1)
		case number == ir.I1:
			bits = source.Uint64N(2)
		case number == ir.Index || probe.Tame:
			bits = 1 + source.Uint64N(uint64(max(probe.Size-1, 1)))
		default:
			bits = uint64(source.Int64N(201) - 100)
		}
		binary.LittleEndian.PutUint64(word[:], bits)
		copy(element, word[:])
	}
	return a, nil
}

// appendOutcome shows all that a call has left: its results, and its memref arguments.
func appendOutcome(text []byte, signature *ir.Type, args, results []Array) []byte {
	show := func(role string, position int, a Array) {
		text = fmt.Appendf(text, "%s%s %d\n", backend.Heading, role, position)
		if a.dtype.kind == 'f' || a.dtype.kind == 'c' {
			text = append(a.appendText(append(text, backend.BeginFloats...)), backend.EndFloats...)
		} else {
			text = a.appendText(text)
		}
	}
	for i, a := range results {
		show("result", i, a)
	}
	for i, t := range signature.Inputs() {
		if t.IsMemRef() {
			show("argument", i, args[i])
		}
	}
	return text
}
