package gpu

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dim3 is one value for each [Dimension].
type Dim3 = [3]*ir.Value

// NewModule makes a gpu.module with an empty body.
func NewModule(b *ir.Builder, name string) *ir.Op {
	module := b.Create(Module, ir.State{Attrs: []ir.NamedAttr{ir.Named(ir.SymName, ir.StringAttr(name))}})
	module.Region(0).AddBlock(b.Loc)
	return module
}

// Targets returns the targets of a gpu.module. The slice must not be changed.
func Targets(module *ir.Op) []*ir.Attr { return module.Attr(TargetsName).Elems() }

// AddTarget appends a target to those of a gpu.module, unless it is among them.
func AddTarget(module *ir.Op, target *ir.Attr) {
	if targets := Targets(module); !slices.Contains(targets, target) {
		module.SetAttr(TargetsName, ir.ArrayAttr(append(slices.Clone(targets), target)...))
	}
}

// IsKernel reports whether a function of any dialect can be launched.
func IsKernel(fn *ir.Op) bool { return fn.Attr(KernelName) != nil }

// NewFunc makes a gpu.func whose body is one empty block.
func NewFunc(b *ir.Builder, name string, signature *ir.Type, kernel bool) *ir.Op {
	attrs := []ir.NamedAttr{ir.Named(ir.SymName, ir.StringAttr(name)),
		ir.Named(dialect.FunctionType, ir.TypeAttr(signature)), ir.Named(workgroupCountName, ir.I64Attr(0))}
	if kernel {
		attrs = append(attrs, ir.Named(KernelName, ir.Unit))
	}
	fn := b.Create(Func, ir.State{Attrs: attrs})
	fn.Region(0).AddBlock(b.Loc, signature.Inputs()...)
	return fn
}

// Attributions returns the memory that a gpu.func or a gpu.launch has for each workgroup and for each thread.
// These are the last arguments of its body. The slices must not be changed.
func Attributions(op *ir.Op) (workgroup, private []*ir.Value) {
	all, n := op.Body().Args()[firstAttribution(op):], workgroupCount(op)
	return all[:n:n], all[n:]
}

// AddAttribution gives a gpu.func or a gpu.launch more [Workgroup] or [Private] memory, of a memref type.
func AddAttribution(op *ir.Op, space AddressSpace, t *ir.Type) *ir.Value {
	at, listName := op.Body().NumArgs(), privateAttrsName
	if space == Workgroup {
		n := workgroupCount(op)
		at, listName = firstAttribution(op)+n, workgroupAttrsName
		op.SetAttr(workgroupCountName, ir.I64Attr(int64(n+1)))
	}
	if list := op.Attr(listName); list != nil {
		op.SetAttr(listName, ir.ArrayAttr(append(slices.Clone(list.Elems()), ir.Dict())...))
	}
	return op.Body().InsertArg(at, t, op.Loc())
}

func workgroupCount(op *ir.Op) int {
	if n := op.Attr(workgroupCountName); n.Kind() == ir.IntAttrKind {
		return int(n.Int())
	}
	return 0
}

func firstAttribution(op *ir.Op) int {
	if op.Is(Func) {
		return len(dialect.Signature(op).Inputs())
	}
	return len(Config{Cluster: sizes(op, clusterSizes)}.Queries()) * 3
}

// Config is what a gpu.launch and a gpu.launch_func have in common.
type Config struct {
	Grid, Block Dim3
	// Cluster is all nil where blocks are not grouped.
	Cluster Dim3
	// SharedBytes is the i32 size of the dynamic shared memory, or nil.
	SharedBytes  *ir.Value
	Dependencies []*ir.Value
	// Async makes the op yield a token and not block the host.
	Async bool
}

var (
	gridSizes    = [3]string{"gridSizeX", "gridSizeY", "gridSizeZ"}
	blockSizes   = [3]string{"blockSizeX", "blockSizeY", "blockSizeZ"}
	clusterSizes = [3]string{"clusterSizeX", "clusterSizeY", "clusterSizeZ"}

	queries = [...]ir.OpName{BlockID, ThreadID, GridDim, BlockDim, ClusterID, ClusterDim}
)

func sizes(op *ir.Op, names [3]string) Dim3 {
	return Dim3{op.Named(names[X]), op.Named(names[Y]), op.Named(names[Z])}
}

// ConfigOf reads a gpu.launch or a gpu.launch_func.
func ConfigOf(op *ir.Op) Config {
	return Config{Grid: sizes(op, gridSizes), Block: sizes(op, blockSizes), Cluster: sizes(op, clusterSizes),
		SharedBytes: op.Named(sharedSize), Dependencies: op.Group(Dependencies), Async: op.NumResults() > 0}
}

