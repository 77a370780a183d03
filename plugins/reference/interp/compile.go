package interp

import (
	"maps"
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A cell holds a memref, or up to 64 bits of a number, zero-extended. A vector takes cells for each element.
type cell struct {
	bits   uint64
	poison *poison
	view   *view
}

// frame holds the values of one call in one thread.
type frame struct {
	cells []cell
	*thread
}

// A step does what one op does.
type step func(*frame)

// A rule compiles an op. It returns nil if there is nothing to do.
type rule func(c *compiler, op *ir.Op) step

func rules() map[ir.OpName]rule {
	all := controlRules()
	for _, more := range []map[ir.OpName]rule{affineRules(), memrefRules(), viewRules(), vectorRules(), gpuRules(), collectiveRules(), matrixRules()} {
		maps.Copy(all, more)
	}
	return all
}

func nothing(*compiler, *ir.Op) step { return nil }

// function is a compiled func.func or gpu.func, or the body of a gpu.launch.
type function struct {
	op   *ir.Op
	size int
	// params and results give the first cell of each value, and paramCells and resultCells all the cells.
	params, results         []int
	paramCells, resultCells []int
	// workgroup and private are the memories that a kernel declares.
	workgroup, private []attribution
	body               step
}

type attribution struct {
	at       int
	allocate allocator
}

func (fn *function) newFrame(t *thread) *frame { return &frame{make([]cell, fn.size), t} }

// run runs the body, and frees what that put on the stack.
func (fn *function) run(f *frame) {
	mark := len(f.stack)
	for _, a := range fn.workgroup {
		f.cells[a.at] = cell{view: f.shared(fn.op, a.at, a.allocate)}
	}
	for _, a := range fn.private {
		f.cells[a.at] = cell{view: a.allocate(f, stackMemory)}
	}
	fn.body(f)
	f.unwind(fn.op, mark)
}

// function returns the code of an op, which is complete once [Machine.compile] returns.
func (m *Machine) function(op *ir.Op) *function {
	if m.functions[op] == nil {
		m.functions[op] = &function{op: op}
		m.pending = append(m.pending, m.functions[op])
	}
	return m.functions[op]
}

// compile compiles a function and all that it can reach.
func (m *Machine) compile(entry *ir.Op) {
	for m.function(entry); len(m.pending) > 0; {
		fn := m.pending[0]
		m.pending = m.pending[1:]
		c := &compiler{Machine: m, op: fn.op}
		c.define(fn)
		fn.size = c.size
	}
}

// compiler compiles one function.
type compiler struct {
	*Machine
	places ir.ValueMap[int]
	size   int
	// op is being compiled, and is number order in the text of its function.
	op    *ir.Op
	order int64
}

func (c *compiler) define(fn *function) {
	var params []*ir.Value
	if fn.op.Is(gpu.Launch) {
		params = fn.op.Region(0).Captures()
	} else {
		signature := dialect.Signature(fn.op)
		results := placeholders(signature.Results())
		fn.results, fn.resultCells = c.each(results), c.cells(results...)
		if fn.op.Body() == nil {
			params = placeholders(signature.Inputs())
			fn.body = c.external(fn.op, params, results)
		} else {
			params = fn.op.Body().Args()[:len(signature.Inputs())]
			fn.body = c.region(fn.op.Region(0), c.yieldTo(results))
		}
	}
	fn.params, fn.paramCells = c.each(params), c.cells(params...)
	if fn.op.Is(gpu.Launch) || fn.op.Is(gpu.Func) {
		c.defineKernel(fn)
	}
}

func placeholders(types []*ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(types))
	for i, t := range types {
		values[i] = ir.Placeholder(t)
	}
	return values
}

// maxCells bounds the size of one value.
const maxCells = 1 << 24

// cellsIn counts the cells of a type. It returns -1 for a type that has no place in a frame.
func cellsIn(t *ir.Type) int {
	switch {
	case t.IsScalar():
		return max(1, (t.Width()+63)/64)
	case t.Kind() == ir.ComplexKind:
		return 2 * cellsIn(t.Elem())
	case t.IsVector() && !t.IsScalable() && t.Elem().IsScalar():
		if n := t.NumElements(); n > 0 && n <= maxCells/int64(cellsIn(t.Elem())) {
			return int(n) * cellsIn(t.Elem())
		}
	case t.IsMemRef(), t.Kind() == ir.FunctionKind, t.Kind() == ir.DialectTypeKind:
		return 1
	}
	return -1
}

