package gpu

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// parseAsync reads `async [%a, %b]`, either half of which may be missing.
func parseAsync(p *asm.Parser) (token []*ir.Type, dependencies []asm.Operand) {
	if p.Accept("async") {
		token = []*ir.Type{TokenType()}
	}
	if p.At("[") {
		dependencies = p.OperandsIn("[", "]")
	}
	return token, dependencies
}

func printAsync(p *asm.Printer, async bool, dependencies []*ir.Value) {
	open := "["
	if async {
		p.Text("async")
		open = " ["
	}
	if len(dependencies) > 0 {
		p.Text(open).Values(dependencies).Text("]")
	}
}

func asyncDirective() asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) { args[0].Types, args[1].Operands = parseAsync(p) },
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			printAsync(p, len(args[0].Types) > 0, args[1].Values)
		},
	}
}

func parseHandler(p *asm.Parser, args []*asm.Slot) {
	args[0].Attr = selectFirst()
	if p.Accept("<") {
		args[0].Attr = p.Attr()
		p.Expect(">")
	}
}

func printHandler(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
	if handler := args[0].Attr; handler != nil && handler != selectFirst() {
		p.Text("<").Attr(handler).Text(">")
	}
}

func parseReduction(p *asm.Parser, args []*asm.Slot) {
	if p.PeekKeyword() != "" {
		args[0].Attr = p.AttrBody(reductionAttr)
	}
}

func printReduction(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
	if args[0].Attr != nil {
		p.AttrBody(args[0].Attr)
	}
}

// parseAttributions reads `workgroup(...) private(...)`, and returns the arguments.
func parseAttributions(p *asm.Parser, s *asm.OpState) (args []asm.Argument) {
	parse := func(keyword, listName string) {
		if !p.Accept(keyword) {
			return
		}
		var dicts []*ir.Attr
		p.List("(", ")", func() {
			arg := p.TypedArgument()
			args, dicts = append(args, arg), append(dicts, arg.Attrs)
		})
		s.SetAttr(listName, dialect.DictList(dicts))
	}
	parse("workgroup", workgroupAttrsName)
	s.SetAttr(workgroupCountName, ir.I64Attr(int64(len(args))))
	parse("private", privateAttrsName)
	return args
}

func printAttributions(p *asm.Printer, op *ir.Op) {
	print := func(open string, args []*ir.Value, dicts *ir.Attr) {
		if len(args) == 0 {
			return
		}
		p.Text(open)
		for i, arg := range args {
			p.Comma(i).Value(arg).Text(" : ").Type(arg.Type())
			if i < dicts.Len() {
				p.OptionalDict(dicts.At(i))
			}
		}
		p.Text(")")
	}
	workgroup, private := Attributions(op)
	print(" workgroup(", workgroup, op.Attr(workgroupAttrsName))
	print(" private(", private, op.Attr(privateAttrsName))
}

func parseFunc(p *asm.Parser, s *asm.OpState) {
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	at, signature := p.Pos(), p.Signature(false)
	args := signature.EntryArgs()
	if len(args) != len(signature.Args) {
		p.FailAt(at, "the arguments of a gpu.func need names, as in (%%x: f32)")
	}
	s.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(signature.Inputs(), signature.Results)))
	signature.SetAttrs(s)
	args = append(slices.Clip(args), parseAttributions(p, s)...)
	if p.Accept("kernel") {
		s.SetAttr(KernelName, ir.Unit)
	}
	p.AttrDictWithKeyword(s)
	s.AddRegion(p.Region(args...))
}

func printFunc(p *asm.Printer, op *ir.Op) {
	t := dialect.Signature(op)
	p.Text(" ").SymbolName(op.SymbolName()).Signature(op, t.Inputs(), t.Results(), false)
	printAttributions(p, op)
	if IsKernel(op) {
		p.Text(" kernel")
	}
	p.AttrDictWithKeyword(op, ir.SymName, dialect.FunctionType, dialect.ArgAttrs, dialect.ResAttrs,
		KernelName, workgroupCountName, workgroupAttrsName, privateAttrsName)
	p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
}

