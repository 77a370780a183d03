package gpu

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the gpu dialect, without the ops that call sparse libraries.
var Dialect = &ir.Dialect{
	Name: "gpu", Summary: "Kernels, their launches, and device memory.", Partial: true,
	Ops: func() []ir.OpDef {
		return slices.Concat(structureOps(), hostOps(), queryOps(), threadOps(), matrixOps())
	},
	Types:      types,
	Attrs:      func() []ir.TermDef { return slices.Concat(enumAttrs(), objectAttrs()) },
	VerifyAttr: verifyDiscardable,
}

const asyncFormat = "custom<Async>(type($asyncToken), $asyncDependencies) "

func tokenRule() *ir.TypeRule { return dialect.Exactly("a !gpu.async.token", TokenType()) }

// waiting puts the dependencies in front of an op's other operands.
func waiting(operands ...ir.ValueDef) []ir.ValueDef {
	return append(dialect.Values(dialect.Variadic(Dependencies, tokenRule())), operands...)
}

// signalling puts the token behind an op's other results.
func signalling(results ...ir.ValueDef) []ir.ValueDef {
	return append(results, dialect.Optional(Token, tokenRule()))
}

func launchOperands(size *ir.TypeRule, more ...ir.ValueDef) []ir.ValueDef {
	operands := waiting(dialect.One(gridSizes[X], size))
	for _, name := range slices.Concat(gridSizes[Y:], blockSizes[:]) {
		operands = append(operands, dialect.SameAs(name, gridSizes[X]))
	}
	for _, name := range clusterSizes {
		operands = append(operands, dialect.Optional(name, size))
	}
	return append(append(operands, dialect.Optional(sharedSize, dialect.I32)), more...)
}

func nonEmptyArray(elem *ir.AttrRule) *ir.AttrRule {
	return dialect.AttrWhere(dialect.ArrayOf(elem), "an array with at least one member, each "+elem.Summary,
		func(a *ir.Attr) bool { return a.Len() > 0 })
}

func threeSizes() *ir.AttrRule {
	return dialect.AttrWhere(dialect.DenseI32Array, "an array<i32> of three sizes", func(a *ir.Attr) bool { return a.Len() == 3 })
}

func structureOps() []ir.OpDef {
	name := dialect.Attr(ir.SymName, dialect.SymbolName)
	handler := dialect.OptionalAttr(HandlerName, dialect.AttrWhere(nil, "a handler, such as #gpu.select_object",
		func(a *ir.Attr) bool { return a.Is(selectAttr) || isForeign(a) }))
	return []ir.OpDef{{
		Name: Module, Summary: "Holds the code that runs on a device.",
		Attrs:   dialect.Attrs(name, dialect.OptionalAttr(TargetsName, nonEmptyArray(targetRule())), handler),
		Regions: dialect.Body("bodyRegion"),
		Traits:  ir.Isolated | ir.Symbol | ir.SymbolTable | ir.SingleBlock | ir.NoTerminator | ir.NoRegionArguments | ir.GraphRegions,
		Format:  "$sym_name ('<' $offloadingHandler^ '>')? ($targets^)? attr-dict-with-keyword $bodyRegion",
	}, {
		Name: Binary, Summary: "A gpu.module after it was compiled.",
		Attrs:  dialect.Attrs(name, handler, dialect.Attr("objects", nonEmptyArray(dialect.AttrNamed(objectAttr)))),
		Traits: ir.Symbol,
		Format: "$sym_name custom<Handler>($offloadingHandler) attr-dict $objects",
		Syntax: &asm.OpSyntax{Directives: asm.Directives{"Handler": {Parse: parseHandler, Print: printHandler}}},
	}, {
		Name: Func, Summary: "A kernel, or a function that kernels call.",
		Attrs: dialect.FunctionAttrs(dialect.Function,
			dialect.OptionalAttr(workgroupAttrsName, dialect.DictArray), dialect.OptionalAttr(privateAttrsName, dialect.DictArray),
			dialect.OptionalAttr(KnownBlockSizeName, threeSizes()), dialect.OptionalAttr(KnownGridSizeName, threeSizes()),
			dialect.OptionalAttr(KnownClusterSizeName, threeSizes())),
		Regions: dialect.Body("body"),
		Traits:  dialect.FunctionTraits | ir.AffineScope, Parents: []ir.OpName{Module},
		Syntax: &asm.OpSyntax{Parse: parseFunc, Print: printFunc},
		Verify: verifyFunc,
	}, {
		Name: Return, Summary: "Leaves a gpu.func with its results.",
		Operands: dialect.Values(dialect.Variadic("operands", nil)),
		Traits:   ir.Pure | ir.Terminator, Parents: []ir.OpName{Func},
		Format: "attr-dict ($operands^ ':' type($operands))?",
		Verify: func(op *ir.Op) error {
			return dialect.VerifyTypes(op, "operands", op.Operands(), dialect.Signature(op.Parent()).Results())
		},
	}, {
		Name: Launch, Summary: "Runs its body on a device, once for each thread of each block of a grid.",
		Operands: launchOperands(dialect.Index), Results: signalling(),
		Attrs:   dialect.Attrs(dialect.OptionalAttr("module", dialect.FlatSymbolRef), dialect.OptionalAttr("function", dialect.FlatSymbolRef)),
		Regions: dialect.Body("body"),
		Traits:  ir.AffineScope | ir.AllocationScope | ir.RecursiveEffects,
		Syntax:  &asm.OpSyntax{Parse: parseLaunch, Print: printLaunch},
		Verify:  verifyLaunch, VerifyRegions: verifyLaunchExits,
		Canonicalize: dialect.Patterns(zeroLoneIDs),
	}, {
		Name: Terminator, Summary: "Ends the body of a gpu.launch.",
		Traits: ir.Pure | ir.Terminator, Parents: []ir.OpName{Launch}, Format: "attr-dict",
	}, {
		Name: LaunchFunc, Summary: "Runs a kernel on a device, once for each thread of each block of a grid.",
		Operands: launchOperands(dialect.AnyOf(dialect.Index, dialect.I32, dialect.I64),
			dialect.Variadic(kernelOperands, nil), dialect.Optional("asyncObject", nil)),
		Results: signalling(), Attrs: dialect.Attrs(dialect.Attr("kernel", dialect.SymbolRef)),
		Syntax: &asm.OpSyntax{Parse: parseLaunchFunc, Print: printLaunchFunc},
		Verify: verifyLaunchFunc, VerifySymbols: verifyLaunchedKernel,
	}}
}

