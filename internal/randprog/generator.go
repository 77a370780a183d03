// Package randprog makes random, well-defined programs from seeds, and compares what several ways of running them print.
//
// No program has undefined behaviour, a race, or a result that depends on the device, so any difference is a fault.
// Each region folds the values that nothing else used into a digest, and the digests are printed in the end.
package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Program stands for the text that its fields determine.
type Program struct {
	Seed uint64
	// HostOnly keeps to what MLIR's own tools can run on the CPU.
	HostOnly bool
	// Formulas makes one kernel of many short expressions, which tries a driver's compiler on far more of them.
	Formulas bool
	// omitted holds the keys of statements that a reduction has left out.
	omitted []uint64
}

// separator is the line that a module prints before each of its programs.
const separator = "next program"

// Module returns a module whose main function runs some programs in turn.
func Module(programs ...Program) string {
	var text, calls strings.Builder
	needed := map[string]string{}
	for i, p := range programs {
		g := generate(p, fmt.Sprint("p", i), needed)
		text.WriteString(g.symbols.String())
		fmt.Fprintf(&calls, "  vector.print str \"%s\\n\"\n  func.call @%s() : () -> ()\n", separator, g.prefix)
	}
	return sortedValues(needed) + text.String() + "func.func @main() {\n" + calls.String() + "  return\n}\n"
}

type value struct {
	name string
	typ  typ
	key  uint64
	used bool
}

// String is how a value gets into an op, so it counts as a use.
func (v *value) String() string {
	v.used = true
	return v.name
}

// scope is what a statement may use and do. Leaving a region restores it.
type scope struct {
	values []*value
	views  []*view
	depth  int
	// kernel is nil on the host. In a kernel, uniform tells that all threads of a block come here together.
	kernel  *kernel
	uniform bool
	// salt differs from one thread or iteration to the next.
	salt *value
	// formula is nil outside a program of formulas.
	formula *formula
}

type generator struct {
	Program
	scope
	// Rand belongs to the current statement, and depends only on its key. So leaving one out changes little else.
	*rand.Rand
	key, children uint64
	keys          []uint64

	prefix  string
	palette []typ
	out     *strings.Builder
	indent  int
	symbols strings.Builder
	// shared holds, by name, the symbols that all programs of a module have in common.
	shared       map[string]string
	names, roots int
}

