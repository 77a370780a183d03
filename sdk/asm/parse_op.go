package asm

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A frame is the memory for reading one op, which the next at its depth reuses.
type frame struct {
	OpState
	names []resultName
	slots []Slot
	args  []*Slot

	// Only the generic form of an op of an unknown dialect has properties that are not among Attrs.
	properties *ir.Attr
}

type resultName struct {
	name  string
	pos   Pos
	count int
}

// frame returns that of the innermost op being read.
func (p *Parser) frame() *frame { return p.frames[p.openOps-1] }

func (p *Parser) openFrame() *frame {
	if p.openOps == len(p.frames) {
		p.frames = append(p.frames, new(frame))
	}
	p.openOps++
	f := p.frame()
	f.NumNamed, f.properties = 0, nil
	f.names, f.groupSizes = f.names[:0], f.groupSizes[:0]
	f.Operands, f.Results, f.Attrs = f.Operands[:0], f.Results[:0], f.Attrs[:0]
	f.Regions, f.Successors = f.Regions[:0], f.Successors[:0]
	return f
}

func (p *Parser) atOp() bool {
	c := p.peek()
	return c == '%' || c == '"' || is(c, letter)
}

// ops reads as many ops as follow into a block. A list of symbols may be read in parallel.
func (p *Parser) ops(block *ir.Block, holdsSymbols bool) {
	for ahead := p.planAhead(holdsSymbols); p.atOp(); {
		if !ahead.read(p, block) {
			block.Append(p.operation())
		}
	}
}

func (p *Parser) operation() *ir.Op {
	f, start := p.openFrame(), p.Pos()
	if p.peek() == '%' {
		p.resultNames(f)
	}
	op := p.unnamedOperation(f)
	if len(f.names) > 0 && f.NumNamed != op.NumResults() {
		p.FailAt(start, "'%s' has %d result(s), but %d are named", op.Name(), op.NumResults(), f.NumNamed)
	}
	next := 0
	for _, n := range f.names {
		p.define(n.name, n.pos, op.Result(next), n.count)
		next += n.count
	}
	p.openOps--
	return op
}

func (p *Parser) resultNames(f *frame) {
	for more := true; more; more = p.accept(',') {
		if p.peek() != '%' {
			p.missing("a result's name")
		}
		n := resultName{pos: p.Pos(), name: p.readPrefixedName(), count: 1}
		if p.accept(':') {
			if n.count = p.count("a number of results"); n.count == 0 {
				p.FailAt(n.pos, "%s must name at least one result", n.name)
			}
		}
		f.names = append(f.names, n)
		f.NumNamed += n.count
	}
	p.expect('=')
}

// GenericOp reads one op in generic form, with no names for its results. It is in no block.
func (p *Parser) GenericOp() *ir.Op {
	if p.peek() != '"' {
		p.unexpected("an op in generic form")
	}
	op := p.unnamedOperation(p.openFrame())
	p.openOps--
	return op
}

func (p *Parser) unnamedOperation(f *frame) *ir.Op {
	f.Pos = p.Pos()
	f.Loc = p.Loc(f.Pos)
	switch c := p.peek(); {
	case c == '"':
		p.genericForm(f)
	case is(c, letter):
		p.customForm(f)
	default:
		p.missing("an op's name")
	}
	op := f.build()
	if loc := p.trailingLoc(); loc != nil {
		p.applyLoc(loc, op.SetLoc)
	}
	return op
}

func (f *frame) build() *ir.Op {
	props, discardable := f.Def.SplitAttrs(f.Attrs)
	if f.properties != nil {
		props = f.properties
	}
	op := ir.NewOp(f.Def, f.Loc, props, f.Operands, f.Results)
	if discardable != nil {
		op.SetDiscardable(discardable)
	}
	for _, r := range f.Regions {
		op.AddRegion(r)
	}
	for _, b := range f.Successors {
		op.AddSuccessor(b)
	}
	return op
}

func (p *Parser) customForm(f *frame) {
	name := p.Keyword()
	if f.Def = p.context.RegisteredOp(ir.OpName(name)); f.Def == nil && !strings.Contains(name, ".") {
		f.Def = p.context.RegisteredOp(ir.OpName(p.defaultDialect + "." + name))
	}
	if f.Def == nil {
		p.FailAt(f.Pos, "%s", p.unknownOp(ir.OpName(name), true))
	}
	outer := p.defaultDialect
	p.defaultDialect = f.Def.DefaultDialect
	switch syntax := syntaxOf(f.Def); {
	case syntax.err != nil:
		p.check(f.Pos, syntax.err)
	case syntax.Parse != nil:
		syntax.Parse(p, &f.OpState)
		p.checkAttrsDistinct(f)
	case syntax.format != nil:
		syntax.format.parse(p, f)
	default:
		p.FailAt(f.Pos, "'%s' has no custom form; write it in generic form, with its name in quotes", name)
	}
	p.defaultDialect = outer

	f.addSegmentSizes()
	for i := len(f.Regions); i < len(f.Def.Regions) && !f.Def.Regions[i].Variadic; i++ {
		f.AddRegion(nil)
	}
}

