package llvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func verifyConstant(op *ir.Op) error { return checkConstant(op, op.Attr("value"), op.Type()) }

// checkConstant returns an error unless an attribute can stand for a value of a type.
func checkConstant(op *ir.Op, value *ir.Attr, t *ir.Type) error {
	fits := false
	switch value.Kind() {
	case ir.IntAttrKind:
		fits = t.IsInteger()
	case ir.FloatAttrKind:
		fits = t == value.Type() || t.IsInteger() && t.Width() == value.Type().Width()
	case ir.StringAttrKind:
		fits = t == Array(int64(len(value.Text())), ir.I8)
	case ir.DenseKind, ir.DenseResourceKind, ir.SparseKind:
		count, elem := Flatten(t)
		fits = t != elem && (count == value.Type().NumElements() || value.IsSplat() && t.IsScalable()) &&
			(elem.IsInteger() || elem == value.Type().Elem() || elem.Is(StructType))
	case ir.ArrayAttrKind:
		count := int64(value.Len())
		fits = isAggregate(t) && Member(t, count) == nil && (count == 0 || Member(t, count-1) != nil)
		for i := 0; fits && i < value.Len(); i++ {
			if err := checkConstant(op, value.At(i), Member(t, int64(i))); err != nil {
				return err
			}
		}
	case ir.SymbolRefKind:
		fits = isPointer(t)
	case ir.DialectAttrKind:
		fits = value.Is(ZeroAttr) || value.Is(UndefAttr) || value.Is(PoisonAttr)
	}
	if !fits {
		return op.Errorf("cannot make a value of type '%v' from %v", t, value)
	}
	return nil
}

// Flatten looks through nested arrays and a vector, and returns how many elements they hold and their type.
func Flatten(t *ir.Type) (count int64, elem *ir.Type) {
	for count = 1; t.Is(ArrayType); {
		var length int64
		length, t = ArrayParts(t)
		count *= length
	}
	return count * t.NumElements(), t.ElemOrSelf()
}

func verifyCast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch a, b := scalarOf(from), scalarOf(to); {
	case op.Is(Bitcast) && (isPointer(a) || isPointer(b)) && a != b:
		return op.Errorf("cannot turn '%v' into '%v'; use llvm.addrspacecast, llvm.ptrtoint or llvm.inttoptr", from, to)
	case op.Is(Bitcast):
	case (op.Is(ZExt) || op.Is(SExt)) && a.Width() >= b.Width():
		return op.Errorf("must give a wider integer, but turns '%v' into '%v'", from, to)
	case (op.Is(ZExt) || op.Is(SExt)) && !ir.CompatibleShapes(from, to):
		return op.Errorf("must keep the shape, but turns '%v' into '%v'", from, to)
	}
	return nil
}

func inferShuffle(op *ir.Op) ([]*ir.Type, error) {
	source, length := op.Operand(0).Type(), op.Attr("mask").Len()
	if !isVector(source) || length == 0 {
		return nil, errors.New("needs 1-D vectors, and a mask that is not empty")
	}
	return []*ir.Type{ir.ScalableVector(source.Elem(), []int64{int64(length)}, source.ScalableDims())}, nil
}

func verifyShuffle(op *ir.Op) error {
	want, err := inferShuffle(op)
	if err != nil {
		return err
	}
	source := op.Operand(0).Type()
	for _, i := range op.Attr("mask").Ints() {
		if i < -1 || i >= 2*source.NumElements() || source.IsScalable() && i != 0 {
			return op.Errorf("cannot pick element %d from two of '%v'", i, source)
		}
	}
	return dialect.VerifyTypes(op, "results", op.Results(), want)
}

func verifyMember(op *ir.Op) error {
	member, container := op.Result(0), op.Operand(0).Type()
	if op.NumOperands() > 1 {
		member = op.Operand(1)
	}
	switch want := MemberAt(container, op.Attr("position")); {
	case want == nil:
		return op.Errorf("has the position %v, which lies outside '%v'", op.Attr("position").Ints(), container)
	case want != member.Type():
		return op.Errorf("has a member of type '%v' at that position, not '%v'", want, member.Type())
	}
	return nil
}

func verifyGetElementPtr(op *ir.Op) error {
	indices, t, dynamic := op.Attr("rawConstantIndices"), op.Attr("elem_type").TypeValue(), 0
	for i := range indices.Len() {
		index := indices.IntAt(i)
		if index == DynamicIndex {
			dynamic++
		}
		switch {
		case i == 0:
		case t.Is(ArrayType):
			_, t = ArrayParts(t)
		case t.IsVector():
			t = t.Elem()
		case Member(t, index) == nil:
			return op.Errorf("index %d must be a constant that names a field of a struct, but is applied to '%v'", i, t)
		default:
			t = Member(t, index)
		}
	}
	if dynamic != op.NumOperands()-1 {
		return op.Errorf("marks %d indices as dynamic, but has %d", dynamic, op.NumOperands()-1)
	}
	return nil
}

