package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const (
	defaultBackend  = "vulkan"
	fallbackBackend = "reference"
)

// run is `outpass run`.
type run struct {
	*app
	watchFlags
	backend string
	request backend.Request

	// manifest lowers a program for the backend: the last --pipeline, or else the one with the backend's name.
	manifest *pipeline.Manifest
	watch    *watch
}

func (a *app) runCommand() *cobra.Command {
	r := &run{app: a}
	cmd := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Compile a program and run it",
		Long: `Compile a program and run it.

Passes that are given as flags run first. Then the pipeline lowers the program for the backend,
unless it is already lowered. That pipeline is the one with the backend's name, or --pipeline.`,
		Example: `  outpass run saxpy.mlir
  outpass run --device nvidia --profile matmul.mlir
  mlir-opt --test-vulkan-runner-pipeline addf.mlir | outpass run -e main --entry-point-result=void`,
		Args: cobra.MaximumNArgs(1),
		RunE: r.run,
	}
	flags := cmd.Flags()
	a.addPassFlags(cmd)
	r.watchFlags.add(flags)
	flags.StringVar(&r.backend, "backend", "", "run on a `BACKEND`: vulkan (default), reference, or a plugin's")
	flags.StringVar(&r.request.Device, "device", "", "run on a `DEVICE`: its index, or part of its name")
	flags.StringVarP(&r.request.Entry, "entry", "e", "main", "call the function with a `NAME`")
	flags.Func("entry-point-result", "print its result, of a `TYPE`: void, i32, i64 or f32", func(t string) error {
		r.request.EntryResult = t
		return oneOf(t, "void", "i32", "i64", "f32")
	})
	flags.StringSliceVar(&r.request.SharedLibs, "shared-libs", nil, "look for external functions in some `LIBRARIES`")
	flags.StringArrayVar(&r.request.Inputs, "input", nil, "take the next argument from a .npy `FILE`")
	flags.StringArrayVar(&r.request.Outputs, "output", nil, "write the next result to a .npy `FILE`")
	flags.BoolVar(&r.request.Profile, "profile", false, "print the times of kernels and copies")
	flags.IntVar(&r.request.SubgroupSize, "subgroup-size", 0, "give the reference backend subgroups of `N` threads (default 32)")
	ignoreFlags(flags, "O0", "O1", "O2", "O3")
	return cmd
}

func (r *run) run(cmd *cobra.Command, args []string) error {
	h, err := r.open()
	if err != nil {
		return err
	}
	mayFallBack := r.backend == "" && h.HasBackend(fallbackBackend) && !slices.ContainsFunc(r.steps, isManifest)
	first, err := r.planAll(cmd)
	if err != nil {
		return err
	}
	b, err := h.Backend(r.backend)
	if err != nil {
		return usageError{err}
	}
	if r.backend != fallbackBackend {
		h.StartWorker() // after the backend, which has more to load
	}
	c := r.console
	if c.source, err = readSource(onlyInput(args)); err != nil {
		return err
	}
	r.console, r.watch = c, r.newWatch(r.app, c, asm.PrintOptions{})
	err = r.runSource(b, first, mayFallBack)
	return cmp.Or(err, r.watch.finish(c.source.name))
}

func isManifest(s stepFlag) bool { return s.manifest != "" }

// planAll settles the backend and its manifest, and returns the steps that come before that.
func (r *run) planAll(cmd *cobra.Command) (*pipeline.Plan, error) {
	steps := r.steps
	if name := cmp.Or(r.backend, defaultBackend); !slices.ContainsFunc(steps, isManifest) && r.host.HasPipeline(name) {
		steps = append(steps, stepFlag{manifest: name})
	}
	b := r.host.Planner()
	manifests, err := r.loadManifests(b, steps)
	if err != nil {
		return nil, err
	}
	for i := len(steps) - 1; i >= 0 && r.manifest == nil; i-- {
		if r.manifest = manifests[i]; r.manifest != nil {
			steps, manifests = slices.Delete(steps, i, i+1), slices.Delete(manifests, i, i+1)
		}
	}
	lowering, err := r.lowering(nil) // which finds its mistakes before any work starts
	if err != nil {
		return nil, err
	}
	r.backend = cmp.Or(r.backend, lowering.Backend, defaultBackend)
	return r.addSteps(cmd, b, steps, manifests)
}

// lowering returns the manifest's plan for a device. The user's parameters override the device's.
func (r *run) lowering(target map[string]string) (*pipeline.Plan, error) {
	b := r.host.Planner()
	if r.manifest == nil {
		return &b.Plan, nil
	}
	return &b.Plan, b.AddManifest(r.manifest, r.manifest.Declared(map[string]string{"device": r.request.Device}, target, r.parameters))
}

func (r *run) runSource(b *host.Backend, first *pipeline.Plan, mayFallBack bool) error {
	m, err := r.watch.parse(r.source.text, asm.ParseOptions{Name: r.source.name})
	if err != nil {
		return err
	}
	if len(first.Steps) > 0 {
		if err := r.watch.compile(m, first, r.show, os.Stdout); err != nil {
			return err
		}
	}
	isLowered := r.manifest == nil || b.Accepts(m)
	var unlowered *host.Module
	if mayFallBack && !isLowered {
		unlowered = m.Clone()
	}
	err = r.runOn(b, m, isLowered, mayFallBack)
	if unlowered == nil || !errors.Is(err, backend.ErrUnavailable) {
		return err
	}
	b.Stop()
	fmt.Fprintf(harmless{r.out}, "outpass: using the %s backend: %s\n", fallbackBackend, firstLine(ir.Diagnostics(err)[0].Message))
	if b, err = r.host.Backend(fallbackBackend); err != nil {
		return err
	}
	return r.runOn(b, unlowered, true, false)
}

func (r *run) runOn(b *host.Backend, m *host.Module, isLowered, mayFallBack bool) error {
	if !isLowered {
		var target map[string]string
		if r.request.Device != "" || b.NeedsTarget(m) {
			var err error
			// With no device, a program that turns out to launch no kernel can still run.
			if target, err = b.Target(r.request.Device); err != nil && (mayFallBack || !errors.Is(err, backend.ErrUnavailable)) {
				return cmp.Or(m.Verify(), err)
			}
		}
		plan, err := r.lowering(target)
		if err != nil {
			return err
		}
		if err := r.watch.compile(m, plan, r.show, os.Stdout); err != nil {
			return err
		}
	}
	r.host.StopWorker()
	defer r.watch.measure("Run")()
	return b.Run(m, r.request)
}
