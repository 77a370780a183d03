package llvm

import (
	"slices"
	"strings"

	d "github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func opDefs() []ir.OpDef {
	is := newTypeRules()
	return slices.Concat(symbolOps(is), arithmeticOps(is), castOps(is), aggregateOps(is), memoryOps(is), controlOps(is), intrinsicOps(is))
}

func enumAttr(name, attr string) ir.AttrDef {
	return d.DefaultAttr(name, d.AttrNamed(attr), d.EnumAttr(attr, 0))
}

func fastMath() ir.AttrDef { return enumAttr(FastMathFlags, FastMathAttr) }

func overflow() ir.AttrDef { return nativeFlags(OverflowFlags, overflowEnum()) }

// nativeFlags declares flags that MLIR holds as a plain number.
func nativeFlags(name string, e *ir.Enum) ir.AttrDef {
	return ir.AttrDef{Name: name, Is: d.IntEnum(e, ir.I32), Default: ir.I32Attr(0), Storage: ir.StoredAsNumber}
}

// storedAlways marks an attribute that has a default here, and none in MLIR.
func storedAlways(a ir.AttrDef) ir.AttrDef {
	a.Storage = ir.StoredAlways
	return a
}

// aliasHints declares what an op that touches memory may say about aliasing.
func aliasHints() []ir.AttrDef {
	return optional(d.ArrayAttr, "access_groups alias_scopes noalias_scopes tbaa")
}

// optional declares attributes that may be absent and obey one rule.
func optional(rule *ir.AttrRule, names string) []ir.AttrDef {
	var attrs []ir.AttrDef
	for name := range strings.FieldsSeq(names) {
		attrs = append(attrs, d.OptionalAttr(name, rule))
	}
	return attrs
}

func result(rule *ir.TypeRule) []ir.ValueDef { return d.Values(d.One("res", rule)) }

func symbolOps(is *typeRules) []ir.OpDef {
	shared := d.Attrs(d.Attr(ir.SymName, d.StringAttr), d.Flag("dso_local"),
		d.DefaultAttr("visibility_", i64Enum("visibilities", "default hidden protected"), ir.I64Attr(0)),
		d.OptionalAttr("unnamed_addr", i64Enum("kinds of address", "named_addr local_unnamed_addr unnamed_addr")),
		d.OptionalAttr("alignment", d.I64Attr), d.OptionalAttr("section", d.StringAttr), d.OptionalAttr("comdat", d.SymbolRef))
	structors := func(name ir.OpName, list, when string) ir.OpDef {
		return ir.OpDef{Name: name, Summary: "Lists functions to call " + when + " the program runs.",
			Attrs:  d.Attrs(d.Attr(list, d.ArrayOf(d.FlatSymbolRef)), d.Attr("priorities", d.I32Array), d.Attr("data", d.ArrayAttr)),
			Format: "'" + list + "' '=' $" + list + " ',' 'priorities' '=' $priorities ',' 'data' '=' $data attr-dict",
			Verify: verifyStructors, VerifySymbols: verifyStructorSymbols}
	}
	filler := func(name ir.OpName, summary string) ir.OpDef {
		return ir.OpDef{Name: name, Summary: summary, Results: result(is.any), Traits: ir.Pure, Format: "attr-dict ':' type($res)"}
	}
	return []ir.OpDef{
		{Name: Func, Summary: "Defines or declares a function.", Traits: d.FunctionTraits | ir.AffineScope, Regions: d.Regions("body"),
			Attrs: d.FunctionAttrs(d.TypeNamed(FunctionType), slices.Concat(shared, d.Attrs(enumAttr("linkage", LinkageAttr), enumAttr("CConv", CConvAttr),
				d.OptionalAttr("passthrough", d.ArrayAttr), d.OptionalAttr("memory_effects", d.AttrNamed(MemoryEffectsAttr)),
				d.OptionalAttr("personality", d.FlatSymbolRef), d.OptionalAttr("function_entry_count", d.I64Attr)),
				optional(d.UnitAttr, "convergent no_inline always_inline inline_hint no_unwind will_return optimize_none"),
				optional(d.StringAttr, "sym_visibility garbageCollector target_cpu tune_cpu denormal_fp_math fp_contract"),
				optional(d.UnitAttr, "arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za arm_preserves_za arm_streaming arm_streaming_compatible"),
				optional(d.StringAttr, "denormal_fp_math_f32 instrument_function_entry instrument_function_exit prefer_vector_width reciprocal_estimates"),
				optional(d.DenseI32Array, "reqd_work_group_size work_group_size_hint"),
				optional(nil, "frame_pointer intel_reqd_sub_group_size target_features uwtable_kind vec_type_hint vscale_range"),
				optional(d.BoolAttr, "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math"))...),
			Syntax: funcSyntax(), Verify: verifyFunc},
		{Name: Global, Summary: "Defines or declares a variable or a constant.", Traits: ir.Symbol | ir.Isolated | ir.SingleBlock,
			Regions: d.Regions("initializer"),
			Attrs: slices.Concat(shared, d.Attrs(storedAlways(enumAttr("linkage", LinkageAttr)), d.Attr("global_type", d.TypeAttr), d.OptionalAttr("value", nil),
				d.DefaultAttr("addr_space", d.I32Attr, ir.I32Attr(0))), optional(d.UnitAttr, "constant thread_local_ externally_initialized"),
				optional(d.ArrayAttr, "dbg_exprs target_specific_attrs")),
			Syntax: globalSyntax(), Verify: verifyGlobal, VerifyRegions: verifyInitializer},
		structors(GlobalCtors, "ctors", "before"),
		structors(GlobalDtors, "dtors", "after"),
		{Name: AddressOf, Summary: "The address of a global or a function.", Results: result(is.pointer), Traits: ir.Pure,
			Attrs: d.Attrs(d.Attr("global_name", d.FlatSymbolRef)), Format: "$global_name attr-dict ':' type($res)", VerifySymbols: verifyAddressOf},
		{Name: Constant, Summary: "A constant.", Results: result(is.any), Traits: ir.Pure | ir.ConstantLike,
			Attrs: d.Attrs(d.Attr("value", nil)), Format: "'(' $value ')' attr-dict ':' type($res)", Verify: verifyConstant},
		filler(Zero, "The value whose bits are all zero."),
		filler(Undef, "A value whose bits are arbitrary."),
		filler(Poison, "A value that spoils whatever is computed from it."),
	}
}

