package asm

import (
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A typeStyle says whether an attribute is followed by its type.
type typeStyle uint8

const (
	showType      typeStyle = iota
	hideUsualType           // i64 and f64
	hideType
)

// A writtenTerm is the text that a type or an attribute was given lately.
type writtenTerm struct {
	term  *ir.Attr
	style typeStyle
	size  uint8
	text  [118]byte
}

// The sizes of that cache.
const fewWritten, manyWritten = 64, 4096

func hashTerm(term *ir.Attr) uint64 {
	return uint64(uintptr(unsafe.Pointer(term))) * 0x9e3779b97f4a7c15 >> 40
}

// term writes an attribute or a type, or its alias.
func (p *Printer) term(term *ir.Attr, style typeStyle) *Printer {
	switch {
	case term == nil:
		return p.Text("<<NULL>>")
	case p.holes != nil:
		return p.leave(Hole{Term: term, Style: uint8(style)})
	case p.collector != nil:
		p.collector.visit(term, style)
		return p
	case p.written == nil:
		p.spell(term, style)
		return p
	}
	written := &p.written[hashTerm(term)&uint64(len(p.written)-1)]
	if written.term == term && written.style == style {
		p.buf = append(p.buf, written.text[:written.size]...)
		return p
	}
	start := len(p.buf)
	if !p.alias(term) {
		p.spell(term, style)
	}
	if text := p.buf[start:]; len(text) <= len(written.text) && p.sent <= start {
		written.term, written.style, written.size = term, style, uint8(copy(written.text[:], text))
	}
	return p
}

// spell writes a term in full.
func (p *Printer) spell(term *ir.Attr, style typeStyle) {
	if term.Kind().IsType() {
		p.spellType((*ir.Type)(term))
	} else if p.spellAttr(term, style) && style != hideType && term.Type() != nil {
		p.Text(" : ").Type(term.Type())
	}
}

// Type writes a type.
func (p *Printer) Type(t *ir.Type) *Printer { return p.term((*ir.Attr)(t), showType) }

// Types writes types with commas between them.
func (p *Printer) Types(types []*ir.Type) *Printer {
	for i, t := range types {
		p.Comma(i).Type(t)
	}
	return p
}

// TypesOf writes the types of values with commas between them.
func (p *Printer) TypesOf(values []*ir.Value) *Printer {
	for i, v := range values {
		p.Comma(i).Type(v.Type())
	}
	return p
}

// OptionalArrowTypes writes " -> type" or " -> (types)", unless there are none.
func (p *Printer) OptionalArrowTypes(types []*ir.Type) *Printer {
	if len(types) == 0 {
		return p
	}
	return p.arrowTypes(types)
}

func (p *Printer) arrowTypes(types []*ir.Type) *Printer {
	if len(types) == 1 && types[0].Kind() != ir.FunctionKind {
		return p.Text(" -> ").Type(types[0])
	}
	return p.Text(" -> (").Types(types).Text(")")
}

// FunctionType writes (inputs) -> results.
func (p *Printer) FunctionType(inputs, results []*ir.Type) *Printer {
	return p.Text("(").Types(inputs).Text(")").arrowTypes(results)
}

// Dimensions writes sizes such as 4x?x, each with its x.
func (p *Printer) Dimensions(shape []int64) *Printer {
	for _, size := range shape {
		p.size(size).Text("x")
	}
	return p
}

func (p *Printer) size(n int64) *Printer {
	if n == ir.Dynamic {
		return p.Text("?")
	}
	return p.Int(n)
}

func (p *Printer) spellType(t *ir.Type) {
	switch t.Kind() {
	case ir.IntegerKind:
		p.Text([...]string{"i", "si", "ui"}[t.Signedness()]).Int(int64(t.Width()))
	case ir.IndexKind:
		p.Text("index")
	case ir.FloatKind:
		p.Text(t.FloatFormat().Name)
	case ir.NoneKind:
		p.Text("none")
	case ir.ComplexKind:
		p.Text("complex<").Type(t.Elem()).Text(">")
	case ir.VectorKind:
		p.Text("vector<")
		for i, size := range t.Shape() {
			if t.IsScalableDim(i) {
				p.Text("[").Int(size).Text("]x")
			} else {
				p.Int(size).Text("x")
			}
		}
		p.Type(t.Elem()).Text(">")
	case ir.TensorKind:
		p.Text("tensor<").Dimensions(t.Shape()).Type(t.Elem()).parameter(t.Encoding(), showType).Text(">")
	case ir.UnrankedTensorKind:
		p.Text("tensor<*x").Type(t.Elem()).Text(">")
	case ir.MemRefKind:
		p.Text("memref<").Dimensions(t.Shape()).Type(t.Elem())
		p.parameter(t.Layout(), hideUsualType).parameter(t.MemorySpace(), hideUsualType).Text(">")
	case ir.UnrankedMemRefKind:
		p.Text("memref<*x").Type(t.Elem()).parameter(t.MemorySpace(), hideUsualType).Text(">")
	case ir.TupleKind:
		p.Text("tuple<").Types(t.Members()).Text(">")
	case ir.FunctionKind:
		p.FunctionType(t.Inputs(), t.Results())
	default:
		p.dialectTerm((*ir.Attr)(t))
	}
}

func (p *Printer) parameter(a *ir.Attr, style typeStyle) *Printer {
	if a == nil {
		return p
	}
	return p.Text(", ").term(a, style)
}
