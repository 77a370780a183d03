package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func cfPatterns() patterns {
	return patterns{cf.Br: branch(llvm.Br), cf.CondBr: branch(llvm.CondBr), cf.Switch: branch(llvm.Switch), cf.Assert: declaring(assert)}
}

func ubPatterns() patterns {
	return patterns{
		ub.Poison: yields(func(e emitter, op *ir.Op) *ir.Value { return e.poison(e.resultType(op)) }),
		ub.Unreachable: func(e emitter, op *ir.Op) error {
			e.Op(llvm.Unreachable)
			return e.replace(op)
		},
	}
}

// branch converts to the op of the llvm dialect that has the same operands and attributes.
func branch(name ir.OpName) pattern {
	return func(e emitter, op *ir.Op) error {
		if e.isAbandoned(op.Block()) {
			return errors.New("it is never reached")
		}
		for _, to := range op.Successors() {
			if err := e.ConvertArgs(to); err != nil {
				return err
			}
		}
		e.Create(name, ir.State{Operands: e.Operands(), Attrs: op.Attrs(), Successors: op.Successors()})
		return e.replace(op)
	}
}

// isAbandoned reports whether a block's branches are left as they are, as MLIR leaves those that are never reached.
// That is safe only if none of those leads to a block whose arguments are converted. The first question
// settles it for the whole region, as that comes before any of its blocks is split.
func (e emitter) isAbandoned(block *ir.Block) bool {
	region := block.Region()
	if e.Env.wholeHost {
		return false
	}
	if _, seen := e.Env.abandoned[region.Entry()]; !seen {
		if e.Env.abandoned == nil {
			e.Env.abandoned = map[*ir.Block]bool{}
		}
		e.Env.abandoned[region.Entry()] = false
		reached := region.Dominance().Reachable
		dead := slices.DeleteFunc(slices.Collect(region.Blocks()), reached)
		isolated := !slices.ContainsFunc(dead, func(b *ir.Block) bool { return slices.ContainsFunc(b.Successors(), reached) })
		for _, b := range dead {
			e.Env.abandoned[b] = isolated
		}
	}
	return e.Env.abandoned[block]
}

func assert(e emitter, op *ir.Op) error {
	if err := e.canSplit(op); err != nil {
		return err
	}
	rest := e.split(op)
	failure := rest.Region().AddBlock(e.Loc)
	e.branchIf(e.Operand(0), rest, failure)
	e.MoveTo(failure, nil)
	e.callLibrary("puts", llvm.Void, e.cString("assert_msg", op.Attr(cf.MessageName).Text()))
	e.callLibrary("abort", llvm.Void)
	e.Op(llvm.Unreachable)
	return e.replace(op)
}
