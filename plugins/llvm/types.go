package llvm

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the dialect's types.
const (
	PointerType  = "llvm.ptr"
	ArrayType    = "llvm.array"
	StructType   = "llvm.struct"
	FunctionType = "llvm.func"
	VoidType     = "llvm.void"
	TokenType    = "llvm.token"
	LabelType    = "llvm.label"
	MetadataType = "llvm.metadata"
)

// The types that need no argument.
var (
	// Ptr is a pointer into address space 0.
	Ptr  = Pointer(0)
	Void = ir.DialectType(VoidType)
)

// Pointer returns the pointer type of an address space.
func Pointer(space int64) *ir.Type { return ir.DialectType(PointerType, ir.I64Attr(space)) }

// AddressSpace returns the address space of a pointer type.
func AddressSpace(t *ir.Type) int64 { return t.Param(0).Int() }

// Array returns !llvm.array<length x elem>.
func Array(length int64, elem *ir.Type) *ir.Type {
	return ir.DialectType(ArrayType, ir.I64Attr(length), ir.TypeAttr(elem))
}

// ArrayParts returns the length and the element type of an array type.
func ArrayParts(t *ir.Type) (length int64, elem *ir.Type) {
	return t.Param(0).Int(), t.Param(1).TypeValue()
}

// Struct returns the unnamed, unpacked struct type with these fields.
func Struct(fields ...*ir.Type) *ir.Type {
	return ir.DialectType(StructType, ir.TypeAttr(ir.Tuple(fields...)), nil, nil)
}

// Fields returns the fields of a struct type. An opaque one has none.
func Fields(t *ir.Type) []*ir.Type {
	if IsOpaque(t) {
		return nil
	}
	return t.Param(0).TypeValue().Members()
}

// IsOpaque reports whether a struct type has a name but no body.
func IsOpaque(t *ir.Type) bool { return t.Param(0) == nil }

// IsPacked reports whether a struct type has no padding.
func IsPacked(t *ir.Type) bool { return t.Param(1) != nil }

// StructName returns the name of a struct type as a string attribute, or nil.
func StructName(t *ir.Type) *ir.Attr { return t.Param(2) }

// Function returns the type of a function. Its result may be [Void].
func Function(result *ir.Type, params []*ir.Type, variadic bool) *ir.Type {
	return ir.DialectType(FunctionType, ir.TypeAttr(ir.Function(params, []*ir.Type{result})), UnitIf(variadic))
}

// Params returns the fixed parameters of a function type.
func Params(t *ir.Type) []*ir.Type { return t.Param(0).TypeValue().Inputs() }

// Result returns the result of a function type, which may be [Void].
func Result(t *ir.Type) *ir.Type { return t.Param(0).TypeValue().Results()[0] }

// Results returns the types that a call of a function type yields: one, or none.
func Results(t *ir.Type) []*ir.Type {
	if results := t.Param(0).TypeValue().Results(); results[0] != Void {
		return results
	}
	return nil
}

// IsVariadic reports whether a function type takes further arguments.
func IsVariadic(t *ir.Type) bool { return t.Param(1) != nil }

// Member returns the type of element i of a struct or an array, or nil if there is none.
func Member(t *ir.Type, i int64) *ir.Type {
	switch {
	case i < 0:
	case t.Is(StructType):
		if fields := Fields(t); i < int64(len(fields)) {
			return fields[i]
		}
	case t.Is(ArrayType):
		if length, elem := ArrayParts(t); i < length {
			return elem
		}
	}
	return nil
}

// MemberAt follows a position, an array<i64>, into nested structs and arrays. It returns nil if that leads nowhere.
func MemberAt(t *ir.Type, position *ir.Attr) *ir.Type {
	for i := range position.Len() {
		t = Member(t, position.IntAt(i))
	}
	return t
}

// IsCompatible reports whether LLVM has the type, and all inside it.
func IsCompatible(t *ir.Type) bool {
	switch {
	case t.Is(StructType):
		return allCompatible(Fields(t))
	case t.Is(ArrayType):
		_, elem := ArrayParts(t)
		return IsCompatible(elem)
	case t.Is(FunctionType):
		return IsCompatible(Result(t)) && allCompatible(Params(t))
	case t.IsVector():
		return t.Rank() == 1 && IsCompatible(t.Elem())
	}
	return isOutwardlyCompatible(t)
}

func allCompatible(types []*ir.Type) bool {
	return !slices.ContainsFunc(types, func(t *ir.Type) bool { return !IsCompatible(t) })
}

func isOutwardlyCompatible(t *ir.Type) bool {
	switch t.Kind() {
	case ir.IntegerKind:
		return t.IsSignless()
	case ir.FloatKind:
		return IsFloat(t)
	case ir.VectorKind:
		return t.Rank() == 1
	case ir.DialectTypeKind:
		return ir.OpName(t.Name()).Dialect() == "llvm"
	}
	return false
}

// IsFloat reports whether t is a floating-point type that LLVM has.
func IsFloat(t *ir.Type) bool {
	return t == ir.F32 || t == ir.F64 || t == ir.F16 || t == ir.BF16 || t.IsFloat() && t.Width() > 64
}

