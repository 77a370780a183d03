package unroll

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// isBeyondReach reports whether a value is a vector that is neither small nor split.
func isBeyondReach(v *ir.Value) bool {
	t := v.Type()
	return t.IsScalable() || t.IsVector() && t.NumElements() > maxElements
}

// splitOp makes the ops that give the pieces of each result of op, if it knows how.
func (u *unroller) splitOp(b *ir.Builder, op *ir.Op) (results []pieces, ok bool) {
	if slices.ContainsFunc(op.AppendResults(op.Operands()), isBeyondReach) {
		return nil, false
	}
	switch op.Name() {
	case vector.Load, vector.Store:
		return u.splitAccess(b, op)
	case vector.ToElements:
		source := u.piecesOf(b, op.Operand(0))
		for i := range op.NumResults() {
			results = append(results, pieces{source.lane(int64(i)).value(b)})
		}
		return results, true
	case vector.Deinterleave:
		source := u.piecesOf(b, op.Operand(0))
		for odd := range int64(2) {
			results = append(results, gatherResult(b, op, func(i int64) lane { return source.lane(2*i + odd) }))
		}
		return results, true
	}
	if op.Has(ir.Elementwise) && op.NumRegions() == 0 && op.NumResults() > 0 {
		return u.splitElementwise(b, op), true
	}
	parts := u.splitValue(b, op)
	return []pieces{parts}, parts != nil
}

func gatherResult(b *ir.Builder, op *ir.Op, pick func(i int64) lane) pieces {
	return gather(b, pieceType(op.Type()), numPieces(op.Type()), pick)
}

// splitValue is splitOp for the ops that have one result. It returns nil for others.
func (u *unroller) splitValue(b *ir.Builder, op *ir.Op) pieces {
	operand := func(i int) pieces { return u.piecesOf(b, op.Operand(i)) }
	switch op.Name() {
	case arith.Constant, vector.Step:
		return splitConstant(b, op)
	case ub.Poison:
		return slices.Repeat(pieces{ub.NewPoison(b, pieceType(op.Type()))}, numPieces(op.Type()))
	case vector.FromElements:
		return gatherResult(b, op, pieces(op.Operands()).lane)
	case vector.Broadcast, vector.Transpose, vector.ShapeCast, vector.ExtractStridedSlice:
		if from := op.Operand(0); !from.Type().IsVector() {
			return slices.Repeat(pieces{b.Value(vector.Broadcast, pieceType(op.Type()), from)}, numPieces(op.Type()))
		}
		source := operand(0)
		return gatherResult(b, op, func(i int64) lane {
			l := source.lane(vector.SourceElement(op, i))
			if op.Is(vector.Transpose) { // element by element, as MLIR does it
				return lane{piece: l.value(b)}
			}
			return l
		})
	case vector.Interleave:
		sources := [...]pieces{operand(0), operand(1)}
		return gatherResult(b, op, func(i int64) lane { return sources[i%2].lane(i / 2) })
	case vector.Shuffle:
		first, second, mask := operand(0), operand(1), op.Attr(vector.Mask).Ints()
		row, boundary := op.Type().NumElements()/int64(len(mask)), op.Operand(0).Type().NumElements()
		return gatherResult(b, op, func(i int64) lane {
			if i = max(mask[i/row], 0)*row + i%row; i >= boundary {
				return second.lane(i - boundary)
			}
			return first.lane(i)
		})
	case vector.InsertStridedSlice:
		return overwrite(b, op, operand(0), operand(1), op.Attr(vector.Offsets).Ints())
	case vector.Extract:
		return splitExtract(b, op, operand(0))
	case vector.Insert:
		return splitInsert(b, op, operand(0), operand(1))
	case vector.BitCast:
		if parts := bitCast(b, operand(0), op.Type().Elem()); parts != nil {
			return gatherResult(b, op, parts.lane)
		}
	case vector.Reduction:
		return splitReduction(b, op, operand(0))
	}
	return nil
}

