package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// batchFlags are for build systems.
type batchFlags struct {
	outputDir, depfile string
}

func (b *batchFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&b.outputDir, "output-dir", "", "compile any number of inputs in parallel, each to a file of its name in a `FOLDER`")
	flags.StringVar(&b.depfile, "depfile", "", "write a `FILE` in Make's syntax that lists what each output depends on")
}

func (o *opt) checkBatch(inputs []string) error {
	switch {
	case o.outputDir == "" && len(inputs) > 1:
		return usagef("more than one input needs --output-dir")
	case o.outputDir == "" && o.depfile != "" && o.output == standardStream:
		return usagef("--depfile needs -o or --output-dir")
	case o.outputDir == "":
		return nil
	case o.output != standardStream || o.reportPath != "" || o.reproducerPath != "":
		return usagef("--output-dir does not go with -o, --report or a reproducer, which name one file")
	case len(inputs) == 0 || slices.Contains(inputs, standardStream):
		return usagef("--output-dir needs input files, whose names the outputs take")
	}
	folder, _ := os.Stat(o.outputDir)
	sources := map[string]string{}
	for _, input := range inputs {
		output := o.outputOf(input)
		if earlier, taken := sources[output]; taken {
			return usagef("%s and %s would both be written to %s", earlier, input, output)
		}
		if home, _ := os.Stat(filepath.Dir(input)); os.SameFile(folder, home) {
			return usagef("%s would be overwritten by its own output", input)
		}
		sources[output] = input
	}
	return nil
}

func (o *opt) outputOf(input string) string { return filepath.Join(o.outputDir, filepath.Base(input)) }

// compileAll goes on past a bad input, and shows messages in the order of the inputs.
func (o *opt) compileAll(inputs []string) error {
	if err := os.MkdirAll(o.outputDir, 0o777); err != nil {
		return err
	}
	outputs, messages, failed := make([]string, len(inputs)), make([]bytes.Buffer, len(inputs)), make([]bool, len(inputs))
	progress := newProgress(len(inputs))
	_ = ir.Parallel(len(inputs), func(i int) error {
		defer progress.step()
		c := console{out: &messages[i], color: o.color}
		outputs[i] = o.outputOf(inputs[i])
		err := o.compileFile(c, inputs[i], outputs[i])
		if failed[i] = err != nil; failed[i] && err != errReported {
			c.showError(err)
		}
		return nil
	})
	progress.finish()
	for i := range messages {
		_, _ = messages[i].WriteTo(o.out)
	}
	if slices.Contains(failed, true) {
		return errReported
	}
	return o.writeDepfile(inputs, outputs)
}

func (o *opt) writeDepfile(inputs, outputs []string) error {
	if o.depfile == "" {
		return nil
	}
	shared := slices.Clone(o.plan.Files)
	for _, p := range o.host.Plugins() {
		if p.Path != "" {
			shared = append(shared, p.Path)
		}
	}
	self, err := os.Executable() // it holds the bundled plugins and manifests
	if err != nil {
		return err
	}
	shared = append(shared, self)
	slices.Sort(shared)
	shared = slices.Compact(shared)
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$", ":", `\:`)
	var text bytes.Buffer
	for i, output := range outputs {
		fmt.Fprintf(&text, "%s:", escape.Replace(output))
		for _, path := range append([]string{inputs[i]}, shared...) {
			if strings.ContainsAny(output+path, "\r\n\t") {
				return fmt.Errorf("a depfile cannot hold the paths %q and %q", output, path)
			}
			if path != standardStream {
				fmt.Fprintf(&text, " %s", escape.Replace(path))
			}
		}
		text.WriteByte('\n')
	}
	return o.writeFile(o.depfile, &text)
}
