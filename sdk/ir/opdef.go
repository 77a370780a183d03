package ir

import (
	"slices"
	"sync/atomic"
)

// OpDef declares an op. Parsing, printing, routine verification and the reference
// page all follow from it. Only the name is required.
type OpDef struct {
	Name    OpName
	Summary string

	Operands   []ValueDef
	Results    []ValueDef
	Attrs      []AttrDef // the inherent attributes; "operandSegmentSizes" is implied where needed
	Regions    []RegionDef
	Successors []SuccessorDef

	Traits Trait
	// Effects are those that concern no particular operand or result.
	Effects Effect
	// Parents lists the ops that may directly hold this one. Empty means any.
	Parents []OpName
	// ImplicitTerminator ends each of the op's blocks. The parser adds it where it is left out.
	ImplicitTerminator OpName

	// Format is the custom syntax, in the declarative language that package asm describes.
	Format string
	// Syntax is hand-written syntax, or hand-written parts of Format. See package asm.
	Syntax Syntax
	// DefaultDialect is the dialect whose prefix may be left out directly inside this op.
	DefaultDialect string
	// ResultName suggests a name for result i in printed IR, or "" for a number.
	ResultName func(op *Op, i int) string
	// InferTypes gives the result types of an op whose Format does not spell them, where
	// its Results do not imply them. The op it is given has operands and attributes only, and is unverified.
	InferTypes func(op *Op) ([]*Type, error)

	// Verify makes the checks that the fields above cannot express. It runs after those
	// and before the ops inside are verified. An error with no location gets the op's.
	Verify func(op *Op) error
	// VerifyRegions runs after the ops inside are verified.
	VerifyRegions func(op *Op) error
	// VerifySymbols checks the symbols that the op refers to, once they are all verified.
	VerifySymbols func(op *Op, symbols *Symbols) error

	// Fold returns what each result equals, or nil. It makes no ops. It may instead
	// change the op in place and return [InPlace].
	Fold func(op *Op) []Folded
	// Canonicalize lists the patterns that simplify the op.
	Canonicalize []Pattern

	// Interfaces are further facts and hooks, which other packages define and find with [InterfaceOf].
	Interfaces []Interface

	context *Context
	*resolved
}

// Syntax is implemented by the hand-written syntax hooks of package asm.
type Syntax interface{ IsSyntax() }

// Interface is a fact or a set of hooks attached to a definition.
type Interface interface {
	// InterfaceName names it in reference pages.
	InterfaceName() string
}

// InterfaceOf returns the first interface of type T in an op's definition.
func InterfaceOf[T Interface](op *Op) (T, bool) { return FindInterface[T](op.def.Interfaces) }

// FindInterface returns the first interface of type T in a list.
func FindInterface[T Interface](list []Interface) (found T, ok bool) {
	for _, candidate := range list {
		if found, ok = candidate.(T); ok {
			break
		}
	}
	return found, ok
}

// A Pattern rewrites an op through a builder that stands in front of it, and reports whether it did.
// If it returns false it must have changed nothing.
type Pattern func(b *Builder, op *Op) bool

// Folded is what a result equals: an existing value, or a constant.
type Folded struct {
	Value *Value
	Attr  *Attr
}

// FoldTo says that an op's one result equals a value. Given nil it returns nil.
func FoldTo(v *Value) []Folded {
	if v == nil {
		return nil
	}
	return []Folded{{Value: v}}
}

// FoldToConstant says that an op's one result is a constant. Given nil it returns nil.
func FoldToConstant(a *Attr) []Folded {
	if a == nil {
		return nil
	}
	return []Folded{{Attr: a}}
}

// InPlace says that a fold changed the op itself. It is empty but not nil.
func InPlace() []Folded { return []Folded{} }

// Arity says how many values an operand or result group has.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Variadic
)

