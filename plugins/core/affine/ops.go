package affine

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the affine dialect.
var Dialect = &ir.Dialect{Name: "affine", Summary: "Indices, loops and accesses given by affine maps.",
	Ops: ops, Materialize: arith.Materialize, Partial: true}

func ops() []ir.OpDef {
	mapAttr := dialect.Attrs(dialect.Attr(Map, dialect.AffineMapAttr))
	index := dialect.Values(dialect.One("result", dialect.Index))
	results := dialect.Values(dialect.Variadic("results", nil))
	indices := dialect.Variadic("indices", dialect.Index)
	basis, dynamicBasis := dialect.Attr(staticBasis, dialect.DenseI64Array), dialect.Variadic("dynamic_basis", dialect.Index)
	extremum := func(name ir.OpName, summary string) ir.OpDef {
		return ir.OpDef{
			Name: name, Summary: summary, Operands: dialect.Values(indices), Results: index, Attrs: mapAttr,
			Traits: ir.Pure, Syntax: &asm.OpSyntax{Parse: parseMapOp, Print: printMapOp}, Verify: verifyMapOp, Fold: foldMap,
			Canonicalize: []ir.Pattern{singleResultToApply, dropRepeatedResults, mergeNested, composeMap, sortResults},
		}
	}
	return []ir.OpDef{{
		Name: Apply, Summary: "The result of an affine map.",
		Operands: dialect.Values(indices), Results: index, Attrs: mapAttr, Traits: ir.Pure,
		Syntax: &asm.OpSyntax{Parse: parseMapOp, Print: printMapOp},
		Verify: verifyApply, Fold: foldMap, Canonicalize: []ir.Pattern{composeMap},
	},
		extremum(Min, "The least result of an affine map."),
		extremum(Max, "The greatest result of an affine map."),
		{
			Name: Load, Summary: "Reads the element that an affine map selects.",
			Operands: dialect.Values(dialect.WithEffects(dialect.One("memref", dialect.MemRef), ir.Reads), indices),
			Results:  dialect.Values(dialect.Derived("result", "memref", (*ir.Type).Elem)),
			Attrs:    mapAttr,
			Syntax:   &asm.OpSyntax{Parse: parseAccess, Print: printAccess},
			Verify:   verifyAccess, Fold: memref.SkipCast, Canonicalize: []ir.Pattern{composeMap},
		}, {
			Name: Store, Summary: "Writes the element that an affine map selects.",
			Operands: dialect.Values(dialect.Derived("value", "memref", (*ir.Type).Elem),
				dialect.WithEffects(dialect.One("memref", dialect.MemRef), ir.Writes), indices),
			Attrs:  mapAttr,
			Syntax: &asm.OpSyntax{Parse: parseAccess, Print: printAccess},
			Verify: verifyAccess, Fold: memref.SkipCast, Canonicalize: []ir.Pattern{composeMap},
		}, {
			Name: For, Summary: "A loop from the greatest of its lower bounds to the least of its upper bounds.",
			Operands: dialect.Values(dialect.Variadic("lowerBoundOperands", dialect.Index),
				dialect.Variadic("upperBoundOperands", dialect.Index), dialect.Variadic("inits", nil)),
			Results: dialect.Values(ir.ValueDef{Name: "results", Arity: ir.Variadic, TypeFrom: "inits"}),
			Attrs: dialect.Attrs(dialect.Attr(LowerBoundMap, dialect.AffineMapAttr),
				dialect.Attr(UpperBoundMap, dialect.AffineMapAttr), dialect.Attr(Step, dialect.IndexAttr)),
			Regions: dialect.Body("region"), ImplicitTerminator: Yield,
			Traits: ir.RecursiveEffects | ir.AllocationScope,
			Syntax: &asm.OpSyntax{Parse: parseFor, Print: printFor}, VerifyRegions: verifyFor, Fold: foldFor,
			Interfaces: []ir.Interface{dialect.Loop{}, dialect.SpeculatableIf(func(op *ir.Op) bool { return op.Attr(Step).Int() == 1 })},
		}, {
			Name: If, Summary: "Runs its first region if the operands lie in an integer set, and else its second.",
			Operands: dialect.Values(dialect.Variadic("inputs", nil)), Results: results,
			Attrs:   dialect.Attrs(dialect.Attr(Condition, &ir.AttrRule{Summary: "an integer set", Kind: ir.IntegerSetKind})),
			Regions: append(dialect.Body("thenRegion"), dialect.Regions("elseRegion")...), ImplicitTerminator: Yield,
			Traits:     ir.RecursiveEffects | ir.NoRegionArguments,
			Interfaces: []ir.Interface{dialect.SpeculatableIf(func(*ir.Op) bool { return true })},
			Syntax:     &asm.OpSyntax{Parse: parseIf, Print: printIf},
			Verify:     verifyIf, Fold: foldIf, Canonicalize: []ir.Pattern{dropEmptyElse, inlineDecidedIf},
		}, {
			Name: Yield, Summary: "Ends the body of a loop or a branch.",
			Operands: dialect.Values(dialect.Variadic("values", nil)),
			Traits:   ir.Pure | ir.Terminator | ir.ReturnLike, Parents: []ir.OpName{For, If, "affine.parallel"},
			Format: "attr-dict ($values^ ':' type($values))?",
			Verify: func(op *ir.Op) error {
				return dialect.VerifyTypes(op, "operands", op.Operands(), op.Parent().ResultTypes())
			},
		}, {
			Name: Linearize, Summary: "Combines the indices of several dimensions into one.",
			Operands: dialect.Values(dialect.Variadic("multi_index", dialect.Index), dynamicBasis), Results: index,
			Attrs: dialect.Attrs(basis, ir.AttrDef{Name: disjoint, Default: ir.False, Storage: ir.StoredAsFlag, Is: dialect.AttrWhere(nil, "a unit attribute or a boolean",
				func(a *ir.Attr) bool { return a == ir.Unit || dialect.BoolAttr.Allows(a) })}),
			Traits: ir.Pure, Syntax: &asm.OpSyntax{Parse: parseLinearize, Print: printLinearize}, Fold: foldLinearize,
			Canonicalize: []ir.Pattern{cancelDelinearize},
			Verify:       func(op *ir.Op) error { return verifyBasis(op, len(op.Group("multi_index"))) },
		}, {
			Name: Delinearize, Summary: "Splits an index into those of several dimensions.",
			Operands: dialect.Values(dialect.One("linear_index", dialect.Index), dynamicBasis),
			Results:  dialect.Values(dialect.Variadic("multi_index", dialect.Index)), Attrs: dialect.Attrs(basis),
			Traits: ir.Pure, Syntax: &asm.OpSyntax{Parse: parseDelinearize, Print: printDelinearize}, Fold: foldDelinearize,
			Canonicalize: []ir.Pattern{cancelLinearize},
			Verify:       func(op *ir.Op) error { return verifyBasis(op, op.NumResults()) },
		}}
}

