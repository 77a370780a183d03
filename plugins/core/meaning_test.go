package core_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// A run evaluates a function, and records what it observes.
// It gives up at poison, at undefined behaviour and in a loop that seems endless.
type run struct {
	values   map[*ir.Value]scalar.Int
	observed []uint64
	fuel     int
	lenient  bool // poison that a pass computes early, and never observes, does no harm
	poison   map[*ir.Value]bool
	failed   bool
}

func (r *run) bind(to, from []*ir.Value) {
	bits, poison := make([]scalar.Int, len(from)), make([]bool, len(from))
	for i, v := range from {
		bits[i], poison[i] = r.values[v], r.poison[v]
	}
	for i, v := range to {
		r.values[v], r.poison[v] = bits[i], poison[i]
	}
}

// decide returns a value that must not be poison.
func (r *run) decide(v *ir.Value) scalar.Int {
	r.failed = r.failed || r.poison[v]
	return r.values[v]
}

// enter runs blocks until one leaves its region, and returns that terminator's operands.
func (r *run) enter(block *ir.Block, args ...*ir.Value) []*ir.Value {
	for r.bind(block.Args(), args); ; r.bind(block.Args(), args) {
		for op := range block.Ops() {
			r.execute(op)
		}
		end, edge := block.Last(), 0
		if r.fuel--; r.fuel < 0 {
			r.failed = true
		}
		switch {
		case len(end.Successors()) == 0 || r.failed:
			return end.Operands()
		case end.Is(cf.CondBr) && r.decide(end.Operand(0)).IsZero():
			edge = 1
		case end.Is(cf.Switch):
			flag := r.decide(end.Operand(0))
			edge = 1 + slices.IndexFunc(cf.Cases(end), func(c cf.Case) bool { return scalar.FromAttr(c.Value).Equal(flag) })
		}
		block, args = end.Successor(edge), end.SuccessorOperands(edge)
	}
}

func (r *run) execute(op *ir.Op) {
	switch op.Name() {
	case arith.Constant:
		r.values[op.Result(0)] = scalar.FromAttr(op.Result(0).Constant())
	case observe:
		for _, v := range op.Operands() {
			if x := r.decide(v); !v.Type().IsFloat() || !scalar.FormatOf(v.Type()).IsNaN(x) {
				r.observed = append(r.observed, x.Uint64())
			}
		}
	case scf.If:
		if block := op.Region(int(1 - r.decide(op.Operand(0)).Uint64())).Entry(); block != nil {
			r.bind(op.Results(), r.enter(block))
		}
	case scf.IndexSwitch:
		region := 1 + slices.Index(scf.IndexSwitchOp{Op: op}.Cases(), r.decide(op.Operand(0)).Int64())
		r.bind(op.Results(), r.enter(op.Region(region).Entry()))
	case scf.For:
		r.count(scf.ForOp{Op: op})
	case scf.While:
		loop := scf.WhileOp{Op: op}
		passed := r.enter(loop.Before(), op.Operands()...)
		for !r.decide(passed[0]).IsZero() && !r.failed {
			passed = r.enter(loop.Before(), r.enter(loop.After(), passed[1:]...)...)
		}
		r.bind(op.Results(), passed[1:])
	default:
		r.compute(op)
	}
}

func (r *run) count(loop scf.ForOp) {
	number := func(v *ir.Value) int64 {
		if loop.IsUnsigned() {
			return int64(r.decide(v).Uint64())
		}
		return r.decide(v).Int64()
	}
	r.bind(loop.Results(), loop.Inits())
	for i := number(loop.Lower()); i < number(loop.Upper()) && !r.failed; i += number(loop.Step()) {
		r.values[loop.Induction()] = scalar.FromInt64(loop.Lower().Type().Width(), i)
		r.bind(loop.Results(), r.enter(loop.Body(), append([]*ir.Value{loop.Induction()}, loop.Results()...)...))
	}
}

func (r *run) compute(op *ir.Op) {
	kernel, ok := scalar.Bind(op)
	if !ok {
		return
	}
	var in [3]uint64
	poison := false
	for i, v := range op.Operands() {
		if in[i] = r.values[v].Uint64(); !op.Is(arith.Select) || i == 0 || uint64(i) == 2-in[0] {
			poison = poison || r.poison[v]
		}
	}
	first, second, status := kernel.Eval(in[0], in[1], in[2])
	r.failed = r.failed || !status.IsDefined() && !(status.IsPoison() && r.lenient)
	for i, v := range op.Results() {
		r.values[v], r.poison[v] = scalar.FromBits(v.Type().Width(), [...]uint64{first, second}[i]), poison || status.IsPoison()
	}
}

func evaluate(f *ir.Op, seed uint64, transformed bool) *run {
	r := &run{values: map[*ir.Value]scalar.Int{}, poison: map[*ir.Value]bool{}, fuel: 300}
	if transformed {
		r.fuel, r.lenient = 10*r.fuel, true
	}
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	for _, arg := range f.Body().Args() {
		r.values[arg] = scalar.FromBits(arg.Type().Width(), oneOf(g, 0, 1, 127, 1<<31, 1<<32, -g.Uint64N(4), g.Uint64N(4100), g.Uint64()))
	}
	r.enter(f.Body(), f.Body().Args()...)
	return r
}

func TestPassesKeepTheMeaningOfRandomPrograms(t *testing.T) {
	c := builtin.NewContext(core.Plugin().Dialects...)
	c.AllowUnregistered = true
	runner, judged := pass.Runner{Passes: core.Plugin().Passes}, 0
	const programs, inputs = 2000, 4
	for seed := range uint64(programs) {
		original := randomFunction(c, seed)
		for _, pipeline := range []string{
			"canonicalize{test-convergence}", "loop-invariant-code-motion,cse,arith-expand",
			"convert-scf-to-cf,cse,canonicalize{test-convergence max-iterations=50 region-simplify=aggressive}",
		} {
			steps, err := pass.ParsePipeline("func.func(" + pipeline + ")")
			if err != nil {
				t.Fatal(err)
			}
			changed := original.Clone()
			if result, err := runner.Run(changed, steps.Steps); err != nil {
				t.Fatalf("seed %d, %s: %v\n%s", seed, pipeline, result.Diagnostics, asm.String(original))
			}
			for input := range uint64(inputs) {
				want := evaluate(original, seed*inputs+input, false)
				if want.failed {
					continue
				}
				judged++
				if got := evaluate(changed, seed*inputs+input, true); got.failed || !slices.Equal(got.observed, want.observed) {
					t.Fatalf("seed %d, %s: observed %v (failed: %v), want %v\n%s\n%s", seed, pipeline,
						got.observed, got.failed, want.observed, asm.String(original), asm.String(changed))
				}
			}
		}
	}
	if judged < programs*inputs {
		t.Errorf("only %d runs were well defined", judged)
	}
}
