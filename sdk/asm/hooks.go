package asm

import "github.com/outpass-dev/outpass/sdk/ir"

// OpSyntax is the hand-written syntax of an op. Every field is optional.
type OpSyntax struct {
	// Parse and Print handle all that follows the op's name, in place of a Format.
	Parse func(p *Parser, s *OpState)
	Print func(p *Printer, op *ir.Op)
	// Directives are those that the Format names.
	Directives Directives
	// ArgName suggests a name for an argument of a block directly in the op, or "" for the usual one.
	ArgName func(op *ir.Op, arg *ir.Value) string
}

// TermSyntax is the hand-written syntax of a type or an attribute. Every field is optional.
type TermSyntax struct {
	// Parse and Print handle all that follows the name, in place of a Format.
	Parse func(p *Parser) (params []*ir.Attr)
	Print func(p *Printer, params []*ir.Attr)
	// Directives are those that the Format names.
	Directives Directives
	// Alias replaces the definition's Alias where the name depends on the parameters. It may return "".
	Alias func(params []*ir.Attr) string
}

// DialectSyntax is syntax that a whole dialect shares. Every field is optional.
type DialectSyntax struct {
	// ParseType and ParseAttr read what follows "!dialect." or "#dialect<" where it does not
	// begin with the name of a definition. They return nil, having read nothing, to decline.
	ParseType func(p *Parser) *ir.Type
	ParseAttr func(p *Parser) *ir.Attr
	// PrintType and PrintAttr may write that text in place of the name and the definition's
	// own syntax, and report whether they did.
	PrintType func(p *Printer, t *ir.Type) bool
	PrintAttr func(p *Printer, a *ir.Attr) bool
	// Directives may be named by any format of the dialect.
	Directives Directives
}

// IsSyntax implements [ir.Syntax].
func (*OpSyntax) IsSyntax() {}

// IsSyntax implements [ir.Syntax].
func (*TermSyntax) IsSyntax() {}

// IsSyntax implements [ir.Syntax].
func (*DialectSyntax) IsSyntax() {}

// Directives holds each Name of custom<Name>(...).
type Directives map[string]Directive

// A Directive is a hand-written part of a format. It gets one slot for each argument.
// Where it begins an optional group, the group is present if Parse reads anything.
type Directive struct {
	Parse func(p *Parser, args []*Slot)
	// Print is called after the space in front has been written. In a type or an attribute, op is nil.
	Print func(p *Printer, op *ir.Op, args []*Slot)
}

// A Slot holds one argument of a [Directive], in the field that suits it.
// Parse fills the slots, but for those of ref(...), which it may read.
type Slot struct {
	Operands []Operand    // $operands, when reading; Parse also sets the group's Segments attribute, in Attr
	Values   []*ir.Value  // $operands, when writing; their Segments attribute is in Attr
	Types    []*ir.Type   // type(...)
	Attr     *ir.Attr     // $attribute or $parameter, nil if absent; a variadic parameter is an array; attr-dict is a dictionary
	Regions  []*ir.Region // $region
	Blocks   []*ir.Block  // $successor
}

// OpState is what a hook has read of an op. Regions that it declares and the hook leaves out
// at the end are added empty.
type OpState struct {
	Def *ir.OpDef
	Pos Pos    // of the op's name
	Loc ir.Loc // the same
	// NumNamed counts the results that the text names in front of the "=".
	NumNamed int

	Operands   []*ir.Value
	Results    []*ir.Type
	Attrs      []ir.NamedAttr
	Regions    []*ir.Region
	Successors []*ir.Block

	groupSizes []int64
}

// AddOperands appends the next declared group of operands. If it is called once
// for each group, even an empty one, the op's segment sizes follow.
func (s *OpState) AddOperands(values ...*ir.Value) {
	s.Operands = append(s.Operands, values...)
	s.groupSizes = append(s.groupSizes, int64(len(values)))
}

// AddResults appends result types.
func (s *OpState) AddResults(types ...*ir.Type) { s.Results = append(s.Results, types...) }

// AddRegion appends a region, or an empty one if given nil.
func (s *OpState) AddRegion(r *ir.Region) { s.Regions = append(s.Regions, r) }

// AddSuccessor appends a successor.
func (s *OpState) AddSuccessor(b *ir.Block) { s.Successors = append(s.Successors, b) }

// SetAttr adds an attribute, unless the value is nil. Giving one name twice is an error in the input.
func (s *OpState) SetAttr(name string, value *ir.Attr) {
	if value != nil {
		s.Attrs = append(s.Attrs, ir.Named(name, value))
	}
}

// Attr returns an attribute that has been read, or nil.
func (s *OpState) Attr(name string) *ir.Attr {
	for _, a := range s.Attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}

// Pos is a place in the text being read.
type Pos int

// An Operand is the name of a value, such as %a or %a#1, before [Parser.Resolve] has given it a type.
type Operand struct {
	Pos    Pos
	name   string
	number int
}

// An Argument is an argument of an entry block that is written outside its region.
type Argument struct {
	Name  Operand
	Type  *ir.Type // the hook sets it where the text has none
	Attrs *ir.Attr // a dictionary, or nil
	loc   *writtenLoc
}

// Signature is the arguments and results of a function.
type Signature struct {
	Args        []Argument // without names in a declaration
	Variadic    bool
	Results     []*ir.Type
	ResultAttrs []*ir.Attr
}
