package dialect

import "github.com/outpass-dev/outpass/sdk/ir"

// Mixed is an index that is a value, or else a number known at compile time.
// An op holds a list of them as an array<i64>, with [ir.Dynamic] in the place of each operand.
type Mixed struct {
	Value  *ir.Value
	Number int64
}

// Static returns the index that is a number.
func Static(n int64) Mixed { return Mixed{Number: n} }

// Statics returns indices that are numbers.
func Statics(numbers ...int64) []Mixed {
	list := make([]Mixed, len(numbers))
	for i, n := range numbers {
		list[i].Number = n
	}
	return list
}

// MixedOf returns the index that a value holds, which is a number if the value is a constant.
func MixedOf(v *ir.Value) Mixed {
	if n, ok := v.ConstantInt(); ok && n != ir.Dynamic {
		return Static(n)
	}
	return Mixed{Value: v}
}

// MixedList is [MixedOf] for each value.
func MixedList(values []*ir.Value) []Mixed {
	list := make([]Mixed, len(values))
	for i, v := range values {
		list[i] = MixedOf(v)
	}
	return list
}

// Constant returns the number, or that of a constant value.
func (m Mixed) Constant() (int64, bool) {
	if m.Value != nil {
		return m.Value.ConstantInt()
	}
	return m.Number, true
}

// Is reports whether the index is known to be n.
func (m Mixed) Is(n int64) bool {
	value, ok := m.Constant()
	return ok && value == n
}

// Equals reports whether two indices are known to be equal.
func (m Mixed) Equals(other Mixed) bool {
	n, ok := other.Constant()
	return m == other || ok && m.Is(n)
}

// OrDynamic returns the number, or [ir.Dynamic] for a value.
func (m Mixed) OrDynamic() int64 {
	if m.Value != nil {
		return ir.Dynamic
	}
	return m.Number
}

// JoinMixed puts a value in the place of each [ir.Dynamic] among the numbers.
func JoinMixed(numbers []int64, values []*ir.Value) []Mixed {
	list := Statics(numbers...)
	for i, n := range numbers {
		if n == ir.Dynamic {
			list[i], values = Mixed{Value: values[0]}, values[1:]
		}
	}
	return list
}

// SplitMixed is the reverse of [JoinMixed].
func SplitMixed(list []Mixed) (numbers []int64, values []*ir.Value) {
	numbers = make([]int64, len(list))
	for i, m := range list {
		if numbers[i] = m.OrDynamic(); m.Value != nil {
			values = append(values, m.Value)
		}
	}
	return numbers, values
}

// VerifyMixed checks that an op has one operand in a group for each [ir.Dynamic] in an attribute.
func VerifyMixed(op *ir.Op, attr, group string) error {
	numbers, dynamic := op.Attr(attr), 0
	for i := range numbers.Len() {
		if numbers.IntAt(i) == ir.Dynamic {
			dynamic++
		}
	}
	if start, end := op.GroupSpan(group); end-start != dynamic {
		return op.Errorf("has %d dynamic entries in '%s', but %d operands for them", dynamic, attr, end-start)
	}
	return nil
}

// FoldMixed turns each constant value that is at least low into its number, and reports whether there was one.
func FoldMixed(list []Mixed, low int64) (changed bool) {
	for i, m := range list {
		if n, ok := m.Constant(); ok && m.Value != nil && n >= low && n != ir.Dynamic {
			list[i], changed = Static(n), true
		}
	}
	return changed
}
