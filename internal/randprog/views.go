package randprog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// access is what may be done to a view without a race.
type access uint8

const (
	readable access = 1 << iota
	writable
	// combinable memory takes atomic ops of one kind from any thread.
	combinable
	// divisible memory has a slice for each thread.
	divisible
)

// dynamic stands for a ? in a type.
const dynamic = -1

// view is a memref of one or two dimensions, in which no two positions share an element.
type view struct {
	name    string
	key     uint64
	element typ
	// sizes are the true ones, and the others what the type says.
	sizes, shape, strides []int
	offset                int
	// plain tells that the type has no layout.
	plain bool
	space string
	// roots has a bit for each allocation that it may lie in.
	roots  uint64
	access access
	// combiner is the kind of atomic op that combinable memory takes.
	combiner string
}

func sizeText(n int) string {
	if n == dynamic {
		return "?"
	}
	return strconv.Itoa(n)
}

func (v *view) typ() string {
	text := "memref<"
	for _, n := range v.shape {
		text += sizeText(n) + "x"
	}
	if text += v.element.scalar; !v.plain {
		text += fmt.Sprintf(", strided<[%s], offset: %s>", list(len(v.strides), func(i int) string { return sizeText(v.strides[i]) }), sizeText(v.offset))
	}
	return text + v.space + ">"
}

func (g *generator) newRoot(element typ, size int) *view {
	g.roots++
	return &view{name: g.name("%m"), element: element, sizes: []int{size}, shape: []int{size}, strides: []int{1}, plain: true,
		roots: 1 << (g.roots % 64), access: readable | writable}
}

func (g *generator) derived(v *view) *view {
	w := *v
	w.name, w.sizes, w.shape, w.strides = g.name("%m"), slices.Clone(v.sizes), slices.Clone(v.shape), slices.Clone(v.strides)
	return &w
}

func (g *generator) offerView(v *view) {
	v.key = mix(g.key, g.Uint64())
	g.views = append(g.views, v)
}

// view returns one that allows any of some accesses, or nil.
func (g *generator) view(wanted access) *view {
	return g.viewWhere(func(v *view) bool { return v.access&wanted != 0 })
}

func (g *generator) viewWhere(suits func(*view) bool) *view {
	return choose(g, g.views, func(v *view, draw uint64) uint64 {
		if !suits(v) {
			return 0
		}
		return mix(v.key, draw)
	})
}

// hide takes the views of some allocations out of the scope.
func (g *generator) hide(roots uint64) {
	g.views = slices.DeleteFunc(slices.Clone(g.views), func(v *view) bool { return v.roots&roots != 0 })
}

func product(x, y int) int {
	if x == dynamic || y == dynamic {
		return dynamic
	}
	return x * y
}

// bound is an offset, a size or a stride of a subview: a number that may be spelled as a value, or a value alone.
type bound struct {
	n     int
	value *value
}

func (b bound) static() int {
	if b.value != nil {
		return dynamic
	}
	return b.n
}

func (b bound) String() string {
	if b.value != nil {
		return b.value.String()
	}
	return strconv.Itoa(b.n)
}

func (g *generator) bound(n int) bound {
	if g.chance(4) {
		return bound{n, g.index(n)}
	}
	return bound{n: n}
}

// slice is the part of one dimension that a subview takes.
type slice struct{ offset, size, step bound }

func (g *generator) randomSlice(of, size int) slice {
	step := 1
	if g.chance(3) && size > 1 {
		step = 1 + g.IntN(min((of-1)/(size-1), 3))
	}
	room := of - (size-1)*step
	offset := bound{n: g.IntN(room)}
	if g.chance(2) {
		offset.value = g.below(room)
	}
	return slice{offset, g.bound(size), g.bound(step)}
}

// subview drops the first dimension if there are two, and it has the constant size 1.
func (g *generator) subview(v *view, parts ...slice) *view {
	w := g.derived(v)
	w.plain = false
	for i, part := range parts {
		if skipped := product(part.offset.static(), v.strides[i]); part.offset.static() != 0 && w.offset != dynamic {
			if w.offset += skipped; skipped == dynamic {
				w.offset = dynamic
			}
		}
		w.sizes[i], w.shape[i], w.strides[i] = part.size.n, part.size.static(), product(v.strides[i], part.step.static())
	}
	if len(parts) == 2 && w.shape[0] == 1 {
		w.sizes, w.shape, w.strides = w.sizes[1:], w.shape[1:], w.strides[1:]
	}
	each := func(field func(slice) bound) string {
		return list(len(parts), func(i int) string { return field(parts[i]).String() })
	}
	g.line("%s = memref.subview %s[%s] [%s] [%s] : %s to %s", w.name, v.name, each(func(s slice) bound { return s.offset }),
		each(func(s slice) bound { return s.size }), each(func(s slice) bound { return s.step }), v.typ(), w.typ())
	return w
}

// part returns a view of one dimension, with a size that v's last has room for.
func (g *generator) part(v *view, size int) *view {
	if len(v.sizes) == 1 {
		return g.subview(v, g.randomSlice(v.sizes[0], size))
	}
	return g.subview(v, slice{bound{value: g.below(v.sizes[0])}, bound{n: 1}, bound{n: 1}}, g.randomSlice(v.sizes[1], size))
}

