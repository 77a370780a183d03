package drivers

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// widenFlags makes loops carry each boolean in an i32. NVIDIA's compiler crashes on one that a trip does not compute anew.
func (h *hider) widenFlags() {
	for _, op := range slices.Collect(h.function.Walk()) {
		if op.Is(spirv.Loop) && !op.Region(0).IsEmpty() {
			for _, arg := range op.Region(0).Entry().Next().Args() {
				h.widenArgument(arg)
			}
		} else if op.Is(spirv.Variable) {
			h.widenVariable(op)
		}
	}
}

func (h *hider) widenArgument(arg *ir.Value) {
	if integerWidth(arg) != 1 {
		return
	}
	for _, branch := range arg.Block().Branches() {
		for i, target := range branch.Successors() {
			if start, _, _ := branch.SuccessorSpan(i); target == arg.Block() && integerWidth(branch.Operand(start+arg.Index())) == 1 {
				h.passAsWord(branch.OperandUse(start + arg.Index()))
			}
		}
	}
	receiveAsWord(ir.AtStart(arg.Block()), arg)
}

// widenVariable widens a boolean variable that is only loaded and stored, at least once in a loop.
func (h *hider) widenVariable(variable *ir.Op) {
	flag, inLoop := spirv.Pointee(variable.Type()), false
	if flag.ElemOrSelf() != ir.I1 || variable.NumOperands() > 0 {
		return
	}
	var users []*ir.Op
	for use := range variable.Result(0).Uses() {
		user := use.User()
		if !user.Is(spirv.Load) && !user.Is(spirv.Store) {
			return
		}
		users, inLoop = append(users, user), inLoop || user.Is(spirv.Store) && user.Ancestor(spirv.Loop) != variable.Ancestor(spirv.Loop)
	}
	if !inLoop {
		return
	}
	variable.Result(0).SetType(spirv.PointerType(flag.WithElem(ir.I32), spec.StorageClassFunction))
	for _, user := range users {
		if user.Is(spirv.Store) {
			h.passAsWord(user.OperandUse(1))
		} else {
			receiveAsWord(ir.After(user), user.Result(0))
		}
	}
}

func (h *hider) passAsWord(use *ir.Use) {
	at, flag := use.User(), use.Value()
	if at.Is(spirv.Branch) && at.Block().IsEntry() && at.Parent().Is(spirv.Loop) { // which may hold nothing else
		at = at.Parent()
	}
	b := ir.Before(at)
	use.Set(spirv.NewFromLanes(b, flag.Type().WithElem(ir.I32), func(i int) *ir.Value {
		return b.Value(spirv.Select, ir.I32, spirv.NewLane(b, flag, i), spirv.NewInt(b, ir.I32, 1), h.zero(ofOperand, ir.I32))
	}))
}

func receiveAsWord(b *ir.Builder, v *ir.Value) {
	flag := v.Type()
	v.Interpose(func() *ir.Value {
		v.SetType(flag.WithElem(ir.I32))
		return spirv.NewFromLanes(b, flag, func(i int) *ir.Value {
			return spirv.NewCompare(b, spirv.INotEqual, spirv.NewLane(b, v, i), spirv.NewInt(b, ir.I32, 0))
		})
	})
}
