package gpu

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func verifyDiscardable(op *ir.Op, attr ir.NamedAttr) error {
	switch attr.Name {
	case "gpu." + KnownBlockSizeName, "gpu." + KnownGridSizeName, "gpu." + KnownClusterSizeName:
		if rule := threeSizes(); !rule.Allows(attr.Value) {
			return op.Errorf("has '%s', which must be %s", attr.Name, rule.Summary)
		}
	case ContainerModuleName:
		if attr.Value == ir.Unit && !op.Is(builtin.Module) {
			return op.Errorf("has '%s', which belongs on a builtin.module", attr.Name)
		}
		return verifyNoPlainModuleLaunched(op)
	}
	return nil
}

// verifyNoPlainModuleLaunched blames the launch, as MLIR does, where kernels were put in a builtin.module.
// That comes ahead of the faults inside such a module, which only follow from it.
func verifyNoPlainModuleLaunched(container *ir.Op) error {
	plain := map[*ir.Attr]bool{}
	for child := range container.Children() {
		if child.Is(builtin.Module) && child.Attr(ir.SymName) != nil {
			plain[child.Attr(ir.SymName)] = true
		}
	}
	if len(plain) == 0 {
		return nil
	}
	for function := range container.Children() {
		for op := range function.Children() {
			if ref := op.Attr("kernel"); op.Is(LaunchFunc) && !function.Is(builtin.Module) && plain[ir.StringAttr(ref.Text())] {
				return op.Errorf("launches %v, but @%s is a builtin.module; make it a gpu.module", ref, ref.Text())
			}
		}
	}
	return nil
}

func verifyFunc(op *ir.Op) error {
	t := dialect.Signature(op)
	if IsKernel(op) && len(t.Results()) > 0 {
		return op.Errorf("is a kernel, so it can have no results; write them to a memref")
	}
	if err := dialect.VerifyFunction(op, t.Inputs(), t.Results()); err != nil {
		return err
	}
	return verifyAttributions(op)
}

func verifyAttributions(op *ir.Op) error {
	first, n := firstAttribution(op), workgroupCount(op)
	if have := op.Body().NumArgs(); n < 0 || have-first < n {
		return op.Errorf("needs a body with %d arguments and then %d for workgroup memory, but it has %d", first, n, have)
	}
	for i, arg := range op.Body().Args()[first:] {
		t, want := arg.Type(), Private
		if i < n {
			want = Workgroup
		}
		if t.Kind() != ir.MemRefKind {
			return op.Errorf("has workgroup or private memory of type '%v', which must be a ranked memref", t)
		}
		// A space that is a number has been lowered for some target, and cannot be checked.
		if space, ok := AddressSpaceOf(t.MemorySpace()); ok && space != want {
			return op.Errorf("has memory of type '%v' where that in %v is needed", t, want.Attr())
		}
	}
	return nil
}

func verifyClusterSizes(op *ir.Op) error {
	cluster := sizes(op, clusterSizes)
	for _, size := range cluster[Y:] {
		if (size == nil) != (cluster[X] == nil) || size != nil && size.Type() != cluster[X].Type() {
			return op.Errorf("needs three cluster sizes of one type, or none")
		}
	}
	return nil
}

func verifyLaunch(op *ir.Op) error {
	if err := verifyClusterSizes(op); err != nil {
		return err
	}
	if err := verifyAttributions(op); err != nil {
		return err
	}
	for _, arg := range op.Body().Args()[:firstAttribution(op)] {
		if arg.Type() != ir.Index {
			return op.Errorf("has an id or a size of type '%v' in its body, which must be index", arg.Type())
		}
	}
	return nil
}

func verifyLaunchExits(op *ir.Op) error {
	for block := range op.Region(0).Blocks() {
		if last := block.Last(); last != nil && len(last.Successors()) == 0 && !last.Is(Terminator) {
			return last.Errorf("ends a block of a gpu.launch, which only a gpu.terminator or a branch may do")
		}
	}
	return nil
}