func hostOps() []ir.OpDef {
	async := &asm.OpSyntax{Directives: asm.Directives{"Async": asyncDirective()}}
	buffer := func(name string, effects ir.Effect) ir.ValueDef {
		return dialect.WithEffects(dialect.One(name, dialect.MemRef), effects)
	}
	unranked := dialect.Values(dialect.One("value", dialect.TypeWhere("an unranked memref",
		func(t *ir.Type) bool { return t.Kind() == ir.UnrankedMemRefKind })))
	return []ir.OpDef{{
		Name: Wait, Summary: "Blocks the host until tokens are ready, or joins them into one.",
		Operands: waiting(), Results: signalling(),
		Format: asyncFormat + "attr-dict", Syntax: async,
		Canonicalize: dialect.Patterns(dropReadyTokens, dropIdleWait),
	}, {
		Name: Alloc, Summary: "Allocates device memory.",
		Operands: waiting(dialect.Variadic("dynamicSizes", dialect.Index), dialect.Variadic("symbolOperands", dialect.Index)),
		Results:  signalling(buffer("memref", ir.Allocates)), Attrs: dialect.Attrs(dialect.Flag("hostShared")),
		Format: asyncFormat + "(' ' 'host_shared' $hostShared^)? ' ' '(' $dynamicSizes ')' ('' '[' $symbolOperands^ ']')? " +
			"attr-dict ':' type($memref)",
		Syntax: async, ResultName: dialect.ResultsNamedAsDeclared,
		Verify: verifyAlloc, Canonicalize: dialect.Patterns(forwardAllocSizes),
	}, {
		Name: Dealloc, Summary: "Frees device memory.",
		Operands: waiting(buffer("memref", ir.Frees)), Results: signalling(),
		Format: asyncFormat + "$memref attr-dict ':' type($memref)", Syntax: async,
	}, {
		Name: Memcpy, Summary: "Copies one memref to another, each on the host or on the device.",
		Operands: waiting(buffer("dst", ir.Writes), buffer("src", ir.Reads)), Results: signalling(),
		Format: asyncFormat + "$dst ',' $src ':' type($dst) ',' type($src) attr-dict", Syntax: async,
		Verify: verifyMemcpy, Fold: memref.SkipCast, Canonicalize: dialect.Patterns(dropUnreadCopy),
	}, {
		Name: Memset, Summary: "Sets each element of a memref to a value.",
		Operands: waiting(buffer("dst", ir.Writes), dialect.One("value", nil)), Results: signalling(),
		Format: asyncFormat + "$dst ',' $value ':' type($dst) ',' type($value) attr-dict", Syntax: async,
		Verify: func(op *ir.Op) error { return verifySameElements(op, "value") }, Fold: memref.SkipCast,
	}, {
		Name: HostRegister, Summary: "Lets the device reach host memory.",
		Operands: unranked, Format: "$value attr-dict ':' type($value)",
	}, {
		Name: HostUnregister, Summary: "Undoes a gpu.host_register.",
		Operands: unranked, Format: "$value attr-dict ':' type($value)",
	}, {
		Name: SetDefaultDevice, Summary: "Chooses the device for the ops that follow.",
		Operands: dialect.Values(dialect.One("devIndex", dialect.I32)), Effects: ir.Writes, Format: "attr-dict $devIndex",
	}}
}

