package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A vector moves in one instruction only from an aligned address. Where that depends on an offset or a
// stride of the launch, each access would have to test it, which keeps the driver from overlapping loads.
// So such a kernel gets a twin that takes alignment for granted, and the host picks one for each launch.

// multiple says that a field of an argument's layout is a multiple of a power of two.
type multiple struct {
	argument, field int
	of              int64
}

// wantedMultiples returns the facts that would make every row that a kernel moves as vectors start aligned.
func wantedMultiples(function *ir.Op) (wanted []multiple) {
	widest := make([]int64, len(dialect.Signature(function).Inputs()))
	for op := range function.Walk() {
		var memory *ir.Value
		var moved *ir.Type
		switch op.Name() {
		case vector.Load:
			memory, moved = op.Operand(0), op.Type()
		case vector.Store:
			memory, moved = op.Operand(1), op.Operand(0).Type()
		default:
			continue
		}
		for aliased(memory) != nil {
			memory = aliased(memory)
		}
		if i := memory.Index(); memory.Op() == nil && memory.Block() == function.Body() && i < len(widest) &&
			moved.Rank() > 0 && hasExtent(memory.Type()) && elementBytes(moved) > 0 {
			widest[i] = max(widest[i], lowBit(moved.Shape()[moved.Rank()-1]*byteSize(moved.Elem())))
		}
	}
	for i, bytes := range widest {
		if t := function.Body().Arg(i).Type(); bytes > 0 && bytes > lowBit(elementBytes(t.Elem())) {
			for _, field := range rowFields(t) {
				wanted = append(wanted, multiple{i, field, bytes / lowBit(elementBytes(t.Elem()))})
			}
		}
	}
	return wanted
}

// rowFields returns the dynamic fields of a layout that decide where its rows start.
func rowFields(t *ir.Type) (fields []int) {
	strides, offset, _ := memref.StridesAndOffset(t)
	last := t.Rank() - 1
	if t.Layout() == nil {
		if last > 0 && t.Shape()[last] == ir.Dynamic {
			return []int{1 + last}
		}
		return nil
	}
	if offset == ir.Dynamic {
		fields = append(fields, 0)
	}
	for dim := range last {
		if strides[dim] == ir.Dynamic {
			fields = append(fields, 1+t.Rank()+dim)
		}
	}
	return fields
}

// addTwins gives the program its twins, and returns what each may assume.
func (p *program) addTwins() map[*ir.Op][]multiple {
	assumed := map[*ir.Op][]multiple{}
	for _, function := range slices.Clone(p.kernels) {
		wanted := wantedMultiples(function)
		if wanted == nil || slices.ContainsFunc(p.launches[function], func(launch *ir.Op) bool { return launch.NumResults() > 0 }) {
			continue
		}
		twin := ir.After(function).Clone(function, nil)
		twin.SetAttr(ir.SymName, ir.StringAttr(function.SymbolName()+"_aligned"))
		name := ir.SymbolRef(function.Parent().SymbolName(), p.symbols.Add(twin))
		p.kernels, assumed[twin] = append(p.kernels, twin), wanted
		for i, launch := range p.launches[function] {
			e := before(launch)
			choice := scf.NewIf(e.Builder, e.allHold(wanted, gpu.LaunchFuncOp{Op: launch}.Args()), true)
			fast := e.inside(choice.Then()).Clone(launch, nil)
			fast.SetAttr("kernel", name)
			p.launches[twin] = append(p.launches[twin], fast)
			p.launches[function][i] = e.inside(choice.Else()).Clone(launch, nil)
			launch.Erase()
		}
	}
	return assumed
}

func (e emitter) allHold(facts []multiple, args []*ir.Value) *ir.Value {
	remainders := e.index(0)
	for _, m := range facts {
		remainders = e.binary(arith.OrI, remainders, e.with(arith.AndI, e.extentOf(args[m.argument]).fields()[m.field], m.of-1))
	}
	return e.compare(arith.EQ, remainders, e.index(0))
}
