package asm

import (
	"math/big"
	"math/bits"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Attr reads an attribute.
func (p *Parser) Attr() *ir.Attr { return p.AttrOfType(nil) }

// OptionalAttr reads an attribute if one comes next, and otherwise returns nil.
func (p *Parser) OptionalAttr() *ir.Attr { return p.optionalAttr(nil) }

// AttrOfType reads an attribute whose type is known, so that no ": type" follows it.
func (p *Parser) AttrOfType(t *ir.Type) *ir.Attr {
	a := p.optionalAttr(t)
	if a == nil {
		p.missing("an attribute")
	}
	return a
}

func (p *Parser) optionalAttr(t *ir.Type) *ir.Attr {
	if p.atNumber() {
		return p.numberAttr(t)
	}
	at := p.Pos()
	p.enter()
	a := p.compositeAttr(t)
	p.leave()
	if a != nil {
		p.check(at, a.CheckSize())
	}
	return a
}

func (p *Parser) compositeAttr(t *ir.Type) *ir.Attr {
	switch p.peek() {
	case '"':
		return ir.TypedStringAttr(p.Quoted(), p.typeSuffix(t, nil))
	case '[':
		var elems []*ir.Attr
		p.List("[", "]", func() { elems = append(elems, p.Attr()) })
		return ir.ArrayAttr(elems...)
	case '{':
		return p.OptionalDict()
	case '@':
		return p.symbolRef()
	case '#':
		return p.dialectAttr(t)
	}
	switch at := p.Pos(); {
	case p.Accept("true"):
		return ir.True
	case p.Accept("false"):
		return ir.False
	case p.Accept("unit"):
		return ir.Unit
	case p.Accept("dense"):
		return p.denseAttr(at, t)
	case p.Accept("array"):
		return p.denseArray()
	case p.Accept("affine_map"):
		return p.affineAttr(ir.AffineMapKind)
	case p.Accept("affine_set"):
		return p.affineAttr(ir.IntegerSetKind)
	case p.Accept("strided"):
		return p.stridedAttr()
	case p.Accept("dense_resource"):
		return p.resourceAttr(t)
	case p.Accept("sparse"):
		return p.sparseAttr(at, t)
	case p.relay != nil && p.At("distinct"):
		return p.relay.Term(p, t)
	case p.Accept("distinct"):
		return p.distinctAttr(at, t)
	case p.Accept("loc"):
		p.expect('(')
		loc := p.location()
		p.expect(')')
		return loc.Attr()
	}
	return ir.TypeAttr(p.OptionalType())
}

// typeSuffix returns the known type, or else reads ": type" if that comes next, or else returns the usual one.
func (p *Parser) typeSuffix(known, usual *ir.Type) *ir.Type {
	if known != nil {
		return known
	}
	if p.accept(':') {
		return p.Type()
	}
	return usual
}

func (p *Parser) numberAttr(t *ir.Type) *ir.Attr {
	n, usual := p.number(), ir.I64
	if n.isFloat {
		usual = ir.F64
	}
	t = p.typeSuffix(t, usual)
	if n.isFloat && !t.IsFloat() {
		p.Failf("the number %s needs a floating-point type, not '%v'", n.digits, t)
	}
	if !t.IsScalar() {
		p.FailAt(n.pos, "a number cannot have the type '%v'", t)
	}
	if t.Width() > 64 {
		return p.wideScalar(n, t)
	}
	return ir.BitsAttr(t, p.scalarBits(n, t))
}

// checkNotation fails unless a number is written in a way that suits a scalar type.
func (p *Parser) checkNotation(n number, t *ir.Type) {
	switch {
	case n.isFloat && !t.IsFloat():
		p.FailAt(n.pos, "expected an integer for the type '%v', found %s", t, n.digits)
	case !n.isFloat && t.IsFloat() && !n.hex:
		p.FailAt(n.pos, "a number of type '%v' needs a decimal point, as in %s.0", t, n.digits)
	case n.hex && t.IsFloat() && n.negative:
		p.FailAt(n.pos, "the bits of a float, in hexadecimal, cannot have a minus sign")
	case n.negative && t.IsUnsigned():
		p.FailAt(n.pos, "a number of type '%v' cannot be negative", t)
	}
}

func (n number) float() float64 {
	value, _ := strconv.ParseFloat(n.digits, 64) // the only error is overflow, which gives infinity
	if n.negative {
		return -value
	}
	return value
}

// checkRange fails unless a type holds an integer whose magnitude has so many bits.
func (p *Parser) checkRange(n number, t *ir.Type, length int, isPowerOfTwo bool) {
	room := t.Width()
	if n.negative && !isPowerOfTwo || !n.negative && (t == ir.Index || t.Signedness() == ir.Signed) {
		room--
	}
	if length > max(room, 0) || n.negative && length == 0 {
		p.FailAt(n.pos, "this number is out of range for the type '%v'", t)
	}
}

// scalarBits returns the bits of a number in a scalar type of at most 64.
func (p *Parser) scalarBits(n number, t *ir.Type) uint64 {
	p.checkNotation(n, t)
	if n.isFloat {
		return t.FloatFormat().Bits(n.float())
	}
	value, ok := n.magnitude()
	length := 65
	if ok {
		length = bits.Len64(value)
	}
	p.checkRange(n, t, length, value&(value-1) == 0)
	if spare := 64 - t.Width(); n.negative {
		return -value << spare >> spare
	}
	return value
}

func (p *Parser) wideScalar(n number, t *ir.Type) *ir.Attr {
	p.checkNotation(n, t)
	if n.isFloat {
		return ir.FloatAttr(t, n.float())
	}
	const mostDigits = 100_000 // converting them takes quadratic time
	if len(n.digits) > mostDigits {
		p.FailAt(n.pos, "a number may have at most %d digits", mostDigits)
	}
	value, _ := new(big.Int).SetString(n.digits, n.base())
	p.checkRange(n, t, value.BitLen(), int(value.TrailingZeroBits()) == value.BitLen()-1)
	if n.negative {
		value.Neg(value)
	}
	return ir.BigBitsAttr(t, value)
}

// OptionalDict reads a dictionary if one comes next, and otherwise returns nil.
func (p *Parser) OptionalDict() *ir.Attr {
	if !p.atBrace() {
		return nil
	}
	return ir.Dict(p.appendEntries(make([]ir.NamedAttr, 0, 8))...)
}

func (p *Parser) appendEntries(list []ir.NamedAttr) []ir.NamedAttr {
	p.expect('{')
	if p.accept('}') {
		return list
	}
	var seen map[string]bool // only for a long dictionary
	for from, more := len(list), true; more; more = p.accept(',') {
		if p.peek() != '"' && !is(p.peek(), letter) {
			p.missing("an attribute's name")
		}
		at, entry := p.Pos(), ir.Named(p.KeywordOrString(), ir.Unit)
		if entry.Name == "" {
			p.FailAt(at, "an attribute's name may not be empty")
		}
		const few = 16
		repeated := seen[entry.Name]
		for _, earlier := range list[from:min(len(list), from+few)] {
			repeated = repeated || earlier.Name == entry.Name
		}
		if repeated {
			p.FailAt(at, "this dictionary has '%s' twice", entry.Name)
		}
		if len(list) >= from+few {
			if seen == nil {
				seen = map[string]bool{}
			}
			seen[entry.Name] = true
		}
		if p.accept('=') {
			entry.Value = p.Attr()
		}
		list = append(list, entry)
	}
	p.expect('}')
	return list
}

func (p *Parser) symbolRef() *ir.Attr {
	root := p.SymbolName()
	var nested []string
	for p.peek() == ':' {
		pos, lastEnd := p.pos, p.lastEnd
		if p.accept(':'); !p.accept(':') {
			p.pos, p.lastEnd = pos, lastEnd
			break
		}
		nested = append(nested, p.SymbolName())
	}
	return ir.SymbolRef(root, nested...)
}

func (p *Parser) stridedAttr() *ir.Attr {
	value := func() int64 {
		if p.accept('?') {
			return ir.Dynamic
		}
		at, negative, n := p.Pos(), p.peek() == '-', p.Int()
		if n == ir.Dynamic || n < 0 && !negative {
			p.FailAt(at, "a stride or an offset must fit in 63 bits")
		}
		return n
	}
	var strides []int64
	var offset int64
	p.expect('<')
	p.List("[", "]", func() { strides = append(strides, value()) })
	if p.accept(',') {
		p.Expect("offset", ":")
		offset = value()
	}
	p.expect('>')
	return ir.Strided(offset, strides)
}

func (p *Parser) distinctAttr(at Pos, t *ir.Type) *ir.Attr {
	if p.speculative {
		p.Failf("distinct attributes are numbered across the file, so it is read in order")
	}
	p.expect('[')
	if !is(p.peek(), digit) {
		p.missing("the number of a distinct attribute")
	}
	id, referenced := p.Int(), ir.Unit
	p.Expect("]", "<")
	if !p.accept('>') {
		referenced = p.AttrOfType(t)
		p.expect('>')
	}
	a := p.distincts[id]
	if a == nil {
		if p.distincts == nil {
			p.distincts = map[int64]*ir.Attr{}
		}
		a = ir.Distinct(referenced)
		p.distincts[id] = a
	}
	if a.Referenced() != referenced {
		p.FailAt(at, "distinct[%d] referred to %v before", id, a.Referenced())
	}
	return a
}
