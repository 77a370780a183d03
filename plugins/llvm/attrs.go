package llvm

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the dialect's attributes.
const (
	LinkageAttr        = "llvm.linkage"
	CConvAttr          = "llvm.cconv"
	TailCallAttr       = "llvm.tailcallkind"
	FastMathAttr       = "llvm.fastmath"
	OverflowAttr       = "llvm.overflow"
	MemoryEffectsAttr  = "llvm.memory_effects"
	LoopAnnotationAttr = "llvm.loop_annotation"
	ZeroAttr           = "llvm.zero"
	UndefAttr          = "llvm.undef"
	PoisonAttr         = "llvm.poison"
)

// Discardable attributes that steer conversion and export.
const (
	// EmitCInterface asks for a wrapper that passes memrefs as pointers to their descriptors.
	EmitCInterface = "llvm.emit_c_interface"
	// BarePointers asks that a function pass memrefs as plain pointers.
	BarePointers = "llvm.bareptr"
	// DataLayout and TargetTriple are strings on a module.
	DataLayout   = "llvm.data_layout"
	TargetTriple = "llvm.target_triple"
)

// Linkage says how a symbol joins with those of other modules.
type Linkage uint8

// The linkages.
const (
	External Linkage = iota
	AvailableExternally
	Linkonce
	LinkonceODR
	Weak
	WeakODR
	Appending
	Internal
	Private
	ExternWeak
	Common
)

// Attr returns #llvm.linkage<...>.
func (l Linkage) Attr() *ir.Attr { return dialect.EnumAttr(LinkageAttr, l) }

// LinkageOf returns the linkage of a function or a global.
func LinkageOf(op *ir.Op) Linkage { return Linkage(dialect.EnumValue(op.Attr("linkage"))) }

// IntPredicate is the relation that llvm.icmp tests.
type IntPredicate uint8

// The integer predicates.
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

// The overflow flags, which make a result poison if it wraps.
const (
	NoSignedWrap   = 1
	NoUnsignedWrap = 2
)

// The flags of llvm.getelementptr.
const (
	InBounds    = 3
	NoWrapIndex = 4
)

// DynamicIndex marks a place in rawConstantIndices that an operand fills.
const DynamicIndex = -1 << 31

// Ordering is how an atomic access orders others.
type Ordering uint8

// The orderings.
const (
	NotAtomic              Ordering = 0
	Unordered              Ordering = 1
	Monotonic              Ordering = 2
	Acquire                Ordering = 4
	Release                Ordering = 5
	AcquireRelease         Ordering = 6
	SequentiallyConsistent Ordering = 7
)

// Attr returns the ordering as an op holds it.
func (o Ordering) Attr() *ir.Attr { return ir.I64Attr(int64(o)) }

// UnitIf returns the unit attribute if set is true, and otherwise nil.
func UnitIf(set bool) *ir.Attr {
	if set {
		return ir.Unit
	}
	return nil
}

// EnumName returns the name of the case that an op's enum attribute holds. If the attribute is absent it is case 0.
func EnumName(op *ir.Op, attr string) string {
	return enumOf(op.Def(), attr).Format(dialect.EnumValue(op.Attr(attr)))
}

// EnumCase returns the integer attribute of an op that stands for the case with a name, or nil.
func EnumCase(def *ir.OpDef, attr, name string) *ir.Attr {
	value, ok := enumOf(def, attr).Parse(name)
	if !ok {
		return nil
	}
	if rule := def.AttrDef(attr).Is; rule.Name == "" {
		return ir.IntAttr(rule.Type, int64(value))
	}
	return dialect.EnumAttr(def.AttrDef(attr).Is.Name, value)
}

func enumOf(def *ir.OpDef, attr string) *ir.Enum {
	rule := def.AttrDef(attr).Is
	if rule.Enum == nil {
		rule = def.Context().AttrDef(rule.Name).Params[0].Is
	}
	return rule.Enum
}

// numbered returns an enum whose cases are numbered from 0, where "_" skips a number.
func numbered(name, cases string) *ir.Enum {
	e := &ir.Enum{Name: name}
	for i, word := range strings.Fields(cases) {
		if word != "_" {
			e.Cases = append(e.Cases, ir.EnumCase{Name: word, Value: uint64(i)})
		}
	}
	return e
}

// flags returns an enum with "none" and then one case for each bit.
func flags(name, separator, bits string, groups ...ir.EnumCase) *ir.Enum {
	e := &ir.Enum{Name: name, Separator: separator, Cases: []ir.EnumCase{{Name: "none"}}}
	for i, word := range strings.Fields(bits) {
		e.Cases = append(e.Cases, ir.EnumCase{Name: word, Value: 1 << i})
	}
	e.Cases = append(e.Cases, groups...)
	return e
}

