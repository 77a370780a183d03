package transforms

import (
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

const forToolchains = "For targets that run a toolchain; SPIR-V needs none."

// ModuleToBinary is the pass gpu-module-to-binary.
var ModuleToBinary = &pass.Pass{
	Name:    "gpu-module-to-binary",
	Summary: "Replace each gpu.module with a gpu.binary that holds its code for each of its targets.",
	Options: []pass.Option{
		{Name: "format", Kind: pass.String, Default: "fatbin", Summary: "The format that the objects are marked with.",
			Choices: []string{"offloading", "llvm", "assembly", "isa", "binary", "bin", "fatbinary", "fatbin"}},
		{Name: "toolkit", Kind: pass.String, Summary: forToolchains},
		{Name: "l", Kind: pass.StringList, Summary: forToolchains},
		{Name: "opts", Kind: pass.String, Summary: forToolchains},
		{Name: "section", Kind: pass.String, Summary: forToolchains},
	},
	Each: func(c *pass.Context, op *ir.Op) error {
		if !op.Is(gpu.Module) {
			return nil
		}
		return compile(op, formatNamed(c.String("format")))
	},
}

func formatNamed(name string) gpu.Format {
	switch name {
	case "offloading", "llvm":
		return gpu.FormatOffload
	case "assembly", "isa":
		return gpu.FormatAssembly
	case "binary", "bin":
		return gpu.FormatBinary
	}
	return gpu.FormatFatbin
}

func compile(module *ir.Op, format gpu.Format) error {
	var objects []gpu.Object
	for _, attr := range gpu.Targets(module) {
		var target gpu.Target
		if def := module.Context().AttrDef(attr.Name()); def != nil {
			target, _ = ir.FindInterface[gpu.Target](def.Interfaces)
		}
		if target.Serialize == nil {
			return module.Errorf("has the target %v, for which no plugin in this process can compile", attr)
		}
		data, err := target.Serialize(module, attr)
		if err != nil {
			return module.Locate(err)
		}
		objects = append(objects, gpu.Object{Target: attr, Format: format, Data: ir.BytesAttr(data).Text()})
	}
	if objects == nil {
		return module.Context().Errorf(module.Loc(), "the module has no target attributes; run --spirv-attach-target first")
	}
	code := module.Body()
	gpu.MorphToBinary(module, objects...)
	for op := range code.Ops() {
		op.Recycle()
	}
	return nil
}

// ExtractBinary is the translation extract-gpu-binary.
var ExtractBinary = &pass.Translation{
	Name:    "extract-gpu-binary",
	Summary: "Write the code that a program's only gpu.binary holds.",
	Export: func(root *ir.Op) ([]byte, error) {
		var found []*ir.Op
		for op := range root.Walk() {
			if op.Is(gpu.Binary) {
				found = append(found, op)
			}
		}
		switch {
		case len(found) == 0:
			return nil, root.Errorf("has no '%s'; compile its kernels with a --pipeline", gpu.Binary)
		case len(found) > 1:
			return nil, found[1].Errorf("is the second of %d, and a file holds one; put the kernels in one '%s'", len(found), gpu.Module)
		}
		object, err := gpu.SelectedObject(found[0])
		return []byte(object.Data), err
	},
}
