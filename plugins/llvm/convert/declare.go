package convert

import (
	"cmp"
	"errors"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// declaring wraps a pattern that adds symbols to the module, which it may do only if the pass runs on that.
func declaring(convert pattern) pattern {
	return func(e emitter, op *ir.Op) error {
		if !e.Env.root.Contains(op.AncestorWith(ir.SymbolTable)) {
			return errors.New("it needs a declaration in the module, so the pass must run on the module")
		}
		return convert(e, op)
	}
}

// A placement says where in a module a new declaration goes.
type placement func(body *ir.Block) *ir.Builder

// callLibrary calls a function of the C library or the runner, and declares it at the top of the module.
func (e emitter) callLibrary(name string, result *ir.Type, args ...*ir.Value) *ir.Value {
	return e.callDeclared(ir.AtStart, name, result, args)
}

func (e emitter) callDeclared(at placement, name string, result *ir.Type, args []*ir.Value) *ir.Value {
	r, table, t := e.Env.run, e.table(), llvm.Function(result, ir.TypesOf(args), false)
	e.Defer(func() { r.declare(at, table, name, t) })
	return e.call(result, args, callee(name))
}

// table returns the symbol table around the emitter.
func (e emitter) table() *ir.Op {
	block, _ := e.Position()
	return block.Parent().NearestSymbolTable()
}

func (r *run) declare(at placement, table *ir.Op, name string, t *ir.Type) {
	switch existing := r.declared.In(table, name); {
	case existing == nil:
		r.declared.Add(newFunc(at(table.Body()), name, t))
	case !existing.Is(llvm.Func) || dialect.Signature(existing) != t:
		r.err = cmp.Or[error](r.err, existing.Errorf("takes the name @%s, which the lowered code needs as an llvm.func of type '%v'; "+
			"rename it, or convert it first if it is that function", name, t))
	}
}

func newFunc(b *ir.Builder, name string, t *ir.Type, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(llvm.Func, ir.State{Attrs: append([]ir.NamedAttr{ir.Named(ir.SymName, ir.StringAttr(name)),
		ir.Named(dialect.FunctionType, ir.TypeAttr(t)), ir.Named("unnamed_addr", ir.I64Attr(0))}, attrs...)})
}

func newGlobal(b *ir.Builder, name string, t *ir.Type, linkage llvm.Linkage, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(llvm.Global, ir.State{Attrs: append(attrs, ir.Named(ir.SymName, ir.StringAttr(name)),
		ir.Named("global_type", ir.TypeAttr(t)), ir.Named("linkage", linkage.Attr()))})
}

func (e emitter) addressOf(name string, pointer *ir.Type) *ir.Value {
	return e.ValueWith(llvm.AddressOf, pointer, ir.Named("global_name", ir.SymbolRef(name)))
}

// cString returns the address of a new global that holds a text and a zero. Its name gets a number if it is taken.
func (e emitter) cString(name, text string) *ir.Value {
	length := int64(len(text) + 1)
	r, table, t, address := e.Env.run, e.table(), llvm.Array(length, ir.I8), e.addressOf(name, llvm.Ptr)
	e.Defer(func() {
		global := newGlobal(ir.AtStart(table.Body()), name, t, llvm.Private, ir.Named("constant", ir.Unit),
			ir.Named("value", ir.DenseBytes(ir.Tensor(ir.I8, []int64{length}, nil), append([]byte(text), 0))))
		address.Op().SetAttr("global_name", ir.SymbolRef(r.declared.Add(global)))
	})
	return e.field(address, t, 0)
}
