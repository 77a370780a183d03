// Package host loads plugins, and drives them to compile and run programs. The outpass command is built on it,
// and another program can embed it:
//
//	func main() {
//		host.Init(plugins.Bundled)
//		h, err := host.New(host.Config{Bundled: plugins.Bundled()})
//		defer h.Close()
//		plan, err := h.Plan("vulkan", nil)
//		m, err := h.Parse(text, asm.ParseOptions{Name: "saxpy.mlir"})
//		err = m.Compile(plan, host.Observer{})
//		b, err := h.Backend(plan.Backend)
//		err = b.Run(m, backend.Request{})
//	}
//
// Load plugins and make plans from one goroutine. After that, different modules may be compiled in parallel.
package host

import (
	"errors"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/host/internal/worker"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/host/process"
	"github.com/outpass-dev/outpass/host/sandbox"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Config sets up a host. Every field is optional.
type Config struct {
	// Bundled are the plugins that this program links. They are trusted.
	Bundled []*plugin.Plugin
	// InProcess runs their passes and backends here rather than in a worker.
	InProcess bool
	// Spare may hand over a process of this program that is already running. It is for package cli.
	Spare func() *worker.Spare
	// Policy is for all other plugins, and for commands.
	Policy Policy

	AllowUnregistered bool
	// SkipVerify leaves out the verifier after each bundled pass.
	SkipVerify bool
	// SingleThread keeps each plugin process to one core.
	SingleThread bool

	// Stdout and Stderr get what a running program prints.
	Stdout, Stderr io.Writer
	Log            hclog.Logger
}

// Host is a set of loaded plugins and their processes.
type Host struct {
	config  Config
	context *ir.Context
	local   protocol.Service // the bundled plugins, in this process
	worker  *provider        // the same, wherever their passes run
	catalog

	mu       sync.Mutex
	closed   bool
	started  []*process.Plugin
	commands map[*process.Command]bool
}

// Init must be the first call in main, or in TestMain, unless the program only runs bundled plugins in process.
// The host starts the program again as its worker and as the sandbox's launcher; there Init does not return.
func Init(bundled func() []*plugin.Plugin) {
	process.AwaitCommand()
	sandbox.Init()
	if len(os.Args) >= 2 && os.Args[1] == worker.Arg {
		plugin.Main(plugin.Merge("bundled", bundled()))
	}
	initCalled = true
}

var initCalled bool

// New returns a host with the bundled plugins. It starts no process.
func New(config Config) (*Host, error) {
	if !config.InProcess && !initCalled {
		return nil, errors.New("main must call host.Init before host.New, unless Config.InProcess is set")
	}
	if config.Log == nil {
		config.Log = hclog.NewNullLogger()
	}
	for _, stream := range []*io.Writer{&config.Stdout, &config.Stderr} {
		if *stream == nil {
			*stream = io.Discard
		}
	}
	bundled := plugin.Merge("bundled", config.Bundled)
	h := &Host{config: config, context: builtin.NewContext(bundled.Dialects...), commands: map[*process.Command]bool{}}
	h.context.AllowUnregistered = config.AllowUnregistered
	h.local = plugin.InProcess(bundled, h.context, backend.Streams{Stdout: config.Stdout, Stderr: config.Stderr, Log: config.Log})
	h.worker = &provider{host: h, spec: process.Spec{Args: []string{worker.Arg}, Spare: config.Spare, Env: h.childEnv(), Log: config.Log}}
	if !config.InProcess {
		var err error
		if h.worker.spec.Path, err = ownProgram(); err != nil {
			return nil, err
		}
	}
	for _, p := range config.Bundled {
		description, err := p.Describe()
		if err == nil {
			err = h.add(&Plugin{Description: description, provider: h.worker})
		}
		if err != nil {
			return nil, err
		}
	}
	return h, nil
}

func ownProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return worker.OwnProgram, nil
	}
	return os.Executable()
}

func (h *Host) childEnv() []string {
	if h.config.SingleThread {
		return []string{"GOMAXPROCS=1"}
	}
	return nil
}

// Context returns the dialects of all loaded plugins.
func (h *Host) Context() *ir.Context { return h.context }

// Planner returns a builder of plans from what the loaded plugins offer.
func (h *Host) Planner() *pipeline.Builder { return &pipeline.Builder{Catalog: planCatalog{h}} }

// Plan returns the plan of one manifest, given by name or by path.
func (h *Host) Plan(manifest string, parameters map[string]string) (*pipeline.Plan, error) {
	b := h.Planner()
	m, err := b.Load(manifest)
	if err != nil {
		return nil, err
	}
	return &b.Plan, b.AddManifest(m, parameters)
}

// StartWorker starts the process of the bundled passes ahead of its first use, without waiting for it.
func (h *Host) StartWorker() { h.worker.service() }

// StopWorker frees that process's memory. A later pass starts it again.
func (h *Host) StopWorker() { h.worker.stop() }

func (h *Host) start(spec process.Spec) *process.Plugin {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil
	}
	p := process.Start(spec)
	h.started = append(h.started, p)
	return p
}

var errClosed = errors.New("the host is closed")

// Close ends every process that the host started. It may be called at any time, from any goroutine.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for command := range h.commands {
		command.Stop()
	}
	for _, p := range h.started {
		p.Stop()
	}
	for _, p := range h.started {
		p.Wait()
	}
	h.started = nil
}
