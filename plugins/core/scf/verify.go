package scf

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func verifyFor(op *ir.Op) error {
	f := ForOp{op}
	carried := op.ResultTypes()
	if err := dialect.VerifyTypes(op, "initial values", f.Inits(), carried); err != nil {
		return err
	}
	return dialect.VerifyTypes(op, "block arguments", op.Body().Args(), slices.Insert(carried, 0, f.Lower().Type()))
}

// verifyYields checks that each scf.yield directly inside an op gives its results.
func verifyYields(op *ir.Op) error {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if yield := block.Last(); yield.Is(Yield) && !yieldsResults(yield, op) {
				return op.Errorf("has results of types %v, but is given %v", op.ResultTypes(), ir.TypesOf(yield.Operands())).
					WithNote(yield.Loc(), "by this op")
			}
		}
	}
	return nil
}

func yieldsResults(yield, op *ir.Op) bool {
	same := yield.NumOperands() == op.NumResults()
	for i := 0; same && i < op.NumResults(); i++ {
		same = yield.Operand(i).Type() == op.Result(i).Type()
	}
	return same
}

func verifyIf(op *ir.Op) error {
	if op.NumResults() > 0 && (IfOp{op}).Else() == nil {
		return op.Errorf("has results, so it needs an else region")
	}
	return nil
}

func verifyIndexSwitch(op *ir.Op) error {
	cases := IndexSwitchOp{op}.Cases()
	if len(cases) != op.NumRegions()-1 {
		return op.Errorf("has %d case values, but %d case regions", len(cases), op.NumRegions()-1)
	}
	for _, region := range op.Regions() {
		if !region.Entry().Last().Is(Yield) {
			return op.Errorf("needs each region to end with '%s'", Yield)
		}
	}
	slices.Sort(cases)
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			return op.Errorf("has the case %d twice", cases[i])
		}
	}
	return nil
}

func verifyWhileTerminators(op *ir.Op) error {
	if w := (WhileOp{op}); !w.Condition().Is(Condition) || !w.Yield().Is(Yield) {
		return op.Errorf("needs its first region to end with '%s', and its second with '%s'", Condition, Yield)
	}
	return nil
}

func verifyWhile(op *ir.Op) error {
	w, results := WhileOp{op}, op.ResultTypes()
	carried := w.Before().ArgTypes()
	return cmp.Or(
		dialect.VerifyTypes(op, "initial values", op.Operands(), carried),
		dialect.VerifyTypes(op, "values in its scf.condition", w.Condition().Operands()[1:], results),
		dialect.VerifyTypes(op, "arguments in its second region", w.After().Args(), results),
		dialect.VerifyTypes(op, "values in its scf.yield", w.Yield().Operands(), carried))
}

func indexTypes(n int) []*ir.Type { return slices.Repeat([]*ir.Type{ir.Index}, n) }

func verifyParallel(op *ir.Op) error {
	p := ParallelOp{op}
	steps := p.Steps()
	if len(steps) == 0 || len(p.Lowers()) != len(steps) || len(p.Uppers()) != len(steps) {
		return op.Errorf("needs at least one dimension, and a lower bound, an upper bound and a step for each")
	}
	for _, step := range steps {
		if n, ok := step.ConstantInt(); ok && n <= 0 {
			return op.Errorf("needs positive steps, but has the step %d", n)
		}
	}
	if p.Reduce().NumRegions() != op.NumResults() {
		return op.Errorf("has %d results, but %d reductions", op.NumResults(), p.Reduce().NumRegions())
	}
	return cmp.Or(
		dialect.VerifyTypes(op, "induction variables", p.Inductions(), indexTypes(len(steps))),
		dialect.VerifyTypes(p.Reduce(), "operands", p.Reduce().Operands(), op.ResultTypes()),
		dialect.VerifyTypes(op, "initial values", p.Inits(), op.ResultTypes()))
}

func verifyReduce(op *ir.Op) error {
	for i, region := range op.Regions() {
		t, block := op.Operand(i).Type(), region.Entry()
		if err := dialect.VerifyTypes(op, "block arguments", block.Args(), []*ir.Type{t, t}); err != nil {
			return err
		}
		if !block.Last().Is(ReduceReturn) {
			return op.Errorf("needs each region to end with '%s'", ReduceReturn)
		}
	}
	return nil
}

func verifyReduceReturn(op *ir.Op) error {
	if block := op.Block(); block.NumArgs() > 0 {
		return dialect.VerifyTypes(op, "operands", op.Operands(), block.ArgTypes()[:1])
	}
	return nil
}

// verifyInParallel refuses registered ops: those that write to a shared tensor belong to dialects outside this project.
func verifyInParallel(op *ir.Op) error {
	for child := range op.Children() {
		if child.Def().Registered() && !slices.ContainsFunc(child.Operands(), ForallOp{op.Parent()}.isShared) {
			return op.Errorf("may hold only ops that write to a shared tensor, not '%s'", child.Name())
		}
	}
	return nil
}