func isPointer(t *ir.Type) bool   { return t.Is(PointerType) }
func isAggregate(t *ir.Type) bool { return t.Is(StructType) || t.Is(ArrayType) }
func isVector(t *ir.Type) bool    { return t.IsVector() && t.Rank() == 1 }

func isValueType(t *ir.Type) bool {
	return isOutwardlyCompatible(t) && t != Void && !t.Is(FunctionType)
}

func isStorable(t *ir.Type) bool {
	return t != Void && !t.Is(FunctionType) && !t.Is(LabelType) && !t.Is(MetadataType) && !t.Is(TokenType)
}

// scalarOf looks through a vector of one dimension.
func scalarOf(t *ir.Type) *ir.Type {
	if isVector(t) {
		return t.Elem()
	}
	return t
}

func orVector(summary string, accepts func(*ir.Type) bool) *ir.TypeRule {
	return dialect.TypeWhere(summary+", or a 1-D vector of such", func(t *ir.Type) bool { return accepts(scalarOf(t)) })
}

// typeRules are the rules for operands and results.
type typeRules struct {
	any, value, pointer, aggregate, vector              *ir.TypeRule
	ints, floats, bools, pointers, comparable, castable *ir.TypeRule
}

func newTypeRules() *typeRules {
	return &typeRules{
		any:        dialect.TypeWhere("a type that LLVM has", isOutwardlyCompatible),
		value:      dialect.TypeWhere("a type that an LLVM value can have", isValueType),
		pointer:    dialect.TypeWhere("an !llvm.ptr", isPointer),
		aggregate:  dialect.TypeWhere("an !llvm.struct or an !llvm.array", isAggregate),
		vector:     dialect.TypeWhere("a 1-D vector", isVector),
		ints:       orVector("a signless integer", (*ir.Type).IsSignless),
		floats:     orVector("a float that LLVM has", IsFloat),
		bools:      orVector("i1", func(t *ir.Type) bool { return t == ir.I1 }),
		pointers:   orVector("an !llvm.ptr", isPointer),
		comparable: orVector("a signless integer or an !llvm.ptr", func(t *ir.Type) bool { return t.IsSignless() || isPointer(t) }),
		castable:   dialect.TypeWhere("an LLVM type that is no aggregate", func(t *ir.Type) bool { return isValueType(t) && !isAggregate(t) }),
	}
}

func typeDefs() []ir.TermDef {
	wrapping := func(kind ir.Kind) *ir.AttrRule {
		return dialect.AttrWhere(dialect.TypeAttr, "a list of types", func(a *ir.Attr) bool { return a.TypeValue().Kind() == kind })
	}
	count := dialect.AttrWhere(dialect.I64Attr, "a number that is not negative", func(a *ir.Attr) bool { return a.Int() >= 0 })
	defs := []ir.TermDef{
		{Name: PointerType, Summary: "A pointer into an address space.", Params: dialect.Attrs(dialect.Attr("addressSpace", count))},
		{Name: ArrayType, Summary: "A fixed number of elements.", Verify: verifyArrayType,
			Params: dialect.Attrs(dialect.Attr("length", count), dialect.Attr("element", dialect.TypeAttr))},
		{Name: StructType, Summary: "A list of fields, which may have a name.", Verify: verifyStructType,
			Params: dialect.Attrs(dialect.OptionalAttr("fields", wrapping(ir.TupleKind)), dialect.Flag("packed"),
				dialect.OptionalAttr("name", dialect.StringAttr))},
		{Name: FunctionType, Summary: "The type of a function.", Verify: verifyFunctionType,
			Params: dialect.Attrs(dialect.Attr("signature", wrapping(ir.FunctionKind)), dialect.Flag("variadic"))},
		{Name: VoidType, Summary: "The result of a function that returns nothing."},
		{Name: TokenType, Summary: "A value that cannot be inspected."},
		{Name: LabelType, Summary: "A place in code."},
		{Name: MetadataType, Summary: "Metadata as an argument."},
	}
	for i := range defs {
		defs[i].Syntax = typeSyntax(defs[i].Name)
	}
	return defs
}

func verifyArrayType(params []*ir.Attr) error {
	if !isStorable(params[1].TypeValue()) {
		return errors.New("an array cannot hold elements of this type")
	}
	return nil
}

func verifyStructType(params []*ir.Attr) error {
	switch {
	case params[0] == nil && params[2] == nil:
		return errors.New("only a struct with a name can be opaque")
	case params[0] != nil && slices.ContainsFunc(params[0].TypeValue().Members(), func(t *ir.Type) bool { return !isStorable(t) }):
		return errors.New("a struct cannot hold a field of this type")
	}
	return nil
}

func verifyFunctionType(params []*ir.Attr) error {
	signature := params[0].TypeValue()
	if results := signature.Results(); len(results) != 1 || results[0] != Void && !results[0].Is(TokenType) && !isStorable(results[0]) {
		return errors.New("a function cannot return this type")
	}
	if slices.ContainsFunc(signature.Inputs(), func(t *ir.Type) bool { return t == Void || t.Is(FunctionType) }) {
		return errors.New("a function cannot take void or a function")
	}
	return nil
}
