package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// UnknownDeviceID is the device of a target that names none.
const UnknownDeviceID = 0x7fffffff

func targetDefs() []ir.TermDef {
	const coopMatrixPropsNV = "spirv.coop_matrix_props_nv"
	extension := dialect.AttrWhere(dialect.StringAttr, "the name of an extension", func(a *ir.Attr) bool {
		_, ok := spec.Parse[spec.Extension](a.Text())
		return ok
	})
	matrixShape := dialect.Attrs(
		dialect.Attr("m_size", dialect.I32Attr), dialect.Attr("n_size", dialect.I32Attr), dialect.Attr("k_size", dialect.I32Attr),
		dialect.Attr("a_type", dialect.TypeAttr), dialect.Attr("b_type", dialect.TypeAttr),
		dialect.Attr("c_type", dialect.TypeAttr), dialect.Attr("result_type", dialect.TypeAttr))
	scope := enumAttr[spec.Scope]("scope")
	defaults := DefaultLimits().Attr().Params()
	return []ir.TermDef{
		{
			Name: VCEName, Summary: "A version of SPIR-V, capabilities and extensions.",
			Params: dialect.Attrs(enumParam[spec.Version]("version"),
				dialect.Attr("capabilities", dialect.ArrayOf(enumParam[spec.Capability]("").Is)),
				dialect.Attr("extensions", dialect.ArrayOf(extension))),
			Syntax: bracketed(parseVCE, printVCE),
		},
		{
			Name: TargetEnvName, Summary: "What a device and its driver allow.",
			Params: dialect.Attrs(dialect.Attr("vce", dialect.AttrNamed(VCEName)), enumParam[spec.ClientAPI]("api"),
				enumParam[spec.Vendor]("vendor"), enumParam[spec.DeviceType]("device_type"),
				dialect.Attr("device_id", dialect.I64Attr), dialect.Attr("limits", dialect.AttrNamed(ResourceLimitsName))),
			Syntax: bracketed(parseTarget, printTarget),
		},
		{
			Name: ResourceLimitsName, Summary: "The limits of a device.",
			Params: dialect.Attrs(
				dialect.DefaultAttr("max_compute_shared_memory_size", dialect.I32Attr, defaults[0]),
				dialect.DefaultAttr("max_compute_workgroup_invocations", dialect.I32Attr, defaults[1]),
				dialect.DefaultAttr("max_compute_workgroup_size", dialect.ArrayOf(dialect.IntAttr), defaults[2]),
				dialect.DefaultAttr("subgroup_size", dialect.I32Attr, defaults[3]),
				dialect.OptionalAttr("min_subgroup_size", dialect.I32Attr), dialect.OptionalAttr("max_subgroup_size", dialect.I32Attr),
				dialect.OptionalAttr("cooperative_matrix_properties_khr", dialect.ArrayAttr),
				dialect.OptionalAttr("cooperative_matrix_properties_nv", dialect.ArrayAttr)),
			Format: keyedParams,
		},
		{
			Name: CoopMatrixPropsName, Summary: "One product of cooperative matrices that a device offers.",
			Params: slices.Concat(matrixShape, dialect.Attrs(dialect.Attr("acc_sat", dialect.BoolAttr), scope)),
			Format: keyedParams,
		},
		{
			Name: coopMatrixPropsNV, Summary: "The same for NVIDIA's older extension.",
			Params: slices.Concat(matrixShape, dialect.Attrs(scope)),
			Format: keyedParams,
		},
	}
}

// VCE is #spirv.vce: a version, capabilities and extensions.
type VCE struct {
	Version      spec.Version
	Capabilities []spec.Capability
	Extensions   []spec.Extension
}

// Attr returns the attribute. It holds extensions by name, as their numbers are not the specification's.
func (v VCE) Attr() *ir.Attr {
	var capabilities, extensions []*ir.Attr
	for _, c := range v.Capabilities {
		capabilities = append(capabilities, number(c))
	}
	for _, e := range v.Extensions {
		extensions = append(extensions, ir.StringAttr(e.String()))
	}
	return ir.DialectAttr(VCEName, number(v.Version), ir.ArrayAttr(capabilities...), ir.ArrayAttr(extensions...))
}

