package transforms

import (
	"fmt"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// PrintAvailability is the pass test-spirv-op-availability.
var PrintAvailability = &pass.Pass{
	Name:    "test-spirv-op-availability",
	Summary: "Print the versions, extensions and capabilities that each SPIR-V op of a function needs.",
	On:      "func.func",
	Run: func(c *pass.Context, fn *ir.Op) error {
		c.Printf("%s\n", fn.SymbolName())
		for op := range fn.WalkPostOrder() {
			if spirv.Owns(op) {
				needs := spirv.OpNeeds(op)
				c.Printf("%[1]s min version: %[2]v\n%[1]s max version: %[3]v\n%[1]s extensions: [%[4]s ]\n%[1]s capabilities: [%[5]s ]\n",
					op.Name(), needs.MinVersion(), needs.MaxVersion(), formatLists(needs.Extensions()), formatLists(needs.Capabilities()))
			}
		}
		return nil
	},
}

func formatLists[E fmt.Stringer](lists [][]E) (text string) {
	for _, list := range lists {
		text += " " + strings.ReplaceAll(fmt.Sprint(list), " ", ", ")
	}
	return text
}

// ProbeTargetEnv is the pass test-spirv-target-env.
var ProbeTargetEnv = &pass.Pass{
	Name:    "test-spirv-target-env",
	Summary: "Replace each test.convert_to_*_op with its SPIR-V op, where the function's target allows that.",
	On:      "func.func",
	Run:     probeTargetEnv,
}

func probeTargetEnv(_ *pass.Context, fn *ir.Op) error {
	env := spirv.TargetEnvOf(fn.Attr(spirv.TargetEnvName))
	if env == nil {
		return fn.Context().Errorf(fn.Loc(), "missing '%s' attribute", spirv.TargetEnvName)
	}
	for op := range fn.Walk() {
		b := ir.Before(op)
		switch probe := newProbe(b, op); {
		case probe == nil:
		case op.Next() != nil && probe.NumResults() == op.NumResults() && ir.Verify(probe) == nil && env.Check(probe) == nil:
			b.Replace(op, probe.Results()...)
		default:
			probe.Erase()
		}
	}
	return nil
}

// newProbe makes the op that a test op asks for, or returns nil.
func newProbe(b *ir.Builder, op *ir.Op) *ir.Op {
	create := func(name ir.OpName, attrs ...ir.NamedAttr) *ir.Op {
		return b.Create(name, ir.State{Operands: op.Operands(), Results: op.ResultTypes(), Attrs: append(op.Attrs(), attrs...)})
	}
	workgroup := spirv.EnumAttr(spec.ScopeWorkgroup)
	switch op.Name() {
	case "test.convert_to_module_op":
		return spirv.NewModule(b, "", spec.AddressingModelPhysicalStorageBuffer64, spec.MemoryModelVulkan)
	case "test.convert_to_atomic_compare_exchange_weak_op":
		// AtomicCounterMemory adds a need of its own, for AtomicStorage.
		return create(spirv.AtomicCompareExchangeWeak, ir.Named("memory_scope", workgroup),
			ir.Named("equal_semantics", spirv.EnumAttr(spec.MemorySemanticsAcquireRelease|spec.MemorySemanticsAtomicCounterMemory)),
			ir.Named("unequal_semantics", spirv.EnumAttr(spec.MemorySemanticsAcquire)))
	case "test.convert_to_group_non_uniform_ballot_op":
		return create(spirv.GroupNonUniformBallot, ir.Named("execution_scope", workgroup))
	case "test.convert_to_bit_reverse_op":
		return create(spirv.BitReverse)
	case "test.convert_to_subgroup_ballot_op":
		return create(spirv.KHRSubgroupBallot)
	case "test.convert_to_sdot_op":
		return create(spirv.SDot)
	case "test.convert_to_udot_op":
		return create(spirv.UDot)
	case "test.convert_to_sudot_op":
		return create(spirv.SUDot)
	case "test.convert_to_sdot_acc_sat_op":
		return create(spirv.SDotAccSat)
	case "test.convert_to_udot_acc_sat_op":
		return create(spirv.UDotAccSat)
	case "test.convert_to_sudot_acc_sat_op":
		return create(spirv.SUDotAccSat)
	}
	return nil
}
