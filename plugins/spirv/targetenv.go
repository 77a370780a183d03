package spirv

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// TargetEnv says what a target allows, counting the capabilities that its own imply and the extensions
// that its version has incorporated. It is shared and safe for concurrent use, so nothing may change it.
type TargetEnv struct {
	Target
	attr         *ir.Attr
	capabilities []spec.Capability
	extensions   []spec.Extension
	allowedTypes sync.Map // *ir.Type to bool
}

var targetEnvs sync.Map // *ir.Attr to *TargetEnv

// TargetEnvOf returns the environment that a #spirv.target_env describes, and nil for nil or any other attribute.
func TargetEnvOf(a *ir.Attr) *TargetEnv {
	if !a.Is(TargetEnvName) {
		return nil
	}
	known, ok := targetEnvs.Load(a)
	if !ok {
		e := &TargetEnv{Target: targetOf(a), attr: a}
		e.capabilities, e.extensions = WithImplied(e.Capabilities), slices.Clone(e.Extensions)
		for v := range e.Version + 1 {
			e.extensions = append(e.extensions, v.Incorporated()...)
		}
		known, _ = targetEnvs.LoadOrStore(a, e)
	}
	return known.(*TargetEnv)
}

// WithImplied returns a new list of capabilities, followed by those that they imply.
func WithImplied(capabilities []spec.Capability) []spec.Capability {
	all := slices.Clone(capabilities)
	for i := 0; i < len(all); i++ {
		for _, implied := range all[i].Implies() {
			if !slices.Contains(all, implied) {
				all = append(all, implied)
			}
		}
	}
	return all
}

// DefaultTargetEnv returns SPIR-V 1.0 with the capability Shader and no extension.
func DefaultTargetEnv() *TargetEnv {
	return TargetEnvOf(NewTarget(VCE{Capabilities: []spec.Capability{spec.CapabilityShader}}).Attr())
}

// LookupTargetEnv returns the environment of the nearest symbol table that has one, starting at the op itself, or nil.
func LookupTargetEnv(op *ir.Op) *TargetEnv {
	for table := op.NearestSymbolTable(); table != nil; table = table.AncestorWith(ir.SymbolTable) {
		if e := TargetEnvOf(table.Attr(TargetEnvName)); e != nil {
			return e
		}
	}
	return nil
}

// LookupTargetEnvOrDefault is [LookupTargetEnv] that falls back on [DefaultTargetEnv].
func LookupTargetEnvOrDefault(op *ir.Op) *TargetEnv {
	if e := LookupTargetEnv(op); e != nil {
		return e
	}
	return DefaultTargetEnv()
}

// Attr returns the #spirv.target_env that the environment was made from.
func (e *TargetEnv) Attr() *ir.Attr { return e.attr }

// AllowsVersion reports whether the target takes binaries of a version.
func (e *TargetEnv) AllowsVersion(v spec.Version) bool { return v <= e.Version }

// AllowsCapability reports whether the target has a capability, or one that implies it.
func (e *TargetEnv) AllowsCapability(c spec.Capability) bool {
	return slices.Contains(e.capabilities, c)
}

// AllowsExtension reports whether the target has an extension, or a version that includes it.
func (e *TargetEnv) AllowsExtension(x spec.Extension) bool { return slices.Contains(e.extensions, x) }

// Allows reports whether the target meets every requirement.
func (e *TargetEnv) Allows(needs Needs) bool {
	for _, r := range needs {
		if r.Min > e.Version || r.Max() < e.Version || !e.hasAnyExtension(r) || !e.hasAnyCapability(r) {
			return false
		}
	}
	return true
}

func (e *TargetEnv) hasAnyExtension(r *spec.Requirement) bool {
	return r.Extensions == nil || slices.ContainsFunc(r.Extensions, e.AllowsExtension)
}

