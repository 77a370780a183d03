package affine

import (
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// parseInputs reads (dimensions)[symbols] for a map or a set.
func parseInputs(p *asm.Parser, m *ir.Attr, s *asm.OpState) {
	dims := p.OperandsIn("(", ")")
	var symbols []asm.Operand
	if p.At("[") {
		symbols = p.OperandsIn("[", "]")
	}
	if len(dims) != m.NumDims() || len(symbols) != m.NumSymbols() {
		p.FailAt(s.Pos, "%v takes %d dimension(s) and %d symbol(s), but is given %d and %d",
			m, m.NumDims(), m.NumSymbols(), len(dims), len(symbols))
	}
	s.AddOperands(p.ResolveAll(append(dims, symbols...), ir.Index)...)
}

func printBound(p *asm.Printer, x bound) {
	p.Attr(x.attr).Text("(").Values(x.dims()).Text(")")
	if symbols := x.symbols(); len(symbols) > 0 {
		p.Text("[").Values(symbols).Text("]")
	}
}

func parseKind(p *asm.Parser, kind ir.Kind, what string) *ir.Attr {
	at := p.Pos()
	a := p.Attr()
	if a.Kind() != kind {
		p.FailAt(at, "expected %s", what)
	}
	return a
}

func parseMapOp(p *asm.Parser, s *asm.OpState) {
	m := parseKind(p, ir.AffineMapKind, "an affine map")
	s.SetAttr(Map, m)
	parseInputs(p, m, s)
	p.AttrDict(s)
	s.AddResults(ir.Index)
}

func printMapOp(p *asm.Printer, op *ir.Op) {
	printBound(p.Text(" "), boundOf(op))
	p.AttrDict(op, Map)
}

func parseAccess(p *asm.Parser, s *asm.OpState) {
	var value asm.Operand
	if s.Def.Name == Store {
		value = p.Operand()
		p.Expect(",")
	}
	buffer := p.Operand()
	m, inputs := p.AffineMapOfOperands("[", "]")
	s.SetAttr(Map, m)
	p.AttrDict(s)
	at := p.Pos()
	t := p.ColonType()
	if t.Kind() != ir.MemRefKind {
		p.FailAt(at, "expected a ranked memref type")
	}
	if s.Def.Name == Store {
		s.AddOperands(p.Resolve(value, t.Elem()))
	} else {
		s.AddResults(t.Elem())
	}
	s.AddOperands(p.Resolve(buffer, t))
	s.AddOperands(p.ResolveAll(inputs, ir.Index)...)
}

func printAccess(p *asm.Printer, op *ir.Op) {
	if op.Is(Store) {
		p.Text(" ").Value(op.Operand(0)).Text(",")
	}
	buffer := op.Named("memref")
	p.Text(" ").Value(buffer).Text("[").AffineMapOfOperands(op.Attr(Map), op.Group("indices")).Text("]")
	p.AttrDict(op, Map).Text(" : ").Type(buffer.Type())
}

// parseLoopBound reads a value, a number, or a map with inputs, in front of which several results need a keyword.
func parseLoopBound(p *asm.Parser, s *asm.OpState, name, keyword string) {
	hasKeyword := p.Accept(keyword)
	at := p.Pos()
	if operands := p.Operands(); len(operands) > 1 {
		p.FailAt(at, "a bound has one operand, unless it has a map")
	} else if len(operands) == 1 {
		s.SetAttr(name, ir.AffineMap(0, 1, ir.AffineSymbol(0)))
		s.AddOperands(p.Resolve(operands[0], ir.Index))
		return
	}
	switch a := p.AttrOfType(ir.Index); {
	case a.Kind() == ir.IntAttrKind:
		s.SetAttr(name, ir.AffineMap(0, 0, ir.AffineConstant(a.Int())))
		s.AddOperands()
	case a.Kind() != ir.AffineMapKind:
		p.FailAt(at, "expected a value, a number or an affine map as a bound")
	case a.NumExprs() > 1 && !hasKeyword:
		p.FailAt(at, "a bound with several results needs '%s' in front", keyword)
	default:
		s.SetAttr(name, a)
		parseInputs(p, a, s)
	}
}

func printLoopBound(p *asm.Printer, x bound, keyword string) {
	switch e := x.attr.Expr(0); {
	case x.attr.NumExprs() > 1:
		printBound(p.Text(keyword), x)
	case len(x.inputs) == 0 && e.Kind() == ir.AffineConstantKind:
		p.Int(number(e))
	case len(x.inputs) == 1 && e.Kind() == ir.AffineSymbolKind:
		p.Value(x.inputs[0])
	default:
		printBound(p, x)
	}
}

func parseFor(p *asm.Parser, s *asm.OpState) {
	args := []asm.Argument{p.Argument(ir.Index)}
	p.Expect("=")
	parseLoopBound(p, s, LowerBoundMap, "max")
	p.Expect("to")
	parseLoopBound(p, s, UpperBoundMap, "min")
	step := int64(1)
	if p.Accept("step") {
		at := p.Pos()
		if step = p.Int(); step < 1 {
			p.FailAt(at, "the step must be positive")
		}
	}
	s.SetAttr(Step, ir.IndexAttr(step))
	var inits []*ir.Value
	if p.Accept("iter_args") {
		carried, operands := p.Assignments()
		types := p.OptionalArrowTypes()
		if len(types) != len(carried) {
			p.FailAt(s.Pos, "the loop carries %d value(s), but has %d result(s)", len(carried), len(types))
		}
		for i := range carried {
			carried[i].Type = types[i]
		}
		args, inits = append(args, carried...), p.ResolveEach(operands, types)
		s.AddResults(types...)
	}
	s.AddOperands(inits...)
	s.AddRegion(p.Body(args...))
	p.AttrDict(s)
}

func printFor(p *asm.Printer, op *ir.Op) {
	printLoopBound(p.Text(" ").Argument(op.Body().Arg(0)).Text(" = "), lowerBound(op), "max ")
	printLoopBound(p.Text(" to "), upperBound(op), "min ")
	if step := op.Attr(Step).Int(); step != 1 {
		p.Text(" step ").Int(step)
	}
	if op.NumResults() > 0 {
		p.Text(" iter_args").Assignments(op.Body().Args()[1:], op.Group("inits")).Text(" -> (").Types(op.ResultTypes()).Text(")")
	}
	p.Text(" ").Region(op.Region(0), asm.YieldingStyle(op)).AttrDict(op, LowerBoundMap, UpperBoundMap, Step, ir.OperandSegmentSizes)
}

func parseIf(p *asm.Parser, s *asm.OpState) {
	set := parseKind(p, ir.IntegerSetKind, "an integer set")
	s.SetAttr(Condition, set)
	parseInputs(p, set, s)
	s.AddResults(p.OptionalArrowTypes()...)
	s.AddRegion(p.Body())
	if p.Accept("else") {
		s.AddRegion(p.Body())
	}
	p.AttrDict(s)
}

func printIf(p *asm.Printer, op *ir.Op) {
	printBound(p.Text(" "), bound{op.Attr(Condition), op.Operands()})
	p.OptionalArrowTypes(op.ResultTypes()).Text(" ").Region(op.Region(0), asm.YieldingStyle(op))
	if !op.Region(1).IsEmpty() {
		p.Text(" else ").Region(op.Region(1), asm.YieldingStyle(op))
	}
	p.AttrDict(op, Condition)
}

// parseBasis reads what follows the indices of a linearize or a delinearize.
func parseBasis(p *asm.Parser, s *asm.OpState, keyword string) {
	p.Expect(keyword)
	operands, sizes := p.DynamicIndexList("(", ")")
	s.AddOperands(p.ResolveAll(operands, ir.Index)...)
	s.SetAttr(staticBasis, sizes)
	p.AttrDict(s)
	s.AddResults(p.ColonTypes()...)
}

func printBasis(p *asm.Printer, op *ir.Op) {
	p.DynamicIndexList("(", ")", op.Group("dynamic_basis"), op.Attr(staticBasis))
	p.AttrDict(op, staticBasis, disjoint, ir.OperandSegmentSizes).Text(" : ").Types(op.ResultTypes())
}

func parseLinearize(p *asm.Parser, s *asm.OpState) {
	if p.Accept(disjoint) {
		s.SetAttr(disjoint, ir.Unit)
	}
	s.AddOperands(p.ResolveAll(p.OperandsIn("[", "]"), ir.Index)...)
	parseBasis(p, s, "by")
}

func printLinearize(p *asm.Printer, op *ir.Op) {
	if IsDisjoint(op) {
		p.Text(" disjoint")
	}
	printBasis(p.Text(" [").Values(op.Group("multi_index")).Text("] by "), op)
}

func parseDelinearize(p *asm.Parser, s *asm.OpState) {
	s.AddOperands(p.Resolve(p.Operand(), ir.Index))
	parseBasis(p, s, "into")
}

func printDelinearize(p *asm.Printer, op *ir.Op) {
	printBasis(p.Text(" ").Value(op.Operand(0)).Text(" into "), op)
}
