package headstart

import (
	"os"
	"syscall"

	"github.com/outpass-dev/outpass/host/internal/worker"
)

// A failure here goes unsaid: the host meets it again when it starts a worker itself.
func init() {
	if !wanted(os.Args) {
		return
	}
	var ours, its [3]uintptr
	for i := range ours {
		var pipe [2]int
		if syscall.Pipe2(pipe[:], syscall.O_CLOEXEC) != nil {
			return
		}
		if ours[i], its[i] = uintptr(pipe[0]), uintptr(pipe[1]); i == syscall.Stdin {
			ours[i], its[i] = its[i], ours[i]
		}
		_ = syscall.SetNonblock(int(ours[i]), true)
		defer syscall.Close(int(its[i]))
	}
	pid, err := syscall.ForkExec(worker.OwnProgram, []string{os.Args[0], worker.AwaitArg},
		&syscall.ProcAttr{Env: os.Environ(), Files: its[:], Sys: &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}})
	if err == nil {
		spare.Store(&started{pid, ours})
	}
}

// wanted guesses whether a command line will run passes. A wrong guess only costs time.
func wanted(args []string) bool {
	if len(args) < 2 || args[1] != "opt" && args[1] != "run" {
		return false
	}
	hasPass := args[1] == "run"
	for _, arg := range args[2:] {
		name := arg
		for name != "" && name[0] == '-' {
			name = name[1:]
		}
		switch {
		case name == arg:
		case startsWith(name, "isolation", "trust", "mlir-disable-threading"):
			return false
		case name == "p" || len(name) > 2 && !startsWith(name, "allow-", "emit-", "help", "mlir-", "no-", "o=", "output", "split-", "verify-"):
			hasPass = true
		}
	}
	return hasPass
}

func startsWith(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && text[:len(prefix)] == prefix {
			return true
		}
	}
	return false
}
