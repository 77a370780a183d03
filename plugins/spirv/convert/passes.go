package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine/lower"
	"github.com/outpass-dev/outpass/plugins/core/vector/unroll"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

var (
	index64Option = pass.Option{Name: "use-64bit-index", Kind: pass.Bool, Summary: "Convert index to i64 rather than i32."}
	narrowOption  = pass.Option{Name: "emulate-lt-32-bit-scalar-types", Kind: pass.Bool, Default: "true",
		Summary: "Hold narrow types that the target lacks in 32 bits."}
	floatsOption = pass.Option{Name: "emulate-unsupported-float-types", Kind: pass.Bool, Default: "true",
		Summary: "Hold 8-bit floats in integers."}
	nestOption = pass.Option{Name: "nest-in-gpu-module", Kind: pass.Bool, Summary: "Put each spirv.module inside its gpu.module."}
	boolOption = pass.Option{Name: "bool-num-bits", Kind: pass.Int, Default: "8", Summary: "The width of an i1 in memory; only 8 is supported."}
)

// readOptions reads those of the common options that a pass declares.
func readOptions(c *pass.Context, declared []pass.Option) (options, error) {
	o := defaultOptions()
	for _, option := range declared {
		switch name := option.Name; name {
		case index64Option.Name:
			o.index64 = c.Bool(name)
		case narrowOption.Name:
			o.emulateNarrow = c.Bool(name)
		case floatsOption.Name:
			o.floatsAsBits = c.Bool(name)
		case boolOption.Name:
			if c.Int(name) != boolBits {
				return o, errors.New("an i1 can only be stored in 8 bits")
			}
		}
	}
	return o, nil
}

// Passes returns the conversions to SPIR-V.
func Passes() []*pass.Pass {
	return []*pass.Pass{
		dialectPass("arith", true, lazyTable(arithPatterns), narrowOption, floatsOption),
		dialectPass("cf", false, lazyTable(cfPatterns), narrowOption, floatsOption),
		dialectPass("func", false, lazyTable(funcPatterns), narrowOption, floatsOption, index64Option),
		dialectPass("index", true, lazyTable(indexPatterns), index64Option),
		dialectPass("math", false, lazyTable(mathPatterns)),
		dialectPass("memref", false, lazyTable(memrefPatterns), boolOption, index64Option),
		dialectPass("scf", false, lazyTable(scfPatterns, arithPatterns, funcPatterns, memrefPatterns, indexPatterns)),
		dialectPass("ub", false, lazyTable(ubPatterns)),
		dialectPass("vector", false, lazyTable(vectorPatterns, ubPatterns)),
		{
			Name:    "convert-gpu-to-spirv",
			Summary: "Put beside each gpu.module a spirv.module with its code.",
			On:      "builtin.module",
			Options: []pass.Option{index64Option, nestOption},
			Run:     convertGPUModules,
		},
		{
			Name:    "test-convert-to-spirv",
			Summary: "Convert all dialects that have a conversion to SPIR-V.",
			Options: []pass.Option{
				{Name: "convert-gpu-modules", Kind: pass.Bool, Summary: "Convert only GPU modules, and keep the originals."},
				nestOption,
				{Name: "run-signature-conversion", Kind: pass.Bool, Default: "true", Summary: "Split the large vectors in signatures."},
				{Name: "run-vector-unrolling", Kind: pass.Bool, Default: "true", Summary: "Split the large vectors in function bodies."},
				index64Option,
			},
			Run:      convertEverything,
			Each:     nestConverted,
			UsesEach: func(o pass.Options) bool { return o.Bool("convert-gpu-modules") && o.Bool("nest-in-gpu-module") },
		},
		{
			Name:    "map-memref-spirv-storage-class",
			Summary: "Turn numbered memory spaces into storage classes.",
			Options: []pass.Option{{Name: "client-api", Kind: pass.String, Default: "vulkan", Choices: []string{"vulkan", "opencl"},
				Summary: "Whose numbering to use, where no spirv.target_env says."}},
			Run: func(c *pass.Context, op *ir.Op) error {
				if env := spirv.LookupTargetEnv(op); env != nil {
					return mapStorageClasses(op, env.IsKernel())
				}
				return mapStorageClasses(op, c.String("client-api") == "opencl")
			},
		},
	}
}

