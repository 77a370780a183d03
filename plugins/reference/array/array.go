// Package array holds the arguments and results of a program's entry function, for every backend.
package array

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/x448/float16"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Element is a Go type that an [Array] can hold. Signed and unsigned integers both suit
// MLIR's signless ones, 64-bit integers suit index, and bool suits i1.
type Element interface {
	bool | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 |
		float16.Float16 | float32 | float64 | complex64 | complex128
}

// Array is an argument or a result: a dense row-major array, or with no dimensions a scalar.
type Array struct {
	dtype dtype
	shape []int64
	data  []byte
}

// Slice returns an array that shares memory with data, so a call's writes show in it. With no shape it has one dimension.
func Slice[T Element](data []T, shape ...int64) Array {
	if len(shape) == 0 {
		shape = []int64{int64(len(data))}
	}
	d := dtypeFor[T]()
	return Array{d, shape, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*d.size)}
}

// Scalar returns an array with no dimensions.
func Scalar[T Element](x T) Array {
	a := Slice([]T{x})
	a.shape = nil
	return a
}

// Shape returns the size of each dimension.
func (a Array) Shape() []int64 { return slices.Clone(a.shape) }

// Bytes returns the array's own memory.
func (a Array) Bytes() []byte { return a.data }

// Zeros returns a new array, given an element type that passes [CheckSignature] and a shape that passes [CanExist].
func Zeros(element *ir.Type, shape []int64) Array {
	d, _ := dtypeOf(element)
	return Array{d, slices.Clone(shape), make([]byte, byteCount(d, shape))}
}

// CanExist reports whether a shape has no negative size, and is not absurdly large.
func CanExist(element *ir.Type, shape []int64) bool {
	d, _ := dtypeOf(element)
	return byteCount(d, shape) >= 0
}

// Elements returns the contents of an array, without a copy.
func Elements[T Element](a Array) ([]T, error) {
	d := dtypeFor[T]()
	if !d.suits(a.dtype) {
		return nil, fmt.Errorf("the array holds %v, not %v", a.dtype, d)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(a.data))), len(a.data)/d.size), nil
}

// String describes the type and the shape as NumPy does.
func (a Array) String() string { return fmt.Sprintf("%v array of shape %s", a.dtype, tuple(a.shape)) }

func tuple(shape []int64) string {
	if len(shape) == 1 {
		return fmt.Sprintf("(%d,)", shape[0])
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ") + ")"
}

// byteCount returns the size of the array that has a type and a shape, or -1 if there can be none.
func byteCount(d dtype, shape []int64) int64 {
	bytes := float64(d.size)
	for _, size := range shape {
		if bytes *= float64(size); size < 0 || bytes > 1<<52 {
			return -1
		}
	}
	return int64(bytes)
}

// dtype is an element type as NumPy has it: a kind among b, i, u, f and c, and a size in bytes.
type dtype struct {
	kind byte
	size int
}

func dtypeFor[T Element]() dtype {
	t := reflect.TypeFor[T]()
	return dtype{strings.ToLower(t.Name())[0], int(t.Size())}
}

// dtypeOf reports false for a type that NumPy lacks.
func dtypeOf(t *ir.Type) (dtype, bool) {
	switch width := t.Width(); {
	case t == ir.I1:
		return dtype{'b', 1}, true
	case t == ir.F16, t == ir.F32, t == ir.F64:
		return dtype{'f', width / 8}, true
	case t == ir.Complex(ir.F32), t == ir.Complex(ir.F64):
		return dtype{'c', t.Elem().Width() / 4}, true
	case !t.IsIntOrIndex() || !slices.Contains([]int{8, 16, 32, 64}, width):
		return dtype{}, false
	case t.IsUnsigned():
		return dtype{'u', width / 8}, true
	default:
		return dtype{'i', width / 8}, true
	}
}

func (d dtype) isInteger() bool { return d.kind == 'i' || d.kind == 'u' }

func (d dtype) suits(other dtype) bool {
	return d == other || d.size == other.size && d.isInteger() && other.isInteger()
}

func (d dtype) String() string {
	if d.kind == 'b' {
		return "bool"
	}
	return map[byte]string{'i': "int", 'u': "uint", 'f': "float", 'c': "complex"}[d.kind] + strconv.Itoa(8*d.size)
}
