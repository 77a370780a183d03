package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func executionScope() ir.AttrDef { return enumAttr[spec.Scope]("execution_scope") }

func reductionAttrs() []ir.AttrDef {
	return dialect.Attrs(executionScope(), enumAttr[spec.GroupOperation]("group_operation"))
}

func inGroup(op *ir.Op) error {
	if scope := EnumOf[spec.Scope](op.Attr("execution_scope")); scope != spec.ScopeWorkgroup && scope != spec.ScopeSubgroup {
		return op.Errorf("works within a Workgroup or a Subgroup, not the scope %v", scope)
	}
	return nil
}

func inSubgroup(op *ir.Op) error {
	if scope := EnumOf[spec.Scope](op.Attr("execution_scope")); scope != spec.ScopeSubgroup {
		return op.Errorf("works within a Subgroup, not the scope %v", scope)
	}
	return nil
}

// exchange returns the model of an op that takes a value from the invocation which another operand selects.
func exchange(value *ir.TypeRule, selector string, rule *ir.TypeRule, verify func(*ir.Op) error) ir.OpDef {
	return ir.OpDef{
		Operands: dialect.Values(dialect.One("value", value), dialect.One(selector, rule)), Results: dialect.Values(dialect.SameAs("result", "value")),
		Attrs:  dialect.Attrs(executionScope()),
		Traits: ir.Pure, Format: "$execution_scope operands attr-dict ':' type($value) ',' type($" + selector + ")",
		Verify: verify,
	}
}

func groupOps(t *table) {
	reduction := func(rule *ir.TypeRule) ir.OpDef {
		def := uniform(rule, "$execution_scope $group_operation "+typeLast, "x")
		def.Attrs, def.Verify = reductionAttrs(), inGroup
		return def
	}
	t.family(reduction(floats),
		op(GroupFAdd, "The sum of floats over a whole group."),
		op(KHRGroupFMul, "The product of floats over a whole group."),
		op(GroupFMax, "The greatest float in a whole group."),
		op(GroupFMin, "The least float in a whole group."))
	t.family(reduction(integers),
		op(GroupIAdd, "The sum of integers over a whole group."),
		op(KHRGroupIMul, "The product of integers over a whole group."),
		op(GroupSMax, "The greatest signed integer in a whole group."),
		op(GroupSMin, "The least signed integer in a whole group."),
		op(GroupUMax, "The greatest unsigned integer in a whole group."),
		op(GroupUMin, "The least unsigned integer in a whole group."))
	localID := dialect.TypeWhere("an integer, or a vector of 2 or 3", func(t *ir.Type) bool { return integers.Allows(t) && t.NumElements() <= 3 })
	t.family(exchange(anyType, "localid", localID, inGroup), op(GroupBroadcast, "The value that one invocation of a whole group has."))
	t.add(ir.OpDef{
		Name: KHRSubgroupBallot, Summary: "A bit for each invocation of the subgroup, set where a condition holds.",
		Operands: dialect.Values(dialect.One("predicate", dialect.I1)),
		Results:  dialect.Values(dialect.One("result", vectorOf("a vector of 4 integers of 32 bits", 4, func(t *ir.Type) bool { return t.IsInteger() && t.Width() == 32 }))),
		Format:   "$predicate attr-dict ':' type($result)",
	})
}

