package transforms

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// AttachTarget is the pass vulkan-attach-target.
var AttachTarget = &pass.Pass{
	Name:    "vulkan-attach-target",
	Summary: "Make a device the target of every gpu.module, in place of any that the program declares.",
	On:      builtin.Module,
	Options: []pass.Option{
		{Name: "version", Kind: pass.String, Default: "v1.5", Choices: []string{"v1.3", "v1.4", "v1.5", "v1.6"}, Summary: "The newest SPIR-V that it takes."},
		{Name: "capabilities", Kind: pass.StringList, Default: "Shader", Summary: "Its SPIR-V capabilities."},
		{Name: "extensions", Kind: pass.StringList, Summary: "Its SPIR-V extensions."},
		{Name: "matrices", Kind: pass.StringList, Summary: "Its cooperative matrix products, as in 16x16x16:f16:f16:f32."},
		{Name: "subgroup-size", Kind: pass.Int, Default: "32", Summary: "Its usual subgroup size."},
		{Name: "cpu", Kind: pass.Bool, Summary: "It is the CPU, so that a stray access to any memory could harm the host."},
	},
	Run: attachTarget,
}

func attachTarget(c *pass.Context, module *ir.Op) error {
	var vce spirv.VCE
	vce.Version, _ = spec.Parse[spec.Version](c.String("version"))
	// These are never emulated with less precision. If the device lacks one that a kernel uses, the launch says so.
	vce.Capabilities = []spec.Capability{spec.CapabilityInt64, spec.CapabilityFloat16, spec.CapabilityFloat64}
	for _, name := range c.Strings("capabilities") {
		capability, ok := spec.Parse[spec.Capability](name)
		if !ok {
			return fmt.Errorf("SPIR-V has no capability %q", name)
		}
		if !slices.Contains(vce.Capabilities, capability) {
			vce.Capabilities = append(vce.Capabilities, capability)
		}
	}
	for _, name := range c.Strings("extensions") {
		extension, ok := spec.Parse[spec.Extension](name)
		if !ok {
			return fmt.Errorf("SPIR-V has no extension %q", name)
		}
		vce.Extensions = append(vce.Extensions, extension)
	}
	target := spirv.NewTarget(vce)
	target.API, target.Limits.SubgroupSize = spec.ClientAPIVulkan, int64(max(c.Int("subgroup-size"), 1))
	if c.Bool("cpu") {
		target.DeviceType = spec.DeviceTypeCPU
	}
	for child := range module.Children() {
		if !child.Is(gpu.Module) {
			continue
		}
		module.SetAttr(spirv.TargetEnvName, target.Attr())
		child.SetAttr(spirv.TargetEnvName, nil)
		for op := range child.Walk() {
			if err := checkMatrices(op, c.Strings("matrices")); err != nil {
				return err
			}
		}
		child.SetAttr(gpu.TargetsName, ir.ArrayAttr(target.Attr()))
	}
	return nil
}

// checkMatrices refuses a matrix, or a product of matrices, that the device has no instruction for.
func checkMatrices(op *ir.Op, offered []string) error {
	var want string
	matrix := func(t *ir.Type) (rows, columns int64, element string) {
		m, _ := gpu.MatrixOf(t)
		if element = op.Context().Sprintf("%v", m.Elem); m.Elem.IsSignless() {
			element = "?" + element
		}
		return m.Rows, m.Columns, element
	}
	switch op.Name() {
	case gpu.MMACompute:
		m, k, a := matrix(op.Operand(0).Type())
		_, n, b := matrix(op.Operand(1).Type())
		_, _, c := matrix(op.Operand(2).Type())
		want = fmt.Sprintf("%dx%dx%d:%s:%s:%s", m, n, k, a, b, c)
	case gpu.MMALoad, gpu.MMAConstant:
		m, _ := gpu.MatrixOf(op.Type())
		switch rows, columns, element := matrix(op.Type()); m.Role {
		case gpu.RoleA:
			want = fmt.Sprintf("%dx*x%d:%s:*", rows, columns, element)
		case gpu.RoleB:
			want = fmt.Sprintf("*x%dx%d:*:%s:*", columns, rows, element)
		default:
			want = fmt.Sprintf("%dx%dx*:%s", rows, columns, element)
		}
	default:
		return nil
	}
	if len(offered) == 0 {
		return op.Errorf("needs cooperative matrices (VK_KHR_cooperative_matrix), which the device lacks")
	}
	if !slices.ContainsFunc(offered, func(shape string) bool { ok, _ := path.Match(want, shape); return ok }) {
		return op.Errorf("needs a cooperative matrix product of the form %s (MxNxK:A:B:C), and the device has only %s", want, strings.Join(offered, ", "))
	}
	return nil
}

// FinalizeSPIRV is the pass vulkan-finalize-spirv.
var FinalizeSPIRV = &pass.Pass{
	Name:    "vulkan-finalize-spirv",
	Summary: "Take the binding off the push constants, which came as an argument of the kernel.",
	On:      spirv.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		for op := range module.Children() {
			if op.Is(spirv.GlobalVariable) && spirv.StorageClassOf(spirv.SymbolType(op)) == spec.StorageClassPushConstant {
				for _, attr := range spirv.Binding(0, 0) {
					op.SetAttr(attr.Name, nil)
				}
			}
		}
		return nil
	},
}
