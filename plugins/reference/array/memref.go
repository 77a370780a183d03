package array

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func errorf(c *ir.Context, format string, args ...any) error {
	return errors.New(c.Sprintf(format, args...))
}

// CheckSignature makes sure that arrays can stand for a function's arguments and results.
func CheckSignature(c *ir.Context, name string, signature *ir.Type) error {
	for _, t := range slices.Concat(signature.Inputs(), signature.Results()) {
		if _, ok := dtypeOf(t.ElemOrSelf()); !ok || !t.IsScalar() && !(t.IsMemRef() && t.IsRanked() && memref.IsStrided(t)) {
			return errorf(c, "cannot call %s: %v is not a number or a ranked memref of numbers", name, t)
		}
	}
	return nil
}

// CheckArguments makes sure that a function takes some arrays.
func CheckArguments(c *ir.Context, name string, signature *ir.Type, args []Array) error {
	if len(args) != len(signature.Inputs()) {
		return errorf(c, "%s has the type %v, and was given %d arguments", name, signature, len(args))
	}
	for i, t := range signature.Inputs() {
		if !args[i].fits(t) {
			return errorf(c, "argument %d of %s is a %v, which a %s does not fit", i, name, t, args[i].describeFully())
		}
	}
	return nil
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

// Layout describes the array as a memref. Its address holds while the data is pinned.
func (a Array) Layout() printing.Memref {
	return printing.Memref{Ranked: true, Base: uint64(uintptr(unsafe.Pointer(unsafe.SliceData(a.data)))), Sizes: a.shape, Strides: memref.RowMajorStrides(a.shape)}
}

// Gather returns a dense copy of a memref.
func Gather(element *ir.Type, m printing.Memref) Array {
	d, _ := dtypeOf(element)
	return gather(d, m)
}

func gather(d dtype, m printing.Memref) Array {
	a := Array{d, slices.Clone(m.Sizes), make([]byte, byteCount(d, m.Sizes))}
	size := int64(d.size)
	for run := range support.Runs(m, a.Layout()) {
		copy(a.data[run.Second*size:], support.Element(m, run.First, d.size, run.Count))
	}
	return a
}
