package cli

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A reproducer is in upstream's format, so mlir-opt can replay one whose passes it has.
const (
	reproducerHeader  = "// Outpass reproducer, version "
	reproducerVersion = "1"
	reproducerFooter  = `{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: %s,
      disable_threading: %t,
      verify_each: %t
    }
  }
#-}
`
)

func (a *app) writeReproducer(path string, steps []pipeline.Step, input *host.Module) error {
	root, err := input.Op()
	if err != nil {
		return err
	}
	return a.writeOutput(path, func(w io.Writer) error {
		fmt.Fprintln(w, reproducerHeader+reproducerVersion)
		if steps[0].Command != nil {
			fmt.Fprintf(w, "// To replay it, pipe this file to the command %q.\n", steps[0].Command)
			return input.Print(w, asm.PrintOptions{DebugInfo: true})
		}
		replay := "outpass opt --run-reproducer"
		if a.config.AllowUnregistered {
			replay += " --allow-unregistered-dialect"
		}
		for _, p := range a.host.Plugins() {
			if p.Path != "" {
				replay += " --plugin " + strconv.Quote(p.Path)
			}
		}
		fmt.Fprintf(w, "// To replay it, give this file to: %s\n", replay)
		// Generic form can be read even if a plugin's own syntax is at fault.
		if err := input.Print(w, asm.PrintOptions{Generic: true, DebugInfo: true}); err != nil {
			return err
		}
		plan := pipeline.Plan{Anchor: root.Name(), Steps: steps}
		_, err := fmt.Fprintf(w, reproducerFooter, a.host.Context().Sprintf("%v", ir.StringAttr(plan.OneLine())), a.config.SingleThread, !a.config.SkipVerify)
		return err
	})
}

// addReproducer adds the pipeline that is saved in a text. Its plugins are for the user to load.
func addReproducer(b *pipeline.Builder, text string) error {
	if rest, ours := strings.CutPrefix(text, reproducerHeader); ours {
		if version, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(version) != reproducerVersion {
			return fmt.Errorf("the reproducer has version %.10s, and this Outpass reads version %s", version, reproducerVersion)
		}
	}
	match := regexp.MustCompile(`mlir_reproducer:\s*\{[^"]*?pipeline:\s*("(?:[^"\\]|\\.)*")`).FindStringSubmatch(text)
	if match == nil {
		return errors.New("--run-reproducer found no mlir_reproducer with a pipeline in the input")
	}
	saved, err := asm.ParseAttr(ir.NewContext(), match[1])
	if err != nil {
		return err
	}
	return b.AddText(saved.Text())
}
