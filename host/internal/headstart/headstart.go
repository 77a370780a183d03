// Package headstart starts a second process, to be the worker or the sandbox's launcher, while the host is still
// initialising its libraries.
//
// That takes as long in the one process as in the other, and doing both at once saves a sixth of a small compile.
// Go initialises a package as soon as its imports allow, so this one must import nothing heavier than os.
package headstart

import (
	"os"
	"sync/atomic"

	"github.com/outpass-dev/outpass/host/internal/worker"
)

// started holds bare numbers, as package os takes a while to wrap its first process and pipe.
type started struct {
	pid     int
	streams [3]uintptr
}

var spare atomic.Pointer[started]

// Take returns the process, once, or nil if none was started.
func Take() *worker.Spare {
	s := spare.Swap(nil)
	if s == nil {
		return nil
	}
	process, _ := os.FindProcess(s.pid) // which never fails on Unix
	stream := func(i int) *os.File { return os.NewFile(s.streams[i], "pipe") }
	return &worker.Spare{Process: process, Stdin: stream(0), Stdout: stream(1), Stderr: stream(2)}
}

// Discard ends a process that nobody has taken.
func Discard() {
	if w := Take(); w != nil && w.Process.Kill() == nil {
		_, _ = w.Process.Wait()
	}
}
