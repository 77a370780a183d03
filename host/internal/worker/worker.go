// Package worker says how a program is started again, to serve its bundled plugins or to launch another.
// It imports next to nothing, so that package headstart can use it before the rest of the program is initialised.
package worker

import "os"

const (
	// Arg is the worker's first argument.
	Arg = "--serve-bundled-plugins"
	// AwaitArg is the only argument of a spare process, which reads its real ones and its environment
	// from its standard input. Each entry there ends in a zero byte, and the first is the number of arguments.
	AwaitArg = "--await-command"
)

// OwnProgram names this very program on Linux, even if a new build has replaced its file.
const OwnProgram = "/proc/self/exe"

// Spare is a process that was started with AwaitArg, and the host's ends of its standard streams.
// It leads a session of its own, and is killed when the host ends.
type Spare struct {
	Process               *os.Process
	Stdin, Stdout, Stderr *os.File
}
