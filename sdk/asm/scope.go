package asm

import (
	"hash/maphash"
	"math/bits"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

var hashSeed = maphash.MakeSeed()

// valueTable holds the names in scope. It is a stack with hash chains through it,
// so that the end of a region forgets its names without searching.
type valueTable struct {
	heads   []int32 // one more than an index of entries
	entries []valueEntry
}

type valueEntry struct {
	name  string
	first *ir.Value
	pos   Pos
	count int32
	hash  uint32
	next  int32
}

func hashName(name string) uint32 {
	if len(name) > 8 {
		return uint32(maphash.String(hashSeed, name))
	}
	var packed uint64
	for i := range len(name) {
		packed = packed<<8 | uint64(name[i])
	}
	hi, lo := bits.Mul64(packed, 0x9e3779b97f4a7c15)
	return uint32(hi ^ lo>>32)
}

func (t *valueTable) head(hash uint32) *int32 { return &t.heads[hash&uint32(len(t.heads)-1)] }

func (t *valueTable) find(name string, hash uint32) *valueEntry {
	if len(t.heads) == 0 {
		return nil
	}
	for i := *t.head(hash); i != 0; {
		e := &t.entries[i-1]
		if e.hash == hash && e.name == name {
			return e
		}
		i = e.next
	}
	return nil
}

func (t *valueTable) push(e valueEntry) {
	t.entries = append(t.entries, e)
	from := len(t.entries) - 1
	if 2*len(t.entries) > len(t.heads) {
		t.heads, from = make([]int32, max(256, 4*len(t.heads))), 0
	}
	for i := from; i < len(t.entries); i++ {
		head := t.head(t.entries[i].hash)
		t.entries[i].next, *head = *head, int32(i+1)
	}
}

func (t *valueTable) popTo(size int) {
	for i := len(t.entries) - 1; i >= size; i-- {
		*t.head(t.entries[i].hash) = t.entries[i].next
	}
	t.entries = t.entries[:size]
}

func (e *valueEntry) value(number int) *ir.Value {
	if number == 0 {
		return e.first
	}
	return e.first.Op().Result(e.first.Index() + number)
}

type valueKey struct {
	name   string
	number int
}

func (k valueKey) String() string {
	if k.number == 0 {
		return k.name
	}
	return k.name + "#" + strconv.Itoa(k.number)
}

// A forwardUse is the first use of a value that is not yet defined.
type forwardUse struct {
	placeholder *ir.Value
	pos         Pos
}

// Operand reads the name of a value.
func (p *Parser) Operand() Operand {
	if p.peek() != '%' {
		p.missing("a value, such as %name")
	}
	o := Operand{Pos: p.Pos(), name: p.readPrefixedName()}
	if p.peek() == '#' && is(p.byteAt(p.pos+1), digit) {
		p.pos++
		o.number = p.count("the number of a result")
	}
	return o
}

// Operands reads names of values with commas between them. There may be none.
func (p *Parser) Operands() []Operand { return p.appendOperands(nil) }

func (p *Parser) appendOperands(list []Operand) []Operand {
	for more := p.peek() == '%'; more; more = p.accept(',') {
		list = append(list, p.Operand())
	}
	return list
}

// OperandsIn is [Parser.Operands] between two brackets.
func (p *Parser) OperandsIn(open, close string) []Operand {
	p.Expect(open)
	list := p.Operands()
	p.Expect(close)
	return list
}

// Resolve returns the value that an operand names, which must have type t.
func (p *Parser) Resolve(o Operand, t *ir.Type) *ir.Value {
	key := valueKey{o.name, o.number}
	var use forwardUse
	if e := p.values.find(o.name, hashName(o.name)); e != nil {
		if o.number >= int(e.count) {
			p.FailAt(o.Pos, "there is no %v, as %s names %d value(s)", key, o.name, e.count)
		}
		use = forwardUse{e.value(o.number), e.pos}
	} else if use = p.forward[key]; use.placeholder == nil {
		if p.forward == nil {
			p.forward = map[valueKey]forwardUse{}
		}
		use = forwardUse{ir.Placeholder(t), o.Pos}
		p.forward[key] = use
	}
	if have := use.placeholder.Type(); have != t {
		p.failWithNote(o.Pos, p.context.Sprintf("%v is used as '%v', but has type '%v'", key, t, have),
			use.pos, "it got that type here")
	}
	return use.placeholder
}

// ResolveAll resolves operands that have one type.
func (p *Parser) ResolveAll(operands []Operand, t *ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(operands))
	for i, o := range operands {
		values[i] = p.Resolve(o, t)
	}
	return values
}

