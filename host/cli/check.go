package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/check"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// checking is `outpass check`.
type checking struct {
	*app
	options check.Options
	probe   backend.Probe
}

func (a *app) checkCommand() *cobra.Command {
	c := &checking{app: a}
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Find the pass that changes a program's result",
		Long: `Run a program on the reference backend, and again after each pass. Name the first pass after
which the result differs. With no pass and no --pipeline, check the vulkan pipeline.

The exit status is 0 only if every pass was judged, and kept the result.`,
		Example: `  outpass check saxpy.mlir
  outpass check --plugin ./my-plugin --canonicalize --my-pass --cse saxpy.mlir
  outpass check --pipeline mine.yaml -e softmax --size 100 --seed 7 kernels.mlir`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	a.addPassFlags(cmd)
	flags, request := cmd.Flags(), &c.options.Request
	flags.StringVar(&request.Device, "device", "", "run lowered stages on a `DEVICE`: its index, or part of its name")
	flags.StringVarP(&request.Entry, "entry", "e", "", "call the function with a `NAME` (default main, or the only public one)")
	flags.StringArrayVar(&request.Inputs, "input", nil, "take the next argument from a .npy `FILE`")
	flags.Uint64Var(&c.probe.Seed, "seed", 1, "make up the other arguments from a `NUMBER`")
	flags.Int64Var(&c.probe.Size, "size", 64, "give each of their dynamic dimensions a `SIZE`")
	flags.Float64Var(&c.options.Tolerance, "tolerance", 1e-4, "let floats differ by a `FRACTION` of their magnitude, or of 1 if that is more")
	flags.DurationVar(&c.options.Timeout, "timeout", 0, "count a run as different after a `TIME` (default 30s and 20 times the first run)")
	return cmd
}

func (c *checking) run(cmd *cobra.Command, args []string) error {
	if c.probe.Size < 0 || c.options.Timeout < 0 || !(c.options.Tolerance >= 0) {
		return usagef("--size, --timeout and --tolerance cannot be negative")
	}
	h, err := c.open()
	if err != nil {
		return err
	}
	if err := c.planAll(cmd); err != nil {
		return err
	}
	h.StartWorker()
	if c.source, err = readSource(onlyInput(args)); err != nil {
		return err
	}
	m, err := h.Parse(c.source.text, asm.ParseOptions{Name: c.source.name})
	if err != nil {
		return err
	}
	root, err := m.Op()
	if err != nil {
		return err
	}
	c.options.Request.Entry = cmp.Or(c.options.Request.Entry, defaultEntry(root))
	c.options.Request.Probe, c.options.Observer.Report = &c.probe, c.show

	out := harmless{namedWriter{os.Stdout, "the standard output"}}
	var stages []check.Stage
	err = check.Run(h, m, c.options, func(s check.Stage) {
		if len(stages) > 0 {
			stages[len(stages)-1].Before, stages[len(stages)-1].After = nil, nil
		}
		stages = append(stages, s)
		fmt.Fprintf(out, "%3d  %-50s  %s\n", len(stages), s.Step.Path(), describeVerdict(s))
	})
	if err != nil {
		return err
	}
	return c.sumUp(out, stages)
}

