package main

// A job is a command of ours, and MLIR's for the same work if it has one. Both read the file "in".
type job struct {
	name       string
	input      input
	sizes      []int
	before     []string // commands that bring the input into the form that the job reads
	ours, peer string
}

const (
	runnerPipeline = "--test-vulkan-runner-pipeline"
	cleanUp        = "--canonicalize --cse"
	toLLVM         = "--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"
	toSPIRV        = "--pass-pipeline=builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))"
)

func opt(name string, in input, flags string, sizes ...int) job {
	return job{name: name, input: in, sizes: sizes, ours: "outpass opt in -o out " + flags, peer: "mlir-opt in -o out " + flags}
}

func translate(name string, in input, flags string, sizes ...int) job {
	return job{name: name, input: in, sizes: sizes, ours: "outpass translate in -o out " + flags, peer: "mlir-translate in -o out " + flags}
}

func alone(name string, in input, arguments string, sizes ...int) job {
	return job{name: name, input: in, sizes: sizes, ours: "outpass " + arguments}
}

// after makes a job's input pass through outpass first.
func (j job) after(arguments ...string) job {
	for _, step := range arguments {
		j.before = append(j.before, "outpass "+step+" in -o in")
	}
	return j
}

// with builds one of the example plugins for a job.
func (j job) with(plugin string) job {
	j.before = append(j.before, "go build -C $ROOT/examples/plugins/"+plugin+" -trimpath -o $DIR/"+plugin)
	return j
}

func jobs() []job {
	binary := []string{"opt " + runnerPipeline, "translate --extract-gpu-binary"}
	hostRun := job{name: "run, host loops", input: hostLoops, sizes: []int{1, 100, 1000}, ours: "outpass run in",
		before: []string{"outpass opt in -o lowered --convert-vector-to-llvm " + toLLVM},
		peer:   "mlir-runner lowered -O3"}
	all := []job{
		opt("runner pipeline, modules", modules, runnerPipeline, 1, 100, 1000),
		opt("runner pipeline, statements of one kernel", oneHugeKernel, runnerPipeline, 2000, 20000),
		opt("runner pipeline, kernels of one module", kernelsInOneModule, runnerPipeline, 100, 1000),
		alone("vulkan pipeline, modules", modules, "opt in -o out --pipeline vulkan", 1, 100, 1000),
		opt("print, modules", modules, "", 1, 100, 1000),
		opt("canonicalize and cse, modules", modules, cleanUp, 1, 100, 1000),
		opt("write bytecode, modules", modules, "--emit-bytecode", 100, 1000),
		opt("read bytecode, modules", modules, "", 100, 1000).after("opt --emit-bytecode"),
		opt("print with locations, modules", modules, "--mlir-print-debuginfo", 100, 1000).after("opt --mlir-print-debuginfo"),
		opt("print, distinct affine maps", affineMaps, "", 5000, 50000).after("opt"),
		opt("canonicalize, parts of a split input", splitParts, "--split-input-file --canonicalize", 200, 2000),
		opt("gpu to SPIR-V, modules", modules, toSPIRV, 100, 1000),
		opt("arith to SPIR-V, functions", deviceFunctions, "--convert-arith-to-spirv", 100, 1000),
		opt("memref to SPIR-V, functions", deviceFunctions, "--convert-memref-to-spirv", 100, 1000),
		opt("scf to SPIR-V, functions", deviceFunctions, "--convert-scf-to-spirv", 100, 1000),
		opt("scf to cf, functions", hostFunctions, "--convert-scf-to-cf", 100, 1000),
		opt("arith to LLVM, functions", hostFunctions, "--convert-arith-to-llvm", 100, 1000),
		opt("memref to LLVM, functions", hostFunctions, "--finalize-memref-to-llvm", 100, 1000),
		opt("all to LLVM, functions", hostFunctions, toLLVM, 1, 100, 1000),
		translate("export LLVM IR, functions", hostFunctions, "--mlir-to-llvmir", 1, 100, 1000).after("opt " + toLLVM),
		translate("read SPIR-V, kernels", kernelsInOneModule, "--deserialize-spirv", 1, 100, 1000).after(binary...),
		translate("write SPIR-V, kernels", kernelsInOneModule, "--no-implicit-module --serialize-spirv", 1, 100, 1000).
			after(append(binary, "translate --deserialize-spirv")...),
		hostRun,
		alone("run, launches", launches(false), "run in --backend vulkan", 1, 1000, 10000),
		alone("run, launches with copies", launches(true), "run in --backend vulkan", 100, 1000),
		alone("run on the reference backend, launches", launches(false), "run in --backend reference", 1, 100, 1000),
		alone("check, launches", launches(false), "check in", 1, 10, 100),
		alone("sandboxed pass, modules", modules, "opt in -o out --plugin ./unroll --unroll-kernel-loops=max-ops=0", 1, 100, 1000).with("unroll"),
		alone("third-party dialect, ops", fixedPoint, "opt in -o out --plugin ./fixed --canonicalize --convert-fixed-to-arith", 10, 1000, 10000).with("fixed"),
		{name: "Go API, calls", input: scaling, sizes: []int{1, 1000, 10000}, ours: "$SELF -call=$SIZE in"},
	}
	for _, shape := range []struct {
		name  string
		input input
		size  int
	}{
		{"statements of one function", oneHugeFunction, 50000},
		{"small functions", smallFunctions, 50000},
		{"nested regions", deepNesting, 10000},
		{"blocks", manyBlocks, 10000},
		{"uses of one value", manyUses, 100000},
		{"MB of one constant", denseMegabytes, 100},
	} {
		all = append(all,
			opt("print, "+shape.name, shape.input, "", shape.size/10, shape.size),
			opt("canonicalize and cse, "+shape.name, shape.input, cleanUp, shape.size/10, shape.size),
			opt("all to LLVM, "+shape.name, shape.input, toLLVM, shape.size/10, shape.size))
	}
	return all
}
