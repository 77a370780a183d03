package llvm

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func verifyBundles(op *ir.Op) error {
	if lists, tags := op.Attr("op_bundle_sizes").Len(), op.Attr("op_bundle_tags").Len(); lists != tags {
		return op.Errorf("has %d operand bundles, but %d tags", lists, tags)
	}
	return nil
}

func verifyCall(op *ir.Op) error {
	if op.Attr("callee") == nil {
		if args := op.Group("callee_operands"); len(args) == 0 || !isPointer(args[0].Type()) {
			return op.Errorf("needs a callee, or a pointer to one as its first operand")
		}
	}
	if t := op.Attr("var_callee_type").TypeValue(); t != nil {
		if !IsVariadic(t) {
			return op.Errorf("names '%v' as its variadic type, which is not variadic", t)
		}
		if err := verifyArguments(op, t); err != nil {
			return err
		}
	}
	return verifyBundles(op)
}

// Arguments returns what a call passes to its callee.
func Arguments(call *ir.Op) []*ir.Value {
	start, end := call.OperandSpan(0)
	if call.Is(Call) && call.Attr("callee") == nil {
		start++
	}
	return call.Operands()[start:end]
}

func verifyArguments(call *ir.Op, t *ir.Type) error {
	args, params := Arguments(call), Params(t)
	if IsVariadic(t) {
		args = args[:min(len(args), len(params))]
	}
	return dialect.VerifyCall(call, args, params, Results(t))
}

func verifyCallee(op *ir.Op, symbols *ir.Symbols) error {
	name := op.Attr("callee")
	if name == nil {
		return nil
	}
	callee := symbols.Lookup(op, name)
	switch {
	case !callee.Is(Func):
		return op.Errorf("calls %v, which is no llvm.func in this module", name)
	case IsVariadic(dialect.Signature(callee)) && op.Attr("var_callee_type") == nil:
		return op.Errorf("calls the variadic %v, so it needs vararg(...) with its type", name)
	}
	return verifyArguments(op, dialect.Signature(callee))
}

func verifyCallIntrinsic(op *ir.Op) error {
	if !strings.HasPrefix(op.Attr("intrin").Text(), "llvm.") {
		return op.Errorf("names %v, but an intrinsic's name starts with 'llvm.'", op.Attr("intrin"))
	}
	return verifyBundles(op)
}

func verifyReturn(op *ir.Op) error {
	if fn := op.Ancestor(Func); fn != nil {
		return dialect.VerifyTypes(op, "operands", op.Operands(), Results(dialect.Signature(fn)))
	}
	return nil
}

func verifyWeights(op *ir.Op) error {
	if weights := op.Attr("branch_weights").Len(); weights > 0 && weights != len(op.Successors()) {
		return op.Errorf("has %d weights for %d successors", weights, len(op.Successors()))
	}
	return nil
}

func verifySwitch(op *ir.Op) error {
	switch values, t := op.Attr("case_values"), op.Operand(0).Type(); {
	case values.Len() != len(op.Successors())-1:
		return op.Errorf("has %d case values for %d cases", values.Len(), len(op.Successors())-1)
	case values != nil && values.ElemType() != t:
		return op.Errorf("has case values of type '%v', but switches on '%v'", values.ElemType(), t)
	}
	return verifyWeights(op)
}
