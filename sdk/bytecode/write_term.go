package bytecode

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A termTable holds encoded types or attributes, each after those that it refers to.
type termTable struct {
	index   map[*ir.Attr]int
	entries []writtenEntry
	data    buffer
}

type writtenEntry struct {
	dialect  string
	size     int
	isBinary bool
}

func (w *writer) typ(t *ir.Type) int { return w.term(&w.types, (*ir.Attr)(t)) }

func (w *writer) attr(a *ir.Attr) int { return w.term(&w.attrs, a) }

// loc makes no attribute of a file position, and does not look for it: few ops share one.
func (w *writer) loc(loc ir.Loc) int {
	file, line, col := loc.Parts()
	if file.Kind() != ir.StringAttrKind {
		return w.attr(loc.Attr())
	}
	name := w.attr(file)
	t := &w.attrs
	start := len(t.data)
	for _, n := range [...]int{filePositionCode, name, line, col} {
		t.data.int(n)
	}
	return t.finish("builtin", start, true)
}

func (t *termTable) finish(dialect string, start int, isBinary bool) int {
	t.entries = append(t.entries, writtenEntry{dialect, len(t.data) - start, isBinary})
	return len(t.entries) - 1
}

func (w *writer) term(t *termTable, term *ir.Attr) int {
	index, ok := t.index[term]
	if ok {
		return index
	}
	e := encoder{writer: w}
	dialect, isBinary := "builtin", false
	if term.Kind().IsType() {
		isBinary = e.builtinType((*ir.Type)(term))
	} else {
		isBinary = e.builtinAttr(term)
	}
	if !isBinary {
		dialect = e.asText(term)
	}
	start := len(t.data)
	t.data = append(append(t.data, e.buffer...), e.tail...)
	if t.index == nil {
		t.index = map[*ir.Attr]int{}
	}
	t.index[term] = t.finish(dialect, start, isBinary)
	return t.index[term]
}

// An encoder writes one type or attribute.
type encoder struct {
	*writer
	buffer
	tail string // follows the buffer; it may be large
}

func (e *encoder) asText(term *ir.Attr) (dialect string) {
	if term.Kind().IsType() {
		e.buffer = buffer(asm.Describe(e.context, (*ir.Type)(term), nil))
	} else {
		e.buffer = buffer(asm.Describe(e.context, nil, term))
	}
	e.byte(0)
	term.Walk(func(a *ir.Attr) bool {
		if a.Kind() == ir.DenseResourceKind {
			e.handle(a)
		}
		return true
	})
	switch term.Kind() {
	case ir.DialectTypeKind, ir.DialectAttrKind, ir.OpaqueTypeKind, ir.OpaqueAttrKind:
		return ir.OpName(term.Name()).Dialect()
	}
	return "builtin"
}

func (e *encoder) handle(resource *ir.Attr) int {
	index, isNew := e.blobKeys.add(resource.Text())
	if blob, alignment := resource.Blob(); isNew {
		e.blobs = append(e.blobs, asm.Resource{Key: resource.Text(), Value: blob, Alignment: max(alignment, 1)})
	}
	return index
}

func (e *encoder) ints(numbers ...int) {
	for _, n := range numbers {
		e.int(n)
	}
}

func (e *encoder) text(text string) int { return e.attr(ir.StringAttr(text)) }

func (e *encoder) lastBlob(data string) {
	e.int(len(data))
	e.tail = data
}

func references[T any](e *encoder, members []T, number func(T) int) {
	e.int(len(members))
	for _, member := range members {
		e.int(number(member))
	}
}

// codeWith writes a code, or the next one and an attribute if there is one.
func (e *encoder) codeWith(code int, extra *ir.Attr) {
	if extra == nil {
		e.int(code)
	} else {
		e.ints(code+1, e.attr(extra))
	}
}

func (e *encoder) shapeAndElem(t *ir.Type) {
	e.int(t.Rank())
	for _, size := range t.Shape() {
		e.signed(size)
	}
	e.int(e.typ(t.Elem()))
}

// builtinType reports whether a type has a binary encoding, and if so writes it.
func (e *encoder) builtinType(t *ir.Type) bool {
	switch t.Kind() {
	case ir.IntegerKind:
		e.ints(integerCode, t.Width()<<2|int(t.Signedness()))
	case ir.IndexKind:
		e.int(indexCode)
	case ir.FloatKind:
		i := slices.Index(floatNames[:], t.FloatFormat().Name)
		if i < 0 {
			return false
		}
		e.int(firstFloatCode + i)
	case ir.NoneKind:
		e.int(noneCode)
	case ir.ComplexKind:
		e.ints(complexCode, e.typ(t.Elem()))
	case ir.VectorKind:
		if !t.IsScalable() {
			e.int(vectorCode)
		} else {
			e.ints(scalableVectorCode, t.Rank())
			for _, scalable := range t.ScalableDims() {
				e.bool(scalable)
			}
		}
		e.shapeAndElem(t)
	case ir.TensorKind:
		e.codeWith(tensorCode, t.Encoding())
		e.shapeAndElem(t)
	case ir.UnrankedTensorKind:
		e.ints(unrankedTensorCode, e.typ(t.Elem()))
	case ir.MemRefKind:
		e.codeWith(memRefCode, t.MemorySpace())
		e.shapeAndElem(t)
		e.int(e.attr(cmp.Or(t.Layout(), ir.IdentityMap(t.Rank()))))
	case ir.UnrankedMemRefKind:
		e.codeWith(unrankedMemRefCode, t.MemorySpace())
		e.int(e.typ(t.Elem()))
	case ir.TupleKind:
		e.int(tupleCode)
		references(e, t.Members(), e.typ)
	case ir.FunctionKind:
		e.int(functionCode)
		references(e, t.Inputs(), e.typ)
		references(e, t.Results(), e.typ)
	default:
		return false
	}
	return true
}

