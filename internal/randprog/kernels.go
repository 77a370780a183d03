package randprog

import (
	"fmt"
	"slices"
)

// kernel describes the launch around a statement. In a device function it is empty.
type kernel struct {
	// thread numbers the threads of a block, and global those of the grid.
	thread, global *value
	block          [3]int
	// shared is workgroup memory with an element for each thread.
	shared *view
}

// approximate is the line after which a program prints numbers that need only be close.
const approximate = "approximately"

// share decides what the threads of a launch may do to each allocation.
func (g *generator) share() {
	for range 2 {
		g.apart(func() {
			v := g.view(writable)
			if v == nil || g.chance(4) {
				return
			}
			g.hide(v.roots)
			w := *v
			if w.access = divisible; g.chance(3) {
				w.access, w.combiner = combinable, g.combiner(v.element)
			}
			g.views = append(g.views, &w)
		})
	}
	for i, v := range g.views {
		w := *v
		w.access &^= writable
		g.views[i] = &w
	}
}

// flatten numbers the points of a box.
func (g *generator) flatten(ids []*value, sizes []*value) *value {
	n := ids[2]
	for _, axis := range []int{1, 0} {
		n = g.binary("addi", g.binary("muli", n, sizes[axis]), ids[axis])
	}
	return n
}

// opaque returns an index that no pass can know.
func (g *generator) opaque(n int) *value {
	g.shared["zero"] = "memref.global @zero : memref<index> = dense<0>\n"
	name := g.name("%m")
	g.line("%s = memref.get_global @zero : memref<index>", name)
	return g.binary("addi", g.op(index, "memref.load %s[] : memref<index>", name), g.index(n))
}

// launch prints a digest and an approximation from each thread.
func (g *generator) launch() { g.launchWith(true) }

// burst makes launches that the host does not wait for.
func (g *generator) burst() {
	g.depth++
	for range 1 + g.IntN(3) {
		g.statement(func() { g.launchWith(false) })
	}
	g.depth--
}

func (g *generator) launchWith(printed bool) {
	grid := oneOf(g, [3]int{1, 1, 1}, [3]int{2, 1, 1}, [3]int{3, 1, 1}, [3]int{1, 2, 2})
	block := oneOf(g, [3]int{1, 1, 1}, [3]int{5, 1, 1}, [3]int{8, 1, 1}, [3]int{19, 1, 1}, [3]int{32, 1, 1}, [3]int{32, 1, 1}, [3]int{4, 4, 1}, [3]int{3, 2, 2})
	if g.depth > 1 && g.chance(8) {
		grid[0] = 0
	}
	threads := block[0] * block[1] * block[2]
	total := threads * grid[0] * grid[1] * grid[2]
	digests, approximations := g.newRoot(i64, total), g.newRoot(f32, total)
	var sizes []*value
	for _, n := range slices.Concat(grid[:], block[:]) {
		if g.chance(10) {
			sizes = append(sizes, g.opaque(n))
		} else {
			sizes = append(sizes, g.index(n))
		}
	}
	var outputs []*view
	if printed {
		outputs = []*view{digests, approximations}
	}
	for _, v := range outputs {
		g.line("%s = memref.alloc() : %s", v.name, v.typ())
	}
	ids, k := g.newValues(slices.Repeat([]typ{index}, 6)), &kernel{block: block, shared: g.newRoot(g.elementType(), threads)}
	k.shared.space = ", #gpu.address_space<workgroup>"
	if g.HostOnly && g.chance(2) {
		g.line("scf.forall (%s) in (%s) {", names(ids), names(sizes))
	} else if g.HostOnly {
		g.line("scf.parallel (%s) = (%s) to (%s) step (%s) {", names(ids), names(slices.Repeat([]*value{g.index(0)}, 6)), names(sizes), names(slices.Repeat([]*value{g.index(1)}, 6)))
	} else {
		inner := g.newValues(typesOf(ids))
		g.line("gpu.launch blocks(%s) in (%s) threads(%s) in (%s) workgroup(%s : %s) {", names(ids[:3]), assignments(inner[:3], sizes[:3]),
			names(ids[3:]), assignments(inner[3:], sizes[3:]), k.shared.name, k.shared.typ())
		sizes = inner
	}
	outermost := g.depth == 1
	g.region(func() {
		k.thread = g.flatten(ids[3:], sizes[3:])
		k.global = g.binary("addi", g.binary("muli", g.flatten(ids, sizes), g.index(threads)), k.thread)
		g.kernel, g.uniform, g.salt = k, !g.HostOnly, g.binary("addi", k.global, g.salt)
		g.share()
		from := len(g.values)
		if outermost {
			g.depth = 1
			g.statements(4 + g.IntN(8))
		}
		if printed {
			g.body()
		} else {
			g.statement(g.load)
			g.statement(g.atomic)
		}
		g.statement(g.ownedSlice)
		approximation := g.float(f32, 0)
		if outermost && g.chance(2) && !g.HostOnly {
			g.statement(func() { approximation = g.approximation() })
		}
		for i, v := range outputs {
			if i == 0 {
				g.line("memref.store %v, %s[%v] : %s", g.digest(from), v.name, k.global, v.typ())
			} else {
				g.line("memref.store %v, %s[%v] : %s", approximation, v.name, k.global, v.typ())
			}
		}
		if !g.HostOnly {
			g.line("gpu.terminator")
		}
	})
	g.line("}")
	if total > 0 && printed {
		g.printView(digests)
		g.line(`vector.print str "%s\n"`, approximate)
		g.printView(approximations)
	}
	for _, v := range outputs {
		g.line("memref.dealloc %s : %s", v.name, v.typ())
	}
}