// ValueDef declares a group of operands or of results.
type ValueDef struct {
	Name  string
	Type  *TypeRule // nil allows any type
	Arity Arity
	// TypeFrom names an operand, a result or a typed attribute whose type this has, after
	// Derive if that is set. The verifier checks it, and the parser infers it. If both
	// groups are variadic they match pair by pair.
	TypeFrom string
	// Derive may return nil for a type that it does not apply to.
	Derive func(*Type) *Type
	// Segments names an attribute, an array<i32>, that splits a variadic group into lists.
	Segments string
	// Effects are what the op does to the memory that these values refer to.
	Effects Effect
}

// AttrDef declares an inherent attribute, or a parameter of a type or an attribute.
type AttrDef struct {
	Name     string
	Is       *AttrRule // nil allows any attribute
	Optional bool
	// Default is left out when printing. Unless the attribute is Optional, an op that lacks it is given it.
	Default *Attr
	// Storage is needed only where MLIR's bytecode holds the attribute otherwise than the fields above imply.
	Storage Storage
}

// Storage says how bytecode holds an inherent attribute.
type Storage uint8

// The exceptions to an attribute that may be absent if it is optional or has a default.
const (
	StoredAlways   Storage = iota + 1 // MLIR has no default for it
	StoredAsNumber                    // a plain integer of Is.Type, not an attribute
	StoredAsFlag                      // one byte, which is read as the unit attribute or as false
)

// RegionDef declares a region.
type RegionDef struct {
	Name     string
	Variadic bool // only the last may be
	// NonEmpty demands a block. With the trait SingleBlock, that is exactly one.
	NonEmpty bool
}

// SuccessorDef declares a successor.
type SuccessorDef struct {
	Name     string
	Variadic bool // only the last may be
	// Operands names the group passed to the block's arguments. For a variadic successor it has Segments.
	Operands string
}

// Trait is a set of facts about an op.
type Trait uint64

// The traits. The numbers are part of the plugin protocol: add new ones at the end.
const (
	NoEffects         Trait = 1 << iota // neither reads nor changes anything
	Speculatable                        // may run where it would not have, as it never traps
	RecursiveEffects                    // has the effects of the ops inside it, and those it declares
	Commutative                         // the order of operands does not matter
	Idempotent                          // f(f(x)) is f(x)
	Involution                          // f(f(x)) is x
	ConstantLike                        // its result is the first attribute that it declares
	Terminator                          // ends a block
	ReturnLike                          // a terminator that hands its operands to the op around it
	Isolated                            // its regions use no value from outside
	Symbol                              // has a sym_name, unless it declares that optional
	SymbolTable                         // its one block holds symbols with distinct names
	FunctionLike                        // has a function_type and a body whose arguments begin with the inputs
	SingleBlock                         // each region has at most one block
	NoTerminator                        // its blocks need no terminator
	NoRegionArguments                   // its entry blocks have no arguments
	GraphRegions                        // uses in its regions need not follow definitions
	SameType                            // all operands and results have one type
	SameOperandTypes                    // all operands have one type
	SameShape                           // all operands and results have compatible shapes
	Elementwise                         // works on each element of vectors or tensors of one shape, with scalars
	SameVariadicSize                    // its variadic groups are equally long, so it needs no segment sizes
	AffineScope                         // values directly inside it are affine symbols
	AllocationScope                     // frees the stack allocations made inside it

	Pure = NoEffects | Speculatable
)

// The attributes that hold the sizes of groups, where an op has more than one of varying size.
const (
	OperandSegmentSizes = "operandSegmentSizes"
	ResultSegmentSizes  = "resultSegmentSizes"
)

// resolved is what follows from a definition. It is nil for an op of an unknown dialect.
type resolved struct {
	dialect      *Dialect
	operandShape groupShape
	resultShape  groupShape
	names        []*Attr // of the inherent attributes, with those of Attrs first
	defaults     *Attr
	effects      Effect
	typeLinks    []typeLink
	memos        atomic.Pointer[[]any]
}

