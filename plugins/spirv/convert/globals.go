package convert

import (
	"strconv"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// globals makes the module-level ops that functions need, once those are converted.
type globals struct {
	symbols ir.Symbols
	tables  map[*ir.Op]*globalTable
}

// globalTable is the global variables of one symbol table.
type globalTable struct {
	op       *ir.Op
	symbols  *ir.Symbols
	builtIns map[string]*ir.Op
	count    int
}

func (g *globals) table(op *ir.Op) *globalTable {
	if g.tables[op] == nil {
		table := &globalTable{op: op, symbols: &g.symbols, builtIns: map[string]*ir.Op{}}
		for child := range op.Children() {
			if child.Is(spirv.GlobalVariable) {
				table.builtIns[child.Attr("built_in").Text()] = child
				table.count++
			}
		}
		if g.tables == nil {
			g.tables = map[*ir.Op]*globalTable{}
		}
		g.tables[op] = table
	}
	return g.tables[op]
}

func (t *globalTable) freshName(prefix string) string { return prefix + strconv.Itoa(t.count) }

func (t *globalTable) add(name string, pointer *ir.Type, attrs ...ir.NamedAttr) *ir.Op {
	global := spirv.NewGlobal(ir.AtStart(t.op.Body()), name, pointer, attrs...)
	t.symbols.Add(global)
	t.count++
	return global
}

// addressOf returns a pointer to a global variable that is found or made later.
func (e emitter) addressOf(pointer *ir.Type, variable func(*globalTable) *ir.Op) num {
	address, globals := e.Value(spirv.AddressOf, pointer), e.Env.globals
	e.Defer(func() {
		global := variable(globals.table(address.Op().AncestorWith(ir.SymbolTable)))
		address.Op().SetAttr("variable", ir.SymbolRef(global.SymbolName()))
	})
	return e.num(address)
}

// builtIn loads a built-in variable of type t.
func (e emitter) builtIn(which spec.BuiltIn, t *ir.Type) num {
	pointer := spirv.PointerType(t, spec.StorageClassInput)
	address := e.addressOf(pointer, func(table *globalTable) *ir.Op {
		name := which.String()
		if table.builtIns[name] == nil {
			table.builtIns[name] = table.add("__builtin__"+name+"__", pointer, spirv.BuiltIn(which))
		}
		return table.builtIns[name]
	})
	return e.num(spirv.NewLoad(e.Builder, address.v))
}
