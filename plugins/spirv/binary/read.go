package binary

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Deserialize returns the verified spirv.module that a binary holds, with selections and loops as regions.
// Constants and the addresses of globals are made afresh at each use.
func Deserialize(c *ir.Context, data []byte) (module *ir.Op, err error) {
	defer abort.Recover(&err)
	r := &reader{b: ir.NewBuilder(c), names: map[id]string{}, taken: map[string]bool{},
		structNames: map[id]string{}, structs: map[string]*ir.Type{}, promoted: map[constantKey]*ir.Attr{},
		decorations: map[id][]decoration{}, entities: entityTable{low: make([]*entity, len(data)/8)}, ops: opsByEncoding(c)}
	r.module = spirv.NewModule(r.b, "", 0, 0)
	r.readModule(r.split(data))
	if err := ir.Verify(r.module); err != nil {
		return nil, fmt.Errorf("the SPIR-V binary is invalid, or beyond what the dialect can hold: %s", ir.Diagnostics(err)[0].Message)
	}
	return r.module, nil
}

// RoundTrip serialises a spirv.module and reads it back.
func RoundTrip(module *ir.Op) (*ir.Op, error) {
	data, err := Serialize(module)
	if err != nil {
		return nil, err
	}
	return Deserialize(module.Context(), data)
}

// An instruction is one as it stands in a binary.
type instruction struct {
	opcode   spec.Opcode
	operands []uint32 // those not yet read
	offset   int      // in words
}

// A place is the offset of an instruction, which takes a tenth of the instruction's memory.
type place uint32

type reader struct {
	words  []uint32
	b      *ir.Builder
	module *ir.Op
	vce    spirv.VCE
	in     instruction // the one being read

	names       map[id]string
	taken       map[string]bool // the names of symbols and structs
	structNames map[id]string
	structs     map[string]*ir.Type
	decorations map[id][]decoration
	entities    entityTable
	ops         map[encodingKey]*ir.OpDef
	promoted    map[constantKey]*ir.Attr
	promised    map[id]bool // the structs that forward pointers wait for; nil if there never was one

	locals     []id
	specDepth  int
	specValues map[id]*ir.Value
}

// An entity is what an ID names: whichever of the fields suit it.
type entity struct {
	opcode spec.Opcode // that defined it
	isType bool
	typ    *ir.Type     // the type itself, or that of the value
	text   string       // a string, an extended set, or the name of a symbol
	attr   *ir.Attr     // the value of a constant
	source *instruction // of a spec constant operation
	value  *ir.Value    // inside a function
}

func (r *reader) failf(format string, args ...any) {
	message := r.b.Context().Sprintf(format, args...)
	if r.in.offset > 0 {
		message = fmt.Sprintf("%v at byte %d %s", r.in.opcode, 4*r.in.offset, message)
	}
	abort.With(errors.New("cannot read the SPIR-V binary: " + message))
}

// split checks the header, and cuts what follows into instructions.
func (r *reader) split(data []byte) (all []place) {
	if len(data) < 4*headerWords || len(data)%4 != 0 || len(data)/4 > math.MaxInt32 {
		r.failf("its %d bytes are not a header and whole words", len(data))
	}
	var order binary.ByteOrder = binary.LittleEndian
	if order.Uint32(data) != spec.MagicNumber {
		order = binary.BigEndian
	}
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = order.Uint32(data[4*i:])
	}
	if words[0] != spec.MagicNumber {
		r.failf("it does not begin with SPIR-V's magic number")
	}
	var ok bool
	if r.vce.Version, ok = spec.VersionOfWord(words[1]); !ok {
		r.failf("its version %#x is not one from v1.0 to %v", words[1], spec.LatestVersion)
	}
	r.words, all = words, make([]place, 0, len(words)/4) // few are shorter
	for at := headerWords; at < len(words); {
		size := int(words[at] >> 16)
		if r.in = (instruction{opcode: spec.Opcode(words[at]), offset: at}); size == 0 || at+size > len(words) {
			r.failf("claims %d words, and %d are left", size, len(words)-at)
		}
		all, at = append(all, place(at)), at+size
	}
	return all
}

func (r *reader) at(p place) instruction {
	return instruction{spec.Opcode(r.words[p]), r.words[p+1 : p+place(r.words[p]>>16)], int(p)}
}

func (r *reader) more() bool { return len(r.in.operands) > 0 }

func (r *reader) word() uint32 {
	if !r.more() {
		r.failf("has too few operands")
	}
	word := r.in.operands[0]
	r.in.operands = r.in.operands[1:]
	return word
}

func (r *reader) text() string {
	var text []byte
	for {
		text = binary.LittleEndian.AppendUint32(text, r.word())
		if end := bytes.IndexByte(text[len(text)-4:], 0); end >= 0 {
			return string(text[:len(text)-4+end])
		}
	}
}

func (r *reader) literals() *ir.Attr {
	var list []*ir.Attr
	for r.more() {
		list = append(list, ir.I32Attr(int64(r.word())))
	}
	return ir.ArrayAttr(list...)
}

