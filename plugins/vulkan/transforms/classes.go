package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// classes groups the host's memrefs so that two which may share memory are in one group.
// Only the groups that reach a kernel need any tracking.
type classes struct {
	*program
	parent map[*ir.Value]*ir.Value
	// escaped stands for all memory that code out of sight can reach.
	escaped  *ir.Value
	globals  map[string]*ir.Value
	onDevice map[*ir.Value]bool
	// addressTaken holds the functions that may be called through a pointer.
	addressTaken map[*ir.Op]bool
}

func findClasses(p *program) *classes {
	c := &classes{program: p, parent: map[*ir.Value]*ir.Value{}, escaped: ir.Placeholder(ir.UnrankedMemRef(ir.I8, nil)),
		globals: map[string]*ir.Value{}, onDevice: map[*ir.Value]bool{}, addressTaken: map[*ir.Op]bool{}}
	var seeds []*ir.Value
	for op := range p.hostOps {
		switch {
		case p.kernelOf(op) != nil:
			seeds = op.AppendOperands(seeds)
		case op.Is(gpu.Alloc):
			seeds = append(seeds, op.Result(0))
		default:
			c.connect(op)
		}
	}
	for _, v := range seeds {
		c.onDevice[c.find(v)] = v.Type().IsMemRef()
	}
	return c
}

// reachesDevice reports whether a kernel may use a value's memory.
func (c *classes) reachesDevice(v *ir.Value) bool { return c.onDevice[c.find(v)] }

func (c *classes) find(v *ir.Value) *ir.Value {
	for c.parent[v] != nil {
		if next := c.parent[c.parent[v]]; next != nil {
			c.parent[v] = next
		}
		v = c.parent[v]
	}
	return v
}

// join puts the memrefs among some values in one group.
func (c *classes) join(values ...*ir.Value) {
	var first *ir.Value
	for _, v := range values {
		if !v.Type().IsMemRef() {
			continue
		}
		if v = c.find(v); first == nil {
			first = v
		} else if v != first {
			c.parent[v] = first
		}
	}
}

func (c *classes) escape(values []*ir.Value) { c.join(append(values, c.escaped)...) }

func returnsOf(function *ir.Op) (returns []*ir.Op) {
	for block := range function.Region(0).Blocks() {
		if block.Last().Is(fn.Return) {
			returns = append(returns, block.Last())
		}
	}
	return returns
}

// expose notes that a function may be called from out of sight.
func (c *classes) expose(function *ir.Op) {
	if function.Is(fn.Func) && function.Body() != nil {
		values := append([]*ir.Value(nil), function.Body().Args()...)
		for _, r := range returnsOf(function) {
			values = r.AppendOperands(values)
		}
		c.escape(values)
	}
}

// isOpaque reports whether an op may touch memory other than that of its operands.
func (c *classes) isOpaque(op *ir.Op) bool {
	switch {
	case op.Is(fn.Call):
		callee := c.callee(op)
		return callee.Body() == nil && support.AccessOf(callee.SymbolName()) == support.Unknown
	case op.Is(fn.CallIndirect), !op.Def().Registered():
		return true
	}
	return op.Name().Dialect() == "llvm" && !op.Has(ir.Terminator) && op.OwnEffects()&(ir.Reads|ir.Writes) != 0
}

func (c *classes) connect(op *ir.Op) {
	switch op.Name() {
	case fn.Func:
		if op.IsPublic() {
			c.expose(op)
		}
	case fn.Constant:
		function := c.symbols.Lookup(op, op.Attr("value"))
		c.addressTaken[function] = true
		c.expose(function)
	case fn.Call:
		c.connectCall(op)
	case memref.GetGlobal:
		name := op.Attr(memref.GlobalName).LeafSymbol()
		if other := c.globals[name]; other != nil {
			c.join(other, op.Result(0))
		}
		c.globals[name] = op.Result(0)
	case memref.Load:
		c.escape(op.Results())
	case memref.Store:
		c.escape(op.Operands()[:1])
	case fn.Return, memref.Copy, gpu.Memcpy, gpu.LaunchFunc:
	case memref.ExtractAlignedPointer, builtin.UnrealizedConversionCast:
		c.escape(op.AppendResults(op.Operands()))
	default:
		c.connectFlow(op)
	}
}

func (c *classes) connectCall(call *ir.Op) {
	callee := c.callee(call)
	if callee.Body() == nil {
		if c.isOpaque(call) {
			c.escape(call.AppendResults(call.Operands()))
		}
		return
	}
	for i := range dialect.Signature(callee).Inputs() {
		c.join(call.Operand(i), callee.Body().Arg(i))
	}
	for i, result := range call.Results() {
		if result.Type().IsMemRef() {
			for _, r := range returnsOf(callee) {
				c.join(result, r.Operand(i))
			}
		}
	}
}

// connectFlow takes any memref that enters a view, a loop or a branch for any that leaves it.
func (c *classes) connectFlow(op *ir.Op) {
	values := op.AppendResults(op.Operands())
	for _, successor := range op.Successors() {
		values = append(values, successor.Args()...)
	}
	if !op.Has(ir.FunctionLike) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if values = append(values, block.Args()...); block.Last() != nil && block.Last().Has(ir.Terminator) {
					values = block.Last().AppendOperands(values)
				}
			}
		}
	}
	if c.isOpaque(op) {
		values = append(values, c.escaped)
	}
	c.join(values...)
}
