package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func alignmentAttr(name string) ir.AttrDef {
	return dialect.OptionalAttr(name, dialect.PowerOfTwo(dialect.I32Attr))
}

func memoryOps(t *table) {
	access := dialect.Attrs(optional(enumAttr[spec.MemoryAccess]("memory_access")), alignmentAttr("alignment"))
	t.add(ir.OpDef{
		Name: Variable, Summary: "A variable of the function.",
		Operands: dialect.Values(dialect.Optional("initializer", nil)), Results: dialect.Values(dialect.One("pointer", pointer)),
		Attrs:  dialect.Attrs(enumAttr[spec.StorageClass]("storage_class")),
		Verify: verifyVariable,
		Syntax: &asm.OpSyntax{Parse: parseVariable, Print: printVariable},
	}, ir.OpDef{
		Name: Load, Summary: "Reads through a pointer.",
		Operands: dialect.Values(dialect.One("ptr", pointer)), Results: dialect.Values(pointee("value", "ptr", anyType)),
		Attrs:  access,
		Verify: verifyAccess,
		Syntax: &asm.OpSyntax{Parse: parseLoad, Print: printLoad},
	}, ir.OpDef{
		Name: Store, Summary: "Writes through a pointer.",
		Operands: dialect.Values(dialect.One("ptr", pointer), pointee("value", "ptr", anyType)),
		Attrs:    access,
		Verify:   verifyAccess,
		Syntax:   &asm.OpSyntax{Parse: parseStore, Print: printStore},
	}, ir.OpDef{
		Name: CopyMemory, Summary: "Copies what one pointer points to through another.",
		Operands: dialect.Values(dialect.One("target", pointer), dialect.One("source", pointer)),
		Attrs:    slices.Concat(access, dialect.Attrs(optional(enumAttr[spec.MemoryAccess]("source_memory_access")), alignmentAttr("source_alignment"))),
		Verify:   checks(verifyCopy, verifyAccess),
		Syntax:   &asm.OpSyntax{Parse: parseCopy, Print: printCopy},
	}, ir.OpDef{
		Name: AccessChain, Summary: "A pointer to a member of a composite.",
		Operands: dialect.Values(dialect.One("base_ptr", pointer), dialect.Variadic("indices", integer)), Results: dialect.Values(dialect.One("component_ptr", pointer)),
		Traits:       ir.Pure,
		Format:       "$base_ptr '[' $indices ']' attr-dict ':' type($base_ptr) ',' type($indices) '->' type(results)",
		Verify:       func(op *ir.Op) error { return verifyAccessChain(op, 1) },
		Canonicalize: []ir.Pattern{joinAccessChains},
	})
	t.family(ir.OpDef{
		Operands: dialect.Values(dialect.One("base_ptr", pointer), dialect.One("element", integer), dialect.Variadic("indices", integer)),
		Results:  dialect.Values(dialect.One("result", pointer)),
		Traits:   ir.Pure,
		Format:   "$base_ptr '[' $element ($indices^)? ']' attr-dict ':' type($base_ptr) ',' type($element) (',' type($indices)^)? '->' type($result)",
		Verify:   func(op *ir.Op) error { return verifyAccessChain(op, 2) },
	},
		op(PtrAccessChain, "Steps a pointer by whole elements, and then into members."),
		op(InBoundsPtrAccessChain, "The same, for a result known to lie within the object."))
}

// pointee declares a value that has the type which an operand points to.
func pointee(name, of string, rule *ir.TypeRule) ir.ValueDef {
	return ir.ValueDef{Name: name, Type: rule, TypeFrom: of, Derive: Pointee}
}

