package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// parseAccess reads an optional ["Volatile|Aligned", 4].
func parseAccess(p *asm.Parser, s *asm.OpState, access, alignment string) {
	if !p.Accept("[") {
		return
	}
	flags := parseQuotedEnum[spec.MemoryAccess](p)
	if s.SetAttr(access, EnumAttr(flags)); flags&spec.MemoryAccessAligned != 0 {
		p.Expect(",")
		s.SetAttr(alignment, p.AttrOfType(ir.I32))
	}
	p.Expect("]")
}

func printAccess(p *asm.Printer, op *ir.Op, access, alignment string) {
	if flags := op.Properties().Get(access); flags != nil {
		if printQuotedEnum(p.Text(" ["), flags); op.Attr(alignment) != nil {
			p.Text(", ").Int(op.Attr(alignment).Int())
		}
		p.Text("]")
	}
}

// parsePointer reads a storage class and a pointer, and returns how to resolve it once the pointee is known.
func parsePointer(p *asm.Parser) func(pointee *ir.Type) *ir.Value {
	class, operand := parseQuotedEnum[spec.StorageClass](p), p.Operand()
	return func(pointee *ir.Type) *ir.Value { return p.Resolve(operand, PointerType(pointee, class)) }
}

func printPointer(p *asm.Printer, pointer *ir.Value) *asm.Printer {
	return p.Text(" ").Quoted(StorageClassOf(pointer.Type()).String()).Text(" ").Value(pointer)
}

func parseLoad(p *asm.Parser, s *asm.OpState) {
	pointer := parsePointer(p)
	parseAccess(p, s, "memory_access", "alignment")
	p.AttrDict(s)
	t := p.ColonType()
	s.AddOperands(pointer(t))
	s.AddResults(t)
}

func printLoad(p *asm.Printer, op *ir.Op) {
	printAccess(printPointer(p, op.Operand(0)), op, "memory_access", "alignment")
	p.OptionalDict(op.Discardable()).Text(" : ").Type(op.Type())
}

func parseStore(p *asm.Parser, s *asm.OpState) {
	pointer := parsePointer(p)
	p.Expect(",")
	value := p.Operand()
	parseAccess(p, s, "memory_access", "alignment")
	t := p.ColonType()
	s.AddOperands(pointer(t), p.Resolve(value, t))
	p.AttrDict(s)
}

func printStore(p *asm.Printer, op *ir.Op) {
	printAccess(printPointer(p, op.Operand(0)).Text(", ").Value(op.Operand(1)), op, "memory_access", "alignment")
	p.Text(" : ").Type(op.Operand(1).Type()).OptionalDict(op.Discardable())
}

func parseCopy(p *asm.Parser, s *asm.OpState) {
	target := parsePointer(p)
	p.Expect(",")
	source := parsePointer(p)
	if parseAccess(p, s, "memory_access", "alignment"); p.Accept(",") {
		parseAccess(p, s, "source_memory_access", "source_alignment")
	}
	p.AttrDict(s)
	t := p.ColonType()
	p.AttrDict(s)
	s.AddOperands(target(t), source(t))
}

// printCopy doubles some spaces, as MLIR does.
func printCopy(p *asm.Printer, op *ir.Op) {
	printPointer(p.Text(" "), op.Operand(0))
	printPointer(p.Text(", "), op.Operand(1))
	printAccess(p, op, "memory_access", "alignment")
	if p.Text(", "); op.Attr("source_memory_access") != nil {
		printAccess(p, op, "source_memory_access", "source_alignment")
	} else {
		printAccess(p, op, "memory_access", "alignment") // one set of operands stands for both
	}
	p.OptionalDict(op.Discardable()).Text(" : ").Type(Pointee(op.Operand(0).Type()))
}
