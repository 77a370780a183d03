package llvm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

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

// Suits reports whether the attribute may be put on a value of a type.
func (p ParamAttr) Suits(t *ir.Type) bool { return p.suits == nil || p.suits(t) }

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
	case IsCompatible(t) && !p.Suits(t):
		return fn.Errorf("cannot have '%s' on a value of type '%v'", attr.Name, t)
	}
	return nil
}
