package ir

import (
	"iter"
	"slices"
	"strings"
)

// NamedAttr is one entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value *Attr
}

// Named returns a dictionary entry.
func Named(name string, value *Attr) NamedAttr { return NamedAttr{name, value} }

// Dict returns a dictionary, sorted by name. Entries with a nil value are left out,
// and of two with one name the later stays.
func Dict(entries ...NamedAttr) *Attr {
	if len(entries) > 8 { // keeps the insertions below from going quadratic
		entries = copyOf(entries)
		slices.SortStableFunc(entries, func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	}
	pairs := make([]*Attr, 0, 16)
	for _, e := range entries {
		pairs = setPair(pairs, StringAttr(e.Name), e.Value)
	}
	return dictOf(pairs)
}

// A dictionary holds its names and values in turn.
func dictOf(pairs []*Attr) *Attr { return newAttr(DictAttrKind, 0, "", nil, pairs) }

func dictOrNil(pairs []*Attr) *Attr {
	if len(pairs) == 0 {
		return nil
	}
	return dictOf(pairs)
}

func setPair(pairs []*Attr, name, value *Attr) []*Attr {
	i := len(pairs)
	for i > 0 && pairs[i-2] != name && pairs[i-2].text > name.text {
		i -= 2
	}
	switch present := i > 0 && pairs[i-2] == name; {
	case present && value != nil:
		pairs[i-1] = value
	case present:
		copy(pairs[i-2:], pairs[i:])
		return pairs[:len(pairs)-2]
	case value != nil:
		pairs = append(pairs, nil, nil)
		copy(pairs[i+2:], pairs[i:])
		pairs[i], pairs[i+1] = name, value
	}
	return pairs
}

func (a *Attr) pairs() []*Attr {
	if a.Kind() != DictAttrKind {
		return nil
	}
	return a.attrs
}

// Get returns a dictionary's value for a name, or nil.
func (a *Attr) Get(name string) *Attr {
	pairs := a.pairs()
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i].text == name {
			return pairs[i+1]
		}
	}
	return nil
}

// With returns a dictionary with one entry set, or removed if the value is nil.
func (a *Attr) With(name string, value *Attr) *Attr {
	return dictOf(setPair(append(make([]*Attr, 0, 16), a.pairs()...), StringAttr(name), value))
}

// NumEntries counts the entries of a dictionary.
func (a *Attr) NumEntries() int { return len(a.pairs()) / 2 }

// Entries yields a dictionary's names and values, sorted by name.
func (a *Attr) Entries() iter.Seq2[string, *Attr] {
	return func(yield func(string, *Attr) bool) {
		pairs := a.pairs()
		for i := 0; i+1 < len(pairs) && yield(pairs[i].text, pairs[i+1]); i += 2 {
		}
	}
}

// AppendEntries appends a dictionary's entries to a list.
func (a *Attr) AppendEntries(list []NamedAttr) []NamedAttr {
	for name, value := range a.Entries() {
		list = append(list, NamedAttr{name, value})
	}
	return list
}
