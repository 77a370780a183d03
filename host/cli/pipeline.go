package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host/pipeline"
)

func (a *app) pipelineCommand() *cobra.Command {
	var asYAML bool
	show := &cobra.Command{
		Use:     "show NAME|FILE.yaml",
		Short:   "Print the passes that a manifest stands for, as --pass-pipeline takes them",
		Example: "  outpass pipeline show test-vulkan-runner-pipeline --param spirv-webgpu-prepare=true",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.eachManifest(cmd, args, func(m *pipeline.Manifest, plan *pipeline.Plan) error {
				text := []byte(plan.String() + "\n")
				if asYAML {
					text = m.Text
				}
				_, err := os.Stdout.Write(text)
				return err
			})
		},
	}
	show.Flags().BoolVar(&asYAML, "yaml", false, "print the manifest itself, to start a new one from")
	check := &cobra.Command{
		Use:     "check NAME|FILE.yaml...",
		Short:   "Check manifests against the plugins, and run nothing",
		Example: "  outpass pipeline check my-target.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.eachManifest(cmd, args, func(m *pipeline.Manifest, _ *pipeline.Plan) error {
				_, err := fmt.Printf("%s: ok\n", m.Name)
				return err
			})
		},
	}
	list := a.listing("list", "List the shipped manifests", "  outpass pipeline list", a.listPipelines)
	schema := a.listing("schema", "Print a JSON Schema of manifests, for an editor", "  outpass pipeline schema > manifest.schema.json",
		func(w io.Writer) error {
			text, err := pipeline.Schema(a.host.Planner().Catalog)
			if err == nil {
				_, err = fmt.Fprintf(w, "%s\n", text)
			}
			return err
		})
	return group("pipeline", "List, show or check pipeline manifests", list, show, check, schema)
}

// eachManifest plans each manifest that is an argument or a --pipeline, on its own.
func (a *app) eachManifest(cmd *cobra.Command, args []string, use func(*pipeline.Manifest, *pipeline.Plan) error) error {
	steps := a.steps
	for _, name := range args {
		steps = append(steps, stepFlag{manifest: cmp.Or(name, " ")})
	}
	if a.steps = nil; len(steps) == 0 {
		return usagef("name a manifest; 'outpass pipeline list' has the shipped ones")
	}
	h, err := a.open()
	if err != nil {
		return err
	}
	for i := range steps {
		b := h.Planner()
		manifests, err := a.loadManifests(b, steps[i:i+1])
		if err != nil {
			return err
		}
		plan, err := a.addSteps(cmd, b, steps[i:i+1], manifests)
		if err != nil {
			return err
		}
		if err := use(manifests[0], plan); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) listPipelines(w io.Writer) error {
	fmt.Fprintln(w, "NAME\tPLUGIN\tBACKEND\tSUMMARY")
	for _, name := range a.pipelineNames() {
		m, err := a.host.Planner().Load(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", name, a.host.StepOwner(name).Name, cmp.Or(m.Backend, "-"), firstLine(m.Summary))
	}
	return nil
}
