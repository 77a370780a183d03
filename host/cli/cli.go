// Package cli is the outpass command.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/internal/headstart"
	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// The exit statuses.
const (
	exitFault = 1 // in the input, a plugin or the run
	exitUsage = 2
)

// Version is set by a release build. Otherwise it comes from the module's build information.
var Version string

// Main is all of the main of a command that links some plugins. It does not return.
func Main(bundled func() []*plugin.Plugin) {
	host.Init(bundled)
	gcpolicy.ShortLived()
	a := &app{bundled: bundled(), console: console{out: os.Stderr, color: wantsColor(os.Stderr)}}
	a.handleSignals()
	root := a.rootCommand()
	root.SetArgs(a.normalize(root, os.Args[1:]))
	var cmd *cobra.Command
	err := ir.CatchPanic(func() (err error) {
		cmd, err = root.ExecuteC()
		return err
	})
	a.exiting.Lock()
	status := a.conclude(cmd, cmp.Or(err, a.helpError))
	a.cleanUp()
	os.Exit(status)
}

// app is one run of the command.
type app struct {
	bundled []*plugin.Plugin
	console
	sessionFlags
	started   bool  // the command line has been accepted
	helpError error // which cobra has no way to return

	exiting  sync.Mutex // taken for good by whoever ends the process
	mu       sync.Mutex
	host     *host.Host
	unplaced map[*outputFile]bool
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure whose reasons have been shown.
var errReported = errors.New("failed")

func (a *app) conclude(cmd *cobra.Command, err error) (status int) {
	_, usage := errors.AsType[usageError](err)
	p, panicked := errors.AsType[*ir.Panic](err)
	switch {
	case err == nil:
		return 0
	case panicked:
		a.show((&ir.Diagnostic{Message: "Outpass has a bug: " + p.Message}).WithNote(ir.Loc{}, p.Stack))
	case usage || !a.started:
		a.showError(err)
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return exitUsage
	case !errors.Is(err, errReported) && !errors.Is(err, syscall.EPIPE):
		a.showError(err)
	}
	return exitFault
}

func (a *app) handleSignals() {
	signals := make(chan os.Signal, 4)
	// With SIGPIPE handled, writing to a closed pipe is an error, and the usual cleaning up follows.
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		for s := range signals {
			if s != syscall.SIGPIPE {
				a.exiting.Lock()
				silenced.Store(true)
				a.cleanUp()
				os.Exit(128 + int(s.(syscall.Signal)))
			}
		}
	}()
}

// cleanUp leaves no process and no unfinished file, and lets none be made after it.
func (a *app) cleanUp() {
	a.mu.Lock()
	for file := range a.unplaced {
		file.remove()
	}
	if a.host != nil {
		a.host.Close()
	}
	headstart.Discard()
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "outpass",
		Short: "Compile MLIR programs with GPU kernels, and run them on Vulkan",
		Example: `  outpass run saxpy.mlir
  outpass opt --canonicalize --cse in.mlir -o out.mlir`,
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	a.sessionFlags.add(root.PersistentFlags())
	root.AddCommand(a.runCommand(), a.optCommand(), a.translateCommand(), a.checkCommand(), a.pluginCommand(), a.pipelineCommand(), a.devicesCommand())
	return root
}

func version() string {
	name := Version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("%s (MLIR 22 syntax, plugin protocol %d)", name, protocol.Version)
}

// group returns a command that only holds others. Cobra would answer a wrong one of those with help and status 0.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return usagef("'%s' needs a command", cmd.CommandPath()) }}
	for _, c := range commands {
		cmd.AddCommand(c)
		cmd.Example += c.Example + "\n"
	}
	cmd.Example = cmd.Example[:len(cmd.Example)-1]
	return cmd
}