func (f *frame) addSegmentSizes() {
	if f.Def.HasOperandSegments() && len(f.groupSizes) == len(f.Def.Operands) && f.Attr(ir.OperandSegmentSizes) == nil {
		f.SetAttr(ir.OperandSegmentSizes, ir.DenseArray(ir.I32, f.groupSizes...))
	}
}

func (p *Parser) checkAttrsDistinct(f *frame) {
	if name, found := repeatedName(f.Attrs); found {
		p.FailAt(f.Pos, "'%s' is given the attribute '%s' twice", f.Def.Name, name)
	}
}

func repeatedName(attrs []ir.NamedAttr) (string, bool) {
	if len(attrs) < 2 {
		return "", false
	}
	names := make([]string, 0, 16)
	for _, a := range attrs {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return names[i], true
		}
	}
	return "", false
}

// unknownOp explains why an op cannot be read, and the way round.
func (p *Parser) unknownOp(name ir.OpName, custom bool) string {
	message := "unknown op '" + string(name) + "'"
	d := p.context.Dialect(name.Dialect())
	switch {
	case name.Dialect() == "spv":
		return message + renameHint
	case !strings.Contains(string(name), ".") && custom:
		return message + "; a name needs its dialect's prefix here, as in 'func.return'"
	case d != nil && !d.Partial:
		return message + ": the dialect '" + d.Name + "' has no such op here; if MLIR does, lower it first with an mlir-opt step in the pipeline's manifest"
	case custom:
		return message + "; write it in generic form (mlir-opt --mlir-print-op-generic) and pass --allow-unregistered-dialect, " +
			"lower it first with an mlir-opt step in the pipeline's manifest, or load its dialect with --plugin"
	}
	return message + "; pass --allow-unregistered-dialect to keep it as it is, or load its dialect with --plugin"
}

const renameHint = "; the prefix 'spv.' is now 'spirv.', so rename it"

func (p *Parser) genericForm(f *frame) {
	name := ir.OpName(p.Quoted())
	if name == "" || strings.IndexByte(string(name), 0) >= 0 {
		p.FailAt(f.Pos, "an op's name may not be empty or hold a null byte")
	}
	if f.Def = p.context.OpDef(name); !f.Def.Registered() && !p.context.AllowUnregistered {
		p.FailAt(f.Pos, "%s", p.unknownOp(name, false))
	}
	f.resetSlots(1)
	operands := &f.slots[0]
	p.expect('(')
	operands.Operands = p.appendOperands(operands.Operands)
	p.expect(')')
	if p.accept('[') {
		p.CommaList(func() { f.AddSuccessor(p.Successor()) })
		p.expect(']')
	}
	var properties *ir.Attr
	if p.accept('<') {
		properties = p.Attr()
		p.expect('>')
	}
	if p.accept('(') {
		p.CommaList(func() { f.AddRegion(p.Region()) })
		p.expect(')')
	}
	p.AttrDict(&f.OpState)
	p.setProperties(f, properties)
	p.expect(':')
	at, t := p.Pos(), p.FunctionType()
	if len(t.Inputs()) != len(operands.Operands) {
		p.FailAt(at, "there are %d operand(s), but %d type(s) for them", len(operands.Operands), len(t.Inputs()))
	}
	f.Operands = p.appendResolved(f.Operands, operands.Operands, t.Inputs())
	f.AddResults(t.Results()...)
}

func (p *Parser) setProperties(f *frame, properties *ir.Attr) {
	if !f.Def.Registered() {
		f.properties = properties
		return
	}
	if properties != nil && properties.Kind() != ir.DictAttrKind {
		p.FailAt(f.Pos, "the properties of '%s' must be a dictionary", f.Def.Name)
	}
	for name, value := range properties.Entries() {
		if name = f.Def.CurrentAttrName(name); f.Def.IsInherent(name) { // MLIR drops the others too
			f.SetAttr(name, value)
		}
	}
}

