package asm

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// The type of dense elements comes after them. So they are skipped, and then read straight into their bytes.

// skipElements moves past the '>' that closes dense or sparse elements, and returns where they start.
func (p *Parser) skipElements() Pos {
	p.expect('<')
	start := p.Pos()
	for {
		n := strings.IndexAny(p.text[p.pos:], `>"/:`)
		if n < 0 {
			p.FailAt(start, "these elements have no closing '>'")
		}
		switch p.pos += n; {
		case p.peek() == '"':
			p.quotedDigits()
		case strings.HasPrefix(p.text[p.pos:], "//"):
			p.pos = lineEnd(p.text, p.pos)
		case p.accept('>'):
			return start
		default:
			p.unexpected("an element or '>'")
		}
	}
}

func (p *Parser) elementsType(at Pos, known *ir.Type, maySplat bool) *ir.Type {
	t := known
	if t == nil {
		t = p.ColonType()
	}
	if maySplat && t.Kind() == ir.DialectTypeKind && p.context.TypeDef(t.Name()).Splats && t.DenseElem().IsScalar() {
		return t
	}
	if !t.HasStaticShape() {
		p.FailAt(at, "elements need a type with a static shape, not '%v'", t)
	}
	return t
}

// reread runs a function at an earlier place, and comes back.
func (p *Parser) reread(at Pos, read func()) {
	pos, lastEnd := p.pos, p.lastEnd
	p.pos, p.lastEnd = int(at), int(at)
	read()
	p.pos, p.lastEnd = pos, lastEnd
}

func (p *Parser) denseAttr(at Pos, known *ir.Type) (a *ir.Attr) {
	start := p.skipElements()
	t := p.elementsType(at, known, true)
	p.reread(start, func() {
		l := literal{p: p, elem: t.DenseElem()}
		if p.peek() != '>' {
			l.read()
		}
		p.expect('>')
		a = l.attr(at, t)
	})
	return a
}

// A literal is elements as they were written.
type literal struct {
	p       *Parser
	elem    *ir.Type
	shape   []int64 // nil for one element that stands for all
	count   int
	data    []byte
	strings []*ir.Attr
	isHex   bool
}

func isNumeric(elem *ir.Type) bool { return elem.IsScalar() || elem.Kind() == ir.ComplexKind }

func (l *literal) read() {
	switch p := l.p; {
	case p.peek() == '[':
		l.shape = l.list()
	case p.peek() == '"' && isNumeric(l.elem):
		l.data, l.isHex = p.hexString(), true
	default:
		l.element()
	}
}

// quotedDigits is [Parser.Quoted], but takes a long string of digits for what it seems, and so looks through it only once.
func (p *Parser) quotedDigits() string {
	const sample = 1 << 10
	rest, quoted := strings.CutPrefix(p.text[p.pos:], `"`)
	if quoted && strings.HasPrefix(rest, "0x") && len(rest) > sample && span(rest[:sample], 2, hexDigit) == sample {
		if n := strings.IndexByte(rest, '"'); n > 0 && rest[n-1] != '\\' {
			p.advance(p.pos + n + 2)
			return rest[:n]
		}
	}
	return p.Quoted()
}

func (p *Parser) hexString() []byte {
	at := p.Pos()
	digits, ok := strings.CutPrefix(p.quotedDigits(), "0x")
	const chunk = 1 << 20
	text, data := unsafe.Slice(unsafe.StringData(digits), len(digits)), make([]byte, len(digits)/2)
	err := ir.Parallel((len(text)+chunk-1)/chunk, func(i int) error {
		_, err := hex.Decode(data[i*chunk/2:], text[i*chunk:min((i+1)*chunk, len(text))])
		return err
	})
	if !ok || err != nil {
		p.FailAt(at, `expected "0x" and pairs of hexadecimal digits`)
	}
	return data
}

// list reads nested lists of elements, and returns their shape.
func (l *literal) list() []int64 {
	p := l.p
	p.enter()
	var size int64
	var inner []int64
	p.List("[", "]", func() {
		var shape []int64
		if p.peek() == '[' {
			shape = l.list()
		} else {
			l.element()
		}
		if size > 0 && !slices.Equal(shape, inner) {
			p.FailAt(Pos(p.lastEnd), "the members of this list differ in shape")
		}
		size, inner = size+1, shape
	})
	p.leave()
	return append([]int64{size}, inner...)
}

