package passtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

// An optCommand is "outpass opt" with its flags read.
type optCommand struct {
	context *ir.Context
	runner  pass.Runner
	steps   []pass.Step
	parse   asm.ParseOptions
	print   asm.PrintOptions
	split   bool
	verify  string // "all", "only-expected", or empty
}

func (f file) optFlags(c *optCommand) *pflag.FlagSet {
	flags := pflag.NewFlagSet("outpass opt", pflag.ContinueOnError)
	flags.BoolVar(&c.split, "split-input-file", false, "")
	flags.StringVar(&c.verify, "verify-diagnostics", "", "")
	flags.Lookup("verify-diagnostics").NoOptDefVal = "all"
	flags.BoolVar(&c.context.AllowUnregistered, "allow-unregistered-dialect", false, "")
	flags.BoolVar(&c.parse.NoImplicitModule, "no-implicit-module", false, "")
	flags.BoolVar(&c.print.Generic, "mlir-print-op-generic", false, "")
	flags.BoolVar(&c.print.DebugInfo, "mlir-print-debuginfo", false, "")
	flags.BoolVar(&c.print.LocalScope, "mlir-print-local-scope", false, "")
	flags.Func("pass-pipeline", "", func(text string) error {
		pipeline, err := pass.ParsePipeline(text)
		c.steps = append(c.steps, pipeline.Steps...)
		return err
	})
	for _, p := range f.Passes {
		if flags.Lookup(p.Name) != nil {
			continue
		}
		flags.Func(p.Name, "", func(text string) error {
			options, err := pass.ParseOptions(text)
			c.steps = append(c.steps, pass.Step{Pass: p.Name, Options: options})
			return err
		})
		flags.Lookup(p.Name).NoOptDefVal = " "
	}
	return flags
}

func (f file) opt(args []string, stdin string) (stdout, stderr string, err error) {
	c := optCommand{context: builtin.NewContext(f.Dialects...), runner: pass.Runner{Passes: f.Passes}}
	namesFile, err := parseFlags(f.optFlags(&c), args)
	if err != nil {
		return "", "", err
	}
	if !slices.Contains([]string{"", "all", "only-expected"}, c.verify) {
		return "", "", usagef("--verify-diagnostics takes all or only-expected, not %q", c.verify)
	}
	c.parse.Name = "<stdin>"
	if namesFile {
		c.parse.Name, stdin = f.name, f.text
	}
	marker := ""
	if c.split {
		marker = expect.SplitMarker
	}

	var out, messages strings.Builder
	var failures []error
	for i, chunk := range expect.Split(stdin, marker) {
		if i > 0 {
			fmt.Fprintln(&out, marker)
		}
		diagnostics, err := c.compile(chunk, &out)
		if err != nil {
			return "", "", err
		}
		if c.verify != "" {
			failures = append(failures, expect.Verify(c.parse.Name, chunk, expect.Place(c.parse.Name, diagnostics), c.verify == "only-expected"))
			continue
		}
		for _, d := range diagnostics {
			fmt.Fprintln(&messages, d)
			for _, note := range d.Notes {
				fmt.Fprintln(&messages, note)
			}
			if d.Severity == ir.Error && failures == nil {
				failures = append(failures, errors.New("outpass opt failed"))
			}
		}
	}
	return out.String(), messages.String(), errors.Join(failures...)
}

// compile prints one chunk after the passes, unless an error is among the
// diagnostics that it returns.
func (c *optCommand) compile(chunk expect.Chunk, out *strings.Builder) ([]*ir.Diagnostic, error) {
	c.parse.FirstLine = chunk.Line
	op, err := asm.Parse(c.context, chunk.Text, c.parse)
	if err == nil {
		err = ir.Verify(op)
	}
	if err != nil {
		return ir.Diagnostics(err), nil
	}
	result, err := c.runner.Run(op, c.steps)
	out.WriteString(result.Output)
	if err == nil {
		err = asm.Print(out, op, c.print)
	} else if _, failed := errors.AsType[*pass.Failure](err); failed {
		err = nil
	} else {
		err = usageError{err}
	}
	return result.Diagnostics, err
}
