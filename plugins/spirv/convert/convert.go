// Package convert lowers the gpu, func, arith, math, index, ub, cf, scf, vector and memref dialects to SPIR-V.
//
// Each dialect has a pass that converts its ops alone and leaves casts at the borders. A GPU module
// is converted whole, which also allows types and ops that SPIR-V has no direct counterpart for.
package convert

import (
	"maps"
	"sync"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// options are what a pass decides.
type options struct {
	index64       bool
	emulateNarrow bool // hold missing types of under 32 bits in 32
	floatsAsBits  bool // hold 8-bit floats in integers
	whole         bool // every op is converted, so nothing outside depends on how types are
	vulkanModel   bool // the module uses the Vulkan memory model
}

func defaultOptions() options { return options{emulateNarrow: true, floatsAsBits: true} }

// target is what follows from an environment and options. It is shared by all modules that have those.
type target struct {
	options
	*spirv.TargetEnv
	types  *rewrite.TypeConverter
	index  *ir.Type
	openCL bool
	// precise says that the target keeps signed zeros, infinities and NaNs, so that exact results are worth their cost.
	precise         bool
	wrapDecorations bool
}

type targetKey struct {
	options
	env *spirv.TargetEnv
}

var targets sync.Map // targetKey to *target

func targetFor(env *spirv.TargetEnv, o options) *target {
	known, ok := targets.Load(targetKey{o, env})
	if !ok {
		t := &target{options: o, TargetEnv: env, index: ir.I32,
			openCL:          env.AllowsCapability(spec.CapabilityKernel),
			precise:         env.AllowsCapability(spec.CapabilitySignedZeroInfNanPreserve),
			wrapDecorations: env.AllowsExtension(spec.SPV_KHR_no_integer_wrap_decoration)}
		if o.index64 {
			t.index = ir.I64
		}
		t.types = rewrite.NewTypeConverter(t.convertType)
		known, _ = targets.LoadOrStore(targetKey{o, env}, t)
	}
	return known.(*target)
}

// scope is the state of converting one function.
type scope struct {
	*target
	globals *globals
	root    *ir.Op

	refusal        error               // of the current op
	relaxed        bool                // the current op may be fused with others
	indices        map[int64]*ir.Value // constants that addresses share
	bufferBarriers map[*ir.Op]bool
}

// emitter is the converter with this package's helpers.
type emitter struct{ *rewrite.Converter[*scope] }

type (
	pattern  func(e emitter, op *ir.Op) error
	patterns map[ir.OpName]pattern
	table    = map[ir.OpName]rewrite.ConversionPattern[*scope]
)

// lazyTable joins sets of patterns when they are first needed.
func lazyTable(sets ...func() patterns) func() table {
	return sync.OnceValue(func() table {
		all, joined := patterns{}, table{}
		for _, set := range sets {
			maps.Copy(all, set())
		}
		for name, p := range all {
			joined[name] = func(c *rewrite.Converter[*scope], op *ir.Op) error {
				c.Env.refusal, c.Env.relaxed = nil, false
				return p(emitter{c}, op)
			}
		}
		return joined
	})
}

// convert converts all inside root, and fails if an op that must go cannot.
func (t *target) convert(root *ir.Op, patterns table, mustGo func(*ir.Op) bool) error {
	conversion := rewrite.Conversion[*scope]{
		Patterns: patterns,
		Recycle:  t.whole,
		Types:    t.types,
		Env:      &scope{target: t, globals: new(globals)},
		Fold:     func(op *ir.Op) bool { return patterns[op.Name()] != nil },
		Enter: func(c *rewrite.Converter[*scope], op *ir.Op) {
			c.Env = &scope{target: t, globals: c.Env.globals, root: op}
		},
		Legal: func(_ *rewrite.Converter[*scope], op *ir.Op) error { return t.admit(op) },
	}
	if mustGo != nil {
		conversion.Required = func(_ *rewrite.Converter[*scope], op *ir.Op) bool { return mustGo(op) }
	}
	return conversion.Apply(root)
}

// unavailable is why the target does not allow an op that a pattern made.
type unavailable struct {
	op     ir.OpName
	reason string
}

func (u unavailable) Error() string { return "it becomes '" + string(u.op) + "', which " + u.reason }

// admit leaves types aside, as the type converter gives only those that are allowed.
func (t *target) admit(op *ir.Op) error {
	if !spirv.Owns(op) {
		if op.Is(builtin.UnrealizedConversionCast) {
			return nil
		}
		return unavailable{op.Name(), "this pass does not convert"}
	}
	if needs := spirv.AppendOpNeeds(make(spirv.Needs, 0, 8), op); !t.Allows(needs) {
		return unavailable{op.Name(), t.Refusal(needs)}
	}
	return nil
}

// refuse makes the current pattern fail when it finishes, so that formulas need not return errors.
func (e emitter) refuse(reason error) {
	if e.Env.refusal == nil {
		e.Env.refusal = reason
	}
}

// finish ends a pattern by replacing its op.
func (e emitter) finish(op *ir.Op, values ...*ir.Value) error {
	if e.Env.refusal == nil {
		e.Replace(op, values...)
	}
	return e.Env.refusal
}

// renaming makes the pattern that changes only an op's name and types.
func renaming(name ir.OpName) pattern {
	return func(e emitter, op *ir.Op) error {
		types, err := e.ResultTypes(op)
		if err != nil {
			return err
		}
		return e.finish(op, e.Create(name, ir.State{Operands: e.Operands(), Results: types}).Results()...)
	}
}

// withResult makes a pattern from a function that computes an op's one result, of the converted type t.
func withResult(compute func(e emitter, op *ir.Op, t *ir.Type) (num, error)) pattern {
	return func(e emitter, op *ir.Op) error {
		t := e.Types.Convert(op.Type())
		if t == nil {
			return e.NoType(op.Type())
		}
		result, err := compute(e, op, t)
		if err != nil {
			return err
		}
		return e.finish(op, result.v)
	}
}

func (e emitter) operand(i int) num { return e.num(e.Operand(i)) }

// lookup is Lookup for values whose types are known to convert.
func (e emitter) lookup(values []*ir.Value) []*ir.Value {
	converted := make([]*ir.Value, len(values))
	for i, v := range values {
		converted[i] = e.Lookup(v)
	}
	return converted
}
