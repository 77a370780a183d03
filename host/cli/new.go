package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host/scaffold"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func (a *app) newPluginCommand() *cobra.Command {
	var checkout string
	cmd := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a Go module that is a working plugin, with a pass and a test",
		Example: "  outpass plugin new acme --sdk ~/src/outpass",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name, err := scaffold.Name(args[0])
			if err != nil {
				return usageError{err}
			}
			if slices.ContainsFunc(a.bundled, func(p *plugin.Plugin) bool { return p.Name == name }) {
				return usagef("a bundled plugin is named '%s'; choose another folder", name)
			}
			if err := scaffold.Write(args[0], name, checkout); err != nil {
				return err
			}
			_, err = fmt.Printf(`Wrote the plugin '%s'. Next, in %s:

  go mod tidy
  go test
  go build
  outpass opt --plugin ./%[1]s --%[1]s-example testdata/example.mlir
`, name, args[0])
			return err
		},
	}
	cmd.Flags().StringVar(&checkout, "sdk", "", "build against the checkout of Outpass at a `PATH`")
	return cmd
}
