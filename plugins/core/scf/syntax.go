package scf

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// parseCarried reads "(%a = %b, ...) -> (types)", and adds the results.
func parseCarried(p *asm.Parser, s *asm.OpState) ([]asm.Argument, []*ir.Value) {
	args, inits := p.Assignments()
	s.AddResults(p.OptionalArrowTypes()...)
	return args, resolveCarried(p, s, args, inits, s.Results)
}

// resolveCarried gives each argument and its first value their type.
func resolveCarried(p *asm.Parser, s *asm.OpState, args []asm.Argument, inits []asm.Operand, types []*ir.Type) []*ir.Value {
	if len(args) != len(types) {
		p.FailAt(s.Pos, "'%s' carries %d values, but has %d types for them", s.Def.Name, len(args), len(types))
	}
	for i := range args {
		args[i].Type = types[i]
	}
	return p.ResolveEach(inits, types)
}

func parseFor(p *asm.Parser, s *asm.OpState) {
	if p.Accept("unsigned") {
		s.SetAttr(UnsignedName, ir.Unit)
	}
	induction := p.Argument(ir.Index)
	var bounds [3]asm.Operand
	for i, word := range [...]string{"=", "to", "step"} {
		p.Expect(word)
		bounds[i] = p.Operand()
	}
	var carried []asm.Argument
	var inits []*ir.Value
	if p.Accept("iter_args") {
		carried, inits = parseCarried(p, s)
	}
	if p.Accept(":") {
		induction.Type = p.Type()
	}
	for _, bound := range bounds {
		s.AddOperands(p.Resolve(bound, induction.Type))
	}
	s.AddOperands(inits...)
	s.AddRegion(p.Body(slices.Insert(carried, 0, induction)...))
	p.AttrDict(s)
}

func printFor(p *asm.Printer, op *ir.Op) {
	f := ForOp{op}
	if f.IsUnsigned() {
		p.Text(" unsigned")
	}
	p.Text(" ").Value(f.Induction()).Text(" = ").Value(f.Lower()).Text(" to ").Value(f.Upper()).Text(" step ").Value(f.Step())
	if op.NumResults() > 0 {
		p.Text(" iter_args").Assignments(f.IterArgs(), f.Inits()).Text(" -> (").TypesOf(f.IterArgs()).Text(")")
	}
	if t := f.Lower().Type(); t != ir.Index {
		p.Text("  : ").Type(t)
	}
	p.Text(" ").Region(op.Region(0), asm.YieldingStyle(op)).AttrDict(op, UnsignedName)
}

func parseIf(p *asm.Parser, s *asm.OpState) {
	s.AddOperands(p.Resolve(p.Operand(), ir.I1))
	s.AddResults(p.OptionalArrowTypes()...)
	s.AddRegion(p.Body())
	if p.Accept("else") {
		s.AddRegion(p.Body())
	}
	p.AttrDict(s)
}

func printIf(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0))
	if op.NumResults() > 0 {
		p.Text(" -> (").TypesOf(op.Results()).Text(")")
	}
	p.Text(" ").Region(op.Region(0), asm.YieldingStyle(op))
	if !op.Region(1).IsEmpty() {
		p.Text(" else ").Region(op.Region(1), asm.YieldingStyle(op))
	}
	p.AttrDict(op)
}

func parseWhile(p *asm.Parser, s *asm.OpState) {
	var args []asm.Argument
	var inits []asm.Operand
	if p.At("(") {
		args, inits = p.Assignments()
	}
	p.Expect(":")
	t := p.TypeAs(dialect.Function)
	s.AddOperands(resolveCarried(p, s, args, inits, t.Inputs())...)
	s.AddResults(t.Results()...)
	s.AddRegion(p.Region(args...))
	p.Expect("do")
	s.AddRegion(p.Region())
	p.AttrDictWithKeyword(s)
}

func printWhile(p *asm.Printer, op *ir.Op) {
	if op.NumOperands() > 0 {
		p.Text(" ").Assignments(op.Body().Args(), op.Operands())
	}
	p.Text(" : ").FunctionType(op.Body().ArgTypes(), op.ResultTypes())
	p.Text(" ").Region(op.Region(0), asm.HideEntryArgs).Text(" do ").Region(op.Region(1), 0).AttrDictWithKeyword(op)
}

func parseInductions(p *asm.Parser) (args []asm.Argument) {
	p.List("(", ")", func() { args = append(args, p.Argument(ir.Index)) })
	return args
}

