package bytecode

import (
	"math"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A layout lists the properties of an op in the order of their bytes.
type layout []property

type property struct {
	name     string
	encoding encoding
	def      *ir.AttrDef
	groups   int // how many segment sizes there are
}

type encoding uint8

const (
	requiredAttr encoding = iota
	optionalAttr
	nativeInt
	nativeFlag
	segmentsAsAttr // only before withPackedSegments
	packedSegments // only since
)

// layoutOf puts attributes first, by name, then native integers and flags, then segment sizes.
func layoutOf(def *ir.OpDef) *layout {
	var attrs, later layout
	for i := range def.Attrs {
		switch a := &def.Attrs[i]; {
		case a.Storage == ir.StoredAsNumber:
			later = append(later, property{name: a.Name, encoding: nativeInt, def: a})
		case a.Storage == ir.StoredAsFlag:
			later = append(later, property{name: a.Name, encoding: nativeFlag})
		case a.Optional || a.Default != nil && a.Storage != ir.StoredAlways:
			attrs = append(attrs, property{name: a.Name, encoding: optionalAttr})
		default:
			attrs = append(attrs, property{name: a.Name, encoding: requiredAttr})
		}
	}
	segments := func(name string, groups int) {
		attrs = append(attrs, property{name: name, encoding: segmentsAsAttr})
		later = append(later, property{name: name, encoding: packedSegments, groups: groups})
	}
	if def.HasOperandSegments() {
		segments(ir.OperandSegmentSizes, len(def.Operands))
	}
	if def.HasResultSegments() {
		segments(ir.ResultSegmentSizes, len(def.Results))
	}
	slices.SortFunc(attrs, func(a, b property) int { return strings.Compare(a.name, b.name) })
	attrs = append(attrs, later...)
	return &attrs
}

type propsKey struct {
	def   *ir.OpDef
	index uint64
}

func (r *reader) properties(name *opName, index uint64) *ir.Attr {
	key := propsKey{name.def, index}
	props, ok := r.knownProps[key]
	if ok {
		return props
	}
	c := *at(r.props, index, "set of properties")
	switch {
	case name.def.Registered() && name.wasRegistered:
		props, _ = name.def.SplitAttrs(r.laidOut(&c, *ir.Memo(name.def, layoutOf)))
	case name.wasRegistered:
		fail("only MLIR knows how the properties of '%s' are laid out; write the file in generic text "+
			"(mlir-opt --mlir-print-op-generic) or with --emit-bytecode-version=4", name.name)
	case name.def.Registered():
		props, _ = name.def.SplitAttrs(r.attrOfKind(&c, ir.DictAttrKind).AppendEntries(nil))
	default:
		props = r.attr(&c)
	}
	if c.left() > 0 {
		fail("the properties of '%s' are not laid out as in MLIR 22", name.name)
	}
	r.knownProps[key] = props
	return props
}

func (r *reader) laidOut(c *cursor, properties layout) (attrs []ir.NamedAttr) {
	for _, p := range properties {
		var value *ir.Attr
		switch packs := r.version >= withPackedSegments; {
		case p.encoding == requiredAttr, p.encoding == segmentsAsAttr && !packs:
			value = r.attr(c)
		case p.encoding == optionalAttr:
			value = r.optionalAttr(c)
		case p.encoding == nativeInt:
			value = ir.BitsAttr(p.def.Is.Type, c.varint())
		case p.encoding == nativeFlag:
			if value = ir.False; c.byte() != 0 {
				value = ir.Unit
			}
		case p.encoding == packedSegments && packs:
			value = unpackSizes(c, p.groups)
		}
		attrs = append(attrs, ir.Named(p.name, value))
	}
	return attrs
}

// unpackSizes reads either the first sizes, or those that are not zero, each with its place in its low bits.
func unpackSizes(c *cursor, groups int) *ir.Attr {
	sizes := make([]int64, groups)
	count, sparse := c.flagged()
	var placeBits uint64
	if sparse && count > 0 {
		placeBits = min(c.varint(), 64)
	}
	for i := range c.bounded(count) {
		place, size := uint64(i), c.varint()
		if sparse {
			place, size = size&(1<<placeBits-1), size>>placeBits
		}
		*at(sizes, place, "segment") = int64(min(size, math.MaxInt32))
	}
	return ir.DenseArray(ir.I32, sizes...)
}

type propsUse struct {
	def   *ir.OpDef
	props *ir.Attr
}

// properties returns the number of an op's properties, if it has any.
func (w *writer) properties(def *ir.OpDef, props *ir.Attr) (index int, present bool) {
	var properties layout
	if def.Registered() {
		properties = *ir.Memo(def, layoutOf)
	}
	if len(properties) == 0 && props == nil {
		return 0, false
	}
	index, ok := w.propsIndex[propsUse{def, props}]
	if ok {
		return index, true
	}
	var b buffer
	if !def.Registered() {
		b.int(w.attr(props))
	}
	for _, p := range properties {
		switch value := props.Get(p.name); {
		case p.encoding == optionalAttr && value == nil:
			b.int(0)
		case p.encoding == optionalAttr:
			b.flagged(w.attr(value), true)
		case p.encoding == nativeInt && value == nil:
			b.int(0)
		case p.encoding == nativeFlag:
			b.bool(value.Bool())
		case value == nil:
			fail("'%s' lacks its attribute '%s'", def.Name, p.name)
		case p.encoding == requiredAttr:
			b.int(w.attr(value))
		case p.encoding == nativeInt:
			b.varint(value.Bits())
		case p.encoding == packedSegments:
			b.flagged(value.Len(), false)
			for _, size := range value.Ints() {
				b.int(int(size))
			}
		}
	}
	index = len(w.propsIndex)
	w.propsIndex[propsUse{def, props}] = index
	w.props.blob(string(b))
	return index, true
}
