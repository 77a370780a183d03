package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// This file has the checks and simplifications of expand_shape and collapse_shape.

// groupSize returns the size of the dimension that stands for a group.
func groupSize(shape, group []int64) int64 {
	size := int64(1)
	for _, dim := range group {
		if shape[dim] == ir.Dynamic {
			return ir.Dynamic
		}
		size = product(size, shape[dim])
	}
	return size
}

func verifyGroups(op *ir.Op, collapsed, expanded *ir.Type) error {
	groups, next := Reassociation(op), int64(0)
	if len(groups) != collapsed.Rank() {
		return op.Errorf("needs a group for each of the %d dimension(s) of '%v', but has %d", collapsed.Rank(), collapsed, len(groups))
	}
	if len(groups) == 0 && expanded.NumElements() != 1 {
		return op.Errorf("has no groups, so every size of '%v' must be 1", expanded)
	}
	for _, dim := range slices.Concat(groups...) {
		if dim != next {
			next = -1
			break
		}
		next++
	}
	if len(groups) > 0 && next != int64(expanded.Rank()) || slices.ContainsFunc(groups, func(g []int64) bool { return len(g) == 0 }) {
		return op.Errorf("needs groups that list the dimensions of '%v' in order, each once", expanded)
	}
	for i, group := range groups {
		if groupSize(expanded.Shape(), group) != collapsed.Shape()[i] {
			return op.Errorf("needs size %d of '%v' to be the product of sizes %v of '%v'", i, collapsed, group, expanded)
		}
	}
	return nil
}

// ExpandedType returns the type of an [ExpandShape] of a strided memref.
func ExpandedType(source *ir.Type, shape []int64, groups [][]int64) *ir.Type {
	if source.Layout() == nil {
		return ir.MemRef(source.Elem(), shape, nil, source.MemorySpace())
	}
	outer, offset, _ := StridesAndOffset(source)
	strides := slices.Repeat([]int64{1}, len(shape))
	for i, group := range groups {
		stride := outer[i]
		for _, dim := range slices.Backward(group) {
			strides[dim], stride = stride, product(stride, shape[dim])
		}
	}
	return withStrides(source, shape, strides, offset)
}

// CollapsedType returns the type of a [CollapseShape] of a strided memref, or nil if some group is known to have gaps.
func CollapsedType(source *ir.Type, groups [][]int64) *ir.Type {
	sizes := source.Shape()
	inner, offset, _ := StridesAndOffset(source)
	shape, strides := make([]int64, len(groups)), make([]int64, len(groups))
	for i, group := range groups {
		last := len(group) - 1
		for last > 0 && sizes[group[last]] == 1 {
			last--
		}
		shape[i], strides[i] = groupSize(sizes, group), inner[group[last]]
		if last > 0 && sizes[group[last]] == ir.Dynamic { // it may be 1, and its stride then means nothing
			strides[i] = ir.Dynamic
		}
		stride := strides[i]
		for _, dim := range slices.Backward(group[1:]) {
			if stride = product(stride, sizes[dim]); sizes[dim-1] != 1 && !couldBeEqual(stride, inner[dim-1]) {
				return nil
			}
		}
	}
	if source.Layout() == nil {
		return ir.MemRef(source.Elem(), shape, nil, source.MemorySpace())
	}
	return withStrides(source, shape, strides, offset)
}

func verifyExpandShape(op *ir.Op) error {
	source, t := op.Operand(0).Type(), op.Type()
	if err := verifyGroups(op, source, t); err != nil {
		return err
	}
	if want := ExpandedType(source, t.Shape(), Reassociation(op)); t != want {
		return op.Errorf("must give '%v', not '%v'", want, t)
	}
	if !slices.EqualFunc(t.Shape(), op.Attr(staticOutputShape).Ints(), isWidened) {
		return op.Errorf("has an output_shape that does not fit '%v'", t)
	}
	return dialect.VerifyMixed(op, staticOutputShape, "output_shape")
}

func verifyCollapseShape(op *ir.Op) error {
	source, t := op.Operand(0).Type(), op.Type()
	if err := verifyGroups(op, t, source); err != nil {
		return err
	}
	switch want := CollapsedType(source, Reassociation(op)); {
	case want == nil:
		return op.Errorf("merges dimensions of '%v' that are not contiguous", source)
	case want != t:
		return op.Errorf("must give '%v', not '%v'", want, t)
	}
	return nil
}

func isRegrouping(op *ir.Op) bool { return op.Is(ExpandShape) || op.Is(CollapseShape) }

// hasOneDynamicPerGroup reports whether the sizes of the groups decide those of their members.
func hasOneDynamicPerGroup(shape []int64, groups [][]int64) bool {
	return !slices.ContainsFunc(groups, func(group []int64) bool {
		sizes := shape[group[0]:][:len(group)]
		return slices.Contains(sizes[slices.Index(sizes, ir.Dynamic)+1:], ir.Dynamic)
	})
}

