package convert

import (
	"errors"
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func funcPatterns() patterns {
	return patterns{fn.Func: convertFunc, fn.Return: convertReturn, fn.Call: convertCall}
}

func cfPatterns() patterns { return patterns{cf.Br: convertBranch, cf.CondBr: convertBranch} }

// returnTypes converts a function's results. Several become one struct, where all callers are converted too.
func (e emitter) returnTypes(source []*ir.Type) ([]*ir.Type, error) {
	types, err := e.convertAll(source)
	switch {
	case err != nil || len(types) < 2:
		return types, err
	case !e.Env.whole:
		return nil, errors.New("a SPIR-V function has at most one result")
	}
	return []*ir.Type{spirv.StructType(types...)}, nil
}

func (e emitter) convertAll(source []*ir.Type) ([]*ir.Type, error) {
	for _, t := range source {
		if e.Types.Convert(t) == nil {
			return nil, e.NoType(t)
		}
	}
	types, _ := e.Types.ConvertAll(source)
	return types, nil
}

func convertFunc(e emitter, op *ir.Op) error {
	signature := dialect.Signature(op)
	if body := op.Body(); body != nil { // whose argument types may have been changed for atomics
		signature = ir.Function(body.ArgTypes(), signature.Results())
	} else if e.Env.whole {
		return errors.New("it has no body, and a kernel can call only what its own module defines")
	}
	inputs, err := e.convertAll(signature.Inputs())
	if err != nil {
		return err
	}
	results, err := e.returnTypes(signature.Results())
	if err != nil {
		return err
	}
	var attrs []ir.NamedAttr
	for _, a := range op.Attrs() {
		// A binary has no place for other dialects' attributes.
		if e.Env.whole && (a.Name == dialect.ArgAttrs || strings.HasPrefix(a.Name, "spirv.")) ||
			!e.Env.whole && a.Name != dialect.FunctionType {
			attrs = append(attrs, a)
		}
	}
	function := spirv.NewFunc(e.Builder, op.SymbolName(), ir.Function(inputs, results), attrs...)
	function.Region(0).TakeBlocks(op.Region(0), nil)
	if body := function.Body(); body != nil {
		if err := e.ConvertArgs(body); err != nil {
			return err
		}
	}
	return e.finish(op)
}

func convertReturn(e emitter, op *ir.Op) error {
	types, err := e.returnTypes(op.OperandTypes())
	switch {
	case err != nil:
		return err
	case !op.Parent().Is(spirv.Func) && len(types) > 0:
		return errors.New("its function was not converted")
	case len(types) == 0:
		e.Op(spirv.Return)
	case op.NumOperands() == 1:
		e.Op(spirv.ReturnValue, e.Operand(0))
	default:
		e.Op(spirv.ReturnValue, e.Value(spirv.CompositeConstruct, types[0], e.Operands()...))
	}
	return e.finish(op)
}

func convertCall(e emitter, op *ir.Op) error {
	types, err := e.returnTypes(op.ResultTypes())
	if err != nil {
		return err
	}
	call := e.Create(spirv.FunctionCall, ir.State{Operands: e.Operands(), Results: types,
		Attrs: []ir.NamedAttr{ir.Named("callee", fn.Callee(op))}})
	results := call.Results()
	if op.NumResults() > 1 {
		results = make([]*ir.Value, op.NumResults())
		for i := range results {
			results[i] = e.num(call.Result(0)).extract(i).v
		}
	}
	return e.finish(op, results...)
}

func convertBranch(e emitter, op *ir.Op) error {
	for _, block := range op.Successors() {
		if err := e.ConvertArgs(block); err != nil {
			return err
		}
	}
	if op.Is(cf.Br) {
		spirv.NewBranch(e.Builder, op.Successor(0), e.Operands()...)
	} else {
		_, split, _ := op.SuccessorSpan(0)
		spirv.NewBranchConditional(e.Builder, e.Operand(0), op.Successor(0), e.Operands()[1:split], op.Successor(1), e.Operands()[split:])
	}
	return e.finish(op)
}