func (r *reader) checkEnum(e *spec.Enum, value uint32) uint32 {
	if !e.Has(uint64(value)) {
		r.failf("has the unknown %s %d", e.Name, value)
	}
	return value
}

func readEnum[E spec.Value](r *reader) E { return E(r.checkEnum(E(0).Enum(), r.word())) }

// entityTable finds what an ID names. IDs are mostly dense, but may be of any size.
type entityTable struct {
	low  []*entity
	high map[id]*entity
}

func (t *entityTable) get(name id) *entity {
	if int(name) < len(t.low) {
		return t.low[name]
	}
	return t.high[name]
}

func (t *entityTable) set(name id, e *entity) {
	switch {
	case int(name) < len(t.low):
		t.low[name] = e
	case t.high == nil:
		t.high = map[id]*entity{name: e}
	default:
		t.high[name] = e
	}
}

func (r *reader) define(result id, e *entity) {
	if r.entities.get(result) != nil {
		r.failf("defines %%%d a second time", result)
	}
	e.opcode = r.in.opcode
	if r.entities.set(result, e); e.value != nil {
		r.locals = append(r.locals, result)
	}
}

// forgetLocals frees what is known of a function's values, and keeps their IDs taken.
func (r *reader) forgetLocals() {
	gone := new(entity)
	for _, name := range r.locals {
		r.entities.set(name, gone)
	}
	r.locals = r.locals[:0]
}

func (r *reader) lookUp(name id) *entity {
	e := r.entities.get(name)
	if e == nil {
		r.failf("uses %%%d, which is not defined before it", name)
	}
	return e
}

// claimName returns a name that nothing else has: the one that the binary gives, if it can.
func (r *reader) claimName(of id, fallback string) string {
	name := r.names[of]
	if name == "" {
		name = fallback + strconv.Itoa(int(of))
	}
	for r.taken[name] {
		name += "_" + strconv.Itoa(int(of))
	}
	r.taken[name] = true
	return name
}

func (r *reader) readModule(all []place) {
	r.nameFunctions(all)
	var last []instruction
	hasModels := false
	for len(all) > 0 {
		r.in, all = r.at(all[0]), all[1:]
		r.b.MoveTo(r.module.Body(), nil)
		switch r.in.opcode {
		case spec.OpMemoryModel:
			r.module.SetAttr("addressing_model", spirv.EnumAttr(readEnum[spec.AddressingModel](r)))
			r.module.SetAttr("memory_model", spirv.EnumAttr(readEnum[spec.MemoryModel](r)))
			hasModels = true
		case spec.OpEntryPoint, spec.OpExecutionMode, spec.OpExecutionModeId:
			last = append(last, r.in)
		case spec.OpFunction:
			end := slices.IndexFunc(all, func(p place) bool { return r.at(p).opcode == spec.OpFunctionEnd })
			if end < 0 {
				r.failf("has no %v", spec.OpFunctionEnd)
			}
			r.readFunction(all[:end])
			r.forgetLocals()
			all = all[end+1:]
		default:
			if !r.annotation() && !r.skipDebug() && !r.typeDeclaration(all) && !r.globalValue() {
				r.failf("is not supported outside a function")
			}
		}
	}
	r.b.MoveTo(r.module.Body(), nil)
	for _, r.in = range last {
		r.entryPointOrMode()
	}
	if r.in = (instruction{}); !hasModels {
		r.failf("it has no %v", spec.OpMemoryModel)
	}
	r.module.SetAttr("vce_triple", r.vce.Attr())
}

// nameFunctions comes first, since a call may precede its callee. An entry point's name is the one that counts.
func (r *reader) nameFunctions(all []place) {
	entryNames := map[id]string{}
	var functions []id
	for _, p := range all {
		switch r.in = r.at(p); r.in.opcode {
		case spec.OpEntryPoint:
			_, fn, name := r.word(), r.word(), r.text()
			if known, ok := entryNames[fn]; ok && known != name || !ok && r.taken[name] {
				r.failf("has the name %q; the dialect needs one name for each function that is an entry point", name)
			}
			entryNames[fn], r.taken[name] = name, true
		case spec.OpName:
			target := r.word()
			r.names[target] = r.text()
		case spec.OpFunction:
			_, fn := r.word(), r.word()
			r.define(fn, &entity{text: entryNames[fn]})
			functions = append(functions, fn)
		}
	}
	for _, fn := range functions {
		if e := r.entities.get(fn); e.text == "" {
			e.text = r.claimName(fn, "spirv_fn_")
		}
	}
}

// symbol reads the ID of something that an instruction of one kind defined, and returns a reference to it.
func (r *reader) symbol(kind spec.Opcode) *ir.Attr {
	name := r.word()
	e := r.lookUp(name)
	if e.opcode != kind || e.text == "" {
		r.failf("uses %%%d, which is not an %v of the module", name, kind)
	}
	return ir.SymbolRef(e.text)
}