// builtinAttr is builtinType for an attribute.
func (e *encoder) builtinAttr(a *ir.Attr) bool {
	switch a.Kind() {
	case ir.ArrayAttrKind:
		e.int(arrayCode)
		references(e, a.Elems(), e.attr)
	case ir.DictAttrKind:
		e.ints(dictCode, a.NumEntries())
		for name, value := range a.Entries() {
			e.ints(e.text(name), e.attr(value))
		}
	case ir.StringAttrKind:
		if a.Type() == nil {
			e.ints(stringCode, e.strings.number(a.Text()))
		} else {
			e.ints(typedStringCode, e.strings.number(a.Text()), e.typ(a.Type()))
		}
	case ir.SymbolRefKind:
		if a.IsFlatSymbolRef() {
			e.ints(flatSymbolCode, e.text(a.Text()))
		} else {
			e.ints(symbolCode, e.text(a.Text()))
			references(e, a.NestedSymbols(), func(name *ir.Attr) int { return e.attr(ir.SymbolRef(name.Text())) })
		}
	case ir.TypeAttrKind:
		e.ints(typeAttrCode, e.typ(a.TypeValue()))
	case ir.UnitAttrKind:
		e.int(unitCode)
	case ir.IntAttrKind:
		e.scalar(intCode, a)
	case ir.FloatAttrKind:
		e.scalar(floatCode, a)
	case ir.DistinctKind:
		e.ints(distinctCode, e.attr(a.Referenced()))
	case ir.DenseResourceKind:
		e.ints(denseResourceCode, e.typ(a.Type()), e.handle(a))
	case ir.DenseArrayKind:
		e.ints(denseArrayCode, e.typ(a.ElemType()), a.Len())
		e.lastBlob(a.Data())
	case ir.DenseKind:
		e.ints(denseCode, e.typ(a.Type()))
		e.lastBlob(asm.RawData(a))
	case ir.DenseStringsKind:
		e.ints(denseStringsCode, e.typ(a.Type()))
		e.flagged(0, a.IsSplat())
		for _, elem := range a.Elems() {
			e.int(e.strings.number(elem.Text()))
		}
	case ir.SparseKind:
		indices, values := a.SparseParts()
		e.ints(sparseCode, e.typ(a.Type()), e.attr(indices), e.attr(values))
	default:
		if !a.Kind().IsLoc() {
			return false
		}
		e.builtinLoc(a.Loc())
	}
	return true
}

func (e *encoder) scalar(code int, a *ir.Attr) {
	e.ints(code, e.typ(a.Type()))
	switch width := a.Type().Width(); {
	case width <= 8:
		e.byte(byte(a.Bits()))
	case width <= 64:
		e.signed(int64(a.Bits()))
	default:
		bits := a.BigBits()
		words := max((bits.BitLen()+63)/64, 1)
		data := bits.FillBytes(make([]byte, 8*words))
		e.int(words)
		for i := words - 1; i >= 0; i-- {
			e.signed(int64(binary.BigEndian.Uint64(data[8*i:])))
		}
	}
}

func (e *encoder) builtinLoc(loc ir.Loc) {
	switch children := loc.Children(); loc.Kind() {
	case ir.FileLocKind:
		numbers := loc.Numbers()
		if len(numbers) == 2 {
			e.ints(filePositionCode, e.text(loc.Name()), int(numbers[0]), int(numbers[1]))
		} else {
			e.ints(fileRangeCode, e.text(loc.Name()))
			references(e, numbers, func(n int64) int { return int(n) })
		}
	case ir.NameLocKind:
		e.ints(nameLocCode, e.text(loc.Name()), e.loc(children[0]))
	case ir.CallSiteLocKind:
		e.ints(callSiteCode, e.loc(children[0]), e.loc(children[1]))
	case ir.FusedLocKind:
		if loc.Metadata() == nil {
			e.int(fusedCode)
			references(e, children, e.loc)
		} else {
			e.int(fusedWithMetadataCode)
			references(e, children, e.loc)
			e.int(e.attr(loc.Metadata()))
		}
	default:
		e.int(unknownLocCode)
	}
}
