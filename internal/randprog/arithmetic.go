package randprog

import (
	"fmt"
	"math"
	"strings"
)

// dialect completes the name of an op of arith.
func dialect(name string) string {
	if strings.Contains(name, ".") {
		return name
	}
	return "arith." + name
}

func (g *generator) unary(name string, x *value) *value {
	return g.op(x.typ, "%s %v : %v", dialect(name), x, x.typ)
}

func (g *generator) binary(name string, x, y *value) *value {
	if strings.HasPrefix(name, "index.") {
		return g.op(index, "%s %v, %v", name, x, y)
	}
	return g.op(x.typ, "%s %v, %v : %v", dialect(name), x, y, x.typ)
}

func (g *generator) cast(name string, x *value, to typ) *value {
	return g.op(to, "%s %v : %v to %v", dialect(name), x, x.typ, to)
}

func (g *generator) compare(predicate string, x, y *value) *value {
	return g.op(x.typ.of(i1), "arith.cmpi %s, %v, %v : %v", predicate, x, y, x.typ)
}

func (g *generator) compareFloats(predicate string, x, y *value) *value {
	return g.op(x.typ.of(i1), "arith.cmpf %s, %v, %v : %v", predicate, x, y, x.typ)
}

func (g *generator) pick(condition, x, y *value) *value {
	if condition.typ.isVector() {
		return g.op(x.typ, "arith.select %v, %v, %v : %v, %v", condition, x, y, condition.typ, x.typ)
	}
	return g.op(x.typ, "arith.select %v, %v, %v : %v", condition, x, y, x.typ)
}

func (g *generator) resize(x *value, to typ, signed bool) *value {
	cast, extend := "index_castui", "extui"
	if signed {
		cast, extend = "index_cast", "extsi"
	}
	switch {
	case x.typ == to:
		return x
	case x.typ.element() == index || to.element() == index:
		return g.cast(cast, x, to)
	case x.typ.width > to.width:
		return g.cast("trunci", x, to)
	}
	return g.cast(extend, x, to)
}

// flushed replaces subnormal numbers by zero, as a Vulkan device may.
func (g *generator) flushed(x *value) *value {
	least := map[typ]float64{f16: 0x1p-14, bf16: 0x1p-120, f32: 0x1p-100, f64: 0x1p-900}[x.typ.element()]
	tiny := g.compareFloats("olt", g.unary("math.absf", x), g.float(x.typ, least))
	zero := g.float(x.typ, 0)
	return g.pick(tiny, g.binary("math.copysign", zero, x), x)
}

// unsignedZero makes -0 into 0, for the ops that may give either.
func (g *generator) unsignedZero(x *value) *value { return g.binary("addf", x, g.float(x.typ, 0)) }

// bounded replaces what is not below a magnitude, NaN included.
func (g *generator) bounded(x *value, limit float64) *value {
	return g.pick(g.compareFloats("olt", g.unary("math.absf", x), g.float(x.typ, limit)), x, g.float(x.typ, 0.75))
}

