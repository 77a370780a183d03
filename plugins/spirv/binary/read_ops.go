package binary

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// An encodingKey picks out one op: by opcode, or for an extended instruction by set and number.
type encodingKey struct {
	opcode spec.Opcode
	set    string
	number uint32
}

// opsByEncoding finds the ops that stand for one instruction of a function's body and need no special reading.
func opsByEncoding(c *ir.Context) map[encodingKey]*ir.OpDef {
	ops := map[encodingKey]*ir.OpDef{}
	for _, declared := range spirv.Dialect.Ops() {
		def := c.OpDef(declared.Name)
		if e := spirv.EncodingOf(def); e.Instruction != nil && len(def.Successors) == 0 && def.Traits&(ir.Symbol|ir.ConstantLike) == 0 {
			ops[encodingKey{e.Instruction.Opcode, e.Set, e.Number}] = def
		}
	}
	for _, opcode := range [...]spec.Opcode{spec.OpEntryPoint, spec.OpExecutionMode, spec.OpConstantCompositeReplicateEXT} {
		delete(ops, encodingKey{opcode: opcode})
	}
	ops[encodingKey{opcode: spec.OpInBoundsAccessChain}] = c.OpDef(spirv.AccessChain)
	return ops
}

// readOp reads an instruction of a block that does not branch.
func (r *reader) readOp() {
	key, in := encodingKey{opcode: r.in.opcode}, r.in.opcode.Instruction()
	if in == nil || !strings.HasPrefix(string(in.Layout), "TR") {
		r.plainOp(key, nil)
		return
	}
	t, result := r.typ(), r.word()
	var op *ir.Op
	switch r.in.opcode {
	case spec.OpUndef:
		r.define(result, &entity{typ: t})
		return
	case spec.OpCopyObject:
		r.define(result, &entity{value: r.value()})
		return
	case spec.OpFunctionCall:
		callee := ir.Named("callee", r.symbol(spec.OpFunction))
		op = r.b.Create(spirv.FunctionCall, ir.State{Operands: r.values(), Results: resultTypes(t), Attrs: []ir.NamedAttr{callee}})
	case spec.OpExtInst:
		key.set, key.number = r.lookUp(r.word()).text, r.word()
		fallthrough
	default:
		op = r.plainOp(key, []*ir.Type{t})
	}
	if r.decorate(op, result); op.NumResults() > 0 {
		r.define(result, &entity{value: op.Result(0)})
	}
}

func (r *reader) values() (list []*ir.Value) {
	for r.more() {
		list = append(list, r.value())
	}
	return list
}

// plainOp reads what follows the result, dealing it out to operands and attributes as the layout says.
func (r *reader) plainOp(key encodingKey, results []*ir.Type) *ir.Op {
	def := r.ops[key]
	if def == nil || key.opcode == spec.OpFunctionCall {
		r.failf("%s has no op in the spirv dialect", describe(key))
	}
	s, attrs := ir.State{Results: results, Operands: make([]*ir.Value, 0, 4), Attrs: make([]ir.NamedAttr, 0, 4)}, def.Attrs
	give := func(value *ir.Attr) {
		s.Attrs, attrs = append(s.Attrs, ir.Named(attrs[0].Name, value)), attrs[1:]
	}
	for _, letter := range layoutOf(spirv.EncodingOf(def).Instruction) {
		switch {
		case letter == spec.Literal:
			give(r.literals())
		case !r.more():
		case letter == spec.ID:
			s.Operands = append(s.Operands, r.value())
		case letter != spec.EnumID && letter != spec.EnumWord:
		case len(attrs) == 0: // the storage class of a cast, which its type repeats
			r.word()
		case attrs[0].Is.Kind == ir.TypeAttrKind:
			give(ir.TypeAttr(r.typ()))
		case letter == spec.EnumID:
			give(r.enumAttr(attrs[0].Is.Name, uint32(r.constantInt())))
		case attrs[0].Is.Name == spirv.EnumName[spec.MemoryAccess]():
			access, alignment := r.access(len(attrs) > 2)
			give(access)
			give(alignment)
		default:
			give(r.enumAttr(attrs[0].Is.Name, r.word()))
		}
	}
	s.Operands = append(s.Operands, r.values()...)
	if def.Traits&ir.SameType != 0 && len(results) == 1 && r.specDepth == 0 {
		r.matchSignedness(s.Operands, results[0])
	}
	return r.b.Create(def.Name, s)
}

func describe(key encodingKey) string {
	switch key.set {
	case "":
		return "is an instruction that"
	case spirv.GLSLSet:
		return "is " + spec.GLSLInstruction(key.number).String() + " of " + key.set + ", which"
	case spirv.OpenCLSet:
		return "is " + spec.OpenCLInstruction(key.number).String() + " of " + key.set + ", which"
	}
	return "is of the set " + strconv.Quote(key.set) + ", which"
}

func (r *reader) enumAttr(name string, value uint32) *ir.Attr {
	return dialect.EnumAttr(name, r.checkEnum(spirv.EnumNamed(name), value))
}

// access reads memory operands. If None only holds a place, it is left out.
func (r *reader) access(holdsPlace bool) (access, alignment *ir.Attr) {
	flags := readEnum[spec.MemoryAccess](r)
	if flags&spec.MemoryAccessAligned != 0 {
		alignment = ir.I32Attr(int64(r.word()))
	}
	for range bits.OnesCount32(uint32(flags & scopedAccess)) {
		if scope := spec.Scope(r.constantInt()); scope == spec.ScopeDevice || scope == spec.ScopeCrossDevice {
			r.failf("makes memory available or visible in the scope %v, and the dialect cannot say more than QueueFamily", scope)
		}
	}
	if flags == 0 && holdsPlace {
		return nil, nil
	}
	return spirv.EnumAttr(flags), alignment
}

// matchSignedness casts integers to the result's type. SPIR-V lets their signedness differ, and the dialect does not.
func (r *reader) matchSignedness(operands []*ir.Value, want *ir.Type) {
	for i, v := range operands {
		if v.Type() != want && v.Type().ElemOrSelf().IsInteger() && want.ElemOrSelf().IsInteger() {
			operands[i] = r.b.Value(spirv.Bitcast, want, v)
		}
	}
}
