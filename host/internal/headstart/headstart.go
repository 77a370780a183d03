// Package headstart starts the worker while the host is still initialising its libraries.
//
// That takes as long in the one process as in the other, and doing both at once saves a sixth of a small compile.
// Go initialises a package as soon as its imports allow, so this one must import nothing heavier than os.
package headstart

import (
	"sync/atomic"

	"github.com/outpass-dev/outpass/host/internal/worker"
)

var spare atomic.Pointer[worker.Waiting]

// Take returns the worker, once, or nil if none was started.
func Take() *worker.Waiting { return spare.Swap(nil) }

// Discard ends a worker that nobody has taken.
func Discard() {
	if w := Take(); w != nil && w.Process.Kill() == nil {
		_, _ = w.Process.Wait()
	}
}
