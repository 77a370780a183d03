package transforms

import (
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// SymbolDCE is the pass symbol-dce.
var SymbolDCE = &pass.Pass{
	Name:    "symbol-dce",
	Summary: "Erase the private symbols that nothing public leads to.",
	Run: func(_ *pass.Context, op *ir.Op) error {
		if !op.Has(ir.SymbolTable) {
			return op.Errorf("is not a symbol table, which symbol-dce needs")
		}
		eraseDeadSymbols(op, func(*ir.Op) bool { return true })
		return nil
	},
}

// symbolLiveness finds the symbols that can be reached from those that must stay.
type symbolLiveness struct {
	symbols    ir.Symbols
	mayErase   func(*ir.Op) bool
	candidates []*ir.Op
	waiting    map[*ir.Op]bool // the candidates that nothing has reached, and whether each is hidden from outside
	reached    map[*ir.Op]bool
	pending    []*ir.Op
}

// eraseDeadSymbols erases those of the unreachable symbols in a table, at any depth, that pass a test.
func eraseDeadSymbols(table *ir.Op, mayErase func(*ir.Op) bool) {
	l := symbolLiveness{mayErase: mayErase, waiting: map[*ir.Op]bool{}, reached: map[*ir.Op]bool{}}
	l.scan(table, table.Parent() == nil || table.SymbolName() == "" || isPrivate(table))
	for len(l.pending) > 0 {
		op := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if hidden, ok := l.waiting[op]; ok {
			delete(l.waiting, op)
			l.scan(op, hidden)
		}
	}
	for _, op := range l.candidates {
		if !l.reached[op] {
			op.Erase()
		}
	}
}

func isPrivate(op *ir.Op) bool { return op.Attr(ir.SymVisibility).Text() == "private" }

// scan follows the references in an op that stays. Hidden says that nothing outside can name the symbols in it.
func (l *symbolLiveness) scan(op *ir.Op, hidden bool) {
	op.SymbolRefs(func(ref *ir.Attr) {
		l.reach(op.AncestorWith(ir.SymbolTable), ref)
		if op.Has(ir.SymbolTable) {
			l.reach(op, ref)
		}
	})
	for child := range op.Children() {
		childHidden := hidden || isPrivate(child) || child.SymbolName() == ""
		if op.Has(ir.SymbolTable) && child.Has(ir.Symbol) && !child.IsPublic() && childHidden &&
			!child.IsUsed() && !l.reached[child] && l.mayErase(child) {
			l.candidates, l.waiting[child] = append(l.candidates, child), childHidden
		} else {
			l.scan(child, childHidden)
		}
	}
}

// reach keeps each symbol along a reference.
func (l *symbolLiveness) reach(table *ir.Op, ref *ir.Attr) {
	for i := 0; table.Has(ir.SymbolTable) && i <= len(ref.NestedSymbols()); i++ {
		name := ref.Text()
		if i > 0 {
			name = ref.NestedSymbols()[i-1].Text()
		}
		if table = l.symbols.In(table, name); table != nil && !l.reached[table] {
			l.reached[table], l.pending = true, append(l.pending, table)
		}
	}
}