func queryOps() []ir.OpDef {
	const bound = "('upper_bound' $upper_bound^)? attr-dict"
	query := func(name ir.OpName, summary, format string) ir.OpDef {
		return ir.OpDef{Name: name, Summary: summary, Results: dialect.Values(dialect.One("result", dialect.Index)),
			Attrs: dialect.Attrs(dialect.OptionalAttr("upper_bound", dialect.IndexAttr)), Traits: ir.Pure, Format: format}
	}
	along := func(name ir.OpName, summary string) ir.OpDef {
		def, stem := query(name, summary, "$dimension "+bound), string(name[len("gpu."):])
		names := [...]string{stem + "_x", stem + "_y", stem + "_z"}
		def.Attrs = append(def.Attrs, dialect.Attr("dimension", dialect.AttrNamed(dimensionAttr)))
		def.ResultName = func(op *ir.Op, _ int) string { return names[DimensionOf(op)] }
		return def
	}
	const typed = bound + " ':' type($result)"
	return []ir.OpDef{
		along(ThreadID, "The thread's place in its block."),
		along(BlockID, "The block's place in the grid."),
		along(BlockDim, "The number of threads in a block."),
		along(GridDim, "The number of blocks in the grid."),
		along(GlobalID, "The thread's place in the grid."),
		along(ClusterID, "The cluster's place in the grid."),
		along(ClusterDim, "The number of clusters in the grid."),
		along(ClusterBlockID, "The block's place in its cluster."),
		along(ClusterDimBlocks, "The number of blocks in a cluster."),
		query(LaneID, "The thread's place in its subgroup.", bound),
		query(SubgroupID, "The subgroup's place in its block.", typed),
		query(NumSubgroups, "The number of subgroups in a block.", typed),
		query(SubgroupSize, "The number of threads in a subgroup.", typed),
	}
}

func numberRule() *ir.TypeRule { return dialect.AnyOf(dialect.Signless, dialect.Float) }