func orderingOf(op *ir.Op, name string) Ordering { return Ordering(op.Attr(name).Int()) }

func isAtomicType(t *ir.Type) bool {
	width := t.Width()
	return isPointer(t) || t.IsScalar() && width >= 8 && width&(width-1) == 0
}

func verifyAccess(op *ir.Op) error {
	t, barred := op.Operand(0).Type(), Acquire
	if op.Is(Load) {
		t, barred = op.Type(), Release
	}
	switch ordering := orderingOf(op, "ordering"); {
	case ordering == NotAtomic && op.Attr("syncscope") != nil:
		return op.Errorf("is not atomic, so it cannot have a syncscope")
	case ordering == NotAtomic:
	case !isAtomicType(t):
		return op.Errorf("cannot move '%v' atomically", t)
	case ordering == barred || ordering == AcquireRelease:
		return op.Errorf("cannot have the ordering '%s'", EnumName(op, "ordering"))
	case op.Attr("alignment") == nil:
		return op.Errorf("is atomic, so it needs an alignment")
	}
	return nil
}

func verifyAtomicRMW(op *ir.Op) error {
	t, kind := op.Type(), EnumName(op, "bin_op")
	fits := isAtomicType(t) && (kind == "xchg" || t.IsInteger())
	if strings.HasPrefix(kind, "f") {
		fits = IsFloat(scalarOf(t)) && !t.IsScalable()
	}
	switch {
	case !fits:
		return op.Errorf("cannot apply '%s' to '%v'", kind, t)
	case orderingOf(op, "ordering") < Monotonic:
		return op.Errorf("needs an ordering of at least 'monotonic'")
	}
	return nil
}

func verifyCmpXchg(op *ir.Op) error {
	switch t, failure := op.Operand(1).Type(), orderingOf(op, "failure_ordering"); {
	case !isAtomicType(t) || t.IsFloat():
		return op.Errorf("cannot exchange '%v'; it takes pointers, and integers of 8, 16, 32 or more bits", t)
	case min(orderingOf(op, "success_ordering"), failure) < Monotonic:
		return op.Errorf("needs orderings of at least 'monotonic'")
	case failure == Release || failure == AcquireRelease:
		return op.Errorf("writes nothing when it fails, so it cannot release then")
	}
	return nil
}

func verifyFence(op *ir.Op) error {
	if orderingOf(op, "ordering") < Acquire {
		return op.Errorf("needs one of the orderings acquire, release, acq_rel and seq_cst")
	}
	return nil
}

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

func verifyFunc(op *ir.Op) error {
	t, linkage, body := dialect.Signature(op), LinkageOf(op), op.Body()
	switch {
	case linkage == Common:
		return op.Errorf("is a function, so it cannot have common linkage")
	case body == nil && linkage != External && linkage != ExternWeak:
		return op.Errorf("has no body, so its linkage must be external or extern_weak")
	case op.Attr("no_inline") != nil && op.Attr("always_inline") != nil:
		return op.Errorf("cannot be both no_inline and always_inline")
	case op.Attr("optimize_none") != nil && op.Attr("no_inline") == nil:
		return op.Errorf("is optimize_none, so it must be no_inline too")
	case body != nil && body.NumArgs() != len(Params(t)):
		return op.Errorf("takes %v, but its entry block has the arguments %v", Params(t), body.ArgTypes())
	case body != nil && !allCompatible(Params(t)):
		return op.Errorf("takes %v, not all of which LLVM has", Params(t))
	}
	return dialect.VerifyFunction(op, Params(t), Results(t))
}

func verifyGlobal(op *ir.Op) error {
	switch t, value := op.Attr("global_type").TypeValue(), op.Attr("value"); {
	case !isValueType(t) || !isStorable(t):
		return op.Errorf("cannot hold '%v'", t)
	case op.Parent() != nil && !op.Parent().Has(ir.SymbolTable|ir.Isolated):
		return op.Errorf("must stand directly in a module")
	case value.Kind() == ir.StringAttrKind && t != Array(int64(len(value.Text())), ir.I8):
		return op.Errorf("holds a string of %d bytes, so its type cannot be '%v'", len(value.Text()), t)
	case LinkageOf(op) == Appending && !t.Is(ArrayType):
		return op.Errorf("has appending linkage, so it must be an array")
	case value != nil && op.Body() != nil:
		return op.Errorf("has both a value and an initializer region")
	}
	if alignment := op.Attr("alignment"); alignment != nil && (alignment.Int() <= 0 || alignment.Int()&(alignment.Int()-1) != 0) {
		return op.Errorf("has the alignment %d, which is no power of 2", alignment.Int())
	}
	return nil
}

