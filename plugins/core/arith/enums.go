package arith

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// The names of the ops' attributes.
const (
	ValueName        = "value"
	PredicateName    = "predicate"
	FastMathName     = "fastmath"
	OverflowName     = "overflowFlags"
	ExactName        = "isExact"
	RoundingModeName = "roundingmode"
)

// IntPredicate is what arith.cmpi and index.cmp ask.
type IntPredicate uint8

// The comparisons of integers.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// IntPredicates names each [IntPredicate].
var IntPredicates = dialect.Cases("CmpIPredicate", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")

// IntPredicateOf returns the predicate of an arith.cmpi.
func IntPredicateOf(op *ir.Op) IntPredicate { return IntPredicate(op.Attr(PredicateName).Int()) }

// Inverse returns the predicate that holds exactly when p does not.
func (p IntPredicate) Inverse() IntPredicate {
	return [...]IntPredicate{NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT}[p]
}

// Swapped returns the predicate that says the same of swapped operands.
func (p IntPredicate) Swapped() IntPredicate {
	return [...]IntPredicate{EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE}[p]
}

// IsSigned reports whether p orders its operands as signed numbers.
func (p IntPredicate) IsSigned() bool { return p >= SLT && p <= SGE }

// Holds reports whether p is true of operands that compare as order, which is -1, 0 or 1.
func (p IntPredicate) Holds(order int) bool {
	const less, equal, greater = 1, 2, 4
	return [...]uint8{equal, less | greater, less, less | equal, greater, greater | equal,
		less, less | equal, greater, greater | equal}[p]>>(order+1)&1 != 0
}

// Compare reports whether p is true of two numbers.
func (p IntPredicate) Compare(x, y scalar.Int) bool {
	if p.IsSigned() {
		return p.Holds(x.CompareS(y))
	}
	return p.Holds(x.CompareU(y))
}

// FloatPredicate is what arith.cmpf asks. An ordered one is false of a NaN, and an unordered one true.
type FloatPredicate uint8

// The comparisons of floats.
const (
	AlwaysFalse FloatPredicate = iota
	OEQ
	OGT
	OGE
	OLT
	OLE
	ONE
	ORD
	UEQ
	FUGT
	FUGE
	FULT
	FULE
	UNE
	UNO
	AlwaysTrue
)

// FloatPredicates names each [FloatPredicate].
var FloatPredicates = dialect.Cases("CmpFPredicate", "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
	"ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true")

// FloatPredicateOf returns the predicate of an arith.cmpf.
func FloatPredicateOf(op *ir.Op) FloatPredicate { return FloatPredicate(op.Attr(PredicateName).Int()) }

// Holds reports whether p is true of operands that compare as order, which is -1, 0 or 1 if they are ordered.
func (p FloatPredicate) Holds(order int, ordered bool) bool {
	if !ordered {
		return p >= UEQ
	}
	if relation, ok := p.relation(); ok {
		return relation.Holds(order)
	}
	return p == ORD || p == AlwaysTrue
}

// relation returns what p asks of two numbers, unless it holds of all or of none.
func (p FloatPredicate) relation() (IntPredicate, bool) {
	if p >= UEQ {
		p -= UEQ - OEQ
	}
	if p < OEQ || p > ONE {
		return 0, false
	}
	return [...]IntPredicate{OEQ: EQ, OGT: SGT, OGE: SGE, OLT: SLT, OLE: SLE, ONE: NE}[p], true
}

// FastMath is a set of liberties that may be taken with floating-point arithmetic.
type FastMath uint8

// The liberties.
const (
	Reassoc FastMath = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	AllowContract
	ApproxFunc
	Fast FastMath = 1<<iota - 1
)

// FastMathFlags names each [FastMath] flag.
var FastMathFlags = &ir.Enum{Name: "FastMathFlags", Separator: ",", Cases: []ir.EnumCase{
	{Name: "none"}, {Name: "reassoc", Value: 1}, {Name: "nnan", Value: 2}, {Name: "ninf", Value: 4},
	{Name: "nsz", Value: 8}, {Name: "arcp", Value: 16}, {Name: "contract", Value: 32},
	{Name: "afn", Value: 64}, {Name: "fast", Value: 127}}}

const fastMathAttr = "arith.fastmath"

// Attr returns #arith.fastmath<...>.
func (f FastMath) Attr() *ir.Attr { return dialect.EnumAttr(fastMathAttr, f) }

// FastMathOf returns the flags of an op of arith or math.
func FastMathOf(op *ir.Op) FastMath {
	return FastMath(dialect.EnumValue(op.Properties().Get(FastMathName)))
}

// FastMathDef declares the attribute "fastmath", which [FastMathFormat] writes.
func FastMathDef() ir.AttrDef {
	return dialect.DefaultAttr(FastMathName, dialect.AttrNamed(fastMathAttr), FastMath(0).Attr())
}

// FastMathFormat is the part of a format for [FastMathDef].
const FastMathFormat = " ('fastmath' '' $fastmath^)? "

// Overflow is a set of promises that integer arithmetic does not wrap. A broken one gives poison.
type Overflow uint8

// The promises.
const (
	NoSignedWrap Overflow = 1 << iota
	NoUnsignedWrap
)

// OverflowFlags names each [Overflow] flag.
var OverflowFlags = &ir.Enum{Name: "IntegerOverflowFlags", Separator: ", ", Cases: []ir.EnumCase{
	{Name: "none"}, {Name: "nsw", Value: 1}, {Name: "nuw", Value: 2}}}

const overflowAttr = "arith.overflow"

// Attr returns #arith.overflow<...>.
func (o Overflow) Attr() *ir.Attr { return dialect.EnumAttr(overflowAttr, o) }

// OverflowOf returns the flags of an op.
func OverflowOf(op *ir.Op) Overflow {
	return Overflow(dialect.EnumValue(op.Properties().Get(OverflowName)))
}

// isExact reports whether a division or a right shift promises to drop no bits.
func isExact(op *ir.Op) bool { return op.Properties().Get(ExactName) != nil }

// RoundingMode says which way arith.truncf rounds.
type RoundingMode = scalar.Rounding

// The rounding modes.
const (
	ToNearestEven = scalar.ToNearestEven
	Downward      = scalar.Downward
	Upward        = scalar.Upward
	TowardZero    = scalar.TowardZero
	ToNearestAway = scalar.ToNearestAway
)

// RoundingModes names each [RoundingMode].
var RoundingModes = dialect.Cases("RoundingMode", "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")

// RoundingModeOf returns the mode of an arith.truncf, and whether it states one.
func RoundingModeOf(op *ir.Op) (mode RoundingMode, stated bool) {
	a := op.Properties().Get(RoundingModeName)
	return RoundingMode(dialect.EnumValue(a)), a != nil
}

// AtomicKind says how an atomic update, or a reduction, combines two values.
type AtomicKind uint8

// The ways to combine.
const (
	AtomicAddF AtomicKind = iota
	AtomicAddI
	AtomicAndI
	AtomicAssign
	AtomicMaximumF
	AtomicMaxNumF
	AtomicMaxS
	AtomicMaxU
	AtomicMinimumF
	AtomicMinNumF
	AtomicMinS
	AtomicMinU
	AtomicMulF
	AtomicMulI
	AtomicOrI
	AtomicXOrI
)

// AtomicKinds names each [AtomicKind]. An op holds one as an i64.
var AtomicKinds = dialect.Cases("AtomicRMWKind", "addf", "addi", "andi", "assign", "maximumf", "maxnumf",
	"maxs", "maxu", "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori")

// Op returns the op that combines as k does, or "" for [AtomicAssign].
func (k AtomicKind) Op() ir.OpName {
	return [...]ir.OpName{AddF, AddI, AndI, "", MaximumF, MaxNumF, MaxSI, MaxUI,
		MinimumF, MinNumF, MinSI, MinUI, MulF, MulI, OrI, XOrI}[k]
}
