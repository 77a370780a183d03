package transforms

import (
	"math/bits"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// widestAccess is the most bytes that a GPU moves in one instruction.
const widestAccess = 16

// access is an op that reads or writes a kernel's memory.
type access struct {
	op *ir.Op
	// memory is the position of the memref among the op's operands.
	memory int
	view   *view
	// value is the type that is loaded or stored, and scalar is what holds each of its elements in memory.
	value, scalar *ir.Type
	// rows are where its runs of adjacent scalars start, counted in scalars from the start of the root.
	rows []*ir.Value
	// rowBytes is the size of a run. A piece of granule bytes divides each, and is aligned to its size.
	rowBytes, granule int64
}

func (a *access) isMatrix() bool {
	return a.op.Is(gpu.MMALoad) || a.op.Is(gpu.MMAStore)
}

func isAtomic(op *ir.Op) bool { return op.Is(memref.AtomicRMW) || op.Is(memref.GenericAtomicRMW) }

func log2(powerOfTwo int64) int { return bits.TrailingZeros64(uint64(powerOfTwo)) }

// lowBit returns the largest power of two, up to the widest access, that divides a size.
func lowBit(bytes int64) int64 { return 1 << log2(bytes|widestAccess) }

// describe computes the addresses of an access, and how they are aligned.
func (k *kernel) describe(op *ir.Op, memory int) {
	e, element := before(op), op.Operand(memory).Type().Elem()
	a := &access{op: op, memory: memory, view: k.viewOf(op.Operand(memory)), value: element, scalar: storedAs(element.ElemOrSelf())}
	if op.Is(vector.Load) {
		a.value = op.Type()
	} else if op.Is(vector.Store) {
		a.value = op.Operand(0).Type()
	}
	if a.value.IsScalable() || isAtomic(a.op) && element.IsVector() {
		k.fail(op.Errorf("cannot access a %v in a Vulkan kernel", a.value))
		return
	}
	size := byteSize(a.scalar)
	perElement := elementBytes(element) / size
	start := e.linearize(a.view.layout, op.Operands()[memory+1:])
	start = e.add(e.with(arith.MulI, start, perElement), e.resize(k.alignments.divide(e, a.view.shift, log2(size)), ir.Index))
	a.rowBytes = size
	var rows []int64
	if shape := a.value.Shape(); a.value.IsVector() && len(shape) > 0 && !a.isMatrix() {
		rows, a.rowBytes = shape[:len(shape)-1], size*shape[len(shape)-1]
	}
	for position := range vector.Positions(rows) {
		row := e.with(arith.AddI, start, int64(len(a.rows))*rowPitch(element))
		if !element.IsVector() {
			row = start
			for dim, n := range position {
				row = e.add(row, e.with(arith.MulI, a.view.strides[len(a.view.strides)-len(rows)-1+dim], n))
			}
		}
		a.rows = append(a.rows, row)
	}
	if a.granule = lowBit(a.rowBytes); a.isMatrix() {
		a.rowBytes = op.Attr("leadDimension").Int() * elementBytes(element)
		a.granule = lowBit(a.rowBytes)
	}
	for _, row := range a.rows {
		a.granule = min(a.granule, size<<k.alignments.zeros(row))
	}
	for _, r := range a.view.roots {
		r.accesses = append(r.accesses, a)
	}
	k.accesses = append(k.accesses, a)
}

// unitOf returns the type that moves a power of two of bytes, filled with scalars, in one instruction.
func unitOf(scalar *ir.Type, bytes int64) *ir.Type {
	if byteSize(scalar) < 4 && bytes >= 4 {
		scalar = ir.I32
	}
	if lanes := bytes / byteSize(scalar); lanes > 1 {
		return ir.Vector(scalar, lanes)
	}
	return scalar
}

// arrayUnit picks the element type of an array: the widest that suits all its accesses.
// Unlike a buffer, an array cannot be declared again with another type.
func (k *kernel) arrayUnit(r *root) *ir.Type {
	scalar, bytes := r.accesses[0].scalar, int64(widestAccess)
	for _, a := range r.accesses {
		bytes = min(bytes, a.granule)
	}
	if slices.ContainsFunc(r.accesses, func(a *access) bool { return a.scalar != scalar }) {
		scalar = ir.Integer(int(8 * min(bytes, 4)))
	} else if !slices.ContainsFunc(r.accesses, func(a *access) bool { return !a.isMatrix() }) {
		bytes = 1
	}
	unit := unitOf(scalar, bytes)
	if at := slices.IndexFunc(r.accesses, (*access).isPartialAtomic); at >= 0 {
		unit = r.accesses[at].word()
	}
	for _, a := range r.accesses {
		if isAtomic(a.op) && unit != a.atomicUnit() || a.isMatrix() && elementBytes(unit) < byteSize(a.scalar) {
			k.fail(a.op.Errorf("cannot use memory that the kernel also accesses as another type"))
		}
	}
	return unit
}

// variable returns a flat memref for a root. An array has its own element type, whatever is asked for.
func (k *kernel) variable(r *root, unit *ir.Type) *ir.Value {
	if r.class == spec.StorageClassStorageBuffer {
		if r.variables[unit] == nil {
			r.variables[unit] = k.addBuffer(unit, &r.binding)
		}
		return r.variables[unit]
	}
	if r.variables[nil] == nil {
		unit = k.arrayUnit(r)
		r.variables[nil] = k.array(r.class, unit, max((r.bytes+elementBytes(unit)-1)/elementBytes(unit), 1))
	}
	return r.variables[nil]
}

// lower replaces an access by accesses to flat memrefs.
func (k *kernel) lower(a *access) {
	var among func(e emitter, roots []*root) []*ir.Value
	among = func(e emitter, roots []*root) []*ir.Value {
		here := func(e emitter) []*ir.Value { return k.lowerIn(e, a, roots[0]) }
		if len(roots) == 1 {
			return here(e)
		}
		return e.either(e.compare(arith.EQ, a.view.which, e.index(roots[0].id)), a.op.ResultTypes(),
			here, func(e emitter) []*ir.Value { return among(e, roots[1:]) })
	}
	e := before(a.op)
	e.Replace(a.op, among(e, a.view.roots)...)
}

func (k *kernel) lowerIn(e emitter, a *access, r *root) []*ir.Value {
	if a.isPartialAtomic() {
		return []*ir.Value{k.partialAtomic(e, a, k.variable(r, a.word()))}
	}
	if a.isMatrix() || isAtomic(a.op) {
		return k.retarget(e, a, k.variable(r, a.scalar))
	}
	narrow := func(e emitter) []*ir.Value { return k.move(e, a, k.variable(r, unitOf(a.scalar, a.granule))) }
	wide := lowBit(a.rowBytes)
	if r.class != spec.StorageClassStorageBuffer || wide == a.granule || wide < 8 {
		return narrow(e)
	}
	// The address may still turn out to be aligned, as it does for rows of a size known only at run time.
	low := e.i32(0)
	for _, row := range a.rows {
		low = e.binary(arith.OrI, low, e.resize(row, ir.I32))
	}
	aligned := e.compare(arith.EQ, e.with(arith.AndI, low, wide/byteSize(a.scalar)-1), e.i32(0))
	if n, ok := aligned.ConstantInt(); ok && n == 0 {
		return narrow(e)
	}
	return e.either(aligned, a.op.ResultTypes(), func(e emitter) []*ir.Value { return k.move(e, a, k.variable(r, unitOf(a.scalar, wide))) }, narrow)
}

// subscript returns the index into a variable of the piece-th unit of a row. The access reaches that many units.
func (k *kernel) subscript(e emitter, a *access, variable, row *ir.Value, piece, reach int64) *ir.Value {
	var i *ir.Value
	if unit, size := elementBytes(variable.Type().Elem()), byteSize(a.scalar); unit >= size {
		i = k.alignments.divide(e, row, log2(unit/size))
	} else {
		i = e.with(arith.MulI, e.resize(row, ir.I32), size/unit)
	}
	i = e.with(arith.AddI, i, piece)
	// Robust access guards only buffers, and the arrays of a device that is the CPU lie in the host's own memory.
	if length := variable.Type().Shape()[0]; k.onCPU && length != ir.Dynamic {
		i = e.with(arith.MinUI, i, max(length-reach, 0))
	}
	return e.resize(i, ir.Index)
}

// retarget copies an atomic or matrix op, for a variable in place of its memref.
func (k *kernel) retarget(e emitter, a *access, variable *ir.Value) []*ir.Value {
	unit, reach := elementBytes(variable.Type().Elem()), int64(1)
	if a.isMatrix() {
		lines, length := matrixLines(a.op)
		reach = ((lines-1)*a.rowBytes + length*byteSize(a.scalar) + unit - 1) / unit
	}
	operands := append(a.op.Operands()[:a.memory], variable, k.subscript(e, a, variable, a.rows[0], 0, reach))
	op := e.Clone(a.op, nil)
	op.SetOperands(operands...)
	if a.isMatrix() {
		op.SetAttr("leadDimension", ir.IndexAttr(a.rowBytes/unit))
	}
	return op.Results()
}

// matrixLines returns how many rows, or columns if it is transposed, a matrix access has, and their length.
func matrixLines(op *ir.Op) (lines, length int64) {
	t := op.Operand(0).Type()
	if op.NumResults() > 0 {
		t = op.Type()
	}
	m, _ := gpu.MatrixOf(t)
	if op.Attr("transpose") != nil {
		return m.Columns, m.Rows
	}
	return m.Rows, m.Columns
}

// move loads or stores a value, one element of a variable at a time.
func (k *kernel) move(e emitter, a *access, variable *ir.Value) []*ir.Value {
	unit := variable.Type().Elem()
	if elementBytes(unit) > a.granule && variable.Type().HasStaticShape() {
		return k.moveSubwords(e, a, variable)
	}
	var at []*ir.Value
	for _, row := range a.rows {
		for piece := range a.rowBytes / elementBytes(unit) {
			at = append(at, k.subscript(e, a, variable, row, piece, 1))
		}
	}
	if a.op.NumResults() == 0 {
		for i, piece := range k.split(e, a, a.op.Operand(0), unit) {
			memref.NewStore(e.Builder, piece, variable, at[i])
		}
		return nil
	}
	var pieces []*ir.Value
	for _, i := range at {
		pieces = append(pieces, memref.NewLoad(e.Builder, variable, i))
	}
	v := k.join(e, a, pieces)
	k.pieces[v] = pieces
	return []*ir.Value{v}
}

// join makes the value of a load out of pieces of memory.
func (k *kernel) join(e emitter, a *access, pieces []*ir.Value) *ir.Value {
	if len(pieces) == 1 && pieces[0].Type() == a.value {
		return pieces[0]
	}
	var elements []*ir.Value
	for _, piece := range pieces {
		elements = append(elements, e.scalars(piece)...)
	}
	elements = e.regroup(elements, a.scalar)
	for i, x := range elements {
		if scalar := a.value.ElemOrSelf(); scalar.IsFloat() {
			elements[i] = e.bitcast(x, scalar)
		} else {
			elements[i] = e.resize(x, scalar)
		}
	}
	return e.assemble(a.value, elements)
}

// split is the inverse of join. A value that was just loaded is stored in the pieces that it came in.
func (k *kernel) split(e emitter, a *access, v *ir.Value, unit *ir.Type) []*ir.Value {
	if v.Type() == unit {
		return []*ir.Value{v}
	}
	if pieces := k.pieces[v]; pieces != nil && pieces[0].Type() == unit {
		return pieces
	}
	elements := e.scalars(v)
	for i, x := range elements {
		if x.Type().IsFloat() {
			elements[i] = e.bitcast(x, a.scalar)
		} else {
			elements[i] = e.resizeUnsigned(x, a.scalar)
		}
	}
	var pieces []*ir.Value
	word := unit.ElemOrSelf()
	for group := range slices.Chunk(e.regroup(elements, word), int(elementBytes(unit)/byteSize(word))) {
		pieces = append(pieces, e.assemble(unit, group))
	}
	return pieces
}

// regroup reads the bytes of some scalars as scalars of another type.
func (e emitter) regroup(elements []*ir.Value, to *ir.Type) (result []*ir.Value) {
	from := elements[0].Type()
	width := max(from.Width(), to.Width())
	for group := range slices.Chunk(elements, width/from.Width()) {
		if from.Width() == to.Width() {
			result = append(result, e.bitcast(group[0], to))
			continue
		}
		whole := e.assemble(ir.Vector(from, int64(len(group))), group)
		result = append(result, e.scalars(e.Value(vector.BitCast, ir.Vector(to, int64(width/to.Width())), whole))...)
	}
	return result
}
