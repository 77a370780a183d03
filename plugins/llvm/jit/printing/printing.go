// Package printing formats numbers and memrefs byte for byte as MLIR's runner utilities do.
// It is pure Go, so that every backend prints alike.
package printing

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// AppendFloat appends f as C's "%g" does.
func AppendFloat(dst []byte, f float64) []byte {
	if math.Signbit(f) {
		dst = append(dst, '-')
	}
	return append(dst, directive{verb: 'g', precision: -1}.magnitude(math.Abs(f))...)
}

// F32 widens the bits of an f32, keeping the sign of a NaN.
func F32(bits uint32) float64 {
	return math.Copysign(float64(math.Float32frombits(bits)), float64(int32(bits)))
}

// F16 widens the bits of an f16.
func F16(bits uint16) float64 { return F32(math.Float32bits(float16.Frombits(bits).Float32())) }

// BF16 widens the bits of a bf16.
func BF16(bits uint16) float64 { return F32(uint32(bits) << 16) }

// Element is an element type, named by its suffix in printMemrefF32 and its kin.
type Element string

// The element types that the runner utilities print.
const (
	I8      Element = "I8"
	I16     Element = "I16"
	I32     Element = "I32"
	I64     Element = "I64"
	Index   Element = "Ind"
	Half    Element = "F16"
	BFloat  Element = "BF16"
	Float   Element = "F32"
	Double  Element = "F64"
	Complex Element = "C32"
	// DoubleComplex is a pair of f64.
	DoubleComplex Element = "C64"
	// Vector4x4 is vector<4x4xf32>.
	Vector4x4 Element = "Vector4x4xf32"
)

// Size returns the bytes that an element takes in memory.
func (e Element) Size() int {
	switch e {
	case I8:
		return 1
	case I16, Half, BFloat:
		return 2
	case I32, Float:
		return 4
	case DoubleComplex:
		return 16
	case Vector4x4:
		return 64
	}
	return 8
}

// Append appends the element whose little-endian bytes start data. An I8 is a character.
func (e Element) Append(dst, data []byte) []byte {
	le := binary.LittleEndian
	switch e {
	case I8:
		return append(dst, data[0])
	case I16:
		return strconv.AppendInt(dst, int64(int16(le.Uint16(data))), 10)
	case I32:
		return strconv.AppendInt(dst, int64(int32(le.Uint32(data))), 10)
	case I64:
		return strconv.AppendInt(dst, int64(le.Uint64(data)), 10)
	case Index:
		return strconv.AppendUint(dst, le.Uint64(data), 10)
	case Complex:
		return Float.appendTuple(dst, data, ",", 2)
	case DoubleComplex:
		return Double.appendTuple(dst, data, ",", 2)
	case Vector4x4:
		for row, before := range []string{"(", ",   ", ",   ", ",  "} {
			dst = Float.appendTuple(append(dst, before...), data[16*row:], ", ", 4)
		}
		return append(dst, ')')
	}
	return AppendFloat(dst, e.real(data))
}

func (e Element) real(data []byte) float64 {
	switch e {
	case Half:
		return F16(binary.LittleEndian.Uint16(data))
	case BFloat:
		return BF16(binary.LittleEndian.Uint16(data))
	case Float:
		return F32(binary.LittleEndian.Uint32(data))
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(data))
}

func (e Element) appendTuple(dst, data []byte, separator string, count int) []byte {
	dst = append(dst, '(')
	for i := range count {
		if i > 0 {
			dst = append(dst, separator...)
		}
		dst = e.Append(dst, data[i*e.Size():])
	}
	return append(dst, ')')
}

// Matches reports whether verifyMemRef takes two elements for the same. An f32 or
// f64 must be finite and within a small relative error; all else must be equal.
func (e Element) Matches(actual, expected []byte) bool {
	switch e {
	case Float, Double:
		tolerance := 1e-12
		if e == Float {
			tolerance = 1e-6
		}
		a, b := e.real(actual), e.real(expected)
		return !math.IsInf(b, 0) && math.Abs(a-b) <= tolerance*math.Abs(b)
	case Complex:
		return Float.real(actual) == Float.real(expected) && Float.real(actual[4:]) == Float.real(expected[4:])
	case DoubleComplex:
		return Double.real(actual) == Double.real(expected) && Double.real(actual[8:]) == Double.real(expected[8:])
	}
	return string(actual[:e.Size()]) == string(expected[:e.Size()])
}

// Memref is a strided view of memory. Offset and Strides count elements.
type Memref struct {
	// Ranked tells that the printing function took a ranked memref.
	Ranked         bool
	Base           uint64
	Offset         int64
	Sizes, Strides []int64
}

// AppendLayout appends the base address, rank, offset, sizes and strides.
func (m Memref) AppendLayout(dst []byte) []byte {
	dst = append(dst, "base@ = "...)
	if m.Base != 0 {
		dst = append(dst, "0x"...)
	}
	dst = strconv.AppendUint(dst, m.Base, 16)
	dst = strconv.AppendInt(append(dst, " rank = "...), int64(len(m.Sizes)), 10)
	dst = strconv.AppendInt(append(dst, " offset = "...), m.Offset, 10)
	dst = appendList(append(dst, " sizes = "...), m.Sizes)
	return appendList(append(dst, " strides = "...), m.Strides)
}

func appendList(dst []byte, list []int64) []byte {
	dst = append(dst, '[')
	for i, n := range list {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = strconv.AppendInt(dst, n, 10)
	}
	return append(dst, ']')
}

func (m Memref) appendTitle(dst []byte) []byte {
	if !m.Ranked {
		dst = append(dst, "Unranked "...)
	}
	return m.AppendLayout(append(dst, "Memref "...))
}

// AppendShape appends what printMemrefShape prints.
func (m Memref) AppendShape(dst []byte) []byte { return append(m.appendTitle(dst), '\n') }

// Append appends what printMemref prints. The callback appends the element
// that lies index elements after the base.
func (m Memref) Append(dst []byte, element func(dst []byte, index int64) []byte) []byte {
	dst = append(m.appendTitle(dst), " data = \n"...)
	if len(m.Sizes) == 0 {
		return append(element(append(dst, '['), m.Offset), "]\n"...)
	}
	return append(m.appendDimension(dst, 0, m.Offset, element), '\n')
}

func (m Memref) appendDimension(dst []byte, dim int, index int64, element func([]byte, int64) []byte) []byte {
	innermost := dim == len(m.Sizes)-1
	separator := ", \n"
	if innermost {
		separator = ", "
	}
	separator += strings.Repeat(" ", dim+1)
	dst = append(dst, '[')
	for i := range m.Sizes[dim] {
		if i > 0 {
			dst = append(dst, separator...)
		}
		if at := index + i*m.Strides[dim]; innermost {
			dst = element(dst, at)
		} else {
			dst = m.appendDimension(dst, dim+1, at, element)
		}
	}
	return append(dst, ']')
}
