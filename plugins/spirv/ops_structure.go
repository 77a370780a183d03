package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func structureOps(t *table) {
	linkage := dialect.OptionalAttr("linkage_attributes", dialect.AttrNamed(LinkageName))
	t.add(ir.OpDef{
		Name: Module, Summary: "A unit that becomes one SPIR-V binary.",
		Attrs: dialect.Attrs(enumAttr[spec.AddressingModel]("addressing_model"), enumAttr[spec.MemoryModel]("memory_model"),
			dialect.OptionalAttr("vce_triple", dialect.AttrNamed(VCEName)), dialect.OptionalAttr(ir.SymName, dialect.SymbolName)),
		Regions:       dialect.Regions("body"),
		Traits:        ir.Isolated | ir.Symbol | ir.SymbolTable | ir.SingleBlock | ir.NoTerminator | ir.NoRegionArguments,
		VerifyRegions: verifyModule,
		Syntax:        &asm.OpSyntax{Parse: parseModule, Print: printModule},
	}, ir.OpDef{
		Name: Func, Summary: "A function with at most one result.",
		Attrs:   dialect.FunctionAttrs(dialect.Function, dialect.Attr(ir.SymName, dialect.SymbolName), enumAttr[spec.FunctionControl]("function_control"), linkage),
		Regions: dialect.Regions("body"),
		Traits:  dialect.FunctionTraits,
		Verify:  checks(inModule, verifyFunc),
		Syntax:  &asm.OpSyntax{Parse: parseFunc, Print: printFunc},
	}, ir.OpDef{
		Name: GlobalVariable, Summary: "A variable of the module.",
		Attrs: dialect.Attrs(dialect.Attr("type", dialect.TypeAttrOf(pointer)), dialect.Attr(ir.SymName, dialect.SymbolName), dialect.OptionalAttr("initializer", dialect.FlatSymbolRef),
			dialect.OptionalAttr("location", dialect.I32Attr), dialect.OptionalAttr("binding", dialect.I32Attr), dialect.OptionalAttr("descriptor_set", dialect.I32Attr),
			dialect.OptionalAttr("built_in", dialect.StringAttr), linkage),
		Traits:        ir.Symbol,
		Verify:        checks(inModule, verifyGlobal),
		VerifySymbols: verifyInitializer,
		Syntax:        &asm.OpSyntax{Parse: parseGlobal, Print: printGlobal},
	}, ir.OpDef{
		Name: AddressOf, Summary: "A pointer to a global variable.",
		Attrs: dialect.Attrs(dialect.Attr("variable", dialect.FlatSymbolRef)), Results: dialect.Values(dialect.One("pointer", pointer)),
		Traits:        ir.Pure,
		Format:        "$variable attr-dict ':' type($pointer)",
		ResultName:    func(op *ir.Op, _ int) string { return op.Attr("variable").Text() + "_addr" },
		Verify:        inFunction,
		VerifySymbols: refersTo("variable", "a spirv.GlobalVariable", GlobalVariable),
	}, ir.OpDef{
		Name: EntryPoint, Summary: "Makes a function an entry point, and lists the variables of its interface.",
		Attrs:         dialect.Attrs(enumAttr[spec.ExecutionModel]("execution_model"), dialect.Attr("fn", dialect.FlatSymbolRef), dialect.Attr("interface", dialect.ArrayOf(dialect.SymbolRef))),
		Verify:        inModule,
		VerifySymbols: verifyEntryPoint,
		Format:        "custom<Model>($execution_model) $fn '' custom<Interface>($interface) attr-dict",
		Syntax:        entryPointSyntax(),
	}, ir.OpDef{
		Name: ExecutionMode, Summary: "Sets a mode of an entry point, such as the size of its workgroups.",
		Attrs:  dialect.Attrs(dialect.Attr("fn", dialect.FlatSymbolRef), enumAttr[spec.ExecutionMode]("execution_mode"), dialect.Attr("values", dialect.I32Array)),
		Verify: inModule,
		Format: "$fn custom<Mode>($execution_mode) '' custom<Values>($values) attr-dict",
		Syntax: executionModeSyntax(),
	})
}

func inModule(op *ir.Op) error {
	if !op.Parent().Has(ir.SymbolTable) {
		return op.Errorf("must stand directly inside a module")
	}
	return nil
}

// enclosingFunction returns the function around an op, or nil if a module comes first.
func enclosingFunction(op *ir.Op) *ir.Op {
	for op = op.Parent(); op != nil && !op.Has(ir.SymbolTable); op = op.Parent() {
		if op.Has(ir.FunctionLike) {
			return op
		}
	}
	return nil
}

func inFunction(op *ir.Op) error {
	if enclosingFunction(op) == nil {
		return op.Errorf("must stand inside a function")
	}
	return nil
}

