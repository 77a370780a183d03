package randprog

import "slices"

const formulasPerKernel, formulaThreads = 24, 256

// formula is an expression in the making. It has few leaves and uses its parts again, so that it often
// takes a shape that a driver's compiler has a rule for.
type formula struct {
	// shape is a scalar or vector type. Every part has as many lanes.
	shape typ
	// spare is how much deeper the expression may grow.
	spare int
}

// formulas launches a kernel that computes many formulas, and prints a line for each.
func (g *generator) formulas() {
	results := &view{name: g.name("%m"), element: i64, sizes: []int{formulasPerKernel, formulaThreads}, shape: []int{formulasPerKernel, formulaThreads}, plain: true}
	g.symbols.WriteString("memref.global @" + g.prefix + "_results : " + results.typ() + " = dense<0>\n")
	g.line("%s = memref.get_global @%s_results : %s", results.name, g.prefix, results.typ())
	ids, sizes := g.newValues(slices.Repeat([]typ{index}, 6)), g.newValues(slices.Repeat([]typ{index}, 6))
	one, blocks, threads := g.index(1), g.index(formulaThreads/32), g.index(32)
	if g.HostOnly {
		zero := g.index(0)
		g.line("scf.parallel (%v, %v) = (%v, %[3]v) to (%v, %v) step (%v, %[6]v) {", ids[0], ids[3], zero, blocks, threads, one)
	} else {
		g.line("gpu.launch blocks(%s) in (%s) threads(%s) in (%s) {", names(ids[:3]), assignments(sizes[:3], []*value{blocks, one, one}),
			names(ids[3:]), assignments(sizes[3:], []*value{threads, one, one}))
	}
	g.region(func() {
		g.kernel = &kernel{thread: ids[3], global: g.binary("addi", g.binary("muli", ids[0], threads), ids[3])}
		if !g.HostOnly && g.chance(2) { // Lavapipe compiles a kernel with a barrier in another way.
			g.line("gpu.barrier")
		}
		for row := range formulasPerKernel {
			g.statement(func() {
				g.region(func() {
					g.line("memref.store %v, %s[%v, %v] : %s", g.oneFormula(ids[0]), results.name, g.index(row), g.kernel.global, results.typ())
				})
			})
		}
		if !g.HostOnly {
			g.line("gpu.terminator")
		}
	})
	g.line("}")
	g.printView(results)
}

func (g *generator) oneFormula(block *value) *value {
	t := oneOf(g, i8, i16, i32, i64, g.scalarType(), g.scalarType()).vector(oneOf(g, 0, 0, 0, 0, 2, 4))
	g.formula, g.values = &formula{shape: t, spare: 2 + g.IntN(2)}, nil
	g.palette = []typ{t, t, t, t.of(g.scalarType())}
	for i := range 1 + g.IntN(2) {
		g.salt = g.binary("shrui", g.binary("muli", g.kernel.global, g.index(1+36*i)), g.index(3*i))
		switch g.IntN(8) {
		case 0: // A GPU may have other instructions for what all threads agree on.
			g.salt = block
		case 1: // The driver knows this one's range.
			g.offer(g.convert(g.broadcast(g.kernel.thread, t), t))
			continue
		}
		g.offer(g.unknown(t))
	}
	v := g.compound(t)
	v.used, g.values = false, []*value{v}
	return g.digest(0)
}

func (g *generator) broadcast(x *value, like typ) *value {
	if !like.isVector() {
		return x
	}
	return g.cast("vector.broadcast", x, like.of(x.typ))
}

// operand stands in for value within a formula.
func (g *generator) operand(t typ) *value {
	earlier := slices.DeleteFunc(slices.Clone(g.values), func(v *value) bool { return v.typ != t })
	switch n := g.IntN(8); {
	case t.lanes != g.formula.shape.lanes:
		return g.unknown(t)
	case n < 3 && g.formula.spare > 0:
		return g.compound(t)
	case n == 3 || n == 4 && !t.isFloat():
		g.offer(g.randomConstant(t))
	case len(earlier) > 0:
		return oneOf(g, earlier...)
	default:
		g.offer(g.convert(oneOf(g, g.values...), t))
	}
	return g.values[len(g.values)-1]
}

// compound applies an op to parts, and converts its result to a type.
func (g *generator) compound(t typ) *value {
	g.formula.spare--
	defer func() { g.formula.spare++ }()
	ops := []func(){g.selection, g.selection, g.comparison, g.conversion}
	if t.isFloat() {
		ops = append(ops, g.floatOp, g.floatOp, g.floatOp, g.floatOp)
	} else {
		ops = append(ops, g.intOp, g.intOp, g.intOp, g.intOp, g.intOp, g.intOp, g.shift, g.shift, g.division, g.idiom, g.idiom)
	}
	oneOf(g, ops...)()
	g.offer(g.convert(g.values[len(g.values)-1], t))
	return g.values[len(g.values)-1]
}