func arithmeticOps(is *typeRules) []ir.OpDef {
	binary := func(name ir.OpName, summary string, rule *ir.TypeRule, traits ir.Trait, attrs ...ir.AttrDef) ir.OpDef {
		before, after := flagSyntax(attrs)
		return ir.OpDef{Name: name, Summary: summary, Traits: traits | ir.NoEffects | ir.SameType, Attrs: attrs,
			Operands: d.Values(d.One("lhs", rule), d.One("rhs", nil)), Results: result(nil),
			Format: before + "$lhs ',' $rhs " + after + "attr-dict ':' type($res)"}
	}
	compare := func(name ir.OpName, summary string, rule *ir.TypeRule, predicates string, attrs ...ir.AttrDef) ir.OpDef {
		return ir.OpDef{Name: name, Summary: summary, Traits: ir.Pure, Syntax: compareSyntax(),
			Operands: d.Values(d.One("lhs", rule), d.SameAs("rhs", "lhs")), Results: d.Values(d.Derived("res", "lhs", d.BoolLike)),
			Attrs: append(attrs, d.Attr("predicate", i64Enum("predicates", predicates)))}
	}
	const safe, symmetric = ir.Speculatable, ir.Speculatable | ir.Commutative
	exact := d.Flag("isExact")
	return []ir.OpDef{
		binary(Add, "Adds integers.", is.ints, symmetric, overflow()),
		binary(Sub, "Subtracts integers.", is.ints, safe, overflow()),
		binary(Mul, "Multiplies integers.", is.ints, symmetric, overflow()),
		binary(UDiv, "Divides unsigned integers.", is.ints, 0, exact),
		binary(SDiv, "Divides signed integers, rounding toward zero.", is.ints, 0, exact),
		binary(URem, "The remainder of unsigned division.", is.ints, 0),
		binary(SRem, "The remainder of signed division.", is.ints, 0),
		binary(And, "Bitwise and.", is.ints, safe),
		binary(Or, "Bitwise or.", is.ints, safe, d.Flag("isDisjoint")),
		binary(Xor, "Bitwise exclusive or.", is.ints, safe),
		binary(Shl, "Shifts left.", is.ints, safe, overflow()),
		binary(LShr, "Shifts right, filling with zeros.", is.ints, safe, exact),
		binary(AShr, "Shifts right, filling with the sign.", is.ints, safe, exact),
		binary(FAdd, "Adds floats.", is.floats, safe, fastMath()),
		binary(FSub, "Subtracts floats.", is.floats, safe, fastMath()),
		binary(FMul, "Multiplies floats.", is.floats, safe, fastMath()),
		binary(FDiv, "Divides floats.", is.floats, safe, fastMath()),
		binary(FRem, "The remainder of dividing floats.", is.floats, safe, fastMath()),
		{Name: FNeg, Summary: "Flips the sign of a float.", Traits: ir.Pure | ir.SameType, Attrs: d.Attrs(fastMath()),
			Operands: d.Values(d.One("operand", is.floats)), Results: result(nil), Format: "$operand attr-dict ':' type($res)"},
		compare(ICmp, "Compares integers or pointers.", is.comparable, "eq ne slt sle sgt sge ult ule ugt uge"),
		compare(FCmp, "Compares floats.", is.floats, "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true", fastMath()),
		{Name: Select, Summary: "Chooses between two values.", Traits: ir.Pure, Attrs: d.Attrs(fastMath()), Results: result(is.any),
			Operands: d.Values(d.One("condition", is.bools), d.SameAs("trueValue", "res"), d.SameAs("falseValue", "res")),
			Format:   "$condition ',' $trueValue ',' $falseValue attr-dict ':' type($condition) ',' type($res)"},
		{Name: Freeze, Summary: "Fixes a poison or undefined value to some arbitrary one.", Traits: ir.Pure | ir.SameType,
			Operands: d.Values(d.One("val", is.any)), Results: result(nil), Format: "$val attr-dict ':' type($val)"},
	}
}

