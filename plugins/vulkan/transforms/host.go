package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// program is a module seen as host code and the kernels that it launches.
type program struct {
	module  *ir.Op
	symbols ir.Symbols
	// kernels are in the order of their first launch. Launches of a gpu.binary are left out.
	kernels  []*ir.Op
	launches map[*ir.Op][]*ir.Op
	declared map[string]bool
}

func newProgram(module *ir.Op) *program {
	p := &program{module: module, launches: map[*ir.Op][]*ir.Op{}, declared: map[string]bool{}}
	for op := range p.hostOps {
		if kernel := p.kernelOf(op); kernel != nil {
			if p.launches[kernel] == nil {
				p.kernels = append(p.kernels, kernel)
			}
			p.launches[kernel] = append(p.launches[kernel], op)
		}
	}
	return p
}

// hostOps yields the ops of the module that are not inside a gpu.module.
func (p *program) hostOps(yield func(*ir.Op) bool) {
	for child := range p.module.Children() {
		if child.Is(gpu.Module) {
			continue
		}
		for op := range child.Walk() {
			if !yield(op) {
				return
			}
		}
	}
}

// kernelOf returns the function that an op launches, or nil.
func (p *program) kernelOf(op *ir.Op) *ir.Op {
	if !op.Is(gpu.LaunchFunc) {
		return nil
	}
	if kernel := p.symbols.Resolve(p.module, op.Attr("kernel")); kernel.Has(ir.FunctionLike) {
		return kernel
	}
	return nil
}

// callee returns the function that a func.call calls.
func (p *program) callee(call *ir.Op) *ir.Op { return p.symbols.Lookup(call, fn.Callee(call)) }

// call calls a function of the runtime with integers or indices.
func (p *program) call(e emitter, name string, results []*ir.Type, args ...*ir.Value) *ir.Op {
	for i, arg := range args {
		args[i] = e.resizeUnsigned(arg, ir.I64)
	}
	if !p.declared[name] {
		p.declared[name] = true
		fn.Declare(ir.AtEnd(p.module.Body()), name, ir.Function(ir.TypesOf(args), results))
	}
	return fn.NewCall(e.Builder, name, results, args...)
}

// layout is a memref's offset, sizes and strides as indices. They count elements.
type layout struct {
	offset         *ir.Value
	sizes, strides []*ir.Value
}

func (l layout) fields() []*ir.Value {
	return append(append([]*ir.Value{l.offset}, l.sizes...), l.strides...)
}

// linearize returns how many elements after the base the one with some indices lies.
func (e emitter) linearize(l layout, indices []*ir.Value) *ir.Value {
	sum := l.offset
	for dim, i := range indices {
		sum = e.add(sum, e.mul(i, l.strides[dim]))
	}
	return sum
}

// layoutOf fills in what a strided type says, and asks for the rest by its place among the fields.
func (e emitter) layoutOf(t *ir.Type, dynamic func(field int) *ir.Value) layout {
	strides, offset, _ := memref.StridesAndOffset(t)
	field := func(n int64, i int) *ir.Value {
		if n == ir.Dynamic {
			return dynamic(i)
		}
		return e.index(n)
	}
	l := layout{offset: field(offset, 0), strides: make([]*ir.Value, t.Rank())}
	for i, size := range t.Shape() {
		l.sizes = append(l.sizes, field(size, 1+i))
	}
	for i := t.Rank() - 1; i >= 0; i-- {
		if t.Layout() == nil && strides[i] == ir.Dynamic {
			l.strides[i] = e.mul(l.strides[i+1], l.sizes[i+1])
		} else {
			l.strides[i] = field(strides[i], 1+t.Rank()+i)
		}
	}
	return l
}

// extent is the memory that a memref on the host can reach.
type extent struct {
	layout
	// base is the aligned pointer. The elements from first up to limit hold all that the memref has.
	base, first, limit *ir.Value
	elementBytes       int64
}

func hasExtent(t *ir.Type) bool {
	return t.IsRanked() && memref.IsStrided(t) && elementBytes(t.Elem()) > 0
}

func (e emitter) extentOf(v *ir.Value) extent {
	var metadata *ir.Op
	x := extent{base: e.Value(memref.ExtractAlignedPointer, ir.Index, v), elementBytes: elementBytes(v.Type().Elem())}
	x.layout = e.layoutOf(v.Type(), func(field int) *ir.Value {
		if metadata == nil {
			metadata = memref.NewExtractMetadata(e.Builder, v)
		}
		return metadata.Result(1 + field)
	})
	if first, limit, ok := staticBounds(v.Type()); ok {
		x.first, x.limit = e.index(first), e.index(limit)
		return x
	}
	x.first, x.limit = x.offset, e.with(arith.AddI, x.offset, 1)
	empty := arith.ConstantBool(e.Builder, false)
	for i, size := range x.sizes {
		reach := e.mul(e.with(arith.SubI, size, 1), x.strides[i])
		x.first = e.add(x.first, e.with(arith.MinSI, reach, 0))
		x.limit = e.add(x.limit, e.with(arith.MaxSI, reach, 0))
		empty = e.binary(arith.OrI, empty, e.compare(arith.SLE, size, e.index(0)))
	}
	x.limit = e.choose(empty, x.first, x.limit)
	return x
}

// staticBounds returns the first and the limit of an extent, if a strided type tells them.
func staticBounds(t *ir.Type) (first, limit int64, ok bool) {
	strides, offset, _ := memref.StridesAndOffset(t)
	if !t.HasStaticShape() || t.NumElements() == 0 || offset == ir.Dynamic || slices.Contains(strides, ir.Dynamic) {
		return 0, 0, false
	}
	first, limit = offset, offset+1
	for i, size := range t.Shape() {
		reach := (size - 1) * strides[i]
		first, limit = first+min(reach, 0), limit+max(reach, 0)
	}
	return first, limit, true
}

// address returns where the element with an index lies.
func (x extent) address(e emitter, element *ir.Value) *ir.Value {
	if n, ok := element.ConstantInt(); ok {
		return e.offsetBy(x.base, n*x.elementBytes)
	}
	return e.add(x.base, e.with(arith.MulI, element, x.elementBytes))
}

// span returns the start and end addresses of a memref.
func (e emitter) span(v *ir.Value) (start, end *ir.Value) {
	if first, limit, ok := staticBounds(v.Type()); ok {
		base, size := e.Value(memref.ExtractAlignedPointer, ir.Index, v), elementBytes(v.Type().Elem())
		return e.offsetBy(base, first*size), e.offsetBy(base, limit*size)
	}
	x := e.extentOf(v)
	return x.address(e, x.first), x.address(e, x.limit)
}

func (e emitter) offsetBy(address *ir.Value, bytes int64) *ir.Value {
	if bytes == 0 {
		return address
	}
	return arith.Binary(e.Builder, arith.AddI, address, e.index(bytes))
}

// setInputs makes the signature of a function that returns nothing follow its first arguments.
func setInputs(function *ir.Op, count int) {
	function.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(function.Body().ArgTypes()[:count], nil)))
}