func generate(p Program, prefix string, shared map[string]string) *generator {
	g := &generator{Program: p, Rand: rand.New(rand.NewPCG(p.Seed, 0)), prefix: prefix, shared: shared}
	for range 3 {
		g.palette = append(g.palette, g.scalarType())
	}
	wide := oneOf(g, g.palette...).vector(oneOf(g, 1, 2, 2, 3, 4, 4, 4, 5, 8))
	if wide.lanes < 4 && g.chance(3) {
		wide.rows = 2
	}
	g.palette = append(g.palette, oneOf(g, wide, wide, index))
	g.function(g.prefix, "", "", func() {
		g.salt = g.index(0)
		g.region(func() {
			if g.Formulas {
				g.formulas()
				return
			}
			g.withBuffers(1+g.IntN(3), func() {
				g.statements(g.IntN(4))
				g.statement(g.launch)
				g.statements(g.IntN(4))
				g.line("vector.print %v : i64", g.digest(0))
			})
		})
		g.line("return")
	})
	return g
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// chance is true once in n times.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func mix(x, y uint64) uint64 { return rand.NewPCG(x, y^x<<17).Uint64() }

func (g *generator) nextKey() uint64 {
	g.children++
	return mix(g.key, g.children)
}

// apart runs a part of the generator with random numbers of its own.
func (g *generator) apart(part func()) {
	key := g.nextKey()
	outer, outerKey, children := g.Rand, g.key, g.children
	g.Rand, g.key, g.children = rand.New(rand.NewPCG(g.Seed, key)), key, 0
	part()
	g.Rand, g.key, g.children = outer, outerKey, children
}

// statement runs a part that can be left out.
func (g *generator) statement(part func()) {
	g.apart(func() {
		if !slices.Contains(g.omitted, g.key) {
			g.keys = append(g.keys, g.key)
			part()
		}
	})
}

func (g *generator) statements(n int) {
	for range n {
		g.statement(func() { oneOf(g, g.choices()...)() })
	}
}

func (g *generator) choices() []func() {
	choices := []func(){g.load, g.store, g.store, g.deriveView, g.deriveView, g.vectorAccess}
	if g.kernel != nil || g.chance(2) {
		choices = append(choices, g.intOp, g.intOp, g.intOp, g.intOp, g.division, g.division, g.shift, g.comparison, g.selection,
			g.floatOp, g.floatOp, g.floatOp, g.conversion, g.conversion, g.conversion, g.vectorOp, g.vectorOp, g.indexOp, g.atomic)
	}
	if g.depth >= maxDepth {
		return choices
	}
	choices = append(choices, oneOf(g, g.ifElse, g.indexSwitch), g.forLoop, oneOf(g, g.whileLoop, g.branches, g.reducingLoop),
		oneOf(g, g.call, g.swapLoop, g.localArray))
	switch {
	case g.kernel == nil:
		return append(choices, oneOf(g, g.launch, g.burst), g.copy, oneOf(g, g.print, g.parallelLoop), oneOf(g, g.staged, g.scratchBuffer))
	case g.uniform:
		return append(choices, g.ownedSlice, g.ownedSlice, g.exchange, oneOf(g, g.allReduce, g.subgroupOp))
	}
	return append(choices, g.ownedSlice)
}

const maxDepth = 3

// body fills a region with fewer statements the deeper it lies.
func (g *generator) body() { g.statements(1 + g.IntN(max(5-g.depth, 2))) }

// region runs a part in a nested scope.
func (g *generator) region(part func()) {
	outer := g.scope
	g.values, g.views = slices.Clip(g.values), slices.Clone(g.views)
	g.depth++
	g.indent++
	g.apart(part)
	g.indent--
	g.scope = outer
}

func (g *generator) function(name, parameters, results string, body func()) {
	outer, indent := g.out, g.indent
	g.out, g.indent = &strings.Builder{}, 0
	g.line("func.func private @%s(%s) -> (%s) {", name, parameters, results)
	body()
	g.line("}")
	g.symbols.WriteString(g.out.String())
	g.out, g.indent = outer, indent
}

func (g *generator) line(format string, args ...any) {
	g.out.WriteString(strings.Repeat("  ", g.indent))
	fmt.Fprintf(g.out, format+"\n", args...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) newValue(t typ) *value { return &value{name: g.name("%v"), typ: t} }

func (g *generator) newValues(types []typ) (values []*value) {
	for _, t := range types {
		values = append(values, g.newValue(t))
	}
	return values
}

func (g *generator) op(t typ, format string, args ...any) *value {
	return g.ops([]typ{t}, format, args...)[0]
}

// ops writes the first line of an op with several results.
func (g *generator) ops(types []typ, format string, args ...any) []*value {
	results := g.newValues(types)
	g.line(list(len(results), func(i int) string { return "%" + results[i].name })+" = "+format, args...)
	return results
}

// offer lets later statements use some values.
func (g *generator) offer(values ...*value) {
	for _, v := range values {
		v.key = mix(g.key, uint64(len(v.typ.scalar))+g.Uint64())
		g.values = append(g.values, v)
	}
}

// choose picks the item with the highest score for a draw, so the pick stands when others are left out. It may find none.
func choose[T any](g *generator, items []*T, score func(item *T, draw uint64) uint64) (best *T) {
	draw, most := g.Uint64(), uint64(0)
	for _, item := range items {
		if s := score(item, draw); s > most {
			best, most = item, s
		}
	}
	return best
}

// value returns an earlier value of a type, a constant, or a number that no pass can know.
func (g *generator) value(t typ) (v *value) {
	if g.formula != nil {
		return g.operand(t)
	}
	g.apart(func() {
		v = choose(g, g.values, func(v *value, draw uint64) uint64 {
			if v.typ != t {
				return 0
			}
			return mix(v.key, draw)
		})
		switch n := g.IntN(8); {
		case n < 2:
			v = g.randomConstant(t)
		case n < 4 || v == nil:
			v = g.unknown(t)
		}
	})
	return v
}

func (g *generator) valuesOf(types []typ) (values []*value) {
	for _, t := range types {
		values = append(values, g.value(t))
	}
	return values
}

// below returns an index from 0 to n-1.
func (g *generator) below(n int) (v *value) {
	g.apart(func() {
		switch g.IntN(4) {
		case 0:
			v = g.index(g.IntN(n))
		case 1:
			v = g.binary("remui", g.value(index), g.index(n))
		default:
			v = g.op(index, "affine.apply affine_map<(d0) -> ((d0 * %d + %d) mod %d)>(%v)", 1+g.IntN(7), g.IntN(n), n, g.salt)
		}
	})
	return v
}

// digest folds the unused values, from a position in the scope on, into one number.
func (g *generator) digest(from int) *value {
	var sum *value
	for _, v := range g.values[from:] {
		if v.used {
			continue
		}
		for i := range min(v.typ.count(), 3) {
			x := v
			if v.typ.isVector() {
				x = g.extract(v, (int(v.key%8)+i)%v.typ.count())
			}
			sum = g.fold(sum, g.bits(x))
		}
	}
	if sum == nil {
		return g.int(i64, 0)
	}
	return sum
}

func (g *generator) fold(sum, x *value) *value {
	if sum == nil {
		return x
	}
	return g.binary("addi", g.binary("muli", sum, g.int(i64, 31)), x)
}

// bits returns a scalar as an i64 that is the same for all NaNs.
func (g *generator) bits(x *value) *value {
	if x.typ.isFloat() {
		t := integer(x.typ.width)
		x = g.pick(g.compareFloats("uno", x, x), g.int(t, -1), g.cast("bitcast", x, t))
	}
	return g.resize(x, i64, x.typ.width%3 == 1)
}

// results fills the current region, and returns values of some types, the last of which is its digest.
func (g *generator) results(types []typ, arguments ...*value) []*value {
	from := len(g.values)
	g.offer(arguments...)
	g.body()
	values := g.valuesOf(types[:len(types)-1])
	return append(values, g.digest(from))
}