// width counts the cells of a value of the op at hand.
func (c *compiler) width(t *ir.Type) int {
	n := cellsIn(t)
	if m, ok := gpu.MatrixOf(t); ok {
		n = c.fragmentSize(m)
	}
	if n < 0 || n > maxCells {
		refuse(c.op, "there are no values of the type '%v'", t)
	}
	return n
}

// at returns the first cell of a value.
func (c *compiler) at(v *ir.Value) int {
	at, ok := c.places.Lookup(v)
	if !ok {
		at = c.reserve(c.width(v.Type()))
		c.places.Set(v, at)
	}
	return at
}

func (c *compiler) reserve(n int) int {
	c.size += n
	return c.size - n
}

// each returns the first cell of each value.
func (c *compiler) each(values []*ir.Value) []int {
	list := make([]int, len(values))
	for i, v := range values {
		list[i] = c.at(v)
	}
	return list
}

// cells returns all the cells of some values.
func (c *compiler) cells(values ...*ir.Value) (list []int) {
	for _, v := range values {
		list = appendRange(list, c.at(v), c.width(v.Type()))
	}
	return list
}

func appendRange(list []int, first, n int) []int {
	for i := range n {
		list = append(list, first+i)
	}
	return list
}

// move assigns all the values at once.
func (c *compiler) move(to, from []*ir.Value) step {
	targets, sources := c.cells(to...), c.cells(from...)
	if len(to) < 2 {
		return copyCells(targets, sources)
	}
	sorted := slices.Sorted(slices.Values(targets))
	if !slices.ContainsFunc(sources, func(at int) bool { _, found := slices.BinarySearch(sorted, at); return found }) {
		return copyCells(targets, sources)
	}
	spare := appendRange(nil, c.reserve(len(sources)), len(sources))
	return copyCells(slices.Concat(spare, targets), slices.Concat(sources, spare))
}

func copyCells(to, from []int) step {
	if len(to) == 0 {
		return nil
	}
	return func(f *frame) { transfer(f, to, f, from) }
}

func transfer(target *frame, to []int, source *frame, from []int) {
	for i, at := range from {
		target.cells[to[i]] = source.cells[at]
	}
}

// number returns a cell that decides something, and so must not be poison.
func (f *frame) number(op *ir.Op, at int) int64 {
	x := &f.cells[at]
	if x.poison != nil {
		f.failPoison(op, "depends on", x.poison)
	}
	return int64(x.bits)
}

func (f *frame) setNumber(at int, n int64) { f.cells[at] = cell{bits: uint64(n)} }

// A quantity computes an integer that decides something.
type quantity func(*frame) int64

// signed reads an integer value, and extends its sign.
func (c *compiler) signed(v *ir.Value) quantity {
	op, at, unused := c.op, c.at(v), 64-v.Type().Width()
	if unused < 0 {
		refuse(op, "it counts with more than 64 bits")
	}
	return func(f *frame) int64 { return f.number(op, at) << unused >> unused }
}

func (c *compiler) quantities(list []dialect.Mixed) []quantity {
	all := make([]quantity, len(list))
	for i, m := range list {
		if all[i] = func(*frame) int64 { return m.Number }; m.Value != nil {
			all[i] = c.signed(m.Value)
		}
	}
	return all
}

func (c *compiler) numbers(values []*ir.Value) []quantity {
	all := make([]quantity, len(values))
	for i, v := range values {
		all[i] = c.signed(v)
	}
	return all
}

func (f *frame) evaluate(list []quantity) []int64 {
	numbers := make([]int64, len(list))
	for i, q := range list {
		numbers[i] = q(f)
	}
	return numbers
}

func (c *compiler) step(op *ir.Op) step {
	c.op = op
	c.order++
	if rule := c.rules[op.Name()]; rule != nil {
		return rule(c, op)
	}
	if op.Has(ir.ConstantLike) {
		return c.constant(op)
	}
	return c.elementwise(op)
}

func sequence(steps ...step) step {
	steps = slices.DeleteFunc(steps, func(s step) bool { return s == nil })
	if len(steps) == 1 {
		return steps[0]
	}
	return func(f *frame) {
		for _, s := range steps {
			s(f)
		}
	}
}