func verifyVariable(op *ir.Op) error {
	if EnumOf[spec.StorageClass](op.Attr("storage_class")) != spec.StorageClassFunction || StorageClassOf(op.Type()) != spec.StorageClassFunction {
		return op.Errorf("must be in the storage class Function; for any other, use '%s'", GlobalVariable)
	}
	if op.NumOperands() > 0 {
		if from := op.Operand(0).Op(); !from.Is(Constant) && !from.Is(ReferenceOf) && !from.Is(AddressOf) {
			return op.Errorf("must be initialised with a constant or the address of a global variable")
		}
		if op.Operand(0).Type() != Pointee(op.Type()) {
			return op.Errorf("holds '%v', but its initializer has type '%v'", Pointee(op.Type()), op.Operand(0).Type())
		}
	}
	for _, name := range [...]string{"descriptor_set", "binding", "built_in"} {
		if op.Discardable().Get(name) != nil {
			return op.Errorf("cannot have '%s', which is for '%s'", name, GlobalVariable)
		}
	}
	if isPhysicalPointers(Pointee(op.Type())) && (op.Attr("aliased_pointer") == nil) == (op.Attr("restrict_pointer") == nil) {
		return op.Errorf("holds a pointer into a PhysicalStorageBuffer, so it needs exactly one of 'aliased_pointer' and 'restrict_pointer'")
	}
	return nil
}

func verifyAccess(op *ir.Op) error { return verifyAlignment(op, "memory_access", "alignment") }

func verifyAlignment(op *ir.Op, access, alignment string) error {
	props := op.Properties()
	if aligned := EnumOf[spec.MemoryAccess](props.Get(access))&spec.MemoryAccessAligned != 0; aligned != (props.Get(alignment) != nil) {
		return op.Errorf("must have '%s' exactly when '%s' includes Aligned", alignment, access)
	}
	return nil
}

func verifyCopy(op *ir.Op) error {
	if target, source := Pointee(op.Operand(0).Type()), Pointee(op.Operand(1).Type()); target != source {
		return op.Errorf("cannot copy '%v' to '%v'", source, target)
	}
	return verifyAlignment(op, "source_memory_access", "source_alignment")
}

// memberAt returns the type that an index of an access chain leads to, or nil.
func memberAt(t *ir.Type, index *ir.Value) *ir.Type {
	if !t.Is(StructName) {
		return MemberType(t, 0)
	}
	if i, ok := constantInt(index); ok {
		return MemberType(t, i)
	}
	return nil
}

// constantInt returns the value of an integer that a spirv.Constant gives.
func constantInt(v *ir.Value) (int64, bool) {
	if !v.Op().Is(Constant) {
		return 0, false
	}
	return v.ConstantInt()
}

func verifyAccessChain(op *ir.Op, firstIndex int) error {
	base := op.Operand(0).Type()
	t := Pointee(base)
	for i := firstIndex; i < op.NumOperands(); i++ {
		member := memberAt(t, op.Operand(i))
		switch {
		case member == nil && t.Is(StructName):
			return op.Errorf("index #%d must be a '%s' that names a member of '%v'", i-firstIndex, Constant, t)
		case member == nil:
			return op.Errorf("index #%d goes into '%v', which has no members", i-firstIndex, t)
		}
		t = member
	}
	if Pointee(op.Type()) != t || StorageClassOf(op.Type()) != StorageClassOf(base) {
		return op.Errorf("must have type '%v', not '%v'", PointerType(t, StorageClassOf(base)), op.Type())
	}
	return nil
}