func expectRank(p *asm.Parser, at asm.Pos, have, rank int) {
	if have != rank {
		p.FailAt(at, "expected %d values, one for each induction variable, but found %d", rank, have)
	}
}

func parseParallel(p *asm.Parser, s *asm.OpState) {
	inductions := parseInductions(p)
	for _, word := range [...]string{"=", "to", "step"} {
		p.Expect(word)
		at, bounds := p.Pos(), p.OperandsIn("(", ")")
		expectRank(p, at, len(bounds), len(inductions))
		s.AddOperands(p.ResolveAll(bounds, ir.Index)...)
	}
	var inits []asm.Operand
	if p.Accept("init") {
		inits = p.OperandsIn("(", ")")
	}
	s.AddResults(p.OptionalArrowTypes()...)
	s.AddOperands(resolveCarried(p, s, make([]asm.Argument, len(inits)), inits, s.Results)...)
	s.AddRegion(p.Body(inductions...))
	p.AttrDict(s)
}

func printParallel(p *asm.Printer, op *ir.Op) {
	loop := ParallelOp{op}
	p.Text(" (").Values(loop.Inductions()).Text(") = (").Values(loop.Lowers()).Text(") to (").Values(loop.Uppers())
	p.Text(") step (").Values(loop.Steps()).Text(")")
	if op.NumResults() > 0 {
		p.Text(" init (").Values(loop.Inits()).Text(")")
	}
	p.OptionalArrowTypes(op.ResultTypes()).Text(" ").Region(op.Region(0), asm.HideEntryArgs).AttrDict(op, ir.OperandSegmentSizes)
}

func parseReduce(p *asm.Parser, s *asm.OpState) {
	if p.Accept("(") {
		operands := p.Operands()
		s.AddOperands(p.ResolveEach(operands, p.ColonTypes())...)
		p.Expect(")")
	}
	if p.At("{") {
		p.CommaList(func() { s.AddRegion(p.Region()) })
	}
	p.AttrDict(s)
}

func printReduce(p *asm.Printer, op *ir.Op) {
	if operands := op.Operands(); len(operands) > 0 {
		p.Text("(").Values(operands).Text(" : ").TypesOf(operands).Text(")")
	}
	p.Text(" ")
	for i, region := range op.Regions() {
		p.Comma(i).Region(region, 0)
	}
	p.AttrDict(op)
}

func parseExecuteRegion(p *asm.Parser, s *asm.OpState) {
	s.AddResults(p.OptionalArrowTypes()...)
	if p.Accept(NoInlineName) {
		s.SetAttr(NoInlineName, ir.Unit)
	}
	s.AddRegion(p.Region())
	p.AttrDict(s)
}

func printExecuteRegion(p *asm.Printer, op *ir.Op) {
	p.OptionalArrowTypes(op.ResultTypes())
	if op.Attr(NoInlineName) != nil {
		p.Text(" no_inline")
	}
	p.Text(" ").Region(op.Region(0), asm.HideEntryArgs).AttrDict(op, NoInlineName)
}

func parseIndexSwitch(p *asm.Parser, s *asm.OpState) {
	s.AddOperands(p.Resolve(p.Operand(), ir.Index))
	p.AttrDict(s)
	if p.Accept("->") {
		s.AddResults(p.Types()...)
	}
	s.AddRegion(nil) // the default comes last in the text
	var cases []int64
	for p.Accept("case") {
		cases = append(cases, p.Int())
		s.AddRegion(p.Region())
	}
	s.SetAttr(CasesName, ir.DenseArray(ir.I64, cases...))
	p.Expect("default")
	s.Regions[0] = p.Body()
	// Only the default may leave out its terminator.
	block := s.Regions[0].Entry()
	if last := block.Last(); last == nil || last.Def().Registered() && !last.Has(ir.Terminator) {
		b := ir.NewBuilder(p.Context()).AtEnd(block)
		b.Loc = s.Loc
		b.Op(Yield)
	}
}

func printIndexSwitch(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0)).AttrDict(op, CasesName)
	if op.NumResults() > 0 {
		p.Text(" -> ").TypesOf(op.Results())
	}
	p.Text(" ")
	for i, value := range (IndexSwitchOp{op}).Cases() {
		p.Newline().Text("case ").Int(value).Text(" ").Region(op.Region(i+1), 0)
	}
	style := asm.HideEntryArgs
	if op.Body().Last().Discardable() == nil {
		style = asm.YieldingStyle(op)
	}
	p.Newline().Text("default ").Region(op.Region(0), style)
}
