package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

func controlFlowOps(t *table) {
	const ending = ir.Pure | ir.Terminator
	t.add(ir.OpDef{
		Name: FunctionCall, Summary: "Calls a function.",
		Operands: dialect.Values(dialect.Variadic("arguments", anyType)), Results: dialect.Values(dialect.Optional("return_value", anyType)),
		Attrs:  dialect.Attrs(dialect.Attr("callee", dialect.FlatSymbolRef), dialect.OptionalAttr(dialect.ArgAttrs, dialect.DictArray), dialect.OptionalAttr(dialect.ResAttrs, dialect.DictArray)),
		Format: "$callee '(' $arguments ')' attr-dict ':' functional-type($arguments, results)",
		Verify: inFunction, VerifySymbols: verifyCall,
		Interfaces: []ir.Interface{dialect.Call{Callee: "callee", Branch: NewBranch, Forbids: breaksStructure}},
	}, ir.OpDef{
		Name: Branch, Summary: "Goes to a block.",
		Operands:   dialect.Values(dialect.Variadic("targetOperands", anyType)),
		Successors: []ir.SuccessorDef{{Name: "target", Operands: "targetOperands"}},
		Traits:     ending,
		Format:     "$target ('(' $targetOperands^ ':' type($targetOperands) ')')? attr-dict",
		Verify:     inFunction,
	}, ir.OpDef{
		Name: BranchConditional, Summary: "Goes to one of two blocks.",
		Operands:   dialect.Values(dialect.One("condition", dialect.I1), dialect.Variadic("trueTargetOperands", anyType), dialect.Variadic("falseTargetOperands", anyType)),
		Attrs:      dialect.Attrs(dialect.OptionalAttr("branch_weights", dialect.I32Array)),
		Successors: []ir.SuccessorDef{{Name: "trueTarget", Operands: "trueTargetOperands"}, {Name: "falseTarget", Operands: "falseTargetOperands"}},
		Traits:     ending,
		Verify:     checks(inFunction, verifyBranchWeights),
		Syntax:     &asm.OpSyntax{Parse: parseBranchConditional, Print: printBranchConditional},
	}, ir.OpDef{
		Name: Switch, Summary: "Goes to the block that an integer selects.",
		Operands: dialect.Values(dialect.One("selector", integer), dialect.Variadic("defaultOperands", nil),
			ir.ValueDef{Name: "targetOperands", Arity: ir.Variadic, Segments: "case_operand_segments"}),
		Attrs:      dialect.Attrs(dialect.OptionalAttr("literals", dialect.DenseAttr), dialect.Attr("case_operand_segments", dialect.DenseI32Array)),
		Successors: []ir.SuccessorDef{{Name: "defaultTarget", Operands: "defaultOperands"}, {Name: "targets", Variadic: true, Operands: "targetOperands"}},
		Traits:     ending,
		Verify:     checks(inFunction, verifySwitch),
		Syntax:     &asm.OpSyntax{Parse: parseSwitch, Print: printSwitch},
	}, ir.OpDef{
		Name: Selection, Summary: "Structured branching: a header block, its branches, and a merge block.",
		Attrs: dialect.Attrs(enumAttr[spec.SelectionControl]("selection_control")), Results: dialect.Values(dialect.Variadic("results", nil)),
		Regions: dialect.Regions("body"),
		Verify:  inFunction, VerifyRegions: verifySelection,
		Interfaces:   []ir.Interface{rewrite.KeepsUnreachable{}},
		Canonicalize: []ir.Pattern{selectionToSelect},
		Syntax:       constructSyntax[spec.SelectionControl]("selection_control"),
	}, ir.OpDef{
		Name: Loop, Summary: "A structured loop: entry, header, body, continue and merge blocks.",
		Attrs: dialect.Attrs(enumAttr[spec.LoopControl]("loop_control")), Results: dialect.Values(dialect.Variadic("results", nil)),
		Regions: dialect.Regions("body"),
		Verify:  inFunction, VerifyRegions: verifyLoop,
		Interfaces: []ir.Interface{rewrite.KeepsUnreachable{}},
		Syntax:     constructSyntax[spec.LoopControl]("loop_control"),
	}, ir.OpDef{
		Name: Merge, Summary: "Leaves a selection or a loop, and gives it its results.",
		Operands: dialect.Values(dialect.Variadic("operands", nil)),
		Traits:   ending | ir.ReturnLike, Parents: []ir.OpName{Selection, Loop},
		Format: "attr-dict ($operands^ ':' type($operands))?",
	}, ir.OpDef{
		Name: Return, Summary: "Leaves a function that has no result.",
		Traits: ending | ir.ReturnLike, Format: "attr-dict", Verify: verifyReturn,
	}, ir.OpDef{
		Name: ReturnValue, Summary: "Leaves a function with a result.",
		Operands: dialect.Values(dialect.One("value", anyType)),
		Traits:   ending | ir.ReturnLike, Format: "$value attr-dict ':' type($value)", Verify: verifyReturn,
	}, ir.OpDef{
		Name: Kill, Summary: "Discards the fragment.",
		Traits: ir.Terminator, Format: "attr-dict",
	}, ir.OpDef{
		Name: Unreachable, Summary: "Ends a block that never runs.",
		Traits: ir.Terminator, Format: "attr-dict", Verify: checks(inFunction, verifyUnreachable),
	}, ir.OpDef{
		Name: KHRAssumeTrue, Summary: "Lets the compiler take a condition for granted.",
		Operands: dialect.Values(dialect.One("condition", dialect.I1)), Format: "$condition attr-dict",
	})
}

