package arith

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func width(t *ir.Type) int { return t.ElemOrSelf().Width() }

// A castRule says which element types a cast goes between.
type castRule struct {
	from, to *ir.TypeRule
	relation string // completes "cannot cast …: the result must"
	related  func(from, to *ir.Type) bool
}

func (r row) cast(rule castRule, flagFormat string, attrs ...ir.AttrDef) ir.OpDef {
	r.traits |= ir.SameShape
	def := r.def("$in "+flagFormat+" attr-dict ':' type($in) 'to' type($out)",
		dialect.Values(dialect.One("in", rule.from)), dialect.Values(dialect.One("out", rule.to)), attrs...)
	def.Verify = rule.verify
	return def
}

func (r row) scalingCast(rule castRule, flagFormat string, attrs ...ir.AttrDef) ir.OpDef {
	def := r.cast(rule, "", attrs...)
	def.Operands = append(def.Operands, dialect.One("scale", dialect.FloatLike))
	def.Format = "$in ',' $scale " + flagFormat + " attr-dict ':' type($in) ',' type($scale) 'to' type($out)"
	def.Traits &^= ir.SameShape
	def.Fold = nil
	return def
}

func (rule castRule) verify(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch {
	case from.IsTensor() && !slices.Equal(from.Shape(), to.Shape()):
		return op.Errorf("cannot cast '%v' to '%v': the result must have the same dimensions", from, to)
	case rule.related != nil && !rule.related(from.ElemOrSelf(), to.ElemOrSelf()):
		return op.Errorf("cannot cast '%v' to '%v': the result must %s", from, to, rule.relation)
	}
	return nil
}

func castOps() []ir.OpDef {
	ints, floats := dialect.SignlessLike, dialect.FloatLike
	wider := func(rule *ir.TypeRule) castRule {
		return castRule{rule, rule, "be wider", func(from, to *ir.Type) bool { return from.Width() < to.Width() }}
	}
	narrower := func(rule *ir.TypeRule) castRule {
		return castRule{rule, rule, "be narrower", func(from, to *ir.Type) bool { return from.Width() > to.Width() }}
	}
	indices := dialect.AnyOf(dialect.SignlessOrIndexLike, dialect.Holding(dialect.MemRef, dialect.SignlessOrIndex))
	toOrFromIndex := castRule{indices, indices, "be an index if and only if the operand is not",
		func(from, to *ir.Type) bool { return (from == ir.Index) != (to == ir.Index) }}
	bits := dialect.AnyOf(ints, floats, dialect.Holding(dialect.MemRef, dialect.AnyOf(dialect.Signless, dialect.Float)))
	sameWidth := castRule{bits, bits, "be as wide", func(from, to *ir.Type) bool { return from.Width() == to.Width() }}
	toFloat, toInt := castRule{from: ints, to: floats}, castRule{from: floats, to: ints}

	fastMath := dialect.OptionalAttr(FastMathName, dialect.AttrNamed(fastMathAttr))
	rounding := dialect.OptionalAttr(RoundingModeName, dialect.IntEnum(RoundingModes, ir.I32))
	const roundingFormat = "($roundingmode^)?" + FastMathFormat
	patterns, zeroExtend, signExtend := dialect.Patterns, Resize(scalar.Int.ResizeU), Resize(scalar.Int.ResizeS)
	return []ir.OpDef{
		row{ExtUI, "Widens an integer with zeros.", 0, zeroExtend, foldRepeatedCast, nil}.cast(wider(ints), ""),
		row{ExtSI, "Widens an integer with its sign.", 0, signExtend, foldRepeatedCast,
			patterns(castOfCast(ExtUI, ExtUI))}.cast(wider(ints), ""),
		row{TruncI, "Keeps an integer's low bits.", 0, truncate, dialect.Folds(foldTruncOfExt, foldRepeatedCast),
			patterns(truncOfExt, truncOfShift)}.cast(narrower(ints), overflowFormat, overflowDef()),
		row{ExtF, "Widens a float.", 0, convertFloat, foldExtOfTrunc, nil}.cast(wider(floats), FastMathFormat, fastMath),
		row{TruncF, "Rounds a float to a narrower type.", 0, convertFloat, foldTruncFOfExt,
			patterns(truncOfConvertedInt)}.cast(narrower(floats), roundingFormat, rounding, fastMath),
		row{ScalingExtF, "Widens a float, and multiplies it by a power of two.", 0, scalingExtend, nil, nil}.
			scalingCast(wider(floats), FastMathFormat, fastMath),
		row{ScalingTruncF, "Divides a float by a power of two, and rounds it to a narrower type.", 0, scalingTruncate, nil, nil}.
			scalingCast(narrower(floats), roundingFormat, rounding, fastMath),
		row{UIToFP, "Gives the float nearest to an unsigned integer.", 0, intToFloat(scalar.Format.FromU), nil, nil}.cast(toFloat, ""),
		row{SIToFP, "Gives the float nearest to a signed integer.", 0, intToFloat(scalar.Format.FromS), nil, nil}.cast(toFloat, ""),
		row{FPToUI, "Rounds a float toward zero to an unsigned integer.", 0, floatToInt(scalar.Format.ToU), nil, nil}.cast(toInt, ""),
		row{FPToSI, "Rounds a float toward zero to a signed integer.", 0, floatToInt(scalar.Format.ToS), nil, nil}.cast(toInt, ""),
		row{IndexCast, "Casts to or from index, extending the sign.", 0, signExtend, nil,
			patterns(undoIndexCast, castOfCast(ExtSI, IndexCast))}.cast(toOrFromIndex, ""),
		row{IndexCastUI, "Casts to or from index, extending with zeros.", 0, zeroExtend, nil,
			patterns(undoIndexCast, castOfCast(ExtUI, IndexCastUI))}.cast(toOrFromIndex, ""),
		row{Bitcast, "Reads the same bits as another type.", 0, zeroExtend, foldIdleCast,
			patterns(castOfCast(Bitcast, Bitcast))}.cast(sameWidth, ""),
	}
}