// flagSyntax returns the parts of a format that stand before and after the operands of an op with these attributes.
func flagSyntax(attrs []ir.AttrDef) (before, after string) {
	for _, a := range attrs {
		switch a.Name {
		case "isExact":
			before = "('exact' $isExact^)? "
		case "isDisjoint":
			before = "('disjoint' $isDisjoint^)? "
		case "nonNeg":
			before = "('nneg' $nonNeg^)? "
		case OverflowFlags:
			after = "('overflow' '' '<' custom<Overflow>($overflowFlags)^ '>')? "
		}
	}
	return before, after
}

func castOps(is *typeRules) []ir.OpDef {
	cast := func(name ir.OpName, summary string, from, to *ir.TypeRule, attrs ...ir.AttrDef) ir.OpDef {
		before, after := flagSyntax(attrs)
		return ir.OpDef{Name: name, Summary: summary, Traits: ir.Pure, Attrs: attrs, Verify: verifyCast, Fold: foldCast,
			Operands: d.Values(d.One("arg", from)), Results: result(to),
			Format: before + "$arg " + after + "attr-dict ':' type($arg) 'to' type($res)"}
	}
	return []ir.OpDef{
		cast(Trunc, "Drops the high bits of an integer.", is.ints, is.ints, overflow()),
		cast(ZExt, "Widens an integer with zeros.", is.ints, is.ints, d.Flag("nonNeg")),
		cast(SExt, "Widens an integer with its sign.", is.ints, is.ints),
		cast(FPTrunc, "Rounds a float to a narrower type.", is.floats, is.floats),
		cast(FPExt, "Widens a float.", is.floats, is.floats),
		cast(FPToUI, "Turns a float into an unsigned integer.", is.floats, is.ints),
		cast(FPToSI, "Turns a float into a signed integer.", is.floats, is.ints),
		cast(UIToFP, "Turns an unsigned integer into a float.", is.ints, is.floats, d.Flag("nonNeg")),
		cast(SIToFP, "Turns a signed integer into a float.", is.ints, is.floats),
		cast(PtrToInt, "Turns a pointer into an integer.", is.pointers, is.ints),
		cast(IntToPtr, "Turns an integer into a pointer.", is.ints, is.pointers, d.OptionalAttr("dereferenceable", nil)),
		cast(Bitcast, "Reads the same bits as another type.", is.castable, is.castable),
		cast(AddrSpaceCast, "Moves a pointer to another address space.", is.pointers, is.pointers),
	}
}