func foldRegrouping(op *ir.Op) []ir.Folded {
	source, t := op.Operand(0), op.Type()
	if source.Type() == t {
		return ir.FoldTo(source)
	}
	inner := source.Op()
	if !isRegrouping(inner) || inner.Name() == op.Name() || inner.Operand(0).Type() != t {
		return nil
	}
	if t.NumDynamicDims() < 2 || op.Attr(reassociation) == inner.Attr(reassociation) &&
		(op.Is(CollapseShape) || hasOneDynamicPerGroup(t.Shape(), Reassociation(op))) {
		return ir.FoldTo(inner.Operand(0))
	}
	return nil
}

// mergeRegroupings replaces two expansions or collapses in a row with one, where the layouts are the identity.
func mergeRegroupings(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).Op()
	if !isRegrouping(inner) {
		return false
	}
	source, t := inner.Operand(0), op.Type()
	if source.Type().Layout() != nil || t.Layout() != nil {
		return false
	}
	if source.Type().Rank() == t.Rank() {
		same := op.Is(CollapseShape) && op.Attr(reassociation) == inner.Attr(reassociation) && canCast(source.Type(), t)
		if same {
			b.Replace(op, CastTo(b, source, t))
		}
		return same
	}
	wide, narrow, wideGroups, narrowGroups := source.Type(), t, Reassociation(inner), Reassociation(op)
	expands := wide.Rank() < narrow.Rank()
	if expands {
		wide, narrow, wideGroups, narrowGroups = narrow, wide, narrowGroups, wideGroups
	}
	var groups [][]int64
	switch {
	case narrow.Rank() == 0:
	case inner.Name() == op.Name():
		for _, middle := range narrowGroups {
			groups = append(groups, slices.Concat(wideGroups[middle[0]:][:len(middle)]...))
		}
	case op.Is(CollapseShape):
		groups = groupsOfGroups(wideGroups, narrowGroups)
	default:
		groups = groupsByShape(wide.Shape(), narrow.Shape(), wideGroups, narrowGroups)
	}
	if len(groups) != narrow.Rank() || CollapsedType(wide, groups) != narrow {
		return false
	}
	if !expands {
		b.Replace(op, NewCollapseShape(b, t, source, groups))
		return true
	}
	shape := dialect.Statics(t.Shape()...)
	if op.Is(ExpandShape) {
		shape = OutputShape(op)
	} else {
		collapsedSizes(b, OutputShape(inner), wideGroups, shape)
	}
	b.Replace(op, NewExpandShape(b, t, source, groups, shape))
	return true
}

// collapsedSizes fills in each dynamic size with the product of its group.
func collapsedSizes(b *ir.Builder, expanded []dialect.Mixed, groups [][]int64, shape []dialect.Mixed) {
	for i, group := range groups {
		if shape[i].Number != ir.Dynamic {
			continue
		}
		size := arith.IndexValue(b, expanded[group[0]])
		for _, dim := range group[1:] {
			size = arith.Binary(b, arith.MulI, size, arith.IndexValue(b, expanded[dim]))
		}
		shape[i] = dialect.Mixed{Value: size}
	}
}

// groupsOfGroups returns which fine groups make up each coarse one, or nil if some are cut in two.
func groupsOfGroups(fine, coarse [][]int64) (groups [][]int64) {
	next := 0
	for _, whole := range coarse {
		var group []int64
		for left := len(whole); left != 0; next++ {
			if left < 0 {
				return nil
			}
			group, left = append(group, int64(next)), left-len(fine[next])
		}
		groups = append(groups, group)
	}
	return groups
}

// groupsByShape returns the dimensions of wide that make up each of narrow, given groups of both that
// collapse to one shape. It returns nil where the sizes do not decide.
func groupsByShape(wide, narrow []int64, wideGroups, narrowGroups [][]int64) (groups [][]int64) {
	if !hasOneDynamicPerGroup(narrow, narrowGroups) {
		return nil
	}
	for i, dims := range narrowGroups {
		left := wideGroups[i]
		for j, dim := range dims {
			n := len(left)
			if j < len(dims)-1 {
				for n = 1; n < len(left) && groupSize(wide, left[:n]) != narrow[dim]; n++ {
				}
			}
			if len(left) == 0 || groupSize(wide, left[:n]) != narrow[dim] {
				return nil
			}
			groups, left = append(groups, left[:n]), left[n:]
		}
	}
	return groups
}

func collapseBeforeCast(b *ir.Builder, op *ir.Op) bool {
	source := beforeWidening(op.Operand(0))
	if source == nil {
		return false
	}
	groups := Reassociation(op)
	t := CollapsedType(source.Type(), groups)
	if t == nil || !canCast(t, op.Type()) {
		return false
	}
	b.Replace(op, CastTo(b, NewCollapseShape(b, t, source, groups), op.Type()))
	return true
}

func expandBeforeCast(b *ir.Builder, op *ir.Op) bool {
	source := beforeWidening(op.Operand(0))
	if source == nil {
		return false
	}
	sizes, groups := OutputShape(op), Reassociation(op)
	dialect.FoldMixed(sizes, 0)
	shape, _ := dialect.SplitMixed(sizes)
	for i, group := range groups {
		if groupSize(shape, group) != source.Type().Shape()[i] {
			return false
		}
	}
	t := ExpandedType(source.Type(), shape, groups)
	if !canCast(t, op.Type()) {
		return false
	}
	b.Replace(op, CastTo(b, NewExpandShape(b, t, source, groups, sizes), op.Type()))
	return true
}
