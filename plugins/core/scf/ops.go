package scf

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Dialect is the scf dialect.
var Dialect = &ir.Dialect{Name: "scf", Summary: "Structured control flow.", Ops: ops}

func ops() []ir.OpDef { return slices.Concat(loopOps(), choiceOps(), terminatorOps()) }

const structured = ir.RecursiveEffects | ir.SingleBlock

func results() []ir.ValueDef { return dialect.Values(dialect.Variadic("results", nil)) }

func loopOps() []ir.OpDef {
	loop := []ir.Interface{dialect.Loop{}}
	indices := func(name string) ir.ValueDef { return dialect.Variadic(name, dialect.Index) }
	numbers := func(name string) ir.AttrDef { return dialect.Attr(name, dialect.DenseI64Array) }
	rankedTensor := dialect.TypeWhere("a ranked tensor", func(t *ir.Type) bool { return t.Kind() == ir.TensorKind })
	return []ir.OpDef{{
		Name: For, Summary: "Runs its body for each step from a lower bound up to an upper one, carrying values along.",
		Operands: dialect.Values(dialect.One("lowerBound", dialect.SignlessOrIndex), dialect.SameAs("upperBound", "lowerBound"),
			dialect.SameAs("step", "lowerBound"), dialect.Variadic("initArgs", nil)),
		Results: results(), Attrs: dialect.Attrs(dialect.Flag(UnsignedName)), Regions: dialect.Body("region"),
		Traits: structured | ir.AllocationScope, ImplicitTerminator: Yield,
		Syntax: &asm.OpSyntax{Parse: parseFor, Print: printFor},
		Verify: verifyFor, VerifyRegions: verifyYields,
		Canonicalize: dialect.Patterns(simplifyFlows, dropTrivialLoop),
		// With a step of 1 the loop is sure to end.
		Interfaces: []ir.Interface{dialect.Loop{}, dialect.SpeculatableIf(func(op *ir.Op) bool {
			return scalar.Matches(ForOp{op}.Step(), scalar.Int.IsOne)
		})},
	}, {
		Name: While, Summary: "Runs its first region, and while that says to go on, its second and the first again.",
		Operands: dialect.Values(dialect.Variadic("inits", nil)), Results: results(),
		Regions: slices.Concat(dialect.Body("before"), dialect.Body("after")),
		Traits:  structured,
		Syntax:  &asm.OpSyntax{Parse: parseWhile, Print: printWhile},
		Verify:  verifyWhileTerminators, VerifyRegions: verifyWhile,
		Canonicalize: dialect.Patterns(simplifyFlows, useLoopCondition, alignWhileArgs, moveIfIntoBody),
		Interfaces:   loop,
	}, {
		Name: Parallel, Summary: "Runs its body for each point of a grid, in any order, and reduces values.",
		Operands: dialect.Values(indices("lowerBound"), indices("upperBound"), indices("step"), dialect.Variadic("initVals", nil)),
		Results:  results(), Regions: dialect.Body("region"),
		Traits: structured | ir.AllocationScope, ImplicitTerminator: Reduce,
		Syntax:       &asm.OpSyntax{Parse: parseParallel, Print: printParallel},
		Verify:       verifyParallel,
		Canonicalize: dialect.Patterns(dropTrivialDimensions, mergeNestedParallels),
		Interfaces:   loop,
	}, {
		Name: Forall, Summary: "Runs its body for each point of a grid at once, with tensors that all share.",
		Operands: dialect.Values(indices("dynamicLowerBound"), indices("dynamicUpperBound"), indices("dynamicStep"),
			dialect.Variadic("outputs", rankedTensor)),
		Attrs: dialect.Attrs(numbers("staticLowerBound"), numbers("staticUpperBound"), numbers("staticStep"),
			dialect.OptionalAttr(MappingName, dialect.ArrayOf(dialect.AttrWhere(nil, "a dialect's mapping to processors", isMapping)))),
		Results: results(), Regions: dialect.Body("region"),
		Traits: structured | ir.AllocationScope, ImplicitTerminator: InParallel,
		Syntax:       &asm.OpSyntax{Parse: parseForall, Print: printForall},
		Verify:       verifyForall,
		Canonicalize: dialect.Patterns(simplifyForall),
		Interfaces:   loop,
	}}
}