// AttrDict reads a dictionary into an op's attributes, if one comes next.
func (p *Parser) AttrDict(s *OpState) {
	if p.atBrace() {
		from := len(s.Attrs)
		s.Attrs = p.appendEntries(s.Attrs)
		for i := from; i < len(s.Attrs); i++ {
			s.Attrs[i].Name = s.Def.CurrentAttrName(s.Attrs[i].Name)
		}
	}
}

// AttrDictWithKeyword reads "attributes" and a dictionary, if they come next.
func (p *Parser) AttrDictWithKeyword(s *OpState) {
	if p.Accept("attributes") {
		if !p.atBrace() {
			p.missing("'{'")
		}
		p.AttrDict(s)
	}
}

// Region reads a region, whose entry block has the given arguments if there are any.
func (p *Parser) Region(args ...Argument) *ir.Region {
	if p.relay != nil {
		return p.relay.Region(p, args)
	}
	p.expect('{')
	region := new(ir.Region)
	if len(args) == 0 && p.accept('}') {
		return region
	}
	p.enter()
	outerBlocks, outerValues := p.blocks, len(p.values.entries)
	p.blocks = blockScope{}
	if p.peek() != '^' {
		entry := region.AddBlock(ir.Loc{})
		for i := range args {
			if use, used := p.forward[valueKey{name: args[i].Name.name}]; used {
				p.failWithNote(args[i].Name.Pos, args[i].Name.name+" is used before the region that defines it", use.pos, "it was used here")
			}
			p.addArgument(entry, &args[i])
		}
		p.blockBody(entry)
	} else if len(args) > 0 {
		p.Failf("the entry block's arguments were named before the region, so it may not have a label")
	}
	for !p.accept('}') {
		p.labelledBlock(region)
	}
	p.checkBlocksDefined()
	p.blocks = outerBlocks
	p.values.popTo(outerValues)
	p.leave()
	return region
}

// Body is [Parser.Region], but makes sure of a block, and of the op's implicit terminator if it has one.
func (p *Parser) Body(args ...Argument) *ir.Region {
	region, f := p.Region(args...), p.frame()
	if region.IsEmpty() {
		region.AddBlock(f.Loc)
	}
	if name := f.Def.ImplicitTerminator; name != "" && !region.Last().Last().Has(ir.Terminator) {
		b := ir.NewBuilder(p.context).AtEnd(region.Last())
		b.Loc = f.Loc
		b.Op(name)
	}
	return region
}

func (p *Parser) labelledBlock(region *ir.Region) {
	at, l := p.Pos(), p.label()
	if l.defined {
		p.FailAt(at, "this region already has a block with this label")
	}
	l.defined = true
	p.blocks.undefined--
	region.Insert(l.block, nil)
	if p.peek() == '(' {
		p.List("(", ")", func() {
			arg := Argument{Name: p.argumentName(), Type: p.ColonType(), loc: p.trailingLoc()}
			p.addArgument(l.block, &arg)
		})
	}
	p.expect(':')
	p.blockBody(l.block)
}

func (p *Parser) blockBody(block *ir.Block) {
	p.ops(block, p.frame().Def.Traits&ir.SymbolTable != 0)
	if c := p.peek(); c != '}' && c != '^' {
		p.missing("an op or '}'")
	}
}

func (p *Parser) addArgument(block *ir.Block, arg *Argument) {
	if arg.Name.name == "" {
		block.AddArg(arg.Type, p.frame().Loc)
		return
	}
	v := block.AddArg(arg.Type, p.Loc(arg.Name.Pos))
	if arg.loc != nil {
		p.applyLoc(arg.loc, v.SetLoc)
	}
	p.define(arg.Name.name, arg.Name.Pos, v, 1)
}

func (p *Parser) argumentName() Operand {
	name := p.Operand()
	if p.byteAt(int(name.Pos)+len(name.name)) == '#' {
		p.FailAt(name.Pos, "the name of an argument may not have a result's number")
	}
	return name
}

// Argument reads the name of an entry block's argument, which is given type t, and its location if it has one.
func (p *Parser) Argument(t *ir.Type) Argument {
	return Argument{Name: p.argumentName(), Type: t, loc: p.trailingLoc()}
}

// TypedArgument reads %name: type, and then attributes and a location if it has them.
func (p *Parser) TypedArgument() Argument {
	return Argument{Name: p.argumentName(), Type: p.ColonType(), Attrs: p.OptionalDict(), loc: p.trailingLoc()}
}

// Assignments reads (%argument = %operand, ...). The caller gives the arguments their types.
func (p *Parser) Assignments() (args []Argument, operands []Operand) {
	p.List("(", ")", func() {
		args = append(args, p.Argument(nil))
		p.expect('=')
		operands = append(operands, p.Operand())
	})
	return args, operands
}
