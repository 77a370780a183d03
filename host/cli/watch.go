package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/host/report"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// watchFlags ask to see inside a compile.
type watchFlags struct {
	before, after                    []string
	beforeAll, afterAll              bool
	onChange, onFailure, moduleScope bool
	timing                           bool
	reproducerPath, reportPath       string
	localReproducer                  bool
}

func (f *watchFlags) add(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.before, "mlir-print-ir-before", nil, "print the IR before some `PASSES`, to standard error")
	flags.StringSliceVar(&f.after, "mlir-print-ir-after", nil, "print the IR after some `PASSES`")
	flags.BoolVar(&f.beforeAll, "mlir-print-ir-before-all", false, "print the IR before every pass")
	flags.BoolVar(&f.afterAll, "mlir-print-ir-after-all", false, "print the IR after every pass")
	flags.BoolVar(&f.onChange, "mlir-print-ir-after-change", false, "print it after a pass only if that changed it")
	flags.BoolVar(&f.onFailure, "mlir-print-ir-after-failure", false, "print the IR that a failing pass was given")
	flags.BoolVar(&f.moduleScope, "mlir-print-ir-module-scope", false, "print the whole module, not the op that the pass runs on")
	flags.BoolVar(&f.timing, "mlir-timing", false, "print how long each step took")
	flags.StringVar(&f.reproducerPath, "mlir-pass-pipeline-crash-reproducer", "", "if a step fails, save it with its input to a `FILE`, for --run-reproducer")
	flags.BoolVar(&f.localReproducer, "mlir-pass-pipeline-local-reproducer", false, "narrow that to the one pass that failed")
	flags.StringVar(&f.reportPath, "report", "", "write an HTML `FILE` with each pass's time and changes")
	flags.String("mlir-timing-display", "", "")
	flags.Lookup("mlir-timing-display").Hidden = true
}

func (f *watchFlags) checkPassNames(h *host.Host) error {
	for _, name := range slices.Concat(f.before, f.after) {
		if catalog := h.Planner().Catalog; catalog.Pass(name) == nil {
			return usagef("cannot print the IR around the unknown pass '%s'%s", name, pass.Suggest(name, catalog.StepNames()))
		}
	}
	return nil
}

// watch does what those flags ask, for one input.
type watch struct {
	*watchFlags
	app     *app
	out     io.Writer
	print   asm.PrintOptions
	start   time.Time
	times   []timed
	page    report.Page
	earlier []string // what the running pass was given, if changes matter
	failure error    // of the watching itself
}

type timed struct {
	name string
	took time.Duration
}

func (f *watchFlags) newWatch(a *app, c console, print asm.PrintOptions) *watch {
	return &watch{watchFlags: f, app: a, out: c.out, print: print, start: time.Now()}
}

// watches reports whether any flag asks for something. If none does, the watch is safe for concurrent use.
func (w *watch) watches() bool {
	return w.timing || w.reproducerPath != "" || w.watchesEachStep()
}

func (w *watch) watchesEachStep() bool {
	return w.beforeAll || w.afterAll || w.onFailure || w.localReproducer || w.reportPath != "" || len(w.before)+len(w.after) > 0
}

// measure times a phase, until the function that it returns is called.
func (w *watch) measure(name string) func() {
	if !w.watches() {
		return func() {}
	}
	start := time.Now()
	return func() { w.times = append(w.times, timed{name, time.Since(start)}) }
}

func (w *watch) parse(text string, options asm.ParseOptions) (*host.Module, error) {
	defer w.measure("Parser")()
	return w.app.host.Parse(text, options)
}

func (w *watch) observer(show func(*ir.Diagnostic), output io.Writer) host.Observer {
	o := host.Observer{Report: show, Output: output}
	if w.timing || w.reportPath != "" {
		o.Timed = w.timed
	}
	if w.watchesEachStep() {
		o.Before, o.After = w.beforeStep, w.afterStep
	}
	if w.onFailure || w.reproducerPath != "" || w.reportPath != "" {
		o.Failed = w.failed
	}
	return o
}

func (w *watch) compile(m *host.Module, plan *pipeline.Plan, show func(*ir.Diagnostic), output io.Writer) error {
	if w.reportPath != "" {
		if err := w.addToPage(report.Stage{Name: "input", Process: "host", IsInput: true, Took: w.times[len(w.times)-1].took}, m); err != nil {
			return err
		}
	}
	return m.Compile(plan, w.observer(show, output))
}

