package scf

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// ForallOp is a view of an scf.forall.
type ForallOp struct{ *ir.Op }

// forallBounds names the attribute and the operands of the lower bounds, the upper bounds and the steps.
var forallBounds = [3]struct{ word, numbers, values string }{
	{"=", "staticLowerBound", "dynamicLowerBound"},
	{"to", "staticUpperBound", "dynamicUpperBound"},
	{"step", "staticStep", "dynamicStep"},
}

// Bounds returns the lower bounds, the upper bounds and the steps.
func (f ForallOp) Bounds() (bounds [3][]dialect.Mixed) {
	for i, names := range forallBounds {
		bounds[i] = dialect.JoinMixed(f.Attr(names.numbers).Ints(), f.Group(names.values))
	}
	return bounds
}

func (f ForallOp) setBounds(bounds [3][]dialect.Mixed) {
	for i, names := range forallBounds {
		numbers, values := dialect.SplitMixed(bounds[i])
		f.SetAttr(names.numbers, ir.DenseArray(ir.I64, numbers...))
		f.SetGroup(names.values, values...)
	}
}

// Rank counts the dimensions.
func (f ForallOp) Rank() int { return f.Attr("staticUpperBound").Len() }

// Inductions returns the induction variables.
func (f ForallOp) Inductions() []*ir.Value { return f.Body().Args()[:f.Rank()] }

// Outputs returns the tensors that the iterations share.
func (f ForallOp) Outputs() []*ir.Value { return f.Group("outputs") }

func (f ForallOp) isShared(v *ir.Value) bool {
	return v.Op() == nil && v.Block() == f.Body() && v.Index() >= f.Rank()
}

func normalBound(n int64, rank int) *ir.Attr {
	return ir.DenseArray(ir.I64, slices.Repeat([]int64{n}, rank)...)
}

func isMapping(a *ir.Attr) bool {
	return a.Kind() == ir.DialectAttrKind || a.Kind() == ir.OpaqueAttrKind
}

func verifyForall(op *ir.Op) error {
	f := ForallOp{op}
	for _, names := range forallBounds {
		if op.Attr(names.numbers).Len() != f.Rank() {
			return op.Errorf("needs %d numbers in '%s'", f.Rank(), names.numbers)
		}
		if err := dialect.VerifyMixed(op, names.numbers, names.values); err != nil {
			return err
		}
	}
	mapping := op.Attr(MappingName).Elems()
	mapped := len(slices.DeleteFunc(slices.Clone(mapping), func(a *ir.Attr) bool { return a.Is("gpu.mask") }))
	if len(mapping) > 0 && (mapped != f.Rank() || len(mapping) > mapped+1) {
		return op.Errorf("needs a mapping for each of its %d dimensions, and at most one mask", f.Rank())
	}
	return cmp.Or(dialect.VerifyTypes(op, "shared outputs", f.Outputs(), op.ResultTypes()),
		dialect.VerifyTypes(op, "block arguments", op.Body().Args(), append(indexTypes(f.Rank()), op.ResultTypes()...)))
}

func parseForall(p *asm.Parser, s *asm.OpState) {
	args := parseInductions(p)
	bound := func(numbersName string) {
		at := p.Pos()
		values, numbers := p.DynamicIndexList("(", ")")
		expectRank(p, at, numbers.Len(), len(args))
		s.AddOperands(p.ResolveAll(values, ir.Index)...)
		s.SetAttr(numbersName, numbers)
	}
	if p.Accept("in") {
		s.AddOperands()
		bound("staticUpperBound")
		s.AddOperands()
		s.SetAttr("staticLowerBound", normalBound(0, len(args)))
		s.SetAttr("staticStep", normalBound(1, len(args)))
	} else {
		for _, names := range forallBounds {
			p.Expect(names.word)
			bound(names.numbers)
		}
	}
	var shared []asm.Argument
	var outputs []*ir.Value
	if p.Accept("shared_outs") {
		shared, outputs = parseCarried(p, s)
	}
	s.AddOperands(outputs...)
	body := p.Body(append(args, shared...)...)
	// An implied terminator comes without the block that it needs.
	if end := body.Entry().Last(); end.Is(InParallel) && end.Loc() == s.Loc && end.NumRegions() <= 1 {
		if end.NumRegions() == 0 {
			end.AddRegion(nil)
		}
		if end.Body() == nil {
			end.Region(0).AddBlock(s.Loc)
		}
	}
	s.AddRegion(body)
	p.AttrDict(s)
}