func aggregateOps(is *typeRules) []ir.OpDef {
	position := d.Attrs(d.Attr("position", d.DenseI64Array))
	return []ir.OpDef{
		{Name: ExtractElement, Summary: "Reads an element of a vector.", Traits: ir.Pure,
			Operands: d.Values(d.One("vector", is.vector), d.One("position", d.Signless)),
			Results:  d.Values(d.Derived("res", "vector", (*ir.Type).Elem)),
			Format:   "$vector '[' $position ':' type($position) ']' attr-dict ':' type($vector)"},
		{Name: InsertElement, Summary: "Replaces an element of a vector.", Traits: ir.Pure,
			Operands: d.Values(d.One("vector", is.vector), d.Derived("value", "vector", (*ir.Type).Elem), d.One("position", d.Signless)),
			Results:  d.Values(d.SameAs("res", "vector")),
			Format:   "$value ',' $vector '[' $position ':' type($position) ']' attr-dict ':' type($vector)"},
		{Name: ShuffleVector, Summary: "Picks elements from two vectors.", Traits: ir.Pure,
			Operands: d.Values(d.One("v1", is.vector), d.SameAs("v2", "v1")), Results: result(is.vector),
			Attrs:  d.Attrs(d.Attr("mask", d.DenseI32Array)),
			Format: "$v1 ',' $v2 $mask attr-dict ':' type($v1) ' '", InferTypes: inferShuffle, Verify: verifyShuffle},
		{Name: ExtractValue, Summary: "Reads a member of a struct or an array.", Traits: ir.Pure, Attrs: position,
			Operands: d.Values(d.One("container", is.aggregate)), Results: result(nil),
			Syntax: memberSyntax(), Verify: verifyMember, Fold: foldExtractValue},
		{Name: InsertValue, Summary: "Replaces a member of a struct or an array.", Traits: ir.Pure, Attrs: position,
			Operands: d.Values(d.One("container", is.aggregate), d.One("value", nil)), Results: d.Values(d.SameAs("res", "container")),
			Syntax: memberSyntax(), Verify: verifyMember},
	}
}