func atomicOps(t *table) {
	scope := enumAttr[spec.Scope]("memory_scope")
	atomic := func(rule *ir.TypeRule, values ...string) ir.OpDef {
		def := ir.OpDef{
			Operands: dialect.Values(dialect.One("pointer", pointer)), Results: dialect.Values(pointee("result", "pointer", rule)),
			Attrs:      dialect.Attrs(scope, enumAttr[spec.MemorySemantics]("semantics")),
			Format:     "$memory_scope $semantics operands attr-dict ':' type($pointer)",
			Verify:     oneOrdering("semantics"),
			Interfaces: []ir.Interface{ownNeeds(atomicNeeds)},
		}
		for _, name := range values {
			def.Operands = append(def.Operands, pointee(name, "pointer", rule))
		}
		return def
	}
	t.family(atomic(integer),
		op(AtomicIIncrement, "Adds one in memory, and gives the old value."),
		op(AtomicIDecrement, "Subtracts one in memory, and gives the old value."))
	t.family(atomic(integer, "value"),
		op(AtomicAnd, "Bitwise and in memory; gives the old value."),
		op(AtomicOr, "Bitwise or in memory; gives the old value."),
		op(AtomicXor, "Bitwise exclusive or in memory; gives the old value."),
		op(AtomicIAdd, "Adds an integer in memory, and gives the old value."),
		op(AtomicISub, "Subtracts an integer in memory, and gives the old value."),
		op(AtomicSMax, "Signed maximum in memory; gives the old value."),
		op(AtomicSMin, "Signed minimum in memory; gives the old value."),
		op(AtomicUMax, "Unsigned maximum in memory; gives the old value."),
		op(AtomicUMin, "Unsigned minimum in memory; gives the old value."))
	t.family(atomic(float, "value"), op(EXTAtomicFAdd, "Adds a float in memory, and gives the old value."))
	t.family(atomic(numeric, "value"), op(AtomicExchange, "Stores a value, and gives the old one."))

	compare := atomic(integer, "value", "comparator")
	compare.Attrs = dialect.Attrs(scope, enumAttr[spec.MemorySemantics]("equal_semantics"), enumAttr[spec.MemorySemantics]("unequal_semantics"))
	compare.Format = "$memory_scope $equal_semantics $unequal_semantics operands attr-dict ':' type($pointer)"
	compare.Verify = nil
	t.family(compare,
		op(AtomicCompareExchange, "Stores a value if the old one equals another, and gives the old one."),
		op(AtomicCompareExchangeWeak, "The same, under the name that SPIR-V had up to 1.3."))

	semantics := enumAttr[spec.MemorySemantics]("memory_semantics")
	t.add(ir.OpDef{
		Name: ControlBarrier, Summary: "Waits until every invocation of a scope has come here.",
		Attrs:  dialect.Attrs(enumAttr[spec.Scope]("execution_scope"), scope, semantics),
		Format: "$execution_scope ',' $memory_scope ',' $memory_semantics attr-dict",
		Verify: oneOrdering("memory_semantics"),
	}, ir.OpDef{
		Name: MemoryBarrier, Summary: "Orders the accesses to memory before it and after it.",
		Attrs:  dialect.Attrs(scope, semantics),
		Format: "$memory_scope ',' $memory_semantics attr-dict",
		Verify: oneOrdering("memory_semantics"),
	})
}

func oneOrdering(attr string) func(*ir.Op) error {
	const orderings = spec.MemorySemanticsAcquire | spec.MemorySemanticsRelease |
		spec.MemorySemanticsAcquireRelease | spec.MemorySemanticsSequentiallyConsistent
	return func(op *ir.Op) error {
		if set := EnumOf[spec.MemorySemantics](op.Attr(attr)) & orderings; set&(set-1) != 0 {
			return op.Errorf("may have only one of the orderings %v", set)
		}
		return nil
	}
}

// atomicNeeds adds what the specification asks of atomics by the width of their type.
func atomicNeeds(op *ir.Op) Needs {
	switch t := op.Type(); {
	case t.IsInteger() && t.Width() == 64:
		return Needs{needCapability(spec.CapabilityInt64Atomics)}
	case !op.Is(EXTAtomicFAdd):
		return nil
	case t == ir.F16:
		return Needs{needCapability(spec.CapabilityAtomicFloat16AddEXT)}
	case t == ir.F64:
		return Needs{needCapability(spec.CapabilityAtomicFloat64AddEXT)}
	}
	return Needs{needCapability(spec.CapabilityAtomicFloat32AddEXT)}
}
