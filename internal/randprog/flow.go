package randprog

import (
	"fmt"
	"slices"
)

// yielding writes a region that gives values of some types, and that not all threads need enter.
func (g *generator) yielding(types []typ) {
	g.region(func() {
		g.uniform = false
		g.line("scf.yield %s", typed(g.results(types)))
	})
}

func (g *generator) ifElse() {
	types := withDigest(g.someTypes())
	results := g.ops(types, "scf.if %v -> (%s) {", g.condition(), typeList(types))
	g.yielding(types)
	g.line("} else {")
	g.yielding(types)
	g.line("}")
	g.offer(results...)
}

func (g *generator) indexSwitch() {
	types := withDigest(g.someTypes())
	results := g.ops(types, "scf.index_switch %v -> %s", g.below(4), typeList(types))
	for _, n := range g.Perm(4)[:1+g.IntN(2)] {
		g.line("case %d {", n)
		g.yielding(types)
		g.line("}")
	}
	g.line("default {")
	g.yielding(types)
	g.line("}")
	g.offer(results...)
}

func assignments(names, values []*value) string {
	return list(len(names), func(i int) string { return fmt.Sprintf("%s = %v", names[i].name, values[i]) })
}

// iteration fills the body of a loop, whose last carried value is a digest, and returns what it carries on.
func (g *generator) iteration(counter *value, carried []*value) []*value {
	g.salt = g.binary("addi", g.salt, g.binary("andi", g.resize(counter, index, true), g.index(255)))
	last := len(carried) - 1
	next := g.results(typesOf(carried), append(slices.Clone(carried[:last]), counter)...)
	if last == 2 && carried[0].typ == carried[1].typ {
		next[1] = carried[0]
	}
	next[last] = g.fold(carried[last], next[last])
	return next
}

// forLoop runs up to three times, and often not at all.
func (g *generator) forLoop() {
	t, step := oneOf(g, index, index, index, i8, i32, i64), 1+g.IntN(3)
	start, unsigned := g.Int64N(9)-4, ""
	switch {
	case t == index && g.chance(4):
		start += oneOf[int64](g, 1<<31-4, -1<<31, 1<<32-4)
	case t != index && g.chance(3):
		start, unsigned = start+1<<(t.width-1)-4, "unsigned "
	}
	lower, length, fixed := g.int(t, start), g.index(g.IntN(3*step+2)), g.chance(2)
	if !fixed {
		length = g.below(3*step + 2)
	}
	upper := g.binary("addi", g.int(t, start-1), g.resize(length, t, false))
	types := withDigest(g.someTypes())
	counter, carried := g.newValue(t), g.newValues(types)
	results := g.ops(types, "scf.for %s%v = %v to %v step %v iter_args(%s) -> (%s) : %v {",
		unsigned, counter, lower, upper, g.int(t, int64(step)), assignments(carried, g.valuesOf(types)), typeList(types), t)
	g.region(func() {
		g.uniform = g.uniform && fixed
		g.line("scf.yield %s", typed(g.iteration(counter, carried)))
	})
	g.line("}")
	g.offer(results...)
}

func (g *generator) whileLoop() {
	types := withDigest(append([]typ{index}, g.someTypes()...))
	limit, before, after := g.below(4), g.newValues(types), g.newValues(types)
	inits := append([]*value{g.index(0)}, g.valuesOf(types[1:])...)
	results := g.ops(types, "scf.while (%s) : (%s) -> (%[2]s) {", assignments(before, inits), typeList(types))
	g.region(func() {
		g.uniform = false
		passed := slices.Clone(before)
		if g.chance(2) {
			copy(passed[1:], g.iteration(before[0], before[1:]))
		}
		more := g.compare("slt", before[0], limit)
		if g.chance(2) {
			more = g.binary("andi", more, g.condition())
		}
		g.line("scf.condition(%v) %s", more, typed(passed))
	})
	g.line("} do {")
	g.line("^bb0(%s):", declared(after))
	g.region(func() {
		g.uniform = false
		next := g.iteration(after[0], after[1:])
		g.line("scf.yield %s", typed(slices.Insert(next, 0, g.binary("addi", after[0], g.index(1)))))
	})
	g.line("}")
	g.offer(results...)
}

