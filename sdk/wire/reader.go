package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func fail(format string, args ...any) { abort.With(fmt.Errorf(format, args...)) }

// reader decodes the numbers and terms of one stream.
type reader struct {
	*message
	data  []byte
	terms []*ir.Attr
	line  int64
	depth int
}

// message is what the streams of one message share.
type message struct {
	context *ir.Context
}

// read runs decode over a whole message.
func read(c *ir.Context, data []byte, decode func(r *reader)) error {
	body, ok := bytes.CutPrefix(data, []byte(magic))
	r := &reader{message: &message{context: c}, data: body}
	err := abort.Catch(func() {
		if !ok {
			fail("it does not start with %q", magic)
		}
		if version := r.uint(); version != Version {
			fail("it has version %d, and this build reads version %d", version, Version)
		}
		decode(r)
		r.end()
	})
	if err != nil {
		return fmt.Errorf("corrupt IR message: %w", err)
	}
	return nil
}

func (r *reader) end() {
	if len(r.data) > 0 {
		fail("%d bytes follow its end", len(r.data))
	}
}

func (r *reader) uint() uint64 {
	if len(r.data) > 0 && r.data[0] < 0x80 {
		x := r.data[0]
		r.data = r.data[1:]
		return uint64(x)
	}
	x, n := binary.Uvarint(r.data)
	if n <= 0 {
		fail("a number is cut short or too large")
	}
	r.data = r.data[n:]
	return x
}

func (r *reader) int() int64 {
	x := r.uint()
	return int64(x>>1) ^ -int64(x&1)
}

// count reads the length of a list, each of whose items takes at least a byte.
func (r *reader) count() int { return r.fitting(r.uint()) }

func (r *reader) fitting(n uint64) int {
	if n > uint64(len(r.data)) {
		fail("a length of %d is past its end", n)
	}
	return int(n)
}

func (r *reader) take(n int) []byte {
	taken := r.data[:r.fitting(uint64(n))]
	r.data = r.data[n:]
	return taken
}

// view returns a string that aliases the input, for a callee that copies what it keeps.
func (r *reader) view() string {
	text := r.take(r.count())
	return unsafe.String(unsafe.SliceData(text), len(text))
}

func (r *reader) enter() {
	// A term may nest as deeply again as the region that it is in.
	if r.depth++; r.depth > 2*ir.MaxNesting {
		fail("it nests too deeply")
	}
}

func (r *reader) term() *ir.Attr {
	switch n := r.uint(); {
	case n == nilTerm:
		return nil
	case n == newTerm:
		r.enter()
		a := r.newTerm()
		r.depth--
		r.terms = append(r.terms, a)
		return a
	case n-firstTerm < uint64(len(r.terms)):
		return r.terms[n-firstTerm]
	}
	fail("a type or attribute is used before it is defined")
	return nil
}

func (r *reader) typ() *ir.Type {
	t := (*ir.Type)(r.term())
	if !t.Kind().IsType() {
		fail("a type is missing")
	}
	return t
}

func (r *reader) optionalAttr() *ir.Attr {
	a := r.term()
	if a != nil && !a.Kind().IsAttr() {
		fail("an attribute is missing")
	}
	return a
}

// decodeList grows its result as items arrive, so that a length that lies reserves nothing.
func decodeList[T any](r *reader, list []T, item func() T) []T {
	for range r.count() {
		list = append(list, item())
	}
	return list
}

func (r *reader) newTerm() *ir.Attr {
	p := ir.Parts{Kind: ir.Kind(r.uint())}
	fields := r.uint()
	if fields&hasNum != 0 {
		p.Num = r.int()
	}
	if fields&hasText != 0 {
		p.Text = r.view()
	}
	if fields&hasType != 0 {
		p.Type = r.typ()
	}
	if fields&hasInts != 0 {
		p.Ints = decodeList(r, nil, r.int)
	}
	if fields&hasTypes != 0 {
		p.Types = decodeList(r, nil, r.typ)
	}
	if fields&hasAttrs != 0 {
		p.Attrs = decodeList(r, make([]*ir.Attr, 0, 4), r.term)
	}
	a, err := p.Build()
	if err == nil {
		err = r.checkDialectTerm(a)
	}
	if err != nil {
		fail("%w", err)
	}
	return a
}

func (r *reader) checkDialectTerm(a *ir.Attr) error {
	var def *ir.TermDef
	switch a.Kind() {
	case ir.DialectTypeKind:
		def = r.context.TypeDef(a.Name())
	case ir.DialectAttrKind:
		def = r.context.AttrDef(a.Name())
	}
	if def == nil {
		return nil
	}
	return def.Check(a.Params())
}

func (r *reader) loc() ir.Loc {
	switch base := r.term(); {
	case base == nil:
		return ir.Loc{}
	case base.Kind() == ir.StringAttrKind:
		r.line += r.int()
		return ir.FileLoc(base, int(r.line), int(r.uint()))
	case base.Kind().IsLoc():
		return base.Loc()
	}
	fail("a location is missing")
	return ir.Loc{}
}
