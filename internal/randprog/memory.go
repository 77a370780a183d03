package randprog

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
)

const tableSize = 256

func sortedValues(symbols map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(symbols)) {
		text += symbols[name]
	}
	return text
}

// table returns a global of assorted numbers, which is the same for all programs.
func (g *generator) table(t typ) *view {
	v := &view{name: g.name("%m"), element: t, sizes: []int{tableSize}, shape: []int{tableSize}, plain: true}
	name := "table_" + t.scalar
	if g.shared[name] == "" {
		fixed := &generator{Rand: rand.New(rand.NewPCG(1, 1))}
		g.shared[name] = fmt.Sprintf("memref.global @%s : %s = dense<[%s]>\n", name, v.typ(), list(tableSize, func(int) string {
			for {
				// No number may be subnormal as an f16.
				if x := fixed.randomFloat(); t.isFloat() && (x == 0 || !(x*x < 1e-8)) {
					return t.floatLiteral(x)
				} else if !t.isFloat() {
					return t.literal(fixed.randomInt(t.width))
				}
			}
		}))
	}
	g.line("%s = memref.get_global @%s : %s", v.name, name, v.typ())
	return v
}

// unknown loads a value from a table, at a place that differs from thread to thread.
func (g *generator) unknown(t typ) *value {
	stored := t.element()
	if !t.isFloat() {
		stored = integer(max(8, 1<<bits.Len(uint(t.width-1))))
	}
	table := g.table(stored)
	at := g.binary("andi", g.binary("addi", g.salt, g.index(g.IntN(tableSize))), g.index(tableSize/2-1))
	if !t.isVector() {
		return g.resize(g.op(stored, "memref.load %s[%v] : %s", table.name, at, table.typ()), t, true)
	}
	x := g.op(stored.vector(t.count()), "vector.load %s[%v] : %s, %v", table.name, at, table.typ(), stored.vector(t.count()))
	if t.rows > 0 {
		x = g.cast("vector.shape_cast", x, t.of(stored))
	}
	return g.resize(x, t, true)
}

func (g *generator) elementType() typ {
	t := g.anyType().element()
	if slices.Contains([]typ{i8, i16, i32, i64, f32, f64}, t) || g.chance(3) && slices.Contains([]typ{i1, index, f16}, t) {
		return t
	}
	return oneOf(g, i8, i32)
}

// eachElement writes a loop over a view of one dimension.
func (g *generator) eachElement(v *view, body func(i *value)) {
	i := g.newValue(index)
	g.line("scf.for %v = %v to %v step %v {", i, g.index(0), g.index(v.sizes[0]), g.index(1))
	g.region(func() { body(i) })
	g.line("}")
}

func (g *generator) fill(v *view) {
	g.eachElement(v, func(i *value) {
		g.salt = g.binary("addi", g.salt, i)
		g.line("memref.store %v, %s[%v] : %s", g.unknown(v.element), v.name, i, v.typ())
	})
}

// withBuffers runs a part with some new buffers, which it then prints and frees.
func (g *generator) withBuffers(n int, part func()) {
	var buffers []*view
	var frees []string
	element := g.elementType()
	for range n {
		g.statement(func() {
			if g.chance(3) {
				element = g.elementType()
			}
			v, sizes := g.newRoot(element, oneOf(g, 7, 24, 48, 61, 96)), ""
			if g.chance(4) {
				v.shape, sizes = []int{dynamic}, g.index(v.sizes[0]).String()
			}
			switch kind := g.IntN(6); {
			case kind == 0:
				g.line("%s = memref.alloca(%s) {alignment = 8} : %s", v.name, sizes, v.typ())
			case kind == 1 && sizes == "":
				name := g.name(g.prefix + "_g")
				fmt.Fprintf(&g.symbols, "memref.global \"private\" @%s : %s = uninitialized {alignment = 8}\n", name, v.typ())
				g.line("%s = memref.get_global @%s : %s", v.name, name, v.typ())
			default:
				g.line("%s = memref.alloc(%s) : %s", v.name, sizes, v.typ())
				frees = append(frees, fmt.Sprintf("memref.dealloc %s : %s", v.name, v.typ()))
			}
			g.fill(v)
			g.offerView(v)
			buffers = append(buffers, v)
		})
	}
	part()
	for _, v := range buffers {
		g.printView(v)
		g.hide(v.roots)
	}
	for _, free := range frees {
		g.line("%s", free)
	}
}

func (g *generator) scratchBuffer() {
	g.withBuffers(1, func() {
		g.depth++
		g.body()
		g.depth--
	})
}

