package product

import (
	"strings"
	"sync"
	"testing"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/wire"
)

func generic(op *ir.Op) string { return printed(op, asm.PrintOptions{Generic: true}) }

func TestEveryOpSurvivesEveryEncoding(t *testing.T) {
	c := newHost(t).Context()
	trips := map[string]func(*ir.Op) (*ir.Op, error){
		"custom":  func(op *ir.Op) (*ir.Op, error) { return parse(c, printed(op, asm.PrintOptions{})) },
		"generic": func(op *ir.Op) (*ir.Op, error) { return parse(c, generic(op)) },
		"wire":    func(op *ir.Op) (*ir.Op, error) { return wire.Decode(c, wire.Encode(op)) },
		"bytecode": func(op *ir.Op) (*ir.Op, error) {
			var data strings.Builder
			if err := bytecode.Write(&data, op); err != nil {
				return nil, err
			}
			return bytecode.Read(c, data.String(), asm.ParseOptions{})
		},
	}
	seen := map[ir.OpName]bool{}
	for _, module := range validModules(t, c) {
		op, _ := parse(c, module.text)
		for inner := range op.Walk() {
			seen[inner.Name()] = true
		}
		dropUnspoken(op)
		want := generic(op)
		for name, trip := range trips {
			t.Run(module.name+"/"+name, func(t *testing.T) {
				again, err := trip(op)
				if err != nil {
					t.Fatal(err)
				}
				testenv.SameText(t, generic(again), want)
			})
		}
	}
	for _, d := range c.Dialects() {
		if d.Ops == nil {
			continue
		}
		for _, def := range d.Ops() {
			if !seen[def.Name] {
				t.Errorf("no test file has a valid %s", def.Name)
			}
		}
	}
}

// dropUnspoken removes what custom syntax leaves out, as MLIR's does: defaults, and the attributes of an scf.for's empty yield.
func dropUnspoken(root *ir.Op) {
	for op := range root.Walk() {
		for _, attr := range op.Def().Attrs {
			if attr.Optional && attr.Default != nil && op.Attr(attr.Name) == attr.Default {
				op.SetAttr(attr.Name, nil)
			}
		}
		if op.Is(scf.Yield) && op.NumOperands() == 0 {
			op.SetDiscardable(nil)
		}
	}
}

// A pass counts as tested if it changes the IR in a file whose RUN lines hold, or in one of the
// programs whose output the Vulkan backend's tests check.
func TestEveryPassIsTested(t *testing.T) {
	var tested sync.Map
	all := plugin.Merge("all", plugins.Bundled())
	config := passtest.Config{Dialects: all.Dialects}
	var changed sync.Map
	for _, p := range all.Passes {
		config.Passes = append(config.Passes, watched(*p, func() { changed.Store(p.Name, true) }))
	}
	for _, file := range testFiles(t) {
		changed.Clear()
		if passtest.Check(file.name, file.text, config) == nil {
			changed.Range(func(name, _ any) bool { tested.Store(name, true); return true })
		}
	}

	h := newHost(t)
	plan, err := h.Plan("vulkan", map[string]string{"cpu": "true"}) // as those tests run on lavapipe
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range sources(t, "plugins/vulkan/testdata/programs", ".mlir") {
		m, err := h.Parse(file.text, asm.ParseOptions{Name: file.name})
		if err != nil {
			t.Fatal(err)
		}
		last := ""
		note := func(step *pipeline.Step, m *host.Module) error {
			op, err := m.Op()
			if err != nil {
				return err
			}
			if now := generic(op); now != last {
				if last = now; step != nil {
					tested.Store(step.Name(), true)
				}
			}
			return nil
		}
		// Some programs need more than the default target has, and stop part of the way.
		_, _ = note(nil, m), m.Compile(plan, host.Observer{After: note})
	}
	for _, p := range all.Passes {
		if _, ok := tested.Load(p.Name); !ok {
			t.Errorf("no test file is changed by --%s", p.Name)
		}
	}
}

// watched returns a pass that also tells when it has changed something.
func watched(p pass.Pass, changed func()) *pass.Pass {
	for _, hook := range []*func(*pass.Context, *ir.Op) error{&p.Run, &p.Each} {
		if run := *hook; run != nil {
			*hook = func(c *pass.Context, op *ir.Op) error {
				before := generic(op)
				err := run(c, op)
				if err == nil && (generic(op) != before || p.Name == reportingPass) {
					changed()
				}
				return err
			}
		}
	}
	return &p
}

// reportingPass only prints, so to run it is enough.
const reportingPass = "test-spirv-op-availability"