// Queries names what the body of a gpu.launch is given: argument 3*i+d is query i in dimension d.
// The slice must not be changed.
func (c Config) Queries() []ir.OpName {
	if c.Cluster[X] == nil {
		return queries[:4]
	}
	return queries[:]
}

func (c Config) state() ir.State {
	s := ir.State{Groups: [][]*ir.Value{c.Dependencies}}
	for _, v := range slices.Concat(c.Grid[:], c.Block[:], c.Cluster[:], []*ir.Value{c.SharedBytes}) {
		s.Groups = append(s.Groups, optional(v))
	}
	if c.Async {
		s.Results = []*ir.Type{TokenType()}
	}
	return s
}

func optional(v *ir.Value) []*ir.Value {
	if v == nil {
		return nil
	}
	return []*ir.Value{v}
}

// LaunchOp is a view of a gpu.launch.
type LaunchOp struct{ *ir.Op }

// NewLaunch makes a gpu.launch whose body is one empty block, which must end in a gpu.terminator.
func NewLaunch(b *ir.Builder, c Config) LaunchOp {
	s := c.state()
	s.Attrs = []ir.NamedAttr{ir.Named(workgroupCountName, ir.I64Attr(0))}
	op := b.Create(Launch, s)
	op.Region(0).AddBlock(b.Loc, slices.Repeat([]*ir.Type{ir.Index}, 3*len(c.Queries()))...)
	return LaunchOp{op}
}

// BlockIDs returns the arguments that hold the block's place in the grid.
func (l LaunchOp) BlockIDs() Dim3 { return l.query(0) }

// ThreadIDs returns the arguments that hold the thread's place in its block.
func (l LaunchOp) ThreadIDs() Dim3 { return l.query(1) }

// GridDims returns the arguments that hold the sizes of the grid.
func (l LaunchOp) GridDims() Dim3 { return l.query(2) }

// BlockDims returns the arguments that hold the sizes of a block.
func (l LaunchOp) BlockDims() Dim3 { return l.query(3) }

func (l LaunchOp) query(i int) Dim3 { return Dim3(l.Body().Args()[3*i:]) }

// LaunchFuncOp is a view of a gpu.launch_func.
type LaunchFuncOp struct{ *ir.Op }

// NewLaunchFunc makes a gpu.launch_func of the kernel @module::@function. The stream may be nil.
func NewLaunchFunc(b *ir.Builder, kernel *ir.Attr, c Config, args []*ir.Value, stream *ir.Value) LaunchFuncOp {
	s := c.state()
	s.Groups = append(s.Groups, args, optional(stream))
	s.Attrs = []ir.NamedAttr{ir.Named("kernel", kernel)}
	return LaunchFuncOp{b.Create(LaunchFunc, s)}
}

// Kernel returns the reference @module::@function.
func (l LaunchFuncOp) Kernel() *ir.Attr { return l.Attr("kernel") }

// Args returns a new slice of the kernel's arguments.
func (l LaunchFuncOp) Args() []*ir.Value { return l.Group(kernelOperands) }

// SetArgs replaces the kernel's arguments.
func (l LaunchFuncOp) SetArgs(args ...*ir.Value) { l.SetGroup(kernelOperands, args...) }

// Stream returns the lowered queue that the launch goes to, or nil.
func (l LaunchFuncOp) Stream() *ir.Value { return l.Named("asyncObject") }

// NewQuery makes an op such as gpu.thread_id.
func NewQuery(b *ir.Builder, name ir.OpName, d Dimension) *ir.Value {
	return b.ValueWith(name, ir.Index, ir.Named("dimension", d.Attr()))
}

// NewSubgroupReduce makes a gpu.subgroup_reduce over the active threads of a whole subgroup.
func NewSubgroupReduce(b *ir.Builder, r Reduction, value *ir.Value) *ir.Value {
	return b.ValueWith(SubgroupReduce, value.Type(), ir.Named("op", r.Attr()), value)
}

// IsUniform reports whether all threads, or none, are known to reach a reduction.
func IsUniform(op *ir.Op) bool { return op.Attr(uniformName) != nil }

// Cluster returns the size and the stride of the sets of lanes that a gpu.subgroup_reduce combines.
// The size is 0 for the whole subgroup.
func Cluster(op *ir.Op) (size, stride int64) {
	if a := op.Attr("cluster_size"); a != nil {
		size = int64(a.Bits())
	}
	return size, int64(op.Attr("cluster_stride").Bits())
}
