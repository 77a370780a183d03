package drivers

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// gridSize is a module's variable for the number of workgroups, which is added when first needed.
type gridSize struct{ module, variable *ir.Op }

func (g *gridSize) load(b *ir.Builder) *ir.Value {
	if g.variable == nil {
		builtIn, pointer := spirv.BuiltIn(spec.BuiltInNumWorkgroups), spirv.PointerType(ir.Vector(ir.I32, 3), spec.StorageClassInput)
		for op := range g.module.Children() {
			if op.Is(spirv.GlobalVariable) && op.Attr(builtIn.Name) == builtIn.Value && spirv.SymbolType(op) == pointer {
				g.variable = op
			}
		}
		if g.variable == nil {
			g.variable = spirv.NewGlobal(ir.AtStart(g.module.Body()), "__hidden__NumWorkgroups__", pointer, builtIn)
		}
	}
	return spirv.NewExtract(b, spirv.NewLoad(b, spirv.NewAddressOf(b, g.variable)), 0)
}

// hider hides values of one function.
type hider struct {
	function *ir.Op
	grid     *gridSize
	// mix is the op that hides results.
	mix   ir.OpName
	bit   *ir.Value
	zeros map[zeroKey]*ir.Value
}

// disguise is a way to mix a zero into a value. The results of each kind of op get a zero of their own, and so do operands,
// because the driver would join two mixings with the same one, and see through the first.
type disguise struct{ mix, resultOf ir.OpName }

type zeroKey struct {
	disguise
	t *ir.Type
}

var ofOperand = disguise{mix: spirv.BitwiseXor}

// zeroBit returns an i32 that the driver takes for 0 or 1.
func (h *hider) zeroBit() *ir.Value {
	if h.bit == nil {
		b := ir.AtStart(h.function.Body())
		with := func(name ir.OpName, x *ir.Value, n int64) *ir.Value {
			return b.Value(name, ir.I32, x, spirv.NewInt(b, ir.I32, n))
		}
		// No square leaves 2 when divided by 3.
		n := with(spirv.BitwiseAnd, h.grid.load(b), 255)
		h.bit, h.zeros = with(spirv.ShiftRightLogical, with(spirv.UMod, b.Value(spirv.IMul, ir.I32, n, n), 3), 1), map[zeroKey]*ir.Value{}
	}
	return h.bit
}

// zero returns an integer of which the driver knows no bit, and which it cannot take for a narrower one extended.
func (h *hider) zero(d disguise, t *ir.Type) *ir.Value {
	key := zeroKey{d, t}
	if bit := h.zeroBit(); h.zeros[key] == nil {
		b := ir.After(bit.Op())
		if t.Width() != 32 {
			bit = b.Value(spirv.SConvert, t, bit)
		} else if t != ir.I32 {
			bit = b.Value(spirv.Bitcast, t, bit)
		}
		factor := int64(-0x5555555555555555)>>(64-t.Width()) | 1 + 2*int64(len(h.zeros))
		h.zeros[key] = b.Value(spirv.IMul, t, bit, spirv.NewInt(b, t, factor))
	}
	return h.zeros[key]
}

// hidden returns a copy of a number, or of a vector of numbers, that the driver cannot trace back.
func (h *hider) hidden(b *ir.Builder, v *ir.Value, d disguise) *ir.Value {
	throughBits := func(x *ir.Value, width int) *ir.Value {
		return b.Value(spirv.Bitcast, x.Type(), h.hidden(b, b.Value(spirv.Bitcast, ir.Integer(width), x), d))
	}
	switch t := v.Type(); {
	case t.IsVector():
		return spirv.NewFromLanes(b, t, func(i int) *ir.Value { return h.hidden(b, spirv.NewLane(b, v, i), d) })
	case t.IsInteger():
		return b.Value(d.mix, t, v, h.zero(d, t))
	case t.Width() == 16: // A device may have f16 and no i16.
		return spirv.NewExtract(b, throughBits(b.Value(spirv.CompositeConstruct, ir.Vector(t, 2), v, v), 32), 0)
	default:
		return throughBits(v, t.Width())
	}
}

// hideResult hides an op's result from all its users.
func (h *hider) hideResult(op *ir.Op) {
	v := op.Result(0)
	v.Interpose(func() *ir.Value { return h.hidden(ir.After(op), v, disguise{h.mix, op.Name()}) })
}

// needHighWord makes the low word of an i64 result seem to depend on the high one.
func (h *hider) needHighWord(op *ir.Op) {
	v := op.Result(0)
	v.Interpose(func() *ir.Value { return ir.After(op).Value(spirv.ShiftRightLogical, v.Type(), v, h.zeroBit()) })
}

// hideOperand hides a value from one user.
func (h *hider) hideOperand(op *ir.Op, i int) {
	op.SetOperand(i, h.hidden(ir.Before(op), op.Operand(i), ofOperand))
}
