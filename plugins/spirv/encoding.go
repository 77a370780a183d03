package spirv

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names under which a binary imports the extended instruction sets.
const (
	GLSLSet   = "GLSL.std.450"
	OpenCLSet = "OpenCL.std"
)

// Encoding ties an op to the specification. It follows from the op's name.
type Encoding struct {
	// Instruction is nil for an op that no one instruction stands for, such as spirv.mlir.loop.
	Instruction *spec.Instruction
	// Set and Number say which extended instruction an OpExtInst is.
	Set    string
	Number uint32

	needs    *spec.Requirement
	enums    []enumUse
	ownNeeds func(*ir.Op) Needs
}

type enumUse struct {
	attr string
	enum *spec.Enum
}

// EncodingOf returns the encoding of one of the dialect's ops.
func EncodingOf(def *ir.OpDef) *Encoding { return ir.Memo(def, findEncoding) }

func findEncoding(def *ir.OpDef) *Encoding {
	e := new(Encoding)
	name := strings.TrimPrefix(string(def.Name), Name+".")
	switch prefix, rest, _ := strings.Cut(name, "."); prefix {
	case "GL":
		number, _ := spec.Parse[spec.GLSLInstruction](rest)
		e.Set, e.Number, e.needs, name = GLSLSet, uint32(number), needCapability(spec.CapabilityShader), "ExtInst"
	case "CL":
		number, _ := spec.Parse[spec.OpenCLInstruction](rest)
		e.Set, e.Number, e.needs, name = OpenCLSet, uint32(number), needCapability(spec.CapabilityKernel), "ExtInst"
	case "KHR", "EXT":
		name = rest + prefix
	}
	all := spec.Instructions()
	if i := slices.IndexFunc(all, func(in spec.Instruction) bool { return in.Name == name }); i >= 0 {
		e.Instruction = &all[i]
		if e.Set == "" {
			e.needs = all[i].Needs
		}
	}
	for _, a := range def.Attrs {
		// A packed format needs only the extension that its instruction needs anyway.
		if a.Is != nil && EnumNamed(a.Is.Name) != nil && a.Is.Name != EnumName[spec.PackedVectorFormat]() {
			e.enums = append(e.enums, enumUse{a.Name, EnumNamed(a.Is.Name)})
		}
	}
	e.ownNeeds, _ = ir.FindInterface[ownNeeds](def.Interfaces)
	return e
}
