package convert

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// reconcile removes the casts inside an op that undo one another or are unused.
func reconcile(root *ir.Op) error {
	var casts, nested []*ir.Op
	var collect func(parent *ir.Op)
	collect = func(parent *ir.Op) {
		for op := range parent.Children() {
			switch {
			case op.Is(builtin.UnrealizedConversionCast):
				casts = append(casts, op)
			case op.Has(ir.Isolated):
				nested = append(nested, op)
			case op.NumRegions() > 0:
				collect(op)
			}
		}
	}
	collect(root)
	for _, cast := range casts {
		if origin := originOf(cast); origin != nil {
			for i := range cast.NumResults() {
				cast.Result(i).ReplaceUses(origin.Operand(i))
			}
		}
	}
	eraseUnused(casts)
	return ir.Parallel(len(nested), func(i int) error { return reconcile(nested[i]) })
}

// originOf returns the nearest cast, in the chain that ends with this one, whose operands have this one's result types.
func originOf(cast *ir.Op) *ir.Op {
	const longestChain = 64 // also ends a cycle, which a graph region may hold
	types := cast.ResultTypes()
	for at, steps := cast, 0; at.NumOperands() > 0 && steps < longestChain; steps++ {
		operands := at.Operands()
		if slices.EqualFunc(operands, types, func(v *ir.Value, t *ir.Type) bool { return v.Type() == t }) {
			return at
		}
		if at = operands[0].DefinedBy(builtin.UnrealizedConversionCast); at == nil || !slices.Equal(at.Results(), operands) {
			break
		}
	}
	return nil
}

// eraseUnused erases the casts that no other kind of op needs.
func eraseUnused(casts []*ir.Op) {
	needed := map[*ir.Op]bool{}
	var pending []*ir.Op
	need := func(op *ir.Op) {
		if op.Is(builtin.UnrealizedConversionCast) && !needed[op] {
			needed[op], pending = true, append(pending, op)
		}
	}
	for _, cast := range casts {
		for _, result := range cast.Results() {
			for use := range result.Uses() {
				if !use.User().Is(builtin.UnrealizedConversionCast) {
					need(cast)
					break
				}
			}
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, v := range pending[i].Operands() {
			need(v.Op())
		}
	}
	for _, cast := range casts {
		if !needed[cast] {
			cast.Erase()
		}
	}
}
