package meaning

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// A program is a module whose main function prints one number for each case.
type program struct {
	*rand.Rand
	module      *ir.Op
	main        *ir.Builder
	*ir.Builder // appends to the current case
	// zero is an argument of the current case, so that no pass knows its value.
	zero *ir.Value
}

// generate makes a program of some cases, each of which returns a value to print.
func generate(cases int, body func(p *program) *ir.Value) *ir.Op {
	c := builtin.NewContext(affine.Dialect, arith.Dialect, cf.Dialect, fn.Dialect, memref.Dialect, scf.Dialect, ub.Dialect, vector.Dialect)
	module := ir.NewBuilder(c).Op(builtin.Module)
	top := ir.NewBuilder(c).AtEnd(module.Region(0).AddBlock(ir.Loc{}))
	p := &program{module: module, main: ir.AtEnd(fn.NewFunc(top, "main", ir.Function(nil, nil)).Body())}
	for i := range cases {
		name := fmt.Sprint("case", i)
		entry := fn.NewFunc(top, name, ir.Function([]*ir.Type{ir.Index}, nil)).Body()
		p.Rand, p.Builder, p.zero = rand.New(rand.NewPCG(1, uint64(i))), ir.AtEnd(entry), entry.Arg(0)
		vector.NewPrint(p.Builder, body(p), vector.NewLine)
		p.Op(fn.Return)
		fn.NewCall(p.main, name, nil, arith.ConstantIndex(p.main, 0))
	}
	p.main.Op(fn.Return)
	return module
}

// index returns a number as a value, which may be a constant.
func (p *program) index(n int64) *ir.Value {
	if p.IntN(3) == 0 {
		return arith.ConstantIndex(p.Builder, n)
	}
	return arith.Binary(p.Builder, arith.AddI, p.zero, arith.ConstantIndex(p.Builder, n))
}

// hash returns a number that depends on each value and on their order.
func (p *program) hash(values []*ir.Value) *ir.Value {
	sum := values[0]
	for _, v := range values[1:] {
		sum = arith.Binary(p.Builder, arith.AddI, arith.Binary(p.Builder, arith.MulI, sum, arith.ConstantInt(p.Builder, v.Type(), 31)), v)
	}
	return sum
}

func (p *program) permutation(n int) (order []int64) {
	for _, i := range p.Perm(n) {
		order = append(order, int64(i))
	}
	return order
}

// execute returns the lines that a valid module prints when MLIR lowers and runs it.
func execute(t *testing.T, module *ir.Op) []string {
	t.Helper()
	if err := ir.Verify(module); err != nil {
		t.Fatal(err)
	}
	lowered := judge.Pipe(t, asm.String(module), "mlir-opt", "--lower-affine", "--convert-vector-to-scf", "--convert-scf-to-cf",
		"--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	return strings.Fields(judge.Pipe(t, lowered, "mlir-runner", judge.RunnerFlags(t)...))
}

type transformation func(module *ir.Op) error

func canonicalize(module *ir.Op) error {
	return rewrite.Greedy(module, rewrite.Config{Canonical: true})
}

func running(p *pass.Pass) transformation {
	return func(module *ir.Op) error { return p.Run(&pass.Context{}, module) }
}

// compare checks that after each transformation a module prints these lines.
func compare(t *testing.T, module *ir.Op, want []string, transformations map[string]transformation) {
	for name, transform := range transformations {
		changed := module.Clone()
		t.Run(name, func(t *testing.T) {
			if err := transform(changed); err != nil {
				t.Fatal(err)
			}
			got := execute(t, changed)
			if len(got) != len(want) {
				t.Fatalf("printed %d lines, not %d", len(got), len(want))
			}
			for i := range want {
				if name, symbols := fmt.Sprint("case", i), new(ir.Symbols); got[i] != want[i] {
					t.Fatalf("printed %s, not %s:\n%s\nbecame\n%s", got[i], want[i],
						asm.String(symbols.In(module, name)), asm.String(symbols.In(changed, name)))
				}
			}
		})
	}
}
