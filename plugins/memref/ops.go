package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the memref dialect.
var Dialect = &ir.Dialect{Name: "memref", Summary: "Buffers, and views of them.", Materialize: arith.Materialize,
	Ops: func() []ir.OpDef { return slices.Concat(storageOps(), accessOps(), viewOps(), queryOps()) }}

func alignmentAttr() ir.AttrDef {
	return dialect.OptionalAttr(Alignment, dialect.PowerOfTwo(dialect.I64Attr))
}

// AccessAttrs declares the hints that a load or a store may carry.
func AccessAttrs() []ir.AttrDef {
	return dialect.Attrs(ir.AttrDef{Name: Nontemporal, Is: dialect.BoolAttr, Optional: true, Default: ir.False}, alignmentAttr())
}

func buffer(name string, rule *ir.TypeRule, effects ir.Effect) ir.ValueDef {
	return dialect.WithEffects(dialect.One(name, rule), effects)
}

func indexList(name string) ir.ValueDef { return dialect.Variadic(name, dialect.Index) }

func oneDimensional(elem *ir.TypeRule) *ir.TypeRule {
	summary := "a memref of rank 1"
	if elem != nil {
		summary += " whose element is " + elem.Summary
	}
	return dialect.TypeWhere(summary, func(t *ir.Type) bool {
		return t.Kind() == ir.MemRefKind && t.Rank() == 1 && elem.Allows(t.Elem())
	})
}

var strided = &ir.TypeRule{Summary: "a ranked memref with a strided layout", Accepts: IsStrided}

func storageOps() []ir.OpDef {
	allocation := func(name ir.OpName, resultName, summary string) ir.OpDef {
		return ir.OpDef{
			Name: name, Summary: summary,
			Operands: dialect.Values(indexList("dynamicSizes"), indexList("symbolOperands")),
			Results:  dialect.Values(buffer("memref", dialect.MemRef, ir.Allocates)),
			Attrs:    dialect.Attrs(alignmentAttr()),
			Format:   "'(' $dynamicSizes ')' ('' '[' $symbolOperands^ ']')? attr-dict ':' type($memref)",
			Verify:   verifyAlloc, ResultName: dialect.Named(resultName),
			Canonicalize: []ir.Pattern{makeSizesStatic, eraseUnreadAlloc},
		}
	}
	static := dialect.TypeWhere("a memref with a static shape", func(t *ir.Type) bool { return t.IsMemRef() && t.HasStaticShape() })
	return []ir.OpDef{
		allocation(Alloc, "alloc", "Allocates a buffer on the heap."),
		allocation(Alloca, "alloca", "Allocates a buffer that lasts until the allocation scope around it ends."),
		{
			Name: Realloc, Summary: "Frees a buffer, and gives one of another size that begins with the same elements.",
			Operands: dialect.Values(buffer("source", oneDimensional(nil), ir.Frees), dialect.Optional("dynamicResultSize", dialect.Index)),
			Results:  dialect.Values(buffer("result", oneDimensional(nil), ir.Allocates)),
			Attrs:    dialect.Attrs(alignmentAttr()),
			Format:   "$source ('(' $dynamicResultSize^ ')')? attr-dict ':' type($source) 'to' type($result)",
			Verify:   verifyRealloc, Canonicalize: []ir.Pattern{eraseUnreadAlloc},
		}, {
			Name: Dealloc, Summary: "Frees a buffer on the heap.",
			Operands: dialect.Values(buffer("memref", dialect.AnyMemRef, ir.Frees)),
			Format:   "$memref attr-dict ':' type($memref)", Fold: SkipCast,
		}, {
			Name: AllocaScope, Summary: "Runs its region, and then frees the stack buffers made in it.",
			Results: dialect.Values(dialect.Variadic("results", nil)),
			Regions: dialect.Body("bodyRegion"), ImplicitTerminator: AllocaScopeReturn,
			Traits:       ir.AllocationScope | ir.RecursiveEffects | ir.NoRegionArguments,
			Syntax:       &asm.OpSyntax{Parse: parseAllocaScope, Print: printAllocaScope},
			Canonicalize: []ir.Pattern{inlineAllocaScope, hoistAllocas},
			VerifyRegions: func(op *ir.Op) error {
				return dialect.VerifyTypes(op, "results", op.Results(), op.Body().Last().OperandTypes())
			},
		}, {
			Name: AllocaScopeReturn, Summary: "Gives the results of an allocation scope.",
			Operands: dialect.Values(dialect.Variadic("values", nil)),
			Traits:   ir.Pure | ir.Terminator | ir.ReturnLike, Parents: []ir.OpName{AllocaScope},
			Format: "attr-dict ($values^ ':' type($values))?",
		}, {
			Name: Global, Summary: "Declares or defines a buffer that lasts as long as the program.",
			Attrs: dialect.Attrs(dialect.Attr(ir.SymName, dialect.SymbolName), dialect.OptionalAttr(ir.SymVisibility, dialect.StringAttr),
				dialect.Attr(GlobalType, dialect.TypeAttrOf(static)), dialect.OptionalAttr(InitialValue, nil),
				dialect.Flag(IsConstant), alignmentAttr()),
			Traits: ir.Symbol,
			Format: "($sym_visibility^)? ('constant' $constant^)? $sym_name ':' custom<Contents>($type, $initial_value) attr-dict",
			Syntax: &asm.OpSyntax{Directives: asm.Directives{"Contents": {Parse: parseContents, Print: printContents}}},
			Verify: verifyGlobal,
		}, {
			Name: GetGlobal, Summary: "The buffer of a global.",
			Attrs:   dialect.Attrs(dialect.Attr(GlobalName, dialect.FlatSymbolRef)),
			Results: dialect.Values(dialect.One("result", static)), Traits: ir.Pure,
			Format: "$name ':' type($result) attr-dict", VerifySymbols: verifyGetGlobal,
		}}
}

