package spirv

import (
	"strconv"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func parseBranchConditional(p *asm.Parser, s *asm.OpState) {
	s.AddOperands(p.Resolve(p.Operand(), ir.I1))
	if p.At("[") {
		var weights []*ir.Attr
		p.List("[", "]", func() { weights = append(weights, p.AttrOfType(ir.I32)) })
		s.SetAttr("branch_weights", ir.ArrayAttr(weights...))
	}
	for range 2 {
		p.Expect(",")
		target, args := p.SuccessorAndOperands()
		s.AddSuccessor(target)
		s.AddOperands(args...)
	}
}

func printTargetOf(p *asm.Printer, branch *ir.Op, i int) {
	p.SuccessorAndOperands(branch.Successor(i), branch.SuccessorOperands(i))
}

func printBranchConditional(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0))
	if weights := op.Attr("branch_weights"); weights != nil {
		p.Text(" [").Int(weights.IntAt(0)).Text(", ").Int(weights.IntAt(1)).Text("]")
	}
	printTargetOf(p.Text(", "), op, 0)
	printTargetOf(p.Text(", "), op, 1)
}

func parseSwitch(p *asm.Parser, s *asm.OpState) {
	selector := p.Resolve(p.Operand(), p.ColonType())
	s.AddOperands(selector)
	p.Expect(",", "[", "default", ":")
	target, args := p.SuccessorAndOperands()
	s.AddSuccessor(target)
	s.AddOperands(args...)

	var literals, sizes []int64
	var caseArgs []*ir.Value
	for p.Accept(",") {
		literals = append(literals, p.AttrOfType(ir.I64).Int())
		p.Expect(":")
		target, args := p.SuccessorAndOperands()
		s.AddSuccessor(target)
		caseArgs, sizes = append(caseArgs, args...), append(sizes, int64(len(args)))
	}
	if p.Expect("]"); !isInteger(selector.Type()) {
		p.FailAt(s.Pos, "a switch selects on %s", integer.Summary)
	}
	s.AddOperands(caseArgs...)
	s.Attrs = append(s.Attrs, SwitchAttrs(selector.Type(), literals, sizes)...)
	p.AttrDict(s)
}

func printSwitch(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0)).Text(" : ").Type(op.Operand(0).Type()).Text(", [").Newline()
	printTargetOf(p.Text("  default: "), op, 0)
	literals := op.Attr("literals")
	for i := range literals.Len() {
		p.Text(",").Newline().Text("  ").Text(strconv.FormatUint(literals.At(i).Bits(), 10))
		printTargetOf(p.Text(": "), op, i+1)
	}
	if literals != nil {
		p.Newline()
	}
	p.Text("]").OptionalDict(op.Discardable())
}

// constructSyntax is that of a selection or a loop, whose control attribute has a name.
func constructSyntax[E spec.Value](control string) *asm.OpSyntax {
	return &asm.OpSyntax{
		Parse: func(p *asm.Parser, s *asm.OpState) {
			var flags E
			if p.Accept("control") {
				p.Expect("(")
				for more := true; more; more = p.Accept("|") {
					flags |= parseEnum[E](p)
				}
				p.Expect(")")
			}
			if s.SetAttr(control, EnumAttr(flags)); p.Accept("->") {
				s.AddResults(p.Types()...)
			}
			s.AddRegion(p.Region())
		},
		Print: func(p *asm.Printer, op *ir.Op) {
			if flags := dialect.EnumValue(op.Attr(control)); flags != 0 {
				p.Text(" control(").Text(E(0).Enum().Format(flags)).Text(")")
			}
			if op.NumResults() > 0 {
				p.Text(" -> ").Types(op.ResultTypes())
			}
			p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
		},
	}
}