// Resize returns the semantics of a cast that gives an integer the width of the op's result.
func Resize(resize func(x scalar.Int, width int) scalar.Int) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		to := width(op.Type())
		return func(x, _, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
			return resize(x, to), scalar.Int{}, scalar.OK
		}
	}
}

func truncate(op *ir.Op) scalar.Func {
	to := width(op.Type())
	return wrapping(total(func(x, _ scalar.Int) scalar.Int { return x.ResizeU(to) }),
		func(x, _ scalar.Int) (signed, unsigned bool) {
			return !x.ResizeU(to).ResizeS(x.Width()).Equal(x), x.BitLen() > to
		})(op)
}

func convertFloat(op *ir.Op) scalar.Func {
	from, to := scalar.FormatOf(op.Operand(0).Type()), scalar.FormatOf(op.Type())
	mode, _ := RoundingModeOf(op)
	return CheckFastMath(op, func(x, _, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		result, status := from.Convert(x, to, mode)
		return result, scalar.Int{}, status
	})
}

// powerOfScale returns a function that gives the power of two that a scaling cast's scale stands for.
func powerOfScale(op *ir.Op, in scalar.Format) func(scale scalar.Int) scalar.Int {
	from, power := scalar.FormatOf(op.Operand(1).Type()), scalar.FormatOf(ir.FloatNamed("f8E8M0FNU"))
	return func(scale scalar.Int) scalar.Int {
		exponent, _ := from.Convert(from.Abs(scale), power, TowardZero)
		result, _ := power.Convert(exponent, in, ToNearestEven)
		return result
	}
}

func scalingExtend(op *ir.Op) scalar.Func {
	to := scalar.FormatOf(op.Type())
	convert, power := convertFloat(op), powerOfScale(op, to)
	return func(x, scale, z scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		wide, none, status := convert(x, scale, z)
		return to.Mul(wide, power(scale)), none, status
	}
}

func scalingTruncate(op *ir.Op) scalar.Func {
	from := scalar.FormatOf(op.Operand(0).Type())
	convert, power := convertFloat(op), powerOfScale(op, from)
	return func(x, scale, z scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		return convert(from.Div(x, power(scale)), scale, z)
	}
}

func intToFloat(convert func(scalar.Format, scalar.Int) scalar.Int) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		to := scalar.FormatOf(op.Type())
		return promising(func(x, _ scalar.Int) (scalar.Int, scalar.Status) { return convert(to, x), scalar.OK }, nil)
	}
}

func floatToInt(convert func(f scalar.Format, x scalar.Int, width int) (scalar.Int, scalar.Status)) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		from, to := scalar.FormatOf(op.Operand(0).Type()), width(op.Type())
		return promising(func(x, _ scalar.Int) (scalar.Int, scalar.Status) { return convert(from, x, to) }, nil)
	}
}

// castSource returns the operand of the cast with this name that defines a value, or nil.
func castSource(v *ir.Value, name ir.OpName) *ir.Value {
	if cast := v.DefinedBy(name); cast != nil {
		return cast.Operand(0)
	}
	return nil
}

// extension returns the arith.extui or arith.extsi that defines a value, or nil.
func extension(v *ir.Value) *ir.Op {
	if op := v.Op(); op.Is(ExtUI) || op.Is(ExtSI) {
		return op
	}
	return nil
}

// castFrom makes a cast read another value, or folds it to that value if the types agree.
func castFrom(op *ir.Op, source *ir.Value) []ir.Folded {
	if source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	op.OperandUse(0).Set(source)
	return ir.InPlace()
}

func foldIdleCast(op *ir.Op) []ir.Folded {
	if op.Operand(0).Type() != op.Type() {
		return nil
	}
	return ir.FoldTo(op.Operand(0))
}

