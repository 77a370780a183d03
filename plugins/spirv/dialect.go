// Package spirv is the spirv dialect: its ops, types and attributes, what each of them needs of a
// target environment, and helpers for building it.
package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Name is the dialect's prefix.
const Name = "spirv"

// Dialect holds every op of MLIR's spirv dialect but those of ARM and INTEL.
var Dialect = &ir.Dialect{
	Name:          Name,
	Summary:       "SPIR-V, the portable form of shaders and kernels for Vulkan, WebGPU and OpenCL.",
	Ops:           opDefs,
	Types:         typeDefs,
	Attrs:         attrDefs,
	Partial:       true,
	Materialize:   materialize,
	VerifyAttr:    verifyOpAttr,
	VerifyArgAttr: verifyArgAttr,
}

// Owns reports whether an op is one that this dialect declares.
func Owns(op *ir.Op) bool {
	d := op.Def().Dialect()
	return d != nil && d.Name == Name
}

func opDefs() []ir.OpDef {
	t := make(table, 0, 300)
	for _, add := range [...]func(*table){
		structureOps, constantOps, controlFlowOps, memoryOps, atomicOps, arithmeticOps, dotProductOps, bitOps, logicalOps,
		castOps, compositeOps, matrixOps, cooperativeMatrixOps, groupOps, nonUniformOps, imageOps, primitiveOps, glslOps, openCLOps,
	} {
		add(&t)
	}
	return t
}

// A table collects the definitions of ops.
type table []ir.OpDef

func (t *table) add(defs ...ir.OpDef) { *t = append(*t, defs...) }

// family adds ops that have the shape of a model. Each member gives its name and summary,
// and may give more traits, a folder and patterns.
func (t *table) family(model ir.OpDef, members ...member) {
	for _, m := range members {
		def := model
		def.Name, def.Summary = m.name, m.summary
		def.Traits |= m.traits
		def.Fold, def.Canonicalize = m.fold, m.patterns
		if m.meaning != nil {
			def.Interfaces = append(slices.Clip(def.Interfaces), m.meaning)
		}
		t.add(def)
	}
}

type member struct {
	name     ir.OpName
	summary  string
	traits   ir.Trait
	fold     func(*ir.Op) []ir.Folded
	meaning  scalar.Semantics
	patterns []ir.Pattern
}

func op(name ir.OpName, summary string) member { return member{name: name, summary: summary} }

func (m member) commutative() member {
	m.traits |= ir.Commutative
	return m
}

func (m member) folds(fold func(*ir.Op) []ir.Folded) member {
	m.fold = fold
	return m
}

func (m member) rewrites(patterns ...ir.Pattern) member {
	m.patterns = patterns
	return m
}

// checks returns a Verify hook that makes each check in turn.
func checks(all ...func(*ir.Op) error) func(*ir.Op) error {
	return func(op *ir.Op) error {
		for _, check := range all {
			if err := check(op); err != nil {
				return err
			}
		}
		return nil
	}
}

func isOneOf[T comparable](value T, choices ...T) bool { return slices.Contains(choices, value) }
