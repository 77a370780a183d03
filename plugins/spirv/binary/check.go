package binary

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A checker refuses what the dialect's verifier lets pass, but a valid binary cannot hold. A nil one refuses nothing.
type checker struct {
	module    *ir.Op
	declared  *spirv.TargetEnv
	isShader  bool
	isLogical bool
}

func newChecker(module *ir.Op, vce spirv.VCE) *checker {
	c := &checker{module: module, declared: spirv.TargetEnvOf(spirv.NewTarget(vce).Attr())}
	c.isShader = c.declared.AllowsCapability(spec.CapabilityShader)
	c.isLogical = spirv.EnumOf[spec.AddressingModel](module.Attr("addressing_model")) == spec.AddressingModelLogical
	c.op(module)
	return c
}

func refuse(op *ir.Op, format string, args ...any) { abort.With(op.Errorf(format, args...)) }

func (c *checker) op(op *ir.Op) {
	if c == nil {
		return
	}
	if err := c.declared.Check(op); err != nil {
		abort.With(ir.Diagnostics(err)[0].WithNote(c.module.Loc(), "this module declares less than it uses; --spirv-update-vce works out what it needs"))
	}
	switch op.Name() {
	case spirv.Bitcast:
		if c.isLogical && op.Type().Is(spirv.PointerName) {
			refuse(op, "casts a pointer, which the addressing model Logical forbids")
		}
	case spirv.GlobalVariable:
		if t := spirv.SymbolType(op); c.isShader && spirv.NeedsLayout(spirv.StorageClassOf(t)) {
			checkBuffer(op, spirv.Pointee(t))
		}
	}
}

func checkBuffer(variable *ir.Op, t *ir.Type) {
	if t.Is(spirv.ArrayName) || t.Is(spirv.RuntimeArrayName) {
		t = spirv.ElemType(t)
	}
	if !t.Is(spirv.StructName) {
		refuse(variable, "is a buffer, so it must hold a struct, not '%v'", t)
	}
	checkLaidOut(variable, t)
}

func checkLaidOut(variable *ir.Op, t *ir.Type) {
	const hint = "--decorate-spirv-composite-type-layout adds them"
	switch {
	case t.ElemOrSelf() == ir.I1:
		refuse(variable, "is a buffer, and booleans have no size in memory; store them as integers")
	case t.Is(spirv.StructName):
		s := spirv.StructOf(t)
		if len(s.Offsets) != len(s.Members) {
			refuse(variable, "is a buffer, but '%v' has no offsets; %s", t, hint)
		}
		for _, member := range s.Members {
			checkLaidOut(variable, member)
		}
	case t.Is(spirv.ArrayName), t.Is(spirv.RuntimeArrayName):
		if spirv.ArrayStride(t) == 0 {
			refuse(variable, "is a buffer, but '%v' has no stride; %s", t, hint)
		}
		checkLaidOut(variable, spirv.ElemType(t))
	}
}

// edge checks that a branch of a shader is structured: only a loop goes back, and only a selection's header forks,
// unless one way out leaves or continues the construct.
func (c *checker) edge(branch *ir.Op, to *ir.Block, goesBack, hasMerge bool) {
	if c == nil || !c.isShader {
		return
	}
	parent := branch.Parent()
	isLoop, merge := parent.Is(spirv.Loop), parent.Region(0).Last()
	if goesBack && (!isLoop || branch.Block() != merge.Prev() || to != parent.Body().Next()) {
		refuse(branch, "makes a cycle outside a '%s', which a shader cannot have; write the loop with scf ops", spirv.Loop)
	}
	if branch.Is(spirv.Branch) || hasMerge && !isLoop {
		return
	}
	leaves := func(block *ir.Block) bool {
		return !parent.Is(spirv.Func) && block == merge || isLoop && (block == merge.Prev() || block == parent.Body().Next())
	}
	if branch.Is(spirv.Switch) || !slices.ContainsFunc(branch.Successors(), leaves) {
		refuse(branch, "forks outside the header of a '%s', which a shader cannot do; write the choice with scf ops", spirv.Selection)
	}
}

// finish checks the module as a whole. One with no entry point is valid only as a library, which it then declares.
func (c *checker) finish(w *writer) {
	if c == nil {
		return
	}
	if w.bound > maxBound {
		refuse(c.module, "needs %d IDs, but a driver need take only %d; split it", w.bound, maxBound)
	}
	if len(w.entryPoints) > 0 {
		return
	}
	for op := range c.module.Children() {
		if op.Attr(spirv.EntryPointABIName) != nil {
			refuse(op, "is not declared as an entry point; run --spirv-lower-abi-attrs first")
		}
	}
	if !c.declared.AllowsCapability(spec.CapabilityLinkage) {
		w.vce.Capabilities = append(w.vce.Capabilities, spec.CapabilityLinkage)
	}
}