func verifyLaunchFunc(op *ir.Op) error {
	if module := op.Ancestor(builtin.Module); module == nil || module.Attr(ContainerModuleName) == nil {
		return op.Errorf("must be in a module with the attribute '%s'", ContainerModuleName)
	}
	return verifyClusterSizes(op)
}

func verifyLaunchedKernel(op *ir.Op, symbols *ir.Symbols) error {
	l, module := LaunchFuncOp{op}, op.Ancestor(builtin.Module)
	ref := l.Kernel()
	container := symbols.In(module, ref.Text())
	if container.Is(Binary) {
		return nil
	}
	if !container.Is(Module) {
		return op.Errorf("launches %v, but no gpu.module or gpu.binary is named @%s", ref, ref.Text())
	}
	switch kernel := symbols.Resolve(module, ref); {
	case kernel == nil || kernel.Def().Registered() && !kernel.Has(ir.FunctionLike):
		return op.Errorf("launches %v, but no function has that name", ref)
	case !IsKernel(kernel):
		return op.Errorf("launches %v, which is not marked as a kernel", ref)
	case kernel.Is(Func): // The arguments of another dialect's function are lowered in ways unknown here.
		return dialect.VerifyTypes(op, "arguments", l.Args(), dialect.Signature(kernel).Inputs())
	}
	return nil
}

func verifyAlloc(op *ir.Op) error {
	t, symbols := op.Type(), 0
	if got := len(op.Group("dynamicSizes")); got != t.NumDynamicDims() {
		return op.Errorf("needs %d dynamic sizes for '%v', but has %d", t.NumDynamicDims(), t, got)
	}
	if layout := t.Layout(); layout.Kind() == ir.AffineMapKind {
		symbols = layout.NumSymbols()
	} else if layout.Kind() == ir.StridedKind {
		strides, offset := layout.Strides()
		for _, n := range append(slices.Clip(strides), offset) {
			if n == ir.Dynamic {
				symbols++
			}
		}
	}
	if got := len(op.Group("symbolOperands")); got != symbols {
		return op.Errorf("needs %d symbols for the layout of '%v', but has %d", symbols, t, got)
	}
	return nil
}

func verifySameElements(op *ir.Op, source string) error {
	if to, from := op.Named("dst").Type(), op.Named(source).Type(); to.Elem() != from.ElemOrSelf() {
		return op.Errorf("writes '%v' to '%v', whose elements are of another type", from, to)
	}
	return nil
}

func verifyMemcpy(op *ir.Op) error {
	if to, from := op.Named("dst").Type(), op.Named("src").Type(); !ir.CompatibleShapes(to, from) {
		return op.Errorf("copies '%v' to '%v', which has another shape", from, to)
	}
	return verifySameElements(op, "src")
}

func isSharedBytes(t *ir.Type) bool {
	return t.Kind() == ir.MemRefKind && t.Elem() == ir.I8 && t.Rank() == 1 && !t.HasStaticShape() &&
		t.MemorySpace() == Workgroup.Attr()
}

func verifyReduction(op *ir.Op) error {
	if r, _ := ReductionOf(op); r.Op(op.Type()) == "" {
		return op.Errorf("cannot reduce '%v' with %v", op.Type(), r.Attr())
	}
	return nil
}

func verifyAllReduce(op *ir.Op) error {
	if _, named := ReductionOf(op); named == (op.Body() != nil) {
		return op.Errorf("needs an operation or a body, but not both")
	} else if named {
		return verifyReduction(op)
	}
	t, yields := op.Type(), false
	if err := dialect.VerifyTypes(op, "body arguments", op.Body().Args(), []*ir.Type{t, t}); err != nil {
		return err
	}
	for block := range op.Region(0).Blocks() {
		if last := block.Last(); last.Is(Yield) {
			yields = true
			if err := dialect.VerifyTypes(op, "yielded values", last.Operands(), []*ir.Type{t}); err != nil {
				return err
			}
		}
	}
	if !yields {
		return op.Errorf("needs a gpu.yield in its body")
	}
	return nil
}