// defaultEntry is main, unless the module has just one public function.
func defaultEntry(root *ir.Op) string {
	var names []string
	for op := range root.Children() {
		if op.Has(ir.FunctionLike) && op.Body() != nil && (op.IsPublic() || op.SymbolName() == "main") {
			names = append(names, op.SymbolName())
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return "main"
}

// planAll plans for the device at hand, as `outpass run` does, and has the reference backend copy its subgroups.
func (c *checking) planAll(cmd *cobra.Command) error {
	steps, o := c.steps, &c.options
	if len(steps) == 0 {
		steps = []stepFlag{{manifest: defaultBackend}}
	}
	plan, err := c.plan(cmd, steps) // which finds mistakes before any work starts
	if err != nil {
		return err
	}
	finishes := plan.Backend == "" || plan.Backend == check.Reference
	if o.Backend = plan.Backend; finishes {
		o.Backend = defaultBackend
	}
	b, err := c.host.Backend(o.Backend)
	if err != nil {
		return usageError{err}
	}
	defer b.Stop()
	target, err := b.Target(o.Request.Device)
	if err != nil && !errors.Is(err, backend.ErrUnavailable) {
		return err
	}
	o.Request.SubgroupSize, _ = strconv.Atoi(target["subgroup-size"])
	if o.Steps, err = c.planFor(cmd, steps, target, c.parameters); err == nil && finishes {
		o.Finish, err = c.planFor(cmd, []stepFlag{{manifest: defaultBackend}}, target, nil)
	}
	if err == nil && len(o.Steps) == 0 {
		return usagef("the pipeline has no pass to check")
	}
	return err
}

func (c *checking) planFor(cmd *cobra.Command, steps []stepFlag, target, parameters map[string]string) ([]pipeline.Step, error) {
	b := c.host.Planner()
	for _, s := range steps {
		if s.manifest == "" {
			if _, err := c.addSteps(cmd, b, []stepFlag{s}, nil); err != nil {
				return nil, err
			}
			continue
		}
		m, err := loadManifest(b, s.manifest)
		if err == nil {
			err = b.AddManifest(m, m.Declared(map[string]string{"device": c.options.Request.Device}, target, parameters))
		}
		if err != nil {
			return nil, err
		}
	}
	return b.Plan.Steps, nil
}

func describeVerdict(s check.Stage) string {
	how := "interpreted"
	if s.Backend != check.Reference {
		if how = "on " + s.Backend; len(s.Finished) > 0 {
			how += fmt.Sprintf(", after %d more", len(s.Finished))
		}
	}
	switch s.Verdict {
	case check.Same:
		return "same (" + how + ")"
	case check.Unchanged:
		return "changes nothing"
	case check.Differs:
		return "DIFFERS (" + how + ")"
	}
	return "NOT JUDGED: " + firstLine(ir.Diagnostics(s.Reason)[0].Message)
}

func (c *checking) sumUp(out io.Writer, stages []check.Stage) error {
	last := stages[len(stages)-1]
	unjudged := len(slices.DeleteFunc(slices.Clone(stages), func(s check.Stage) bool { return s.Verdict != check.NotJudged }))
	switch {
	case last.Verdict == check.Differs:
		return c.blame(out, last, len(stages), unjudged)
	case unjudged > 0:
		return fmt.Errorf("%d of %d passes could not be judged", unjudged, len(stages))
	}
	_, err := fmt.Fprintf(out, "every pass keeps the result (floats within %g)\n", c.options.Tolerance)
	return err
}

func (c *checking) blame(out io.Writer, s check.Stage, number, unjudged int) error {
	for i, m := range []*host.Module{s.Before, s.After} {
		var text bytes.Buffer
		if err := m.Print(&text, asm.PrintOptions{}); err != nil {
			return err
		}
		fmt.Fprintf(out, "\n// IR %s %s\n%s", [...]string{"before", "after"}[i], s.Step.Name(), &text)
	}
	d := &ir.Diagnostic{Message: fmt.Sprintf("the result first differs after pass %d, '%s'", number, s.Step.Name())}
	for _, reason := range ir.Diagnostics(s.Reason) {
		d.WithNote(reason.Loc, reason.Message)
		d.Notes = append(d.Notes, reason.Notes...)
	}
	if s.Inseparable {
		d.WithNote(ir.Loc{}, fmt.Sprintf("this stage runs only on %s, after %d more passes; the fault may as well be in one of those, or in that backend", s.Backend, len(s.Finished)))
	}
	if unjudged > 0 {
		d.WithNote(ir.Loc{}, fmt.Sprintf("%d earlier passes could not be judged, and the fault may be in one of those", unjudged))
	}
	return d
}