func (w *watch) timed(step *pipeline.Step, took time.Duration) {
	w.times = append(w.times, timed{step.Path(), took})
}

func (w *watch) wantsAfter(step *pipeline.Step) bool {
	return w.afterAll && !w.onFailure || slices.Contains(w.after, step.Name())
}

func (w *watch) beforeStep(step *pipeline.Step, m *host.Module) (err error) {
	show := w.beforeAll || slices.Contains(w.before, step.Name())
	if !show && !(w.onChange && w.wantsAfter(step)) {
		return nil
	}
	if w.earlier, err = w.texts(step, m); show {
		w.dump("Before", step, "", w.earlier)
	}
	return err
}

func (w *watch) afterStep(step *pipeline.Step, m *host.Module) error {
	if w.wantsAfter(step) {
		texts, err := w.texts(step, m)
		if err != nil {
			return err
		}
		for i := range texts {
			if !w.onChange || i >= len(w.earlier) || texts[i] != w.earlier[i] {
				w.dump("After", step, "", texts[i:i+1])
			}
		}
	}
	if w.reportPath == "" {
		return nil
	}
	return w.addToPage(w.stage(step), m)
}

// texts prints the ops that a step runs on.
func (w *watch) texts(step *pipeline.Step, m *host.Module) (texts []string, err error) {
	root, err := m.Op()
	if err != nil {
		return nil, err
	}
	targets := []*ir.Op{root}
	if !w.moduleScope {
		targets = step.Targets(root)
	}
	for _, op := range targets {
		var text bytes.Buffer
		if err := w.app.host.Print(&text, op, w.print); err != nil {
			return nil, err
		}
		texts = append(texts, text.String())
	}
	return texts, nil
}

func (w *watch) dump(when string, step *pipeline.Step, outcome string, texts []string) {
	for _, text := range texts {
		fmt.Fprintf(w.out, "// -----// IR Dump %s %s%s (%[2]s) //----- //\n%[4]s\n", when, step.Name(), outcome, text)
	}
}

func (w *watch) failed(steps []pipeline.Step, input *host.Module) {
	if w.onFailure {
		texts, err := w.texts(&steps[0], input)
		w.dump("Before", &steps[0], " Failed", texts)
		w.failure = cmp.Or(w.failure, err)
	}
	if w.reportPath != "" {
		stage := w.stage(&steps[0])
		stage.Failed, stage.Took = true, 0
		w.failure = cmp.Or(w.failure, w.addToPage(stage, input))
	}
	if w.reproducerPath != "" {
		w.failure = cmp.Or(w.failure, w.app.writeReproducer(w.reproducerPath, steps, input))
	}
}

func (w *watch) stage(step *pipeline.Step) report.Stage {
	stage := report.Stage{Name: step.Path(), Options: pipeline.FormatOptions(step.Options), Process: "command", Took: w.times[len(w.times)-1].took}
	if step.Pass != nil {
		owner := w.app.host.StepOwner(step.Pass.Name)
		stage.Process = fmt.Sprintf("%s (%s)", owner.Name, owner.Isolation())
	}
	return stage
}

func (w *watch) addToPage(stage report.Stage, m *host.Module) error {
	root, err := m.Op()
	if err != nil {
		return err
	}
	for range root.Walk() {
		stage.Ops++
	}
	var text bytes.Buffer
	err = m.Print(&text, w.print)
	stage.Text = text.String()
	w.page.Stages = append(w.page.Stages, stage)
	return err
}

// finish writes what is due at the end, whether or not the compile succeeded.
func (w *watch) finish(name string) error {
	if w.timing {
		total := time.Since(w.start)
		fmt.Fprintf(w.out, "Execution time report for %s\n  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n", name, total.Seconds())
		rest := total
		for _, t := range w.times {
			rest -= t.took
		}
		for _, t := range append(w.times, timed{"Rest", max(rest, 0)}, timed{"Total", total}) {
			fmt.Fprintf(w.out, "  %8.4f (%5.1f%%)  %s\n", t.took.Seconds(), 100*t.took.Seconds()/total.Seconds(), t.name)
		}
	}
	if len(w.page.Stages) > 0 {
		w.page.Title = name
		w.failure = cmp.Or(w.failure, w.app.writeOutput(w.reportPath, w.page.Write))
	}
	return w.failure
}