// parallelLoop updates each element of a view. Unlike a launch, it leaves the host nothing to wait for.
func (g *generator) parallelLoop() {
	v := g.view(writable)
	if v == nil {
		return
	}
	rank := len(v.sizes)
	ids := g.newValues(slices.Repeat([]typ{index}, rank))
	each := func(n func(i int) int) string {
		return list(rank, func(i int) string { return g.index(n(i)).String() })
	}
	g.line("scf.parallel (%s) = (%s) to (%s) step (%s) {", names(ids),
		each(func(int) int { return g.IntN(3) }), each(func(i int) int { return v.sizes[i] }), each(func(int) int { return 1 + g.IntN(2) }))
	g.region(func() {
		g.kernel, g.salt = &kernel{}, g.binary("addi", ids[0], ids[rank-1])
		g.hide(v.roots)
		g.share()
		from := len(g.values)
		g.offer(g.op(v.element, "memref.load %s[%s] : %s", v.name, names(ids), v.typ()))
		g.body()
		g.line("memref.store %v, %s[%s] : %s", g.convert(g.resize(g.digest(from), i16, false), v.element), v.name, names(ids), v.typ())
	})
	g.line("}")
}

// staged launches on a copy of a buffer in the device's own memory.
func (g *generator) staged() {
	v := g.viewWhere(func(v *view) bool { return v.plain && len(v.sizes) == 1 && v.shape[0] != dynamic })
	if v == nil || g.HostOnly {
		return
	}
	device, token := g.newRoot(v.element, v.sizes[0]), g.name("%t")
	g.line("%s, %s = gpu.alloc async [] () : %s", device.name, token, device.typ())
	then := func(op, format string, args ...any) {
		next := g.name("%t")
		g.line("%s = gpu.%s async [%s] %s", next, op, token, fmt.Sprintf(format, args...))
		token = next
	}
	if g.chance(3) {
		then("memset", "%s, %v : %s, %v", device.name, g.value(v.element), device.typ(), v.element)
	} else {
		then("memcpy", "%s, %s : %s, %s", device.name, v.name, device.typ(), v.typ())
	}
	g.line("gpu.wait [%s]", token)
	g.region(func() {
		g.offerView(device)
		g.statement(g.launch)
	})
	token = ""
	then("memcpy", "%s, %s : %s, %s", v.name, device.name, v.typ(), device.typ())
	then("dealloc", "%s : %s", device.name, device.typ())
	g.line("gpu.wait [%s]", token)
}

// ownedSlice gives each thread some elements of a view, as far as they go round.
func (g *generator) ownedSlice() {
	v := g.view(divisible)
	if v == nil || g.kernel.global == nil {
		return
	}
	// Every statement must divide a view in the same way.
	size, one := min(1+int(v.key%4), v.sizes[0]), bound{n: 1}
	if len(v.sizes) == 2 {
		size = 1
	}
	sum := g.op(i64, "scf.if %v -> i64 {", g.compare("ult", g.kernel.global, g.index(v.sizes[0]/size)))
	g.region(func() {
		parts := []slice{{bound{value: g.binary("muli", g.kernel.global, g.index(size))}, bound{n: size}, one}}
		if len(v.sizes) == 2 {
			parts = append(parts, slice{size: bound{n: v.sizes[1]}, step: one})
		}
		own := g.subview(v, parts...)
		own.access, g.uniform = readable|writable, false
		g.offerView(own)
		from := len(g.values)
		g.statement(g.load)
		g.statement(g.store)
		if g.depth <= maxDepth {
			g.body()
		}
		g.line("scf.yield %v : i64", g.digest(from))
	})
	g.line("} else {")
	g.line("scf.yield %v : i64 }", g.int(i64, 0))
	g.offer(sum)
}

// exchange has each thread write to workgroup memory, perhaps combine into it, and read what others wrote.
func (g *generator) exchange() {
	shared := *g.kernel.shared
	g.hide(shared.roots)
	g.line("gpu.barrier")
	g.line("memref.store %v, %s[%v] : %s", g.value(shared.element), shared.name, g.kernel.thread, shared.typ())
	g.line("gpu.barrier")
	if g.chance(3) {
		g.region(func() {
			combined := shared
			combined.access, combined.combiner, g.views = combinable, g.combiner(shared.element), []*view{&combined}
			g.atomic()
		})
		g.line("gpu.barrier")
	}
	shared.access = readable
	g.offer(g.op(shared.element, "memref.load %s[%s] : %s", shared.name, g.subscripts(&shared, 1), shared.typ()))
	g.offerView(&shared)
	g.uniform = false
	g.statements(g.IntN(3))
	g.uniform = true
	g.hide(shared.roots)
}

func (g *generator) reducible() typ {
	return g.typeWhere(func(t typ) bool { return t.element() != index }).element()
}

func (g *generator) allReduce() {
	t := g.reducible()
	g.offerReduced(g.op(t, "gpu.all_reduce %s %v uniform {} : (%v) -> %[3]v", g.reduction(t), g.value(t), t))
}

// subgroupOp stays within groups of four lanes, so that the size of a subgroup does not matter.
func (g *generator) subgroupOp() {
	if g.kernel.block[0] != 32 {
		return
	}
	t := g.reducible()
	if g.chance(2) {
		cluster := oneOf(g, "size = 2", "size = 4", "size = 2, stride = 2")
		g.offerReduced(g.op(t, "gpu.subgroup_reduce %s %v cluster(%s) : (%v) -> %[4]v", g.reduction(t), g.value(t), cluster, t))
		return
	}
	width := g.resize(g.op(index, "gpu.subgroup_size : index"), i32, false)
	g.offer(g.ops([]typ{t, i1}, "gpu.shuffle xor %v, %v, %v : %v", g.value(t), g.int(i32, g.Int64N(4)), width, t)...)
}
