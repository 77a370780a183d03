package convert

import (
	"github.com/outpass-dev/outpass/plugins/core/affine/lower"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/core/transforms"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	memreftransforms "github.com/outpass-dev/outpass/plugins/memref/transforms"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// lowerHost converts all code of a module that is not in a gpu.module.
func (o options) lowerHost(root *ir.Op) error {
	o.wholeHost = true
	if err := eachHostFunction(root, prepare); err != nil {
		return err
	}
	v := o.conversion(root, arithPatterns(), cfPatterns(), funcPatterns(), indexPatterns(), mathPatterns(false),
		libmPatterns(math.ExpM1, math.Log1p), memrefPatterns(), ubPatterns(), vectorPatterns(), gpuPatterns(), castPatterns())
	v.Skip = func(op *ir.Op) bool { return op.Is(gpu.Module) }
	v.Required = func(_ *rewrite.Converter[scope], op *ir.Op) bool {
		// A switch that stayed would pass old types to blocks that other branches convert.
		return op.Is(gpu.LaunchFunc) || op.Is(cf.Switch) && op.Operand(0).Type().Width() == 0 || o.complete && !isFinal(op)
	}
	if err := apply(v); err != nil {
		return err
	}
	return eachHostFunction(root, func(function *ir.Op) error {
		eraseDead(function)
		return nil
	})
}

// isFinal reports whether an op may remain in lowered host code. A cast may yet go when casts are reconciled.
func isFinal(op *ir.Op) bool {
	return op.Is(gpu.Binary) || op.Def().Dialect() == llvm.Dialect || op.Def().Dialect() == builtin.Dialect
}

func eachHostFunction(module *ir.Op, work func(function *ir.Op) error) error {
	var found []*ir.Op
	for op := range module.Children() {
		if op.Is(fn.Func) || op.Is(llvm.Func) || op.Is(builtin.Module) {
			found = append(found, op)
		}
	}
	return ir.Parallel(len(found), func(i int) error {
		if found[i].Is(builtin.Module) {
			return eachHostFunction(found[i], work)
		}
		return work(found[i])
	})
}

// prepare expands the ops that have no pattern into those that have, and reads through the descriptors of earlier passes.
func prepare(function *ir.Op) error {
	var reallocs, views, structured bool
	for op := range function.Walk() {
		switch op.Name() {
		case llvm.ExtractValue:
			if v, _ := llvm.Inserted(op.Operand(0), op.Attr("position")); v != nil {
				ir.Before(op).Replace(op, v)
			}
		case memref.Realloc:
			reallocs = true
		case memref.SubView, memref.ExpandShape, memref.CollapseShape:
			views = true
		default:
			dialect := op.Name().Dialect()
			structured = structured || dialect == "scf" || dialect == "affine"
		}
	}
	var steps []*pass.Pass
	if reallocs {
		steps = append(steps, memreftransforms.ExpandRealloc)
	}
	if reallocs || views {
		steps = append(steps, memreftransforms.ExpandStridedMetadata)
	}
	if reallocs || views || structured {
		steps = append(steps, lower.Pass, transforms.SCFToCF)
	}
	for _, step := range steps {
		defaults, _ := pass.NewOptions(step.Options, nil)
		if err := step.Run(&pass.Context{Options: defaults}, function); err != nil {
			return err
		}
	}
	if body := function.Region(0); body.Entry() != body.Last() {
		rewrite.EraseUnreachable(body)
	}
	return nil
}

func castPatterns() patterns { return patterns{builtin.UnrealizedConversionCast: dropCast} }

// dropCast removes a cast once both its sides have one type.
func dropCast(e emitter, op *ir.Op) error {
	if op.NumOperands() != 1 || op.NumResults() != 1 || e.Operand(0).Type() != e.resultType(op) {
		return rewrite.ErrNoMatch
	}
	return e.replace(op, e.Operand(0))
}

// eraseDead goes backwards, so that it also erases what only dead ops use.
func eraseDead(function *ir.Op) {
	for block := function.Region(0).Last(); block != nil; block = block.Prev() {
		for op := block.Last(); op != nil; {
			before := op.Prev()
			if op.Has(ir.NoEffects) && op.IsDead() {
				op.Erase()
			}
			op = before
		}
	}
}