func nonUniformOps(t *table) {
	scope := dialect.Attrs(executionScope())
	ballot := vectorOf("a vector of 4 signless or unsigned integers", 4, isUnsigned)
	vote := func(result *ir.TypeRule, verify func(*ir.Op) error) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One("predicate", dialect.I1)), Results: dialect.Values(dialect.One("result", result)), Attrs: scope,
			Format: "$execution_scope $predicate attr-dict ':' type($result)", Verify: verify,
		}
	}
	query := func(value, result *ir.TypeRule, verify func(*ir.Op) error) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One("value", value)), Results: dialect.Values(dialect.One("result", result)), Attrs: scope,
			Format: "$execution_scope $value attr-dict ':' type($value) ',' type($result)", Verify: verify,
		}
	}
	t.family(vote(dialect.I1, inSubgroup),
		op(GroupNonUniformAll, "Does a condition hold in every active invocation?"),
		op(GroupNonUniformAny, "Does a condition hold in any active invocation?"))
	t.family(vote(ballot, inGroup), op(GroupNonUniformBallot, "A bit for each active invocation, set where a condition holds."))
	t.family(query(plainScalars, dialect.I1, inSubgroup), op(GroupNonUniformAllEqual, "Do all active invocations have the same value?"))
	t.family(query(ballot, unsigned, inGroup),
		op(GroupNonUniformBallotFindLSB, "The lowest bit that is set in a ballot."),
		op(GroupNonUniformBallotFindMSB, "The highest bit that is set in a ballot."))

	broadcast := exchange(anyType, "id", integer, checks(inGroup, verifyBroadcastID))
	broadcast.Interfaces = []ir.Interface{ownNeeds(broadcastNeeds)}
	t.family(broadcast, op(GroupNonUniformBroadcast, "The value that one invocation has, the same one for all."))
	t.family(exchange(scalars, "id", unsigned, inGroup), op(GroupNonUniformShuffle, "The value of the invocation with a given number."))
	t.family(exchange(scalars, "mask", unsigned, inGroup), op(GroupNonUniformShuffleXor, "The value of the invocation whose number differs in given bits."))
	t.family(exchange(scalars, "delta", unsigned, inGroup),
		op(GroupNonUniformShuffleUp, "The value of an invocation with a lower number."),
		op(GroupNonUniformShuffleDown, "The value of an invocation with a higher number."))

	t.add(ir.OpDef{
		Name: GroupNonUniformElect, Summary: "True in exactly one active invocation.",
		Results: dialect.Values(dialect.One("result", dialect.I1)), Attrs: scope,
		Format: "$execution_scope attr-dict ':' type($result)", Verify: inGroup,
	}, ir.OpDef{
		Name: GroupNonUniformBallotBitCount, Summary: "Counts the bits that are set in a ballot.",
		Operands: dialect.Values(dialect.One("value", vectorOf("a vector of 4 i32 or ui32", 4, isUnsigned32))), Results: dialect.Values(dialect.One("result", unsigned)),
		Attrs:  reductionAttrs(),
		Format: "$execution_scope $group_operation $value attr-dict ':' type($value) '->' type($result)", Verify: inSubgroup,
	}, ir.OpDef{
		Name: GroupNonUniformQuadSwap, Summary: "The value of a neighbour within a quad.",
		Operands: dialect.Values(dialect.One("value", plainScalars), dialect.One("direction", unsigned)), Results: dialect.Values(dialect.SameAs("result", "value")), Attrs: scope,
		Format: "$execution_scope $value $direction attr-dict ':' type($value) ',' type($direction)", Verify: inSubgroup,
	}, ir.OpDef{
		Name: GroupNonUniformRotateKHR, Summary: "The value of an invocation with a higher number, wrapping round.",
		Operands: dialect.Values(dialect.One("value", plainScalars), dialect.One("delta", unsigned), dialect.Optional("cluster_size", unsigned)),
		Results:  dialect.Values(dialect.SameAs("result", "value")), Attrs: scope,
		Traits: ir.Pure,
		Format: "$execution_scope $value ',' $delta (',' 'cluster_size' '(' $cluster_size^ ')')? attr-dict " +
			"':' type($value) ',' type($delta) (',' type($cluster_size)^)? '->' type(results)",
		Verify: checks(inGroup, verifyCluster),
	})
	nonUniformReductions(t)
}

func nonUniformReductions(t *table) {
	reduction := func(rule *ir.TypeRule) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One("value", rule), dialect.Optional("cluster_size", integer)), Results: dialect.Values(dialect.One("result", rule)),
			Attrs: reductionAttrs(),
			Format: "$execution_scope $group_operation $value ('cluster_size' '(' $cluster_size^ ')')? attr-dict " +
				"':' type($value) (',' type($cluster_size)^)? '->' type(results)",
			Verify: checks(inGroup, verifyCluster),
		}
	}
	t.family(reduction(floats),
		op(GroupNonUniformFAdd, "The sum of floats over the active invocations."),
		op(GroupNonUniformFMul, "The product of floats over the active invocations."),
		op(GroupNonUniformFMax, "The greatest float among the active invocations."),
		op(GroupNonUniformFMin, "The least float among the active invocations."))
	t.family(reduction(integers),
		op(GroupNonUniformIAdd, "The sum of integers over the active invocations."),
		op(GroupNonUniformIMul, "The product of integers over the active invocations."),
		op(GroupNonUniformSMax, "The greatest signed integer among the active invocations."),
		op(GroupNonUniformSMin, "The least signed integer among the active invocations."),
		op(GroupNonUniformUMax, "The greatest unsigned integer among the active invocations."),
		op(GroupNonUniformUMin, "The least unsigned integer among the active invocations."),
		op(GroupNonUniformBitwiseAnd, "Bitwise and over the active invocations."),
		op(GroupNonUniformBitwiseOr, "Bitwise or over the active invocations."),
		op(GroupNonUniformBitwiseXor, "Bitwise exclusive or over the active invocations."))
	t.family(reduction(bools),
		op(GroupNonUniformLogicalAnd, "Logical and over the active invocations."),
		op(GroupNonUniformLogicalOr, "Logical or over the active invocations."),
		op(GroupNonUniformLogicalXor, "Logical exclusive or over the active invocations."))
}

func verifyCluster(op *ir.Op) error {
	cluster := op.Named("cluster_size")
	if cluster == nil {
		if EnumOf[spec.GroupOperation](op.Attr("group_operation")) == spec.GroupOperationClusteredReduce {
			return op.Errorf("needs a cluster_size for ClusteredReduce")
		}
		return nil
	}
	if size, _ := constantInt(cluster); !isPowerOfTwo(size) {
		return op.Errorf("needs a '%s' that is a power of two as its cluster_size", Constant)
	}
	return nil
}

func broadcastNeeds(op *ir.Op) Needs {
	if id := op.Operand(1).Op(); id.Is(Constant) || id.Is(ReferenceOf) {
		return nil
	}
	return Needs{{Min: spec.V1_5}}
}

func verifyBroadcastID(op *ir.Op) error {
	version := spec.V1_0
	if module := op.Ancestor(Module); module != nil {
		version = LookupTargetEnvOrDefault(module).Version
		if vce := module.Attr("vce_triple"); vce != nil {
			version = max(version, EnumOf[spec.Version](vce.Param(0)))
		}
	}
	if version < broadcastNeeds(op).MinVersion() {
		return op.Errorf("needs a constant id before SPIR-V v1.5")
	}
	return nil
}
