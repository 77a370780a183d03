package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func compositeOps(t *table) {
	indices := dialect.Attrs(dialect.Attr("indices", dialect.I32Array))
	t.add(ir.OpDef{
		Name: CompositeConstruct, Summary: "Makes a composite from its members, or a vector from shorter ones.",
		Operands: dialect.Values(dialect.Variadic("constituents", anyType)), Results: dialect.Values(dialect.One("result", composite)),
		Traits: ir.Pure, Format: "$constituents attr-dict ':' '(' type(operands) ')' '->' type($result)",
		Verify: verifyConstruct,
	}, ir.OpDef{
		Name: CompositeExtract, Summary: "A member of a composite.",
		Operands: dialect.Values(dialect.One("composite", composite)), Results: dialect.Values(dialect.One("component", anyType)), Attrs: indices,
		Traits: ir.Pure, Format: "$composite '' $indices attr-dict ':' type($composite)",
		InferTypes: inferExtracted,
		Verify:     func(op *ir.Op) error { return verifyPath(op, op.Operand(0).Type(), op.Type()) },
		Fold:       foldExtract,
	}, ir.OpDef{
		Name: CompositeInsert, Summary: "A composite with one member replaced.",
		Operands: dialect.Values(dialect.One("object", anyType), dialect.One("composite", composite)), Results: dialect.Values(dialect.SameAs("result", "composite")), Attrs: indices,
		Traits: ir.Pure, Format: "$object ',' $composite '' $indices attr-dict ':' type($object) 'into' type($composite)",
		Verify: func(op *ir.Op) error { return verifyPath(op, op.Type(), op.Operand(0).Type()) },
	}, ir.OpDef{
		Name: VectorExtractDynamic, Summary: "The element of a vector that a value selects.",
		Operands: dialect.Values(dialect.One("vector", vector), dialect.One("index", integer)), Results: dialect.Values(dialect.Derived("result", "vector", ElemType)),
		Traits: ir.Pure, Format: "$vector '[' $index ']' attr-dict ':' type($vector) ',' type($index)",
	}, ir.OpDef{
		Name: VectorInsertDynamic, Summary: "A vector with the element that a value selects replaced.",
		Operands: dialect.Values(dialect.One("vector", vector), dialect.Derived("component", "vector", ElemType), dialect.One("index", integer)),
		Results:  dialect.Values(dialect.SameAs("result", "vector")),
		Traits:   ir.Pure, Format: "$component ',' $vector '[' $index ']' attr-dict ':' type($vector) ',' type($index)",
	}, ir.OpDef{
		Name: VectorShuffle, Summary: "A vector of elements picked from two others.",
		Operands: dialect.Values(dialect.One("vector1", vector), dialect.One("vector2", vector)), Results: dialect.Values(dialect.One("result", vector)),
		Attrs:  dialect.Attrs(dialect.Attr("components", dialect.I32Array)),
		Traits: ir.Pure, Format: "attr-dict $components $vector1 ',' $vector2 ':' type($vector1) ',' type($vector2) '->' type($result)",
		Verify: verifyShuffle,
	})
}

func verifyConstruct(op *ir.Op) error {
	t, want, have := op.Type(), NumMembers(op.Type()), int64(0)
	if t.Is(CoopMatrixName) {
		want = 1
	}
	for i := range op.NumOperands() {
		part := op.Operand(i).Type()
		if t.IsVector() {
			have, part = have+part.NumElements(), part.ElemOrSelf()
		} else {
			have++
		}
		if member := MemberType(t, int64(i)); member != nil && member != part {
			return op.Errorf("operand #%d must be of '%v', not of '%v'", i, member, part)
		}
	}
	if have != want {
		return op.Errorf("needs %d members for '%v', but has %d", want, t, have)
	}
	return nil
}

// typeAtPath returns the type of the member that a list of indices leads to, or nil.
func typeAtPath(t *ir.Type, path *ir.Attr) *ir.Type {
	if path.Len() == 0 {
		return nil
	}
	for _, index := range path.Elems() {
		if index.Kind() != ir.IntAttrKind {
			return nil
		}
		t = MemberType(t, index.Int())
	}
	return t
}

func badPath(op *ir.Op, whole *ir.Type) error {
	return op.Errorf("has the indices %v, which lead to no member of '%v'", op.Attr("indices"), whole)
}