func (v *view) lastSize() int { return v.sizes[len(v.sizes)-1] }

// forget casts a view to the type that says least.
func (g *generator) forget(v *view) *view {
	w := g.derived(v)
	w.plain, w.offset = false, dynamic
	for i := range w.shape {
		w.shape[i], w.strides[i] = dynamic, dynamic
	}
	g.line("%s = memref.cast %s : %s to %s", w.name, v.name, v.typ(), w.typ())
	return w
}

// pair returns parts of two views that have one type and one size, or nil.
func (g *generator) pair(wanted access, disjoint bool) (a, b *view) {
	if a = g.view(wanted); a == nil {
		return nil, nil
	}
	b = g.viewWhere(func(b *view) bool {
		return b.element == a.element && b.space == a.space && b.access&readable != 0 && (!disjoint || a.roots&b.roots == 0)
	})
	if b == nil {
		return nil, nil
	}
	size := min(a.lastSize(), b.lastSize())
	size -= g.IntN(size/2 + 1)
	return g.part(a, size), g.part(b, size)
}

func (g *generator) deriveView() {
	v := g.view(readable | combinable)
	if v == nil {
		return
	}
	w := g.derived(v)
	columns := oneOf(g, 2, 3, 4, 8)
	switch n := g.IntN(8); {
	case n == 0:
		w = g.forget(v)
	case n == 1:
		g.eitherView()
		return
	case n == 2 && v.plain && v.element == i8 && len(v.sizes) == 1 && v.sizes[0] >= 24 && v.access&readable != 0:
		w.element = oneOf(g, i16, i32, i64)
		w.sizes[0] = (v.sizes[0] - 8) * 8 / w.element.width
		w.shape[0] = w.sizes[0]
		g.line("%s = memref.view %s[%v][] : %s to %s", w.name, v.name, g.binary("muli", g.below(2), g.index(8)), v.typ(), w.typ())
	case n < 5 && len(v.sizes) == 1 && v.shape[0] > 0 && v.shape[0]%columns == 0 && v.shape[0] > columns:
		w.sizes = []int{v.sizes[0] / columns, columns}
		w.shape, w.strides = w.sizes, []int{product(v.strides[0], columns), v.strides[0]}
		g.line("%s = memref.expand_shape %s [[0, 1]] output_shape [%d, %d] : %s into %s", w.name, v.name, w.sizes[0], columns, v.typ(), w.typ())
	case n < 4 && len(v.sizes) == 2 && v.plain:
		w.sizes = []int{v.sizes[0] * v.sizes[1]}
		w.shape, w.strides = w.sizes, []int{1}
		g.line("%s = memref.collapse_shape %s [[0, 1]] : %s into %s", w.name, v.name, v.typ(), w.typ())
	case n < 6 && len(v.sizes) == 2:
		w.plain = false
		for _, list := range [][]int{w.sizes, w.shape, w.strides} {
			slices.Reverse(list)
		}
		g.line("%s = memref.transpose %s (i, j) -> (j, i) : %s to %s", w.name, v.name, v.typ(), w.typ())
	default:
		var parts []slice
		for _, size := range v.sizes {
			parts = append(parts, g.randomSlice(size, size-g.IntN(size*2/3+1)))
		}
		w = g.subview(v, parts...)
	}
	g.offerView(w)
}

// eitherView offers a view that is one of two.
func (g *generator) eitherView() {
	a, b := g.pair(readable, false)
	if a == nil {
		return
	}
	a, b = g.forget(a), g.forget(b)
	w := g.derived(a)
	w.roots, w.access = a.roots|b.roots, a.access&b.access
	if condition := g.condition(); g.chance(2) {
		g.line("%s = arith.select %v, %s, %s : %s", w.name, condition, a.name, b.name, w.typ())
	} else {
		g.line("%s = scf.if %v -> %s { scf.yield %s : %[3]s } else { scf.yield %[5]s : %[3]s }", w.name, condition, w.typ(), a.name, b.name)
	}
	g.offerView(w)
}

// swapLoop exchanges two views on each trip.
func (g *generator) swapLoop() {
	a, b := g.pair(readable, true)
	if a == nil {
		return
	}
	a, b = g.forget(a), g.forget(b)
	x, y, result := g.derived(a), g.derived(b), g.derived(a)
	x.access &= b.access
	y.access, result.access, result.roots = x.access, x.access, a.roots|b.roots
	counter, carried, sum := g.newValue(index), g.newValue(i64), g.newValue(i64)
	types := strings.Join([]string{a.typ(), a.typ(), "i64"}, ", ")
	g.line("%s, %s, %s = scf.for %v = %v to %v step %v iter_args(%s = %s, %s = %s, %v = %v) -> (%s) {", result.name, g.name("%m"), sum.name,
		counter, g.index(0), g.below(4), g.index(1), x.name, a.name, y.name, b.name, carried, g.int(i64, 0), types)
	g.region(func() {
		g.uniform = false
		g.hide(result.roots)
		g.offerView(x)
		g.offerView(y)
		g.line("scf.yield %s, %s, %v : %s", y.name, x.name, g.iteration(counter, []*value{carried})[0], types)
	})
	g.line("}")
	g.offer(sum)
	g.offerView(result)
}
