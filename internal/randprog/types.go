package randprog

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// typ is an integer or a float, or a vector of them.
type typ struct {
	scalar string
	width  int
	// rows and lanes are the sizes of a vector, and 0 for a dimension that it lacks.
	rows, lanes int
}

var (
	i1    = typ{scalar: "i1", width: 1}
	i8    = typ{scalar: "i8", width: 8}
	i16   = typ{scalar: "i16", width: 16}
	i32   = typ{scalar: "i32", width: 32}
	i64   = typ{scalar: "i64", width: 64}
	index = typ{scalar: "index", width: 64}
	bf16  = typ{scalar: "bf16", width: 16}
	f16   = typ{scalar: "f16", width: 16}
	f32   = typ{scalar: "f32", width: 32}
	f64   = typ{scalar: "f64", width: 64}
)

func integer(width int) typ { return typ{scalar: "i" + strconv.Itoa(width), width: width} }

func (t typ) isFloat() bool  { return t.scalar[0] != 'i' }
func (t typ) isVector() bool { return t.lanes > 0 }
func (t typ) count() int     { return max(t.rows, 1) * max(t.lanes, 1) }
func (t typ) element() typ   { return t.vector(0) }

func (t typ) vector(lanes int) typ { return typ{t.scalar, t.width, 0, lanes} }

// of returns the type with the shape of t and other elements.
func (t typ) of(element typ) typ { return typ{element.scalar, element.width, t.rows, t.lanes} }

func (t typ) String() string {
	switch {
	case t.rows > 0:
		return fmt.Sprintf("vector<%dx%dx%s>", t.rows, t.lanes, t.scalar)
	case t.lanes > 0:
		return fmt.Sprintf("vector<%dx%s>", t.lanes, t.scalar)
	}
	return t.scalar
}

func (t typ) literal(n int64) string {
	if t.width == 1 {
		return strconv.FormatBool(n&1 != 0)
	}
	unused := 64 - t.width
	return strconv.FormatInt(n<<unused>>unused, 10)
}

func (t typ) floatLiteral(x float64) string {
	exponentBits := map[typ]int{f16: 5, bf16: 8, f32: 8, f64: 11}[t.element()]
	fractionBits := t.width - 1 - exponentBits
	bits := uint64(1<<exponentBits-1) << fractionBits
	switch {
	case math.IsNaN(x):
		bits |= 1 << (fractionBits - 1)
	case math.Abs(x) < math.Ldexp(1, 1<<(exponentBits-1)) && !math.IsInf(x, 0):
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
		if !strings.Contains(mantissa, ".") {
			mantissa += ".0"
		}
		return mantissa + "e" + exponent
	case x < 0:
		bits |= 1 << (t.width - 1)
	}
	return fmt.Sprintf("0x%X", bits)
}

func (g *generator) scalarType() typ {
	return oneOf(g, i1, i8, i8, i16, i32, i32, i64, index, index, integer(2+g.IntN(62)), f16, f32, f32, f64, oneOf(g, bf16, f32))
}

// anyType favours the program's few own types, so that values meet.
func (g *generator) anyType() typ {
	switch {
	case !g.chance(8):
		return oneOf(g, g.palette...)
	case g.formula != nil:
		return g.formula.shape.of(g.scalarType())
	}
	return g.scalarType()
}

func (g *generator) typeWhere(suits func(typ) bool) typ {
	for {
		if t := g.anyType(); suits(t) {
			return t
		}
	}
}

func (g *generator) intType() typ   { return g.typeWhere(func(t typ) bool { return !t.isFloat() }) }
func (g *generator) floatType() typ { return g.typeWhere(typ.isFloat) }

func (g *generator) someTypes() (types []typ) {
	for range g.IntN(3) {
		types = append(types, g.anyType())
	}
	return types
}

func (g *generator) randomInt(width int) int64 {
	power := int64(1) << g.IntN(width)
	return oneOf(g, 0, 1, -1, 2, g.Int64N(9), g.Int64N(300), -g.Int64N(300), power, power-1, -power,
		-1<<(width-1), 1<<(width-1)-1, int64(g.Uint64()), int64(g.Uint64()))
}

func (g *generator) randomFloat() float64 {
	x := oneOf(g, 0, 0, 1, 0.5, 1.5, 2.5, 2, 3, 0.1, 0.49999997, 127, 255.5, 2049, 65504, 8388609, 1<<31, 1e9, 1e-3, 1e30, 1e200,
		math.Inf(1), math.NaN(), g.Float64(), 100*g.Float64(), 10*g.Float64(), float64(g.IntN(20)))
	return oneOf(g, x, x, -x)
}

func (g *generator) randomLiteral(t typ) string {
	if t.isFloat() {
		return t.floatLiteral(g.randomFloat())
	}
	return t.literal(g.randomInt(t.width))
}

// list joins what a function gives for each of n positions.
func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

func (g *generator) randomConstant(t typ) *value {
	if !t.isVector() || g.chance(3) {
		return g.splat(t, g.randomLiteral(t))
	}
	row := func(int) string { return "[" + list(t.lanes, func(int) string { return g.randomLiteral(t) }) + "]" }
	if t.rows == 0 {
		return g.op(t, "arith.constant dense<%s> : %v", row(0), t)
	}
	return g.op(t, "arith.constant dense<[%s]> : %v", list(t.rows, row), t)
}

func (g *generator) splat(t typ, literal string) *value {
	switch {
	case t.isVector():
		return g.op(t, "arith.constant dense<%s> : %v", literal, t)
	case t == i1:
		return g.op(t, "arith.constant %s", literal)
	}
	return g.op(t, "arith.constant %s : %v", literal, t)
}

func (g *generator) int(t typ, n int64) *value     { return g.splat(t, t.literal(n)) }
func (g *generator) index(n int) *value            { return g.int(index, int64(n)) }
func (g *generator) float(t typ, x float64) *value { return g.splat(t, t.floatLiteral(x)) }

func names(values []*value) string {
	return list(len(values), func(i int) string { return values[i].String() })
}
func typeList(types []typ) string {
	return list(len(types), func(i int) string { return types[i].String() })
}

func typesOf(values []*value) (types []typ) {
	for _, v := range values {
		types = append(types, v.typ)
	}
	return types
}

// typed lists values and then their types, as a terminator takes them.
func typed(values []*value) string { return names(values) + " : " + typeList(typesOf(values)) }

func declared(values []*value) string {
	return list(len(values), func(i int) string { return values[i].name + ": " + values[i].typ.String() })
}

// withDigest adds the type of a digest to those that a region gives.
func withDigest(types []typ) []typ { return append(slices.Clone(types), i64) }
