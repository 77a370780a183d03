package binary

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is [spirv.Dialect] in which #spirv.target_env is a [gpu.Target], so that gpu-module-to-binary can use it.
func Dialect() *ir.Dialect {
	d := *spirv.Dialect
	d.Attrs = func() []ir.TermDef {
		defs := spirv.Dialect.Attrs()
		target := &defs[slices.IndexFunc(defs, func(def ir.TermDef) bool { return def.Name == spirv.TargetEnvName })]
		target.Interfaces = append(target.Interfaces, gpu.Target{Serialize: serializeGPUModule})
		return defs
	}
	return &d
}

func serializeGPUModule(module *ir.Op, _ *ir.Attr) ([]byte, error) {
	var found []*ir.Op
	for op := range module.Children() {
		if op.Is(spirv.Module) {
			found = append(found, op)
		}
	}
	if len(found) != 1 {
		return nil, module.Errorf("must hold one '%s' for a SPIR-V target, but has %d; convert its kernels to SPIR-V first", spirv.Module, len(found))
	}
	return SerializeChecked(found[0])
}
