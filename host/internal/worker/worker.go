// Package worker says how a program is started again to serve its bundled plugins.
// It imports next to nothing, so that package headstart can use it before the rest of the program is initialised.
package worker

import "os"

// Arg is the worker's first argument. With AwaitArg after it, the worker first reads more of its
// environment from its standard input, as NAME=VALUE entries that each end in a zero byte.
const (
	Arg      = "--serve-bundled-plugins"
	AwaitArg = "--await-environment"
)

// OwnProgram names this very program on Linux, even if a new build has replaced its file.
const OwnProgram = "/proc/self/exe"

// Waiting is a worker that was started with AwaitArg, and the host's ends of its standard streams.
type Waiting struct {
	Process               *os.Process
	Stdin, Stdout, Stderr *os.File
}
