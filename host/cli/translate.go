package cli

import (
	"bytes"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// translate is `outpass translate`.
type translate struct {
	*app
	textFlags
	names []string
	chain []*host.Translation
}

func (a *app) translateCommand() *cobra.Command {
	t := &translate{app: a}
	cmd := &cobra.Command{
		Use:   "translate --TRANSLATION [FILE]",
		Short: "Convert between MLIR and SPIR-V or LLVM IR, as mlir-translate does",
		Example: `  outpass translate --mlir-to-llvmir host.mlir -o host.ll
  outpass translate --deserialize-spirv kernel.spv`,
		Args: cobra.MaximumNArgs(1),
		RunE: t.run,
	}
	acceptNamed(cmd, func(name, options string) {
		if options != "" {
			name += "=" + options
		}
		t.names = append(t.names, name)
	})
	t.textFlags.add(cmd.Flags(), "")
	a.addContextFlags(cmd.Flags())
	a.extendHelp(cmd, a.describeTranslations)
	return cmd
}

func (t *translate) run(cmd *cobra.Command, args []string) error {
	if len(t.names) == 0 {
		return usagef("name a translation, such as --mlir-to-llvmir")
	}
	h, err := t.open()
	if err != nil {
		return err
	}
	for _, name := range t.names {
		translation, err := h.Translation(name)
		if err != nil {
			return usageError{err}
		}
		t.chain = append(t.chain, translation)
	}
	plan, err := t.plan(cmd, t.steps)
	if err != nil {
		return err
	}
	c := t.console
	if c.source, err = readSource(onlyInput(args)); err != nil {
		return err
	}
	return t.writeOutput(t.output, func(out io.Writer) error {
		return t.eachChunk(c, out, false, func(part chunk) error { return t.apply(part, plan) })
	})
}

// apply gives each translation the result of the one before. A plan runs on the first IR that there is.
func (t *translate) apply(part chunk, plan *pipeline.Plan) (err error) {
	var m *host.Module
	var data []byte
	compile := func() error {
		todo := plan
		plan = new(pipeline.Plan)
		return m.Compile(todo, host.Observer{Report: part.report, Output: part.out})
	}
	for i, translation := range t.chain {
		if i > 0 && m == nil {
			part.text = string(data)
		}
		switch {
		case translation.TakesIR && m == nil:
			if m, err = t.host.Parse(part.text, part.options); err == nil {
				err = compile()
			}
		case !translation.TakesIR && m != nil:
			var text bytes.Buffer
			err = m.Print(&text, t.print)
			data = text.Bytes()
		case !translation.TakesIR:
			data = []byte(part.text)
		}
		if err == nil {
			m, data, err = translation.Apply(m, data)
			err = inFile(part.options.Name, err)
		}
		if err == nil && m != nil {
			err = compile()
		}
		if err != nil {
			return err
		}
	}
	if m != nil {
		return m.Print(part.out, t.print)
	}
	_, err = part.out.Write(data)
	return err
}

// inFile puts an error that has no place, such as one about a binary, at the file as a whole.
func inFile(name string, err error) error {
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok && d.Loc == (ir.Loc{}) {
		d.Loc = ir.FileLoc(ir.StringAttr(name), 0, 0)
	}
	return err
}
