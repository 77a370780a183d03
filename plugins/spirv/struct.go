package spirv

import (
	"cmp"
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The parameters of a struct type.
const (
	structName = iota
	structMembers
	structOffsets
	structDecorations
)

// StructInfo is a struct type, taken apart.
//
// Types are immutable, so a struct that points to itself cannot hold itself. It holds a
// [StructReference] there, which [MemberType] turns back into the struct.
type StructInfo struct {
	Name        string // empty for a literal struct
	Members     []*ir.Type
	Offsets     []int64 // one for each member, or none
	Decorations []StructDecoration
}

// WholeStruct stands for the member in a decoration of the struct itself.
const WholeStruct = -1

// StructDecoration is a decoration of a struct or of one of its members.
type StructDecoration struct {
	Member int
	Kind   spec.Decoration
	Value  *ir.Attr // or nil
}

func structDef() ir.TermDef {
	decoration := dialect.AttrWhere(dialect.ArrayAttr, "a member's number, a decoration and perhaps a value", func(a *ir.Attr) bool {
		return isOneOf(a.Len(), 2, 3) && dialect.I64Attr.Allows(a.At(0)) && enumParam[spec.Decoration]("").Is.Allows(a.At(1))
	})
	return ir.TermDef{
		Name: StructName, Summary: "A struct, perhaps with a name, offsets and decorations.",
		Params: dialect.Attrs(dialect.OptionalAttr("name", dialect.StringAttr),
			dialect.OptionalAttr("members", dialect.ArrayOf(dialect.TypeAttr)),
			dialect.OptionalAttr("offsets", dialect.DenseI64Array),
			dialect.OptionalAttr("decorations", dialect.ArrayOf(decoration))),
		Syntax: bracketed(parseStruct, printStruct),
		Verify: verifyStructType,
	}
}

func verifyStructType(params []*ir.Attr) error {
	members := params[structMembers].Len()
	if offsets := params[structOffsets]; offsets != nil && offsets.Len() != members {
		return errors.New("either every member of a struct has an offset, or none has")
	}
	for i := range params[structOffsets].Len() {
		if params[structOffsets].IntAt(i)>>32 != 0 {
			return errors.New("an offset is a number from 0 to 4294967295")
		}
	}
	for _, d := range params[structDecorations].Elems() {
		if member := d.At(0).Int(); member < WholeStruct || member >= int64(members) {
			return errors.New("a decoration names a member that the struct lacks")
		}
	}
	return nil
}

// StructType returns the literal struct of these members, with no offsets.
func StructType(members ...*ir.Type) *ir.Type { return StructInfo{Members: members}.Type() }

// StructReference returns !spirv.struct<name>, which stands for the struct of that name around it.
func StructReference(name string) *ir.Type {
	return ir.DialectType(StructName, ir.StringAttr(name), nil, nil, nil)
}

// IsStructReference reports whether t is a [StructReference].
func IsStructReference(t *ir.Type) bool { return t.Is(StructName) && t.Param(structMembers) == nil }

// Type puts the type together, with its decorations in order.
func (s StructInfo) Type() *ir.Type {
	var params [4]*ir.Attr
	if s.Name != "" {
		params[structName] = ir.StringAttr(s.Name)
	}
	list := make([]*ir.Attr, 0, 8)
	for _, member := range s.Members {
		list = append(list, ir.TypeAttr(member))
	}
	params[structMembers] = ir.ArrayAttr(list...)
	if len(s.Offsets) > 0 {
		params[structOffsets] = ir.DenseArray(ir.I64, s.Offsets...)
	}
	if len(s.Decorations) > 0 {
		list = list[:0]
		byMember := func(a, b StructDecoration) int { return a.Member - b.Member }
		for _, d := range slices.SortedStableFunc(slices.Values(s.Decorations), byMember) {
			parts := []*ir.Attr{ir.I64Attr(int64(d.Member)), number(d.Kind)}
			if d.Value != nil {
				parts = append(parts, d.Value)
			}
			list = append(list, ir.ArrayAttr(parts...))
		}
		params[structDecorations] = ir.ArrayAttr(list...)
	}
	return ir.DialectType(StructName, params[:]...)
}

// StructOf takes a struct type apart. References to the struct stay references.
func StructOf(t *ir.Type) StructInfo {
	s := StructInfo{Name: t.Param(structName).Text()}
	for _, member := range t.Param(structMembers).Elems() {
		s.Members = append(s.Members, member.TypeValue())
	}
	if offsets := t.Param(structOffsets); offsets != nil {
		s.Offsets = offsets.Ints()
	}
	for _, parts := range t.Param(structDecorations).Elems() {
		d := StructDecoration{Member: int(parts.At(0).Int()), Kind: spec.Decoration(parts.At(1).Int())}
		if parts.Len() > 2 {
			d.Value = parts.At(2)
		}
		s.Decorations = append(s.Decorations, d)
	}
	return s
}

// Has reports whether the struct itself has a decoration.
func (s StructInfo) Has(kind spec.Decoration) bool {
	return slices.ContainsFunc(s.Decorations, func(d StructDecoration) bool { return d.Member == WholeStruct && d.Kind == kind })
}

func structMember(t *ir.Type, i int) *ir.Type {
	member := t.Param(structMembers).At(i).TypeValue()
	if t.Param(structName) == nil || !IsRecursive(member) {
		return member
	}
	named := map[string]*ir.Type{}
	walkType(t, func(inner *ir.Type) {
		if inner.Is(StructName) && !IsStructReference(inner) {
			named[inner.Param(structName).Text()] = inner
		}
	})
	return Unfold(member, named)
}

// walkType visits t and every type inside it.
func walkType(t *ir.Type, visit func(*ir.Type)) {
	visit(t)
	if t.Is(StructName) {
		for _, member := range t.Param(structMembers).Elems() {
			walkType(member.TypeValue(), visit)
		}
	} else if elem := ElemType(t); elem != nil {
		walkType(elem, visit)
	}
}

// Unfold returns t as it is written on its own, given the structs that its references may name:
// each is spelt out, except within itself.
func Unfold(t *ir.Type, named map[string]*ir.Type) *ir.Type { return unfold(t, named, nil) }

func unfold(t *ir.Type, named map[string]*ir.Type, open []string) *ir.Type {
	if !isOwnType(t) {
		return t
	}
	if !t.Is(StructName) {
		params := slices.Clone(t.Params())
		params[0] = ir.TypeAttr(unfold(ElemType(t), named, open))
		return ir.DialectType(t.Name(), params...)
	}
	if name := t.Param(structName).Text(); name != "" {
		if t = cmp.Or(named[name], t); slices.Contains(open, name) || IsStructReference(t) {
			return StructReference(name)
		}
		open = append(open, name)
	}
	s := StructOf(t)
	for i, member := range s.Members {
		s.Members[i] = unfold(member, named, open)
	}
	return s.Type()
}

// IsRecursive reports whether t is or holds a [StructReference].
func IsRecursive(t *ir.Type) (found bool) {
	walkType(t, func(inner *ir.Type) { found = found || IsStructReference(inner) })
	return found
}
