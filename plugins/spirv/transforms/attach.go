package transforms

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// AttachTarget is the pass spirv-attach-target.
var AttachTarget = &pass.Pass{
	Name:    "spirv-attach-target",
	Summary: "Add a SPIR-V target to GPU modules.",
	Options: []pass.Option{
		{Name: "module", Kind: pass.String, Summary: "A regular expression that picks modules by name."},
		{Name: "ver", Kind: pass.String, Default: "v1.0", Summary: "The version of SPIR-V."},
		{Name: "caps", Kind: pass.StringList, Summary: "The capabilities."},
		{Name: "exts", Kind: pass.StringList, Summary: "The extensions."},
		{Name: "client_api", Kind: pass.String, Default: "Unknown", Summary: "The API that runs the kernels."},
		{Name: "vendor", Kind: pass.String, Default: "Unknown", Summary: "The device's maker."},
		{Name: "device_type", Kind: pass.String, Default: "Unknown", Summary: "The kind of device."},
		{Name: "device_id", Kind: pass.Int, Summary: "The device's number."},
		{Name: "replace", Kind: pass.Bool, Summary: "Make it the only target, in place of any that the program declares."},
	},
	Run: attachTarget,
}

func attachTarget(c *pass.Context, root *ir.Op) error {
	target, err := targetOf(c.Options)
	if err != nil {
		return err
	}
	wanted, err := regexp.Compile(c.String("module"))
	if err != nil {
		return fmt.Errorf("option module: %w", err)
	}
	for module := range root.Children() {
		if !module.Is(gpu.Module) || !wanted.MatchString(module.SymbolName()) {
			continue
		}
		if c.Bool("replace") {
			forgetTargets(module, target)
		}
		gpu.AddTarget(module, target)
	}
	return nil
}

// forgetTargets hides the environments around a GPU module behind a new one, and drops the bindings that OpenCL has no use for.
func forgetTargets(module *ir.Op, target *ir.Attr) {
	module.SetAttr(gpu.TargetsName, nil)
	module.SetAttr(spirv.TargetEnvName, target)
	for op := range module.Children() {
		if op.Is(gpu.Func) && spirv.TargetEnvOf(target).IsKernel() {
			op.SetAttr(dialect.ArgAttrs, nil)
		}
	}
}

func targetOf(o pass.Options) (*ir.Attr, error) {
	var faults []error
	t := spirv.NewTarget(spirv.VCE{Version: named[spec.Version](o.String("ver"), &faults)})
	for _, name := range o.Strings("caps") {
		t.Capabilities = append(t.Capabilities, named[spec.Capability](name, &faults))
	}
	for _, name := range o.Strings("exts") {
		t.Extensions = append(t.Extensions, named[spec.Extension](name, &faults))
	}
	t.API = named[spec.ClientAPI](o.String("client_api"), &faults)
	t.Vendor = named[spec.Vendor](o.String("vendor"), &faults)
	t.DeviceType = named[spec.DeviceType](o.String("device_type"), &faults)
	t.DeviceID = uint32(o.Int("device_id"))
	return t.Attr(), errors.Join(faults...)
}

func named[E spec.Value](name string, faults *[]error) E {
	value, err := spirv.ParseEnum[E](name)
	*faults = append(*faults, err)
	return value
}