// parseTriple reads `(a, b, c)`.
func parseTriple[T any](p *asm.Parser, parse func() T) []T {
	var items []T
	at := p.Pos()
	p.List("(", ")", func() { items = append(items, parse()) })
	if len(items) != 3 {
		p.FailAt(at, "expected three items, for x, y and z, but found %d", len(items))
	}
	return items
}

// level is `(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)` in a gpu.launch.
type level struct {
	ids, dims []asm.Argument
	sizes     []asm.Operand
}

func parseLevel(p *asm.Parser, keyword string) (l level) {
	p.Expect(keyword)
	l.ids = parseTriple(p, func() asm.Argument { return p.Argument(ir.Index) })
	p.Expect("in")
	l.sizes = parseTriple(p, func() asm.Operand {
		l.dims = append(l.dims, p.Argument(ir.Index))
		p.Expect("=")
		return p.Operand()
	})
	return l
}

func printLevel(p *asm.Printer, keyword string, ids, dims, sizes Dim3) {
	p.Text(keyword).Text("(").Values(ids[:]).Text(") in ").Assignments(dims[:], sizes[:])
}

// addSizes adds the nine groups of sizes, of which the last three may be empty.
func addSizes(p *asm.Parser, s *asm.OpState, t *ir.Type, grid, block, cluster []asm.Operand) {
	for _, size := range slices.Concat(grid, block, cluster) {
		s.AddOperands(p.Resolve(size, t))
	}
	for range 3 - len(cluster) {
		s.AddOperands()
	}
}

func parseSharedSize(p *asm.Parser, s *asm.OpState) {
	if p.Accept("dynamic_shared_memory_size") {
		s.AddOperands(p.Resolve(p.Operand(), ir.I32))
	} else {
		s.AddOperands()
	}
}

func printSharedSize(p *asm.Printer, size *ir.Value) {
	if size != nil {
		p.Text(" dynamic_shared_memory_size ").Value(size)
	}
}

func parseLaunchStart(p *asm.Parser, s *asm.OpState) {
	token, dependencies := parseAsync(p)
	if len(token) > s.NumNamed {
		p.FailAt(s.Pos, "an async launch yields a token, which needs a name")
	}
	s.AddResults(token...)
	s.AddOperands(p.ResolveAll(dependencies, TokenType())...)
}

var outlinedNames = [...]string{"module", "function"}

func parseLaunch(p *asm.Parser, s *asm.OpState) {
	parseLaunchStart(p, s)
	var cluster level
	if p.At("clusters") {
		cluster = parseLevel(p, "clusters")
	}
	grid, block := parseLevel(p, "blocks"), parseLevel(p, "threads")
	addSizes(p, s, ir.Index, grid.sizes, block.sizes, cluster.sizes)
	parseSharedSize(p, s)
	for _, name := range outlinedNames {
		if p.Accept(name) {
			p.Expect("(")
			s.SetAttr(name, ir.SymbolRef(p.SymbolName()))
			p.Expect(")")
		}
	}
	s.AddRegion(p.Region(slices.Concat(grid.ids, block.ids, grid.dims, block.dims, cluster.ids, cluster.dims, parseAttributions(p, s))...))
	p.AttrDict(s)
}

func printLaunch(p *asm.Printer, op *ir.Op) {
	l, c := LaunchOp{op}, ConfigOf(op)
	if c.Async || len(c.Dependencies) > 0 {
		printAsync(p.Text(" "), c.Async, c.Dependencies)
	}
	if c.Cluster[X] != nil {
		printLevel(p, " clusters", l.query(4), l.query(5), c.Cluster)
	}
	printLevel(p, " blocks", l.BlockIDs(), l.GridDims(), c.Grid)
	printLevel(p, " threads", l.ThreadIDs(), l.BlockDims(), c.Block)
	printSharedSize(p, c.SharedBytes)
	for _, name := range outlinedNames {
		if ref := op.Attr(name); ref != nil {
			p.Text(" ").Text(name).Text("(").Attr(ref).Text(")")
		}
	}
	printAttributions(p, op)
	p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
	p.AttrDict(op, ir.OperandSegmentSizes, workgroupCountName, workgroupAttrsName, privateAttrsName, "module", "function")
}

