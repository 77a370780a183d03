package transforms

import (
	"maps"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// TrackMemory is the pass vulkan-track-memory.
var TrackMemory = &pass.Pass{
	Name:    "vulkan-track-memory",
	Summary: "Tell the runtime when the host allocates, touches and frees memory that kernels use, and lower gpu.alloc, memcpy, memset and wait.",
	On:      builtin.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		p := newProgram(module)
		t := &tracker{classes: findClasses(p), busy: map[*ir.Op]bool{}, summaries: map[*ir.Op][]touch{}, announced: map[*ir.Op]bool{}}
		if len(t.onDevice) > 0 {
			t.findBusy()
			for function := range module.Children() {
				t.function(function)
			}
		}
		return t.lowerRemains()
	},
}

// touch says how the host uses a memref.
type touch uint8

const (
	untouched touch = iota
	reads
	writes
)

type tracker struct {
	*classes
	// busy holds the ops that may give the device work or take memory from the host, themselves or
	// through what they hold or call. After any other op, what was current on the host still is.
	busy map[*ir.Op]bool
	// summaries tells, for each visited function, which arguments its callers must touch for it.
	summaries map[*ir.Op][]touch
	// announced holds the allocations that the runtime is told of, and whose first writes it must therefore hear of.
	announced map[*ir.Op]bool
}

func (t *tracker) findBusy() {
	callers := map[*ir.Op][]*ir.Op{}
	var work []*ir.Op
	for op := range t.hostOps {
		switch op.Name() {
		case fn.Call:
			callers[t.callee(op)] = append(callers[t.callee(op)], op)
		case gpu.LaunchFunc, gpu.Alloc, gpu.Memcpy, gpu.Memset, fn.CallIndirect:
			work = append(work, op)
		}
	}
	for len(work) > 0 {
		op := work[len(work)-1]
		for work = work[:len(work)-1]; op != t.module && !t.busy[op]; op = op.Parent() {
			t.busy[op] = true
			work = append(work, callers[op]...)
		}
	}
}

// scope is where the walk of a function stands.
type scope struct {
	function *ir.Op
	// current holds the memrefs that need no further call at this point.
	current map[*ir.Value]touch
	// loop is the outermost loop around this point that is not busy, and outside is the scope in front of it.
	loop    *ir.Op
	outside *scope
	// summary collects the uses of arguments, in a function that leaves them to its callers.
	summary []touch
}

// function instruments a function once, and returns its summary.
func (t *tracker) function(function *ir.Op) []touch {
	summary, visited := t.summaries[function]
	if visited || !function.Is(fn.Func) || function.Body() == nil {
		return summary
	}
	if !t.busy[function] && !t.addressTaken[function] {
		summary = make([]touch, function.Body().NumArgs())
	}
	// A recursive call cannot wait for the summary, so it assumes the worst.
	t.summaries[function] = slices.Repeat([]touch{writes}, len(summary))
	t.regions(function, &scope{function: function, summary: summary})
	t.summaries[function] = summary
	if t.addressTaken[function] && t.busy[function] && t.reachesDevice(t.escaped) {
		for _, r := range returnsOf(function) {
			t.call(before(r), abi.Release, nil)
		}
	}
	return summary
}

func isLoop(op *ir.Op) bool {
	return op.Is(scf.For) || op.Is(scf.While) || op.Is(scf.Parallel) || op.Is(scf.Forall) || op.Is(affine.For)
}

func (t *tracker) regions(op *ir.Op, s *scope) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			inner := *s
			inner.current = map[*ir.Value]touch{}
			if !t.busy[op] && len(s.current) < 64 {
				maps.Copy(inner.current, s.current)
			}
			if s.loop == nil && isLoop(op) && !t.busy[op] {
				inner.loop, inner.outside = op, s
			}
			for _, child := range slices.Collect(block.Ops()) {
				if t.op(child, &inner); t.busy[child] {
					clear(inner.current)
				}
			}
		}
	}
}

// isQuiet reports whether nothing that is allocated here can reach the device before the scope ends.
func (t *tracker) isQuiet(s *scope) bool { return s.loop != nil || !t.busy[s.function] }

