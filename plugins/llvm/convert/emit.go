package convert

import (
	"errors"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// make builds an op with one result.
func (e emitter) make(name ir.OpName, t *ir.Type, attrs []ir.NamedAttr, operands ...*ir.Value) *ir.Value {
	return e.Create(name, ir.State{Operands: operands, Results: []*ir.Type{t}, Attrs: attrs}).Result(0)
}

func (e emitter) constant(t *ir.Type, value *ir.Attr) *ir.Value {
	return e.ValueWith(llvm.Constant, t, ir.Named("value", value))
}

// Descriptors make up most of what is emitted, so their ops are built from properties that are made once.
type commonProperties struct {
	fields [stridesField + 1]*ir.Attr
	perDim [stridesField + 1][8]*ir.Attr
}

var common = sync.OnceValue(func() *commonProperties {
	c := new(commonProperties)
	for i := range c.fields {
		c.fields[i] = newPosition(int64(i))
		for j := range c.perDim[i] {
			c.perDim[i][j] = newPosition(int64(i), int64(j))
		}
	}
	return c
})

func newPosition(position ...int64) *ir.Attr {
	return ir.Dict(ir.Named("position", ir.DenseArray(ir.I64, position...)))
}

// positionProperties returns the properties of an op that reads or writes a member.
func positionProperties(position []int64) *ir.Attr {
	switch c, field := common(), position[0]; {
	case field > stridesField || len(position) > 2:
	case len(position) == 1:
		return c.fields[field]
	case position[1] < int64(len(c.perDim[field])):
		return c.perDim[field][position[1]]
	}
	return newPosition(position...)
}

// memberOp makes an llvm.extractvalue or an llvm.insertvalue.
func (e emitter) memberOp(def *ir.OpDef, t *ir.Type, position []int64, operands ...*ir.Value) *ir.Value {
	return e.Insert(ir.NewOp(def, e.Loc, positionProperties(position), operands, []*ir.Type{t})).Result(0)
}

// index returns a constant of the type that index is converted to.
func (e emitter) index(n int64) *ir.Value { return e.constant(e.Env.index, ir.IndexAttr(n)) }

// integer returns a constant integer, or a vector of it.
func (e emitter) integer(t *ir.Type, n int64) *ir.Value {
	return e.constant(t, ir.Splat(t, ir.IntAttr(t.ElemOrSelf(), n)))
}

// float returns a constant float, or a vector of it.
func (e emitter) float(t *ir.Type, x float64) *ir.Value {
	return e.constant(t, ir.Splat(t, ir.FloatAttr(t.ElemOrSelf(), x)))
}

func (e emitter) poison(t *ir.Type) *ir.Value { return e.Value(llvm.Poison, t) }

func (e emitter) null() *ir.Value { return e.Value(llvm.Zero, llvm.Ptr) }

func (e emitter) binary(name ir.OpName, x, y *ir.Value) *ir.Value {
	return e.Value(name, x.Type(), x, y)
}

func (e emitter) compare(p llvm.IntPredicate, x, y *ir.Value) *ir.Value {
	return e.ValueWith(llvm.ICmp, dialect.BoolLike(x.Type()), ir.Named("predicate", ir.I64Attr(int64(p))), x, y)
}

func (e emitter) choose(condition, x, y *ir.Value) *ir.Value {
	return e.Value(llvm.Select, x.Type(), condition, x, y)
}

// resize makes an integer wider with an extension, or narrower.
func (e emitter) resize(extension ir.OpName, v *ir.Value, t *ir.Type) *ir.Value {
	if v.Type().ElemOrSelf().Width() > t.ElemOrSelf().Width() {
		extension = llvm.Trunc
	}
	return e.cast(extension, v, t)
}

// cast converts a value unless it has the type.
func (e emitter) cast(name ir.OpName, v *ir.Value, t *ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return e.Value(name, t, v)
}

func (e emitter) extract(container *ir.Value, position ...int64) *ir.Value {
	t := container.Type()
	for _, i := range position {
		t = llvm.Member(t, i)
	}
	if len(position) == 0 {
		return container
	}
	return e.memberOp(e.Env.extractValue, t, position, container)
}

func (e emitter) insert(container, member *ir.Value, position ...int64) *ir.Value {
	if len(position) == 0 {
		return member
	}
	return e.memberOp(e.Env.insertValue, container.Type(), position, container, member)
}

// aggregate returns a struct with these fields.
func (e emitter) aggregate(t *ir.Type, fields ...*ir.Value) *ir.Value {
	result := e.poison(t)
	for i, field := range fields {
		result = e.insert(result, field, int64(i))
	}
	return result
}

// address steps from a pointer through a type. Each [llvm.DynamicIndex] among the steps takes one of the values.
func (e emitter) address(flags int64, base *ir.Value, elem *ir.Type, steps []int64, values ...*ir.Value) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named("elem_type", ir.TypeAttr(elem)), ir.Named("rawConstantIndices", ir.DenseArray(ir.I32, steps...)),
		ir.Named("noWrapFlags", ir.I32Attr(flags))}
	return e.make(llvm.GetElementPtr, base.Type(), attrs, append([]*ir.Value{base}, values...)...)
}