func printForall(p *asm.Printer, op *ir.Op) {
	f := ForallOp{op}
	p.Text(" (").Values(f.Inductions()).Text(")")
	if op.Attr("staticLowerBound") == normalBound(0, f.Rank()) && op.Attr("staticStep") == normalBound(1, f.Rank()) {
		p.Text(" in ").DynamicIndexList("(", ")", op.Group("dynamicUpperBound"), op.Attr("staticUpperBound"))
	} else {
		for _, names := range forallBounds {
			p.Text(" "+names.word+" ").DynamicIndexList("(", ")", op.Group(names.values), op.Attr(names.numbers))
		}
	}
	if op.NumResults() > 0 {
		p.Text(" shared_outs").Assignments(op.Body().Args()[f.Rank():], f.Outputs()).Text(" -> (").TypesOf(op.Results()).Text(")")
	}
	p.Text(" ").Region(op.Region(0), asm.YieldingStyle(op))
	p.AttrDict(op, ir.OperandSegmentSizes, "staticLowerBound", "staticUpperBound", "staticStep")
}

// simplifyForall makes constant bounds static, and removes what runs never or once, and outputs that nothing writes.
func simplifyForall(b *ir.Builder, op *ir.Op) bool {
	f := ForallOp{op}
	bounds, changed := f.Bounds(), false
	for _, list := range bounds {
		for i, m := range list {
			if m.Value != nil {
				list[i] = dialect.MixedOf(m.Value)
				changed = changed || list[i] != m
			}
		}
	}
	isMapped := op.Attr(MappingName).Len() > 0
	for i := f.Rank() - 1; i >= 0; i-- {
		trips := mixedTrips(bounds[0][i], bounds[1][i], bounds[2][i])
		if trips == never && !isMapped {
			return replace(b, op, f.Outputs()...)
		}
		if induction := op.Body().Arg(i); trips == once && (induction.IsUsed() || !isMapped) {
			b.ReplaceUses(induction, arith.IndexValue(b, bounds[0][i]))
			if changed = true; !isMapped {
				op.Body().EraseArgs(i, i+1)
				for j := range bounds {
					bounds[j] = slices.Delete(bounds[j], i, i+1)
				}
			}
		}
	}
	if changed {
		f.setBounds(bounds)
		b.Changed(op)
	}
	if op.Body().Last().Body().First() != nil {
		return changed
	}
	return dropIdleOutputs(b, f) || changed
}

// dropIdleOutputs simplifies a loop whose terminator writes nothing.
func dropIdleOutputs(b *ir.Builder, f ForallOp) bool {
	outputs, body := f.Outputs(), f.Body()
	switch {
	case f.Rank() == 0:
		b.Erase(body.Last())
		b.InlineBlock(body, outputs...)
	case len(outputs) > 0:
		for i, output := range outputs {
			b.ReplaceUses(body.Arg(f.Rank()+i), output)
		}
		body.EraseArgs(f.Rank(), body.NumArgs())
		f.SetGroup("outputs")
		rebuild(b, f.Op, nil)
	default:
		return false
	}
	return replace(b, f.Op, outputs...)
}

// ToParallel replaces a loop that has no shared outputs by an scf.parallel.
func (f ForallOp) ToParallel(b *ir.Builder) ParallelOp {
	var groups [4][]*ir.Value
	for i, list := range f.Bounds() {
		for _, m := range list {
			groups[i] = append(groups[i], arith.IndexValue(b, m))
		}
	}
	op := b.Create(Parallel, ir.State{Groups: groups[:], Attrs: []ir.NamedAttr{ir.Named(MappingName, f.Attr(MappingName))}})
	op.Region(0).TakeBlocks(f.Region(0), nil)
	b.Erase(op.Body().Last())
	NewReduce(b.AtEnd(op.Body()))
	b.Erase(f.Op)
	return ParallelOp{op}
}
