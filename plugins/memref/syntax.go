package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// choice writes a boolean attribute as one of two words.
func choice(yes, no string) asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) {
			if args[0].Attr = ir.BoolAttr(p.Accept(yes)); args[0].Attr == ir.False && !p.Accept(no) {
				p.Failf("expected '%s' or '%s'", yes, no)
			}
		},
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			if args[0].Attr.Bool() {
				p.Text(yes)
			} else {
				p.Text(no)
			}
		},
	}
}

// parsePermutation reads (i, j) -> (j, i).
func parsePermutation(p *asm.Parser, args []*asm.Slot) {
	var names []string
	var results []*ir.AffineExpr
	p.List("(", ")", func() { names = append(names, p.Keyword()) })
	p.Expect("->")
	p.List("(", ")", func() {
		at := p.Pos()
		i := slices.Index(names, p.Keyword())
		if i < 0 {
			p.FailAt(at, "expected the name of a dimension")
		}
		results = append(results, ir.AffineDim(i))
	})
	args[0].Attr = ir.AffineMap(len(names), 0, results...)
}

func printPermutation(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
	m := args[0].Attr
	p.Text("(")
	for i := range m.NumDims() {
		p.Comma(i).Text("d").Int(int64(i))
	}
	p.Text(") -> (")
	for i, e := range m.Exprs() {
		p.Comma(i).Text("d").Int(int64(e.Position()))
	}
	p.Text(")")
}

// parseContents reads a global's type and what it starts with.
func parseContents(p *asm.Parser, args []*asm.Slot) {
	at := p.Pos()
	t := p.Type()
	if !t.IsMemRef() || !t.HasStaticShape() {
		p.FailAt(at, "a global must be a memref with a static shape")
	}
	args[0].Attr = ir.TypeAttr(t)
	switch {
	case !p.Accept("="):
	case p.Accept("uninitialized"):
		args[1].Attr = ir.Unit
	default:
		args[1].Attr = p.AttrOfType(ir.Tensor(t.Elem(), t.Shape(), nil))
	}
}

func printContents(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
	p.Type(args[0].Attr.TypeValue())
	if value := args[1].Attr; value == ir.Unit {
		p.Text(" = uninitialized")
	} else if value != nil {
		p.Text(" = ").AttrWithoutType(value)
	}
}

func parseAllocaScope(p *asm.Parser, s *asm.OpState) {
	s.AddResults(p.OptionalArrowTypes()...)
	s.AddRegion(p.Body())
	p.AttrDict(s)
}

func printAllocaScope(p *asm.Printer, op *ir.Op) {
	if op.NumResults() > 0 {
		p.Text("  -> (").Types(op.ResultTypes()).Text(") ").Region(op.Region(0), 0)
	} else {
		p.Text("  ").Region(op.Region(0), asm.HideTerminator)
	}
	p.AttrDict(op)
}

func parseDMAStart(p *asm.Parser, s *asm.OpState) {
	var operands []asm.Operand
	var buffers []int // where the source, the target and the tag are
	place := func() {
		buffers = append(buffers, len(operands))
		operands = append(append(operands, p.Operand()), p.OperandsIn("[", "]")...)
	}
	place()
	p.Expect(",")
	place()
	p.Expect(",")
	operands = append(operands, p.Operand())
	p.Expect(",")
	place()
	for p.Accept(",") {
		operands = append(operands, p.Operand())
	}
	p.AttrDict(s)
	bufferTypes := p.ColonTypes()
	if len(bufferTypes) != len(buffers) {
		p.FailAt(s.Pos, "expected the types of the source, the target and the tag")
	}
	for i, operand := range operands {
		t := ir.Index
		if len(buffers) > 0 && i == buffers[0] {
			t, buffers, bufferTypes = bufferTypes[0], buffers[1:], bufferTypes[1:]
		}
		s.AddOperands(p.Resolve(operand, t))
	}
}

func printDMAStart(p *asm.Printer, op *ir.Op) {
	var types []*ir.Type
	p.Text(" ")
	for i, operands := 0, op.Operands(); i < len(operands); i++ {
		p.Comma(i).Value(operands[i])
		if t := operands[i].Type(); t.IsMemRef() {
			p.Text("[").Values(operands[i+1 : i+1+t.Rank()]).Text("]")
			types, i = append(types, t), i+t.Rank()
		}
	}
	p.AttrDict(op).Text(" : ").Types(types)
}
