package product

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

var (
	mutateFor  = flag.Duration("mutate", 0, "how long TestPassesOnMutants goes on after its first round")
	patience   = flag.Duration("patience", time.Minute, "how long passes may take on one mutant")
	mutateSeed = flag.Uint64("seed", 0, "the first seed of TestPassesOnMutants")
)

// FuzzPasses gives valid IR to each pass and each pipeline. They may refuse it, but never crash, hang or leave it invalid.
func FuzzPasses(f *testing.F) {
	tr := newTrial(f)
	for _, file := range sources(f, "pipelines/testdata", ".mlir") {
		f.Add(file.text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) { tr.try(t, text, seed) })
}

// TestPassesOnMutants is FuzzPasses on all the test files, with no search for coverage. It goes on after a fault.
func TestPassesOnMutants(t *testing.T) {
	tr := newTrial(t)
	modules := validModules(t, tr.context)
	seed, end := *mutateSeed, time.Now().Add(*mutateFor)
	for ; seed < *mutateSeed+uint64(len(modules)) || time.Now().Before(end); seed++ {
		tr.try(t, modules[seed%uint64(len(modules))].text, seed)
	}
	t.Logf("tried %d mutants", seed-*mutateSeed)
}

type trial struct {
	context   *ir.Context
	all       *plugin.Plugin
	pipelines [][]pass.Step
	lastInput string // a file, which a crash of the whole process leaves behind
}

func newTrial(t testing.TB) *trial {
	h := newHost(t)
	tr := &trial{context: h.Context(), all: plugin.Merge("all", plugins.Bundled()), lastInput: filepath.Join(t.TempDir(), "last.mlir")}
	t.Log("the input being tried is in", tr.lastInput)
	for _, name := range []string{"vulkan", "test-vulkan-runner-pipeline", "webgpu", "opencl"} {
		plan, err := h.Plan(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		var steps []pass.Step
		for _, s := range plan.Steps {
			step := pass.Step{Pass: s.Name(), Options: s.Options}
			for _, name := range slices.Backward(s.Nest) {
				step = pass.Step{On: name, Steps: []pass.Step{step}}
			}
			steps = append(steps, step)
		}
		tr.pipelines = append(tr.pipelines, steps)
	}
	return tr
}

func (tr *trial) try(t *testing.T, text string, seed uint64) {
	op, err := parse(tr.context, text)
	if err != nil {
		return
	}
	random := rand.New(rand.NewPCG(seed, 0))
	op = mutate(tr.context, prune(op, random), random)
	runs := slices.Clone(tr.pipelines)
	var shuffled []pass.Step
	for _, p := range tr.all.Passes {
		step := pass.Step{Pass: p.Name, Options: map[string]string{}}
		for _, option := range p.Options {
			if option.Kind == pass.Bool && random.IntN(4) == 0 {
				step.Options[option.Name] = pick(random, []string{"true", "false"})
			}
		}
		runs = append(runs, []pass.Step{step})
		if !isStage(p.Name) {
			shuffled = slices.Insert(shuffled, random.IntN(len(shuffled)+1), step)
		}
	}
	input := printed(op, asm.PrintOptions{})
	writeFile(t, tr.lastInput, input)
	if _, err := parse(tr.context, input); err != nil {
		t.Errorf("FAULT: cannot read what was printed: %v\nINPUT:\n%s", err, generic(op))
	}
	for _, steps := range append(runs, append(shuffled[:len(shuffled)/2], pick(random, tr.pipelines)...)) {
		describe := func(fault any) string { return fmt.Sprintf("FAULT: %v\nSTEPS: %v\nINPUT:\n%s", fault, steps, input) }
		watchdog := time.AfterFunc(*patience, func() {
			debug.SetTraceback("all")
			panic(describe("no end"))
		})
		if err := ir.CatchPanic(func() error { return tr.run(op.Clone(), steps) }); err != nil {
			if p, ok := errors.AsType[*ir.Panic](err); ok {
				err = errors.New(p.Message + "\n" + p.Stack)
			}
			t.Error(describe(err))
		}
		watchdog.Stop()
	}
}

// isStage reports whether a pass does one part of a lowering. Run out of turn, it may strand the ops that
// it does not convert, and the verifier then fails it, as in MLIR. In a pipeline it has no such excuse.
func isStage(name string) bool {
	return strings.HasSuffix(name, "-to-llvm") || strings.HasSuffix(name, "-to-spirv") || strings.HasPrefix(name, "vulkan-") ||
		name == "map-memref-spirv-storage-class"
}

// run applies steps, and then the translations. A refusal is no error.
func (tr *trial) run(op *ir.Op, steps []pass.Step) error {
	result, err := (&pass.Runner{Passes: tr.all.Passes}).Run(op, steps)
	for _, d := range result.Diagnostics {
		for _, note := range d.Notes {
			invalid := strings.HasSuffix(note.Message, "left the IR invalid")
			if strings.Contains(d.Message, "crashed: ") || invalid && (len(steps) > 1 || !isStage(steps[0].Pass)) {
				return errors.New(d.Message + "\n" + note.Message)
			}
		}
	}
	if err != nil {
		return nil
	}
	for _, translation := range tr.all.Translations {
		if translation.Export == nil {
			continue
		}
		_, _ = translation.Export(op)
		for child := range op.Children() {
			if child.Has(ir.SymbolTable) {
				_, _ = translation.Export(child)
			}
		}
	}
	return nil
}