func (r *reader) entryPointOrMode() {
	if r.in.opcode == spec.OpEntryPoint {
		model, fn, _ := readEnum[spec.ExecutionModel](r), r.symbol(spec.OpFunction), r.text()
		var variables []*ir.Attr
		for r.more() {
			variables = append(variables, r.symbol(spec.OpVariable))
		}
		r.create(spirv.EntryPoint, ir.Named("execution_model", spirv.EnumAttr(model)), ir.Named("fn", fn), ir.Named("interface", ir.ArrayAttr(variables...)))
		return
	}
	fn, mode := r.symbol(spec.OpFunction), readEnum[spec.ExecutionMode](r)
	var values *ir.Attr
	switch {
	case r.in.opcode == spec.OpExecutionMode:
		values = r.literals()
	case mode == spec.ExecutionModeLocalSizeId:
		mode, values = spec.ExecutionModeLocalSize, ir.IntsAttr(ir.I32, r.constantInt(), r.constantInt(), r.constantInt())
	default:
		r.failf("has the mode %v, which the dialect cannot hold", mode)
	}
	r.create(spirv.ExecutionMode, ir.Named("fn", fn), ir.Named("execution_mode", spirv.EnumAttr(mode)), ir.Named("values", values))
}

func (r *reader) create(name ir.OpName, attrs ...ir.NamedAttr) *ir.Op {
	return r.b.Create(name, ir.State{Attrs: attrs})
}

// annotation reads an instruction of the first sections, and reports whether it is one.
func (r *reader) annotation() bool {
	switch r.in.opcode {
	case spec.OpCapability:
		if c := readEnum[spec.Capability](r); !slices.Contains(r.vce.Capabilities, c) {
			r.vce.Capabilities = append(r.vce.Capabilities, c)
		}
	case spec.OpExtension:
		extension, err := spirv.ParseEnum[spec.Extension](r.text())
		if err != nil {
			r.failf("is not supported: %v", err)
		}
		if !slices.Contains(r.vce.Extensions, extension) {
			r.vce.Extensions = append(r.vce.Extensions, extension)
		}
	case spec.OpString, spec.OpExtInstImport:
		r.define(r.word(), &entity{text: r.text()})
	case spec.OpDecorate, spec.OpMemberDecorate:
		r.readDecoration()
	default:
		return false
	}
	return true
}

// skipDebug reports whether the instruction has no bearing on what the module does. It keeps source lines.
func (r *reader) skipDebug() bool {
	switch r.in.opcode {
	case spec.OpLine:
		r.b.Loc = ir.FileLoc(ir.StringAttr(r.lookUp(r.word()).text), int(r.word()), int(r.word()))
	case spec.OpNoLine:
		r.b.Loc = ir.Loc{}
	case spec.OpExtInst:
		return len(r.in.operands) > 2 && strings.HasPrefix(r.lookUp(r.in.operands[2]).text, "NonSemantic.Shader.DebugInfo")
	case spec.OpNop, spec.OpName, spec.OpMemberName, spec.OpSource, spec.OpSourceContinued, spec.OpSourceExtension,
		spec.OpModuleProcessed, spec.OpDecorateString, spec.OpMemberDecorateString:
	default:
		return false
	}
	return true
}

// A decoration has its value as the attribute of an op would, but nil in place of unit.
type decoration = spirv.StructDecoration

func (r *reader) readDecoration() {
	target, d := r.word(), decoration{Member: spirv.WholeStruct}
	if r.in.opcode == spec.OpMemberDecorate {
		d.Member = int(r.word())
	}
	d.Kind = readEnum[spec.Decoration](r)
	switch name := valueAttrName(d.Kind); {
	case name == spirv.LinkageName:
		d.Value = spirv.LinkageAttr(r.text(), readEnum[spec.LinkageType](r))
	case isCacheControl(name):
		d.Value = ir.DialectAttr(name, ir.I32Attr(int64(r.word())), ir.I64Attr(int64(r.word())))
		r.check(r.b.Context().AttrDef(name).Check(d.Value.Params()))
	case name != "":
		d.Value = dialect.EnumAttr(name, r.checkEnum(spirv.EnumNamed(name), r.word()))
	case d.Kind == spec.DecorationBuiltIn && d.Member == spirv.WholeStruct:
		d.Value = spirv.BuiltIn(readEnum[spec.BuiltIn](r)).Value
	case d.Kind == spec.DecorationBuiltIn || hasLiteral(d.Kind):
		d.Value = ir.I32Attr(int64(r.word()))
	}
	if r.more() {
		r.failf("gives %v an operand that the dialect cannot hold", d.Kind)
	}
	r.decorations[target] = append(r.decorations[target], d)
}

func (r *reader) check(err error) {
	if err != nil {
		r.failf("is invalid: %v", err)
	}
}

// decorate gives an op the decorations of an ID as attributes.
func (r *reader) decorate(op *ir.Op, of id) {
	for _, d := range r.decorations[of] {
		name, value := spirv.DecorationAttrName(d.Kind), cmp.Or(d.Value, ir.Unit)
		if isCacheControl(value.Text()) {
			value = ir.ArrayAttr(append(slices.Clip(op.Attr(name).Elems()), value)...)
		}
		if op.Has(ir.Symbol) || !op.Def().IsInherent(name) {
			op.SetAttr(name, value)
		}
	}
}