func (g *generator) localArray() {
	v := g.newRoot(g.elementType(), 1+g.IntN(8))
	g.line("%s = memref.alloca() : %s", v.name, v.typ())
	g.fill(v)
	g.offerView(v)
	g.statement(g.store)
	g.offer(g.op(v.element, "memref.load %s[%s] : %s", v.name, g.subscripts(v, 1), v.typ()))
}

func (g *generator) print() {
	if v := g.view(readable); v != nil && v.element != i1 {
		g.printView(v)
	}
}

func (g *generator) printView(v *view) {
	if v.element == i1 {
		g.eachElement(v, func(i *value) {
			g.line("vector.print %v : i1", g.op(i1, "memref.load %s[%v] : %s", v.name, i, v.typ()))
		})
		return
	}
	name, unranked := "printMemref"+strings.Replace(strings.ToUpper(v.element.scalar), "INDEX", "Ind", 1), g.name("%m")
	g.shared[name] = fmt.Sprintf("func.func private @%s(memref<*x%v>) attributes {llvm.emit_c_interface}\n", name, v.element)
	g.line("%s = memref.cast %s : %s to memref<*x%v>", unranked, v.name, v.typ(), v.element)
	g.line("func.call @%s(%s) : (memref<*x%v>) -> ()", name, unranked, v.element)
}

// subscripts returns a position in a view, with room for some elements from there on.
func (g *generator) subscripts(v *view, room int) string {
	return list(len(v.sizes), func(i int) string {
		if i == len(v.sizes)-1 {
			return g.below(v.sizes[i] - room + 1).String()
		}
		return g.below(v.sizes[i]).String()
	})
}

func (g *generator) load() {
	switch v := g.view(readable); {
	case v == nil:
	case g.chance(8):
		g.offer(g.op(index, "memref.dim %s, %v : %s", v.name, g.below(len(v.sizes)), v.typ()))
	default:
		g.offer(g.op(v.element, "memref.load %s[%s] : %s", v.name, g.subscripts(v, 1), v.typ()))
	}
}

func (g *generator) store() {
	v := g.view(writable)
	if v == nil {
		return
	}
	store := fmt.Sprintf("memref.store %v, %s[%s] : %s", g.value(v.element), v.name, g.subscripts(v, 1), v.typ())
	if g.chance(3) {
		store = fmt.Sprintf("scf.if %v { %s }", g.condition(), store)
	}
	g.line("%s", store)
}

func (g *generator) vectorAccess() {
	v := g.view(readable)
	if v == nil || v.strides[len(v.strides)-1] != 1 || v.element == i1 {
		return
	}
	t := v.element.vector(min(oneOf(g, 2, 3, 4, 4, 8), v.lastSize()))
	if at := g.subscripts(v, t.lanes); v.access&writable != 0 && g.chance(2) {
		g.line("vector.store %v, %s[%s] : %s, %v", g.value(t), v.name, at, v.typ(), t)
	} else {
		g.offer(g.op(t, "vector.load %s[%s] : %s, %v", v.name, at, v.typ(), t))
	}
}

func (g *generator) copy() {
	// MLIR's memrefCopy takes the size of an index or an i1 wrongly.
	if to, from := g.pair(writable, true); to != nil && !(g.HostOnly && to.element == i1) {
		g.line("memref.copy %s, %s : %s to %s", from.name, to.name, from.typ(), to.typ())
	}
}

// combiner names an atomic op whose final result does not depend on the order of threads.
func (g *generator) combiner(t typ) string {
	if t.isFloat() {
		return oneOf(g, "maximumf", "minimumf")
	}
	return oneOf(g, "addi", "addi", "muli", "andi", "ori", "xori", "maxs", "maxu", "mins", "minu")
}

// atomic uses the old value only where no other thread can interfere.
func (g *generator) atomic() {
	v := g.view(combinable)
	if v == nil {
		v = g.view(writable)
	}
	if v == nil || v.element == i1 || v.element == index {
		return
	}
	kind, t := v.combiner, v.element
	if v.access&writable != 0 {
		kind = oneOf(g, g.combiner(t), g.combiner(t), "assign")
	}
	if g.HostOnly && kind == "muli" {
		return
	}
	var old *value
	if x, at := g.value(t), g.subscripts(v, 1); g.chance(4) && strings.HasSuffix(kind, "i") {
		current := g.newValue(t)
		old = g.op(t, "memref.generic_atomic_rmw %s[%s] : %s {", v.name, at, v.typ())
		g.line("^bb0(%v: %v):", current, t)
		g.line("memref.atomic_yield %v : %v }", g.binary(kind, current, x), t)
	} else {
		old = g.op(t, "memref.atomic_rmw %s %v, %s[%s] : (%v, %s) -> %[5]v", kind, x, v.name, at, t, v.typ())
	}
	if v.access&writable != 0 {
		g.offer(old)
	}
}