func (d *OpDef) resolve(context *Context, dialect *Dialect) {
	d.context = context
	d.resolved = &resolved{
		dialect:      dialect,
		operandShape: shapeOf(d, d.Operands, OperandSegmentSizes),
		resultShape:  shapeOf(d, d.Results, ResultSegmentSizes),
		effects:      d.Effects,
	}
	var defaults []*Attr
	for _, a := range d.Attrs {
		name := StringAttr(a.Name)
		d.names = append(d.names, name)
		if !a.Optional {
			defaults = setPair(defaults, name, a.Default)
		}
	}
	d.defaults = dictOrNil(defaults)
	for _, shape := range [...]groupShape{d.operandShape, d.resultShape} {
		if shape.sizesAttr != "" {
			d.names = append(d.names, StringAttr(shape.sizesAttr))
		}
	}
	for _, group := range slices.Concat(d.Operands, d.Results) {
		d.effects |= group.Effects
		if group.TypeFrom != "" {
			d.typeLinks = append(d.typeLinks, typeLink{d.mustLocate(group.TypeFrom), d.mustLocate(group.Name), group.Derive})
		}
	}
}

// Registered reports whether a dialect of the context declares the op.
func (d *OpDef) Registered() bool { return d.resolved != nil }

// Context returns the set of dialects that the definition belongs to.
func (d *OpDef) Context() *Context { return d.context }

// Dialect returns the dialect that declares the op, or nil.
func (d *OpDef) Dialect() *Dialect {
	if !d.Registered() {
		return nil
	}
	return d.dialect
}

// HasOperandSegments reports whether the op needs the attribute [OperandSegmentSizes].
func (d *OpDef) HasOperandSegments() bool { return d.Registered() && d.operandShape.sizesAttr != "" }

// HasResultSegments reports whether the op needs the attribute [ResultSegmentSizes].
func (d *OpDef) HasResultSegments() bool { return d.Registered() && d.resultShape.sizesAttr != "" }

// AttrDef returns the declaration of an inherent attribute, or nil.
func (d *OpDef) AttrDef(name string) *AttrDef {
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return &d.Attrs[i]
		}
	}
	return nil
}

// CurrentAttrName translates the former names of segment sizes, which MLIR still reads, and returns any other as it is.
func (d *OpDef) CurrentAttrName(name string) string {
	switch {
	case name == "operand_segment_sizes" && d.HasOperandSegments():
		return OperandSegmentSizes
	case name == "result_segment_sizes" && d.HasResultSegments():
		return ResultSegmentSizes
	}
	return name
}

// IsInherent reports whether an attribute belongs to the op's properties.
func (d *OpDef) IsInherent(name string) bool { return d.inherentName(name) != nil }

func (d *OpDef) inherentName(name string) *Attr {
	if d.Registered() {
		for _, a := range d.names {
			if a.text == name {
				return a
			}
		}
	}
	return nil
}

// SplitAttrs sorts attributes into the dictionaries of inherent and of discardable ones,
// and adds defaults. An empty dictionary is nil.
func (d *OpDef) SplitAttrs(attrs []NamedAttr) (props, discardable *Attr) {
	if d.Registered() {
		props = d.defaults
	}
	if len(attrs) == 0 {
		return props, nil
	}
	pairs := append(make([]*Attr, 0, 16), props.pairs()...)
	var others []NamedAttr
	for _, a := range attrs {
		if name := d.inherentName(a.Name); name != nil && a.Value != nil {
			pairs = setPair(pairs, name, a.Value)
		} else if a.Value != nil {
			others = append(others, a)
		}
	}
	if others != nil {
		discardable = Dict(others...)
	}
	return dictOrNil(pairs), discardable
}

// Memo returns what compute makes of a registered op's definition, calling it about once for each type T.
func Memo[T any](d *OpDef, compute func(*OpDef) *T) *T {
	for {
		old := d.memos.Load()
		var list []any
		if old != nil {
			list = *old
		}
		for _, entry := range list {
			if found, ok := entry.(*T); ok {
				return found
			}
		}
		grown := append(slices.Clip(list), compute(d))
		d.memos.CompareAndSwap(old, &grown)
	}
}
