package transforms

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// DecorateLayout is the pass decorate-spirv-composite-type-layout.
var DecorateLayout = &pass.Pass{
	Name:    "decorate-spirv-composite-type-layout",
	Summary: "Give the structs of buffers the offsets and strides that Vulkan demands.",
	On:      "builtin.module",
	Run:     decorateLayout,
}

func decorateLayout(_ *pass.Context, root *ir.Op) error {
	for op := range root.Walk() {
		if !op.Is(spirv.GlobalVariable) && !op.Is(spirv.AddressOf) {
			continue
		}
		old := spirv.SymbolType(op)
		if old == nil {
			old = op.Type()
		}
		switch t := laidOut(old); {
		case t == nil:
			return op.Errorf("has the type '%v', which cannot be laid out; give it offsets by hand", old)
		case t == old:
		case op.Is(spirv.GlobalVariable):
			op.SetAttr("type", ir.TypeAttr(t))
		default:
			if err := retypePointer(op.Result(0), t); err != nil {
				return err
			}
		}
	}
	return nil
}

// retypePointer changes the type of a pointer, and of the pointers into it.
func retypePointer(pointer *ir.Value, t *ir.Type) error {
	if pointer.Type() == t {
		return nil
	}
	pointer.SetType(t)
	for use := range pointer.Uses() {
		chain := use.User()
		if !chain.Is(spirv.AccessChain) {
			return chain.Errorf("uses a composite of a buffer as a whole, so its layout cannot be changed; access its members")
		}
		if err := retypePointer(chain.Result(0), spirv.AccessChainType(t, chain.Operands()[1:])); err != nil {
			return err
		}
	}
	return nil
}