func (e *TargetEnv) hasAnyCapability(r *spec.Requirement) bool {
	return r.Capabilities == nil || slices.ContainsFunc(r.Capabilities, e.AllowsCapability)
}

// AllowsType reports whether t is a type of SPIR-V that a value may have on the target.
func (e *TargetEnv) AllowsType(t *ir.Type) bool {
	if needsNothing(t) {
		return true
	}
	allowed, ok := e.allowedTypes.Load(t)
	if !ok {
		allowed = IsType(t) && e.Allows(TypeNeeds(t))
		e.allowedTypes.Store(t, allowed)
	}
	return allowed.(bool)
}

// Check returns an error unless the target allows an op of this dialect, with its attributes and the types of
// its operands and results. The error names what is missing and how to allow it. The ops inside are not checked.
func (e *TargetEnv) Check(op *ir.Op) error {
	if needs := AppendOpNeeds(make(Needs, 0, 8), op); !e.Allows(needs) {
		return op.Errorf("%s", e.Refusal(needs))
	}
	for t := range TypesOf(op) {
		switch {
		case e.AllowsType(t):
		case IsType(t):
			return op.Errorf("uses '%v', which %s", t, e.Refusal(TypeNeeds(t)))
		default:
			return op.Errorf("uses '%v', which is not a type of SPIR-V", t)
		}
	}
	return nil
}

// Refusal explains the first requirement that the target does not meet, in words that begin with "needs".
// It returns "" if all are met.
func (e *TargetEnv) Refusal(needs Needs) string {
	const where = "the #spirv.vce of 'spirv.target_env'"
	for _, r := range needs {
		switch {
		case r.Min > e.Version:
			return fmt.Sprintf("needs SPIR-V %v or later, but the target has %v; raise the version in %s, or pass ver=%[1]v to --spirv-attach-target",
				r.Min, e.Version, where)
		case r.Max() < e.Version:
			return fmt.Sprintf("needs SPIR-V %v or earlier, but the target has %v; lower the version in %s, or pass ver=%[1]v to --spirv-attach-target",
				r.Max(), e.Version, where)
		case !e.hasAnyCapability(r):
			return fmt.Sprintf("needs the capability %s, which the target lacks; add it to %s, or to caps= of --spirv-attach-target",
				alternatives(r.Capabilities), where)
		case !e.hasAnyExtension(r):
			return fmt.Sprintf("needs the extension %s, which the target lacks; add it to %s, or to exts= of --spirv-attach-target",
				alternatives(r.Extensions), where)
		}
	}
	return ""
}

func alternatives[E fmt.Stringer](values []E) string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
	}
	return strings.Join(names, " or ")
}

// IsKernel reports whether the target is OpenCL's flavour of SPIR-V rather than that of shaders.
// Of the capabilities Kernel and Shader, the one that it lists first decides.
func (e *TargetEnv) IsKernel() bool {
	i := slices.IndexFunc(e.capabilities, func(c spec.Capability) bool { return c == spec.CapabilityKernel || c == spec.CapabilityShader })
	return i >= 0 && e.capabilities[i] == spec.CapabilityKernel
}

// Models returns the models for a module of compute kernels on the target.
// It reports false if the target has neither of the capabilities Kernel and Shader.
func (e *TargetEnv) Models(use64BitIndex bool) (addressing spec.AddressingModel, memory spec.MemoryModel, ok bool) {
	switch {
	case e.IsKernel() && use64BitIndex:
		return spec.AddressingModelPhysical64, spec.MemoryModelOpenCL, true
	case e.IsKernel():
		return spec.AddressingModelPhysical32, spec.MemoryModelOpenCL, true
	case slices.Contains(e.Capabilities, spec.CapabilityPhysicalStorageBufferAddresses):
		return spec.AddressingModelPhysicalStorageBuffer64, spec.MemoryModelGLSL450, true
	}
	return spec.AddressingModelLogical, spec.MemoryModelGLSL450, e.AllowsCapability(spec.CapabilityShader)
}
