package fn

import (
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the func dialect.
var Dialect = &ir.Dialect{Name: "func", Summary: "Functions and calls.", Ops: ops, Materialize: materialize}

func materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	if !value.IsFlatSymbolRef() || t.Kind() != ir.FunctionKind {
		return nil
	}
	return b.ValueWith(Constant, t, ir.Named("value", value))
}

func ops() []ir.OpDef {
	dicts := dialect.Attrs(dialect.OptionalAttr(dialect.ArgAttrs, dialect.DictArray),
		dialect.OptionalAttr(dialect.ResAttrs, dialect.DictArray))
	results := dialect.Values(dialect.Variadic("results", nil))
	return []ir.OpDef{{
		Name: Func, Summary: "A function, or without a body its declaration.",
		Attrs: dialect.FunctionAttrs(dialect.Function, dialect.Attr(ir.SymName, dialect.SymbolName),
			dialect.OptionalAttr(ir.SymVisibility, dialect.StringAttr), dialect.Flag(NoInlineName)),
		Regions:        dialect.Regions("body"),
		Traits:         dialect.FunctionTraits | ir.AffineScope,
		Syntax:         asm.FunctionSyntax(),
		DefaultDialect: "func",
		Verify:         verifyFunc,
	}, {
		Name: Return, Summary: "Leaves a function with its results.",
		Operands: dialect.Values(dialect.Variadic("operands", nil)),
		Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
		Parents:  []ir.OpName{Func},
		Format:   "attr-dict ($operands^ ':' type($operands))?",
		Verify: func(op *ir.Op) error {
			return dialect.VerifyTypes(op, "operands", op.Operands(), dialect.Signature(op.Parent()).Results())
		},
	}, {
		Name: Call, Summary: "Calls a function by its name.",
		Operands: dialect.Values(dialect.Variadic("operands", nil)), Results: results,
		Attrs:         append(dialect.Attrs(dialect.Attr(CalleeName, dialect.FlatSymbolRef), dialect.Flag(NoInlineName)), dicts...),
		Format:        "$callee '(' $operands ')' attr-dict ':' functional-type($operands, results)",
		VerifySymbols: verifyCall,
		Interfaces:    []ir.Interface{dialect.Call{Callee: CalleeName, Branch: cf.NewBr}},
	}, {
		Name: CallIndirect, Summary: "Calls a function that is a value.",
		Operands: dialect.Values(dialect.One("callee", dialect.Function), dialect.Variadic("callee_operands", nil)),
		Results:  results, Attrs: dicts,
		Syntax: &asm.OpSyntax{Parse: parseCallIndirect, Print: printCallIndirect},
		Verify: func(op *ir.Op) error {
			t := op.Operand(0).Type()
			return dialect.VerifyCall(op, op.Operands()[1:], t.Inputs(), t.Results())
		},
		Canonicalize: dialect.Patterns(callKnownFunction),
	}, {
		Name: Constant, Summary: "A function as a value.",
		Attrs:         dialect.Attrs(dialect.Attr("value", dialect.FlatSymbolRef)),
		Results:       dialect.Values(dialect.One("result", nil)),
		Traits:        ir.ConstantLike | ir.Pure,
		Format:        "attr-dict $value ':' type($result)",
		ResultName:    dialect.Named("f"),
		VerifySymbols: verifyConstant,
	}}
}

func verifyFunc(op *ir.Op) error {
	t := dialect.Signature(op)
	switch body := op.Body(); {
	case body == nil && op.IsPublic():
		return op.Errorf("has no body, so it cannot be public; write 'func.func private'")
	case body != nil && body.NumArgs() > len(t.Inputs()):
		return dialect.VerifyTypes(op, "entry block arguments", body.Args(), t.Inputs())
	}
	return dialect.VerifyFunction(op, t.Inputs(), t.Results())
}

func signatureOf(user *ir.Op, ref *ir.Attr, symbols *ir.Symbols) (*ir.Type, error) {
	callee := symbols.Lookup(user, ref)
	if !callee.Is(Func) {
		return nil, user.Errorf("refers to %v, but no func.func has that name", ref)
	}
	return dialect.Signature(callee), nil
}

func verifyCall(op *ir.Op, symbols *ir.Symbols) error {
	t, err := signatureOf(op, Callee(op), symbols)
	if err != nil {
		return err
	}
	return dialect.VerifyCall(op, op.Operands(), t.Inputs(), t.Results())
}

func verifyConstant(op *ir.Op, symbols *ir.Symbols) error {
	t, err := signatureOf(op, op.Attr("value"), symbols)
	if err == nil && t != op.Type() {
		return op.Errorf("has type '%v', but %v has type '%v'", op.Type(), op.Attr("value"), t)
	}
	return err
}

func parseCallIndirect(p *asm.Parser, s *asm.OpState) {
	callee, args := p.Operand(), p.OperandsIn("(", ")")
	p.AttrDict(s)
	p.Expect(":")
	t := p.TypeAs(dialect.Function)
	s.AddOperands(p.Resolve(callee, t))
	s.AddOperands(p.ResolveEach(args, t.Inputs())...)
	s.AddResults(t.Results()...)
}

func printCallIndirect(p *asm.Printer, op *ir.Op) {
	callee := op.Operand(0)
	p.Text(" ").Value(callee).Text("(").Values(op.Operands()[1:]).Text(")").AttrDict(op).Text(" : ").Type(callee.Type())
}

func callKnownFunction(b *ir.Builder, op *ir.Op) bool {
	callee := op.Operand(0).Constant()
	if !callee.IsFlatSymbolRef() {
		return false
	}
	call := NewCall(b, callee.Text(), op.ResultTypes(), op.Operands()[1:]...)
	for _, name := range [...]string{dialect.ArgAttrs, dialect.ResAttrs} {
		call.SetAttr(name, op.Attr(name))
	}
	b.Replace(op, call.Results()...)
	return true
}