// splitReduction starts each piece of floats from the result of the last, which keeps the order of the operations.
func splitReduction(b *ir.Builder, op *ir.Op, parts pieces) pieces {
	sum := op.Operands()[1:]
	for _, part := range parts {
		if len(sum) == 0 || op.Type().IsFloat() {
			sum = b.CreateLike(op, append(pieces{part}, sum...), op.ResultTypes()).Results()
		} else {
			own := b.CreateLike(op, pieces{part}, op.ResultTypes()).Result(0)
			sum = pieces{arith.Binary(b, vector.KindOf(op).Op(op.Type()), sum[0], own)}
		}
	}
	return sum
}

func splitConstant(b *ir.Builder, op *ir.Op) pieces {
	value, t := op.Result(0).Constant(), pieceType(op.Type())
	if value.IsSplat() {
		return slices.Repeat(pieces{arith.NewConstant(b, ir.Splat(t, value.Scalar()))}, numPieces(op.Type()))
	}
	if value != nil && value.Kind() != ir.DenseKind {
		return nil
	}
	parts, elements := make(pieces, numPieces(op.Type())), make([]*ir.Attr, t.NumElements())
	for i := range parts {
		for j := range elements {
			if n := i*len(elements) + j; value != nil {
				elements[j] = value.At(n)
			} else {
				elements[j] = ir.IndexAttr(int64(n))
			}
		}
		parts[i] = arith.NewConstant(b, ir.Dense(t, elements...))
	}
	return parts
}

func (u *unroller) splitElementwise(b *ir.Builder, op *ir.Op) []pieces {
	operands, results, types := make([]pieces, op.NumOperands()), make([]pieces, op.NumResults()), op.ResultTypes()
	for i := range operands {
		operands[i] = u.piecesOf(b, op.Operand(i))
	}
	for i, t := range types {
		types[i] = pieceType(t)
	}
	args := op.Operands()
	for n := range numPieces(op.Type()) {
		for i, parts := range operands {
			args[i] = parts[n%len(parts)] // a scalar serves every piece
		}
		for i, v := range b.CreateLike(op, args, types).Results() {
			results[i] = append(results[i], v)
		}
	}
	return results
}

func (u *unroller) splitAccess(b *ir.Builder, op *ir.Op) ([]pieces, bool) {
	base, whole := op.Named("base"), op.Operand(0)
	if op.Is(vector.Load) {
		whole = op.Result(0)
	}
	t := whole.Type()
	if base.Type().Elem() == t {
		return nil, false
	}
	parts := make(pieces, numPieces(t))
	if op.Is(vector.Store) {
		parts = u.piecesOf(b, whole)
	}
	for i := range parts {
		operands := op.Operands()
		for dim, offset := range pieceStart(t, i) {
			if index := &operands[len(operands)-t.Rank()+dim]; offset != 0 {
				*index = arith.Binary(b, arith.AddI, *index, arith.ConstantIndex(b, offset))
			}
		}
		var made *ir.Op
		if op.Is(vector.Load) {
			made = b.CreateLike(op, operands, []*ir.Type{pieceType(t)})
			parts[i] = made.Result(0)
		} else {
			operands[0] = parts[i]
			made = b.CreateLike(op, operands, nil)
		}
		if i > 0 { // the promise is about the first element only
			made.SetAttr(memref.Alignment, nil)
		}
	}
	return []pieces{parts}[:op.NumResults()], true
}

// overwrite returns the pieces of an insertion whose part starts at a fixed position.
func overwrite(b *ir.Builder, op *ir.Op, part, whole pieces, position []int64) pieces {
	shape, partType := op.Type().Shape(), op.Operand(0).Type()
	box := append(slices.Repeat([]int64{1}, len(shape)-partType.Rank()), partType.Shape()...)
	written, touched := map[int64]lane{}, []int64{}
	for i := range partType.NumElements() {
		at := vector.Linear(position, shape) + vector.Linear(vector.PositionOf(i, box), shape)
		written[at], touched = part.lane(i), append(touched, at/whole.size())
	}
	result := slices.Clone(whole)
	for _, n := range slices.Compact(touched) {
		result[n] = assemble(b, whole[0].Type(), func(i int64) lane {
			if l, ok := written[n*whole.size()+i]; ok {
				return l
			}
			return lane{whole[n], i}
		})
	}
	return result
}