func parseTypedOperand(p *asm.Parser) *ir.Value { return p.Resolve(p.Operand(), p.ColonType()) }

func parseLaunchFunc(p *asm.Parser, s *asm.OpState) {
	parseLaunchStart(p, s)
	var stream, args []*ir.Value
	if p.Accept("<") {
		stream = append(stream, parseTypedOperand(p))
		p.Expect(">")
	}
	s.SetAttr("kernel", p.AttrAs(dialect.SymbolRef))
	parseSizes := func(keyword string) []asm.Operand {
		p.Expect(keyword, "in")
		return parseTriple(p, p.Operand)
	}
	var cluster []asm.Operand
	if p.At("clusters") {
		cluster = parseSizes("clusters")
	}
	grid, block, t := parseSizes("blocks"), parseSizes("threads"), ir.Index
	if p.Accept(":") {
		t = p.Type()
	}
	addSizes(p, s, t, grid, block, cluster)
	parseSharedSize(p, s)
	if p.Accept("args") {
		p.List("(", ")", func() { args = append(args, parseTypedOperand(p)) })
	}
	s.AddOperands(args...)
	s.AddOperands(stream...)
	p.AttrDict(s)
}

// printLaunchFunc writes a space for each clause that is left out, as MLIR does.
func printLaunchFunc(p *asm.Printer, op *ir.Op) {
	l, c := LaunchFuncOp{op}, ConfigOf(op)
	printAsync(p.Text(" "), c.Async, c.Dependencies)
	if stream := l.Stream(); stream != nil {
		p.Text("<").Value(stream).Text(" : ").Type(stream.Type()).Text(">")
	}
	p.Text(" ").Attr(l.Kernel())
	if c.Cluster[X] != nil {
		p.Text(" clusters in (").Values(c.Cluster[:]).Text(")")
	}
	p.Text(" blocks in (").Values(c.Grid[:]).Text(") threads in (").Values(c.Block[:]).Text(") ")
	if t := c.Grid[X].Type(); t != ir.Index {
		p.Text(": ").Type(t)
	}
	printSharedSize(p, c.SharedBytes)
	p.Text(" ")
	if args := l.Args(); len(args) > 0 {
		p.Text("args(")
		for i, arg := range args {
			p.Comma(i).Value(arg).Text(" : ").Type(arg.Type())
		}
		p.Text(")")
	}
	p.AttrDict(op, ir.OperandSegmentSizes, "kernel")
}

func parseWarp(p *asm.Parser, s *asm.OpState) {
	p.Expect("(")
	s.AddOperands(p.Resolve(p.Operand(), ir.Index))
	p.Expect(")", "[")
	s.SetAttr("warp_size", ir.I64Attr(p.Int()))
	p.Expect("]")
	if p.Accept("args") {
		p.Expect("(")
		s.AddOperands(p.ResolveEach(p.Operands(), p.ColonTypes())...)
		p.Expect(")")
	}
	s.AddResults(p.OptionalArrowTypes()...)
	s.AddRegion(p.Body())
	p.AttrDict(s)
}

func printWarp(p *asm.Printer, op *ir.Op) {
	p.Text("(").Value(op.Operand(0)).Text(")[").Int(op.Attr("warp_size").Int()).Text("]")
	if args := op.Group("args"); len(args) > 0 {
		p.Text(" args(").Values(args).Text(" : ").TypesOf(args).Text(")")
	}
	if op.NumResults() > 0 {
		p.Text(" -> (").Types(op.ResultTypes()).Text(")")
	}
	p.Text(" ").Region(op.Region(0), asm.HideImplicit).AttrDict(op, "warp_size")
}
