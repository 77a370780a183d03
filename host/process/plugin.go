package process

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Plugin is a plugin's process. It is safe for concurrent use.
type Plugin struct {
	child   *child
	ready   chan struct{}
	client  rpc.Client
	failure error // to start
}

// Start begins to start a plugin. The first call waits for that, and reports what went wrong.
func Start(spec Spec) *Plugin {
	p := &Plugin{child: newChild(spec), ready: make(chan struct{})}
	go func() {
		defer close(p.ready)
		p.failure = p.connect()
	}()
	return p
}

// A socket's path holds about 100 bytes, and go-plugin adds up to 38 to the folder.
const maxTempDir = 60

func (p *Plugin) connect() error {
	c := p.child
	l := &launch{child: c}
	// Once there is a connection the socket is not needed, so a host that is killed leaves nothing behind.
	defer func() { _ = os.RemoveAll(l.dir) }()
	tempDir, err := filepath.Abs(os.TempDir())
	if runtime.GOOS != "windows" && (err != nil || len(tempDir) > maxTempDir) {
		tempDir = "/tmp"
	}
	client := goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig: rpc.Handshake(), Plugins: rpc.Plugins(nil),
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC}, GRPCDialOptions: rpc.DialOptions(),
		SkipHostEnv: true, UnixSocketConfig: &goplugin.UnixSocketConfig{TempDir: tempDir},
		StartTimeout: cmp.Or(c.Limits.Time, time.Minute) + grace, PluginLogBufferSize: 16, Logger: hclog.NewNullLogger(),
		RunnerFunc: func(_ hclog.Logger, cmd *exec.Cmd, dir string) (runner.Runner, error) {
			l.env, l.dir = append(cmd.Env, rpc.LogLevelVariable+"="+c.Log.GetLevel().String()), dir
			return l, nil
		},
	})
	defer c.limitTime()()
	p.client, err = rpc.Connect(client, int(min(cmp.Or(c.Limits.Output, rpc.MaxMessage), rpc.MaxMessage)), c.exited)
	if err == nil || c.cmd == nil {
		return err
	}
	failure := c.explain(fmt.Sprintf("could not be reached: %v", err))
	if !l.greeted && c.cmd.ProcessState.Exited() {
		failure.Cause += " before its handshake; is it an Outpass plugin?"
	}
	return failure
}

// Call makes one call. If the process broke down, the error is a *[Failure] and the process is gone.
func (p *Plugin) Call(method string, request, reply any) error {
	if <-p.ready; p.failure != nil {
		return p.failure
	}
	done := p.child.limitTime()
	err := p.client(method, request, reply)
	done()
	if err == nil {
		return nil
	}
	switch problem := status.Convert(err); problem.Code() {
	case codes.ResourceExhausted:
		if p.child.Limits.Output > 0 && strings.Contains(problem.Message(), "received") {
			p.child.kill(p.child.pastOutputLimit())
		}
		fallthrough
	case codes.Internal, codes.Unknown, codes.Unimplemented:
		p.child.kill("broke the protocol: " + problem.Message())
	}
	return p.child.explain("closed its connection")
}

// Forward sends what the process prints to the given writers during one last call, and then stops it.
func (p *Plugin) Forward(stdout, stderr io.Writer, call func() error) error {
	if <-p.ready; p.failure != nil {
		return p.failure
	}
	defer p.Stop()
	p.child.stdout.forward(stdout)
	p.child.stderr.forward(stderr)
	if err := call(); err != nil {
		return err
	}
	done := p.child.limitTime()
	p.child.awaitOutput()
	done()
	if reason := cmp.Or(p.child.stdout.stopped(), p.child.stderr.stopped()); reason != "" {
		return &Failure{Cause: reason}
	}
	return nil
}

// Alive reports whether a call could still succeed.
func (p *Plugin) Alive() bool {
	p.child.mu.Lock()
	defer p.child.mu.Unlock()
	return !p.child.killed
}

// Stop kills the process, without waiting. A plugin has nothing to save.
func (p *Plugin) Stop() { p.child.kill("was stopped") }

// A driver may take far longer than this to release a GPU, and the user need not wait for it.
const reapTime = 40 * time.Millisecond

// Wait returns when a stopped plugin has left no file behind and, unless that is slow, no process.
func (p *Plugin) Wait() {
	if <-p.ready; p.child.cmd != nil && waitFor(p.child.exited, reapTime) {
		p.child.awaitOutput()
	}
}

// launch is go-plugin's view of a child, which shows it the handshake and nothing else.
type launch struct {
	*child
	env       []string
	dir       string
	handshake chan []byte
	greeted   bool
}

func (l *launch) Start(context.Context) error {
	handshake := make(chan []byte, 1)
	l.stdout.intercept = func(line []byte) bool {
		// Whatever the plugin printed first, even with no newline, comes before it.
		fields := bytes.Split(line, []byte("|"))
		at := len(fields) - 6
		if at < 0 || !bytes.HasSuffix(fields[at], []byte("1")) || string(fields[at+4]) != string(goplugin.ProtocolGRPC) {
			return false
		}
		if version, ours := string(fields[at+1]), strconv.Itoa(protocol.Version); version != ours {
			l.kill(fmt.Sprintf("speaks version %.10s of the plugin protocol, and this Outpass speaks version %s; rebuild it with a matching SDK", version, ours))
			return true
		}
		l.stdout.intercept = nil
		handshake <- fmt.Appendf(nil, "1|%s\n", bytes.Join(fields[at+1:at+5], []byte("|")))
		return true
	}
	l.handshake = handshake
	return l.start(l.env, l.dir, nil)
}

func (l *launch) Stdout() io.ReadCloser {
	var line []byte
	select {
	case line = <-l.handshake:
		l.greeted = true
	case <-l.exited:
	case <-time.After(cmp.Or(l.Limits.Time, time.Minute) + grace):
	}
	return io.NopCloser(bytes.NewReader(line))
}

func (l *launch) Stderr() io.ReadCloser { return io.NopCloser(bytes.NewReader(nil)) }

// Wait ends go-plugin's goroutine, which would next sync the host's standard error: a wait for the disk if that is a file.
func (l *launch) Wait(context.Context) error {
	<-l.exited
	runtime.Goexit()
	return nil
}

// Kill is only called when the handshake has failed, and then connect has the better reason.
func (l *launch) Kill(context.Context) error      { return nil }
func (l *launch) Diagnose(context.Context) string { return "" }
func (l *launch) Name() string                    { return l.Path }
func (l *launch) ID() string                      { return l.Path }

var errForeignAddress = errors.New("it gave an address that is not a socket in its own folder")

// PluginToHost refuses any address but the plugin's own, as the host would dial it.
func (l *launch) PluginToHost(network, address string) (string, string, error) {
	if runtime.GOOS == "windows" && network == "tcp" && strings.HasPrefix(address, "127.0.0.1:") {
		return network, address, nil
	}
	if network == "unix" && address == filepath.Join(l.dir, filepath.Base(address)) {
		if info, err := os.Lstat(address); err == nil && info.Mode().Type() == os.ModeSocket {
			return network, address, nil
		}
	}
	l.kill("could not be reached: " + errForeignAddress.Error())
	return "", "", errForeignAddress
}

// HostToPlugin would be for go-plugin's broker, which no plugin may use.
func (l *launch) HostToPlugin(string, string) (string, string, error) {
	return "", "", errForeignAddress
}