func verifyInitializer(op *ir.Op) error {
	body := op.Body()
	if body == nil {
		return nil
	}
	if !body.Last().Is(Return) {
		return op.Errorf("needs its initializer to end with llvm.return")
	}
	for inner := range body.Ops() {
		if inner.Effects() != 0 {
			return inner.Errorf("has side effects, so it cannot stand in an initializer")
		}
	}
	return dialect.VerifyTypes(op, "initial values", body.Last().Operands(), []*ir.Type{op.Attr("global_type").TypeValue()})
}

// Structors returns the functions that an llvm.mlir.global_ctors or llvm.mlir.global_dtors lists.
func Structors(op *ir.Op) []*ir.Attr { return op.Attr(op.Def().Attrs[0].Name).Elems() }

func verifyStructors(op *ir.Op) error {
	data := op.Attr("data").Elems()
	if n := len(Structors(op)); n != op.Attr("priorities").Len() || n != len(data) {
		return op.Errorf("needs one priority and one item of data for each function")
	}
	if slices.ContainsFunc(data, func(a *ir.Attr) bool { return !a.IsFlatSymbolRef() && !a.Is(ZeroAttr) }) {
		return op.Errorf("needs each item of data to be a symbol or #llvm.zero")
	}
	return nil
}

func verifyStructorSymbols(op *ir.Op, symbols *ir.Symbols) error {
	for _, name := range Structors(op) {
		if fn := symbols.Lookup(op, name); !fn.Is(Func) || fn.Body() == nil {
			return op.Errorf("lists %v, which is no llvm.func with a body", name)
		}
	}
	return nil
}

func verifyAddressOf(op *ir.Op, symbols *ir.Symbols) error {
	switch name, target := op.Attr("global_name"), symbols.Lookup(op, op.Attr("global_name")); {
	case target.Is(Global) && target.Attr("addr_space").Int() != AddressSpace(op.Type()):
		return op.Errorf("gives '%v', but %v is in address space %d", op.Type(), name, target.Attr("addr_space").Int())
	case target == nil || target.Name().Dialect() != "llvm":
		return op.Errorf("names %v, which is no llvm.func or llvm.mlir.global in this module", name)
	}
	return nil
}

func verifyDiscardable(_ *ir.Op, attr ir.NamedAttr) error {
	if (attr.Name == DataLayout || attr.Name == TargetTriple) && attr.Value.Kind() != ir.StringAttrKind {
		return fmt.Errorf("needs a string for '%s'", attr.Name)
	}
	return nil
}

// ParamAttr describes an attribute of a function's argument or result.
type ParamAttr struct {
	// Keyword is how LLVM IR spells it.
	Keyword string
	// Kind is the kind of its value.
	Kind ir.Kind
	// suits says which types it may be put on. Nil means any.
	suits     func(*ir.Type) bool
	inputOnly bool
}

// ParamAttrNamed returns the description of an attribute such as "llvm.noalias".
func ParamAttrNamed(name string) (ParamAttr, bool) {
	keyword, ok := strings.CutPrefix(name, "llvm.")
	p := ParamAttr{Keyword: keyword, Kind: ir.UnitAttrKind, suits: isPointer}
	switch keyword {
	case "noalias", "nonnull":
	case "readonly", "readnone", "writeonly", "nest", "nocapture", "nofree":
		p.inputOnly = true
	case "align", "dereferenceable", "dereferenceable_or_null":
		p.Kind = ir.IntAttrKind
	case "sret", "byval", "byref", "inalloca", "preallocated", "elementtype":
		p.Kind, p.inputOnly = ir.TypeAttrKind, true
	case "signext", "zeroext":
		p.suits = (*ir.Type).IsInteger
	case "noundef", "inreg":
		p.suits = nil
	case "returned":
		p.suits, p.inputOnly = nil, true
	default:
		ok = false
	}
	return p, ok
}

func verifyParamAttr(fn *ir.Op, attr ir.NamedAttr, t *ir.Type, isResult bool) error {
	switch p, known := ParamAttrNamed(attr.Name); {
	case !known:
	case attr.Value.Kind() != p.Kind:
		return fn.Errorf("cannot have %v as the value of '%s'", attr.Value, attr.Name)
	case isResult && p.inputOnly:
		return fn.Errorf("cannot have '%s' on a result", attr.Name)
	case p.suits != nil && IsCompatible(t) && !p.suits(t):
		return fn.Errorf("cannot have '%s' on a value of type '%v'", attr.Name, t)
	}
	return nil
}
