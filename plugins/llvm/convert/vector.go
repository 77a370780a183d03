package convert

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func vectorPatterns() patterns {
	rearranged := fixedLength(rearrange)
	return patterns{
		vector.Broadcast: func(e emitter, op *ir.Op) error {
			if op.Operand(0).Type().IsVector() {
				return rearranged(e, op)
			}
			return e.replace(op, splat(e, op))
		},
		vector.Transpose:           rearranged,
		vector.ShapeCast:           rearranged,
		vector.ExtractStridedSlice: rearranged,
		vector.InsertStridedSlice:  rearranged,
		vector.Shuffle:             rearranged,
		vector.Interleave:          rearranged,
		vector.Deinterleave:        rearranged,
		vector.FromElements:        fixedLength(yields(fromElements)),
		vector.ToElements:          fixedLength(toElements),
		vector.Step:                yields(step),
		vector.Extract:             yields(extractPart),
		vector.Insert:              yields(insertPart),
		vector.BitCast:             bitcast,
		vector.FMA:                 computing(as(intrinsic("fmuladd"))),
		vector.Reduction:           computing(reduce),
		vector.Load:                yields(loadVector),
		vector.Store:               storeVector,
		vector.Print:               declaring(fixedLength(printValue)),
	}
}

// rows reads the rows of a converted vector, each at most once.
type rows struct {
	e     emitter
	t     *ir.Type
	whole *ir.Value
	read  map[int64]*ir.Value
}

// A place is an element of a row. The zero value stands for poison.
type place struct {
	row  *ir.Value
	lane int64
}

func (e emitter) rowsOf(op *ir.Op, operand int) rows {
	return rows{e, op.Operand(operand).Type(), e.Operand(operand), map[int64]*ir.Value{}}
}

// at returns where element i lies, counting in row-major order.
func (r rows) at(i int64) place {
	n := i / vector.RowLength(r.t)
	if r.read[n] == nil {
		r.read[n] = r.e.extract(r.whole, vector.PositionOf(n, outerShape(r.t))...)
	}
	return place{r.read[n], i % vector.RowLength(r.t)}
}

// fromRows builds the converted form of a vector type. The function gets a row's position, and the number of its first element.
func (e emitter) fromRows(t *ir.Type, row func(at []int64, first int64) *ir.Value) *ir.Value {
	if t.Rank() <= 1 {
		return row(nil, 0)
	}
	result, first := e.poison(e.Types.Convert(t)), int64(0)
	for at := range vector.Positions(outerShape(t)) {
		result = e.insert(result, row(at, first), at...)
		first += vector.RowLength(t)
	}
	return result
}

// gather builds a vector whose element i comes from pick(i).
func (e emitter) gather(t *ir.Type, pick func(i int64) place) *ir.Value {
	return e.fromRows(t, func(_ []int64, first int64) *ir.Value {
		places := make([]place, vector.RowLength(t))
		for i := range places {
			places[i] = pick(first + int64(i))
		}
		return e.gatherRow(rowType(e.Types.Convert(t)), places)
	})
}

// gatherRow uses one shuffle where two rows of one type hold all the elements.
func (e emitter) gatherRow(t *ir.Type, places []place) *ir.Value {
	var sources []*ir.Value
	mask, unmoved := make([]int64, len(places)), true
	for i, p := range places {
		if mask[i] = vector.PoisonIndex; p.row == nil {
			continue
		}
		if !slices.Contains(sources, p.row) {
			sources = append(sources, p.row)
		}
		if len(sources) > 2 || p.row.Type() != sources[0].Type() {
			return e.fromLanes(t, func(i int64) *ir.Value {
				if places[i].row == nil {
					return nil
				}
				return e.lane(places[i].row, places[i].lane)
			})
		}
		mask[i] = int64(slices.Index(sources, p.row))*p.row.Type().NumElements() + p.lane
		unmoved = unmoved && mask[i] == int64(i)
	}
	switch {
	case len(sources) == 0:
		return e.poison(t)
	case unmoved && sources[0].Type() == t:
		return sources[0]
	}
	return e.shuffleRows(t, sources[0], sources[len(sources)-1], mask)
}

func (e emitter) shuffleRows(t *ir.Type, first, second *ir.Value, mask []int64) *ir.Value {
	return e.ValueWith(llvm.ShuffleVector, t, ir.Named("mask", ir.DenseArray(ir.I32, mask...)), first, second)
}

func splat(e emitter, op *ir.Op) *ir.Value {
	t := rowType(e.resultType(op))
	empty := e.poison(t)
	row := e.Value(llvm.InsertElement, t, empty, e.Operand(0), e.integer(ir.I32, 0))
	if op.Type().Rank() > 0 {
		row = e.shuffleRows(t, row, empty, make([]int64, t.NumElements()))
	}
	return e.fromRows(op.Type(), func([]int64, int64) *ir.Value { return row })
}

