package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// UpdateVCE is the pass spirv-update-vce.
var UpdateVCE = &pass.Pass{
	Name:    "spirv-update-vce",
	Summary: "Work out the least version, capabilities and extensions that a module needs of its target.",
	On:      spirv.Module,
	Run:     updateVCE,
}

// A deduction gathers what a module needs, choosing among alternatives the first that the target has.
type deduction struct {
	spirv.VCE
	env       *spirv.TargetEnv
	seenTypes map[*ir.Type]bool
}

func updateVCE(_ *pass.Context, module *ir.Op) error {
	env, err := requireTargetEnv(module)
	if err != nil {
		return err
	}
	d := deduction{env: env, seenTypes: map[*ir.Type]bool{}}
	var needs spirv.Needs
	for op := range module.WalkPostOrder() {
		if !spirv.Owns(op) {
			return op.Errorf("is not a known op of the spirv dialect, so what it needs is unknown")
		}
		if needs = spirv.AppendDecorationNeeds(spirv.AppendOpNeeds(needs[:0], op), op); !d.add(needs) {
			return op.Errorf("%s", env.Refusal(needs))
		}
		for t := range spirv.TypesOf(op) {
			if !d.addType(t) {
				return env.Check(op)
			}
		}
	}
	d.Capabilities = spirv.WithImplied(d.Capabilities)
	for _, c := range d.Capabilities {
		for _, r := range spec.Needs(c) {
			d.enableCapability(r)
		}
	}
	module.SetAttr("vce_triple", d.Attr())
	return nil
}

func (d *deduction) addType(t *ir.Type) bool {
	if t == ir.I32 || t == ir.F32 || d.seenTypes[t] {
		return true
	}
	d.seenTypes[t] = true
	return spirv.IsType(t) && d.add(spirv.TypeNeeds(t))
}

// add reports false if the target does not meet the needs.
func (d *deduction) add(needs spirv.Needs) bool {
	if !d.env.Allows(needs) {
		return false
	}
	for _, r := range needs {
		if d.env.API == spec.ClientAPIVulkan && d.env.AllowsVersion(spec.V1_4) && slices.Contains(r.Extensions, spec.SPV_KHR_no_integer_wrap_decoration) {
			// Vulkan does not take the extension, only the version that includes it.
			d.Version = max(d.Version, spec.V1_4)
			continue
		}
		d.Version = max(d.Version, r.Min)
		d.Extensions = withFirst(d.Extensions, r.Extensions, d.env.AllowsExtension)
		d.Capabilities = withFirst(d.Capabilities, r.Capabilities, d.env.AllowsCapability)
	}
	return true
}

// withFirst adds to a list the first of some alternatives that is allowed, or else the very first.
func withFirst[E comparable](list, alternatives []E, allowed func(E) bool) []E {
	if len(alternatives) == 0 {
		return list
	}
	if choice := alternatives[max(slices.IndexFunc(alternatives, allowed), 0)]; !slices.Contains(list, choice) {
		return append(list, choice)
	}
	return list
}

// enableCapability adds what declaring a capability needs. A target that has a capability has that too, even if it does not say so.
func (d *deduction) enableCapability(r *spec.Requirement) {
	if r.Extensions == nil || d.env.AllowsVersion(r.Min) {
		d.Version = max(d.Version, r.Min)
	}
	if !slices.ContainsFunc(r.Extensions, func(x spec.Extension) bool { return slices.Contains(d.Extensions, x) }) {
		d.Extensions = withFirst(d.Extensions, r.Extensions, d.env.AllowsExtension)
	}
}