func (l *literal) element() {
	l.count++
	switch p := l.p; {
	case l.elem.IsScalar():
		l.data = p.appendScalar(l.data, l.elem)
	case l.elem.Kind() == ir.ComplexKind:
		p.expect('(')
		l.data = p.appendScalar(l.data, l.elem.Elem())
		p.expect(',')
		l.data = p.appendScalar(l.data, l.elem.Elem())
		p.expect(')')
	default:
		l.strings = append(l.strings, ir.StringAttr(p.Quoted()))
	}
}

func (p *Parser) appendScalar(data []byte, t *ir.Type) []byte {
	switch width := t.Width(); {
	case width == 1 && p.Accept("true"):
		return append(data, 1)
	case width == 1 && p.Accept("false"):
		return append(data, 0)
	case !p.atNumber():
		p.unexpected(p.context.Sprintf("a number of type '%v'", t))
	case width <= 64:
		return binary.LittleEndian.AppendUint64(data, p.scalarBits(p.number(), t))[:len(data)+(width+7)/8]
	}
	return ir.AppendElement(data, p.wideScalar(p.number(), t))
}

func (l *literal) attr(at Pos, t *ir.Type) *ir.Attr {
	switch {
	case l.isHex:
		a, ok := DenseFromRaw(t, l.data)
		if !ok {
			l.p.FailAt(at, "%d bytes are neither one element nor all of '%v'", len(l.data), t)
		}
		return a
	case l.shape != nil && !slices.Equal(l.shape, t.Shape()):
		l.p.FailAt(at, "these elements have the shape %v, which is not that of '%v'", l.shape, t)
	case l.count == 0 && t.NumElements() != 0:
		l.p.FailAt(at, "'%v' needs elements, but there are none", t)
	}
	if isNumeric(l.elem) {
		return ir.DenseBytes(t, l.data)
	}
	return ir.DenseStrings(t, l.strings...)
}

func (p *Parser) sparseAttr(at Pos, known *ir.Type) *ir.Attr {
	start := p.skipElements()
	t := p.elementsType(at, known, false)
	rank := int64(t.Rank())
	indices, values := literal{p: p, elem: ir.I64}, literal{p: p, elem: t.Elem()}
	p.reread(start, func() {
		if p.peek() == '>' {
			indices.shape, values.shape = []int64{0, rank}, []int64{0}
			return
		}
		indices.read()
		p.expect(',')
		values.read()
		p.expect('>')
	})
	indexShape, valueShape := indices.shape, values.shape
	if indexShape == nil {
		indexShape = []int64{1, rank}
	}
	if valueShape == nil {
		valueShape = indexShape[:1]
	}
	if !slices.Equal(valueShape, indexShape[:1]) ||
		!slices.Equal(indexShape[1:], []int64{rank}) && (len(indexShape) != 1 || rank != 1) {
		p.FailAt(at, "indices of shape %v and values of shape %v do not suit '%v'", indexShape, valueShape, t)
	}
	indexAttr := indices.attr(start, ir.Tensor(ir.I64, indexShape, nil))
	for i := range indexAttr.Len() {
		if index := indexAttr.IntAt(i); index < 0 || index >= t.Shape()[i%t.Rank()] {
			p.FailAt(at, "sparse index #%d is outside '%v'", i/t.Rank(), t)
		}
	}
	return ir.Sparse(t, indexAttr, values.attr(start, ir.Tensor(t.Elem(), valueShape, nil)))
}

func (p *Parser) denseArray() *ir.Attr {
	p.expect('<')
	elem := p.elementType("dense array", func(t *ir.Type) bool {
		return t.IsScalar() && t != ir.Index && (t.Width() == 1 || t.Width() > 0 && t.Width()%8 == 0)
	})
	if p.accept('>') {
		return ir.DenseArrayBytes(elem, nil)
	}
	p.expect(':')
	a := p.arrayElements(elem)
	p.expect('>')
	return a
}

func (p *Parser) arrayElements(elem *ir.Type) *ir.Attr {
	data := make([]byte, 0, 64)
	for more := true; more; more = p.accept(',') {
		if elem.Width() == 1 && p.atNumber() {
			p.unexpected("true or false")
		}
		data = p.appendScalar(data, elem)
	}
	return ir.DenseArrayBytes(elem, data)
}

func (p *Parser) resourceAttr(known *ir.Type) *ir.Attr {
	p.expect('<')
	key := p.KeywordOrString()
	p.expect('>')
	at, t := p.Pos(), known
	if t == nil {
		t = p.ColonType()
	}
	if !t.IsShaped() {
		p.FailAt(at, "a dense resource needs a shaped type, not '%v'", t)
	}
	return ir.DenseResource(t, key, nil, 0)
}
