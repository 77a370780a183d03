// Package interp runs MLIR in plain Go, host code and kernels alike, and reports what is undefined.
//
// Each op is compiled once to a closure over the cells of a frame. Memory is laid out as LLVM lays it
// out, so the runner utilities and a device's runtime can work on it by address.
package interp

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// DefaultSubgroupSize is the number of threads in a subgroup, unless [Options] give another.
const DefaultSubgroupSize = 32

// Options configure a [Machine].
type Options struct {
	// Stdout gets what ops print. Required.
	Stdout io.Writer
	// Resolve returns the function behind a declaration, or nil. Required.
	Resolve func(name string) *jit.Function
	// SubgroupSize is a power of two.
	SubgroupSize int
	// MarkFloats puts the marks of a [backend.Probe] around floats that are printed.
	MarkFloats bool
	// Reclaim, if set, says that a device writes the program's memory unseen, so all of it counts as
	// initialised. It is called to bring that memory up to date before a call's results are read.
	Reclaim func() error
}

// Machine runs the functions of one module, and keeps its globals between calls. It is not safe for concurrent use.
type Machine struct {
	options   Options
	module    *ir.Op
	symbols   ir.Symbols
	rules     map[ir.OpName]rule
	functions map[*ir.Op]*function
	// pending are the functions that are referred to, but not compiled yet.
	pending []*function
	// indirect holds the functions that are values. Such a value is an index into it.
	indirect []*function
	globals  map[*ir.Op]*view
	// exposed keeps the buffers whose addresses were taken from the garbage collector.
	exposed map[*buffer]bool
	// sites lists the ops that access memory. A race report finds them by index.
	sites []*ir.Op
	// clock counts launches, blocks, barriers and atomic ops.
	clock uint32
	// converges says that some op makes threads wait for each other.
	converges bool
}

// New returns a machine for a verified module, which must not change afterwards.
func New(module *ir.Op, options Options) *Machine {
	options.SubgroupSize = cmp.Or(options.SubgroupSize, DefaultSubgroupSize)
	return &Machine{options: options, module: module, rules: rules(),
		functions: map[*ir.Op]*function{}, globals: map[*ir.Op]*view{}, exposed: map[*buffer]bool{}}
}

// Signature returns the type of a function that [Machine.Call] can call.
func (m *Machine) Signature(name string) (*ir.Type, error) {
	op := m.symbols.In(m.module, name)
	if !op.Has(ir.FunctionLike) || op.Body() == nil {
		return nil, fmt.Errorf("the program has no function named %q", name)
	}
	if err := abort.Catch(func() { m.compile(op) }); err != nil {
		clear(m.functions)
		m.pending = nil
		return nil, err
	}
	return dialect.Signature(op), array.CheckSignature(m.module.Context(), name, dialect.Signature(op))
}

// Call runs a function, which works on the arrays in place. If the function can reach an op that the
// machine lacks, nothing runs, and the error is [backend.ErrUnavailable].
func (m *Machine) Call(name string, args ...array.Array) (results []array.Array, err error) {
	signature, err := m.Signature(name)
	if err == nil {
		err = array.CheckArguments(m.module.Context(), name, signature, args)
	}
	if err != nil {
		return nil, err
	}
	entry := m.functions[m.symbols.In(m.module, name)]
	f := entry.newFrame(&thread{machine: m})
	var borrowed []*buffer
	for i, t := range signature.Inputs() {
		b := &buffer{data: args[i].Bytes(), origin: entry.op, kind: borrowedMemory, granule: storageOf(t.ElemOrSelf()).granule}
		b.state = slices.Repeat([]byteState{defined}, len(b.data))
		if borrowed = append(borrowed, b); t.IsMemRef() {
			f.cells[entry.params[i]].view = denseView(b, args[i].Shape())
		} else {
			f.load(access{op: entry.op}, b, 0, storageOf(t), f.cells[entry.params[i]:])
		}
	}
	err = abort.Catch(func() {
		entry.run(f)
		if m.options.Reclaim != nil && slices.ContainsFunc(slices.Concat(signature.Inputs(), signature.Results()), (*ir.Type).IsMemRef) {
			check(m.options.Reclaim())
		}
		for i, t := range signature.Results() {
			results = append(results, f.export(entry.op, t, f.cells[entry.results[i]:]))
		}
		for _, b := range borrowed {
			f.checkDefined(entry.op, b, 0, int64(len(b.data)))
			delete(m.exposed, b)
		}
	})
	return results, err
}

// export copies a result of the entry function.
func (f *frame) export(function *ir.Op, t *ir.Type, value []cell) array.Array {
	s := storageOf(t.ElemOrSelf())
	if value[0].poison != nil {
		f.failPoison(function, "returns", value[0].poison)
	}
	if !t.IsMemRef() {
		result := array.Zeros(t, nil)
		f.store(access{op: function}, &buffer{data: result.Bytes(), state: make([]byteState, s.size)}, 0, s, value)
		return result
	}
	v := value[0].view
	f.checkReadable(function, v, s)
	result := array.Zeros(t.Elem(), v.sizes)
	rest := result.Bytes()
	for at := range v.offsets(s.size) {
		rest = rest[copy(rest, v.buffer.data[at:at+s.size]):]
	}
	return result
}

func denseView(b *buffer, sizes []int64) *view {
	return &view{buffer: b, sizes: sizes, strides: memref.RowMajorStrides(sizes)}
}
