// Package backend declares what runs a compiled program.
package backend

import (
	"errors"
	"io"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Backend runs programs. It has a process to itself, so it may load native code, and a crash spares the host.
type Backend struct {
	// Name is the value of --backend that picks it. Required.
	Name    string
	Summary string
	// Lowered lists the dialects and ops that it runs. `outpass run` compiles no program that has only these.
	Lowered []string
	// Offloads lists the dialects and ops that may end up on a device. If it is set,
	// Target is not called for a program that has none of them.
	Offloads []string
	// Interprets says that it calls the scalar.Semantics of ops. It then runs in the host if the
	// program has ops of a third party's dialect, since only the host can reach that plugin.
	Interprets bool `json:",omitzero"`
	// Prepare is called on a goroutine of its own as the backend's process starts, to load what every run needs. Optional.
	Prepare func() `json:"-"`
	// Devices lists what it can run on. Optional.
	Devices func() ([]Device, error) `json:"-"`
	// Target returns values for the pipeline's parameters that suit a device, so that a program
	// is compiled for the hardware at hand. It is called before Run, in the same process. Optional.
	Target func(device string) (map[string]string, error) `json:"-"`
	// Run runs a verified module. Required.
	Run func(module *ir.Op, request *Request, streams Streams) error `json:"-"`
}

// ErrUnavailable is wrapped by an error of Target, or of a Run that has done nothing yet, when the machine
// lacks a device or a library. If the user chose no backend, the host then tries the reference one.
var ErrUnavailable = errors.New("the backend cannot run here")

// Device is something that a backend can run on.
type Device struct {
	Index   int
	Name    string
	Kind    string // such as "discrete GPU" or "CPU"
	Details string
	Default bool
}

// Request is what the user asked of a run.
type Request struct {
	// Device is an index or part of a name. Empty picks the best.
	Device string
	// Entry names the function to call.
	Entry string
	// EntryResult is the type of that function's result, which is printed: "void", "i32", "i64" or "f32".
	// Empty takes it from the function.
	EntryResult string
	// SharedLibs are libraries in which to look for external functions.
	SharedLibs []string
	// Inputs and Outputs are the .npy files for the entry function's arguments and results.
	Inputs, Outputs []string
	// Profile asks for a table of kernel times and copies on the standard error.
	Profile bool
	// SubgroupSize is for a backend that can have any. 0 leaves the choice to it.
	SubgroupSize int `json:",omitzero"`
	// Probe is set by `outpass check`.
	Probe *Probe `json:",omitzero"`
}

// Probe asks for a run whose output can be compared with another's. Arguments that have no file are made up, and
// after the call each result and each memref argument is printed.
type Probe struct {
	Seed uint64
	// Size is that of every dynamic dimension.
	Size int64
	// Tame keeps all integers from 1 to Size-1, so that they can be indices and divisors.
	Tame bool
}

// The output of a [Probe] may hold these marks.
const (
	// Heading starts a line that names what follows.
	Heading = "\x00heading\x00"
	// The numbers between BeginFloats and EndFloats are floats, even if they look like integers.
	BeginFloats = "\x00floats\x00"
	EndFloats   = "\x00end\x00"
)

// Streams are where a run writes.
type Streams struct {
	Stdout, Stderr io.Writer
	Log            hclog.Logger
}
