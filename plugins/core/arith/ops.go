package arith

import (
	"math"
	"slices"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Dialect is the arith dialect.
var Dialect = &ir.Dialect{Name: "arith", Summary: "Integer and floating-point arithmetic.",
	Ops: ops, Attrs: attrs, Materialize: Materialize}

func attrs() []ir.TermDef {
	return []ir.TermDef{
		dialect.EnumDef(fastMathAttr, FastMathFlags, "'<' $value '>'"),
		dialect.EnumDef(overflowAttr, OverflowFlags, "'<' $value '>'"),
	}
}

func ops() []ir.OpDef { return slices.Concat(otherOps(), intOps(), floatOps(), castOps()) }

const (
	elementwise    = ir.Pure | ir.Elementwise
	binaryFormat   = "$lhs ',' $rhs "
	overflowFormat = " ('overflow' '' $overflowFlags^)? "
	resultFormat   = "attr-dict ':' type($result)"
)

func overflowDef() ir.AttrDef {
	return dialect.DefaultAttr(OverflowName, dialect.AttrNamed(overflowAttr), Overflow(0).Attr())
}

func pair(rule *ir.TypeRule) []ir.ValueDef {
	return dialect.Values(dialect.One("lhs", rule), dialect.One("rhs", rule))
}

// row declares an op that works element by element.
type row struct {
	name      ir.OpName
	summary   string
	traits    ir.Trait
	semantics scalar.Semantics
	fold      dialect.Fold // tried before the folding of constants
	patterns  []ir.Pattern
}

func (r row) def(format string, operands, results []ir.ValueDef, attrs ...ir.AttrDef) ir.OpDef {
	def := ir.OpDef{Name: r.name, Summary: r.summary, Operands: operands, Results: results, Attrs: attrs,
		Traits: elementwise | r.traits, Format: format, Fold: FoldConstants, Canonicalize: r.patterns,
		Interfaces: []ir.Interface{r.semantics}}
	if r.fold != nil {
		def.Fold = dialect.Folds(r.fold, FoldConstants)
	}
	return def
}

func (r row) binary(rule *ir.TypeRule, flagFormat string, attrs ...ir.AttrDef) ir.OpDef {
	r.traits |= ir.SameType
	def := r.def(binaryFormat+flagFormat+resultFormat, pair(rule), dialect.Values(dialect.One("result", rule)), attrs...)
	def.Verify = verifyOneType
	return def
}

// verifyOneType refuses what the trait allows, tensors that differ in which sizes are known.
func verifyOneType(op *ir.Op) error {
	if t := op.Type(); op.Operand(0).Type() != t || op.Operand(1).Type() != t {
		return dialect.VerifyTypes(op, "operands", op.Operands(), []*ir.Type{t, t})
	}
	return nil
}

func (r row) integer() ir.OpDef { return r.binary(dialect.SignlessOrIndexLike, "") }

func (r row) wrapping() ir.OpDef {
	return r.binary(dialect.SignlessOrIndexLike, overflowFormat, overflowDef())
}

func (r row) exact() ir.OpDef {
	return r.binary(dialect.SignlessOrIndexLike, " ('exact' $isExact^)? ", dialect.Flag(ExactName))
}

func (r row) float() ir.OpDef { return r.binary(dialect.FloatLike, FastMathFormat, FastMathDef()) }

func (r row) extended(format string, first string, second ir.ValueDef) ir.OpDef {
	r.traits |= ir.Commutative
	def := r.def(binaryFormat+"attr-dict ':' "+format,
		dialect.Values(dialect.One("lhs", dialect.SignlessOrIndexLike), dialect.SameAs("rhs", "lhs")),
		dialect.Values(dialect.SameAs(first, "lhs"), second))
	def.ResultName = dialect.ResultsNamedAsDeclared
	return def
}

// dividing makes an op speculatable only where its divisor is a constant that cannot trap.
func dividing(signed bool, def ir.OpDef) ir.OpDef {
	def.Traits &^= ir.Speculatable
	def.Interfaces = append(def.Interfaces, dialect.SpeculatableIf(func(op *ir.Op) bool {
		y, ok := scalar.Constant(op.Operand(1))
		return ok && !y.IsZero() && !(signed && y.IsAllOnes())
	}))
	return def
}

func intOps() []ir.OpDef {
	type n = scalar.Int
	folds, patterns := dialect.Folds, dialect.Patterns
	byZero, byOne := scalar.Identity(n.IsZero), scalar.Identity(n.IsOne)
	extremum := func(name ir.OpName, summary string, f func(x, y n) n, identity, absorbing func(n) bool) ir.OpDef {
		return row{name, summary, ir.Commutative, scalar.Binary(f),
			folds(dialect.Idempotent, scalar.Absorbing(absorbing), scalar.Identity(identity)), nil}.integer()
	}
	mul := row{MulI, "Multiplies integers.", ir.Commutative, wrapping(total(n.Mul), n.MulWraps),
		folds(scalar.Absorbing(n.IsZero), byOne), patterns(mergeMulConstants)}.wrapping()
	mul.ResultName = nameOfProduct
	return []ir.OpDef{
		row{AddI, "Adds integers.", ir.Commutative, wrapping(total(n.Add), n.AddWraps),
			folds(byZero, foldAddOfSub), patterns(mergeAddConstants, addOfNegated)}.wrapping(),
		row{SubI, "Subtracts integers.", 0, wrapping(total(n.Sub), n.SubWraps),
			folds(foldSameToZero, byZero, foldSubOfAdd), patterns(mergeAddConstants, subOfSub)}.wrapping(),
		mul,
		row{AddUIExtended, "Adds unsigned integers, and gives the carry too.", 0, scalar.Plain(addWithCarry),
			foldAddExtended, patterns(dropSecondResult(AddI))}.
			extended("type($sum) ',' type($overflow)", "sum", dialect.One("overflow", dialect.I1Like)),
		row{MulSIExtended, "Gives both halves of a signed product.", 0, fullProduct(n.MulHighS),
			foldMulExtended, patterns(dropSecondResult(MulI), signedProductWithOne)}.
			extended("type($lhs)", "low", dialect.SameAs("high", "lhs")),
		row{MulUIExtended, "Gives both halves of an unsigned product.", 0, fullProduct(n.MulHighU),
			foldMulExtended, patterns(dropSecondResult(MulI))}.
			extended("type($lhs)", "low", dialect.SameAs("high", "lhs")),

		dividing(false, row{DivUI, "Divides unsigned integers, rounding down.", 0, exactly(n.DivU, total(n.Mul)),
			folds(byOne, foldDivOfMul(NoUnsignedWrap)), nil}.exact()),
		dividing(true, row{DivSI, "Divides signed integers, rounding toward zero.", 0, exactly(n.DivS, total(n.Mul)),
			folds(byOne, foldDivOfMul(NoSignedWrap)), nil}.exact()),
		dividing(false, row{CeilDivUI, "Divides unsigned integers, rounding up.", 0, scalar.Partial(n.CeilDivU), byOne, nil}.integer()),
		dividing(true, row{CeilDivSI, "Divides signed integers, rounding up.", 0, scalar.Partial(n.CeilDivS), byOne, nil}.integer()),
		dividing(true, row{FloorDivSI, "Divides signed integers, rounding down.", 0, scalar.Partial(n.FloorDivS), byOne, nil}.integer()),
		dividing(false, row{RemUI, "Gives the remainder of an unsigned division.", 0, scalar.Partial(n.RemU), foldRemByOne, nil}.integer()),
		dividing(true, row{RemSI, "Gives the remainder of a signed division, with the dividend's sign.", 0,
			scalar.Partial(n.RemS), foldRemByOne, nil}.integer()),

		row{AndI, "Keeps the bits that are set in both.", ir.Commutative | ir.Idempotent, scalar.Binary(n.And),
			folds(scalar.Absorbing(n.IsZero), scalar.Identity(n.IsAllOnes), foldWithComplement(0), foldAndOfAnd),
			patterns(bitwiseOfExtensions)}.integer(),
		row{OrI, "Keeps the bits that are set in either.", ir.Commutative | ir.Idempotent, scalar.Binary(n.Or),
			folds(byZero, scalar.Absorbing(n.IsAllOnes), foldWithComplement(-1)), patterns(bitwiseOfExtensions)}.integer(),
		row{XOrI, "Keeps the bits that are set in exactly one.", ir.Commutative, scalar.Binary(n.Xor),
			folds(byZero, foldSameToZero, foldXorOfXor), patterns(notOfComparison, bitwiseOfExtensions)}.integer(),
		row{ShLI, "Shifts left.", 0, wrapping(n.Shl, n.ShlWraps), byZero, nil}.wrapping(),
		row{ShRUI, "Shifts right, bringing in zeros.", 0, exactly(n.ShrU, n.Shl), byZero, nil}.exact(),
		row{ShRSI, "Shifts right, bringing in the sign.", 0, exactly(n.ShrS, n.Shl), byZero, nil}.exact(),

		extremum(MaxSI, "Gives the greater signed integer.", n.MaxS, n.IsMinS, n.IsMaxS),
		extremum(MaxUI, "Gives the greater unsigned integer.", n.MaxU, n.IsZero, n.IsAllOnes),
		extremum(MinSI, "Gives the lesser signed integer.", n.MinS, n.IsMaxS, n.IsMinS),
		extremum(MinUI, "Gives the lesser unsigned integer.", n.MinU, n.IsAllOnes, n.IsZero),
	}
}

func floatOps() []ir.OpDef {
	type f = scalar.Format
	extremum := func(name ir.OpName, summary string, compute func(f, scalar.Int, scalar.Int) scalar.Int, identity float64) ir.OpDef {
		return row{name, summary, ir.Commutative, FloatBinary(compute),
			dialect.Folds(dialect.Idempotent, floatIdentity(identity)), nil}.float()
	}
	negations := dialect.Patterns(dropNegations)
	return []ir.OpDef{
		row{NegF, "Flips a float's sign.", ir.SameType | ir.Involution, FloatUnary(f.Neg), nil, nil}.
			def("$operand"+FastMathFormat+resultFormat, dialect.Values(dialect.One("operand", dialect.FloatLike)),
				dialect.Values(dialect.One("result", dialect.FloatLike)), FastMathDef()),
		row{AddF, "Adds floats.", ir.Commutative, FloatBinary(f.Add), floatIdentity(math.Copysign(0, -1)), nil}.float(),
		row{SubF, "Subtracts floats.", 0, FloatBinary(f.Sub), floatIdentity(0), nil}.float(),
		row{MulF, "Multiplies floats.", ir.Commutative, FloatBinary(f.Mul),
			dialect.Folds(floatIdentity(1), foldFastMulByZero), negations}.float(),
		row{DivF, "Divides floats.", 0, FloatBinary(f.Div), floatIdentity(1), negations}.float(),
		row{RemF, "Gives the remainder of floats, with the dividend's sign.", 0, FloatBinary(f.Rem), nil, nil}.float(),
		extremum(MaximumF, "Gives the greater float, or NaN if either is.", f.Maximum, math.Inf(-1)),
		extremum(MinimumF, "Gives the lesser float, or NaN if either is.", f.Minimum, math.Inf(1)),
		extremum(MaxNumF, "Gives the greater float, or the other if one is NaN.", f.MaxNum, math.NaN()),
		extremum(MinNumF, "Gives the lesser float, or the other if one is NaN.", f.MinNum, math.NaN()),
	}
}

func otherOps() []ir.OpDef {
	truth := dialect.Values(dialect.Derived("result", "lhs", dialect.BoolLike))
	predicate := func(e *ir.Enum) ir.AttrDef { return dialect.Attr(PredicateName, dialect.IntEnum(e, ir.I64)) }
	choice := row{Select, "Gives one of two values, as a condition says.", 0, scalar.Plain(scalar.Select), nil,
		dialect.Patterns(selectOfSelect, selectOfNot, selectOfBits)}.
		def("", dialect.Values(dialect.One("condition", dialect.I1Like), dialect.SameAs("true_value", "result"),
			dialect.SameAs("false_value", "result")), dialect.Values(dialect.One("result", nil)))
	choice.Syntax, choice.Verify, choice.Fold = &asm.OpSyntax{Parse: parseSelect, Print: printSelect}, verifySelect, foldSelect
	return []ir.OpDef{
		{
			Name: Constant, Summary: "A number, or a vector or tensor of numbers.",
			Attrs:      dialect.Attrs(dialect.Attr(ValueName, dialect.TypedAttr)),
			Results:    dialect.Values(dialect.SameAs("result", ValueName)),
			Traits:     ir.ConstantLike | ir.Pure,
			Format:     "attr-dict $value",
			ResultName: nameOfConstant,
			Verify:     verifyConstant,
		},
		row{CmpI, "Compares integers.", ir.SameOperandTypes, compareInts, foldCmpI, dialect.Patterns(equalityOfExtensions)}.
			def("$predicate ',' "+binaryFormat+"attr-dict ':' type($lhs)", pair(dialect.SignlessOrIndexLike), truth,
				predicate(IntPredicates)),
		row{CmpF, "Compares floats.", ir.SameOperandTypes, compareFloats, foldCmpWithNaN, dialect.Patterns(compareConvertedInt)}.
			def("$predicate ',' "+binaryFormat+FastMathFormat+"attr-dict ':' type($lhs)", pair(dialect.FloatLike), truth,
				predicate(FloatPredicates), FastMathDef()),
		choice,
	}
}

func nameOfConstant(op *ir.Op, _ int) string {
	value, t := op.Attr(ValueName), op.Type()
	switch {
	case value.Kind() != ir.IntAttrKind:
		return "cst"
	case t == ir.I1:
		return strconv.FormatBool(value.Bool())
	case t.Width() > 64:
		return "c" + value.BigInt().String() + "_" + t.String()
	}
	name := strconv.AppendInt(append(make([]byte, 0, 32), 'c'), value.Int(), 10)
	if t != ir.Index {
		name = strconv.AppendInt(append(name, "_i"...), int64(t.Width()), 10)
	}
	return string(name)
}

// nameOfProduct names a multiple of the scalable vectors' length, such as %c4_vscale.
func nameOfProduct(op *ir.Op, _ int) string {
	for i := range 2 {
		if op.Operand(i).Op().Is("vector.vscale") {
			if n, ok := op.Operand(1 - i).ConstantInt(); ok {
				return "c" + strconv.FormatInt(n, 10) + "_vscale"
			}
		}
	}
	return ""
}

func verifyConstant(op *ir.Op) error {
	value := op.Attr(ValueName)
	switch t := op.Type(); {
	case t.IsInteger() && !t.IsSignless():
		return op.Errorf("must have a signless integer type, not '%v'", t)
	case !fitsConstant(value):
		return op.Errorf("must hold an integer, a float or shaped elements, not %v", value)
	case t.IsScalable() && !value.IsSplat():
		return op.Errorf("needs one value for all elements of a scalable vector")
	}
	return nil
}

func verifySelect(op *ir.Op) error {
	if condition := op.Operand(0).Type(); condition != ir.I1 &&
		(op.Type().IsMemRef() || condition != dialect.BoolLike(op.Type())) {
		return op.Errorf("needs a condition that is i1 or has the shape of '%v', not '%v'", op.Type(), condition)
	}
	return nil
}

func parseSelect(p *asm.Parser, s *asm.OpState) {
	operands := p.Operands()
	p.AttrDict(s)
	condition, t := ir.I1, p.ColonType()
	if p.Accept(",") {
		condition, t = t, p.Type()
	}
	s.AddOperands(p.ResolveEach(operands, []*ir.Type{condition, t, t})...)
	s.AddResults(t)
}

func printSelect(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Values(op.Operands()).AttrDict(op).Text(" : ")
	if condition := op.Operand(0).Type(); condition.IsShaped() {
		p.Type(condition).Text(", ")
	}
	p.Type(op.Type())
}
