package wire

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// EncodeAttrs returns the message for a list of attributes, which may be nil. Wrap a type in [ir.TypeAttr].
func EncodeAttrs(attrs ...*ir.Attr) []byte {
	e := newEncoder(appendHeader(nil))
	e.count(len(attrs))
	for _, a := range attrs {
		e.term(a)
	}
	return e.out
}

// DecodeAttrs is the reverse of [EncodeAttrs].
func DecodeAttrs(c *ir.Context, data []byte) (attrs []*ir.Attr, err error) {
	err = read(c, data, func(r *reader) { attrs = decodeList(r, nil, r.optionalAttr) })
	return attrs, err
}

// EncodeDiagnostics returns the message for a list of diagnostics.
func EncodeDiagnostics(list []*ir.Diagnostic) []byte {
	e := newEncoder(appendHeader(nil))
	e.diagnostics(list)
	return e.out
}

func (e *encoder) diagnostics(list []*ir.Diagnostic) {
	e.count(len(list))
	for _, d := range list {
		e.uint(uint64(d.Severity))
		e.loc(d.Loc)
		e.string(d.Message)
		e.diagnostics(d.Notes)
	}
}

// DecodeDiagnostics is the reverse of [EncodeDiagnostics].
func DecodeDiagnostics(c *ir.Context, data []byte) (list []*ir.Diagnostic, err error) {
	err = read(c, data, func(r *reader) { list = decodeList(r, nil, r.diagnostic) })
	return list, err
}

func (r *reader) diagnostic() *ir.Diagnostic {
	severity := r.uint()
	if severity > uint64(ir.Note) {
		fail("a diagnostic has the unknown severity %d", severity)
	}
	d := &ir.Diagnostic{Severity: ir.Severity(severity), Loc: r.loc(), Message: strings.Clone(r.view())}
	r.enter()
	d.Notes = decodeList(r, nil, r.diagnostic)
	r.depth--
	return d
}
