package fn

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the ops' attributes, besides those of every function.
const (
	CalleeName   = "callee"
	NoInlineName = "no_inline"
)

// NewFunc makes a public function whose body is one empty block.
func NewFunc(b *ir.Builder, name string, signature *ir.Type) *ir.Op {
	op := newFunc(b, name, signature, nil)
	op.Region(0).AddBlock(b.Loc, signature.Inputs()...)
	return op
}

// Declare makes a private function that has no body.
func Declare(b *ir.Builder, name string, signature *ir.Type) *ir.Op {
	return newFunc(b, name, signature, ir.StringAttr("private"))
}

func newFunc(b *ir.Builder, name string, signature *ir.Type, visibility *ir.Attr) *ir.Op {
	return b.Create(Func, ir.State{Attrs: []ir.NamedAttr{ir.Named(ir.SymName, ir.StringAttr(name)),
		ir.Named(dialect.FunctionType, ir.TypeAttr(signature)), ir.Named(ir.SymVisibility, visibility)}})
}

// NewCall makes a call of the function with a name.
func NewCall(b *ir.Builder, callee string, results []*ir.Type, args ...*ir.Value) *ir.Op {
	return b.Create(Call, ir.State{Operands: args, Results: results,
		Attrs: []ir.NamedAttr{ir.Named(CalleeName, ir.SymbolRef(callee))}})
}

// Callee returns the reference to the function that a func.call calls.
func Callee(call *ir.Op) *ir.Attr { return call.Attr(CalleeName) }