func (t *tracker) op(op *ir.Op, s *scope) {
	if op.Is(fn.Call) && t.callee(op) == nil {
		return // a call of the runtime, which was put at the end of a later block
	}
	e := before(op)
	if t.isOpaque(op) && t.reachesDevice(t.escaped) {
		t.call(e, abi.Release, nil)
	}
	switch op.Name() {
	case memref.Alloc, memref.Alloca:
		if !t.isQuiet(s) || op.Is(memref.Alloca) && t.busy[s.function] && slices.ContainsFunc(s.loop.ResultTypes(), (*ir.Type).IsMemRef) {
			t.allocated(op.Result(0))
		}
	case memref.Dealloc, gpu.Dealloc, memref.Realloc:
		v := op.Operand(op.NumOperands() - 1)
		if op.Is(memref.Realloc) {
			v = op.Operand(0)
			t.touchHere(e, v, reads)
		}
		if t.reachesDevice(v) && !t.isLocal(v, s) {
			t.freed(e, v)
		}
	case gpu.Memcpy:
		t.copy(op, op.Named("dst"), op.Named("src"), s)
	case memref.Copy:
		t.copy(op, op.Operand(1), op.Operand(0), s)
	case gpu.Memset:
		t.fill(op, s)
	case fn.Call:
		t.touchArguments(op, s)
	case gpu.Alloc, gpu.HostRegister, gpu.HostUnregister, memref.Prefetch, memref.AssumeAlignment:
	default:
		if t.kernelOf(op) == nil && !op.Has(ir.Terminator) {
			t.touchOperands(op, s)
			t.regions(op, s)
		}
	}
}

func (t *tracker) touchOperands(op *ir.Op, s *scope) {
	effects := op.OwnEffects()
	if effects&(ir.Reads|ir.Writes) == 0 {
		return
	}
	how := reads
	if effects&ir.Writes != 0 {
		how = writes
	}
	for _, v := range op.Operands() {
		t.touch(op, v, how, s)
	}
}

func (t *tracker) touchArguments(call *ir.Op, s *scope) {
	callee := t.callee(call)
	uses := t.function(callee)
	if callee.Body() == nil {
		how := writes
		if support.AccessOf(callee.SymbolName()) == support.Reads {
			how = reads
		}
		uses = slices.Repeat([]touch{how}, call.NumOperands())
	}
	for i, how := range uses {
		t.touch(call, call.Operand(i), how, s)
	}
}

// wider returns a memref that reaches all that v does, or nil.
func wider(v *ir.Value) *ir.Value {
	op := v.Op()
	if op == nil {
		return nil
	}
	switch op.Name() {
	case memref.SubView, memref.Cast, memref.ExpandShape, memref.CollapseShape, memref.Transpose,
		memref.View, memref.Reshape, memref.MemorySpaceCast, memref.AssumeAlignment:
		return op.Operand(0)
	case memref.ReinterpretCast:
		// It may reach all of an allocation.
		if made := op.Operand(0).Op(); made.Is(memref.Alloc) || made.Is(memref.Alloca) || made.Is(memref.GetGlobal) {
			return op.Operand(0)
		}
	}
	return nil
}

func widest(v *ir.Value) *ir.Value {
	for next := wider(v); next != nil; next = wider(v) {
		v = next
	}
	return v
}

// isLocal reports whether memory was allocated too recently to have reached the device.
func (t *tracker) isLocal(v *ir.Value, s *scope) bool {
	made := widest(v).Op()
	return (made.Is(memref.Alloc) || made.Is(memref.Alloca)) && !t.announced[made] && (!t.busy[s.function] || s.loop != nil && s.loop.Contains(made))
}

// touch makes a memref current for an op, from as far outside as it can.
func (t *tracker) touch(op *ir.Op, v *ir.Value, how touch, s *scope) {
	if how == untouched || !t.reachesDevice(v) || t.isLocal(v, s) {
		return
	}
	if root := widest(v); s.summary != nil && root.Op() == nil && root.Block() == s.function.Body() {
		s.summary[root.Index()] = max(s.summary[root.Index()], how)
		return
	}
	if s.loop != nil {
		outer := v
		for outer != nil && s.loop.Contains(outer.Block().Parent()) {
			if global := outer.DefinedBy(memref.GetGlobal); global != nil {
				global.MoveBefore(s.loop)
			} else {
				outer = wider(outer)
			}
		}
		if outer != nil {
			op, v, s = s.loop, outer, s.outside
		}
	}
	if s.current[v] < how && !t.touchWindow(op, v, how) {
		s.current[v] = how
		t.touchHere(before(op), v, how)
	}
}