// ResolveEach resolves operands with as many types.
func (p *Parser) ResolveEach(operands []Operand, types []*ir.Type) []*ir.Value {
	return p.appendResolved(make([]*ir.Value, 0, len(operands)), operands, types)
}

func (p *Parser) appendResolved(values []*ir.Value, operands []Operand, types []*ir.Type) []*ir.Value {
	if len(operands) != len(types) {
		at := p.frame().Pos
		if len(operands) > 0 {
			at = operands[0].Pos
		}
		p.FailAt(at, "there are %d operand(s), but %d type(s) for them", len(operands), len(types))
	}
	for i, o := range operands {
		values = append(values, p.Resolve(o, types[i]))
	}
	return values
}

// define names a block argument, or count results in a row.
func (p *Parser) define(name string, at Pos, first *ir.Value, count int) {
	entry := valueEntry{name: name, first: first, pos: at, count: int32(count), hash: hashName(name)}
	if earlier := p.values.find(name, entry.hash); earlier != nil {
		p.failWithNote(at, name+" is defined twice", earlier.pos, "it was first defined here")
	}
	p.values.push(entry)
	for i := 0; i < count && len(p.forward) > 0; i++ {
		key, v := valueKey{name, i}, entry.value(i)
		if use, ok := p.forward[key]; ok {
			if used := use.placeholder.Type(); used != v.Type() {
				p.failWithNote(at, p.context.Sprintf("%v has type '%v', but was used as '%v'", key, v.Type(), used),
					use.pos, "it was used here")
			}
			use.placeholder.ReplaceUses(v)
			delete(p.forward, key)
		}
	}
}

func (p *Parser) checkForwardUses() {
	var first valueKey
	for key, use := range p.forward {
		if first.name == "" || use.pos < p.forward[first].pos {
			first = key
		}
	}
	if first.name != "" {
		p.FailAt(p.forward[first].pos, "%v is used, but not defined in this scope", first)
	}
}

// blockScope holds the labels of one region.
type blockScope struct {
	byName    map[string]*label
	undefined int
}

type label struct {
	block   *ir.Block
	pos     Pos // where it was first named
	defined bool
}

func (p *Parser) label() *label {
	if p.peek() != '^' {
		p.missing("a block's label, such as ^name")
	}
	at, name := p.Pos(), p.readPrefixedName()
	l := p.blocks.byName[name]
	if l == nil {
		if p.blocks.byName == nil {
			p.blocks.byName = map[string]*label{}
		}
		l = &label{block: new(ir.Block), pos: at}
		p.blocks.byName[name] = l
		p.blocks.undefined++
	}
	return l
}

// Successor reads the label of a block.
func (p *Parser) Successor() *ir.Block { return p.label().block }

// SuccessorAndOperands reads ^label or ^label(%a, %b : i32, i32).
func (p *Parser) SuccessorAndOperands() (*ir.Block, []*ir.Value) {
	block := p.Successor()
	if !p.accept('(') {
		return block, nil
	}
	var values []*ir.Value
	if operands := p.Operands(); len(operands) > 0 {
		values = p.ResolveEach(operands, p.ColonTypes())
	}
	p.expect(')')
	return block, values
}

func (p *Parser) checkBlocksDefined() {
	if p.blocks.undefined == 0 {
		return
	}
	first := ""
	for name, l := range p.blocks.byName {
		if !l.defined && (first == "" || l.pos < p.blocks.byName[first].pos) {
			first = name
		}
	}
	p.FailAt(p.blocks.byName[first].pos, "this region has no block %s", first)
}
