package transforms_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/internal/spirvtest"
	"github.com/outpass-dev/outpass/plugins/spirv/transforms"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata", passtest.Config{Dialects: []*ir.Dialect{spirv.Dialect, fn.Dialect, gpu.Dialect}, Passes: transforms.Passes()})
}

// The pass folds what it expands, so constant operands give the expansion's own result.
func TestExpansionsCompute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []uint32{0, 1, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffff0001, 0xffffffff}
	operand := func() uint32 {
		if random.IntN(2) == 0 {
			return edges[random.IntN(len(edges))]
		}
		return random.Uint32()
	}
	for range 200 {
		x, y := operand(), operand()
		for name, want := range map[ir.OpName]uint64{
			spirv.UMulExtended: uint64(x) * uint64(y),
			spirv.SMulExtended: uint64(int64(int32(x)) * int64(int32(y))),
			spirv.IAddCarry:    uint64(x) + uint64(y),
		} {
			f := spirvtest.Parse(t, fmt.Sprintf(`module { spirv.func @f() -> %[1]s "None" {
				%%x = spirv.Constant %d : i32
				%%y = spirv.Constant %d : i32
				%%r = %s %%x, %%y : %[1]s
				spirv.ReturnValue %%r : %[1]s } }`, "!spirv.struct<(i32, i32)>", x, y, name))
			spirvtest.Run(t, transforms.WebGPUPrepare, f)
			halves := f.Body().First().Body().Last().Operand(0).Op()
			if got := halves.Operand(0).Constant().Bits() | halves.Operand(1).Constant().Bits()<<32; got != want {
				t.Fatalf("%s of %#x and %#x is %#x, not %#x", name, x, y, got, want)
			}
		}
	}
}

// A target of 1.4 lists buffers in the interface, but the binary needs only 1.0, which must not. The argument has no layout.
func TestLoweredKernelIsValidForVulkan(t *testing.T) {
	module := spirvtest.Parse(t, `
		!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>
		spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
		  spirv.func @fill(%out: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>},
		                   %x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}) "None"
		      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
		    %zero = spirv.Constant 0 : i32
		    %p = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
		    spirv.Store "StorageBuffer" %p, %x : f32
		    spirv.Return
		  }
		}`)
	spirvtest.Run(t, transforms.LowerABI, module)
	spirvtest.Run(t, transforms.UpdateVCE, module)
	spirvtest.ValidBinary(t, module, "--target-env", "vulkan1.0")
}