// VCEOf reads a #spirv.vce.
func VCEOf(a *ir.Attr) VCE {
	v := VCE{Version: EnumOf[spec.Version](a.Param(0))}
	for _, c := range a.Param(1).Elems() {
		v.Capabilities = append(v.Capabilities, EnumOf[spec.Capability](c))
	}
	for _, name := range a.Param(2).Elems() {
		e, _ := spec.Parse[spec.Extension](name.Text())
		v.Extensions = append(v.Extensions, e)
	}
	return v
}

// Limits is #spirv.resource_limits.
type Limits struct {
	SharedMemorySize     int64 // in bytes
	WorkgroupInvocations int64
	WorkgroupSize        []int64
	SubgroupSize         int64
	MinSubgroupSize      int64 // 0 if unknown
	MaxSubgroupSize      int64 // 0 if unknown
	CoopMatrices         []CoopMatrixProps
}

// CoopMatrixProps is #spirv.coop_matrix_props_khr: a product Result = A·B + C that a device offers.
type CoopMatrixProps struct {
	M, N, K         int64
	A, B, C, Result *ir.Type
	Saturating      bool
	Scope           spec.Scope
}

// DefaultLimits returns what every Vulkan device offers.
func DefaultLimits() Limits {
	return Limits{SharedMemorySize: 16384, WorkgroupInvocations: 128, WorkgroupSize: []int64{128, 128, 64}, SubgroupSize: 32}
}

// Attr returns the attribute.
func (l Limits) Attr() *ir.Attr {
	var list []*ir.Attr
	for _, m := range l.CoopMatrices {
		list = append(list, ir.DialectAttr(CoopMatrixPropsName, ir.I32Attr(m.M), ir.I32Attr(m.N), ir.I32Attr(m.K),
			ir.TypeAttr(m.A), ir.TypeAttr(m.B), ir.TypeAttr(m.C), ir.TypeAttr(m.Result), ir.BoolAttr(m.Saturating), EnumAttr(m.Scope)))
	}
	var matrices *ir.Attr
	if list != nil {
		matrices = ir.ArrayAttr(list...)
	}
	return ir.DialectAttr(ResourceLimitsName, ir.I32Attr(l.SharedMemorySize), ir.I32Attr(l.WorkgroupInvocations),
		ir.IntsAttr(ir.I32, l.WorkgroupSize...), ir.I32Attr(l.SubgroupSize),
		nonZero32(l.MinSubgroupSize), nonZero32(l.MaxSubgroupSize), matrices, nil)
}

func limitsOf(a *ir.Attr) Limits {
	p := a.Params()
	l := Limits{p[0].Int(), p[1].Int(), p[2].Ints(), p[3].Int(), intOrZero(p[4]), intOrZero(p[5]), nil}
	for _, m := range p[6].Elems() {
		if m.Is(CoopMatrixPropsName) {
			p := m.Params()
			l.CoopMatrices = append(l.CoopMatrices, CoopMatrixProps{p[0].Int(), p[1].Int(), p[2].Int(),
				p[3].TypeValue(), p[4].TypeValue(), p[5].TypeValue(), p[6].TypeValue(), p[7].Bool(), EnumOf[spec.Scope](p[8])})
		}
	}
	return l
}

// Target is #spirv.target_env. To ask what it allows, see [TargetEnv].
type Target struct {
	VCE
	API        spec.ClientAPI
	Vendor     spec.Vendor
	DeviceType spec.DeviceType
	DeviceID   uint32
	Limits     Limits
}

// NewTarget returns the target of an unknown device with the default limits.
func NewTarget(vce VCE) Target {
	return Target{vce, spec.ClientAPIUnknown, spec.VendorUnknown, spec.DeviceTypeUnknown, UnknownDeviceID, DefaultLimits()}
}

// Attr returns the attribute.
func (t Target) Attr() *ir.Attr {
	return ir.DialectAttr(TargetEnvName, t.VCE.Attr(), number(t.API), number(t.Vendor), number(t.DeviceType), number(t.DeviceID), t.Limits.Attr())
}

func targetOf(a *ir.Attr) Target {
	p := a.Params()
	return Target{VCEOf(p[0]), EnumOf[spec.ClientAPI](p[1]), EnumOf[spec.Vendor](p[2]), EnumOf[spec.DeviceType](p[3]), uint32(p[4].Int()), limitsOf(p[5])}
}
