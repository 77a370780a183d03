package rewrite

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// TypeConverter remembers the answers of a function from source types to target types.
// It is safe for concurrent use.
type TypeConverter struct {
	convert func(*ir.Type) *ir.Type
	recent  [256]atomic.Pointer[typePair] // in front of all, as it is asked about every operand
	all     sync.Map
}

type typePair struct{ from, to *ir.Type }

// NewTypeConverter wraps a function that returns nil for a type that it cannot convert,
// and returns a type that is already converted as it is.
func NewTypeConverter(convert func(*ir.Type) *ir.Type) *TypeConverter {
	return &TypeConverter{convert: convert}
}

// Convert returns the target type, or nil. A nil converter keeps every type.
func (c *TypeConverter) Convert(t *ir.Type) *ir.Type {
	if c == nil {
		return t
	}
	slot := &c.recent[uint64(uintptr(unsafe.Pointer(t)))*0x9e3779b97f4a7c15>>56]
	if pair := slot.Load(); pair != nil && pair.from == t {
		return pair.to
	}
	known, ok := c.all.Load(t)
	if !ok {
		known, _ = c.all.LoadOrStore(t, &typePair{t, c.convert(t)})
	}
	pair := known.(*typePair)
	slot.Store(pair)
	return pair.to
}

// ConvertAll returns a new slice of target types, or false if any has none.
func (c *TypeConverter) ConvertAll(types []*ir.Type) ([]*ir.Type, bool) {
	converted := make([]*ir.Type, len(types))
	for i, t := range types {
		if converted[i] = c.Convert(t); converted[i] == nil {
			return nil, false
		}
	}
	return converted, true
}