// advance returns the address that lies count elements after a pointer.
func (e emitter) advance(base *ir.Value, elem *ir.Type, count *ir.Value) *ir.Value {
	return e.address(0, base, elem, []int64{llvm.DynamicIndex}, count)
}

// field is [emitter.address] for constant steps.
func (e emitter) field(base *ir.Value, elem *ir.Type, steps ...int64) *ir.Value {
	return e.address(0, base, elem, steps)
}

// sizeOf returns the bytes that an element takes, leaving it to LLVM to know.
func (e emitter) sizeOf(elem *ir.Type) *ir.Value {
	return e.Value(llvm.PtrToInt, e.Env.index, e.field(e.null(), elem, 1))
}

// sizeOfMany is [emitter.sizeOf] for count elements.
func (e emitter) sizeOfMany(elem *ir.Type, count *ir.Value) *ir.Value {
	return e.Value(llvm.PtrToInt, e.Env.index, e.advance(e.null(), elem, count))
}

func (e emitter) alloca(elem *ir.Type, count *ir.Value) *ir.Value {
	return e.ValueWith(llvm.Alloca, llvm.Ptr, ir.Named("elem_type", ir.TypeAttr(elem)), count)
}

// spill returns the address of a copy of a value on the stack.
func (e emitter) spill(v, one *ir.Value) *ir.Value {
	slot := e.alloca(v.Type(), one)
	e.store(v, slot)
	return slot
}

func (e emitter) load(t *ir.Type, from *ir.Value) *ir.Value { return e.Value(llvm.Load, t, from) }

func (e emitter) store(v, to *ir.Value) { e.Op(llvm.Store, v, to) }

func (e emitter) memcpy(to, from, size *ir.Value) {
	e.Create(llvm.Memcpy, ir.State{Operands: []*ir.Value{to, from, size}, Attrs: []ir.NamedAttr{ir.Named("isVolatile", ir.False)}})
}

// call calls a function that returns a type, which may be void. Without a callee among the attributes it is the first argument.
func (e emitter) call(result *ir.Type, args []*ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	state := ir.State{Groups: [][]*ir.Value{args, nil}, Attrs: attrs}
	if result == llvm.Void {
		e.Create(llvm.Call, state)
		return nil
	}
	state.Results = []*ir.Type{result}
	return e.Create(llvm.Call, state).Result(0)
}

func callee(name string) ir.NamedAttr { return ir.Named("callee", ir.SymbolRef(name)) }

func (e emitter) branch(to *ir.Block, args ...*ir.Value) {
	e.Create(llvm.Br, ir.State{Operands: args, Successors: []*ir.Block{to}})
}

// branchIf goes to one block, or else to another with arguments.
func (e emitter) branchIf(condition *ir.Value, then, otherwise *ir.Block, args ...*ir.Value) {
	e.Create(llvm.CondBr, ir.State{Groups: [][]*ir.Value{{condition}, nil, args}, Successors: []*ir.Block{then, otherwise}})
}

// canSplit returns an error unless a pattern may add blocks around an op.
func (e emitter) canSplit(op *ir.Op) error {
	if def := op.Parent().Def(); def.Traits&(ir.SingleBlock|ir.SymbolTable|ir.GraphRegions) != 0 || def.ImplicitTerminator != "" ||
		op.Next() == nil || e.isAbandoned(op.Block()) {
		return errors.New("it needs branches, which cannot stand here; run --convert-scf-to-cf first")
	}
	return nil
}

// split moves an op and all after it to a new block, and returns that. The emitter is left at the end of the old one.
func (e emitter) split(op *ir.Op) *ir.Block {
	head := op.Block()
	e.shorten(op)
	tail := head.Split(op)
	e.MoveTo(head, nil)
	return tail
}

// shorten cuts a long block behind an op into a chain of short ones, so that splitting it many times does not take quadratic time.
func (e emitter) shorten(op *ir.Op) {
	const longest = 256
	block := op.Block()
	var cuts []*ir.Op
	for at, n := op, 0; at != block.Last(); at, n = at.Next(), n+1 {
		if n > 0 && n%longest == 0 {
			cuts = append(cuts, at)
		}
	}
	for _, at := range slices.Backward(cuts[:max(len(cuts)-1, 0)]) { // the last piece may be twice as long, so no piece is cut again
		tail := block.Split(at)
		e.MoveTo(block, nil)
		e.branch(tail)
	}
}

// blockBefore adds a block in front of another.
func (e emitter) blockBefore(next *ir.Block, args ...*ir.Type) *ir.Block {
	block := ir.NewBlock(e.Loc, args...)
	next.Region().Insert(block, next)
	return block
}