func foldRepeatedCast(op *ir.Op) []ir.Folded {
	inner := op.Operand(0).DefinedBy(op.Name())
	if inner == nil || inner == op {
		return nil
	}
	if op.Is(TruncI) {
		op.SetAttr(OverflowName, (OverflowOf(op) & OverflowOf(inner)).Attr())
	}
	return castFrom(op, inner.Operand(0))
}

func foldTruncOfExt(op *ir.Op) []ir.Folded {
	ext := extension(op.Operand(0))
	if ext == nil || ext.Operand(0).Type() != op.Type() && width(ext.Operand(0).Type()) <= width(op.Type()) {
		return nil
	}
	return castFrom(op, ext.Operand(0))
}

// foldExtOfTrunc skips a rounding, which the flag "contract" on both casts allows.
func foldExtOfTrunc(op *ir.Op) []ir.Folded {
	trunc := op.Operand(0).DefinedBy(TruncF)
	if trunc == nil || trunc.Operand(0).Type() != op.Type() || FastMathOf(op)&FastMathOf(trunc)&AllowContract == 0 {
		return nil
	}
	return ir.FoldTo(trunc.Operand(0))
}

func foldTruncFOfExt(op *ir.Op) []ir.Folded {
	source := castSource(op.Operand(0), ExtF)
	if source == nil || source.Type() != op.Type() && width(source.Type()) <= width(op.Type()) {
		return nil
	}
	if from, via := scalar.FormatOf(source.Type()), scalar.FormatOf(op.Operand(0).Type()); from.MantissaBits > via.MantissaBits ||
		from.ExponentBits > via.ExponentBits || via.Specials != ir.IEEESpecials ||
		from.ExponentBits == via.ExponentBits && from.Specials != ir.IEEESpecials {
		return nil // the extension may change the value
	}
	return castFrom(op, source)
}

// castOfCast returns the pattern that replaces a cast of an inner one by one cast.
func castOfCast(inner, merged ir.OpName) ir.Pattern {
	return func(b *ir.Builder, op *ir.Op) bool {
		source := castSource(op.Operand(0), inner)
		return source != nil && replace(b, op, b.Value(merged, op.Type(), source))
	}
}

// undoIndexCast drops a cast there and back that loses no bits on the way.
func undoIndexCast(b *ir.Builder, op *ir.Op) bool {
	source := castSource(op.Operand(0), op.Name())
	return source != nil && source.Type() == op.Type() && width(op.Operand(0).Type()) >= width(op.Type()) &&
		replace(b, op, source)
}

func truncOfExt(b *ir.Builder, op *ir.Op) bool {
	ext := extension(op.Operand(0))
	return ext != nil && width(ext.Operand(0).Type()) < width(op.Type()) &&
		replace(b, op, b.Value(ext.Name(), op.Type(), ext.Operand(0)))
}

// truncOfShift makes a shift unsigned when the bits that it brings in are all dropped.
func truncOfShift(b *ir.Builder, op *ir.Op) bool {
	shift := op.Operand(0).DefinedBy(ShRSI)
	if shift == nil {
		return false
	}
	count, ok := scalar.Constant(shift.Operand(1))
	if !ok || !count.Equal(count.Like(int64(width(shift.Type())-width(op.Type())))) {
		return false
	}
	unsigned := b.ValueWith(ShRUI, shift.Type(), ir.Named(ExactName, shift.Attr(ExactName)), shift.Operands()...)
	return replace(b, op, b.Value(TruncI, op.Type(), unsigned))
}

// convertedInt returns the arith.sitofp or arith.uitofp that defines a value, or nil,
// and how many bits the integer's magnitude may have.
func convertedInt(v *ir.Value) (cast *ir.Op, digits int) {
	switch cast = v.Op(); {
	case !cast.Is(SIToFP) && !cast.Is(UIToFP) || scalar.FormatOf(v.Type()).Specials != ir.IEEESpecials:
		return nil, 0
	case cast.Is(SIToFP):
		return cast, width(cast.Operand(0).Type()) - 1
	}
	return cast, width(cast.Operand(0).Type())
}

// truncOfConvertedInt converts an integer to the narrow type at once, unless that saves one of two roundings.
func truncOfConvertedInt(b *ir.Builder, op *ir.Op) bool {
	cast, digits := convertedInt(op.Operand(0))
	if _, stated := RoundingModeOf(op); stated || cast == nil {
		return false
	}
	// A narrow type that overflows before the wide one starts to round sees no difference either.
	exactDigits, to := scalar.FormatOf(cast.Type()).MantissaBits+1, scalar.FormatOf(op.Type())
	return min(digits, 1<<to.ExponentBits-to.Bias) <= exactDigits &&
		replace(b, op, b.Value(cast.Name(), op.Type(), cast.Operand(0)))
}