func accessOps() []ir.OpDef {
	element := func(name string) ir.ValueDef { return dialect.Derived(name, "memref", (*ir.Type).Elem) }
	indices := indexList("indices")
	updated := buffer("memref", dialect.Holding(dialect.MemRef, dialect.AnyOf(dialect.Signless, dialect.Float)), ir.Reads|ir.Writes)
	locality := dialect.AttrWhere(dialect.I32Attr, "an i32 from 0 to 3", func(a *ir.Attr) bool { return a.Bits() <= 3 })
	return []ir.OpDef{{
		Name: Load, Summary: "Reads an element.",
		Operands: dialect.Values(buffer("memref", dialect.MemRef, ir.Reads), indices),
		Results:  dialect.Values(element("result")), Attrs: AccessAttrs(),
		Format: "$memref '[' $indices ']' attr-dict ':' type($memref)",
		Verify: func(op *ir.Op) error { return VerifyIndices(op, 0) }, Fold: SkipCast,
	}, {
		Name: Store, Summary: "Writes an element.",
		Operands: dialect.Values(element("value"), buffer("memref", dialect.MemRef, ir.Writes), indices),
		Attrs:    AccessAttrs(),
		Format:   "$value ',' $memref '[' $indices ']' attr-dict ':' type($memref)",
		Verify:   func(op *ir.Op) error { return VerifyIndices(op, 1) }, Fold: SkipCast,
	}, {
		Name: Copy, Summary: "Copies all elements to a buffer of the same shape.",
		Operands: dialect.Values(buffer("source", dialect.AnyMemRef, ir.Reads), buffer("target", dialect.AnyMemRef, ir.Writes)),
		Traits:   ir.SameShape,
		Format:   "$source ',' $target attr-dict ':' type($source) 'to' type($target)",
		Verify:   verifyCopy, Fold: foldCopy, Canonicalize: []ir.Pattern{eraseIdleCopy},
	}, {
		Name: AtomicRMW, Summary: "Combines an element with a value in one step, and gives the old element.",
		Operands: dialect.Values(element("value"), updated, indices), Results: dialect.Values(element("result")),
		Attrs:  dialect.Attrs(dialect.Attr(Kind, dialect.IntEnum(arith.AtomicKinds, ir.I64))),
		Format: "$kind $value ',' $memref '[' $indices ']' attr-dict ':' '(' type($value) ',' type($memref) ')' '->' type($result)",
		Verify: verifyAtomicRMW, Fold: SkipCast,
	}, {
		Name: GenericAtomicRMW, Summary: "Replaces an element in one step with what its region makes of it.",
		Operands: dialect.Values(updated, indices), Results: dialect.Values(element("result")),
		Regions: dialect.Body("atomic_body"), ImplicitTerminator: AtomicYield,
		Format: "$memref '[' $indices ']' ':' type($memref) $atomic_body attr-dict",
		Verify: verifyGenericAtomicRMW,
	}, {
		Name: AtomicYield, Summary: "Gives the new element of an atomic update.",
		Operands: dialect.Values(dialect.One("result", nil)),
		Traits:   ir.Pure | ir.Terminator | ir.ReturnLike, Parents: []ir.OpName{GenericAtomicRMW},
		Format: "$result attr-dict ':' type($result)",
		Verify: func(op *ir.Op) error {
			return dialect.VerifyTypes(op, "operands", op.Operands(), op.Parent().ResultTypes())
		},
	}, {
		Name: Prefetch, Summary: "Hints that an element will soon be read or written.",
		Operands: dialect.Values(buffer("memref", dialect.MemRef, ir.Writes), indices),
		Attrs: dialect.Attrs(dialect.Attr("isWrite", dialect.BoolAttr), dialect.Attr("localityHint", locality),
			dialect.Attr("isDataCache", dialect.BoolAttr)),
		Format: "$memref '[' $indices ']' ',' custom<Access>($isWrite) ',' 'locality' '<' $localityHint '>' ',' " +
			"custom<Cache>($isDataCache) attr-dict ':' type($memref)",
		Syntax: &asm.OpSyntax{Directives: asm.Directives{"Access": choice("write", "read"), "Cache": choice("data", "instr")}},
		Verify: func(op *ir.Op) error { return VerifyIndices(op, 0) }, Fold: SkipCast,
	}, {
		Name: DMAStart, Summary: "Starts a copy that runs alongside the program.",
		Operands: dialect.Values(dialect.Variadic("values", nil)), Effects: ir.Reads | ir.Writes,
		Syntax: &asm.OpSyntax{Parse: parseDMAStart, Print: printDMAStart}, Verify: verifyDMAStart, Fold: SkipCast,
	}, {
		Name: DMAWait, Summary: "Waits for the copy that has a tag.",
		Operands: dialect.Values(buffer("tagMemRef", dialect.MemRef, ir.Reads|ir.Writes), indexList("tagIndices"),
			dialect.One("numElements", dialect.Index)),
		Format: "$tagMemRef '[' $tagIndices ']' ',' $numElements attr-dict ':' type($tagMemRef)",
		Verify: func(op *ir.Op) error { return verifyRank(op, op.Operand(0).Type(), op.NumOperands()-2) }, Fold: SkipCast,
	}}
}

