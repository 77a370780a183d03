package bytecode

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// An entry is a type or an attribute, which is decoded when it is first used.
type entry struct {
	dialect  string
	data     cursor
	isBinary bool
	started  bool
	term     *ir.Attr // a type too is held as one
	loc      ir.Loc   // in place of term, for a file position: most ops have their own
}

func (r *reader) decode(e *entry, isType bool) {
	if e.started {
		if e.term == nil && e.loc == (ir.Loc{}) {
			corrupt("a type or an attribute holds itself")
		}
		return
	}
	e.started = true
	r.enter()
	switch c := &e.data; {
	case !e.isBinary:
		e.term = r.parse(c.terminated(), isType)
	case e.dialect != "builtin":
		e.term = r.dialectAttr(c, e.dialect, isType)
	case isType:
		e.term = (*ir.Attr)(r.builtinType(c))
	default:
		if code := c.varint(); code == filePositionCode {
			e.loc = ir.FileLoc(r.attrOfKind(c, ir.StringAttrKind), lineNumber(c), lineNumber(c))
		} else {
			e.term = r.builtinAttr(c, code)
		}
	}
	e.data.finish()
	r.depth--
	if e.term != nil { // the constructors trust their arguments
		if _, err := e.term.Parts().Build(); err != nil {
			corrupt("%v", err)
		}
	}
}

// OptionalParams is an interface of a dialect attribute to which MLIR gives a binary encoding: a code,
// and then each parameter as an attribute that may be absent. It is still written as text.
type OptionalParams struct{ Code uint64 }

// InterfaceName implements [ir.Interface].
func (OptionalParams) InterfaceName() string { return "BytecodeEncoding" }

func (r *reader) dialectAttr(c *cursor, dialect string, isType bool) *ir.Attr {
	if d, code := r.context.Dialect(dialect), c.varint(); d != nil && d.Attrs != nil && !isType {
		for _, def := range d.Attrs() {
			if encoding, ok := ir.FindInterface[OptionalParams](def.Interfaces); !ok || encoding.Code != code {
				continue
			}
			params := make([]*ir.Attr, len(def.Params))
			for i := range params {
				params[i] = r.optionalAttr(c)
			}
			// MLIR may have more parameters than are declared here. Those must be absent: zero or false.
			if rest := c.bytes(uint64(c.left())); strings.Trim(rest, "\x00\x01") == "" && def.Check(params) == nil {
				return ir.DialectAttr(def.Name, params...)
			}
		}
	}
	fail("the dialect '%s' has a binary encoding here that only MLIR can read; write the file as text", dialect)
	return nil
}

func (r *reader) optionalAttr(c *cursor) *ir.Attr {
	if i, present := c.flagged(); present {
		return r.attrAt(i)
	}
	return nil
}

func lineNumber(c *cursor) int { return int(min(c.varint(), math.MaxUint32)) }

func (r *reader) parse(text string, isType bool) (term *ir.Attr) {
	var err error
	if isType {
		var t *ir.Type
		t, err = asm.ParseType(r.context, text)
		term = (*ir.Attr)(t)
	} else {
		term, err = asm.ParseAttr(r.context, text)
	}
	if err != nil {
		fail("cannot read %.200q in this bytecode: %s", text, ir.Diagnostics(err)[0].Message)
	}
	return term
}

func (r *reader) typeAt(i uint64) *ir.Type {
	e := at(r.types, i, "type")
	r.decode(e, true)
	return (*ir.Type)(e.term)
}

func (r *reader) typ(c *cursor) *ir.Type { return r.typeAt(c.varint()) }

func (r *reader) attrAt(i uint64) *ir.Attr {
	e := at(r.attrs, i, "attribute")
	if r.decode(e, false); e.term == nil {
		e.term = e.loc.Attr()
	}
	return e.term
}

func (r *reader) attr(c *cursor) *ir.Attr { return r.attrAt(c.varint()) }

func (r *reader) attrOfKind(c *cursor, kind ir.Kind) *ir.Attr {
	a := r.attr(c)
	demand(a.Kind() == kind, "an attribute")
	return a
}

func (r *reader) text(c *cursor) string { return r.attrOfKind(c, ir.StringAttrKind).Text() }

func (r *reader) loc(c *cursor) ir.Loc {
	e := at(r.attrs, c.varint(), "attribute")
	if r.decode(e, false); e.loc != (ir.Loc{}) {
		return e.loc
	}
	demand(e.term.Kind().IsLoc(), "a location")
	return e.term.Loc()
}

func demand(holds bool, what string) {
	if !holds {
		corrupt("%s is not what its place calls for", what)
	}
}

func list[T any](c *cursor, read func(*cursor) T) []T {
	members := make([]T, 0, min(c.left(), 8))
	for range c.count() {
		members = append(members, read(c))
	}
	return members
}