// A selector says where an extract or an insert reaches: which run of pieces and, for one element, which lane.
type selector struct {
	run    dialect.Mixed
	length int
	lane   []dialect.Mixed
}

func selectorOf(b *ir.Builder, op *ir.Op, whole *ir.Type) selector {
	position, size := vector.Position(op), pieceType(whole).NumElements()
	calculate := func(name ir.OpName, x, y dialect.Mixed, static func(x, y int64) int64) dialect.Mixed {
		if x.Value == nil && y.Value == nil {
			return dialect.Static(static(x.Number, y.Number))
		}
		return dialect.Mixed{Value: arith.Binary(b, name, arith.IndexValue(b, x), arith.IndexValue(b, y))}
	}
	s := selector{length: numPieces(vector.PartType(whole, len(position)))}
	for i, index := range position {
		index.Number = max(index.Number, 0) // anything will do for poison
		count := whole.Shape()[i]
		if i == whole.Rank()-1 {
			s.lane = append(s.lane, calculate(arith.RemUI, index, dialect.Static(size), func(x, y int64) int64 { return x % y }))
			index, count = calculate(arith.DivUI, index, dialect.Static(size), func(x, y int64) int64 { return x / y }), count/size
		}
		s.run = calculate(arith.MulI, s.run, dialect.Static(count), func(x, y int64) int64 { return x * y })
		s.run = calculate(arith.AddI, s.run, index, func(x, y int64) int64 { return x + y })
	}
	return s
}

// pick returns one value if the selector reaches piece n, and else another.
func (s selector) pick(b *ir.Builder, n int, reached func() *ir.Value, otherwise *ir.Value) *ir.Value {
	run := int64(n / s.length)
	switch {
	case s.run.Value != nil:
		return arith.NewSelect(b, arith.NewCmpI(b, arith.EQ, s.run.Value, arith.ConstantIndex(b, run)), reached(), otherwise)
	case s.run.Number == run:
		return reached()
	}
	return otherwise
}

func splitExtract(b *ir.Builder, op *ir.Op, whole pieces) pieces {
	s := selectorOf(b, op, op.Operand(0).Type())
	parts := slices.Clone(whole[:s.length])
	for n := s.length; n < len(whole); n++ {
		parts[n%s.length] = s.pick(b, n, func() *ir.Value { return whole[n] }, parts[n%s.length])
	}
	if s.lane != nil {
		return gatherResult(b, op, pieces{vector.NewExtractAt(b, parts[0], s.lane)}.lane)
	}
	return parts
}

func splitInsert(b *ir.Builder, op *ir.Op, part, whole pieces) pieces {
	s := selectorOf(b, op, op.Type())
	result := make(pieces, len(whole))
	for n, old := range whole {
		result[n] = s.pick(b, n, func() *ir.Value {
			if s.lane != nil {
				return vector.NewInsertAt(b, part[0], old, s.lane)
			}
			return part[n%s.length]
		}, old)
	}
	return result
}

// bitCast returns pieces of any size that hold the same bits as another element type, or nil.
func bitCast(b *ir.Builder, parts pieces, to *ir.Type) pieces {
	from := parts[0].Type().Elem().Width()
	wide, narrow := max(from, to.Width()), min(from, to.Width())
	if narrow == 0 || wide%narrow != 0 {
		return nil
	}
	ratio := wide / narrow
	if ratio > maxPieceSize {
		if ratio%maxPieceSize != 0 {
			return nil
		}
		if parts = bitCast(b, parts, ir.Integer(narrow*maxPieceSize)); parts == nil {
			return nil
		}
		return bitCast(b, parts, to)
	}
	if bits := int(parts.size()) * from; bits%to.Width() != 0 || bits/to.Width() > maxPieceSize {
		parts = parts.regroup(b, int64(wide/from))
	}
	t := ir.Vector(to, parts.size()*int64(from)/int64(to.Width()))
	result := make(pieces, len(parts))
	for i, part := range parts {
		result[i] = b.Value(vector.BitCast, t, part)
	}
	return result
}
