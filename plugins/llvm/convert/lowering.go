// Package convert lowers host code to the llvm dialect.
//
// Each pass joins the patterns of some dialects and runs them in one walk, on all functions in parallel.
// The ops that it makes, and their order, are those of MLIR's pass of the same name.
package convert

import (
	"cmp"
	"errors"
	"maps"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// options are what the passes let a user choose.
type options struct {
	indexWidth int
	// barePointers passes a memref to a function as one pointer, and bareKernels to a kernel.
	barePointers, bareKernels bool
	// kernelSizes follows the pointer to each of a kernel's memrefs with its size in bytes.
	kernelSizes      bool
	alignedAlloc     bool
	genericFunctions bool
	reassociate      bool
	vectorAlignment  bool
	// wholeHost lowers a program for the host alone, which has only one memory.
	wholeHost bool
	// complete makes it an error to leave an op.
	complete bool
}

// run is one run of a pass. All functions share it.
type run struct {
	options
	root                      *ir.Op
	index                     *ir.Type
	types                     *rewrite.TypeConverter
	extractValue, insertValue *ir.OpDef
	// callees is asked during the conversion, and declared only once that is over.
	callees, declared ir.Symbols
	// err is the first fault in declaring a symbol.
	err error
}

// scope is what the patterns know while they convert one function.
type scope struct {
	*run
	// abandoned holds the answers of [emitter.isAbandoned] for the regions seen so far.
	abandoned map[*ir.Block]bool
}

// An emitter stands in front of the op that a pattern converts.
type emitter struct{ *rewrite.Converter[scope] }

type (
	pattern  func(e emitter, op *ir.Op) error
	patterns map[ir.OpName]pattern
)

// conversion joins sets of patterns, of which a later one overrides an earlier.
func (o options) conversion(root *ir.Op, sets ...patterns) *rewrite.Conversion[scope] {
	r := &run{options: o, root: root, index: ir.Integer(cmp.Or(o.indexWidth, 64))}
	r.extractValue, r.insertValue = root.Context().OpDef(llvm.ExtractValue), root.Context().OpDef(llvm.InsertValue)
	r.types = rewrite.NewTypeConverter(r.convertType)
	all := patterns{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	v := &rewrite.Conversion[scope]{Patterns: map[ir.OpName]rewrite.ConversionPattern[scope]{}, Types: r.types, Env: scope{run: r},
		Fold: func(op *ir.Op) bool {
			return op.Def().Dialect() != llvm.Dialect && op.Def().Dialect() != builtin.Dialect
		},
		Enter: func(c *rewrite.Converter[scope], _ *ir.Op) { c.Env.abandoned = nil }}
	for name, convert := range all {
		v.Patterns[name] = func(c *rewrite.Converter[scope], op *ir.Op) error {
			for i := range op.NumResults() {
				if t := op.Result(i).Type(); r.types.Convert(t) == nil {
					return c.NoType(t)
				}
			}
			return convert(emitter{c}, op)
		}
	}
	return v
}

func apply(v *rewrite.Conversion[scope]) error {
	if err := v.Apply(v.Env.root); err != nil {
		return err
	}
	return v.Env.err
}

// lower converts the ops inside root that have a pattern, and leaves the others.
func (o options) lower(root *ir.Op, sets ...patterns) error {
	if o.indexWidth < 0 || o.indexWidth > 64 {
		return errors.New("index-bitwidth must be from 1 to 64, or 0 for the default")
	}
	return apply(o.conversion(root, sets...))
}

// resultType returns the converted type of an op's first result. A pattern runs only if there is one.
func (e emitter) resultType(op *ir.Op) *ir.Type { return e.Types.Convert(op.Type()) }

// replace ends a pattern.
func (e emitter) replace(op *ir.Op, values ...*ir.Value) error {
	e.Replace(op, values...)
	return nil
}

// yields makes a pattern of a function that computes an op's one result and cannot fail.
func yields(compute func(e emitter, op *ir.Op) *ir.Value) pattern {
	return func(e emitter, op *ir.Op) error { return e.replace(op, compute(e, op)) }
}
