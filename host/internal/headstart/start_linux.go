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
	var ours, its [3]*os.File
	for i := range ours {
		var err error
		if ours[i], its[i], err = os.Pipe(); err != nil {
			return
		}
		if i == syscall.Stdin {
			ours[i], its[i] = its[i], ours[i]
		}
		defer its[i].Close()
	}
	process, err := os.StartProcess(worker.OwnProgram, []string{os.Args[0], worker.Arg, worker.AwaitArg},
		&os.ProcAttr{Files: its[:], Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}})
	if err == nil {
		spare.Store(&worker.Waiting{Process: process, Stdin: ours[0], Stdout: ours[1], Stderr: ours[2]})
	}
}

// wanted guesses whether a command line will run bundled passes. A wrong guess only costs time.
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
		case startsWith(name, "isolation", "plugin", "mlir-disable-threading"):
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