func viewOps() []ir.OpDef {
	source := dialect.One("source", dialect.AnyMemRef)
	dest := dialect.Values(dialect.One("dest", dialect.AnyMemRef))
	stridedResult := dialect.Values(dialect.One("result", strided))
	const sourceToDest = "$source attr-dict ':' type($source) 'to' type($dest)"
	sliced := func(source ir.ValueDef) []ir.ValueDef {
		return dialect.Values(source, indexList("offsets"), indexList("sizes"), indexList("strides"))
	}
	sliceNumbers := dialect.Attrs(dialect.Attr(staticOffsets, dialect.DenseI64Array),
		dialect.Attr(staticSizes, dialect.DenseI64Array), dialect.Attr(staticStrides, dialect.DenseI64Array))
	groups := dialect.Attr(reassociation, dialect.ArrayOf(dialect.I64Array))
	return []ir.OpDef{{
		Name: Cast, Summary: "Adds or drops what a type says of rank, sizes and layout.",
		Operands: dialect.Values(source), Results: dest, Traits: ir.Pure, Format: sourceToDest,
		ResultName: dialect.Named("cast"), Verify: verifyCast, Fold: foldCast,
	}, {
		Name: MemorySpaceCast, Summary: "The same buffer as seen from another memory space.",
		Operands: dialect.Values(source), Results: dest, Traits: ir.Pure, Format: sourceToDest,
		ResultName: dialect.Named("memspacecast"), Verify: verifyMemorySpaceCast, Fold: foldMemorySpaceCast,
	}, {
		Name: SubView, Summary: "A box inside a memref, perhaps without some dimensions of size 1.",
		Operands: sliced(dialect.One("source", strided)), Results: stridedResult, Attrs: sliceNumbers, Traits: ir.Pure,
		Format: "$source '' custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes) " +
			"custom<DynamicIndexList>($strides, $static_strides) attr-dict ':' type($source) 'to' type($result)",
		ResultName: dialect.Named("subview"), Verify: verifySubView, Fold: foldSubView,
		Canonicalize: []ir.Pattern{makeSubViewStatic, subViewBeforeCast, dropWholeSubView},
	}, {
		Name: ReinterpretCast, Summary: "The allocation of a memref, with a new offset, sizes and strides.",
		Operands: sliced(source), Results: stridedResult, Attrs: sliceNumbers, Traits: ir.Pure,
		Format: "$source 'to' 'offset' '' ':' custom<DynamicIndexList>($offsets, $static_offsets) " +
			"'' ',' 'sizes' '' ':' custom<DynamicIndexList>($sizes, $static_sizes) " +
			"'' ',' 'strides' '' ':' custom<DynamicIndexList>($strides, $static_strides) attr-dict ':' type($source) 'to' type($result)",
		ResultName: dialect.Named("reinterpret_cast"), Verify: verifyReinterpretCast, Fold: foldReinterpretCast,
		Canonicalize: []ir.Pattern{reinterpretMetadataSource, makeReinterpretStatic},
	}, {
		Name: ExpandShape, Summary: "Splits each dimension into a group.",
		Operands: dialect.Values(dialect.One("src", strided), indexList("output_shape")), Results: stridedResult,
		Attrs: dialect.Attrs(groups, dialect.Attr(staticOutputShape, dialect.DenseI64Array)), Traits: ir.Pure,
		Format: "$src $reassociation 'output_shape' custom<DynamicIndexList>($output_shape, $static_output_shape) " +
			"attr-dict ':' type($src) 'into' type($result)",
		ResultName: dialect.Named("expand_shape"), Verify: verifyExpandShape, Fold: foldRegrouping,
		Canonicalize: []ir.Pattern{mergeRegroupings, expandBeforeCast},
	}, {
		Name: CollapseShape, Summary: "Merges each group of dimensions into one.",
		Operands: dialect.Values(dialect.One("src", strided)), Results: stridedResult, Attrs: dialect.Attrs(groups), Traits: ir.Pure,
		Format:     "$src $reassociation attr-dict ':' type($src) 'into' type($result)",
		ResultName: dialect.Named("collapse_shape"), Verify: verifyCollapseShape, Fold: foldRegrouping,
		Canonicalize: []ir.Pattern{mergeRegroupings, collapseBeforeCast},
	}, {
		Name: Reshape, Summary: "The same elements in a shape that another buffer holds.",
		Operands: dialect.Values(source, buffer("shape", oneDimensional(dialect.SignlessOrIndex), ir.Reads)),
		Results:  dialect.Values(dialect.One("result", dialect.AnyMemRef)),
		Format:   "$source '(' $shape ')' attr-dict ':' functional-type(operands, results)",
		Verify:   verifyReshape, ResultName: dialect.Named("reshape"),
	}, {
		Name: Transpose, Summary: "The same elements with the dimensions in another order.",
		Operands: dialect.Values(dialect.One("in", strided)), Results: stridedResult,
		Attrs: dialect.Attrs(dialect.Attr(Permutation, dialect.AffineMapAttr)), Traits: ir.Pure,
		Format:     "$in custom<Permutation>($permutation) attr-dict ':' type($in) 'to' type($result)",
		Syntax:     &asm.OpSyntax{Directives: asm.Directives{"Permutation": {Parse: parsePermutation, Print: printPermutation}}},
		ResultName: dialect.Named("transpose"), Verify: verifyTranspose, Fold: foldTranspose,
	}, {
		Name: View, Summary: "Part of a buffer of bytes, as elements of any type.",
		Operands: dialect.Values(dialect.One("source", oneDimensional(dialect.I8)), dialect.One("byte_shift", dialect.Index), indexList("sizes")),
		Results:  dialect.Values(dialect.One("result", dialect.MemRef)), Traits: ir.Pure,
		Format:     "$source '[' $byte_shift ']' '' '[' $sizes ']' attr-dict ':' type($source) 'to' type($result)",
		ResultName: dialect.Named("view"), Verify: verifyView, Fold: foldView,
		Canonicalize: []ir.Pattern{makeSizesStatic, viewBeforeCast},
	}, {
		Name: AssumeAlignment, Summary: "Promises that a memref's address is a multiple of a power of two.",
		Operands: dialect.Values(dialect.One("memref", dialect.MemRef)), Results: dialect.Values(dialect.SameAs("result", "memref")),
		Attrs:  dialect.Attrs(dialect.Attr(Alignment, dialect.PowerOfTwo(dialect.I32Attr))),
		Traits: ir.Pure, Format: "$memref ',' $alignment attr-dict ':' type($memref)",
		ResultName: dialect.Named("assume_align"), Fold: foldAssumeAlignment,
	}, {
		Name: DistinctObjects, Summary: "Promises that some memrefs do not overlap.",
		Operands: dialect.Values(dialect.Variadic("memrefs", dialect.MemRef)),
		Results:  dialect.Values(ir.ValueDef{Name: "distinct", Arity: ir.Variadic, TypeFrom: "memrefs"}),
		Traits:   ir.Pure, Format: "$memrefs attr-dict ':' type($memrefs)", Verify: verifyDistinctObjects,
	}}
}