func (r *reader) builtinType(c *cursor) *ir.Type {
	code := int(min(c.varint(), math.MaxInt32))
	var extra *ir.Attr
	if code == memRefWithSpaceCode || code == tensorWithEncodingCode || code == unrankedMemRefWithSpaceCode {
		extra, code = r.attr(c), code-1
	}
	switch code {
	case integerCode:
		n := c.varint()
		demand(n>>2 <= ir.MaxIntegerWidth, "a width")
		return ir.IntegerOf(int(n>>2), ir.Signedness(n&3))
	case indexCode:
		return ir.Index
	case functionCode:
		return ir.Function(list(c, r.typ), list(c, r.typ))
	case complexCode:
		return ir.Complex(r.typ(c))
	case memRefCode:
		shape := list(c, (*cursor).signed)
		return ir.MemRef(r.typ(c), shape, r.attr(c), extra)
	case noneCode:
		return ir.None
	case tensorCode:
		shape := list(c, (*cursor).signed)
		return ir.Tensor(r.typ(c), shape, extra)
	case tupleCode:
		return ir.Tuple(list(c, r.typ)...)
	case unrankedMemRefCode:
		return ir.UnrankedMemRef(r.typ(c), extra)
	case unrankedTensorCode:
		return ir.UnrankedTensor(r.typ(c))
	case vectorCode, scalableVectorCode:
		var scalable []bool
		if code == scalableVectorCode {
			scalable = list(c, func(c *cursor) bool { return c.byte() != 0 })
		}
		shape := list(c, (*cursor).signed)
		return ir.ScalableVector(r.typ(c), shape, scalable)
	}
	return ir.FloatNamed(*at(floatNames[:], uint64(code-firstFloatCode), "floating-point type"))
}

func (r *reader) builtinAttr(c *cursor, code uint64) *ir.Attr {
	switch code {
	case arrayCode:
		return ir.ArrayAttr(list(c, r.attr)...)
	case dictCode:
		return ir.Dict(list(c, func(c *cursor) ir.NamedAttr { return ir.Named(r.text(c), r.attr(c)) })...)
	case stringCode:
		return ir.StringAttr(r.string(c))
	case typedStringCode:
		return ir.TypedStringAttr(r.string(c), r.typ(c))
	case flatSymbolCode:
		return ir.SymbolRef(r.text(c))
	case symbolCode:
		return ir.SymbolRef(r.text(c), list(c, func(c *cursor) string { return r.attrOfKind(c, ir.SymbolRefKind).Text() })...)
	case typeAttrCode:
		return ir.TypeAttr(r.typ(c))
	case unitCode:
		return ir.Unit
	case intCode, floatCode:
		t := r.typ(c)
		demand(t.IsScalar() && t.IsFloat() == (code == floatCode), "a number's type")
		return scalar(c, t)
	case distinctCode:
		return ir.Distinct(r.attr(c))
	case denseResourceCode, denseArrayCode, denseCode, denseStringsCode, sparseCode:
		return r.elements(c, code, r.typ(c))
	}
	return r.builtinLoc(c, code).Attr()
}

func scalar(c *cursor, t *ir.Type) *ir.Attr {
	if t.Width() <= 8 {
		return ir.BitsAttr(t, uint64(c.byte()))
	}
	if t.Width() <= 64 {
		return ir.BitsAttr(t, uint64(c.signed()))
	}
	var data []byte
	for _, word := range slices.Backward(list(c, (*cursor).signed)) {
		data = binary.BigEndian.AppendUint64(data, uint64(word))
	}
	return ir.BigBitsAttr(t, new(big.Int).SetBytes(data))
}

func (r *reader) elements(c *cursor, code uint64, t *ir.Type) *ir.Attr {
	switch code {
	case denseResourceCode:
		return ir.DenseResource(t, *at(r.keys, c.varint(), "resource"), nil, 0)
	case denseArrayCode:
		c.varint() // the length, which the data tells too
		return ir.DenseArrayBytes(t, []byte(c.blob()))
	}
	demand(t.HasStaticShape() || t.Kind() == ir.DialectTypeKind && code == denseCode, "the type of elements")
	switch code {
	case denseCode:
		demand(t.DenseElem().IsScalar() || t.DenseElem().Kind() == ir.ComplexKind, "the type of elements")
		a, ok := asm.DenseFromRaw(t, []byte(c.blob()))
		demand(ok, "the data of elements")
		return a
	case denseStringsCode:
		count := uint64(1)
		if isSplat := c.varint() != 0; !isSplat {
			count = uint64(t.NumElements())
		}
		elems := make([]*ir.Attr, c.bounded(count))
		for i := range elems {
			elems[i] = ir.StringAttr(r.string(c))
		}
		return ir.DenseStrings(t, elems...)
	}
	return ir.Sparse(t, r.attr(c), r.attr(c))
}

func (r *reader) builtinLoc(c *cursor, code uint64) ir.Loc {
	switch code {
	case callSiteCode:
		return ir.CallSiteLoc(r.loc(c), r.loc(c))
	case fusedCode:
		return ir.FusedLoc(nil, list(c, r.loc)...)
	case fusedWithMetadataCode:
		parts := list(c, r.loc)
		return ir.FusedLoc(r.attr(c), parts...)
	case nameLocCode:
		return ir.NameLoc(r.text(c), r.loc(c))
	case fileRangeCode:
		return ir.FileRangeLoc(r.text(c), list(c, func(c *cursor) int64 { return int64(lineNumber(c)) })...)
	}
	demand(code == unknownLocCode, "the code of an attribute")
	return ir.Loc{}
}