func (g *generator) reducingLoop() {
	t := g.intType().element()
	counter, x, y := g.newValue(index), g.newValue(t), g.newValue(t)
	result := g.op(t, "scf.parallel (%v) = (%v) to (%v) step (%v) init (%v) -> %v {", counter, g.index(1), g.below(6), g.index(1+g.IntN(2)), g.value(t), t)
	g.region(func() {
		g.salt = g.binary("addi", g.salt, counter)
		g.line("scf.reduce(%v : %v) {", g.unknown(t), t)
		g.line("^bb0(%s):", declared([]*value{x, y}))
		g.line("scf.reduce.return %v : %v", g.binary(oneOf(g, "addi", "muli", "xori", "maxsi", "minui"), x, y), t)
		g.line("}")
	})
	g.line("}")
	g.offer(result)
}

func (g *generator) branches() {
	types := withDigest(g.someTypes())
	results := g.ops(types, "scf.execute_region -> (%s) {", typeList(types))
	g.region(func() { g.graph(types, "scf.yield") })
	g.line("}")
	g.offer(results...)
}

// graph writes blocks that jump to each other at random. Every block carries fuel, and only while that lasts may one jump back.
func (g *generator) graph(types []typ, terminator string) {
	g.uniform = false
	blocks := 2 + g.IntN(3)
	jump := func(block int, values []*value) string { return fmt.Sprintf("^bb%d(%s)", block, typed(values)) }
	start := append([]*value{g.below(3)}, g.valuesOf(types)...)
	g.line("cf.cond_br %v, %s, %s", g.condition(), jump(0, start), jump(g.IntN(blocks), start))
	for block := range blocks {
		arguments := g.newValues(typesOf(start))
		g.line("^bb%d(%s):", block, declared(arguments))
		g.region(func() {
			fuel := arguments[0]
			next := slices.Insert(g.iteration(fuel, arguments[1:]), 0, fuel)
			forward := func() string { return jump(block+1+g.IntN(blocks-block-1), next) }
			switch n := g.IntN(5); {
			case block == blocks-1 || n == 0:
				g.line("%s %s", terminator, typed(next[1:]))
			case n == 1:
				g.line("cf.switch %v : i32, [default: %s, 0: %s, 2: %s]", g.resize(g.below(4), i32, false), jump(block+1, next), forward(), forward())
			case n == 2:
				g.line("cf.cond_br %v, %s, %s", g.condition(), jump(block+1, next), forward())
			default:
				next[0] = g.binary("subi", fuel, g.index(1))
				g.line("cf.cond_br %v, %s, %s", g.compare("sgt", fuel, g.index(0)), jump(g.IntN(block+1), next), jump(block+1, next))
			}
		})
	}
}

// call makes a function that takes numbers and perhaps views, and calls it once or twice.
func (g *generator) call() {
	name, results := g.name(g.prefix+"_f"), withDigest(g.someTypes())
	parameters := g.newValues(append([]typ{index}, g.someTypes()...))
	signature, types, passed := declared(parameters), typeList(typesOf(parameters)), ""
	var views []*view
	for range g.IntN(3) {
		if outer := g.view(readable); outer != nil {
			inner := *outer
			inner.name = g.name("%m")
			views = append(views, &inner)
			signature, types, passed = signature+", "+inner.name+": "+inner.typ(), types+", "+inner.typ(), passed+", "+outer.name
		}
	}
	g.function(name, signature, typeList(results), func() {
		g.region(func() {
			g.values, g.views, g.salt, g.uniform = nil, views, parameters[0], false
			if g.kernel != nil {
				g.kernel = &kernel{}
			}
			if g.chance(3) {
				g.offer(parameters...)
				g.graph(results, "func.return")
			} else {
				g.line("func.return %s", typed(g.results(results, parameters...)))
			}
		})
	})
	for range 1 + g.IntN(2) {
		arguments := append([]*value{g.below(200)}, g.valuesOf(typesOf(parameters[1:]))...)
		g.offer(g.ops(results, "func.call @%s(%s%s) : (%s) -> (%s)", name, names(arguments), passed, types, typeList(results))...)
	}
}
