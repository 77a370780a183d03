package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/sdk/pass"
)

// namedFlag is a hidden flag that stands for --PASS[=OPTIONS], or for a translation. Those names
// are not known until the plugins are loaded, which takes the rest of the command line.
const namedFlag = "named"

// normalize gives pflag a command line in which upstream's flags may have had one dash or two.
func (a *app) normalize(root *cobra.Command, args []string) []string {
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		a.declareNamedFlags(root)
		return args
	}
	cmd, out := root, make([]string, 0, len(args))
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			return append(out, args[i:]...)
		}
		if len(arg) < 2 || arg[0] != '-' {
			if at := slices.IndexFunc(cmd.Commands(), func(c *cobra.Command) bool { return c.Name() == arg }); at >= 0 {
				cmd = cmd.Commands()[at]
			}
			out = append(out, arg)
			continue
		}
		text := strings.TrimPrefix(arg[1:], "-")
		name, _, hasValue := strings.Cut(text, "=")
		flag := lookUp(cmd, name)
		switch {
		case len(name) == 1:
			out = append(out, "-"+text)
		case flag == nil && name != "help" && name != "version" && cmd.Flags().Lookup(namedFlag) != nil:
			out = append(out, "--"+namedFlag+"="+text)
		default:
			out = append(out, "--"+text)
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue && i+1 < len(args) {
			i++
			out = append(out, args[i])
		}
	}
	return out
}

func lookUp(cmd *cobra.Command, name string) *pflag.Flag {
	if len(name) == 1 {
		return cmd.Flags().ShorthandLookup(name)
	}
	return cmd.Flag(name)
}

// acceptNamed lets a command take flags that plugins name.
func acceptNamed(cmd *cobra.Command, take func(name, options string)) {
	cmd.Flags().Func(namedFlag, "", func(text string) error {
		name, options, _ := strings.Cut(text, "=")
		take(name, options)
		return nil
	})
	cmd.Flag(namedFlag).Hidden = true
}

// unknownFlag returns the error for a flag that is neither the command's nor among some names.
func unknownFlag(cmd *cobra.Command, name string, names []string) error {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			names = append(names, f.Name)
		}
	})
	return usagef("unknown flag or pass '--%s'%s", name, pass.Suggest(name, names))
}

// declareNamedFlags makes the bundled passes and translations real flags, for shell completion.
func (a *app) declareNamedFlags(root *cobra.Command) {
	declare := func(command, name, summary string) {
		if cmd, _, err := root.Find([]string{command}); err == nil && cmd.Flag(name) == nil {
			cmd.Flags().String(name, "", summary)
			cmd.Flag(name).NoOptDefVal = " "
		}
	}
	for _, p := range a.bundled {
		d, err := p.Describe()
		if err != nil {
			continue
		}
		for _, pass := range d.Passes {
			declare("opt", pass.Name, pass.Summary)
		}
		for name := range d.Pipelines {
			declare("opt", name, "A pipeline.")
		}
		for _, t := range d.Translations {
			declare("translate", t.Name, t.Summary)
		}
	}
}

// ignoreFlags accepts upstream's switches that have no meaning here.
func ignoreFlags(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flags.Bool(name, false, "")
		flags.Lookup(name).Hidden = true
	}
}
