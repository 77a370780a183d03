package dialect

import "github.com/outpass-dev/outpass/sdk/ir"

// SpeculatableIf is the interface of an op that traps or hangs only for some operands.
// It reports whether this op is known not to, leaving aside the ops inside it.
type SpeculatableIf func(op *ir.Op) bool

// InterfaceName implements [ir.Interface].
func (SpeculatableIf) InterfaceName() string { return "conditionally speculatable" }

// IsSpeculatable reports whether an op, with all inside it, may run where it would not have.
func IsSpeculatable(op *ir.Op) bool {
	if op.Has(ir.Speculatable) {
		return true
	}
	if holds, ok := ir.InterfaceOf[SpeculatableIf](op); !ok || !holds(op) {
		return false
	}
	for child := range op.Children() {
		if !IsSpeculatable(child) {
			return false
		}
	}
	return true
}

// Loop is the interface of an op that may run its regions many times,
// and in front of which what does not change in them may be computed.
type Loop struct{}

// InterfaceName implements [ir.Interface].
func (Loop) InterfaceName() string { return "loop" }

// Call is the interface of an op that calls a function by name with all its operands, and that may be inlined.
// The callee leaves through ops with the trait [ir.ReturnLike]. The attribute "no_inline" on either forbids inlining.
type Call struct {
	// Callee names the attribute that refers to the function.
	Callee string
	// Branch makes an op that goes to a block. If it is nil, only callees of one block are inlined.
	Branch func(b *ir.Builder, to *ir.Block, args ...*ir.Value) *ir.Op
	// Forbids, if set, says which calls cannot be inlined.
	Forbids func(call, callee *ir.Op) bool
}

// InterfaceName implements [ir.Interface].
func (Call) InterfaceName() string { return "call" }