func verifyCall(call *ir.Op, symbols *ir.Symbols) error {
	callee := symbols.Lookup(call, call.Attr("callee"))
	if !callee.Is(Func) {
		return call.Errorf("calls %v, which is not a spirv.func of this module", call.Attr("callee"))
	}
	return dialect.VerifyCall(call, call.Operands(), dialect.Signature(callee).Inputs(), dialect.Signature(callee).Results())
}

// breaksStructure reports whether inlining would add blocks to a selection or a loop, or would bring in
// a return from inside one, which would then end the caller.
func breaksStructure(call, fn *ir.Op) bool {
	if !fn.Region(0).HasOneBlock() && !call.Parent().Has(ir.FunctionLike) {
		return true
	}
	for op := range fn.Walk() {
		if (op.Is(Return) || op.Is(ReturnValue) || op.Is(Kill)) && op.Parent() != fn {
			return true
		}
	}
	return false
}

func verifyBranchWeights(op *ir.Op) error {
	if weights := op.Attr("branch_weights"); weights != nil && (weights.Len() != 2 || weights.IntAt(0) == 0 && weights.IntAt(1) == 0) {
		return op.Errorf("needs two branch weights that are not both zero")
	}
	return nil
}

func verifySwitch(op *ir.Op) error {
	literals, selector := op.Attr("literals"), op.Operand(0).Type()
	if literals != nil && literals.ElemType() != selector {
		return op.Errorf("selects on '%v', but its literals have type '%v'", selector, literals.ElemType())
	}
	if cases := len(op.Successors()) - 1; literals.Len() != cases {
		return op.Errorf("has %d literals for %d targets", literals.Len(), cases)
	}
	return nil
}

func verifyReturn(op *ir.Op) error {
	if fn := enclosingFunction(op); fn.Is(Func) {
		return dialect.VerifyTypes(op, "operands", op.Operands(), dialect.Signature(fn).Results())
	}
	return inFunction(op)
}

func verifyUnreachable(op *ir.Op) error {
	if op.Block().IsEntry() {
		return op.Errorf("cannot end an entry block, which is always reached")
	}
	return nil
}

// verifyMergeBlock checks what selections and loops have in common.
func verifyMergeBlock(op *ir.Op) error {
	merge := op.Region(0).Last()
	if !merge.First().Is(Merge) {
		return op.Errorf("must end with a block that holds only a '%s'", Merge)
	}
	for block := merge.Prev(); block != nil; block = block.Prev() {
		if block.Last().Is(Merge) {
			return op.Errorf("may have a '%s' only in its last block", Merge)
		}
	}
	if merge.IsEntry() {
		return op.Errorf("needs a header block before its merge block")
	}
	if op.NumResults()+merge.First().NumOperands() == 0 {
		return nil
	}
	return dialect.VerifyTypes(op, "results", op.Results(), merge.First().OperandTypes())
}

func verifySelection(op *ir.Op) error {
	if op.Body() == nil {
		return nil
	}
	return verifyMergeBlock(op)
}

func verifyLoop(op *ir.Op) error {
	if op.Body() == nil {
		return nil
	}
	if err := verifyMergeBlock(op); err != nil {
		return err
	}
	entry, merge := op.Body(), op.Region(0).Last()
	header, next := entry.Next(), merge.Prev()
	switch {
	case header == merge:
		return op.Errorf("needs a header block between its entry and its merge block")
	case entry.First() != entry.Last() || !entry.First().Is(Branch) || entry.First().Successor(0) != header:
		return op.Errorf("needs an entry block that holds only a '%s' to the header block", Branch)
	case next == header || !slices.Contains(next.Successors(), header):
		return op.Errorf("needs a continue block, the last but one, that branches to the header block")
	}
	for _, branch := range header.Branches() {
		if from := branch.Block(); from != entry && from != next && from != header {
			return op.Errorf("may branch to its header block only from the entry and the continue block")
		}
	}
	return nil
}
