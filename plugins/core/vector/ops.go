package vector

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the vector dialect.
var Dialect = &ir.Dialect{Name: "vector", Summary: "Building, rearranging, reducing, loading and storing vectors.",
	Ops: ops, Attrs: attrs, Materialize: arith.Materialize, Partial: true}

func attrs() []ir.TermDef {
	kinds := CombiningKinds("CombiningKind")
	marks := dialect.Cases("PrintPunctuation", "no_punctuation", "newline", "comma", "open", "close")
	return []ir.TermDef{dialect.EnumDef(KindAttr, kinds, "'<' $value '>'"), dialect.EnumDef(PunctuationAttr, marks, "'<' $value '>'")}
}

func ops() []ir.OpDef {
	vector := func(name string) ir.ValueDef { return dialect.One(name, dialect.Vector) }
	hasRank := dialect.TypeWhere("a vector whose rank is not 0", func(t *ir.Type) bool { return t.IsVector() && t.Rank() > 0 })
	fixed := dialect.TypeWhere("a vector that is not scalable", func(t *ir.Type) bool { return t.IsVector() && !t.IsScalable() })
	floats := dialect.Holding(dialect.Vector, dialect.Float)
	printable := dialect.TypeWhere("a scalar or a vector", func(t *ir.Type) bool { return t.IsScalar() || t.IsVector() })
	steps := dialect.TypeWhere("a vector of index of rank 1", func(t *ir.Type) bool { return t.IsVector() && t.Rank() == 1 && t.Elem() == ir.Index })
	source, result := dialect.Values(vector("source")), dialect.Values(vector("result"))
	indices, position := dialect.Variadic("indices", dialect.Index), dialect.Variadic("dynamic_position", dialect.Index)
	numbers := func(name string) []ir.AttrDef { return dialect.Attrs(dialect.Attr(name, dialect.DenseI64Array)) }
	offsets, strides := dialect.Attr(Offsets, dialect.I64Array), dialect.Attr(Strides, dialect.I64Array)
	const sourceToResult = "$source attr-dict ':' type($source) 'to' type($result)"
	return []ir.OpDef{{
		Name: Broadcast, Summary: "Repeats a scalar or a vector along new leading dimensions, and along those of size 1.",
		Operands: dialect.Values(dialect.One("source", nil)), Results: result, Traits: ir.Pure, Format: sourceToResult,
		Verify: verifyBroadcast, Fold: foldBroadcast, Canonicalize: []ir.Pattern{mergeBroadcasts},
	}, {
		Name: Extract, Summary: "The element or the smaller vector at a position.",
		Operands: dialect.Values(vector("source"), position), Results: dialect.Values(dialect.One("result", nil)),
		Attrs: numbers(StaticPosition), Traits: ir.Pure,
		Format: "$source '' custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict ':' type($result) 'from' type($source)",
		Verify: func(op *ir.Op) error { return verifyPosition(op, op.Operand(0).Type(), op.Type()) }, Fold: foldExtract,
		Canonicalize: []ir.Pattern{extractOfBroadcast, extractOfShapeCast, extractOfElements},
	}, {
		Name: Insert, Summary: "A vector with the element or the smaller vector at a position replaced.",
		Operands: dialect.Values(dialect.One("valueToStore", nil), vector("dest"), position),
		Results:  dialect.Values(dialect.SameAs("result", "dest")), Attrs: numbers(StaticPosition), Traits: ir.Pure,
		Format: "$valueToStore ',' $dest custom<DynamicIndexList>($dynamic_position, $static_position) " +
			"attr-dict ':' type($valueToStore) 'into' type($dest)",
		Verify: func(op *ir.Op) error { return verifyPosition(op, op.Type(), op.Operand(0).Type()) }, Fold: foldInsert,
		Canonicalize: []ir.Pattern{insertToBroadcast, insertIntoSplat, insertsToElements},
	}, {
		Name: FromElements, Summary: "A vector of the operands, in row-major order.",
		Operands: dialect.Values(ir.ValueDef{Name: "elements", Arity: ir.Variadic, TypeFrom: "dest", Derive: (*ir.Type).Elem}),
		Results:  dialect.Values(dialect.One("dest", fixed)), Traits: ir.Pure,
		Format: "$elements attr-dict ':' type($dest)",
		Verify: verifyFromElements, Fold: foldFromElements, Canonicalize: []ir.Pattern{elementsToBroadcast, elementsToShapeCast},
	}, {
		Name: ToElements, Summary: "The elements of a vector, in row-major order.",
		Operands: source, Results: dialect.Values(dialect.Variadic("elements", nil)),
		Traits: ir.Pure, Format: "$source attr-dict ':' type($source)", InferTypes: elementTypes,
		Verify: verifyToElements, Fold: foldToElements, Canonicalize: []ir.Pattern{elementsOfBroadcast},
	}, {
		Name: Shuffle, Summary: "Picks rows from two vectors laid end to end.",
		Operands: dialect.Values(dialect.One("v1", fixed), dialect.One("v2", fixed)), Results: result,
		Attrs: numbers(Mask), Traits: ir.Pure, InferTypes: shuffleTypes,
		Format: "$v1 ',' $v2 $mask attr-dict ':' type($v1) ',' type($v2)",
		Verify: verifyShuffle, Fold: foldShuffle, Canonicalize: []ir.Pattern{shuffleOfSplats, shuffleToInterleave, shuffleToBroadcast},
	}, {
		Name: Interleave, Summary: "Alternates the elements of two vectors along their last dimension.",
		Operands: dialect.Values(vector("lhs"), dialect.SameAs("rhs", "lhs")),
		Results:  dialect.Values(dialect.Derived("result", "lhs", doubled)), Traits: ir.Pure,
		Format: "$lhs ',' $rhs attr-dict ':' type($lhs) '->' type($result)",
	}, {
		Name: Deinterleave, Summary: "The even and the odd elements along a vector's last dimension.",
		Operands: dialect.Values(dialect.One("source", dialect.TypeWhere("a vector whose last size is even",
			func(t *ir.Type) bool { return halved(t) != nil }))),
		Results: dialect.Values(dialect.Derived("res1", "source", halved), dialect.SameAs("res2", "res1")), Traits: ir.Pure,
		Format:     "$source attr-dict ':' type($source) '->' type($res1)",
		ResultName: func(_ *ir.Op, i int) string { return [...]string{"res1", "res2"}[i] },
	}, {
		Name: BitCast, Summary: "The same bits as elements of another type, regrouped along the last dimension.",
		Operands: source, Results: result, Traits: ir.Pure, Format: sourceToResult, Verify: verifyBitCast, Fold: foldBitCast,
	}, {
		Name: ShapeCast, Summary: "The same elements, in row-major order, in another shape.",
		Operands: source, Results: result, Traits: ir.Pure, Format: sourceToResult,
		Verify: verifyShapeCast, Fold: foldShapeCast, Canonicalize: []ir.Pattern{shapeCastOfBroadcast, shapeCastOfElements},
	}, {
		Name: Transpose, Summary: "The same elements with the dimensions in another order.",
		Operands: source, Results: result, Attrs: numbers(Permutation), Traits: ir.Pure,
		Format: "$source ',' $permutation attr-dict ':' type($source) 'to' type($result)",
		Verify: verifyTranspose, Fold: foldTranspose,
		Canonicalize: []ir.Pattern{transposeOfShapeCast, mergeTransposes, transposeOfElements, transposeOfBroadcast},
	}, {
		Name: ExtractStridedSlice, Summary: "A box inside a vector.",
		Operands: dialect.Values(dialect.One("source", hasRank)), Results: result,
		Attrs: dialect.Attrs(offsets, dialect.Attr(Sizes, dialect.I64Array), strides), Traits: ir.Pure, Format: sourceToResult,
		Verify: verifyExtractSlice, Fold: foldExtractSlice, Canonicalize: []ir.Pattern{sliceOfBroadcast, sliceToExtract},
	}, {
		Name: InsertStridedSlice, Summary: "A vector with a box inside it replaced.",
		Operands: dialect.Values(dialect.One("valueToStore", hasRank), dialect.One("dest", hasRank)),
		Results:  dialect.Values(dialect.SameAs("result", "dest")), Attrs: dialect.Attrs(offsets, strides), Traits: ir.Pure,
		Format: "$valueToStore ',' $dest attr-dict ':' type($valueToStore) 'into' type($dest)",
		Verify: verifyInsertSlice, Fold: foldInsertSlice, Canonicalize: []ir.Pattern{insertIntoSplat, reinsertSlice, insertConstantSlice},
	}, {
		Name: FMA, Summary: "Multiplies and adds, element by element, rounding once.",
		Operands: dialect.Values(dialect.One("lhs", floats), dialect.One("rhs", nil), dialect.One("acc", nil)),
		Results:  result, Traits: ir.Pure | ir.SameType | ir.Elementwise,
		Format: "$lhs ',' $rhs ',' $acc attr-dict ':' type($lhs)",
	}, {
		Name: Reduction, Summary: "Combines the elements of a vector, and a start value if there is one.",
		Operands: dialect.Values(vector("vector"), ir.ValueDef{Name: "acc", Arity: ir.Optional, TypeFrom: "dest"}),
		Results:  dialect.Values(dialect.Derived("dest", "vector", (*ir.Type).Elem)),
		Attrs:    dialect.Attrs(dialect.Attr("kind", dialect.AttrNamed(KindAttr)), arith.FastMathDef()), Traits: ir.Pure,
		Format: "$kind ',' $vector (',' $acc^)?" + arith.FastMathFormat + "attr-dict ':' type($vector) 'into' type($dest)",
		Verify: verifyReduction, Canonicalize: []ir.Pattern{reduceOneElement},
	}, {
		Name: Step, Summary: "The vector 0, 1, 2 and so on.",
		Results: dialect.Values(dialect.One("result", steps)), Traits: ir.Pure, Format: "attr-dict ':' type($result)",
		Canonicalize: []ir.Pattern{decideStepComparisons},
	}, {
		Name: Load, Summary: "Reads a vector of neighbouring elements.",
		Operands: dialect.Values(dialect.WithEffects(dialect.One("base", dialect.MemRef), ir.Reads), indices),
		Results:  result, Attrs: memref.AccessAttrs(),
		Format: "$base '[' $indices ']' attr-dict ':' type($base) ',' type($result)",
		Verify: func(op *ir.Op) error { return verifyAccess(op, 0, op.Type()) }, Fold: foldAccess,
	}, {
		Name: Store, Summary: "Writes a vector to neighbouring elements.",
		Operands: dialect.Values(vector("valueToStore"), dialect.WithEffects(dialect.One("base", dialect.MemRef), ir.Writes), indices),
		Attrs:    memref.AccessAttrs(),
		Format:   "$valueToStore ',' $base '[' $indices ']' attr-dict ':' type($base) ',' type($valueToStore)",
		Verify:   func(op *ir.Op) error { return verifyAccess(op, 1, op.Operand(0).Type()) }, Fold: foldAccess,
	}, {
		Name: Print, Summary: "Writes a value and punctuation, or a string, to the standard output.",
		Operands: dialect.Values(dialect.Optional("source", printable)),
		Attrs: dialect.Attrs(dialect.DefaultAttr("punctuation", dialect.AttrNamed(PunctuationAttr), dialect.EnumAttr(PunctuationAttr, NewLine)),
			dialect.OptionalAttr(StringLiteral, dialect.StringAttr)),
		Effects: ir.Writes, Verify: verifyPrint,
		Format: "($source^ ':' type($source))? oilist('str' $stringLiteral | 'punctuation' $punctuation) attr-dict",
	}}
}

func withLastSize(t *ir.Type, size int64) *ir.Type {
	shape := slices.Clone(t.Shape())
	shape[len(shape)-1] = size
	return ir.ScalableVector(t.Elem(), shape, t.ScalableDims())
}

func doubled(t *ir.Type) *ir.Type {
	if !t.IsVector() {
		return nil
	}
	if t.Rank() == 0 {
		return ir.Vector(t.Elem(), 2)
	}
	return withLastSize(t, 2*RowLength(t))
}

func halved(t *ir.Type) *ir.Type {
	if !t.IsVector() || RowLength(t)%2 != 0 {
		return nil
	}
	return withLastSize(t, RowLength(t)/2)
}
