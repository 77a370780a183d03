package jit

import (
	"bytes"
	"math"

	"github.com/x448/float16"
)

// defineConversions supplies the routines that LLVM calls for 16-bit floats
// where the processor has no instruction. Few systems' libraries have them all.
func (p *Program) defineConversions(m *module, text []byte, g *glue) {
	toHalf := func(bits uint32) uint64 { return uint64(float16.Fromfloat32(math.Float32frombits(bits))) }
	for _, c := range []struct {
		name, mentioned, from, to string
		convert                   func(uint64) uint64
	}{
		{"__extendhfsf2", "half", "half", "float", func(x uint64) uint64 { return uint64(math.Float32bits(float16.Float16(x).Float32())) }},
		{"__truncsfhf2", "half", "float", "half", func(x uint64) uint64 { return toHalf(uint32(x)) }},
		{"__truncdfhf2", "half", "double", "half", func(x uint64) uint64 { return toHalf(roundToOdd(x)) }},
		{"__truncsfbf2", "bfloat", "float", "bfloat", func(x uint64) uint64 { return toBFloat(uint32(x)) }},
		{"__truncdfbf2", "bfloat", "double", "bfloat", func(x uint64) uint64 { return toBFloat(roundToOdd(x)) }},
	} {
		if !bytes.Contains(text, []byte(c.mentioned)) || m.definition(c.name) != 0 {
			continue
		}
		// A half crosses in the same register, and needs no conversion of its own to be stored.
		s := Signature{[]string{c.from}, c.to}
		if c.to == "bfloat" {
			s.Result = "half"
		}
		key := register(c.name, &Function{1, func(args []uint64) (uint64, error) { return c.convert(args[0]), nil }})
		p.imports = append(p.imports, key)
		g.defineImport(c.name, s, key)
	}
}

// roundToOdd narrows an f64 to an f32 such that rounding that again equals rounding once.
func roundToOdd(bits uint64) uint32 {
	wide := math.Float64frombits(bits)
	narrow := float32(wide)
	result := math.Float32bits(narrow)
	if float64(narrow) == wide || math.IsNaN(wide) {
		return result
	}
	if math.Abs(float64(narrow)) > math.Abs(wide) {
		result--
	}
	return result | 1
}

// toBFloat rounds an f32 to the nearest bf16, ties to even.
func toBFloat(bits uint32) uint64 {
	if bits&0x7fffffff > 0x7f800000 {
		return uint64(bits>>16 | 0x40)
	}
	return uint64((bits + 0x7fff + bits>>16&1) >> 16)
}