func memoryOps(is *typeRules) []ir.OpDef {
	orderings := i64Enum("orderings", "not_atomic unordered monotonic _ acquire release acq_rel seq_cst")
	ordering, alignment := d.Attr("ordering", orderings), d.OptionalAttr("alignment", d.I64Attr)
	scope := d.OptionalAttr("syncscope", d.StringAttr)
	access := func(more ...ir.AttrDef) []ir.AttrDef {
		return slices.Concat(more, d.Attrs(alignment, scope, d.Flag("volatile_")), aliasHints())
	}
	plain := d.Attrs(d.DefaultAttr("ordering", orderings, NotAtomic.Attr()), d.Flag("nontemporal"), d.Flag("invariantGroup"))
	const volatile, scoped = "('volatile' $volatile_^)? ", "('syncscope' '(' $syncscope^ ')')? "
	const atomic = "('atomic' " + scoped + "$ordering^)? "
	return []ir.OpDef{
		{Name: Alloca, Summary: "Reserves memory on the stack.", Operands: d.Values(d.One("arraySize", d.Signless)),
			Results: d.Values(d.WithEffects(d.One("res", is.pointer), ir.Allocates)),
			Attrs:   d.Attrs(d.Attr("elem_type", d.TypeAttrOf(is.value)), alignment, d.Flag("inalloca")),
			Format:  "('inalloca' $inalloca^)? $arraySize 'x' $elem_type attr-dict ':' functional-type(operands, results)"},
		{Name: GetElementPtr, Summary: "Computes the address of an element.", Traits: ir.Pure,
			Operands: d.Values(d.One("base", is.pointers), d.Variadic("dynamicIndices", is.ints)), Results: result(is.pointers),
			Attrs: d.Attrs(d.Attr("rawConstantIndices", d.DenseI32Array), d.Attr("elem_type", d.TypeAttr),
				nativeFlags("noWrapFlags", flags("address flags", "|", "inbounds_flag nusw nuw",
					ir.EnumCase{Name: "inbounds", Value: InBounds}))),
			Syntax: addressSyntax(), Verify: verifyGetElementPtr, Fold: foldGetElementPtr},
		// An access may be volatile or atomic, so neither declares effects that would let it move or go.
		{Name: Load, Summary: "Reads memory.", Operands: d.Values(d.One("addr", is.pointer)), Results: result(is.value),
			Attrs: access(append(plain, d.Flag("invariant"), d.OptionalAttr("dereferenceable", nil))...), Verify: verifyAccess,
			Format: volatile + "$addr " + atomic + "('invariant' $invariant^)? ('invariant_group' $invariantGroup^)? attr-dict ':' type($addr) '->' type($res)"},
		{Name: Store, Summary: "Writes memory.", Operands: d.Values(d.One("value", is.value), d.One("addr", is.pointer)),
			Attrs: access(plain...), Verify: verifyAccess,
			Format: volatile + "$value ',' $addr " + atomic + "('invariant_group' $invariantGroup^)? attr-dict ':' type($value) ',' type($addr)"},
		{Name: AtomicRMW, Summary: "Combines a value with memory in one step, and yields the old contents.",
			Operands: d.Values(d.One("ptr", is.pointer), d.One("val", is.value)), Results: d.Values(d.SameAs("res", "val")),
			Attrs: access(ordering, d.Attr("bin_op", i64Enum("atomic operations", "xchg add sub _and nand _or _xor max min umax umin "+
				"fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat fmaximum fminimum"))),
			Format: volatile + "$bin_op $ptr ',' $val " + scoped + "$ordering attr-dict ':' type($ptr) ',' type($val)", Verify: verifyAtomicRMW},
		{Name: CmpXchg, Summary: "Writes memory in one step if it holds an expected value.",
			Operands: d.Values(d.One("ptr", is.pointer), d.SameAs("cmp", "val"), d.One("val", is.value)),
			Results:  d.Values(d.Derived("res", "val", func(t *ir.Type) *ir.Type { return Struct(t, ir.I1) })),
			Attrs:    access(d.Attr("success_ordering", orderings), d.Attr("failure_ordering", orderings), d.Flag("weak")), Verify: verifyCmpXchg,
			Format: "('weak' $weak^)? " + volatile + "$ptr ',' $cmp ',' $val " + scoped +
				"$success_ordering $failure_ordering attr-dict ':' type($ptr) ',' type($val)"},
		{Name: Fence, Summary: "Orders the accesses around it.", Attrs: d.Attrs(ordering, scope),
			Format: scoped + "$ordering attr-dict", Verify: verifyFence},
	}
}

// bundles declares the operand bundles of a call: tagged lists of further operands.
func bundles() (ir.ValueDef, []ir.AttrDef) {
	return ir.ValueDef{Name: "op_bundle_operands", Arity: ir.Variadic, Segments: "op_bundle_sizes"},
		d.Attrs(storedAlways(d.DefaultAttr("op_bundle_sizes", d.DenseI32Array, ir.DenseArray(ir.I32))), d.OptionalAttr("op_bundle_tags", d.ArrayOf(d.StringAttr)))
}