func verifySubgroupReduce(op *ir.Op) error {
	if size, stride := Cluster(op); size == 0 && stride != 1 {
		return op.Errorf("has a cluster stride, so it needs a cluster size")
	}
	return verifyReduction(op)
}

func verifyBroadcast(op *ir.Op) error {
	if specific := dialect.EnumValue(op.Attr("broadcast_type")) != 0; specific != (op.Named("lane") != nil) {
		return op.Errorf("needs a lane after 'specific_lane', and none after 'first_active_lane'")
	}
	return nil
}

func verifyRotate(op *ir.Op) error {
	if offset, width := op.Attr("offset"), op.Attr("width"); offset.Int() < 0 || offset.Bits() >= width.Bits() {
		return op.Errorf("has the offset %d, which must be from 0 to %d", offset.Int(), width.Bits()-1)
	}
	return nil
}

func verifyWarp(op *ir.Op) error {
	args, yield := op.Group("args"), op.Body().Last()
	if len(args) != op.Body().NumArgs() {
		return op.Errorf("passes %d values to a body that takes %d", len(args), op.Body().NumArgs())
	}
	if yield.NumOperands() != op.NumResults() {
		return op.Errorf("has %d results, but its body yields %d", op.NumResults(), yield.NumOperands())
	}
	pieces, lanes := slices.Concat(args, op.Results()), op.Attr("warp_size").Int()
	for i, whole := range slices.Concat(op.Body().Args(), yield.Operands()) {
		if piece := pieces[i].Type(); piece != whole.Type() && countPieces(whole.Type(), piece) != lanes {
			return op.Errorf("cannot spread '%v' over %d lanes as '%v'", whole.Type(), lanes, piece)
		}
	}
	return nil
}

// countPieces returns how many vectors of one type tile another, or -1 if they do not.
func countPieces(whole, piece *ir.Type) int64 {
	if !whole.IsVector() || !piece.IsVector() || whole.Rank() != piece.Rank() || whole.Elem() != piece.Elem() {
		return -1
	}
	for i, size := range piece.Shape() {
		if whole.Shape()[i]%size != 0 {
			return -1
		}
	}
	return whole.NumElements() / piece.NumElements()
}

func isMatrixMemory(t *ir.Type) bool {
	if t.Kind() != ir.MemRefKind {
		return false
	}
	elem := t.Elem()
	if elem.IsVector() && elem.Rank() == 1 {
		elem = elem.Elem()
	}
	return elem == ir.I8 || elem == ir.I32 || isMatrixFloat(elem)
}

func verifyRows(op *ir.Op, memory *ir.Type) error {
	if !memref.HasUnitLastStride(memory) {
		return op.Errorf("needs a memref whose last stride is 1, but has '%v'", memory)
	}
	return nil
}

func verifyMatrixStore(op *ir.Op) error {
	if m, _ := MatrixOf(op.Operand(0).Type()); m.Role != RoleC {
		return op.Errorf("can store only a matrix whose role is %q", RoleC)
	}
	return verifyRows(op, op.Operand(1).Type())
}

func verifyProduct(op *ir.Op) error {
	a, _ := MatrixOf(op.Operand(0).Type())
	b, _ := MatrixOf(op.Operand(1).Type())
	c, _ := MatrixOf(op.Operand(2).Type())
	if a.Role != RoleA || b.Role != RoleB || c.Role != RoleC {
		return op.Errorf("needs matrices with the roles %q, %q and %q, in that order", RoleA, RoleB, RoleC)
	}
	if a.Columns != b.Rows || a.Rows != c.Rows || b.Columns != c.Columns {
		return op.Errorf("cannot add the product of %dx%d and %dx%d to %dx%d", a.Rows, a.Columns, b.Rows, b.Columns, c.Rows, c.Columns)
	}
	return nil
}

func verifyElementwise(op *ir.Op) error {
	want := 2
	if ElementwiseOf(op) >= MMANegateF {
		want = 1
	}
	if op.NumOperands() != want {
		return op.Errorf("needs %d matrices for %v, but has %d", want, op.Attr("opType"), op.NumOperands())
	}
	return nil
}