func choiceOps() []ir.OpDef {
	return []ir.OpDef{{
		Name: If, Summary: "Runs one of two regions, as a condition says.",
		Operands: dialect.Values(dialect.One("condition", dialect.I1)), Results: results(),
		Regions: append(dialect.Body("thenRegion"), dialect.Regions("elseRegion")...),
		Traits:  structured | ir.NoRegionArguments, ImplicitTerminator: Yield,
		Syntax: &asm.OpSyntax{Parse: parseIf, Print: printIf},
		Verify: verifyIf, VerifyRegions: verifyYields,
		Fold: foldIfNot,
		Canonicalize: dialect.Patterns(joinAdjacentIfs, joinNestedIfs, propagateCondition, simplifyFlows,
			selectOuterValues, dropEmptyElse, takeKnownBranch),
		Interfaces: []ir.Interface{dialect.SpeculatableIf(func(*ir.Op) bool { return true })},
	}, {
		Name: IndexSwitch, Summary: "Runs the region whose case equals an index, or a default.",
		Operands: dialect.Values(dialect.One("arg", dialect.Index)), Results: results(),
		Attrs:   dialect.Attrs(dialect.Attr(CasesName, dialect.DenseI64Array)),
		Regions: append(dialect.Body("defaultRegion"), ir.RegionDef{Name: "caseRegions", Variadic: true, NonEmpty: true}),
		Traits:  structured | ir.NoRegionArguments,
		Syntax:  &asm.OpSyntax{Parse: parseIndexSwitch, Print: printIndexSwitch},
		Verify:  verifyIndexSwitch, VerifyRegions: verifyYields,
		Canonicalize: dialect.Patterns(takeKnownCase, simplifyFlows),
	}, {
		Name: ExecuteRegion, Summary: "Runs its region, which may have many blocks, once.",
		Results: results(), Attrs: dialect.Attrs(dialect.Flag(NoInlineName)), Regions: dialect.Body("region"),
		Traits:        ir.RecursiveEffects | ir.NoRegionArguments,
		Syntax:        &asm.OpSyntax{Parse: parseExecuteRegion, Print: printExecuteRegion},
		VerifyRegions: verifyYields,
		Canonicalize:  dialect.Patterns(inlineExecuteRegion, simplifyFlows),
	}}
}

func terminatorOps() []ir.OpDef {
	const terminator = ir.Pure | ir.Terminator
	return []ir.OpDef{{
		Name: Yield, Summary: "Hands values to the op around it.",
		Operands: results(), Traits: terminator | ir.ReturnLike,
		Parents: []ir.OpName{For, If, While, IndexSwitch, ExecuteRegion},
		Format:  "attr-dict ($results^ ':' type($results))?",
	}, {
		Name: Condition, Summary: "Says whether an scf.while goes on, and with which values.",
		Operands: dialect.Values(dialect.One("condition", dialect.I1), dialect.Variadic("args", nil)),
		Traits:   terminator, Parents: []ir.OpName{While},
		Format: "'(' $condition ')' attr-dict ($args^ ':' type($args))?",
	}, {
		Name: Reduce, Summary: "Ends the body of an scf.parallel, with one region that combines each value.",
		Operands: dialect.Values(dialect.Variadic("operands", nil)),
		Regions:  []ir.RegionDef{{Name: "reductions", Variadic: true, NonEmpty: true}},
		Traits:   structured | ir.Terminator, Parents: []ir.OpName{Parallel},
		Syntax:        &asm.OpSyntax{Parse: parseReduce, Print: printReduce},
		VerifyRegions: verifyReduce,
	}, {
		Name: ReduceReturn, Summary: "Gives the combination of two values in an scf.reduce.",
		Operands: dialect.Values(dialect.One("result", nil)),
		Traits:   terminator, Parents: []ir.OpName{Reduce},
		Format: "$result attr-dict ':' type($result)",
		Verify: verifyReduceReturn,
	}, {
		Name: InParallel, Summary: "Ends the body of an scf.forall, with the ops that write to its shared tensors.",
		Regions: dialect.Body("region"),
		Traits:  terminator | ir.SingleBlock | ir.NoTerminator | ir.GraphRegions, Parents: []ir.OpName{Forall},
		Format: "$region attr-dict",
		Verify: verifyInParallel,
	}}
}