func threadOps() []ir.OpDef {
	number := numberRule()
	lanes := dialect.One("value", dialect.TypeWhere("a signless integer, a float, or a fixed 1-D vector of them", func(t *ir.Type) bool {
		return number.Allows(t) || t.IsVector() && t.Rank() == 1 && !t.IsScalable() && number.Allows(t.Elem())
	}))
	exchanged := func(name string) []ir.ValueDef {
		return dialect.Values(dialect.SameAs(name, "value"), dialect.One("valid", dialect.I1))
	}
	result := dialect.Values(dialect.SameAs("result", "value"))
	reduction := &asm.OpSyntax{Directives: asm.Directives{"Reduction": {Parse: parseReduction, Print: printReduction}}}
	const reduceFormat = "custom<Reduction>($op) $value ('uniform' $uniform^)? "
	powerOfTwo := dialect.AttrWhere(dialect.I32Attr, "an i32 that is a power of two", func(a *ir.Attr) bool {
		return a.Bits() != 0 && a.Bits()&(a.Bits()-1) == 0
	})
	return []ir.OpDef{{
		Name: Barrier, Summary: "Waits for all threads of the block, and lets them see each other's writes.",
		Format: "attr-dict", Canonicalize: dialect.Patterns(dropRepeatedBarrier),
	}, {
		Name: Printf, Summary: "Prints numbers from a kernel, as C's printf does.",
		Operands: dialect.Values(dialect.Variadic("args", dialect.TypeWhere("an integer, index or a float", (*ir.Type).IsScalar))),
		Attrs:    dialect.Attrs(dialect.Attr("format", dialect.StringAttr)), Effects: ir.Writes,
		Format: "$format attr-dict (',' $args^ ':' type($args))?",
	}, {
		Name: DynamicSharedMemory, Summary: "The workgroup memory whose size the launch gives.",
		Results: dialect.Values(dialect.One("resultMemref", dialect.TypeWhere("memref<?xi8, #gpu.address_space<workgroup>>", isSharedBytes))),
		Traits:  ir.Pure, Format: "attr-dict ':' type($resultMemref)",
	}, {
		Name: AllReduce, Summary: "Combines a value of each thread of the block, and gives all of them the result.",
		Operands: dialect.Values(dialect.One("value", number)), Results: result,
		Attrs:   dialect.Attrs(dialect.OptionalAttr("op", dialect.AttrNamed(reductionAttr)), dialect.Flag(uniformName)),
		Regions: dialect.Regions("body"), Traits: ir.Isolated,
		Format: reduceFormat + "$body attr-dict ':' functional-type(operands, results)", Syntax: reduction,
		VerifyRegions: verifyAllReduce, Fold: markUniform,
	}, {
		Name: SubgroupReduce, Summary: "Combines a value of each thread of the subgroup, or of each cluster of its lanes.",
		Operands: dialect.Values(lanes), Results: result,
		Attrs: dialect.Attrs(dialect.Attr("op", dialect.AttrNamed(reductionAttr)), dialect.Flag(uniformName),
			dialect.OptionalAttr("cluster_size", powerOfTwo), dialect.DefaultAttr("cluster_stride", powerOfTwo, ir.I32Attr(1))),
		Format: reduceFormat + "('cluster' '(' 'size' '=' $cluster_size^ (',' 'stride' '=' $cluster_stride^)? ')')? " +
			"attr-dict ':' functional-type(operands, results)",
		Syntax: reduction, Verify: verifySubgroupReduce, Fold: dialect.Folds(foldLoneLane, markUniform),
	}, {
		Name: SubgroupBroadcast, Summary: "Gives each thread of the subgroup the value of one of them.",
		Operands: dialect.Values(dialect.One("src", nil), dialect.Optional("lane", dialect.I32)),
		Results:  dialect.Values(dialect.SameAs("result", "src")),
		Attrs:    dialect.Attrs(dialect.Attr("broadcast_type", dialect.AttrNamed(broadcastAttr))),
		Traits:   ir.NoEffects | ir.Elementwise,
		Format:   "$src ',' $broadcast_type ($lane^)? attr-dict ':' type($result)",
		Verify:   verifyBroadcast, Fold: foldBroadcast,
		Interfaces: []ir.Interface{dialect.SpeculatableIf(func(op *ir.Op) bool { return op.Named("lane") != nil })},
	}, {
		Name: Shuffle, Summary: "Reads a value from another thread of the subgroup.",
		Operands: dialect.Values(lanes, dialect.One("offset", dialect.I32), dialect.One("width", dialect.I32)),
		Results:  exchanged("shuffleResult"), Attrs: dialect.Attrs(dialect.Attr("mode", dialect.AttrNamed(shuffleAttr))),
		Traits: ir.Pure, ResultName: dialect.ResultsNamedAsDeclared,
		Format: "$mode $value ',' $offset ',' $width attr-dict ':' type($value)",
	}, {
		Name: Rotate, Summary: "Reads a value from the thread a fixed number of lanes further on, wrapping around.",
		Operands: dialect.Values(lanes), Results: exchanged("rotateResult"),
		Attrs:  dialect.Attrs(dialect.Attr("offset", dialect.I32Attr), dialect.Attr("width", powerOfTwo)),
		Traits: ir.Pure, ResultName: dialect.ResultsNamedAsDeclared,
		Format: "$value ',' $offset ',' $width attr-dict ':' type($value)",
		Verify: verifyRotate,
	}, {
		Name: WarpExecuteOnLane0, Summary: "Runs its body on one lane, with vectors that the subgroup holds in pieces.",
		Operands: dialect.Values(dialect.One("laneid", dialect.Index), dialect.Variadic("args", nil)),
		Results:  dialect.Values(dialect.Variadic("results", nil)),
		Attrs:    dialect.Attrs(dialect.Attr("warp_size", dialect.I64Attr)), Regions: dialect.Body("warpRegion"),
		Traits: ir.SingleBlock | ir.RecursiveEffects, ImplicitTerminator: Yield,
		Syntax: &asm.OpSyntax{Parse: parseWarp, Print: printWarp}, VerifyRegions: verifyWarp,
	}, {
		Name: Yield, Summary: "Hands values to the op around it.",
		Operands: dialect.Values(dialect.Variadic("values", nil)), Traits: ir.Pure | ir.Terminator | ir.ReturnLike,
		Format: "attr-dict ($values^ ':' type($values))?",
	}}
}

