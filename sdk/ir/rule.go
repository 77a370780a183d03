package ir

import (
	"slices"
	"strings"
)

// TypeRule says which types an operand or a result may have. Package dialect has the common ones.
// Each field that is set must hold.
type TypeRule struct {
	// Summary completes "must be …", as in "a signless integer".
	Summary string
	// Exactly is the only type allowed, which a format may then leave out.
	Exactly *Type
	// Name is the dialect type demanded. A format prints such a type without its name, as <...>.
	Name    string
	Accepts func(*Type) bool
}

// Allows reports whether the rule holds. A nil rule allows every type.
func (r *TypeRule) Allows(t *Type) bool {
	return r == nil || (r.Exactly == nil || r.Exactly == t) && (r.Name == "" || t.Is(r.Name)) &&
		(r.Accepts == nil || r.Accepts(t))
}

// AttrRule says which attributes are allowed, and so how a format writes them.
// Package dialect has the common ones. Each field that is set must hold.
type AttrRule struct {
	// Summary completes "must be …", as in "a string".
	Summary string
	Kind    Kind
	// Type is the type of a number, or the element type of a dense array. A format leaves it out.
	Type *Type
	// Name is the dialect attribute demanded. A format prints such an attribute without its name.
	Name string
	// Enum makes a format write an integer attribute as the name of a case.
	Enum *Enum
	// Elem is the rule for each member of an array.
	Elem *AttrRule
	// SymbolName makes a format write a string attribute as @name.
	SymbolName bool
	Accepts    func(*Attr) bool
}

// Allows reports whether the rule holds. A nil rule allows every attribute.
func (r *AttrRule) Allows(a *Attr) bool {
	return r == nil || (r.Kind == NoKind || r.Kind == a.kind) && (r.Type == nil || r.Type == a.typ) &&
		(r.Name == "" || a.Is(r.Name)) && (r.Enum == nil || a.kind == IntAttrKind && r.Enum.Has(a.Bits())) &&
		(r.Elem == nil || all(a.attrs, r.Elem.Allows)) && (r.Accepts == nil || r.Accepts(a))
}

// Enum is a set of named numbers, or of named flags.
type Enum struct {
	Name  string
	Cases []EnumCase
	// Separator, such as "|" or ", ", makes it a set of flags and is printed between them.
	// A case of several bits is printed in place of its parts.
	Separator string
}

// EnumCase is one name and its number.
type EnumCase struct {
	Name  string
	Value uint64
}

// Has reports whether a number is a case, or a union of flags.
func (e *Enum) Has(value uint64) bool {
	if e.Separator == "" {
		return e.index(value) >= 0
	}
	for _, c := range e.Cases {
		value &^= c.Value
	}
	return value == 0
}

func (e *Enum) index(value uint64) int {
	if value < uint64(len(e.Cases)) && e.Cases[value].Value == value {
		return int(value)
	}
	return slices.IndexFunc(e.Cases, func(c EnumCase) bool { return c.Value == value })
}

// Format returns the name of a case, or the joined names of flags.
func (e *Enum) Format(value uint64) string {
	if i := e.index(value); i >= 0 {
		return e.Cases[i].Name
	}
	var names []string
	for _, wantGroups := range [...]bool{true, false} {
		for _, c := range e.Cases {
			if isGroup := c.Value&(c.Value-1) != 0; isGroup == wantGroups && c.Value != 0 && value&c.Value == c.Value {
				names = append(names, c.Name)
				value &^= c.Value
			}
		}
	}
	return strings.Join(names, e.Separator)
}

// Parse is the reverse of [Enum.Format].
func (e *Enum) Parse(text string) (value uint64, ok bool) {
	for more := true; more; {
		name := text
		if more = false; e.Separator != "" {
			name, text, more = strings.Cut(text, strings.TrimSpace(e.Separator))
			name = strings.TrimSpace(name)
		}
		i := slices.IndexFunc(e.Cases, func(c EnumCase) bool { return c.Name == name })
		if i < 0 {
			return 0, false
		}
		value |= e.Cases[i].Value
	}
	return value, true
}