// rearrange converts an op that only moves the elements of one or two vectors.
func rearrange(e emitter, op *ir.Op) error {
	sources, results, origin := make([]rows, op.NumOperands()), make([]*ir.Value, op.NumResults()), vector.OriginOf(op)
	for i := range sources {
		sources[i] = e.rowsOf(op, i)
	}
	for r := range results {
		results[r] = e.gather(op.Type(), func(n int64) place {
			operand, element := origin(r, n)
			if element == vector.PoisonIndex {
				return place{}
			}
			return sources[operand].at(element)
		})
	}
	return e.replace(op, results...)
}

func fromElements(e emitter, op *ir.Op) *ir.Value {
	return e.fromRows(op.Type(), func(_ []int64, first int64) *ir.Value {
		return e.fromLanes(rowType(e.resultType(op)), func(i int64) *ir.Value { return e.Operand(int(first + i)) })
	})
}

func (r rows) element(i int64) *ir.Value {
	p := r.at(i)
	return r.e.lane(p.row, p.lane)
}

func toElements(e emitter, op *ir.Op) error {
	source, elements := e.rowsOf(op, 0), make([]*ir.Value, op.NumResults())
	for i := range elements {
		elements[i] = source.element(int64(i))
	}
	return e.replace(op, elements...)
}

func step(e emitter, op *ir.Op) *ir.Value {
	t := e.resultType(op)
	if t.IsScalable() {
		return e.Value(intrinsic("stepvector"), t)
	}
	numbers := make([]int64, t.NumElements())
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return e.constant(t, ir.DenseInts(t, numbers...))
}

func isPoisonIndex(m dialect.Mixed) bool { return m.Value == nil && m.Number == vector.PoisonIndex }

func (e emitter) laneIndex(m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return e.Lookup(m.Value)
	}
	return e.integer(ir.I64, m.Number)
}

// fullPosition returns the position of an extract or an insert, with a lane added if it is that of a vector of rank 0.
func fullPosition(op *ir.Op, part, whole *ir.Type) []dialect.Mixed {
	if whole.Rank() == 0 && !part.IsVector() {
		return dialect.Statics(0)
	}
	return vector.Position(op)
}

// member reads an element of a row or of an array. LLVM cannot index an array with a value, so that chooses among all.
func (e emitter) member(from *ir.Value, index dialect.Mixed) *ir.Value {
	switch {
	case from.Type().IsVector():
		return e.Value(llvm.ExtractElement, from.Type().Elem(), from, e.laneIndex(index))
	case index.Value == nil:
		return e.extract(from, index.Number)
	}
	length, _ := llvm.ArrayParts(from.Type())
	result := e.extract(from, 0)
	for i := int64(1); i < length; i++ {
		result = e.choose(e.compare(llvm.EQ, e.Lookup(index.Value), e.index(i)), e.extract(from, i), result)
	}
	return result
}

func extractPart(e emitter, op *ir.Op) *ir.Value {
	result, position := e.Operand(0), fullPosition(op, op.Type(), op.Operand(0).Type())
	if slices.ContainsFunc(position, isPoisonIndex) {
		return e.poison(e.resultType(op))
	}
	for _, index := range position {
		result = e.member(result, index)
	}
	return e.reshapeOne(result, e.resultType(op))
}

// reshapeOne turns one element into a type that holds only that, or the reverse.
func (e emitter) reshapeOne(v *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case t.IsVector():
		return e.fromLanes(t, func(int64) *ir.Value { return v })
	}
	return e.lane(v, 0)
}

func insertPart(e emitter, op *ir.Op) *ir.Value {
	position := fullPosition(op, op.Operand(0).Type(), op.Type())
	if slices.ContainsFunc(position, isPoisonIndex) {
		return e.poison(e.resultType(op))
	}
	return e.update(e.Operand(1), e.Operand(0), position)
}

func (e emitter) update(whole, part *ir.Value, position []dialect.Mixed) *ir.Value {
	switch t := whole.Type(); {
	case len(position) == 0:
		return part
	case t.IsVector():
		return e.Value(llvm.InsertElement, t, whole, e.reshapeOne(part, t.Elem()), e.laneIndex(position[0]))
	case len(position) > 1:
		part = e.update(e.member(whole, position[0]), part, position[1:])
	}
	if position[0].Value == nil {
		return e.insert(whole, part, position[0].Number)
	}
	length, _ := llvm.ArrayParts(whole.Type())
	for i := range length {
		whole = e.insert(whole, e.choose(e.compare(llvm.EQ, e.Lookup(position[0].Value), e.index(i)), part, e.extract(whole, i)), i)
	}
	return whole
}