func queryOps() []ir.OpDef {
	index := dialect.Values(dialect.One("result", dialect.Index))
	hasDims := dialect.TypeWhere("a memref whose rank is not 0", func(t *ir.Type) bool { return t.IsMemRef() && (!t.IsRanked() || t.Rank() > 0) })
	const sourceToResults = "$source ':' type($source) '->' type(results) attr-dict"
	return []ir.OpDef{{
		Name: Dim, Summary: "The size of a dimension.",
		Operands: dialect.Values(dialect.One("source", hasDims), dialect.One("index", dialect.Index)), Results: index,
		Traits: ir.NoEffects, Format: "attr-dict $source ',' $index ':' type($source)",
		ResultName: dialect.Named("dim"), Fold: foldDim, Canonicalize: []ir.Pattern{loadDimOfReshape},
		Interfaces: []ir.Interface{dialect.SpeculatableIf(isDimInRange)},
	}, {
		Name: Rank, Summary: "The number of dimensions.",
		Operands: dialect.Values(dialect.One("memref", dialect.AnyMemRef)), Results: index,
		Traits: ir.Pure, Format: "$memref attr-dict ':' type($memref)", Fold: foldRank,
	}, {
		Name: ExtractAlignedPointer, Summary: "The address of a memref's allocation, before its offset.",
		Operands: dialect.Values(dialect.One("source", dialect.AnyMemRef)), Results: index,
		Traits: ir.Pure, Format: sourceToResults, ResultName: dialect.Named("intptr"),
	}, {
		Name: ExtractMetadata, Summary: "The allocation, offset, sizes and strides of a memref.",
		Operands: dialect.Values(dialect.One("source", strided)),
		Results: dialect.Values(dialect.One("base_buffer", strided), dialect.One("offset", dialect.Index),
			indexList("sizes"), indexList("strides")),
		Traits: ir.Pure | ir.SameVariadicSize, Format: sourceToResults, ResultName: metadataName,
		Canonicalize: []ir.Pattern{UseKnownMetadata},
		Verify: func(op *ir.Op) error {
			return dialect.VerifyTypes(op, "results", op.Results(), metadataTypes(op.Operand(0).Type()))
		},
	}}
}

func metadataName(op *ir.Op, i int) string {
	switch i {
	case 0:
		return "base_buffer"
	case 1:
		return "offset"
	case 2:
		return "sizes"
	case 1 + op.NumResults()/2:
		return "strides"
	}
	return ""
}