// idiom spells out something that machines have an instruction for. Its variations are not all that thing.
func (g *generator) idiom() {
	t := g.typeWhere(func(t typ) bool { return !t.isFloat() && t.width > 1 })
	x, y, signed := g.value(t), g.value(t), g.chance(2)
	s, k := map[bool]string{true: "s", false: "u"}[signed], oneOf(g, g.Int64N(int64(t.width)), int64(t.width/2))
	with := func(name string, v *value, n int64) *value { return g.binary(name, v, g.int(v.typ, n)) }
	ordered := func(x, y *value) *value { return g.compare(s+oneOf(g, "lt", "le", "gt", "ge"), x, y) }
	negated := func(v *value) *value { return g.binary("subi", g.int(t, 0), v) }
	wide := t.of(oneOf(g, i32, i64, integer(2*t.width)))
	if wide.width <= t.width || wide.width > 64 {
		wide = t.of(i64)
	}
	widely := func(name string) *value { return g.binary(name, g.resize(x, wide, signed), g.resize(y, wide, signed)) }
	g.offer(oneOf(g,
		// Saturation.
		func() *value { return g.pick(ordered(x, y), g.binary("subi", x, y), g.int(t, 0)) },
		func() *value { return g.binary("subi", g.binary("max"+s+"i", x, y), y) },
		func() *value { return g.binary("addi", g.binary("min"+s+"i", x, with("xori", y, -1)), y) },
		func() *value {
			sum := g.binary("addi", x, y)
			return g.pick(ordered(sum, x), g.int(t, -1), sum)
		},
		func() *value {
			low, high := int64(0), int64(1)<<t.width-1
			if signed {
				low, high = -1<<(t.width-1), 1<<(t.width-1)-1
			}
			return g.resize(with("minsi", with("maxsi", widely(oneOf(g, "addi", "subi", "muli")), low), high), t, signed)
		},
		// Magnitudes and signs.
		func() *value { return g.pick(ordered(x, g.int(t, 0)), negated(x), x) },
		func() *value { return g.pick(ordered(x, y), g.binary("subi", x, y), g.binary("subi", y, x)) },
		func() *value {
			sign := with("shrsi", oneOf(g, x, y), int64(t.width-1))
			return g.binary("subi", g.binary("xori", x, sign), sign)
		},
		func() *value {
			return g.binary("subi", g.resize(ordered(x, y), t, false), g.resize(ordered(x, y), t, false))
		},
		func() *value {
			sign := g.pick(ordered(x, y), g.int(t, oneOf[int64](g, 1, -1)), g.int(t, oneOf[int64](g, 0, 1, -1)))
			return g.pick(oneOf(g, ordered(x, y), g.compare("eq", x, y)), g.int(t, oneOf[int64](g, 0, 1, -1)), sign)
		},
		func() *value { return with("minsi", with("maxsi", x, -1), 1) },
		// Rotations, funnel shifts and fields.
		func() *value {
			return g.binary("ori", with("shli", x, k), with("shrui", oneOf(g, x, y), (int64(t.width)-k)%int64(t.width)))
		},
		func() *value {
			left, right := with("remui", y, int64(t.width)), with("remui", negated(y), int64(t.width))
			return g.binary("ori", g.binary("shli", x, left), g.binary("shrui", x, right))
		},
		func() *value { return with("shr"+s+"i", with("shli", x, k), g.Int64N(int64(t.width))) },
		func() *value {
			mask := (int64(1)<<g.IntN(t.width) - 1) << k
			return g.binary("ori", with("andi", x, ^mask), with("andi", with("shli", y, k), mask))
		},
		func() *value {
			return g.binary(oneOf(g, "andi", "ori", "xori"), x, oneOf(g, negated(x), with("addi", x, -1)))
		},
		func() *value {
			bitwise := func() string { return oneOf(g, "andi", "ori", "xori") }
			return g.pick(ordered(x, y), g.binary(bitwise(), with(bitwise(), x, g.randomInt(t.width)), y), oneOf(g, x, y))
		},
		// Means, high halves and remainders that are not negative.
		func() *value {
			return g.resize(with("shr"+s+"i", with("addi", widely("addi"), g.Int64N(2)), 1), t, signed)
		},
		func() *value { return g.resize(with("shr"+s+"i", widely("muli"), min(int64(t.width), 63)), t, signed) },
		func() *value {
			divisor := max(1, oneOf(g, int64(1)<<k, g.Int64N(int64(1)<<min(k, 62)))&(1<<(t.width-1)-1))
			rest := with("remsi", x, divisor)
			return g.pick(g.compare("slt", rest, g.int(t, 0)), with("addi", rest, divisor), rest)
		},
	)())
}
