package asm

import (
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Attr writes an attribute.
func (p *Printer) Attr(a *ir.Attr) *Printer { return p.term(a, showType) }

// AttrWithoutType writes an attribute with no ": type" after it.
func (p *Printer) AttrWithoutType(a *ir.Attr) *Printer { return p.term(a, hideType) }

// OptionalDict writes " {...}" with the entries of a dictionary but those named, unless none is left.
// The dictionary may be nil.
func (p *Printer) OptionalDict(dict *ir.Attr, elided ...string) *Printer {
	if dict == nil {
		return p
	}
	return p.entries(" {", appendUnless(make([]ir.NamedAttr, 0, 8), dict, elided))
}

func (p *Printer) entries(opening string, list []ir.NamedAttr) *Printer {
	if len(list) == 0 {
		return p
	}
	p.Text(opening)
	for i, entry := range list {
		if p.Comma(i).KeywordOrString(entry.Name); entry.Value != ir.Unit {
			p.Text(" = ").Attr(entry.Value)
		}
	}
	return p.Text("}")
}

// spellAttr writes an attribute but for its type, and reports whether that should follow.
func (p *Printer) spellAttr(a *ir.Attr, style typeStyle) (needsType bool) {
	switch a.Kind() {
	case ir.UnitAttrKind:
		p.Text("unit")
	case ir.IntAttrKind:
		p.integer(a)
		return a.Type() != ir.I1 && (a.Type() != ir.I64 || style != hideUsualType)
	case ir.FloatAttrKind:
		isDecimal := p.float(floatOf(a))
		return !isDecimal || a.Type() != ir.F64 || style != hideUsualType
	case ir.StringAttrKind:
		p.Quoted(a.Text())
	case ir.TypeAttrKind:
		p.Type(a.TypeValue())
	case ir.ArrayAttrKind:
		p.Text("[")
		for i, elem := range a.Elems() {
			p.Comma(i).term(elem, hideUsualType)
		}
		p.Text("]")
	case ir.DictAttrKind:
		if p.entries("{", a.AppendEntries(make([]ir.NamedAttr, 0, 8))); a.NumEntries() == 0 {
			p.Text("{}")
		}
	case ir.SymbolRefKind:
		p.SymbolName(a.Text())
		for _, name := range a.NestedSymbols() {
			p.Text("::").SymbolName(name.Text())
		}
	case ir.DenseArrayKind:
		if p.Text("array<").Type(a.ElemType()); a.Len() > 0 {
			p.Text(": ").arrayElements(a)
		}
		p.Text(">")
	case ir.DenseKind, ir.DenseStringsKind:
		p.Text("dense<").elements(a, true).Text(">")
	case ir.SparseKind:
		p.Text("sparse<")
		if indices, values := a.SparseParts(); indices.IsSplat() && !values.IsSplat() && p.collector == nil {
			p.elementLists(indices, indices.Type().Shape(), 0) // one number would be read as one entry
			p.Text(", ").elements(values, true)
		} else if indices.Len() > 0 {
			p.elements(indices, false).Text(", ").elements(values, true)
		}
		p.Text(">")
	case ir.DenseResourceKind:
		p.denseResource(a)
	case ir.AffineMapKind, ir.IntegerSetKind:
		p.affineAttr(a)
	case ir.StridedKind:
		p.strided(a)
	case ir.DistinctKind:
		p.distinct(a)
	case ir.OpaqueAttrKind, ir.DialectAttrKind:
		p.dialectTerm(a)
	default:
		p.Text("loc(").location(a.Loc()).Text(")")
	}
	return true
}

func (p *Printer) integer(a *ir.Attr) {
	if t := a.Type(); t.Width() > 64 {
		p.buf = a.BigInt().Append(p.buf, 10)
	} else if t == ir.I1 {
		p.buf = strconv.AppendBool(p.buf, a.Bool())
	} else {
		p.narrowInteger(t, a.Int())
	}
}

func (p *Printer) narrowInteger(t *ir.Type, value int64) {
	if t.IsUnsigned() {
		p.buf = strconv.AppendUint(p.buf, uint64(value), 10)
	} else {
		p.Int(value)
	}
}

func (p *Printer) strided(a *ir.Attr) {
	strides, offset := a.Strides()
	p.Text("strided<[")
	for i, stride := range strides {
		p.Comma(i).size(stride)
	}
	if p.Text("]"); offset != 0 {
		p.Text(", offset: ").size(offset)
	}
	p.Text(">")
}

func (p *Printer) distinct(a *ir.Attr) {
	id, ok := p.distincts[a]
	if p.collector != nil {
		p.inOrder = true
	} else if !ok {
		if p.distincts == nil {
			p.distincts = map[*ir.Attr]int{}
		}
		id = len(p.distincts)
		p.distincts[a] = id
	}
	if p.Text("distinct[").Int(int64(id)).Text("]<"); a.Referenced() != ir.Unit {
		p.Attr(a.Referenced())
	}
	p.Text(">")
}

func (p *Printer) denseResource(a *ir.Attr) {
	key := a.Text()
	if blob, alignment := a.Blob(); p.collector != nil {
		p.inOrder = true
	} else if blob != nil && !p.blobKeys[key] {
		if p.blobKeys == nil {
			p.blobKeys = map[string]bool{}
		}
		p.blobKeys[key], p.blobs = true, append(p.blobs, Resource{key, blob, max(alignment, 1)})
	}
	p.Text("dense_resource<").KeywordOrString(key).Text(">")
}

func (p *Printer) arrayElements(a *ir.Attr) *Printer {
	for i := range a.Len() {
		p.Comma(i).element(a, i)
	}
	return p
}

// elements writes dense elements as one for all, as nested lists, or as hexadecimal if there are many.
func (p *Printer) elements(a *ir.Attr, allowHex bool) *Printer {
	const mostInLists = 100
	switch count := a.Len(); {
	case p.collector != nil || count == 0:
	case a.IsSplat():
		p.element(a, 0)
	case count > mostInLists && allowHex && a.Kind() == ir.DenseKind:
		p.Text(`"0x`).hex(RawData(a)).Text(`"`)
	default:
		p.elementLists(a, a.Type().Shape(), 0)
	}
	return p
}

// elementLists writes a part of some shape that starts at an element, and returns where the next does.
func (p *Printer) elementLists(a *ir.Attr, shape []int64, next int) int {
	if len(shape) == 0 {
		p.element(a, next)
		return next + 1
	}
	p.Text("[")
	for i := range int(shape[0]) {
		next = p.Comma(i).elementLists(a, shape[1:], next)
	}
	p.Text("]")
	return next
}

func (p *Printer) element(a *ir.Attr, i int) {
	elem := a.ElemType()
	switch {
	case a.Kind() == ir.DenseStringsKind:
		p.Quoted(a.At(i).Text())
	case elem.IsIntOrIndex() && elem.Width() > 1 && elem.Width() <= 64:
		p.narrowInteger(elem, a.IntAt(i))
	case elem.IsFloat() && elem.Width() <= 64:
		p.float(floatValue{FloatFormat: elem.FloatFormat(), bits: uint64(a.IntAt(i)) & (1<<elem.Width() - 1)})
	case elem.Kind() == ir.ComplexKind:
		parts := a.At(i).Elems()
		p.Text("(").scalar(parts[0]).Text(",").scalar(parts[1]).Text(")")
	default:
		p.scalar(a.At(i))
	}
}

func (p *Printer) scalar(a *ir.Attr) *Printer {
	if a.Type().Width() == 1 {
		a = ir.BoolAttr(a.Bool())
	}
	return p.AttrWithoutType(a)
}
