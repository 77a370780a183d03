package spirv

import (
	"iter"
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Needs is the availability of an op, a type or an enum value: requirements that must all be met.
// For an enum value, convert the result of [spec.Needs].
type Needs []*spec.Requirement

// MinVersion returns the first version that meets every requirement.
func (n Needs) MinVersion() spec.Version {
	version := spec.V1_0
	for _, r := range n {
		version = max(version, r.Min)
	}
	return version
}

// MaxVersion returns the last version that meets every requirement.
func (n Needs) MaxVersion() spec.Version {
	version := spec.LatestVersion
	for _, r := range n {
		version = min(version, r.Max())
	}
	return version
}

// Extensions returns lists of extensions. One of each list is needed.
func (n Needs) Extensions() (lists [][]spec.Extension) {
	for _, r := range n {
		if r.Extensions != nil {
			lists = append(lists, r.Extensions)
		}
	}
	return lists
}

// Capabilities returns lists of capabilities. One of each list is needed.
func (n Needs) Capabilities() (lists [][]spec.Capability) {
	for _, r := range n {
		if r.Capabilities != nil {
			lists = append(lists, r.Capabilities)
		}
	}
	return lists
}

func needCapability(c spec.Capability) *spec.Requirement {
	return &spec.Requirement{Capabilities: []spec.Capability{c}}
}

func needExtension(x spec.Extension) *spec.Requirement {
	return &spec.Requirement{Extensions: []spec.Extension{x}}
}

// ownNeeds returns the requirements of an op that depend on its types. They come after those of its instruction.
type ownNeeds func(*ir.Op) Needs

func (ownNeeds) InterfaceName() string { return "availability that depends on types" }

// OpNeeds returns what an op of this dialect and the values of its enum attributes need.
// What its types need is a separate question: see [TypesOf].
func OpNeeds(op *ir.Op) Needs { return AppendOpNeeds(nil, op) }

// AppendOpNeeds appends [OpNeeds] to a list.
func AppendOpNeeds(needs Needs, op *ir.Op) Needs {
	e := EncodingOf(op.Def())
	if e.needs != nil {
		needs = append(needs, e.needs)
	}
	for _, use := range e.enums {
		if a := op.Properties().Get(use.attr); a != nil {
			needs = use.enum.AppendNeeds(needs, dialect.EnumValue(a))
		}
	}
	if e.ownNeeds != nil {
		needs = append(needs, e.ownNeeds(op)...)
	}
	return needs
}

// TypesOf yields the types that an op brings into a binary: those of its operands and results,
// or those of the function, variable or constant which it declares.
func TypesOf(op *ir.Op) iter.Seq[*ir.Type] {
	return func(yield func(*ir.Type) bool) {
		for t := range op.ValueTypes {
			if !yield(t) {
				return
			}
		}
		if !op.Has(ir.Symbol) {
			return
		}
		for _, t := range declaredTypes(op) {
			if !yield(t) {
				return
			}
		}
	}
}

func declaredTypes(symbol *ir.Op) []*ir.Type {
	if symbol.Is(Func) {
		return slices.Concat(dialect.Signature(symbol).Inputs(), dialect.Signature(symbol).Results())
	}
	if t := SymbolType(symbol); t != nil {
		return []*ir.Type{t}
	}
	return nil
}

// SymbolType returns the type of a global variable or a specialisation constant, and nil for any other op.
func SymbolType(symbol *ir.Op) *ir.Type {
	switch {
	case symbol.Is(SpecConstant):
		return symbol.Attr("default_value").Type()
	case symbol.Is(GlobalVariable), symbol.Is(SpecConstantComposite), symbol.Is(EXTSpecConstantCompositeReplicate):
		return symbol.Attr("type").TypeValue()
	}
	return nil
}

func needsNothing(t *ir.Type) bool { return t == ir.I32 || t == ir.F32 || t == ir.I1 }

// TypeNeeds returns what a value of a type of SPIR-V needs.
func TypeNeeds(t *ir.Type) Needs { return StoredTypeNeeds(t, spec.StorageClassFunction) }

// StoredTypeNeeds returns what a type of SPIR-V needs in a storage class. It matters for narrow scalars,
// which a device may be able to store but not to compute with.
func StoredTypeNeeds(t *ir.Type, class spec.StorageClass) Needs {
	return appendTypeNeeds(nil, t, class)
}

func appendTypeNeeds(needs Needs, t *ir.Type, class spec.StorageClass) Needs {
	switch {
	case t.IsScalar():
		return appendScalarNeeds(needs, t, class)
	case t.IsVector() && t.NumElements() > 4:
		needs = append(needs, needCapability(spec.CapabilityVector16))
	case t.Is(PointerName):
		class = StorageClassOf(t)
		return append(appendTypeNeeds(needs, Pointee(t), class), spec.Needs(class)...)
	case t.Is(StructName):
		for _, member := range t.Param(structMembers).Elems() {
			needs = appendTypeNeeds(needs, member.TypeValue(), class)
		}
	case t.Is(RuntimeArrayName):
		needs = append(needs, needCapability(spec.CapabilityShader))
	case t.Is(MatrixName):
		needs = append(needs, needCapability(spec.CapabilityMatrix))
	case t.Is(CoopMatrixName):
		return append(appendTypeNeeds(needs, ElemType(t), class),
			needCapability(spec.CapabilityCooperativeMatrixKHR), needExtension(spec.SPV_KHR_cooperative_matrix))
	case t.Is(ImageName):
		needs = append(append(needs, spec.Needs(ImageOf(t).Dim)...), spec.Needs(ImageOf(t).Format)...)
	}
	if elem := ElemType(t); elem != nil {
		return appendTypeNeeds(needs, elem, class)
	}
	return needs
}

// narrowStorage lists the capabilities for storing 8 and 16 bits in a storage class.
var narrowStorage = [...]struct {
	class      spec.StorageClass
	width      int
	capability spec.Capability
}{
	{spec.StorageClassStorageBuffer, 8, spec.CapabilityStorageBuffer8BitAccess},
	{spec.StorageClassStorageBuffer, 16, spec.CapabilityStorageBuffer16BitAccess},
	{spec.StorageClassUniform, 8, spec.CapabilityUniformAndStorageBuffer8BitAccess},
	{spec.StorageClassUniform, 16, spec.CapabilityStorageUniform16},
	{spec.StorageClassPushConstant, 8, spec.CapabilityStoragePushConstant8},
	{spec.StorageClassPushConstant, 16, spec.CapabilityStoragePushConstant16},
	{spec.StorageClassInput, 16, spec.CapabilityStorageInputOutput16},
	{spec.StorageClassOutput, 16, spec.CapabilityStorageInputOutput16},
}

func appendScalarNeeds(needs Needs, t *ir.Type, class spec.StorageClass) Needs {
	if t == ir.BF16 {
		needs = append(needs, needExtension(spec.SPV_KHR_bfloat16))
	}
	for _, s := range narrowStorage {
		if s.class == class && s.width == t.Width() {
			return append(needs, needCapability(s.capability), &spec.Requirement{Extensions: spec.Needs(s.capability)[0].Extensions})
		}
	}
	var capability spec.Capability
	switch {
	case t == ir.BF16:
		capability = spec.CapabilityBFloat16TypeKHR
	case t == ir.F16:
		capability = spec.CapabilityFloat16
	case t == ir.F64:
		capability = spec.CapabilityFloat64
	case t.Width() == 8:
		capability = spec.CapabilityInt8
	case t.Width() == 16:
		capability = spec.CapabilityInt16
	case t.Width() == 64:
		capability = spec.CapabilityInt64
	default:
		return needs
	}
	return append(needs, needCapability(capability))
}
