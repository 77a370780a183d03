// Package drivers keeps kernels clear of the faults of drivers' compilers. docs/random-programs.md lists those.
//
// Most are wrong rules for several instructions at once. So the remedy is to hide a value between two of them:
// to mix it with a zero that the driver cannot know. That is done to the SPIR-V, which is what the driver sees.
package drivers

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// HideValues is the pass vulkan-hide-values.
var HideValues = &pass.Pass{
	Name:    "vulkan-hide-values",
	Summary: "Hide from the driver's compiler the values that it is known to simplify wrongly.",
	On:      spirv.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		onCPU := spirv.LookupTargetEnvOrDefault(module).DeviceType == spec.DeviceTypeCPU
		grid := &gridSize{module: module}
		for _, function := range slices.Collect(module.Children()) {
			if !function.Is(spirv.Func) || function.Region(0).IsEmpty() {
				continue
			}
			h := &hider{function: function, grid: grid, mix: spirv.BitwiseOr}
			if onCPU {
				h.mix = spirv.IAdd // as one more bitwise op could meet a fault there
				h.fromOldLavapipe()
			} else {
				h.fromNVIDIA()
				h.fromMesaOnGPU()
			}
			h.fromMesa()
		}
		return nil
	},
}

// instructions returns the ops of a function that run in it and have one result, which is no matrix.
func instructions(function *ir.Op) (ops []*ir.Op) {
	for op := range function.Walk() {
		if op.NumResults() == 1 && op.NumRegions() == 0 && !op.Type().Is(spirv.CoopMatrixName) && !op.Parent().Is(spirv.SpecConstantOperation) {
			ops = append(ops, op)
		}
	}
	return ops
}

// integerWidth is that of an integer or of a vector's integers, and otherwise 0.
func integerWidth(v *ir.Value) int {
	if t := v.Type().ElemOrSelf(); t.IsInteger() {
		return t.Width()
	}
	return 0
}

func isFloat(v *ir.Value) bool { return v.Type().ElemOrSelf().IsFloat() }

// onlyMoves reports whether an op hands on bits without computing.
func onlyMoves(op *ir.Op) bool {
	switch op.Name() {
	case spirv.CompositeConstruct, spirv.CompositeExtract, spirv.CompositeInsert, spirv.VectorShuffle,
		spirv.VectorExtractDynamic, spirv.VectorInsertDynamic, spirv.Bitcast:
		return true
	}
	return false
}