func inferExtracted(op *ir.Op) ([]*ir.Type, error) {
	whole := op.Operand(0).Type()
	if t := typeAtPath(whole, op.Attr("indices")); t != nil {
		return []*ir.Type{t}, nil
	}
	return nil, badPath(op, whole)
}

func verifyPath(op *ir.Op, whole, member *ir.Type) error {
	switch want := typeAtPath(whole, op.Attr("indices")); want {
	case member:
		return nil
	case nil:
		return badPath(op, whole)
	default:
		return op.Errorf("names a member of type '%v', not '%v'", want, member)
	}
}

func verifyShuffle(op *ir.Op) error {
	a, b, components := op.Operand(0).Type(), op.Operand(1).Type(), op.Attr("components")
	if a.Elem() != b.Elem() || a.Elem() != op.Type().Elem() {
		return op.Errorf("needs one element type for its operands and its result")
	}
	if int64(components.Len()) != op.Type().NumElements() {
		return op.Errorf("picks %d components for a result of %d", components.Len(), op.Type().NumElements())
	}
	for _, c := range components.Elems() {
		if limit := a.NumElements() + b.NumElements(); c.Int() < -1 || c.Int() >= limit {
			return op.Errorf("picks component %d; it must be below %d, or -1 for an undefined one", c.Int(), limit)
		}
	}
	return nil
}

func matrixOps(t *table) {
	product := func(left string, leftRule *ir.TypeRule, right string, rightRule, result *ir.TypeRule) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One(left, leftRule), dialect.One(right, rightRule)), Results: dialect.Values(dialect.One("result", result)),
			Traits: ir.Pure, Format: "operands attr-dict ':' type($" + left + ") ',' type($" + right + ") '->' type($result)",
			Verify: verifyProduct,
		}
	}
	t.family(product("leftmatrix", matrix, "rightmatrix", matrix, matrix), op(MatrixTimesMatrix, "The product of two matrices."))
	t.family(product("matrix", matrix, "vector", floatVector, floatVector), op(MatrixTimesVector, "The product of a matrix and a column."))
	t.family(product("vector", floatVector, "matrix", matrix, floatVector), op(VectorTimesMatrix, "The product of a row and a matrix."))
	t.add(ir.OpDef{
		Name: MatrixTimesScalar, Summary: "Scales a matrix or a cooperative matrix.",
		Operands: dialect.Values(dialect.One("matrix", dialect.AnyOf(matrix, coopMatrix)),
			ir.ValueDef{Name: "scalar", Type: float, TypeFrom: "matrix", Derive: func(t *ir.Type) *ir.Type { return lane(ElemType(t)) }}),
		Results: dialect.Values(dialect.SameAs("result", "matrix")),
		Traits:  ir.Pure, Format: "operands attr-dict ':' type($matrix) ',' type($scalar)",
	}, ir.OpDef{
		Name: Transpose, Summary: "Swaps the rows and columns of a matrix.",
		Operands: dialect.Values(dialect.One("matrix", matrix)), Results: dialect.Values(dialect.Derived("result", "matrix", transposed)),
		Traits: ir.Pure, Format: "operands attr-dict ':' type($matrix) '->' type($result)",
	})
}

type matrixShape struct {
	rows, columns int64
	elem          *ir.Type
}

// shapeOf takes a vector as one row or as one column.
func shapeOf(t *ir.Type, asRow bool) matrixShape {
	switch {
	case t.Is(MatrixName):
		return matrixShape{ElemType(t).NumElements(), NumMembers(t), ElemType(t).Elem()}
	case asRow:
		return matrixShape{1, t.NumElements(), t.Elem()}
	}
	return matrixShape{t.NumElements(), 1, t.Elem()}
}

func transposed(t *ir.Type) *ir.Type {
	if !t.Is(MatrixName) {
		return nil
	}
	s := shapeOf(t, false)
	return MatrixType(ir.Vector(s.elem, s.columns), s.rows)
}

func verifyProduct(op *ir.Op) error {
	left, right := op.Operand(0).Type(), op.Operand(1).Type()
	a, b := shapeOf(left, true), shapeOf(right, false)
	if a.columns != b.rows || a.elem != b.elem || shapeOf(op.Type(), left.IsVector()) != (matrixShape{a.rows, b.columns, a.elem}) {
		return op.Errorf("cannot multiply '%v' by '%v' to give '%v'", left, right, op.Type())
	}
	return nil
}