func verifyCount(op *ir.Op, m *ir.Attr, operands int) error {
	if operands != numInputs(m) {
		return op.Errorf("has %d operand(s) for %v, which takes %d", operands, m, numInputs(m))
	}
	return nil
}

func verifyMapOp(op *ir.Op) error {
	if op.Attr(Map).NumExprs() == 0 {
		return op.Errorf("needs a map with a result")
	}
	return verifyCount(op, op.Attr(Map), op.NumOperands())
}

func verifyApply(op *ir.Op) error {
	if n := op.Attr(Map).NumExprs(); n != 1 {
		return op.Errorf("needs a map with one result, not %d", n)
	}
	if err := verifyCount(op, op.Attr(Map), op.NumOperands()); err != nil {
		return err
	}
	s := scope{region: scopeOf(op)}
	for i, v := range boundOf(op).symbols() {
		if !s.allowsSymbol(v) && s.allowsDim(v) {
			return op.Errorf("takes a value that changes with a loop as symbol #%d; pass it as a dimension", i)
		}
	}
	return nil
}

// verifyInputs checks that the first dims inputs are dimensions, and the rest symbols.
func verifyInputs(op *ir.Op, x bound, dims int) error {
	if err := verifyCount(op, x.attr, len(x.inputs)); err != nil {
		return err
	}
	s := scope{region: scopeOf(op)}
	for i, v := range x.inputs {
		if i < dims && !s.allowsDim(v) {
			return op.Errorf("input #%d is no dimension: an index computed by affine ops from induction variables and symbols", i)
		}
		if i >= dims && !s.allowsSymbol(v) {
			return op.Errorf("input #%d is no symbol: an index that is fixed throughout the function", i)
		}
	}
	return nil
}

func verifyAccess(op *ir.Op) error {
	m, t := op.Attr(Map), op.Named("memref").Type()
	if m.NumExprs() != t.Rank() {
		return op.Errorf("needs %d subscript(s) for '%v', but has %d", t.Rank(), t, m.NumExprs())
	}
	return verifyInputs(op, bound{m, op.Group("indices")}, m.NumDims())
}

func verifyFor(op *ir.Op) error {
	if op.Attr(Step).Int() < 1 {
		return op.Errorf("needs a positive step")
	}
	for _, x := range [...]bound{lowerBound(op), upperBound(op)} {
		if x.attr.NumExprs() == 0 {
			return op.Errorf("needs a result in the map of each bound")
		}
		if err := verifyInputs(op, x, x.attr.NumDims()); err != nil {
			return err
		}
	}
	return dialect.VerifyTypes(op, "block arguments", op.Body().Args(), slices.Insert(op.ResultTypes(), 0, ir.Index))
}

func lowerBound(loop *ir.Op) bound {
	return bound{loop.Attr(LowerBoundMap), loop.Group("lowerBoundOperands")}
}

func upperBound(loop *ir.Op) bound {
	return bound{loop.Attr(UpperBoundMap), loop.Group("upperBoundOperands")}
}

func verifyIf(op *ir.Op) error {
	if op.NumResults() > 0 && op.Region(1).IsEmpty() {
		return op.Errorf("has results, so it needs an else region")
	}
	set := op.Attr(Condition)
	return verifyInputs(op, bound{set, op.Operands()}, set.NumDims())
}

func verifyBasis(op *ir.Op, indices int) error {
	sizes := op.Attr(staticBasis).Ints()
	if indices != len(sizes) && indices != len(sizes)+1 {
		return op.Errorf("has %d indices for %d sizes; only the outermost size may be left out", indices, len(sizes))
	}
	if op.Is(Delinearize) && slices.ContainsFunc(sizes, func(n int64) bool { return n < 1 && n != ir.Dynamic }) {
		return op.Errorf("needs positive sizes")
	}
	return dialect.VerifyMixed(op, staticBasis, "dynamic_basis")
}
