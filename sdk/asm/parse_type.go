package asm

import (
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A seenType is the text of a type that ends in '>', and so means the same wherever it occurs again.
type seenType struct {
	text string
	t    *ir.Type
}

// Type reads a type.
func (p *Parser) Type() *ir.Type {
	t := p.OptionalType()
	if t == nil {
		p.missing("a type")
	}
	return t
}

// OptionalType reads a type if one comes next, and otherwise returns nil.
func (p *Parser) OptionalType() *ir.Type {
	if c := p.peek(); c == '(' {
		return p.functionType()
	} else if c != '!' {
		word := p.PeekKeyword()
		if t := p.scalarType(word); t != nil {
			p.advance(p.pos + len(word))
			return t
		}
		if !isContainerKeyword(word) {
			return nil
		}
	}
	start, rest := p.pos, p.text[p.pos:]
	key := rest[:min(len(rest), 96)]
	if n := strings.IndexByte(key, '\n'); n >= 0 {
		key = key[:n]
	}
	seen := &p.seenTypes[maphash.String(hashSeed, key[:strings.LastIndexByte(key, '>')+1])%uint64(len(p.seenTypes))]
	if seen.t != nil && strings.HasPrefix(rest, seen.text) {
		p.advance(start + len(seen.text))
		return seen.t
	}
	p.enter()
	t := p.compositeType()
	p.leave()
	p.check(Pos(start), t.CheckSize())
	if p.text[p.lastEnd-1] == '>' && len(p.openTerms) == 0 {
		*seen = seenType{p.text[start:p.lastEnd], t}
	}
	return t
}

func isContainerKeyword(word string) bool {
	return word == "memref" || word == "vector" || word == "tensor" || word == "complex" || word == "tuple"
}

func (p *Parser) scalarType(word string) *ir.Type {
	switch word {
	case "":
		return nil
	case "index":
		return ir.Index
	case "f32":
		return ir.F32
	case "i32":
		return ir.I32
	case "i64":
		return ir.I64
	case "i1":
		return ir.I1
	case "none":
		return ir.None
	}
	sign, rest := ir.Signless, word
	switch word[0] {
	case 's':
		sign, rest = ir.Signed, word[1:]
	case 'u':
		sign, rest = ir.Unsigned, word[1:]
	case 'f', 'b', 't':
		return ir.FloatNamed(word)
	}
	if len(rest) < 2 || rest[0] != 'i' || span(rest, 1, digit) < len(rest) {
		return nil
	}
	width, err := strconv.Atoi(rest[1:])
	if err != nil || width > ir.MaxIntegerWidth {
		p.Failf("an integer type may have at most %d bits", ir.MaxIntegerWidth)
	}
	return ir.IntegerOf(width, sign)
}

func (p *Parser) compositeType() (t *ir.Type) {
	if p.peek() == '!' {
		return p.dialectType()
	}
	at, word := p.Pos(), p.Keyword()
	if word == "tuple" {
		return ir.Tuple(p.typesIn("<", ">")...)
	}
	p.expect('<')
	switch word {
	case "memref":
		t = p.memRefType(at)
	case "vector":
		t = p.vectorType(at)
	case "tensor":
		t = p.tensorType()
	default:
		t = ir.Complex(p.elementType(word, func(t *ir.Type) bool { return t.IsInteger() || t.IsFloat() }))
	}
	p.expect('>')
	return t
}

func (p *Parser) elementType(container string, allowed func(*ir.Type) bool) *ir.Type {
	at, t := p.Pos(), p.Type()
	if !allowed(t) {
		p.FailAt(at, "'%v' cannot be the element of a %s type", t, container)
	}
	return t
}

// isForeign reports whether a type is a dialect's, as far as can be told.
func (p *Parser) isForeign(t *ir.Type) bool {
	return t.Kind() == ir.DialectTypeKind || t.Kind() == ir.OpaqueTypeKind && p.context.Dialect(t.Name()) != nil
}

// Dimensions reads sizes such as 4x?x, each with its x. There may be none.
func (p *Parser) Dimensions() []int64 {
	var shape []int64
	for p.peek() == '?' || is(p.peek(), digit) {
		size := ir.Dynamic
		if !p.accept('?') {
			size = p.dimension()
		}
		shape = append(shape, size)
		p.expect('x')
	}
	return shape
}

// dimension reads only decimal digits, as 0xf32 is not a hexadecimal number here.
func (p *Parser) dimension() int64 {
	end := span(p.text, p.pos, digit)
	size, err := strconv.ParseInt(p.text[p.pos:end], 10, 64)
	if err != nil {
		p.unexpected("a size that fits in 63 bits")
	}
	p.advance(end)
	return size
}

func (p *Parser) shape() (shape []int64, ranked bool) {
	if p.accept('*') {
		p.expect('x')
		return nil, false
	}
	return p.Dimensions(), true
}

func (p *Parser) vectorType(at Pos) *ir.Type {
	var shape []int64
	var scalable []bool
	for p.peek() == '[' || is(p.peek(), digit) {
		isScalable := p.accept('[')
		shape, scalable = append(shape, p.dimension()), append(scalable, isScalable)
		if isScalable {
			p.expect(']')
		}
		if shape[len(shape)-1] == 0 || isScalable && len(shape) > 64 {
			p.FailAt(at, "a vector's sizes must be positive, and only its first 64 may be scalable")
		}
		p.expect('x')
	}
	elem := p.elementType("vector", func(t *ir.Type) bool { return t.IsScalar() || p.isForeign(t) })
	return ir.ScalableVector(elem, shape, scalable)
}

func (p *Parser) tensorType() *ir.Type {
	shape, ranked := p.shape()
	elem := p.elementType("tensor", func(t *ir.Type) bool {
		k := t.Kind()
		return t.IsScalar() || k == ir.ComplexKind || k == ir.VectorKind || k == ir.OpaqueTypeKind || k == ir.DialectTypeKind
	})
	var encoding *ir.Attr
	if p.accept(',') {
		encoding = p.OptionalAttr()
	}
	if ranked {
		return ir.Tensor(elem, shape, encoding)
	}
	if encoding != nil {
		p.Failf("a tensor of unknown rank cannot have an encoding")
	}
	return ir.UnrankedTensor(elem)
}

func (p *Parser) memRefType(at Pos) *ir.Type {
	shape, ranked := p.shape()
	elem := p.elementType("memref", func(t *ir.Type) bool {
		return t.IsScalar() || t.Kind() == ir.ComplexKind || t.IsVector() || t.IsMemRef() || p.isForeign(t)
	})
	var layout, space *ir.Attr
	for p.accept(',') {
		switch a := p.Attr(); {
		case space != nil:
			p.Failf("a memref has one memory space, which comes last")
		case a.Kind() != ir.AffineMapKind && a.Kind() != ir.StridedKind:
			space = a
		case !ranked:
			p.FailAt(at, "a memref of unknown rank cannot have a layout")
		default:
			layout = a
		}
	}
	switch space.Kind() {
	case ir.NoKind, ir.IntAttrKind, ir.StringAttrKind, ir.DictAttrKind, ir.DialectAttrKind, ir.OpaqueAttrKind:
	default:
		p.FailAt(at, "%v cannot be a memory space", space)
	}
	if !ranked {
		return ir.UnrankedMemRef(elem, space)
	}
	if layout != nil && layoutRank(layout) != len(shape) {
		p.FailAt(at, "this memref has rank %d, but its layout has rank %d", len(shape), layoutRank(layout))
	}
	return ir.MemRef(elem, shape, layout, space)
}

func layoutRank(layout *ir.Attr) int {
	if layout.Kind() == ir.AffineMapKind {
		return layout.NumDims()
	}
	strides, _ := layout.Strides()
	return len(strides)
}

func (p *Parser) functionType() *ir.Type {
	at := p.Pos()
	p.enter()
	types := p.appendParenTypes(make([]*ir.Type, 0, 8))
	inputs := len(types)
	p.Expect("->")
	types = p.appendResultTypes(types)
	p.leave()
	t := ir.Function(types[:inputs], types[inputs:])
	p.check(at, t.CheckSize())
	return t
}

// FunctionType reads a type that must be (inputs) -> results.
func (p *Parser) FunctionType() *ir.Type {
	at, t := p.Pos(), p.Type()
	if t.Kind() != ir.FunctionKind {
		p.FailAt(at, "expected a function type, found '%v'", t)
	}
	return t
}

func (p *Parser) appendTypes(list []*ir.Type) []*ir.Type {
	for more := true; more; more = p.accept(',') {
		list = append(list, p.Type())
	}
	return list
}

func (p *Parser) appendParenTypes(list []*ir.Type) []*ir.Type {
	p.expect('(')
	if !p.accept(')') {
		list = p.appendTypes(list)
		p.expect(')')
	}
	return list
}

func (p *Parser) appendResultTypes(list []*ir.Type) []*ir.Type {
	if p.peek() == '(' {
		return p.appendParenTypes(list)
	}
	return append(list, p.Type())
}

// Types reads one or more types with commas between them.
func (p *Parser) Types() []*ir.Type { return p.appendTypes(nil) }

// typesIn reads any number of types between two brackets.
func (p *Parser) typesIn(open, close string) (types []*ir.Type) {
	p.List(open, close, func() { types = append(types, p.Type()) })
	return types
}

// ColonType reads ": type".
func (p *Parser) ColonType() *ir.Type {
	p.expect(':')
	return p.Type()
}

// ColonTypes reads ": type, type".
func (p *Parser) ColonTypes() []*ir.Type {
	p.expect(':')
	return p.Types()
}

// OptionalArrowTypes reads "-> type" or "-> (types)", if an arrow comes next.
func (p *Parser) OptionalArrowTypes() []*ir.Type {
	if !p.Accept("->") {
		return nil
	}
	return p.appendResultTypes(nil)
}

// TypeAs reads a type that a rule must allow. If the rule has a Name, that may be left out.
func (p *Parser) TypeAs(rule *ir.TypeRule) *ir.Type {
	at, t := p.Pos(), p.strippedType(rule)
	if !rule.Allows(t) {
		p.FailAt(at, "expected %s, found '%v'", rule.Summary, t)
	}
	return t
}

func (p *Parser) strippedType(rule *ir.TypeRule) *ir.Type {
	if rule != nil && rule.Name != "" && p.peek() == '<' {
		return p.TypeBody(rule.Name)
	}
	return p.Type()
}