// touchWindow serves a lone load or store in a memref that may be large with the bytes around that element.
// It reports whether op is one.
func (t *tracker) touchWindow(op *ir.Op, v *ir.Value, how touch) bool {
	const window = 64 << 10
	if !op.Is(memref.Load) && !op.Is(memref.Store) || v != op.Named("memref") || !hasExtent(v.Type()) ||
		v.Type().HasStaticShape() && v.Type().NumElements() <= window/elementBytes(v.Type().Elem()) {
		return false
	}
	e := before(op)
	x := e.extentOf(v)
	element := x.address(e, e.linearize(x.layout, op.Group("indices")))
	start := e.with(arith.AndI, element, -window)
	end := e.binary(arith.MaxUI, e.with(arith.AddI, start, window), e.with(arith.AddI, element, x.elementBytes))
	start, end = e.binary(arith.MaxUI, start, x.address(e, x.first)), e.binary(arith.MinUI, end, x.address(e, x.limit))
	t.call(e, abi.Touch, nil, start, end, arith.ConstantBool(e.Builder, how == writes))
	return true
}

// withExtent returns v or a wider memref whose addresses can be computed, or nil.
func withExtent(v *ir.Value) *ir.Value {
	for v != nil && !hasExtent(v.Type()) {
		v = wider(v)
	}
	return v
}

func (t *tracker) touchHere(e emitter, v *ir.Value, how touch) {
	start, end := e.index(0), e.index(-1)
	if v = withExtent(v); v != nil {
		start, end = e.span(v)
	}
	t.call(e, abi.Touch, nil, start, end, arith.ConstantBool(e.Builder, how == writes))
}

func (t *tracker) freed(e emitter, v *ir.Value) {
	start := e.Value(memref.ExtractAlignedPointer, ir.Index, v)
	end := e.with(arith.AddI, start, 1)
	if v = withExtent(widest(v)); v != nil {
		_, end = e.span(v)
	}
	t.call(e, abi.Freed, nil, start, end)
}

func (t *tracker) allocated(v *ir.Value) {
	if !t.reachesDevice(v) || !hasExtent(v.Type()) {
		return
	}
	storage := abi.Heap
	if v.Op().Is(memref.Alloca) {
		storage = abi.Stack
		t.markStack(v.Op())
	}
	t.announced[v.Op()] = true
	t.announce(v, storage)
}

func (t *tracker) announce(v *ir.Value, storage abi.Storage) {
	e := afterValue(v)
	start, end := e.span(v)
	t.call(e, abi.Allocated, nil, start, end, e.index(int64(storage)))
}

// markStack has the runtime forget an alloca when its scope ends. Else a late download would overwrite another frame.
func (t *tracker) markStack(alloca *ir.Op) {
	owner := alloca.Parent()
	for !owner.Is(fn.Func) && !owner.Is(memref.AllocaScope) {
		owner = owner.Parent()
	}
	if first := owner.Body().First(); first.Is(fn.Call) && fn.Callee(first).LeafSymbol() == abi.Enter {
		return
	}
	mark := t.call(emitter{ir.AtStart(owner.Body())}, abi.Enter, []*ir.Type{ir.I64}).Result(0)
	for block := range owner.Region(0).Blocks() {
		if exit := block.Last(); len(exit.Successors()) == 0 {
			t.call(before(exit), abi.Leave, nil, mark)
		}
	}
}

func isDense(t *ir.Type) bool {
	return hasExtent(t) && (t.Layout() == nil || memref.IsContiguous(t))
}

// copy leaves a copy of dense memrefs to the runtime, which may make it on the device.
func (t *tracker) copy(op *ir.Op, to, from *ir.Value, s *scope) {
	e := before(op)
	onDevice := op.Is(gpu.Memcpy) || !t.isQuiet(s) && t.reachesDevice(to) && t.reachesDevice(from)
	if !onDevice || !isDense(to.Type()) || !isDense(from.Type()) || !t.reachesDevice(to) && !t.reachesDevice(from) {
		t.touch(op, from, reads, s)
		t.touch(op, to, writes, s)
		return
	}
	target, _ := e.span(to)
	start, end := e.span(from)
	t.call(e, abi.Copy, nil, target, start, end)
	// An scf.if around it has become busy. No loop has, so no touch was hoisted past it.
	for around := op; !t.busy[around]; around = around.Parent() {
		t.busy[around] = true
	}
	eraseAsync(op)
}

func (t *tracker) fill(op *ir.Op, s *scope) {
	e, to, value := before(op), op.Named("dst"), op.Named("value")
	if !t.reachesDevice(to) || !isDense(to.Type()) || value.Type().IsVector() || wordCount(value.Type()) == 0 {
		t.touch(op, to, writes, s)
		return
	}
	start, end := e.span(to)
	if value.Type().IsFloat() {
		value = e.bitcast(value, ir.Integer(value.Type().Width()))
	}
	t.call(e, abi.Fill, nil, start, end, value, e.index(elementBytes(to.Type().Elem())))
	eraseAsync(op)
}
