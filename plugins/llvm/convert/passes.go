package convert

import (
	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/gpu/dlti"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Passes returns every pass of the package.
func Passes() []*pass.Pass {
	return []*pass.Pass{
		ofDialect("arith", "", arithPatterns), ofDialect("cf", builtin.Module, cfPatterns),
		ofDialect("index", "", indexPatterns), ofDialect("ub", "", ubPatterns),
		Func, Math, Vector, MemRef, All, Host, RequestCWrappers, SetDataLayout, ReconcileCasts,
	}
}

// Sources returns the dialects that the passes convert from.
func Sources() []*ir.Dialect {
	return []*ir.Dialect{affine.Dialect, arith.Dialect, cf.Dialect, dlti.Dialect, fn.Dialect, gpu.Dialect, index.Dialect, math.Dialect, memref.Dialect,
		scf.Dialect, ub.Dialect, vector.Dialect}
}

var indexWidth = pass.Option{Name: "index-bitwidth", Kind: pass.Int, Summary: "The width of index. 0 means 64."}

// widthFor returns the width of index that the option gives, or else the data layout of a module or of one around it.
func widthFor(c *pass.Context, module *ir.Op) int {
	width := c.Int(indexWidth.Name)
	for ; width == 0 && module != nil; module = module.Parent() {
		width = dlti.IndexWidth(module)
	}
	return width
}

func ofDialect(name string, on ir.OpName, set func() patterns) *pass.Pass {
	return &pass.Pass{
		Name: "convert-" + name + "-to-llvm", Summary: "Converts the " + name + " dialect to the llvm dialect.", On: on,
		Options: []pass.Option{indexWidth},
		Run: func(c *pass.Context, op *ir.Op) error {
			return options{indexWidth: c.Int(indexWidth.Name)}.lower(op, set())
		},
	}
}

// Func converts functions, calls and returns.
var Func = &pass.Pass{
	Name: "convert-func-to-llvm", Summary: "Converts the func dialect to the llvm dialect.", On: builtin.Module,
	Options: []pass.Option{indexWidth,
		{Name: "use-bare-ptr-memref-call-conv", Kind: pass.Bool, Summary: "Pass each memref as one pointer. All must have a static shape and layout."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		return options{indexWidth: widthFor(c, op), barePointers: c.Bool("use-bare-ptr-memref-call-conv")}.lower(op, funcPatterns())
	},
}

// Math converts the math ops that need no library.
var Math = &pass.Pass{
	Name: "convert-math-to-llvm", Summary: "Converts math ops to LLVM's intrinsics.",
	Options: []pass.Option{{Name: "approximate-log1p", Kind: pass.Bool, Default: "true", Summary: "Compute log1p(x) as log(1 + x)."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		return options{}.lower(op, mathPatterns(c.Bool("approximate-log1p")))
	},
}

// Vector converts the vector dialect.
var Vector = &pass.Pass{
	Name: "convert-vector-to-llvm", Summary: "Converts the vector dialect to the llvm dialect.",
	Options: []pass.Option{
		{Name: "reassociate-fp-reductions", Kind: pass.Bool, Summary: "Let LLVM reorder reductions of floats."},
		{Name: "use-vector-alignment", Kind: pass.Bool, Summary: "Take accesses to be aligned as the vector is, not as its elements are."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		return options{reassociate: c.Bool("reassociate-fp-reductions"), vectorAlignment: c.Bool("use-vector-alignment")}.lower(op, vectorPatterns())
	},
}

// MemRef converts the memref ops that remain after expand-strided-metadata.
var MemRef = &pass.Pass{
	Name: "finalize-memref-to-llvm", Summary: "Converts memref ops, but for subviews, expansions and collapses, to the llvm dialect.", On: builtin.Module,
	Options: []pass.Option{indexWidth,
		{Name: "use-aligned-alloc", Kind: pass.Bool, Summary: "Allocate with aligned_alloc, not malloc."},
		{Name: "use-generic-functions", Kind: pass.Bool, Summary: "Call _mlir_memref_to_llvm_alloc and its kin, not the C library."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		return options{indexWidth: widthFor(c, op), alignedAlloc: c.Bool("use-aligned-alloc"),
			genericFunctions: c.Bool("use-generic-functions")}.lower(op, memrefPatterns())
	},
}

var dialectNames = []string{"arith", "cf", "func", "index", "math", "memref", "ub", "vector"}

// All converts several dialects at once.
var All = &pass.Pass{
	Name: "convert-to-llvm", Summary: "Converts arith, cf, func, index, math, memref, ub and vector to the llvm dialect in one walk.",
	Options: []pass.Option{
		{Name: "filter-dialects", Kind: pass.StringList, Choices: dialectNames, Summary: "Convert only these dialects."},
		{Name: "dynamic", Kind: pass.Bool, Summary: "Accepted as in MLIR. No attribute here changes the conversion."},
		{Name: "allow-pattern-rollback", Kind: pass.Bool, Default: "true", Summary: "Accepted as in MLIR. No pattern here needs to be rolled back."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		names := c.Strings("filter-dialects")
		if len(names) == 0 {
			names = dialectNames
		}
		known := map[string][]patterns{"arith": {arithPatterns()}, "cf": {cfPatterns()}, "func": {funcPatterns()}, "index": {indexPatterns()},
			"math":   {mathPatterns(true), libmPatterns()},
			"memref": {memrefPatterns(), castPatterns()}, "ub": {ubPatterns()}, "vector": {vectorPatterns()}}
		var sets []patterns
		for _, name := range names {
			sets = append(sets, known[name]...)
		}
		return options{}.lower(op, sets...)
	},
}

// Host converts all host code.
var Host = &pass.Pass{
	Name: "gpu-to-llvm", Summary: "Converts all host code to the llvm dialect, with calls of the mgpu* runtime for gpu ops.", On: builtin.Module,
	Options: []pass.Option{
		{Name: "use-bare-pointers-for-host", Kind: pass.Bool, Summary: "Pass each memref to a host function as one pointer."},
		{Name: "use-bare-pointers-for-kernels", Kind: pass.Bool, Summary: "Pass each memref to a kernel as one pointer."},
		{Name: "intersperse-sizes-for-kernels", Kind: pass.Bool, Summary: "Follow each such pointer with the memref's size in bytes."},
		{Name: "complete", Kind: pass.Bool, Summary: "Fail, with the reason, at an op that cannot be converted. Otherwise it stays."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		return options{barePointers: c.Bool("use-bare-pointers-for-host"), bareKernels: c.Bool("use-bare-pointers-for-kernels"),
			kernelSizes: c.Bool("intersperse-sizes-for-kernels"), complete: c.Bool("complete")}.lowerHost(op)
	},
}

// RequestCWrappers marks a function for a C interface.
var RequestCWrappers = &pass.Pass{
	Name: "llvm-request-c-wrappers", Summary: "Asks the conversion of each function for a C interface, _mlir_ciface_NAME.", On: fn.Func,
	Run: func(_ *pass.Context, op *ir.Op) error {
		op.SetAttr(llvm.EmitCInterface, ir.Unit)
		return nil
	},
}

// SetDataLayout records LLVM's data layout on a module.
var SetDataLayout = &pass.Pass{
	Name: "set-llvm-module-datalayout", Summary: "Gives a module a data layout for LLVM.", On: builtin.Module,
	Options: []pass.Option{{Name: "data-layout", Kind: pass.String, Summary: "The layout, in LLVM's syntax."}},
	Run: func(c *pass.Context, op *ir.Op) error {
		op.SetAttr(llvm.DataLayout, ir.StringAttr(c.String("data-layout")))
		return nil
	},
}

// ReconcileCasts removes what partial conversions leave between them.
var ReconcileCasts = &pass.Pass{
	Name: "reconcile-unrealized-casts", Summary: "Removes the casts between partial conversions that undo one another or are unused.",
	Run: func(_ *pass.Context, op *ir.Op) error { return reconcile(op) },
}
