package binary

import (
	"encoding/binary"
	"strings"
	"sync"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Serialize returns the binary of a verified spirv.module. It takes the module's #spirv.vce on trust,
// as mlir-translate does; see [SerializeChecked].
func Serialize(module *ir.Op) ([]byte, error) { return serialize(module, false) }

// SerializeChecked is [Serialize] for a binary that a driver is to run. It refuses a module that needs more than it
// declares, or that breaks SPIR-V's rules for control flow, pointers and the layout of buffers.
func SerializeChecked(module *ir.Op) ([]byte, error) { return serialize(module, true) }

// A section is a run of instructions.
type section []uint32

type writer struct {
	module  *ir.Op
	vce     spirv.VCE
	checker *checker // nil if the module is taken on trust
	current *ir.Op   // what an error is about

	imports, entryPoints, modes, names, decorations, globals, declarations, functions section

	bound     id
	values    ir.ValueMap[id]
	symbols   map[string]*symbol
	sets      map[string]id
	constants map[constantKey]id
	typeTable
	function
}

type symbol struct {
	op      *ir.Op
	id      id
	writing bool
}

func serialize(module *ir.Op, checked bool) (data []byte, err error) {
	if !module.Is(spirv.Module) {
		return nil, module.Errorf("is not a '%s'; if one is inside it, pass --no-implicit-module", spirv.Module)
	}
	vce := module.Attr("vce_triple")
	if vce == nil {
		return nil, module.Errorf("does not say what it requires; run --spirv-update-vce on it, or write 'requires #spirv.vce<...>'")
	}
	defer abort.Recover(&err)
	w := spareWriters.Get().(*writer)
	defer spareWriters.Put(w)
	w.start(module, spirv.VCEOf(vce))
	if checked {
		w.checker = newChecker(module, w.vce)
	}
	for op := range module.Children() {
		if op.Has(ir.Symbol) {
			w.symbols[op.SymbolName()] = &symbol{op: op}
		}
	}
	for op := range module.Children() {
		w.moduleMember(op)
	}
	w.current = module
	w.checker.finish(w)
	return w.assemble(), nil
}

var spareWriters = sync.Pool{New: func() any { return &writer{constants: map[constantKey]id{}} }}

// start keeps only the memory of what grows with a module.
func (w *writer) start(module *ir.Op, vce spirv.VCE) {
	clear(w.constants)
	*w = writer{module: module, current: module, vce: vce, bound: 1,
		symbols: map[string]*symbol{}, sets: map[string]id{}, typeTable: newTypeTable(),
		values: w.values, constants: w.constants, globals: w.globals[:0], functions: w.functions[:0], function: w.function}
}

func (w *writer) failf(format string, args ...any) { abort.With(w.current.Errorf(format, args...)) }

func (w *writer) newID() id {
	w.bound++
	return w.bound - 1
}

// emit appends an instruction to a section.
func (w *writer) emit(to *section, opcode spec.Opcode, operands ...uint32) {
	if len(operands) >= maxWords {
		w.failf("needs an %v of %d words, but SPIR-V allows %d", opcode, len(operands)+1, maxWords)
	}
	*to = append(append(*to, uint32(len(operands)+1)<<16|uint32(opcode)), operands...)
}

// withText appends a string, with the zero byte that ends it.
func (w *writer) withText(words []uint32, text string) []uint32 {
	if strings.IndexByte(text, 0) >= 0 {
		w.failf("has a name with a zero byte, which SPIR-V cannot hold")
	}
	start := len(words)
	words = append(words, make([]uint32, len(text)/4+1)...)
	for i := range len(text) {
		words[start+i/4] |= uint32(text[i]) << (8 * (i % 4))
	}
	return words
}

func (w *writer) name(target id, name string) {
	w.emit(&w.names, spec.OpName, w.withText([]uint32{target}, name)...)
}

func enumWord(op *ir.Op, attr string) uint32 { return uint32(dialect.EnumValue(op.Attr(attr))) }

func (w *writer) assemble() []byte {
	head := section{spec.MagicNumber, w.vce.Version.Word(), 0, w.bound, 0}
	for _, c := range w.vce.Capabilities {
		w.emit(&head, spec.OpCapability, uint32(c))
	}
	for _, extension := range w.vce.Extensions {
		w.emit(&head, spec.OpExtension, w.withText(nil, extension.String())...)
	}
	head = append(head, w.imports...)
	w.emit(&head, spec.OpMemoryModel, enumWord(w.module, "addressing_model"), enumWord(w.module, "memory_model"))
	sections := [...]section{head, w.entryPoints, w.modes, w.names, w.decorations, w.globals, w.declarations, w.functions}
	size := 0
	for _, s := range sections {
		size += 4 * len(s)
	}
	data := make([]byte, 0, size)
	for _, s := range sections {
		for _, word := range s {
			data = binary.LittleEndian.AppendUint32(data, word)
		}
	}
	return data
}

func (w *writer) begin(op *ir.Op) {
	if w.current = op; !spirv.Owns(op) {
		w.failf("is not a known op of the spirv dialect, so it cannot go into a binary")
	}
}

func (w *writer) moduleMember(op *ir.Op) {
	w.begin(op)
	w.checker.op(op)
	switch op.Name() {
	case spirv.Func:
		w.writeFunction(op)
	case spirv.EntryPoint:
		w.entryPoint(op)
	case spirv.ExecutionMode:
		words := []uint32{w.symbolID(op.Attr("fn")), enumWord(op, "execution_mode")}
		w.emit(&w.modes, spec.OpExecutionMode, appendLiterals(words, op.Attr("values"))...)
	case spirv.GlobalVariable, spirv.SpecConstant, spirv.SpecConstantComposite, spirv.EXTSpecConstantCompositeReplicate:
		w.symbolID(op.Attr(ir.SymName))
	default:
		if !op.IsDead() {
			w.failf("cannot stand outside a function in a binary")
		}
	}
}

func appendLiterals(words []uint32, list *ir.Attr) []uint32 {
	for _, literal := range list.Elems() {
		words = append(words, uint32(literal.Bits()))
	}
	return words
}

func (w *writer) entryPoint(op *ir.Op) {
	fn := op.Attr("fn")
	words := w.withText([]uint32{enumWord(op, "execution_model"), w.symbolID(fn)}, fn.Text())
	for _, variable := range op.Attr("interface").Elems() {
		// Before 1.4 an interface may list only inputs and outputs.
		class := spirv.StorageClassOf(spirv.SymbolType(w.symbols[variable.Text()].op))
		if w.vce.Version >= spec.V1_4 || class == spec.StorageClassInput || class == spec.StorageClassOutput {
			words = append(words, w.symbolID(variable))
		}
	}
	w.emit(&w.entryPoints, spec.OpEntryPoint, words...)
}

// symbolID returns the ID of a symbol. It first writes a variable or a constant, which must precede its uses.
func (w *writer) symbolID(name *ir.Attr) id {
	s := w.symbols[name.Text()]
	switch {
	case s == nil:
		w.failf("names @%s, which the module lacks", name.Text())
	case s.writing:
		w.failf("is defined in terms of itself")
	case s.id == 0:
		user := w.current
		s.id, s.writing, w.current = w.newID(), true, s.op
		w.name(s.id, name.Text())
		w.defineSymbol(s.op, s.id)
		w.decorateOp(s.id, s.op)
		s.writing, w.current = false, user
	}
	return s.id
}

func (w *writer) defineSymbol(op *ir.Op, result id) {
	t := spirv.SymbolType(op)
	if t == nil {
		return
	}
	words := []uint32{w.typeID(t), result}
	switch op.Name() {
	case spirv.GlobalVariable:
		words = append(words, uint32(spirv.StorageClassOf(t)))
		if initializer := op.Attr("initializer"); initializer != nil {
			words = append(words, w.symbolID(initializer))
		}
		if spirv.NeedsLayout(spirv.StorageClassOf(t)) {
			w.markBlock(spirv.Pointee(t))
		}
		w.emit(&w.globals, spec.OpVariable, words...)
	case spirv.SpecConstant:
		w.scalar(words, op.Attr("default_value"), spec.OpSpecConstantTrue)
	case spirv.SpecConstantComposite:
		for _, constituent := range op.Attr("constituents").Elems() {
			words = append(words, w.symbolID(constituent))
		}
		w.emit(&w.globals, spec.OpSpecConstantComposite, words...)
	default:
		w.emit(&w.globals, spec.OpSpecConstantCompositeReplicateEXT, append(words, w.symbolID(op.Attr("constituent")))...)
	}
}

func (w *writer) decorateOp(target id, op *ir.Op) {
	for d, value := range spirv.Decorations(op) {
		w.decorate(spec.OpDecorate, []uint32{target, uint32(d)}, d, value)
	}
}

// decorate writes a decoration, given the words up to its value. The value may be nil or unit.
func (w *writer) decorate(opcode spec.Opcode, words []uint32, d spec.Decoration, value *ir.Attr) {
	switch want := valueAttrName(d); {
	case isCacheControl(want):
		if value.Len() == 0 || !dialect.ArrayOf(dialect.AttrNamed(want)).Allows(value) {
			w.failf("needs a list of one or more #%s for the decoration %v", want, d)
		}
		for _, control := range value.Elems() {
			w.emit(&w.decorations, opcode, append(words, uint32(control.Param(0).Int()), uint32(control.Param(1).Int()))...)
		}
		return
	case want != "" && !value.Is(want):
		w.failf("needs a #%s for the decoration %v", want, d)
	case want == spirv.LinkageName:
		words = append(w.withText(words, value.Param(0).Text()), uint32(dialect.EnumValue(value.Param(1))))
	case want != "":
		words = append(words, uint32(dialect.EnumValue(value)))
	case d == spec.DecorationBuiltIn && value.Kind() != ir.IntAttrKind:
		builtIn, ok := spec.Parse[spec.BuiltIn](value.Text())
		if !ok {
			w.failf("names the built-in %v, which SPIR-V does not have", value)
		}
		words = append(words, uint32(builtIn))
	case hasLiteral(d) || d == spec.DecorationBuiltIn:
		if value.Kind() != ir.IntAttrKind {
			w.failf("needs an integer for the decoration %v", d)
		}
		words = append(words, uint32(value.Bits()))
	case value != nil && value.Kind() != ir.UnitAttrKind:
		w.failf("cannot give the value %v to the decoration %v", value, d)
	}
	w.emit(&w.decorations, opcode, words...)
}