func controlOps(is *typeRules) []ir.OpDef {
	bundled, bundleAttrs := bundles()
	callAttrs := slices.Concat(bundleAttrs, d.Attrs(fastMath()), optional(d.DictArray, "arg_attrs res_attrs"))
	maybeResult := d.Values(d.Optional("result", is.value))
	loop, weights := d.OptionalAttr("loop_annotation", d.AttrNamed(LoopAnnotationAttr)), d.OptionalAttr("branch_weights", d.DenseI32Array)
	target := func(name string) string {
		return "$" + name + " ('(' $" + name + "Operands^ ':' type($" + name + "Operands) ')')? "
	}
	return []ir.OpDef{
		{Name: Call, Summary: "Calls a function, by name or through a pointer.",
			Operands: d.Values(d.Variadic("callee_operands", is.any), bundled), Results: maybeResult,
			Attrs: slices.Concat(callAttrs, aliasHints(), d.Attrs(d.OptionalAttr("callee", d.FlatSymbolRef), enumAttr("CConv", CConvAttr),
				enumAttr("TailCallKind", TailCallAttr), d.OptionalAttr("var_callee_type", d.TypeAttrOf(d.TypeNamed(FunctionType))),
				d.OptionalAttr("memory_effects", d.AttrNamed(MemoryEffectsAttr))),
				optional(d.UnitAttr, "convergent no_unwind will_return no_inline always_inline inline_hint")),
			Syntax: callSyntax(), Verify: verifyCall, VerifySymbols: verifyCallee},
		{Name: CallIntrinsic, Summary: "Calls an intrinsic that has no op of its own.",
			Operands: d.Values(d.Variadic("args", is.any), bundled), Results: maybeResult,
			Attrs: append(slices.Clip(callAttrs), d.Attr("intrin", d.StringAttr)), Syntax: callSyntax(), Verify: verifyCallIntrinsic},
		{Name: InlineAsm, Summary: "Runs assembly code.", Operands: d.Values(d.Variadic("arguments", is.any)), Results: maybeResult,
			Attrs: d.Attrs(d.Attr("asm_string", d.StringAttr), d.Attr("constraints", d.StringAttr), d.Flag("has_side_effects"),
				d.Flag("is_align_stack"), enumAttr("tail_call_kind", TailCallAttr),
				d.OptionalAttr("asm_dialect", i64Enum("assembly dialects", "att intel")), d.OptionalAttr("operand_attrs", d.ArrayAttr)),
			Format: "('has_side_effects' $has_side_effects^)? ('is_align_stack' $is_align_stack^)? ('tail_call_kind' '=' $tail_call_kind^)? " +
				"('asm_dialect' '=' $asm_dialect^)? ('operand_attrs' '=' $operand_attrs^)? attr-dict " +
				"$asm_string ',' $constraints $arguments ':' functional-type(operands, results)"},
		{Name: Return, Summary: "Ends a function or an initializer.", Traits: ir.Pure | ir.Terminator | ir.ReturnLike,
			Operands: d.Values(d.Optional("arg", is.any)), Format: "attr-dict ($arg^ ':' type($arg))?", Verify: verifyReturn},
		{Name: Br, Summary: "Goes to a block.", Traits: ir.Pure | ir.Terminator, Attrs: d.Attrs(loop),
			Operands: d.Values(d.Variadic("destOperands", is.any)), Successors: []ir.SuccessorDef{{Name: "dest", Operands: "destOperands"}},
			Format: target("dest") + "attr-dict"},
		{Name: CondBr, Summary: "Goes to one of two blocks.", Traits: ir.Pure | ir.Terminator, Attrs: d.Attrs(weights, loop),
			Operands:   d.Values(d.One("condition", d.I1), d.Variadic("trueDestOperands", is.any), d.Variadic("falseDestOperands", is.any)),
			Successors: []ir.SuccessorDef{{Name: "trueDest", Operands: "trueDestOperands"}, {Name: "falseDest", Operands: "falseDestOperands"}},
			Format:     "$condition ('weights' '(' $branch_weights^ ')')? ',' " + target("trueDest") + "',' " + target("falseDest") + "attr-dict",
			Verify:     verifyWeights},
		{Name: Switch, Summary: "Goes to the block that an integer selects.", Traits: ir.Pure | ir.Terminator,
			Operands: d.Values(d.One("value", d.Signless), d.Variadic("defaultOperands", is.any),
				ir.ValueDef{Name: "caseOperands", Type: is.any, Arity: ir.Variadic, Segments: "case_operand_segments"}),
			Successors: []ir.SuccessorDef{{Name: "defaultDestination", Operands: "defaultOperands"},
				{Name: "caseDestinations", Operands: "caseOperands", Variadic: true}},
			Attrs:  d.Attrs(d.OptionalAttr("case_values", d.DenseAttr), d.Attr("case_operand_segments", d.DenseI32Array), weights),
			Syntax: switchSyntax(), Verify: verifySwitch},
		{Name: Unreachable, Summary: "Marks a place that is never reached.", Traits: ir.Terminator, Format: "attr-dict"},
	}
}
