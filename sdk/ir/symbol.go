package ir

import (
	"strconv"
	"sync"
)

// The attributes of a symbol.
const (
	SymName       = "sym_name"
	SymVisibility = "sym_visibility"
)

// SymbolName returns the op's sym_name, or "".
func (o *Op) SymbolName() string {
	if a := o.Attr(SymName); a.Kind() == StringAttrKind {
		return a.text
	}
	return ""
}

// IsPublic reports whether a symbol can be seen from outside the program.
func (o *Op) IsPublic() bool {
	visibility := o.Attr(SymVisibility)
	return visibility == nil || visibility.Text() == "public"
}

// NearestSymbolTable returns the op itself or the nearest around it that is a symbol table, or nil.
func (o *Op) NearestSymbolTable() *Op {
	if o.Has(SymbolTable) {
		return o
	}
	return o.AncestorWith(SymbolTable)
}

// Symbols finds symbols by name. It indexes each symbol table when first asked, and learns of later
// changes only through its own methods. The zero value is ready, and it is safe for concurrent use.
type Symbols struct {
	mu     sync.Mutex
	tables map[*Op]*symbolIndex
}

type symbolIndex struct {
	byName   map[string]*Op
	renames  int
	clashing *Op // the first whose name was taken
}

func (s *Symbols) index(table *Op) *symbolIndex {
	index := s.tables[table]
	if index != nil {
		return index
	}
	size := 0
	for range table.Children() {
		size++
	}
	index = &symbolIndex{byName: make(map[string]*Op, size)}
	for op := range table.Children() {
		if name := op.Attr(SymName); name.Kind() == StringAttrKind {
			if earlier := index.byName[name.text]; earlier == nil {
				index.byName[name.text] = op
			} else if index.clashing == nil {
				index.clashing = op
			}
		}
	}
	if s.tables == nil {
		s.tables = map[*Op]*symbolIndex{}
	}
	s.tables[table] = index
	return index
}

// clash returns two symbols of a table that have one name, or nils.
func (s *Symbols) clash(table *Op) (first, second *Op) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if index := s.index(table); index.clashing != nil {
		return index.byName[index.clashing.SymbolName()], index.clashing
	}
	return nil, nil
}

// In returns the symbol with a name directly in a symbol table, or nil.
func (s *Symbols) In(table *Op, name string) *Op {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index(table).byName[name]
}

// Resolve follows a symbol reference from a symbol table, and returns nil if it leads nowhere.
func (s *Symbols) Resolve(table *Op, ref *Attr) *Op {
	if table == nil || ref.Kind() != SymbolRefKind {
		return nil
	}
	found := s.In(table, ref.text)
	for _, name := range ref.attrs {
		if !found.Has(SymbolTable) {
			return nil
		}
		found = s.In(found, name.text)
	}
	return found
}

// Lookup follows a symbol reference from the symbol table around an op.
func (s *Symbols) Lookup(from *Op, ref *Attr) *Op {
	return s.Resolve(from.AncestorWith(SymbolTable), ref)
}

// Add records a symbol that was just put into a symbol table. If its name is taken,
// it is renamed with a number. Add returns the name.
func (s *Symbols) Add(symbol *Op) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	table, next := symbol.Parent(), symbol.next
	if s.tables[table] == nil { // index the table as it was, so that a clash is seen
		block := symbol.block
		symbol.Remove()
		s.index(table)
		block.Insert(symbol, next)
	}
	index, base := s.tables[table], symbol.SymbolName()
	name := base
	for index.byName[name] != nil && index.byName[name] != symbol {
		name = base + "_" + strconv.Itoa(index.renames)
		index.renames++
	}
	if name != base {
		symbol.SetAttr(SymName, StringAttr(name))
	}
	index.byName[name] = symbol
	return name
}

// Erase deletes a symbol.
func (s *Symbols) Erase(symbol *Op) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if index := s.tables[symbol.Parent()]; index != nil {
		delete(index.byName, symbol.SymbolName())
	}
	symbol.Erase()
}

// SymbolRefs calls visit for each symbol reference in the op's own attributes.
func (o *Op) SymbolRefs(visit func(ref *Attr)) {
	find := func(a *Attr) bool {
		if a.kind == SymbolRefKind {
			visit(a)
		}
		return a.kind != SymbolRefKind
	}
	o.props.Walk(find)
	o.Discardable().Walk(find)
}
