// Package scalar says what an op computes on one element, once, for constant folding and for interpreters.
//
// An op lists a [Semantics] among its interfaces:
//
//	Interfaces: []ir.Interface{scalar.Binary(scalar.Int.Add)},
//	Fold:       scalar.Fold,
//
// Values of every integer width and every floating-point format are held as an [Int].
// Nothing allocates while all widths are at most 64.
package scalar

import "github.com/outpass-dev/outpass/sdk/ir"

// Status says how far the result of a [Func] can be trusted.
type Status uint8

// The statuses.
const (
	// OK is a defined result.
	OK Status = iota
	// Inexact is a defined result of a conversion that lost something. It is not folded.
	Inexact
	// BrokenPromise is poison, as a flag such as nsw or nnan did not hold. The result is the one without the flag.
	BrokenPromise
	// OutOfRange is poison, as from too long a shift, or a float that the integer type cannot hold.
	OutOfRange
	// DivisionByZero is undefined behaviour.
	DivisionByZero
	// DivisionOverflow is undefined behaviour: the least signed number was divided by -1.
	DivisionOverflow
	// Unsupported is a defined result that this package cannot compute, such as the sine of an f128.
	Unsupported
)

// IsDefined reports whether the result is an ordinary value.
func (s Status) IsDefined() bool { return s <= Inexact }

// IsPoison reports whether the result is poison, which is harmless until it decides something.
func (s Status) IsPoison() bool { return s == BrokenPromise || s == OutOfRange }

// String describes the status for a message.
func (s Status) String() string {
	return [...]string{"a defined result", "a rounded result", "a result that breaks the promise of a flag",
		"an operand out of range", "division by zero", "overflow in a signed division",
		"arithmetic that is not supported for this type"}[s]
}

// A Func computes one element of an op's results from one element of each of its operands.
// It ignores the arguments, and leaves zero the result, that the op does not have.
type Func func(x, y, z Int) (first, second Int, status Status)

// Semantics is the [ir.Interface] of an op that works element by element on at most three operands,
// and has one result or two. It reads the op's types and attributes, and keeps no reference to the op.
type Semantics func(op *ir.Op) Func

// InterfaceName implements [ir.Interface].
func (Semantics) InterfaceName() string { return "scalar semantics" }

// Plain returns the semantics of an op that has no attributes and needs no types but its operands' widths.
func Plain(f Func) Semantics { return func(*ir.Op) Func { return f } }

// Unary returns the semantics of an integer op that is defined everywhere.
func Unary(f func(x Int) Int) Semantics {
	return Plain(func(x, _, _ Int) (Int, Int, Status) { return f(x), Int{}, OK })
}

// Binary is [Unary] for two operands.
func Binary(f func(x, y Int) Int) Semantics {
	return Plain(func(x, y, _ Int) (Int, Int, Status) { return f(x, y), Int{}, OK })
}

// Partial is [Binary] for an op that is not defined everywhere.
func Partial(f func(x, y Int) (Int, Status)) Semantics {
	return Plain(func(x, y, _ Int) (Int, Int, Status) {
		result, status := f(x, y)
		return result, Int{}, status
	})
}

// Kernel is the semantics of one op, ready to be called many times.
type Kernel struct {
	Func Func
	// Widths are those of the operands' elements. An index has 64 bits.
	Widths [3]int
}

// WidthOf returns the bits in one element of a type that has them. A value of a dialect's
// own type has 64, which mean what that dialect's ops take them to mean.
func WidthOf(t *ir.Type) (width int, ok bool) {
	if t.Kind() == ir.DialectTypeKind {
		return 64, true
	}
	return t.ElemOrSelf().Width(), t.ElemOrSelf().IsScalar() && !t.IsMemRef()
}

// Bind returns the kernel of an op, if it has [Semantics] and [WidthOf] knows all its operands.
func Bind(op *ir.Op) (Kernel, bool) {
	semantics, ok := ir.InterfaceOf[Semantics](op)
	var k Kernel
	for i := 0; ok && i < op.NumOperands(); i++ {
		k.Widths[i], ok = WidthOf(op.Operand(i).Type())
	}
	if ok {
		k.Func = semantics(op)
	}
	return k, ok
}

// Eval calls a kernel whose operands and results are at most 64 bits wide on their zero-extended bits.
func (k *Kernel) Eval(x, y, z uint64) (first, second uint64, status Status) {
	a, b, status := k.Func(Int{low: x, width: k.Widths[0]}, Int{low: y, width: k.Widths[1]}, Int{low: z, width: k.Widths[2]})
	return a.low, b.low, status
}
