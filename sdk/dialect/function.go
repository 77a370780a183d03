package dialect

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// The attributes of an op with the trait [ir.FunctionLike].
const (
	FunctionType = "function_type"
	ArgAttrs     = "arg_attrs"
	ResAttrs     = "res_attrs"
)

// FunctionTraits are the traits that every function has.
const FunctionTraits = ir.FunctionLike | ir.Symbol | ir.Isolated | ir.AllocationScope

// FunctionAttrs declares the type and the argument and result attributes of a function, and then more.
func FunctionAttrs(typeRule *ir.TypeRule, more ...ir.AttrDef) []ir.AttrDef {
	return append(Attrs(Attr(FunctionType, TypeAttrOf(typeRule)),
		OptionalAttr(ArgAttrs, DictArray), OptionalAttr(ResAttrs, DictArray)), more...)
}

// Signature returns a function's type.
func Signature(fn *ir.Op) *ir.Type { return fn.Attr(FunctionType).TypeValue() }

// ArgDict returns the dictionary of attributes of a function's argument i, or nil.
func ArgDict(fn *ir.Op, i int) *ir.Attr { return dictAt(fn.Attr(ArgAttrs), i) }

// ResultDict returns the dictionary of attributes of a function's result i, or nil.
func ResultDict(fn *ir.Op, i int) *ir.Attr { return dictAt(fn.Attr(ResAttrs), i) }

func dictAt(list *ir.Attr, i int) *ir.Attr {
	if i >= list.Len() {
		return nil
	}
	return list.At(i)
}

// DictList returns the value for arg_attrs or res_attrs, which is nil if every dictionary is nil or empty.
func DictList(dicts []*ir.Attr) *ir.Attr {
	if !slices.ContainsFunc(dicts, func(dict *ir.Attr) bool { return dict.NumEntries() > 0 }) {
		return nil
	}
	filled := slices.Clone(dicts)
	for i, dict := range filled {
		if dict == nil {
			filled[i] = ir.Dict()
		}
	}
	return ir.ArrayAttr(filled...)
}

// VerifyFunction checks that a function's body begins with its inputs as arguments, and checks the
// attributes of arguments and results. Further block arguments are the caller's to check.
func VerifyFunction(fn *ir.Op, inputs, results []*ir.Type) error {
	if err := verifyDicts(fn, ArgAttrs, inputs); err != nil {
		return err
	}
	if err := verifyDicts(fn, ResAttrs, results); err != nil {
		return err
	}
	if body := fn.Body(); body != nil {
		if args := body.ArgTypes(); len(args) < len(inputs) || !slices.Equal(args[:len(inputs)], inputs) {
			return fn.Errorf("takes %v, but its entry block has the arguments %v", inputs, args)
		}
	}
	return nil
}

func verifyDicts(fn *ir.Op, listName string, types []*ir.Type) error {
	list := fn.Attr(listName)
	if list != nil && list.Len() != len(types) {
		return fn.Errorf("needs %d dictionaries in '%s', but has %d", len(types), listName, list.Len())
	}
	for i, dict := range list.Elems() {
		for name, value := range dict.Entries() {
			prefix, _, ok := strings.Cut(name, ".")
			if !ok {
				return fn.Errorf("has '%s' on an argument or a result, where a name needs a dialect's prefix", name)
			}
			if d := fn.Context().Dialect(prefix); d != nil && d.VerifyArgAttr != nil {
				if err := d.VerifyArgAttr(fn, ir.Named(name, value), types[i], listName == ResAttrs); err != nil {
					return fn.Locate(err)
				}
			}
		}
	}
	return nil
}

// VerifyCall checks that a call passes and receives the types that its callee declares.
func VerifyCall(call *ir.Op, args []*ir.Value, inputs, results []*ir.Type) error {
	if err := VerifyTypes(call, "arguments", args, inputs); err != nil {
		return err
	}
	return VerifyTypes(call, "results", call.Results(), results)
}

// VerifyTypes checks that values, which the message calls what, have exactly these types.
func VerifyTypes(op *ir.Op, what string, values []*ir.Value, want []*ir.Type) error {
	if slices.EqualFunc(values, want, func(v *ir.Value, t *ir.Type) bool { return v.Type() == t }) {
		return nil
	}
	return op.Errorf("has %s of types %v, where %v are needed", what, ir.TypesOf(values), slices.Clone(want))
}
