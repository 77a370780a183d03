package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

// opt is `outpass opt`.
type opt struct {
	*app
	textFlags
	watchFlags
	batchFlags
	showDialects, listPasses, dumpPipeline, runReproducer bool
	emitBytecode                                          bool
	verifyRoundTrip                                       bool

	plan *pipeline.Plan
}

func (a *app) optCommand() *cobra.Command {
	o := &opt{app: a}
	cmd := &cobra.Command{
		Use:   "opt [FILE...]",
		Short: "Run passes on MLIR and print the result, as mlir-opt does",
		Example: `  outpass opt --canonicalize --cse in.mlir -o out.mlir
  outpass opt --pass-pipeline='builtin.module(func.func(cse))' in.mlir
  outpass opt --pipeline vulkan --output-dir build kernels/*.mlir`,
		RunE: o.run,
	}
	flags := cmd.Flags()
	a.addPassFlags(cmd)
	o.textFlags.add(flags, expect.SplitMarker)
	o.watchFlags.add(flags)
	o.batchFlags.add(flags)
	flags.BoolVar(&o.emitBytecode, "emit-bytecode", false, "write MLIR bytecode instead of text")
	flags.BoolVar(&o.showDialects, "show-dialects", false, "list the dialects and exit")
	flags.BoolVar(&o.listPasses, "list-passes", false, "list the passes and exit")
	flags.BoolVar(&o.dumpPipeline, "dump-pass-pipeline", false, "print the pipeline to standard error first")
	flags.BoolVar(&o.runReproducer, "run-reproducer", false, "also run the pipeline that is saved in the input")
	flags.BoolVar(&o.verifyRoundTrip, "verify-roundtrip", false, "check that the input survives being written and read as text and as bytecode")
	ignoreFlags(flags, "mlir-print-op-on-diagnostic", "mlir-print-stacktrace-on-diagnostic", "mlir-print-assume-verified")
	a.extendHelp(cmd, a.describeSteps)
	return cmd
}

func (o *opt) run(cmd *cobra.Command, args []string) error {
	if err := o.checkBatch(args); err != nil {
		return err
	}
	h, err := o.open()
	if err != nil {
		return err
	}
	if o.plan, err = o.app.plan(cmd, o.steps); err != nil {
		return err
	}
	if err := o.checkPassNames(h); err != nil {
		return err
	}
	switch {
	case o.showDialects:
		var names []string
		for _, d := range h.Context().Dialects() {
			names = append(names, d.Name)
		}
		_, err := fmt.Println("Available Dialects:", strings.Join(names, ","))
		return err
	case o.listPasses:
		return o.describeSteps(os.Stdout)
	case o.dumpPipeline:
		fmt.Fprintf(os.Stderr, "Pass Manager with %d passes:\n%v\n\n", o.plan.Len(), o.plan)
	}
	if o.outputDir != "" {
		return o.compileAll(args)
	}
	input := onlyInput(args)
	if err := o.compileFile(o.console, input, o.output); err != nil {
		return err
	}
	return o.writeDepfile([]string{input}, []string{o.output})
}

func (o *opt) compileFile(c console, input, output string) (err error) {
	w := o.newWatch(o.app, c, o.print)
	if c.source, err = readSource(input); err != nil {
		return err
	}
	atOnce := !w.watches() && !o.runReproducer && !o.config.SingleThread
	err = o.writeOutput(output, func(out io.Writer) error {
		return o.eachChunk(c, out, atOnce, func(part chunk) error { return o.compileChunk(part, w) })
	})
	return cmp.Or(w.finish(c.source.name), err)
}

func (o *opt) compileChunk(part chunk, w *watch) error {
	plan, text := o.plan, part.text
	if o.runReproducer {
		b := o.host.Planner()
		if err := addReproducer(b, text); err != nil {
			return err
		}
		plan = &pipeline.Plan{Anchor: b.Plan.Anchor, Steps: slices.Concat(b.Plan.Steps, plan.Steps)}
	}
	if !o.emitBytecode && !o.verifyRoundTrip {
		job := host.TextJob{Text: text, Path: part.path, Parse: part.options, Print: o.print, Plan: plan, Last: o.hasOneJob()}
		if taken, err := o.host.CompileText(job, w.observer(part.report, part.out)); err != nil {
			return err
		} else if taken {
			return o.endText(part.out)
		}
	}
	m, err := w.parse(text, part.options)
	if err != nil {
		return err
	}
	if o.verifyRoundTrip {
		if err := m.VerifyRoundTrip(); err != nil {
			return err
		}
	}
	if err := w.compile(m, plan, part.report, part.out); err != nil {
		return err
	}
	if o.hasOneJob() {
		o.host.StopWorker() // it can end while the output is written
	}
	defer w.measure("Output")()
	if o.emitBytecode {
		return m.WriteBytecode(part.out)
	}
	if err := m.Print(part.out, o.print); err != nil {
		return err
	}
	return o.endText(part.out)
}

// endText adds the empty line with which mlir-opt ends a module.
func (o *opt) endText(out io.Writer) (err error) {
	if !o.print.LocalScope {
		_, err = io.WriteString(out, "\n")
	}
	return err
}

func (o *opt) hasOneJob() bool { return o.outputDir == "" && o.splitMarker == "" }