// dialectPass converts one dialect. If it is strict, an op of that dialect that stays is an error.
func dialectPass(name string, strict bool, patterns func() table, declared ...pass.Option) *pass.Pass {
	return &pass.Pass{
		Name:    "convert-" + name + "-to-spirv",
		Summary: "Convert the " + name + " dialect to SPIR-V.",
		Options: declared,
		Run: func(c *pass.Context, root *ir.Op) error {
			o, err := readOptions(c, declared)
			if err != nil {
				return err
			}
			return targetFor(spirv.LookupTargetEnvOrDefault(root), o).convert(root, patterns(), func(op *ir.Op) bool {
				return strict && op.Name().Dialect() == name
			})
		},
	}
}

// gpuModules finds the GPU modules at or inside an op, without looking into functions.
func gpuModules(op *ir.Op) (found []*ir.Op) {
	if op.Is(gpu.Module) {
		return []*ir.Op{op}
	}
	if op.Has(ir.SymbolTable) {
		for child := range op.Children() {
			found = append(found, gpuModules(child)...)
		}
	}
	return found
}

// convertEach converts GPU modules in parallel, and then lets place put each result somewhere.
func convertEach(sources []*ir.Op, o options, environment func(*ir.Op) *spirv.TargetEnv, place func(source, module *ir.Op)) error {
	modules := make([]*ir.Op, len(sources))
	err := ir.Parallel(len(sources), func(i int) (err error) {
		modules[i], err = convertModule(sources[i], environment(sources[i]), o)
		return err
	})
	for i := 0; i < len(sources) && err == nil; i++ {
		place(sources[i], modules[i])
	}
	return err
}

// attachedFirst and declaredFirst choose between a GPU module's targets and the environment declared around it.
func attachedFirst(source *ir.Op) *spirv.TargetEnv {
	for _, target := range gpu.Targets(source) {
		if attached := spirv.TargetEnvOf(target); attached != nil {
			return attached
		}
	}
	return spirv.LookupTargetEnvOrDefault(source)
}

func declaredFirst(source *ir.Op) *spirv.TargetEnv {
	if declared := spirv.LookupTargetEnv(source); declared != nil {
		return declared
	}
	return attachedFirst(source)
}

func putInside(source, module *ir.Op) { source.Body().Insert(module, source.Body().First()) }

func putBeside(source, module *ir.Op) { module.MoveBefore(source) }

func indexOptions(c *pass.Context) options {
	o := defaultOptions()
	o.index64 = c.Bool(index64Option.Name)
	return o
}

func convertGPUModules(c *pass.Context, root *ir.Op) error {
	return convertEach(gpuModules(root), indexOptions(c), attachedFirst, func(source, module *ir.Op) {
		if attachedFirst(source).IsKernel() {
			putInside(source, module)
			leaveStubs(source)
		} else if c.Bool(nestOption.Name) {
			putInside(source, module)
		} else {
			putBeside(source, module)
		}
	})
}

func nestConverted(c *pass.Context, op *ir.Op) error {
	return convertEach(gpuModules(op), indexOptions(c), declaredFirst, putInside)
}

var hostPatterns = lazyTable(arithPatterns, indexPatterns, ubPatterns, funcPatterns, scfPatterns, vectorPatterns, memrefPatterns)

func convertEverything(c *pass.Context, root *ir.Op) error {
	sources := slices.DeleteFunc(gpuModules(root), func(op *ir.Op) bool { return op == root })
	if err := convertEach(sources, indexOptions(c), declaredFirst, putBeside); err != nil || c.Bool("convert-gpu-modules") {
		return err
	}
	for _, source := range sources {
		source.Erase()
	}
	err := lower.Affine(root)
	if err == nil && c.Bool("run-signature-conversion") {
		err = unroll.Signatures(root)
	}
	if err == nil && c.Bool("run-vector-unrolling") {
		err = unroll.Bodies(root)
	}
	if err == nil && (c.Bool("run-signature-conversion") || c.Bool("run-vector-unrolling")) {
		// MLIR's unrolling also folds ops and simplifies branches where it has nothing to split.
		err = rewrite.Greedy(root, rewrite.Config{MergeBlocks: true})
	}
	env := spirv.LookupTargetEnvOrDefault(root)
	if err == nil {
		err = mapStorageClasses(root, env.IsKernel())
	}
	if err != nil {
		return err
	}
	return targetFor(env, indexOptions(c)).convert(root, hostPatterns(), nil)
}
