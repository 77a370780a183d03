package binary

import (
	"slices"
	"strconv"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// globalValue reads a constant or a variable of the module, and reports whether the instruction is one.
func (r *reader) globalValue() bool {
	switch r.in.opcode {
	case spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstant, spec.OpConstantComposite, spec.OpConstantNull, spec.OpConstantCompositeReplicateEXT:
		t, result := r.typ(), r.word()
		r.define(result, &entity{typ: t, attr: r.constant(t)})
	case spec.OpUndef, spec.OpSpecConstantOp:
		t, result := r.typ(), r.word()
		r.define(result, &entity{typ: t, source: new(r.in)})
	case spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstant, spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		t, result := r.typ(), r.word()
		r.defineSymbol(result, t, r.specConstant(t, r.claimName(result, "spirv_spec_const_")))
	case spec.OpVariable:
		t, result, _ := r.typ(), r.word(), r.word()
		var initializer *ir.Attr
		if r.more() {
			initializer = r.constantSymbol()
		}
		r.defineSymbol(result, t, spirv.NewGlobal(r.b, r.claimName(result, "spirv_var_"), t, ir.Named("initializer", initializer)))
	default:
		return false
	}
	return true
}

func (r *reader) defineSymbol(result id, t *ir.Type, op *ir.Op) {
	r.decorate(op, result)
	r.define(result, &entity{typ: t, text: op.SymbolName()})
}

func (r *reader) constant(t *ir.Type) *ir.Attr {
	switch r.in.opcode {
	case spec.OpConstantTrue, spec.OpSpecConstantTrue:
		return ir.True
	case spec.OpConstantFalse, spec.OpSpecConstantFalse:
		return ir.False
	case spec.OpConstantNull:
		return r.filled(t, nil)
	case spec.OpConstantCompositeReplicateEXT:
		return r.constantEntity().attr
	case spec.OpConstantComposite:
		var members []*ir.Attr
		for r.more() {
			member := r.constantEntity()
			if member.typ != spirv.MemberType(t, int64(len(members))) {
				r.failf("has a constituent of type '%v', which does not suit '%v'", member.typ, t)
			}
			members = append(members, r.wholeValue(member))
		}
		return r.composite(t, members)
	}
	return r.number(t)
}

func (r *reader) number(t *ir.Type) *ir.Attr {
	if !t.IsScalar() {
		r.failf("has a number of type '%v'", t)
	}
	raw := uint64(r.word())
	if t.Width() > 32 {
		raw |= uint64(r.word()) << 32
	}
	return ir.BitsAttr(t, raw)
}

func (r *reader) composite(t *ir.Type, members []*ir.Attr) *ir.Attr {
	if t.Is(spirv.CoopMatrixName) && len(members) == 1 && members[0].Type().IsScalar() {
		return ir.Dense(t, members...)
	}
	if !spirv.IsComposite(t) || int64(len(members)) != spirv.NumMembers(t) {
		r.failf("has %d constituents for '%v'", len(members), t)
	}
	if t.IsVector() {
		return ir.Dense(t, members...)
	}
	list := ir.ArrayAttr(members...)
	r.check(list.CheckSize())
	return list
}

// filled returns the constant of type t that repeats a value, or that is all zeros if the value is nil.
func (r *reader) filled(t *ir.Type, value *ir.Attr) *ir.Attr {
	switch count := spirv.NumMembers(t); {
	case spirv.IsConstantOf(value, t):
		return value
	case t.IsScalar() && value == nil:
		return ir.BitsAttr(t, 0)
	case !spirv.IsComposite(t):
		r.failf("needs a constant of type '%v', which the dialect cannot hold", t)
	case t.Is(spirv.StructName):
		members := make([]*ir.Attr, count)
		for i := range members {
			members[i] = r.filled(spirv.MemberType(t, int64(i)), value)
		}
		return r.composite(t, members)
	case count >= maxWords-2 && spirv.ElemType(t).IsScalar():
		return ir.Dense(ir.Tensor(spirv.ElemType(t), []int64{count}, nil), r.filled(spirv.ElemType(t), value))
	}
	count := int(min(max(spirv.NumMembers(t), 1), maxWords))
	return r.composite(t, slices.Repeat([]*ir.Attr{r.filled(spirv.ElemType(t), value)}, count))
}

// constantEntity reads the ID of a constant that is fixed. Zero stands in for an undefined one.
func (r *reader) constantEntity() *entity {
	name := r.word()
	e := r.lookUp(name)
	if e.opcode == spec.OpUndef {
		return &entity{typ: e.typ, attr: r.filled(e.typ, nil)}
	}
	if e.attr == nil {
		r.failf("needs a fixed constant for %%%d; if it is a specialisation constant, freeze it with spirv-opt", name)
	}
	return e
}

func (r *reader) wholeValue(constant *entity) *ir.Attr { return r.filled(constant.typ, constant.attr) }

func (r *reader) constantInt() int64 {
	value := r.constantEntity().attr
	if value.Kind() != ir.IntAttrKind {
		r.failf("needs an integer, not %v", value)
	}
	return int64(value.Bits())
}

func (r *reader) specConstant(t *ir.Type, name string) *ir.Op {
	switch r.in.opcode {
	case spec.OpSpecConstantCompositeReplicateEXT:
		return r.create(spirv.EXTSpecConstantCompositeReplicate,
			ir.Named(ir.SymName, ir.StringAttr(name)), ir.Named("type", ir.TypeAttr(t)), ir.Named("constituent", r.constantSymbol()))
	case spec.OpSpecConstantComposite:
		var constituents []*ir.Attr
		for r.more() {
			constituents = append(constituents, r.constantSymbol())
		}
		return r.specComposite(name, t, constituents)
	}
	return r.specScalar(name, r.constant(t))
}

func (r *reader) specScalar(name string, value *ir.Attr) *ir.Op {
	return r.create(spirv.SpecConstant, ir.Named(ir.SymName, ir.StringAttr(name)), ir.Named("default_value", value))
}

func (r *reader) specComposite(name string, t *ir.Type, constituents []*ir.Attr) *ir.Op {
	return r.create(spirv.SpecConstantComposite,
		ir.Named(ir.SymName, ir.StringAttr(name)), ir.Named("type", ir.TypeAttr(t)), ir.Named("constituents", ir.ArrayAttr(constituents...)))
}

// constantSymbol reads the ID of a constant where the dialect needs a symbol.
func (r *reader) constantSymbol() *ir.Attr {
	if r.more() && r.lookUp(r.in.operands[0]).text != "" {
		return ir.SymbolRef(r.lookUp(r.word()).text)
	}
	e := r.constantEntity()
	return r.promote(e.typ, r.wholeValue(e))
}

// promote makes a fixed constant a specialisation constant with no ID, which nothing can set.
func (r *reader) promote(t *ir.Type, value *ir.Attr) *ir.Attr {
	key := constantKey{typ: t, value: value}
	if known := r.promoted[key]; known != nil {
		return known
	}
	var constituents []*ir.Attr
	if !t.IsScalar() {
		if value.Len() >= maxWords || t.Is(spirv.CoopMatrixName) {
			r.failf("needs a symbol for a constant of type '%v', which the dialect cannot hold", t)
		}
		for i := range value.Len() {
			constituents = append(constituents, r.promote(spirv.MemberType(t, int64(i)), value.At(i)))
		}
	}
	name := r.claimName(0, "spirv_const_"+strconv.Itoa(len(r.promoted))+"_")
	if t.IsScalar() {
		r.specScalar(name, value)
	} else {
		r.specComposite(name, t, constituents)
	}
	r.promoted[key] = ir.SymbolRef(name)
	return r.promoted[key]
}

// value reads the ID of a value.
func (r *reader) value() *ir.Value { return r.valueOf(r.word()) }

func (r *reader) valueOf(name id) *ir.Value {
	switch e := r.lookUp(name); {
	case e.value != nil:
		return e.value
	case e.isType || e.typ == nil:
		r.failf("uses %%%d as a value, which it is not", name)
		return nil
	case e.opcode == spec.OpConstantCompositeReplicateEXT:
		return r.b.ValueWith(spirv.EXTConstantCompositeReplicate, e.typ, ir.Named("value", e.attr))
	case e.attr != nil:
		return spirv.NewConstant(r.b, e.typ, e.attr)
	case e.opcode == spec.OpUndef:
		return r.b.Value(spirv.Undef, e.typ)
	case e.opcode == spec.OpVariable:
		return r.b.ValueWith(spirv.AddressOf, e.typ, ir.Named("variable", ir.SymbolRef(e.text)))
	case e.opcode == spec.OpSpecConstantOp:
		return r.specOperation(name, e)
	default:
		return r.b.ValueWith(spirv.ReferenceOf, e.typ, ir.Named("spec_const", ir.SymbolRef(e.text)))
	}
}

// specOperation makes an operation and those that it builds on. Its direct operands are made afresh, as in MLIR,
// but deeper ones are shared, or their number could double with each level.
func (r *reader) specOperation(name id, e *entity) *ir.Value {
	if r.specDepth == 0 {
		r.specValues = map[id]*ir.Value{}
	}
	if known := r.specValues[name]; known != nil && r.specDepth > 1 {
		return known
	}
	user := r.in
	if r.in, r.specDepth = *e.source, r.specDepth+1; r.specDepth > ir.MaxNesting {
		r.failf("is defined in terms of itself, or through more than %d others", ir.MaxNesting)
	}
	wrapped := r.plainOp(encodingKey{opcode: spec.Opcode(r.word())}, []*ir.Type{e.typ})
	op := r.b.Create(spirv.SpecConstantOperation, ir.State{Results: []*ir.Type{e.typ}})
	inside := r.b.AtEnd(op.Region(0).AddBlock(r.b.Loc))
	inside.Op(spirv.Yield, inside.Insert(wrapped).Result(0))
	r.in, r.specDepth, r.specValues[name] = user, r.specDepth-1, op.Result(0)
	return op.Result(0)
}
