package cli

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/internal/headstart"
	"github.com/outpass-dev/outpass/host/internal/yamlfile"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/host/process"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// sessionFlags are those that every command takes.
type sessionFlags struct {
	config     host.Config
	plugins    []string
	logLevel   hclog.Level
	steps      []stepFlag
	parameters map[string]string
}

// A stepFlag is a flag that adds to the plan. One of its first three fields is set.
type stepFlag struct {
	name, manifest string
	text           *string
	options        string
}

func (s *sessionFlags) add(flags *pflag.FlagSet) {
	policy := &s.config.Policy
	s.logLevel, s.parameters = hclog.Warn, map[string]string{}
	flags.Func("pipeline", "use a manifest: a shipped one's `NAME`, or FILE.yaml", func(name string) error {
		if s.steps = append(s.steps, stepFlag{manifest: name}); name == "" {
			return errors.New("it is empty")
		}
		return nil
	})
	flags.Func("param", "set a parameter of the manifest, as `NAME=VALUE`", func(text string) error {
		name, value, hasValue := strings.Cut(text, "=")
		if s.parameters[name] = value; !hasValue {
			s.parameters[name] = "true"
		}
		return nil
	})
	flags.StringArrayVar(&s.plugins, "plugin", nil, "load the plugin program at `PATH`, in the sandbox")
	flags.StringArrayVar(&policy.Trust, "trust", nil, "run a `PLUGIN` or a command outside the sandbox: its path, or its file name")
	flags.StringArrayVar(&policy.Readable, "allow-read", nil, "let sandboxed programs read a `PATH`")
	limits := host.DefaultLimits
	flags.Func("plugin-memory", "limit each sandboxed program to a `SIZE` of memory (default "+process.FormatSize(limits.Memory)+")",
		parseInto(&policy.Limits.Memory, process.ParseSize))
	flags.Func("plugin-timeout", "limit each call of one to a `TIME` (default "+limits.Time.String()+")",
		parseInto(&policy.Limits.Time, host.ParseTimeLimit))
	flags.Func("plugin-output", "limit each result of one to a `SIZE` (default "+process.FormatSize(limits.Output)+")",
		parseInto(&policy.Limits.Output, process.ParseSize))
	flags.Func("isolation", "where bundled plugins run: `MODE` is process (default), or none for a debugger", func(mode string) error {
		s.config.InProcess = mode == "none"
		return oneOf(mode, "process", "none")
	})
	flags.Func("log-level", "log at a `LEVEL`: trace, debug, info, warn (default), error or off", func(level string) error {
		s.logLevel = hclog.LevelFromString(level)
		return oneOf(strings.ToLower(level), "trace", "debug", "info", "warn", "error", "off")
	})
}

func parseInto[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

func oneOf(value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return errors.New("it must be one of " + strings.Join(choices, ", "))
	}
	return nil
}

// addPassFlags lets a command take passes, and upstream's flags that say how they run.
func (a *app) addPassFlags(cmd *cobra.Command) {
	acceptNamed(cmd, func(name, options string) { a.steps = append(a.steps, stepFlag{name: name, options: options}) })
	flags := cmd.Flags()
	flags.FuncP("pass-pipeline", "p", "run a `PIPELINE` such as 'builtin.module(func.func(cse))'", func(text string) error {
		a.steps = append(a.steps, stepFlag{text: &text})
		return nil
	})
	flags.BoolFunc("verify-each", "verify the IR after each pass (default true)", func(value string) error {
		a.config.SkipVerify = value == "false" || value == "0"
		return oneOf(value, "true", "false", "1", "0")
	})
	a.addContextFlags(flags)
}

func (a *app) addContextFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&a.config.AllowUnregistered, "allow-unregistered-dialect", false, "let ops, types and attributes of unknown dialects pass through")
	flags.BoolVar(&a.config.SingleThread, "mlir-disable-threading", false, "use one core")
}

// open makes the host and loads the user's plugins. A command that will run bundled passes
// has the worker start meanwhile.
func (a *app) open() (*host.Host, error) {
	settings, err := host.UserSettings()
	if err != nil {
		return nil, err
	}
	config := a.config
	config.Bundled, config.Policy = a.bundled, settings.Policy.With(config.Policy)
	config.Stdout, config.Stderr = os.Stdout, os.Stderr
	config.Log = hclog.New(&hclog.LoggerOptions{Name: "outpass", Level: a.logLevel, Output: harmless{os.Stderr}})
	if config.SingleThread {
		runtime.GOMAXPROCS(1)
	} else {
		config.Spare = headstart.Take
	}
	h, err := host.New(config)
	if err != nil {
		return nil, err
	}
	a.mu.Lock()
	a.host = h
	a.mu.Unlock()
	// Before the others are loaded, a name that has an owner is a bundled one.
	if slices.ContainsFunc(a.steps, func(s stepFlag) bool { return s.name == "" || h.StepOwner(s.name) != nil }) {
		h.StartWorker()
	}
	return h, h.Load(append(settings.Plugins, a.plugins...)...)
}

// plan builds what some flags ask for.
func (a *app) plan(cmd *cobra.Command, steps []stepFlag) (*pipeline.Plan, error) {
	b := a.host.Planner()
	manifests, err := a.loadManifests(b, steps)
	if err != nil {
		return nil, err
	}
	return a.addSteps(cmd, b, steps, manifests)
}

func (a *app) addSteps(cmd *cobra.Command, b *pipeline.Builder, steps []stepFlag, manifests []*pipeline.Manifest) (*pipeline.Plan, error) {
	for i, s := range steps {
		var err error
		switch {
		case s.manifest != "":
			err = b.AddManifest(manifests[i], manifests[i].Declared(a.parameters))
		case s.text != nil:
			err = b.AddText(*s.text)
		case a.host.StepOwner(s.name) == nil:
			err = unknownFlag(cmd, s.name, b.Catalog.StepNames())
		default:
			err = b.AddFlag(s.name, s.options)
		}
		if err != nil {
			return nil, usageUnlessInFile(err)
		}
	}
	return &b.Plan, nil
}

// loadManifests comes first, as a flag may name a pass of a plugin that a later manifest loads.
func (a *app) loadManifests(b *pipeline.Builder, steps []stepFlag) ([]*pipeline.Manifest, error) {
	manifests := make([]*pipeline.Manifest, len(steps))
	var declared []pass.Option
	for i, s := range steps {
		if s.manifest == "" {
			continue
		}
		m, err := loadManifest(b, s.manifest)
		if err != nil {
			return nil, err
		}
		manifests[i], declared = m, append(declared, m.Parameters...)
	}
	if _, err := pass.NewOptions(declared, a.parameters); err != nil {
		return nil, usagef("--param: %w", err)
	}
	return manifests, nil
}

func loadManifest(b *pipeline.Builder, name string) (*pipeline.Manifest, error) {
	m, err := b.Load(name)
	if _, unreadable := errors.AsType[*os.PathError](err); err != nil && !unreadable {
		err = usageUnlessInFile(err)
	}
	return m, err
}

func usageUnlessInFile(err error) error {
	if _, inFile := errors.AsType[*yamlfile.Error](err); inFile {
		return err
	}
	return usageError{err}
}