func matrixOps() []ir.OpDef {
	matrixOf := func(summary string, accepts func(*ir.Type) bool) *ir.TypeRule {
		return dialect.TypeWhere("a !gpu.mma_matrix"+summary, func(t *ir.Type) bool { return t.Is(MatrixTypeName) && accepts(matrixElem(t)) })
	}
	matrix := matrixOf("", func(*ir.Type) bool { return true })
	factor := matrixOf(" of si8, ui8, f16, f32 or f64", func(t *ir.Type) bool { return isSignedByte(t) || isMatrixFloat(t) })
	sum := matrixOf(" of i32, f16, f32 or f64", func(t *ir.Type) bool { return t == ir.I32 || isMatrixFloat(t) })
	memory := dialect.TypeWhere("a memref of i8, i32, f16, f32 or f64, or of 1-D vectors of them", isMatrixMemory)
	indices, result := dialect.Variadic("indices", dialect.Index), dialect.Values(dialect.One("res", matrix))
	access := dialect.Attrs(dialect.Attr("leadDimension", dialect.IndexAttr), dialect.Flag("transpose"))
	element := func(name, of string, rule *ir.TypeRule) ir.ValueDef {
		def := dialect.Derived(name, of, matrixElem)
		def.Type = rule
		return def
	}
	return []ir.OpDef{{
		Name: MMALoad, Summary: "Loads a matrix with the whole subgroup.",
		Operands: dialect.Values(dialect.WithEffects(dialect.One("srcMemref", memory), ir.Reads), indices),
		Results:  result, Attrs: access,
		Format: "$srcMemref '[' $indices ']' attr-dict ':' type($srcMemref) '->' type($res)",
		Verify: func(op *ir.Op) error { return verifyRows(op, op.Operand(0).Type()) },
	}, {
		Name: MMAStore, Summary: "Stores a matrix with the whole subgroup.",
		Operands: dialect.Values(dialect.One("src", matrix), dialect.WithEffects(dialect.One("dstMemref", memory), ir.Writes), indices),
		Attrs:    access,
		Format:   "$src ',' $dstMemref '[' $indices ']' attr-dict ':' type($src) ',' type($dstMemref)",
		Verify:   verifyMatrixStore,
	}, {
		Name: MMACompute, Summary: "Computes C + A * B with the whole subgroup.",
		Operands: dialect.Values(dialect.One("opA", factor), dialect.One("opB", factor), dialect.One("opC", sum)),
		Results:  dialect.Values(dialect.SameAs("res", "opC")),
		Attrs:    dialect.Attrs(dialect.Flag("a_transpose"), dialect.Flag("b_transpose")), Traits: ir.Pure,
		Format: "$opA ',' $opB ',' $opC attr-dict ':' type($opA) ',' type($opB) '->' type($res)",
		Verify: verifyProduct,
	}, {
		Name: MMAConstant, Summary: "A matrix whose elements are all one value.",
		Operands: dialect.Values(element("value", "res", nil)), Results: result, Traits: ir.Pure,
		Format: "$value attr-dict ':' type($res)",
	}, {
		Name: MMAExtract, Summary: "Reads one of the thread's own elements of a matrix.",
		Operands: dialect.Values(dialect.One("matrix", matrix), indices),
		Results:  dialect.Values(element("res", "matrix", numberRule())), Traits: ir.Pure,
		Format: "$matrix '[' $indices ']' attr-dict ':' type($matrix) '->' type($res)",
	}, {
		Name: MMAInsert, Summary: "Replaces one of the thread's own elements of a matrix.",
		Operands: dialect.Values(element("value", "matrix", numberRule()), dialect.One("matrix", matrix), indices),
		Results:  result, Traits: ir.Pure,
		Format: "$value ',' $matrix '[' $indices ']' attr-dict ':' type($value) ',' type($matrix) '->' type($res)",
	}, {
		Name: MMAElementwise, Summary: "Applies an operation to each element of matrices.",
		Operands: dialect.Values(dialect.Variadic("args", matrix)), Results: result,
		Attrs: dialect.Attrs(dialect.Attr("opType", dialect.AttrNamed(elementwiseAttr))), Traits: ir.Pure,
		Format: "$opType $args attr-dict ':' functional-type($args, $res)",
		Verify: verifyElementwise,
	}}
}