func cooperativeMatrixOps(t *table) {
	access := dialect.Attrs(enumAttr[spec.CooperativeMatrixLayout]("matrix_layout"),
		optional(enumAttr[spec.MemoryAccess]("memory_operand")), alignmentAttr("alignment"))
	const tail = "$stride ',' $matrix_layout (',' $memory_operand^)? (',' $alignment^)? attr-dict ':' type(operands)"
	t.add(ir.OpDef{
		Name: KHRCooperativeMatrixLength, Summary: "How many elements of a cooperative matrix one invocation holds.",
		Attrs: dialect.Attrs(dialect.Attr("cooperative_matrix_type", dialect.TypeAttrOf(coopMatrix))), Results: dialect.Values(dialect.One("result", dialect.I32)),
		Traits: ir.Pure, Format: "attr-dict ':' $cooperative_matrix_type",
	}, ir.OpDef{
		Name: KHRCooperativeMatrixLoad, Summary: "Reads a cooperative matrix from memory.",
		Operands: dialect.Values(dialect.One("pointer", pointer), dialect.One("stride", integer)), Results: dialect.Values(dialect.One("result", coopMatrix)), Attrs: access,
		Format: "$pointer ',' " + tail + " '->' type($result)",
		Verify: func(op *ir.Op) error { return verifyMatrixAccess(op, spec.MemoryAccessMakePointerAvailable) },
	}, ir.OpDef{
		Name: KHRCooperativeMatrixStore, Summary: "Writes a cooperative matrix to memory.",
		Operands: dialect.Values(dialect.One("pointer", pointer), dialect.One("object", coopMatrix), dialect.One("stride", integer)), Attrs: access,
		Format: "$pointer ',' $object ',' " + tail,
		Verify: func(op *ir.Op) error { return verifyMatrixAccess(op, spec.MemoryAccessMakePointerVisible) },
	}, ir.OpDef{
		Name: KHRCooperativeMatrixMulAdd, Summary: "a·b + c for cooperative matrices.",
		Operands: dialect.Values(dialect.One("a", coopMatrix), dialect.One("b", coopMatrix), dialect.One("c", coopMatrix)), Results: dialect.Values(dialect.SameAs("result", "c")),
		Attrs:  dialect.Attrs(optional(enumAttr[spec.CooperativeMatrixOperands]("matrix_operands"))),
		Traits: ir.Pure, Format: "$a ',' $b ',' $c (',' $matrix_operands^)? attr-dict ':' type($a) ',' type($b) '->' type($c)",
		Verify: verifyMulAdd,
	})
}

func verifyMatrixAccess(op *ir.Op, forbidden spec.MemoryAccess) error {
	if t := Pointee(op.Operand(0).Type()); !scalars.Allows(t) {
		return op.Errorf("needs a pointer to a scalar or a vector, not to '%v'", t)
	}
	if EnumOf[spec.MemoryAccess](op.Attr("memory_operand"))&forbidden != 0 {
		return op.Errorf("cannot have the memory operand %v", forbidden)
	}
	return verifyAlignment(op, "memory_operand", "alignment")
}

func verifyMulAdd(op *ir.Op) error {
	a, b, c := CoopMatrixOf(op.Operand(0).Type()), CoopMatrixOf(op.Operand(1).Type()), CoopMatrixOf(op.Type())
	switch {
	case a.Use != spec.CooperativeMatrixUseMatrixA || b.Use != spec.CooperativeMatrixUseMatrixB || c.Use != spec.CooperativeMatrixUseMatrixAcc:
		return op.Errorf("needs operands of the uses MatrixA, MatrixB and MatrixAcc, not %v, %v and %v", a.Use, b.Use, c.Use)
	case a.Scope != b.Scope || a.Scope != c.Scope:
		return op.Errorf("needs operands of one scope, not %v, %v and %v", a.Scope, b.Scope, c.Scope)
	case a.Rows != c.Rows || b.Columns != c.Columns || a.Columns != b.Rows:
		return op.Errorf("cannot add the product of %dx%d and %dx%d to %dx%d", a.Rows, a.Columns, b.Rows, b.Columns, c.Rows, c.Columns)
	case op.Attr("matrix_operands") != nil && !(a.Elem.IsInteger() && b.Elem.IsInteger() && c.Elem.IsInteger()):
		return op.Errorf("takes 'matrix_operands' only for matrices of integers")
	}
	return nil
}
