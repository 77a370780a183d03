package llvm

import "github.com/outpass-dev/outpass/sdk/ir"

func materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	if value.Type() != t || !IsCompatible(t) {
		return nil
	}
	return b.ValueWith(Constant, t, ir.Named("value", value))
}

// foldCast drops the casts that keep all bits when they change nothing or undo one another.
func foldCast(op *ir.Op) []ir.Folded {
	if !op.Is(Bitcast) && !op.Is(AddrSpaceCast) {
		return nil
	}
	source := op.Operand(0)
	if inner := source.DefinedBy(op.Name()); inner != nil && source.Type() != op.Type() {
		source = inner.Operand(0)
	}
	if source.Type() != op.Type() {
		return nil
	}
	return ir.FoldTo(source)
}

// foldExtractValue looks past the insertions at other positions.
func foldExtractValue(op *ir.Op) []ir.Folded {
	member, container := Inserted(op.Operand(0), op.Attr("position"))
	if member != nil || container == op.Operand(0) {
		return ir.FoldTo(member)
	}
	op.SetOperand(0, container)
	return ir.InPlace()
}

// Inserted returns the value that a chain of llvm.insertvalue put at a position of a container.
// If there is none, it returns the earliest container of the chain that has the same member there.
func Inserted(container *ir.Value, position *ir.Attr) (member, earliest *ir.Value) {
	const longestChain = 256 // keeps reading a huge aggregate from going quadratic
	for range longestChain {
		insert := container.DefinedBy(InsertValue)
		if insert == nil {
			break
		}
		at := insert.Attr("position")
		if at == position {
			return insert.Operand(1), nil
		}
		if shared := min(len(at.Data()), len(position.Data())); at.Data()[:shared] == position.Data()[:shared] {
			break // one lies inside the other
		}
		container = insert.Operand(0)
	}
	return nil, container
}

// foldGetElementPtr drops a step of zero, and moves constant indices into the op.
func foldGetElementPtr(op *ir.Op) []ir.Folded {
	indices, kept, next := op.Attr("rawConstantIndices").Ints(), []*ir.Value{op.Operand(0)}, 1
	for i, index := range indices {
		if index != DynamicIndex {
			continue
		}
		if value, ok := op.Operand(next).ConstantInt(); ok && value > -1<<28 && value < 1<<28 {
			indices[i] = value
		} else {
			kept = append(kept, op.Operand(next))
		}
		next++
	}
	switch {
	case len(indices) == 1 && indices[0] == 0 && op.Type() == kept[0].Type():
		return ir.FoldTo(kept[0])
	case len(kept) == op.NumOperands():
		return nil
	}
	op.SetOperands(kept...)
	op.SetAttr("rawConstantIndices", ir.DenseArray(ir.I32, indices...))
	return ir.InPlace()
}