func verifyModule(module *ir.Op) error {
	isForeign := func(op *ir.Op) bool { return !Owns(op) && op.Name().Dialect() != Name }
	entryPoints := map[[2]*ir.Attr]bool{}
	for op := range module.Children() {
		switch {
		case isForeign(op):
			return op.Errorf("is not of the spirv dialect, so it cannot stand in a 'spirv.module'")
		case op.Is(EntryPoint):
			key := [2]*ir.Attr{op.Attr("fn"), op.Attr("execution_model")}
			if entryPoints[key] {
				return op.Errorf("repeats an earlier entry point")
			}
			entryPoints[key] = true
		case op.Is(Func):
			if op.Body() == nil && !isImported(op) {
				return op.Errorf("has no body, so it needs 'linkage_attributes' of the type Import")
			}
			for inner := range op.Children() {
				if isForeign(inner) {
					return inner.Errorf("is not of the spirv dialect, so it cannot stand in a function of a 'spirv.module'")
				}
			}
		}
	}
	return nil
}

func verifyEntryPoint(op *ir.Op, symbols *ir.Symbols) error {
	if !op.Parent().Is(Module) {
		return nil
	}
	if !symbols.Lookup(op, op.Attr("fn")).Is(Func) {
		return op.Errorf("names %v, which is not a spirv.func of this module", op.Attr("fn"))
	}
	for _, variable := range op.Attr("interface").Elems() {
		if !symbols.Lookup(op, variable).Is(GlobalVariable) {
			return op.Errorf("has %v in its interface, which is not a spirv.GlobalVariable of this module", variable)
		}
	}
	return nil
}

func verifyFunc(fn *ir.Op) error {
	signature := dialect.Signature(fn)
	if len(signature.Results()) > 1 {
		return fn.Errorf("may have at most one result")
	}
	if err := dialect.VerifyFunction(fn, signature.Inputs(), signature.Results()); err != nil {
		return err
	}
	if body := fn.Body(); body != nil && body.NumArgs() != len(signature.Inputs()) {
		return fn.Errorf("takes %d arguments, but its entry block has %d", len(signature.Inputs()), body.NumArgs())
	}
	for i, t := range signature.Inputs() {
		if !t.Is(PointerName) {
			continue
		}
		choices := [2]spec.Decoration{spec.DecorationAliased, spec.DecorationRestrict}
		if isPhysicalPointers(Pointee(t)) && !Pointee(t).Is(ArrayName) {
			choices = [2]spec.Decoration{spec.DecorationAliasedPointer, spec.DecorationRestrictPointer}
		} else if !isPhysicalPointers(t) && !isPhysicalPointers(Pointee(t)) {
			continue
		}
		if !isOneOf(EnumOf[spec.Decoration](dialect.ArgDict(fn, i).Get(DecorationKey)), choices[:]...) {
			return fn.Errorf("argument #%d reaches a PhysicalStorageBuffer, so it needs the '%s' %v or %v", i, DecorationKey, choices[0], choices[1])
		}
	}
	return nil
}

// isPhysicalPointers reports whether t is a pointer into a PhysicalStorageBuffer, or an array of them.
func isPhysicalPointers(t *ir.Type) bool {
	if t.Is(ArrayName) {
		t = ElemType(t)
	}
	return t.Is(PointerName) && StorageClassOf(t) == spec.StorageClassPhysicalStorageBuffer
}

func verifyGlobal(op *ir.Op) error {
	if class := StorageClassOf(SymbolType(op)); class == spec.StorageClassFunction || class == spec.StorageClassGeneric {
		return op.Errorf("cannot be in the storage class %v", class)
	}
	return nil
}

func verifyInitializer(op *ir.Op, symbols *ir.Symbols) error {
	if name := op.Attr("initializer"); name != nil && !isSpecConstant(symbols.Lookup(op, name)) {
		return op.Errorf("has the initializer %v, which is not a specialisation constant", name)
	}
	return nil
}

// refersTo returns the check that an attribute names a symbol of some kinds, whose type is the result's.
func refersTo(attr, what string, kinds ...ir.OpName) func(*ir.Op, *ir.Symbols) error {
	return func(op *ir.Op, symbols *ir.Symbols) error {
		symbol := symbols.Lookup(op, op.Attr(attr))
		if symbol == nil || !isOneOf(symbol.Name(), kinds...) {
			return op.Errorf("names %v, which is not %s", op.Attr(attr), what)
		}
		if SymbolType(symbol) != op.Type() {
			return op.Errorf("has type '%v', but %v has type '%v'", op.Type(), op.Attr(attr), SymbolType(symbol))
		}
		return nil
	}
}
