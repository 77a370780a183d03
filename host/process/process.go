// Package process runs plugins and commands as child processes: confined if they are untrusted,
// within limits, never outliving the host, and with their failures explained.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/host/internal/worker"
	"github.com/outpass-dev/outpass/host/sandbox"
)

// Spec says how to run a program.
type Spec struct {
	Path string
	Args []string
	// Env is added to the host's environment, which a sandboxed program does not get.
	Env       []string
	Sandboxed bool
	// Readable lists what a sandboxed program may read besides itself and its libraries.
	Readable []string
	Limits   Limits
	// Spare, if set, may return a process to use in place of starting the host's own program again.
	Spare func() *worker.Spare
	// Log gets the program's log, and at debug level whatever else it prints.
	Log hclog.Logger
}

// Limits bound a program. Zero means no limit.
type Limits struct {
	// Memory, in bytes, is only enforced in the sandbox.
	Memory int64
	// Time is for a start, for each call, or for the whole of a command.
	Time time.Duration
	// Output is the bytes of a reply, or of what a command or a backend's program prints.
	Output int64
}

// Failure says how a program broke down.
type Failure struct {
	// Cause completes a sentence about the program, as in "exited with status 3".
	Cause string
	// Stderr is what it last wrote there.
	Stderr string
}

// Error returns the cause.
func (f *Failure) Error() string { return f.Cause }

// child is a running program.
type child struct {
	Spec
	cmd            *exec.Cmd
	stdout, stderr *output
	drained        sync.WaitGroup
	exited         chan struct{}

	mu     sync.Mutex
	killed bool
	reason string // why the host killed it, if for a fault
}

func newChild(spec Spec) *child {
	c := &child{Spec: spec, exited: make(chan struct{})}
	c.stdout, c.stderr = &output{child: c}, &output{child: c}
	return c
}

func (c *child) start(env []string, socketDir string, stdin io.Reader) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.killed {
		return errors.New("the host is stopping")
	}
	cmd, err := c.command(env, socketDir, stdin)
	if err != nil {
		return err
	}
	var spare *worker.Spare
	if c.Spare != nil && cmd.Path == worker.OwnProgram && stdin == nil {
		spare = c.Spare()
	}
	if spare != nil {
		c.adopt(spare, cmd)
	} else if err := c.spawn(cmd); err != nil {
		return err
	}
	c.cmd = cmd
	go func() {
		_ = c.cmd.Wait() // the outcome is in ProcessState
		c.kill("")       // whatever it started
		close(c.exited)
	}()
	return nil
}

func (c *child) command(env []string, socketDir string, stdin io.Reader) (*exec.Cmd, error) {
	cmd := exec.Command(c.Path, c.Args...)
	cmd.Env, cmd.Stdin, cmd.WaitDelay = slices.Concat(c.Env, env), stdin, grace
	if !c.Sandboxed {
		cmd.Env, cmd.SysProcAttr = append(os.Environ(), cmd.Env...), ownGroup()
		return cmd, nil
	}
	limits := sandbox.Limits{Memory: c.Limits.Memory, FileSize: 1 << 20}
	if socketDir == "" { // a command has one deadline, and a script can dodge the signal that enforces it
		limits.CPUTime = c.Limits.Time * time.Duration(runtime.NumCPU()+1)
	}
	return cmd, sandbox.Confine(cmd, sandbox.Policy{Readable: c.Readable, SocketDir: socketDir, Limits: limits})
}

// spawn gives the program plain pipes, so that waiting for it does not wait for its own children.
func (c *child) spawn(cmd *exec.Cmd) error {
	for end, to := range map[*io.Writer]*output{&cmd.Stdout: c.stdout, &cmd.Stderr: c.stderr} {
		read, write, err := os.Pipe()
		if err != nil {
			return err
		}
		defer write.Close()
		*end = write
		c.read(read, to)
	}
	return cmd.Start()
}

func (c *child) read(pipe *os.File, to *output) {
	widen(pipe)
	c.drained.Go(func() { to.drain(pipe) })
}

// kill ends the program and its group. A reason, if it is the first, becomes the cause of its failure.
func (c *child) kill(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.killed {
		return
	}
	if c.killed, c.reason = true, reason; c.cmd != nil {
		killGroup(c.cmd.Process)
	}
}

// limitTime kills the program unless the function that it returns is called in time.
func (c *child) limitTime() (done func() bool) {
	if c.Limits.Time == 0 {
		return func() bool { return true }
	}
	return time.AfterFunc(c.Limits.Time, func() {
		c.kill(fmt.Sprintf("ran past its time limit of %v, which --plugin-timeout sets", c.Limits.Time))
	}).Stop
}

func (c *child) pastOutputLimit() string {
	return fmt.Sprintf("went past its output limit of %s, which --plugin-output sets", FormatSize(c.Limits.Output))
}

// grace is how long a program that is ending gets to do so.
const grace = 2 * time.Second

func waitFor(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// awaitOutput waits for the ends of the program's streams. Once it has exited, that is bounded,
// as a process that left its group could hold them open.
func (c *child) awaitOutput() {
	done := make(chan struct{})
	go func() {
		c.drained.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-c.exited:
		for !waitFor(done, grace) && (c.stdout.busy.Load() || c.stderr.busy.Load()) {
		}
	}
}

// explain ends the program and says what went wrong. Unless it is ending by itself, that is the symptom.
func (c *child) explain(symptom string) *Failure {
	if !waitFor(c.exited, grace) {
		c.kill(symptom)
		<-c.exited
	}
	c.awaitOutput()
	f := &Failure{Cause: cmp.Or(c.reason, c.stdout.stopped()), Stderr: c.stderr.excerpt()}
	switch state := c.cmd.ProcessState; {
	case f.Cause != "":
	case c.Sandboxed && c.Limits.Memory > 0 && lacksMemory(f.Stderr):
		f.Cause = fmt.Sprintf("ran out of memory at its limit of %s, which --plugin-memory sets", FormatSize(c.Limits.Memory))
	case state.Exited():
		f.Cause = fmt.Sprintf("exited with status %d", state.ExitCode())
	default:
		f.Cause = "died of " + state.String()
	}
	return f
}

func lacksMemory(stderr string) bool {
	stderr = strings.ToLower(stderr)
	return strings.Contains(stderr, "out of memory") || strings.Contains(stderr, "cannot allocate memory")
}

// WasRefused reports whether the program's last words sound like those of one that the sandbox stopped.
func (f *Failure) WasRefused() bool {
	stderr := strings.ToLower(f.Stderr)
	return strings.Contains(stderr, "permission denied") || strings.Contains(stderr, "not permitted") ||
		strings.Contains(stderr, "cannot open shared object")
}
