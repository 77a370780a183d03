package protocol

import (
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// Terms is a table of attributes, and of types converted to them, that a message refers to by number.
type Terms struct {
	list  []*ir.Attr // in which each is wrapped, so that a type and a type attribute stay apart
	index map[*ir.Attr]int
}

// Add returns the number of a term, which is 0 for nil.
func (t *Terms) Add(term *ir.Attr) int {
	if term == nil || t.index[term] > 0 {
		return t.index[term]
	}
	if t.index == nil {
		t.index = map[*ir.Attr]int{}
	}
	if term.Kind().IsType() {
		t.list = append(t.list, ir.TypeAttr((*ir.Type)(term)))
	} else {
		t.list = append(t.list, ir.ArrayAttr(term))
	}
	t.index[term] = len(t.list)
	return len(t.list)
}

// Encode returns the table in package wire's form, or nil if it is empty.
func (t *Terms) Encode() []byte {
	if len(t.list) == 0 {
		return nil
	}
	return wire.EncodeAttrs(t.list...)
}

// DecodeTerms is the reverse of [Terms.Encode].
func DecodeTerms(c *ir.Context, data []byte) (t Terms, err error) {
	if len(data) > 0 {
		t.list, err = wire.DecodeAttrs(c, data)
	}
	return t, err
}

// Type returns the type with a number, or nil if there is none.
func (t *Terms) Type(n int) *ir.Type { return At(t.list, n).TypeValue() }

// Attr returns the attribute with a number, or nil if there is none.
func (t *Terms) Attr(n int) *ir.Attr {
	if wrapped := At(t.list, n); wrapped.Kind() == ir.ArrayAttrKind {
		return At(wrapped.Elems(), 1)
	}
	return nil
}

// Any returns the attribute or the converted type with a number, or nil.
func (t *Terms) Any(n int) *ir.Attr {
	if typ := t.Type(n); typ != nil {
		return (*ir.Attr)(typ)
	}
	return t.Attr(n)
}

// At returns item n of a list, counted from 1, or nil if a message has given a number that is not there.
func At[T any](list []*T, n int) *T {
	if n < 1 || n > len(list) {
		return nil
	}
	return list[n-1]
}