// reductions gives the intrinsic that reduces a vector, and the op that brings in the accumulator.
var reductions = [...]struct {
	reduce  string
	combine ir.OpName
}{
	vector.Add: {"add", llvm.Add}, vector.Mul: {"mul", llvm.Mul},
	vector.And: {"and", llvm.And}, vector.Or: {"or", llvm.Or}, vector.Xor: {"xor", llvm.Xor},
	vector.MinUI: {"umin", llvm.IntrinsicPrefix + "umin"}, vector.MaxUI: {"umax", llvm.IntrinsicPrefix + "umax"},
	vector.MinSI: {"smin", llvm.IntrinsicPrefix + "smin"}, vector.MaxSI: {"smax", llvm.IntrinsicPrefix + "smax"},
	vector.MinNumF: {"fmin", llvm.IntrinsicPrefix + "minnum"}, vector.MaxNumF: {"fmax", llvm.IntrinsicPrefix + "maxnum"},
	vector.MinimumF: {"fminimum", llvm.IntrinsicPrefix + "minimum"}, vector.MaximumF: {"fmaximum", llvm.IntrinsicPrefix + "maximum"},
}

func reduce(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
	kind, flags := vector.KindOf(op), arith.FastMathOf(op)
	if e.Env.reassociate && t.IsFloat() {
		flags |= arith.Reassoc
	}
	name := reductions[kind].reduce
	if t.IsFloat() && (kind == vector.Add || kind == vector.Mul) {
		start := args[len(args)-1]
		if len(args) == 1 && kind == vector.Add {
			start = e.float(t, 0)
		} else if len(args) == 1 {
			start = e.float(t, 1)
		}
		return one(e.make(intrinsic("vector.reduce.f"+name), t, fastMathAttrs(flags), start, args[0]))
	}
	result := e.make(intrinsic("vector.reduce."+name), t, fastMathAttrs(flags), args[0])
	if len(args) > 1 {
		result = e.binary(reductions[kind].combine, result, args[1])
	}
	return one(result)
}

// vectorAccess is the memory that a vector.load or a vector.store touches.
type vectorAccess struct {
	e       emitter
	op      *ir.Op
	memory  *ir.Type
	indices []*ir.Value
	// row is the type of a row in memory, where each element takes whole bytes.
	row *ir.Type
}

func (e emitter) vectorAccess(op *ir.Op, t *ir.Type) vectorAccess {
	a := vectorAccess{e, op, op.Named("base").Type(), e.Group("indices"), rowType(e.Types.Convert(t))}
	if elem := a.row.Elem(); elem.IsInteger() {
		a.row = a.row.WithElem(ir.Integer(8 * int(e.Env.byteSize(elem))))
	}
	return a
}

// locate returns the address of the row at a position, and the attributes of the access.
func (a vectorAccess) locate(at []int64) (*ir.Value, []ir.NamedAttr) {
	e, indices, attrs := a.e, slices.Clone(a.indices), accessAttrs(a.op)
	for d, offset := range at {
		if index := &indices[len(indices)-1-len(at)+d]; offset != 0 {
			*index, attrs[0].Value = e.binary(llvm.Add, *index, e.index(offset)), nil // a stated alignment is that of the first row
		}
	}
	if unit := a.row.Elem(); attrs[0].Value == nil {
		if e.Env.vectorAlignment {
			unit = a.row
		}
		attrs[0].Value = ir.I64Attr(e.Env.byteSize(unit))
	}
	return e.element(a.memory, e.Named("base"), indices, false), attrs
}

func loadVector(e emitter, op *ir.Op) *ir.Value {
	if op.Operand(0).Type().Elem().IsVector() {
		return load(e, op)
	}
	a := e.vectorAccess(op, op.Type())
	return e.fromRows(op.Type(), func(at []int64, _ int64) *ir.Value {
		address, attrs := a.locate(at)
		return e.cast(llvm.Trunc, e.make(llvm.Load, a.row, attrs, address), rowType(e.resultType(op)))
	})
}

func storeVector(e emitter, op *ir.Op) error {
	t := op.Operand(0).Type()
	if op.Operand(1).Type().Elem().IsVector() {
		return store(e, op)
	}
	a := e.vectorAccess(op, t)
	for at := range vector.Positions(outerShape(t)) {
		address, attrs := a.locate(at)
		e.Create(llvm.Store, ir.State{Operands: []*ir.Value{e.cast(llvm.ZExt, e.extract(e.Operand(0), at...), a.row), address}, Attrs: attrs})
	}
	return e.replace(op)
}
