package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// table aligns the tab-separated columns that some work writes, which may hold a plugin's text.
func table(out io.Writer, rows func(w io.Writer) error) error {
	w := tabwriter.NewWriter(harmless{out}, 0, 0, 2, ' ', 0)
	err := rows(w)
	return cmp.Or(err, w.Flush())
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// extendHelp adds what the plugins offer to a command's help.
func (a *app) extendHelp(cmd *cobra.Command, describe func(io.Writer) error) {
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Root().HelpFunc()(cmd, args)
		_, err := a.open()
		if err == nil {
			_, err = a.loadManifests(a.host.Planner(), a.steps)
		}
		if err == nil {
			fmt.Println()
			err = describe(os.Stdout)
		}
		a.started, a.helpError = true, err
	})
}

func (a *app) describeSteps(out io.Writer) error {
	w := harmless{out}
	for _, p := range a.host.Plugins() {
		if len(p.Passes) > 0 {
			fmt.Fprintf(w, "Passes of %s:\n", p.Name)
		}
		for _, pass := range slices.SortedFunc(slices.Values(p.Passes), func(a, b *pass.Pass) int { return cmp.Compare(a.Name, b.Name) }) {
			describeStep(w, pass.Name, pass.Summary, pass.Options)
		}
	}
	fmt.Fprintln(w, "Pipelines:")
	for _, name := range a.pipelineNames() {
		m, err := a.host.Planner().Load(name)
		if err != nil {
			return err
		}
		describeStep(w, name, m.Summary, m.Parameters)
	}
	return nil
}

func describeStep(w io.Writer, name, summary string, options []pass.Option) {
	fmt.Fprintf(w, "  --%-38s %s\n", name, summary)
	for _, o := range options {
		values := cmp.Or(strings.Join(o.Choices, "|"), string(o.Kind))
		if o.Default != "" {
			o.Summary += " (default " + o.Default + ")"
		}
		fmt.Fprintf(w, "      %-36s   %s\n", o.Name+"=<"+values+">", o.Summary)
	}
}

func (a *app) describeTranslations(out io.Writer) error {
	fmt.Fprintln(out, "Translations:")
	for _, p := range a.host.Plugins() {
		for _, t := range p.Translations {
			describeStep(harmless{out}, t.Name, t.Summary, nil)
		}
	}
	return nil
}

func (a *app) pipelineNames() (names []string) {
	for _, p := range a.host.Plugins() {
		names = slices.AppendSeq(names, maps.Keys(p.Pipelines))
	}
	slices.Sort(names)
	return names
}

// listing returns a command that prints a table, once the plugins are loaded.
func (a *app) listing(name, summary, example string, rows func(w io.Writer) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: summary, Example: example, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			steps := a.steps
			a.steps = nil // they are here for their plugins, and nothing will run
			h, err := a.open()
			if err == nil {
				_, err = a.loadManifests(h.Planner(), steps)
			}
			if err != nil {
				return err
			}
			return table(os.Stdout, rows)
		}}
}

func (a *app) pluginCommand() *cobra.Command {
	return group("plugin", "List plugins, or start a new one",
		a.listing("list", "List the plugins and what they offer", "  outpass plugin list --plugin ./acme", a.listPlugins),
		a.newPluginCommand())
}

func (a *app) listPlugins(w io.Writer) error {
	fmt.Fprintln(w, "NAME\tVERSION\tRUNS IN\tPROGRAM\tOFFERS")
	for _, p := range a.host.Plugins() {
		var dialects, backends, offers []string
		for _, d := range p.Dialects {
			dialects = append(dialects, d.Name)
		}
		for _, b := range p.Backends {
			backends = append(backends, b.Name)
		}
		offer := func(kind string, count int, what any) {
			if count > 0 {
				offers = append(offers, fmt.Sprintf("%s: %v", kind, what))
			}
		}
		offer("dialects", len(dialects), strings.Join(dialects, ", "))
		offer("passes", len(p.Passes), len(p.Passes))
		offer("translations", len(p.Translations), len(p.Translations))
		offer("pipelines", len(p.Pipelines), len(p.Pipelines))
		offer("backends", len(backends), strings.Join(backends, ", "))
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", p.Name, cmp.Or(firstLine(p.Version), "-"), p.Isolation(), cmp.Or(p.Path, "bundled"), strings.Join(offers, "; "))
	}
	return nil
}

func (a *app) devicesCommand() *cobra.Command {
	var only string
	cmd := a.listing("devices", "List what programs can run on", "  outpass devices", func(w io.Writer) error {
		return a.listDevices(w, only)
	})
	cmd.Flags().StringVar(&only, "backend", "", "list only the devices of a `BACKEND`")
	return cmd
}

// listDevices fails only if no backend can list its devices.
func (a *app) listDevices(w io.Writer, only string) error {
	names := []string{only}
	if only == "" {
		names = nil
		for _, p := range a.host.Plugins() {
			for _, b := range p.Backends {
				names = append(names, b.Name)
			}
		}
	}
	fmt.Fprintln(w, "BACKEND\tINDEX\tNAME\tKIND\tDETAILS")
	outcome := errReported
	for _, name := range names {
		b, err := a.host.Backend(name)
		if err != nil {
			return usageError{err}
		}
		devices, err := b.Devices()
		if b.Stop(); err == nil {
			outcome = nil
		}
		for _, d := range ir.Diagnostics(err) {
			if len(names) > 1 {
				d.Severity = ir.Warning
			}
			a.show(d)
		}
		for _, d := range devices {
			if d.Default {
				d.Name += " (default)"
			}
			fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\n", name, d.Index, d.Name, d.Kind, d.Details)
		}
	}
	return outcome
}
