package spirv

import (
	"fmt"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// The names of the dialect's attributes that are not enums, for [ir.Attr.Is]. Those of a target
// environment and of the ABI are also the keys under which an op or an argument carries them.
const (
	VCEName               = "spirv.vce"
	TargetEnvName         = "spirv.target_env"
	ResourceLimitsName    = "spirv.resource_limits"
	CoopMatrixPropsName   = "spirv.coop_matrix_props_khr"
	EntryPointABIName     = "spirv.entry_point_abi"
	InterfaceVarABIName   = "spirv.interface_var_abi"
	LinkageName           = "spirv.linkage_attributes"
	LoadCacheControlName  = "spirv.cache_control_load_intel"
	StoreCacheControlName = "spirv.cache_control_store_intel"
)

// UnrollHint is a unit attribute of an scf.for that is to become a loop with the control Unroll.
const UnrollHint = "unroll"

// DecorationKey is the key under which a function's argument carries a #spirv.decoration.
const DecorationKey = "spirv.decoration"

// enumAttrs names the attribute that holds each enum. The most used come first.
var enumAttrs = [...]struct {
	name  string
	holds interface{ Enum() *spec.Enum }
}{
	{"spirv.storage_class", spec.StorageClass(0)},
	{"spirv.loop_control", spec.LoopControl(0)},
	{"spirv.selection_control", spec.SelectionControl(0)},
	{"spirv.function_control", spec.FunctionControl(0)},
	{"spirv.scope", spec.Scope(0)},
	{"spirv.memory_semantics", spec.MemorySemantics(0)},
	{"spirv.memory_access", spec.MemoryAccess(0)},
	{"spirv.addressing_model", spec.AddressingModel(0)},
	{"spirv.memory_model", spec.MemoryModel(0)},
	{"spirv.execution_model", spec.ExecutionModel(0)},
	{"spirv.execution_mode", spec.ExecutionMode(0)},
	{"spirv.group_operation", spec.GroupOperation(0)},
	{"spirv.packed_vector_format", spec.PackedVectorFormat(0)},
	{"spirv.coop_matrix_use_khr", spec.CooperativeMatrixUse(0)},
	{"spirv.coop_matrix_layout_khr", spec.CooperativeMatrixLayout(0)},
	{"spirv.cooperative_matrix_operands_khr", spec.CooperativeMatrixOperands(0)},
	{"spirv.matrixLayout", spec.MatrixLayout(0)},
	{"spirv.decoration", spec.Decoration(0)},
	{"spirv.built_in", spec.BuiltIn(0)},
	{"spirv.linkage_type", spec.LinkageType(0)},
	{"spirv.fastmath_mode", spec.FPFastMathMode(0)},
	{"spirv.fp_rounding_mode", spec.FPRoundingMode(0)},
	{"spirv.f_p_encoding", spec.FPEncoding(0)},
	{"spirv.load_cache_control", spec.LoadCacheControl(0)},
	{"spirv.store_cache_control", spec.StoreCacheControl(0)},
	{"spirv.dim", spec.Dim(0)},
	{"spirv.image_format", spec.ImageFormat(0)},
	{"spirv.image_operands", spec.ImageOperands(0)},
	{"spirv.image_depth_info", spec.ImageDepthInfo(0)},
	{"spirv.image_arrayed_info", spec.ImageArrayedInfo(0)},
	{"spirv.image_sampling_info", spec.ImageSamplingInfo(0)},
	{"spirv.image_sampler_use_info", spec.ImageSamplerUseInfo(0)},
	{"spirv.version", spec.Version(0)},
	{"spirv.capability", spec.Capability(0)},
	{"spirv.ext", spec.Extension(0)},
	{"spirv.vendor", spec.Vendor(0)},
	{"spirv.device_type", spec.DeviceType(0)},
	{"spirv.client_api", spec.ClientAPI(0)},
}

// EnumName returns the name of the attribute that holds an E, such as "spirv.storage_class".
func EnumName[E spec.Value]() string {
	for i := range enumAttrs {
		if _, ok := enumAttrs[i].holds.(E); ok {
			return enumAttrs[i].name
		}
	}
	panic("no attribute holds the enum " + E(0).Enum().Name)
}

// EnumNamed returns the enum that the attribute with a name holds, or nil.
func EnumNamed(attrName string) *spec.Enum {
	for i := range enumAttrs {
		if enumAttrs[i].name == attrName {
			return enumAttrs[i].holds.Enum()
		}
	}
	return nil
}

// EnumAttr returns the attribute for an enum value, such as #spirv.scope<Workgroup>.
func EnumAttr[E spec.Value](value E) *ir.Attr { return dialect.EnumAttr(EnumName[E](), value) }

// EnumOf is the reverse of [EnumAttr]. It returns 0 for nil.
func EnumOf[E spec.Value](a *ir.Attr) E { return E(dialect.EnumValue(a)) }

// ParseEnum returns the value with a name, or an error that suggests the nearest.
func ParseEnum[E spec.Value](name string) (E, error) {
	value, ok := spec.Parse[E](name)
	if ok {
		return value, nil
	}
	var known []string
	for _, c := range value.Enum().Cases {
		known = append(known, c.Name)
	}
	return 0, fmt.Errorf("'%s' is no %s of SPIR-V%s", name, value.Enum().Name, pass.Suggest(name, known))
}

func enumAttr[E spec.Value](name string) ir.AttrDef {
	return dialect.Attr(name, dialect.AttrNamed(EnumName[E]()))
}

func optional(def ir.AttrDef) ir.AttrDef {
	def.Optional = true
	return def
}

const keyedParams = "'<' struct(params) '>'"

func attrDefs() []ir.TermDef {
	defs := append(targetDefs(),
		ir.TermDef{
			Name: EntryPointABIName, Summary: "Marks a function as an entry point, and says how it is launched.",
			Params: dialect.Attrs(dialect.OptionalAttr("workgroup_size", dialect.I64Array),
				dialect.OptionalAttr("subgroup_size", dialect.I32Attr), dialect.OptionalAttr("target_width", dialect.I32Attr)),
			Format: keyedParams,
		},
		ir.TermDef{
			Name: InterfaceVarABIName, Summary: "The descriptor set and binding of an entry point's argument.",
			Params: dialect.Attrs(dialect.Attr("descriptor_set", dialect.I32Attr), dialect.Attr("binding", dialect.I32Attr),
				optional(enumParam[spec.StorageClass]("storage_class"))),
			Format: "'<' '(' $descriptor_set ',' $binding ')' (',' $storage_class^)? '>'",
		},
		ir.TermDef{
			Name: LinkageName, Summary: "The name under which a function or a variable is imported or exported.",
			Params: dialect.Attrs(dialect.Attr("linkage_name", dialect.StringAttr), enumAttr[spec.LinkageType]("linkage_type")),
			Format: keyedParams,
		},
		ir.TermDef{
			Name: LoadCacheControlName, Summary: "How loads use one level of cache.",
			Params: dialect.Attrs(dialect.Attr("cache_level", dialect.I32Attr), enumParam[spec.LoadCacheControl]("load_cache_control")),
			Format: keyedParams,
		},
		ir.TermDef{
			Name: StoreCacheControlName, Summary: "How stores use one level of cache.",
			Params: dialect.Attrs(dialect.Attr("cache_level", dialect.I32Attr), enumParam[spec.StoreCacheControl]("store_cache_control")),
			Format: keyedParams,
		})
	for _, e := range enumAttrs {
		defs = append(defs, dialect.EnumDef(e.name, &e.holds.Enum().Enum, "'<' $value '>'"))
	}
	return defs
}

// EntryPointABI is #spirv.entry_point_abi. A field that is zero is absent.
type EntryPointABI struct {
	WorkgroupSize []int64
	SubgroupSize  int64
	TargetWidth   int64
}

// Attr returns the attribute.
func (abi EntryPointABI) Attr() *ir.Attr {
	var size *ir.Attr
	if len(abi.WorkgroupSize) > 0 {
		size = ir.IntsAttr(ir.I64, abi.WorkgroupSize...)
	}
	return ir.DialectAttr(EntryPointABIName, size, nonZero32(abi.SubgroupSize), nonZero32(abi.TargetWidth))
}

// EntryPointABIOf reads a #spirv.entry_point_abi. It reports false for nil and for any other attribute.
func EntryPointABIOf(a *ir.Attr) (abi EntryPointABI, ok bool) {
	if !a.Is(EntryPointABIName) {
		return abi, false
	}
	if size := a.Param(0); size != nil {
		abi.WorkgroupSize = size.Ints()
	}
	abi.SubgroupSize, abi.TargetWidth = intOrZero(a.Param(1)), intOrZero(a.Param(2))
	return abi, true
}

func nonZero32(n int64) *ir.Attr {
	if n == 0 {
		return nil
	}
	return ir.I32Attr(n)
}

func intOrZero(a *ir.Attr) int64 {
	if a == nil {
		return 0
	}
	return a.Int()
}

// InterfaceVarABI is #spirv.interface_var_abi. Only a scalar argument has a storage class.
type InterfaceVarABI struct {
	Set, Binding    int64
	StorageClass    spec.StorageClass
	HasStorageClass bool
}

// Attr returns the attribute.
func (abi InterfaceVarABI) Attr() *ir.Attr {
	var class *ir.Attr
	if abi.HasStorageClass {
		class = number(abi.StorageClass)
	}
	return ir.DialectAttr(InterfaceVarABIName, ir.I32Attr(abi.Set), ir.I32Attr(abi.Binding), class)
}

// InterfaceVarABIOf reads a #spirv.interface_var_abi. It reports false for nil and for any other attribute.
func InterfaceVarABIOf(a *ir.Attr) (abi InterfaceVarABI, ok bool) {
	if !a.Is(InterfaceVarABIName) {
		return abi, false
	}
	return InterfaceVarABI{a.Param(0).Int(), a.Param(1).Int(), EnumOf[spec.StorageClass](a.Param(2)), a.Param(2) != nil}, true
}

// LinkageAttr returns a #spirv.linkage_attributes.
func LinkageAttr(name string, kind spec.LinkageType) *ir.Attr {
	return ir.DialectAttr(LinkageName, ir.StringAttr(name), EnumAttr(kind))
}

// isImported reports whether a function or a global variable is defined in another module.
func isImported(symbol *ir.Op) bool {
	linkage := symbol.Attr("linkage_attributes")
	return linkage != nil && EnumOf[spec.LinkageType](linkage.Param(1)) == spec.LinkageTypeImport
}

func verifyOpAttr(op *ir.Op, attr ir.NamedAttr) error {
	if !isOneOf(attr.Name, EntryPointABIName, TargetEnvName) {
		return op.Errorf("has '%s', but the only attributes of SPIR-V for an op are '%s' and '%s'", attr.Name, EntryPointABIName, TargetEnvName)
	}
	return verifyNamedAsKey(op, attr)
}

func verifyNamedAsKey(op *ir.Op, attr ir.NamedAttr) error {
	if !attr.Value.Is(attr.Name) {
		return op.Errorf("attribute '%s' must be a #%[1]s, not %v", attr.Name, attr.Value)
	}
	return nil
}

func verifyArgAttr(op *ir.Op, attr ir.NamedAttr, t *ir.Type, isResult bool) error {
	if isResult {
		return op.Errorf("has '%s' on a result, where SPIR-V has no attributes", attr.Name)
	}
	if !isOneOf(attr.Name, InterfaceVarABIName, DecorationKey) {
		return op.Errorf("has '%s', but the only attributes of SPIR-V for an argument are '%s' and '%s'", attr.Name, InterfaceVarABIName, DecorationKey)
	}
	if abi, _ := InterfaceVarABIOf(attr.Value); abi.HasStorageClass && !t.IsScalar() {
		return op.Errorf("gives a storage class in '%s' to an argument of type '%v'; only a scalar takes one", attr.Name, t)
	}
	return verifyNamedAsKey(op, attr)
}
