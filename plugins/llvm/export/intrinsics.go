package export

import (
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func (w *writer) intrinsic(op *ir.Op) {
	intrinsic, ok := ir.InterfaceOf[*llvm.Intrinsic](op)
	if !ok {
		w.refuse(op)
		return
	}
	name := string(op.Name()[len(llvm.IntrinsicPrefix):])
	if result := w.spellOut(op, name); result.t != nil {
		w.define(op, result)
		return
	}
	name = "llvm." + name
	for _, place := range intrinsic.Overloads {
		if place == 'r' {
			name += "." + mangle(op.Type())
		} else {
			name += "." + mangle(op.Operand(int(place-'0')).Type())
		}
	}
	var immediates []*ir.Attr
	for _, def := range op.Def().Attrs {
		if a := op.Attr(def.Name); a.Kind() == ir.IntAttrKind {
			immediates = append(immediates, a)
		}
	}
	w.intrinsicCall(op, name, op.Operands()[:op.NumOperands()-numBundled(op)], immediates)
}

// define gives an op a term as its result. A select is the one instruction that copies a value of any type.
func (w *writer) define(op *ir.Op, result term) {
	w.assign(op).text("select i1 true, ", w.both(result), ", ", w.both(result))
}

func numBundled(op *ir.Op) (n int) {
	for _, size := range op.Attr("op_bundle_sizes").Ints() {
		n += int(size)
	}
	return n
}

func (w *writer) intrinsicCall(op *ir.Op, name string, args []*ir.Value, immediates []*ir.Attr) {
	params := ir.TypesOf(args)
	for _, a := range immediates {
		params = append(params, a.Type())
	}
	result := w.typeName(resultType(op))
	callee := w.declare(name, result, w.capture(func() { w.typeList(params) }))
	w.assign(op).text("call ").fastMath(op).text(result, " ", callee, "(").typedList(args)
	for _, a := range immediates {
		w.text(", ").typ(a.Type()).text(" ").constant(a, a.Type())
	}
	w.text(")").bundles(op)
}

// A term is a value of LLVM IR that need not be one of the program's.
type term struct {
	t    *ir.Type
	text string
}

func (w *writer) term(v *ir.Value) term { return term{v.Type(), w.capture(func() { w.value(v) })} }

func (w *writer) both(x term) string { return w.typeName(x.t) + " " + x.text }

// compute writes an instruction that gives a value of type t.
func (w *writer) compute(t *ir.Type, instruction ...string) term {
	result := term{t, "%v" + strconv.FormatInt(w.next(), 10)}
	w.text("  ", result.text, " = ").text(instruction...).text("\n")
	return result
}

func (w *writer) binaryOp(name string, x, y term) term {
	return w.compute(x.t, name, " ", w.both(x), ", ", y.text)
}

func (w *writer) compare(relation string, x, y term) term {
	return w.compute(x.t.WithElem(ir.I1), relation, " ", w.both(x), ", ", y.text)
}

func (w *writer) choose(condition, x, y term) term {
	return w.compute(x.t, "select ", w.both(condition), ", ", w.both(x), ", ", w.both(y))
}

func (w *writer) convert(name string, x term, t *ir.Type) term {
	if x.t == t {
		return x
	}
	if name == "fpext" && w.isSoft(x.t) || name == "fptrunc" && w.isSoft(t) {
		return w.softConvert(x, t)
	}
	return w.compute(t, name, " ", w.both(x), " to ", w.typeName(t))
}

func (w *writer) bitsOf(x term) term {
	return w.convert("bitcast", x, x.t.WithElem(ir.Integer(x.t.ElemOrSelf().Width())))
}

func (w *writer) element(x term, i int64) term {
	return w.compute(x.t.Elem(), "extractelement ", w.both(x), ", i64 ", strconv.FormatInt(i, 10))
}

// callOutside writes a call of a function that the module need not declare.
func (w *writer) callOutside(name string, result *ir.Type, args ...term) term {
	var params, list []string
	for _, arg := range args {
		params, list = append(params, w.typeName(arg.t)), append(list, w.both(arg))
	}
	call := "call " + w.typeName(result) + " " + w.declare(name, w.typeName(result), strings.Join(params, ", ")) + "(" + strings.Join(list, ", ") + ")"
	if result == llvm.Void {
		w.text("  ", call, "\n")
		return term{}
	}
	return w.compute(result, call)
}

func (w *writer) math(name string, args ...term) term {
	return w.callOutside("llvm."+name+"."+mangle(args[0].t), args[0].t, args...)
}

// spellOut writes an intrinsic that not every LLVM can compile as other instructions. For any other it returns no term.
func (w *writer) spellOut(op *ir.Op, name string) term {
	if op.NumOperands() == 0 || op.Operand(0).Type().IsScalable() {
		return term{}
	}
	x, y := w.term(op.Operand(0)), w.term(op.Operand(op.NumOperands()-1))
	switch name {
	case "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp10":
		return w.libm(name, x)
	case "atan2":
		return w.libm(name, x, y)
	case "sincos":
		t := op.Type()
		sine := w.compute(t, "insertvalue ", w.typeName(t), " poison, ", w.both(w.math("sin", x)), ", 0")
		return w.compute(t, "insertvalue ", w.both(sine), ", ", w.both(w.math("cos", x)), ", 1")
	case "maximum", "minimum":
		return w.extremum(name, x, y)
	case "maxnum", "minnum":
		if x.t.ElemOrSelf() == ir.F16 { // LLVM 15 cannot compile them for vectors, nor where it makes vectors itself
			return w.extremum(name, x, y)
		}
	case "vector.reduce.fmax", "vector.reduce.fmin":
		if x.t.Elem() != ir.F16 {
			break
		}
		name += "num"
		fallthrough
	case "vector.reduce.fmaximum", "vector.reduce.fminimum":
		result := w.element(x, 0)
		for i := int64(1); i < x.t.NumElements(); i++ {
			result = w.extremum(name[len("vector.reduce.f"):], result, w.element(x, i))
		}
		return result
	case "powi":
		return w.power(x, y)
	case "experimental.constrained.fptrunc":
		return w.narrow(x, op.Type(), llvm.EnumName(op, "roundingmode"))
	}
	return term{}
}

func (w *writer) libm(name string, args ...term) term {
	t := args[0].t
	each := func(change func(term) term) []term {
		changed := make([]term, len(args))
		for i, arg := range args {
			changed[i] = change(arg)
		}
		return changed
	}
	switch {
	case t.IsVector() && t.NumElements() > maxCalledLanes:
		w.fail("would call the C library for each of more than %d elements; use a loop", maxCalledLanes)
		return term{t, "poison"}
	case t.IsVector():
		result := term{t, "poison"}
		for i := range t.NumElements() {
			value := w.libm(name, each(func(x term) term { return w.element(x, i) })...)
			result = w.compute(t, "insertelement ", w.both(result), ", ", w.both(value), ", i64 ", strconv.FormatInt(i, 10))
		}
		return result
	case t.Width() < 32:
		return w.convert("fptrunc", w.libm(name, each(func(x term) term { return w.convert("fpext", x, ir.F32) })...), t)
	}
	return w.callOutside(llvm.LibmName(name, t), t, args...)
}

// extremum is a maximum or a minimum that orders -0 below +0. It passes a NaN on, unless it is maxnum or minnum.
func (w *writer) extremum(name string, x, y term) term {
	relation, ofZeros := "fcmp ogt", "and"
	if strings.HasPrefix(name, "min") {
		relation, ofZeros = "fcmp olt", "or"
	}
	ordered := w.choose(w.compare(relation, x, y), x, y)
	equal := w.convert("bitcast", w.binaryOp(ofZeros, w.bitsOf(x), w.bitsOf(y)), x.t)
	ordered = w.choose(w.compare("fcmp oeq", x, y), equal, ordered)
	if strings.HasSuffix(name, "num") {
		return w.choose(w.compare("fcmp uno", y, y), x, ordered)
	}
	return w.choose(w.compare("fcmp uno", x, y), w.binaryOp("fadd", x, y), ordered)
}

// power is llvm.powi, whose exponent LLVM can compile only as an i32.
func (w *writer) power(x, n term) term {
	if n.t.Width() <= 32 {
		return w.callOutside("llvm.powi."+mangle(x.t)+".i32", x.t, x, w.convert("sext", n, ir.I32))
	}
	// A float may lose the exponent's last bit, which decides the sign.
	exponent := w.convert("sitofp", n, x.t.ElemOrSelf())
	if x.t.IsVector() {
		first := w.compute(x.t, "insertelement ", w.typeName(x.t), " poison, ", w.both(exponent), ", i64 0")
		exponent = w.compute(x.t, "shufflevector ", w.both(first), ", ", w.both(first), ", ", w.typeName(x.t.WithElem(ir.I32)), " zeroinitializer")
	}
	magnitude := w.math("pow", w.math("fabs", x), exponent)
	return w.choose(w.convert("trunc", n, ir.I1), w.math("copysign", magnitude, x), magnitude)
}

// narrow rounds in a direction. LLVM's intrinsic only assumes that the processor is set to do so,
// so this rounds to the nearest and then moves one step where that went the wrong way.
func (w *writer) narrow(x term, t *ir.Type, mode string) term {
	nearest := w.convert("fptrunc", x, t)
	if mode == "tonearest" || mode == "dynamic" {
		return nearest
	}
	bits := w.bitsOf(nearest)
	magnitude := func(bits term) term { return w.math("fabs", w.convert("fpext", w.convert("bitcast", bits, t), x.t)) }
	exact, got := w.math("fabs", x), magnitude(bits)
	inward := w.binaryOp("sub", bits, w.convert("zext", w.compare("fcmp ogt", got, exact), bits.t))
	outward := w.binaryOp("add", bits, w.convert("zext", w.compare("fcmp olt", got, exact), bits.t))
	zero := term{x.t, "zeroinitializer"}
	switch mode {
	case "towardzero":
		bits = inward
	case "upward":
		bits = w.choose(w.compare("fcmp olt", x, zero), inward, outward)
	case "downward":
		bits = w.choose(w.compare("fcmp olt", x, zero), outward, inward)
	default:
		tie := w.compare("fcmp oeq", w.binaryOp("fsub", magnitude(outward), exact), w.binaryOp("fsub", exact, got))
		bits = w.choose(tie, outward, bits)
	}
	return w.convert("bitcast", bits, t)
}

// maxCalledLanes bounds a vector for each element of which a call is written.
const maxCalledLanes = 1 << 16
