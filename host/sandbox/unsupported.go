//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"fmt"
	"os/exec"
	"runtime"
)

// Available returns nil if programs can be sandboxed here, and otherwise an
// error that wraps [ErrUnavailable] and says why not.
func Available() error {
	return fmt.Errorf("%w: that takes Linux on amd64 or arm64, not %s/%s", ErrUnavailable, runtime.GOOS, runtime.GOARCH)
}

func routeThroughLauncher(*exec.Cmd, Policy) {}

func launch([]string) error { return Available() }
