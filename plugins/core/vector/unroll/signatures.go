package unroll

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Signatures makes each func.func with a body inside root take and return pieces in place of large vectors,
// and changes the calls to match. A function that is referred to in any other way keeps its type.
// Where no function has such a type it looks at no function's body.
func Signatures(root *ir.Op) error {
	functions := largeFunctions(root, nil)
	if len(functions) == 0 {
		return nil
	}
	var symbols ir.Symbols
	users := map[*ir.Op][]*ir.Op{}
	for op := range root.Walk() {
		op.SymbolRefs(func(ref *ir.Attr) {
			target := symbols.Lookup(op, ref)
			users[target] = append(users[target], op)
		})
	}
	for _, function := range functions {
		if calls := users[function]; !slices.ContainsFunc(calls, func(op *ir.Op) bool { return !op.Is(fn.Call) }) {
			unrollFunction(function)
			for _, call := range calls {
				unrollCall(call)
			}
		}
	}
	return nil
}

func largeFunctions(table *ir.Op, found []*ir.Op) []*ir.Op {
	for op := range table.Children() {
		if op.Has(ir.SymbolTable) {
			found = largeFunctions(op, found)
		} else if op.Is(fn.Func) && op.Body() != nil {
			if t := dialect.Signature(op); slices.ContainsFunc(t.Inputs(), isLarge) || slices.ContainsFunc(t.Results(), isLarge) {
				found = append(found, op)
			}
		}
	}
	return found
}

func unrollFunction(function *ir.Op) {
	t, b := dialect.Signature(function), ir.AtStart(function.Body())
	splitArgs(function.Body(), func(old *ir.Value, parts pieces) { old.ReplaceUses(join(b, old.Type(), parts)) })
	eraseLargeArgs(function.Body())
	for block := range function.Region(0).Blocks() {
		if last := block.Last(); last.Is(fn.Return) {
			last.SetOperands(splitOperands(last)...)
		}
	}
	function.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(pieceTypes(t.Inputs()), pieceTypes(t.Results()))))
	repeatAttrs(function, t.Inputs(), t.Results())
}

func unrollCall(call *ir.Op) {
	b := ir.Before(call)
	made := b.CreateLike(call, splitOperands(call), pieceTypes(call.ResultTypes()))
	repeatAttrs(made, call.OperandTypes(), call.ResultTypes())
	for i, parts := range resultPieces(call, made) {
		call.Result(i).ReplaceUses(join(b, call.Result(i).Type(), parts))
	}
	call.Erase()
}

func splitOperands(op *ir.Op) (flat []*ir.Value) {
	for _, v := range op.Operands() {
		flat = append(flat, split(ir.Before(op), v)...)
	}
	return flat
}

// resultPieces divides the results of an op that was made with piece types among the results of the old one.
func resultPieces(old, made *ir.Op) []pieces {
	all, flat := make([]pieces, old.NumResults()), made.Results()
	for i := range all {
		n := numPieces(old.Result(i).Type())
		all[i], flat = flat[:n:n], flat[n:]
	}
	return all
}

// repeatAttrs gives each piece the attributes of the argument or result that it came from.
func repeatAttrs(op *ir.Op, inputs, results []*ir.Type) {
	for i, name := range [...]string{dialect.ArgAttrs, dialect.ResAttrs} {
		types, old := [...][]*ir.Type{inputs, results}[i], op.Attr(name).Elems()
		var dicts []*ir.Attr
		for j := range min(len(types), len(old)) {
			dicts = append(dicts, slices.Repeat(old[j:j+1], numPieces(types[j]))...)
		}
		op.SetAttr(name, dialect.DictList(dicts))
	}
}

// splitArgs adds arguments for the pieces of each large argument of a block, which stays for now.
func splitArgs(block *ir.Block, added func(old *ir.Value, parts pieces)) {
	for _, arg := range slices.Clone(block.Args()) {
		if t := arg.Type(); isLarge(t) {
			parts := make(pieces, numPieces(t))
			for i := range parts {
				parts[i] = block.InsertArg(arg.Index(), pieceType(t), arg.Loc())
			}
			added(arg, parts)
		}
	}
}

func eraseLargeArgs(block *ir.Block) {
	for i := block.NumArgs() - 1; i >= 0; i-- {
		if isLarge(block.Arg(i).Type()) {
			block.EraseArgs(i, i+1)
		}
	}
}