func (g *generator) intOp() {
	t := g.intType()
	x, y := g.value(t), g.value(t)
	switch n := g.IntN(10); {
	case n < 3 && g.HostOnly && t.rows > 0: // which MLIR cannot lower
	case n == 0 && t.element() != index:
		g.offer(g.unary("math."+oneOf(g, "absi", "ctlz", "cttz", "ctpop"), x))
	case n == 1 && t.element() != index:
		g.offer(g.ops([]typ{t, t}, "arith.%s_extended %v, %v : %v", oneOf(g, "mulsi", "mului"), x, y, t)...)
	case n == 2 && t.element() != index:
		g.offer(g.ops([]typ{t, t.of(i1)}, "arith.addui_extended %v, %v : %v, %v", x, y, t, t.of(i1))...)
	case n == 3 && t.element() != index && t.width >= 8 && !g.HostOnly:
		g.offer(g.binary("math.ipowi", x, g.binary("andi", y, g.int(t, 15))))
	default:
		g.offer(g.binary(oneOf(g, "addi", "addi", "subi", "subi", "muli", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"), x, y))
	}
}

func (g *generator) division() {
	t := g.typeWhere(func(t typ) bool { return !t.isFloat() && t.width > 1 })
	name := oneOf(g, "divu", "remu", "ceildivu", "divs", "rems", "ceildivs", "floordivs")
	x, y := g.value(t), g.value(t)
	if n := g.randomInt(t.width); g.chance(2) && t.literal(n) != "0" && t.literal(n) != "-1" {
		y = g.int(t, n)
	} else {
		undefined := g.compare("eq", y, g.int(t, 0))
		if strings.HasSuffix(name, "s") {
			overflows := g.binary("andi", g.compare("eq", y, g.int(t, -1)), g.compare("eq", x, g.int(t, -1<<(t.width-1))))
			undefined = g.binary("ori", undefined, overflows)
		}
		y = g.pick(undefined, g.int(t, 1), y)
	}
	g.offer(g.binary(g.inEitherDialect(name, t), x, y))
}

// inEitherDialect completes a name that the index dialect has as it is, and arith with an i.
func (g *generator) inEitherDialect(name string, t typ) string {
	if g.chance(2) && t == index && !g.HostOnly {
		return "index." + name
	}
	return name + "i"
}

func (g *generator) shift() {
	t := g.intType()
	x, amount := g.value(t), g.int(t, g.Int64N(int64(t.width)))
	if g.chance(2) && t.width > 1 {
		amount = g.binary("remui", g.value(t), g.int(t, int64(t.width)))
	}
	g.offer(g.binary(g.inEitherDialect(oneOf(g, "shl", "shrs", "shru"), t), x, amount))
}

// indexOp computes with numbers whose range is known, which invites narrowing.
func (g *generator) indexOp() {
	x := g.salt
	for range 1 + g.IntN(3) {
		n := oneOf(g, 1+g.Int64N(9), 1+g.Int64N(70000), 1<<31-g.Int64N(3), 1<<(20+g.IntN(14)))
		switch name := oneOf(g, "addi", "subi", "muli", "muli", "xori", "ori", "andi", "minsi", "maxsi", "minui", "maxui", "divsi", "remsi", "divui", "remui", "floordivsi", "ceildivsi"); {
		case g.chance(4):
			small := g.resize(g.value(oneOf(g, i8, i16, i32)), index, g.chance(2))
			x = g.binary(oneOf(g, "addi", "subi", "muli", "andi", "minui", "maxsi"), x, small)
		case g.chance(6):
			x = g.op(index, "affine.apply affine_map<(d0) -> ((d0 - %d) %s %d)>(%v)", g.IntN(99), oneOf(g, "mod", "floordiv", "ceildiv"), n,
				g.resize(g.resize(x, i32, true), index, true))
		default:
			x = g.binary(name, x, g.int(index, oneOf(g, n, n, -n-1)))
		}
	}
	g.offer(x)
}

func (g *generator) comparison() { g.offer(g.comparisonOf(g.anyType())) }

func (g *generator) comparisonOf(t typ) *value {
	x, y := g.value(t), g.value(t)
	switch {
	case !t.isFloat():
		return g.compare(oneOf(g, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"), x, y)
	case g.chance(4) && !g.HostOnly:
		return g.op(t.of(i1), "math.%s %v : %v", oneOf(g, "isnan", "isinf", "isfinite", "isnormal"), x, t)
	}
	return g.compareFloats(oneOf(g, "oeq", "one", "olt", "ole", "ogt", "oge", "ueq", "une", "ult", "ule", "ugt", "uge", "ord", "uno"), x, y)
}

func (g *generator) condition() (v *value) {
	g.apart(func() {
		if g.chance(3) {
			v = g.value(i1)
		} else {
			v = g.comparisonOf(g.anyType().element())
		}
	})
	return v
}

func (g *generator) selection() {
	t, condition := g.anyType(), g.condition()
	if g.chance(2) {
		condition = g.comparisonOf(t)
	}
	g.offer(g.pick(condition, g.value(t), g.value(t)))
}

// floatOp keeps to the ops that Vulkan rounds correctly.
func (g *generator) floatOp() {
	t := g.floatType()
	x, y := g.value(t), g.value(t)
	switch g.IntN(8) {
	case 0, 1:
		g.offer(g.unary(oneOf(g, "negf", "math.absf", "math.floor", "math.ceil", "math.round", "math.roundeven", "math.trunc"), x))
	case 2:
		g.offer(g.binary(oneOf(g, "maximumf", "minimumf"), x, y))
	case 3:
		g.offer(g.unsignedZero(g.binary(oneOf(g, "maxnumf", "minnumf"), x, y)))
	case 4:
		g.offer(g.binary("math.copysign", x, g.bounded(y, math.Inf(1))))
	default:
		name := oneOf(g, "addf", "addf", "subf", "subf", "mulf", "mulf", "mulf", "remf")
		if x = g.binary(name, x, y); t.element() == f16 || name == "mulf" || name == "remf" {
			x = g.flushed(x)
		}
		g.offer(x)
	}
}

// approximation returns an f32 that devices may round differently. Nothing but a comparison with a tolerance may use it.
func (g *generator) approximation() *value {
	t := oneOf(g, f16, f32, f32, f64)
	x, y := g.value(t), g.value(t)
	switch g.IntN(8) {
	case 0:
		x = g.binary(oneOf(g, "divf", "math.atan2", "math.powf"), x, y)
	case 1:
		x = g.unary("math."+oneOf(g, "sin", "cos", "tan"), g.bounded(x, 1000))
	case 2:
		x = g.op(t, "math.fpowi %v, %v : %v, i32", g.bounded(x, 4), g.binary("remsi", g.value(i32), g.int(i32, 4)), t)
	default:
		x = g.unary("math."+oneOf(g, "sqrt", "rsqrt", "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "tanh", "sinh", "cosh",
			"asin", "acos", "atan", "asinh", "acosh", "atanh", "erf", "erfc"), x)
	}
	return g.convert(x, f32)
}

func (g *generator) conversion() {
	x := g.value(g.anyType())
	for range 1 + g.IntN(2) {
		x = g.convert(x, x.typ.of(g.anyType()))
	}
	g.offer(x)
}

func (g *generator) convert(x *value, to typ) *value {
	from, signed := x.typ, g.chance(2)
	switch {
	case from == to:
		return x
	case !from.isFloat() && !to.isFloat():
		return g.resize(x, to, signed)
	case from.element() == index || to.element() == index:
		return g.convert(g.convert(x, to.of(i64)), to)
	case !from.isFloat() && from.width == to.width && g.chance(2):
		// Setting the top bit of the fraction makes a NaN quiet.
		quiet := map[typ]int{f16: 9, bf16: 6, f32: 22, f64: 51}[to.element()]
		return g.flushed(g.cast("bitcast", g.binary("ori", x, g.int(from, 1<<quiet)), to))
	case !from.isFloat():
		return g.cast(map[bool]string{true: "sitofp", false: "uitofp"}[signed], x, to)
	case !to.isFloat() && signed && to.width > 1:
		return g.cast("fptosi", g.bounded(x, math.Ldexp(1, to.width-1)), to)
	case !to.isFloat():
		return g.cast("fptoui", g.unary("math.absf", g.bounded(x, math.Ldexp(1, to.width))), to)
	case from.width < to.width:
		return g.cast("extf", x, to)
	case from.width > to.width && g.chance(4) && !g.HostOnly && !from.isVector():
		return g.flushed(g.op(to, "arith.truncf %v %s : %v to %v", x, oneOf(g, "upward", "downward", "toward_zero", "to_nearest_away"), from, to))
	case from.width > to.width:
		return g.flushed(g.cast("truncf", x, to))
	}
	return g.convert(g.convert(x, to.of(f32)), to)
}

func (g *generator) position(t typ, i int) string {
	if t.rows > 0 {
		return fmt.Sprintf("%d, %d", i/t.lanes, i%t.lanes)
	}
	return fmt.Sprint(i)
}

func (g *generator) extract(v *value, i int) *value {
	return g.op(v.typ.element(), "vector.extract %v[%s] : %s from %v", v, g.position(v.typ, i), v.typ.scalar, v.typ)
}

// reduction names a way to combine numbers whose result does not depend on their order.
func (g *generator) reduction(t typ) string {
	if t.isFloat() {
		return oneOf(g, "minimumf", "maximumf", "minnumf", "maxnumf")
	}
	return oneOf(g, "add", "add", "mul", "and", "or", "xor", "minsi", "minui", "maxsi", "maxui")
}

func (g *generator) offerReduced(x *value) {
	if x.typ.isFloat() {
		x = g.unsignedZero(x)
	}
	g.offer(x)
}

func (g *generator) vectorOp() {
	t := g.anyType()
	if !t.isVector() {
		t = t.vector(1 + g.IntN(5))
	}
	x, row := g.value(t), t.vector(t.lanes)
	switch n := g.IntN(9); {
	case n == 0:
		g.offer(g.cast("vector.broadcast", g.value(oneOf(g, t.element(), row)), t))
	case n == 1:
		g.offer(g.op(t, "vector.insert %v, %v[%s] : %s into %v", g.value(t.element()), x, g.position(t, g.IntN(t.count())), t.scalar, t))
	case t.rows > 0:
		flipped := typ{t.scalar, t.width, t.lanes, t.rows}
		g.offer(oneOf(g,
			func() *value { return g.op(flipped, "vector.transpose %v, [1, 0] : %v to %v", x, t, flipped) },
			func() *value { return g.cast("vector.shape_cast", x, oneOf(g, flipped, t.vector(t.count()))) },
			func() *value { return g.op(row, "vector.extract %v[%d] : %v from %v", x, g.IntN(t.rows), row, t) },
		)())
	case n == 2:
		g.offer(g.op(t.element(), "vector.extract %v[%v] : %s from %v", x, g.below(t.lanes), t.scalar, t))
	case n == 3:
		g.offer(g.op(t, "vector.insert %v, %v[%v] : %s into %v", g.value(t.element()), x, g.below(t.lanes), t.scalar, t))
	case n == 4:
		to := t.vector(oneOf(g, t.lanes, 1+g.IntN(6)))
		g.offer(g.op(to, "vector.shuffle %v, %v [%s] : %v, %v", x, g.value(t), list(to.lanes, func(int) string { return fmt.Sprint(g.IntN(2 * t.lanes)) }), t, t))
	case n == 5:
		g.offer(g.op(t.vector(2*t.lanes), "vector.interleave %v, %v : %v -> %v", x, g.value(t), t, t.vector(2*t.lanes)))
	case n == 6 && !t.isFloat() && t.element() != index && t.width%8 == 0:
		to := oneOf(g, i8, i16, i32, i64)
		if bits := t.width * t.lanes; bits%to.width == 0 && bits/to.width <= 8 && t.width&(t.width-1) == 0 {
			g.offer(g.cast("vector.bitcast", x, to.vector(bits/to.width)))
		}
	default:
		g.offerReduced(g.op(t.element(), "vector.reduction <%s>, %v : %v into %s", g.reduction(t), x, t, t.scalar))
	}
}
