// Package sandbox runs an untrusted program with no files but its own, no
// network, no other processes and bounded resources. It needs no root and no
// help from the program. docs/sandbox.md lists what it promises.
//
// The running binary is its own launcher. [Confine] rewrites a command to start
// that binary again; there [Init] restricts the process and replaces it with the
// program. The process that the caller starts, waits for and kills is therefore
// the program itself.
//
//	func main() {
//		sandbox.Init()
//		...
//		cmd := exec.Command(plugin)
//		cmd.Env = handshakeVariables
//		if err := sandbox.Confine(cmd, sandbox.Policy{SocketDir: dir}); err != nil {
//			return err
//		}
//		err := cmd.Start()
//
// Three things are left to the caller, who needs them for trusted programs too:
// a deadline in wall-clock time, a cap on what it reads from pipes and sockets,
// and removing the socket folder.
package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A Policy says what a program may use besides its own file, the system's
// libraries and the descriptors that its command hands it.
type Policy struct {
	// Readable lists files, and folders with all below them, that the program
	// may read. Each must exist.
	Readable []string
	// SocketDir is a private folder where the program may make and remove plain
	// files and listen on Unix sockets. If it is empty, the program has no
	// sockets and can write no file.
	SocketDir string
	Limits    Limits
}

// Limits bound a program's resources. Zero means no limit.
type Limits struct {
	// Memory is the bytes of private writable memory; past it, allocation
	// fails. A Go program needs about 100 MB to start.
	Memory int64
	// CPUTime is summed over all threads and the program's whole life, and
	// rounded up to seconds. Past it, the program dies of SIGKILL.
	CPUTime time.Duration
	// FileSize is the bytes to which the program may grow any one file, shared
	// memory included. Each of a command's ExtraFiles may be mapped at this
	// size on top of Memory.
	FileSize int64
}

// ErrUnavailable is wrapped by the error of a system that has no sandbox.
var ErrUnavailable = errors.New("this system cannot sandbox a program")

// LaunchFailed is the exit status of a command whose launcher could not confine
// or execute the program. The reason is on its standard error.
const LaunchFailed = 126

// launcherName is the first argument of a process started as the launcher.
const launcherName = "outpass-sandbox"

var initCalled bool

// Init must be the first call in main, or in TestMain, of a program that uses
// [Confine]. It does not return in a process that was started as the launcher.
func Init() {
	if len(os.Args) == 0 || os.Args[0] != launcherName {
		initCalled = true
		return
	}
	fmt.Fprintln(os.Stderr, "sandbox:", launch(os.Args[1:]))
	os.Exit(LaunchFailed)
}

// Confine makes cmd run under policy. Call it after setting up cmd and before
// starting it. If it fails, so does starting cmd.
//
// The program's environment is exactly cmd.Env: nil means empty. The launcher
// starts with it too, so it must not come from an untrusted source. A cmd.Stdin
// of os.Stdin is dropped, and no descriptor but the standard three and
// cmd.ExtraFiles is inherited. The program leads a new session and process
// group, and is killed when the thread that started it ends: do not start it
// from a goroutine that exits while locked to its thread.
//
// Confine overwrites cmd.Path and cmd.Args; keep the name for messages.
func Confine(cmd *exec.Cmd, policy Policy) error {
	if cmd.Err == nil {
		cmd.Err = confine(cmd, policy)
	}
	return cmd.Err
}

func confine(cmd *exec.Cmd, policy Policy) error {
	if err := Available(); err != nil {
		return err
	}
	if !initCalled {
		return errors.New("sandbox: main did not call sandbox.Init")
	}
	if l := policy.Limits; l.Memory < 0 || l.CPUTime < 0 || l.FileSize < 0 {
		return errors.New("sandbox: a limit is negative")
	}
	policy, err := policy.resolved()
	if err != nil {
		return fmt.Errorf("sandbox: cannot grant a path: %w", err)
	}
	if cmd.Env == nil {
		cmd.Env = []string{}
	}
	if cmd.Stdin == os.Stdin {
		cmd.Stdin = nil
	}
	routeThroughLauncher(cmd, policy)
	return nil
}

// resolved makes the paths absolute, as the command may run in another folder.
func (p Policy) resolved() (Policy, error) {
	out := Policy{Limits: p.Limits, Readable: make([]string, len(p.Readable))}
	var err error
	for i, path := range p.Readable {
		if out.Readable[i], err = existingPath(path); err != nil {
			return out, err
		}
	}
	if p.SocketDir != "" {
		out.SocketDir, err = existingPath(p.SocketDir)
	}
	return out, err
}

func existingPath(path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