func i64Enum(name, cases string) *ir.AttrRule { return dialect.IntEnum(numbered(name, cases), ir.I64) }

func overflowEnum() *ir.Enum { return flags("overflow flags", ", ", "nsw nuw") }

func callingConventions() *ir.Enum {
	e := numbered("calling conventions", "ccc _ _ _ _ _ _ _ fastcc coldcc cc_10 cc_11 _ anyregcc preserve_mostcc "+
		"preserve_allcc swiftcc cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc")
	const firstForTarget = 64
	for _, c := range numbered("", "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc "+
		"ptx_kernelcc ptx_devicecc _ _ spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc").Cases {
		e.Cases = append(e.Cases, ir.EnumCase{Name: c.Name, Value: firstForTarget + c.Value})
	}
	return e
}

func attrDefs() []ir.TermDef {
	const bracketed = "'<' $value '>'"
	var places []ir.AttrDef
	for place := range strings.FieldsSeq("other argMem inaccessibleMem errnoMem targetMem0 targetMem1") {
		places = append(places, dialect.Attr(place, i64Enum("accesses", "none read write readwrite")))
	}
	return append(loopAttrDefs(),
		dialect.EnumDef(LinkageAttr, numbered("linkages",
			"external available_externally linkonce linkonce_odr weak weak_odr appending internal private extern_weak common"), bracketed),
		dialect.EnumDef(CConvAttr, callingConventions(), bracketed),
		dialect.EnumDef(TailCallAttr, numbered("kinds of tail call", "none tail musttail notail"), bracketed),
		dialect.EnumDef(FastMathAttr, flags("fast-math flags", ", ", "nnan ninf nsz arcp contract afn reassoc",
			ir.EnumCase{Name: "fast", Value: 127}), bracketed),
		dialect.EnumDef(OverflowAttr, overflowEnum(), bracketed),
		ir.TermDef{Name: MemoryEffectsAttr, Summary: "How a function may use each kind of memory.", Params: places, Format: structFormat},
		ir.TermDef{Name: ZeroAttr, Summary: "A constant whose bits are all zero."},
		ir.TermDef{Name: UndefAttr, Summary: "A constant whose bits are arbitrary."},
		ir.TermDef{Name: PoisonAttr, Summary: "The poison constant."})
}

const structFormat = "'<' struct(params) '>'"

// loopAttrDefs declares the hints for loop transformations. A parameter is a boolean unless it names its kind after a colon.
func loopAttrDefs() []ir.TermDef {
	hints := func(name, params string) ir.TermDef {
		def := ir.TermDef{Name: "llvm.loop_" + name, Summary: "Hints for LLVM's loop passes.", Alias: "loop_" + name, Format: structFormat}
		for param := range strings.FieldsSeq(params) {
			param, kind, _ := strings.Cut(param, ":")
			rule := dialect.BoolAttr
			switch {
			case strings.HasPrefix(param, "followup"):
				rule = dialect.AttrNamed(LoopAnnotationAttr)
			case kind == "int":
				rule = dialect.IntAttr
			case kind != "":
				rule = dialect.AttrNamed("llvm.loop_" + kind)
			}
			def.Params = append(def.Params, dialect.OptionalAttr(param, rule))
		}
		return def
	}
	defs := []ir.TermDef{
		hints("vectorize", "disable predicateEnable scalableEnable width:int followupVectorized followupEpilogue followupAll"),
		hints("interleave", "count:int"),
		hints("unroll", "disable count:int runtimeDisable full followupUnrolled followupRemainder followupAll"),
		hints("unroll_and_jam", "disable count:int followupOuter followupInner followupRemainderOuter followupRemainderInner followupAll"),
		hints("licm", "disable versioningDisable"),
		hints("distribute", "disable followupCoincident followupSequential followupFallback followupAll"),
		hints("pipeline", "disable initiationinterval:int"),
		hints("peeled", "count:int"),
		hints("unswitch", "partialDisable"),
		hints("annotation", "disableNonforced vectorize:vectorize interleave:interleave unroll:unroll unrollAndJam:unroll_and_jam "+
			"licm:licm distribute:distribute pipeline:pipeline peeled:peeled unswitch:unswitch mustProgress isVectorized"),
	}
	defs[len(defs)-1].Interfaces = []ir.Interface{bytecode.OptionalParams{Code: 18}}
	return defs
}
