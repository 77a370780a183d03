package asm

import (
	"io"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// This file fixes the API ahead of its implementation.

const pending = "asm: not implemented yet"

type ParseOptions struct {
	Name             string // of the file, for locations
	FirstLine        int    // the number of the text's first line, if not 1
	NoImplicitModule bool
}
type PrintOptions struct{ Generic, DebugInfo, LocalScope bool }

func Parse(c *ir.Context, text string, options ParseOptions) (*ir.Op, error) { panic(pending) } // does not verify
func ParseType(c *ir.Context, text string) (*ir.Type, error)                 { panic(pending) }
func ParseAttr(c *ir.Context, text string) (*ir.Attr, error)                 { panic(pending) }
func Print(w io.Writer, op *ir.Op, options PrintOptions) error               { panic(pending) } // op must be valid unless Generic
func String(op *ir.Op) string                                                { panic(pending) }
func Describe(c *ir.Context, t *ir.Type, a *ir.Attr) string                  { panic(pending) } // for ir.Context.Describe
func CheckFormats(c *ir.Context, d *ir.Dialect) error                        { panic(pending) }

// Renderer writes diagnostics with their source line and a caret.
type Renderer struct {
	Source func(file string) (text string, ok bool) // the whole file
	Color  bool
}

func (r Renderer) Render(w io.Writer, d *ir.Diagnostic) error { panic(pending) }

type Parser struct{}

func (p *Parser) Context() *ir.Context                      { panic(pending) }
func (p *Parser) Pos() Pos                                  { panic(pending) } // of the next token
func (p *Parser) Loc(at Pos) ir.Loc                         { panic(pending) }
func (p *Parser) Failf(format string, args ...any)          { panic(pending) } // at the next token; never returns
func (p *Parser) FailAt(at Pos, format string, args ...any) { panic(pending) }
func (p *Parser) At(token string) bool                      { panic(pending) } // keyword or punctuation; also "%", "@", "^", `"`
func (p *Parser) Accept(token string) bool                  { panic(pending) }
func (p *Parser) Expect(tokens ...string)                   { panic(pending) } // each in turn
func (p *Parser) PeekKeyword() string                       { panic(pending) } // "" if none
func (p *Parser) Keyword() string                           { panic(pending) }
func (p *Parser) KeywordOrString() string                   { panic(pending) }
func (p *Parser) Quoted() string                            { panic(pending) }
func (p *Parser) Int() int64                                { panic(pending) }
func (p *Parser) OptionalInt() (int64, bool)                { panic(pending) }
func (p *Parser) SymbolName() string                        { panic(pending) } // @name
func (p *Parser) Enum(e *ir.Enum) uint64                    { panic(pending) } // a keyword or a string; flags with separators
func (p *Parser) List(open, close string, each func())      { panic(pending) } // may be empty
func (p *Parser) CommaList(each func())                     { panic(pending) } // at least one

func (p *Parser) Type() *ir.Type                        { panic(pending) }
func (p *Parser) OptionalType() *ir.Type                { panic(pending) }
func (p *Parser) TypeAs(rule *ir.TypeRule) *ir.Type     { panic(pending) } // fails unless allowed; takes <...> for a Name
func (p *Parser) Types() []*ir.Type                     { panic(pending) } // a, b
func (p *Parser) TypesIn(open, close string) []*ir.Type { panic(pending) }
func (p *Parser) ColonType() *ir.Type                   { panic(pending) }
func (p *Parser) ColonTypes() []*ir.Type                { panic(pending) }
func (p *Parser) OptionalArrowTypes() []*ir.Type        { panic(pending) } // -> a, or -> (a, b)
func (p *Parser) FunctionType() *ir.Type                { panic(pending) }
func (p *Parser) Dimensions() []int64                   { panic(pending) } // 4x?x, each with its x
func (p *Parser) TypeBody(name string) *ir.Type         { panic(pending) } // what follows the name of a dialect type

func (p *Parser) Attr() *ir.Attr                    { panic(pending) }
func (p *Parser) OptionalAttr() *ir.Attr            { panic(pending) }
func (p *Parser) AttrOfType(t *ir.Type) *ir.Attr    { panic(pending) } // reads no ": type"
func (p *Parser) AttrAs(rule *ir.AttrRule) *ir.Attr { panic(pending) } // as a format does
func (p *Parser) AttrBody(name string) *ir.Attr     { panic(pending) } // what follows the name of a dialect attribute
func (p *Parser) OptionalDict() *ir.Attr            { panic(pending) }
func (p *Parser) AttrDict(s *OpState)               { panic(pending) } // optional
func (p *Parser) AttrDictWithKeyword(s *OpState)    { panic(pending) }

func (p *Parser) Operand() Operand                                             { panic(pending) } // test for one with At("%")
func (p *Parser) Operands() []Operand                                          { panic(pending) } // may be none
func (p *Parser) OperandsIn(open, close string) []Operand                      { panic(pending) }
func (p *Parser) Resolve(o Operand, t *ir.Type) *ir.Value                      { panic(pending) }
func (p *Parser) ResolveAll(operands []Operand, t *ir.Type) []*ir.Value        { panic(pending) }
func (p *Parser) ResolveEach(operands []Operand, types []*ir.Type) []*ir.Value { panic(pending) } // fails unless equally many
func (p *Parser) Argument(t *ir.Type) Argument                                 { panic(pending) } // %a, given type t
func (p *Parser) TypedArgument() Argument                                      { panic(pending) } // %a: type {attrs} loc(...)
func (p *Parser) Assignments() ([]Argument, []Operand)                         { panic(pending) } // (%a = %b, ...)
func (p *Parser) Region(args ...Argument) *ir.Region                           { panic(pending) } // test for one with At("{")
func (p *Parser) Body(args ...Argument) *ir.Region                             { panic(pending) } // Region, with a block and the op's ImplicitTerminator ensured
func (p *Parser) Successor() *ir.Block                                         { panic(pending) }
func (p *Parser) SuccessorAndOperands() (*ir.Block, []*ir.Value)               { panic(pending) } // ^a(%x : i32)
func (p *Parser) GenericOp() *ir.Op                                            { panic(pending) } // one op in generic form, in no block, without result names
func (p *Parser) DynamicIndexList(open, close string) ([]Operand, *ir.Attr)    { panic(pending) } // an array<i64> with ir.Dynamic
func (p *Parser) AffineMapOfOperands(open, close string) (*ir.Attr, []Operand) { panic(pending) } // [%i + symbol(%n)]
func (p *Parser) Visibility(s *OpState)                                        { panic(pending) } // optional; sets sym_visibility
func (p *Parser) Signature(allowVariadic bool) Signature                       { panic(pending) } // (args) -> results

func (sig Signature) Inputs() []*ir.Type    { panic(pending) }
func (sig Signature) SetAttrs(s *OpState)   { panic(pending) } // arg_attrs and res_attrs
func (sig Signature) EntryArgs() []Argument { panic(pending) } // Args if they have names, else nil

// FunctionSyntax is that of func.func.
func FunctionSyntax() *OpSyntax { return &OpSyntax{} }

type Printer struct{}

// RegionStyle says what to leave out of a region.
type RegionStyle uint8

const (
	HideEntryArgs  RegionStyle = 1 << iota
	HideTerminator             // always
	HideImplicit               // the op's ImplicitTerminator, if it has no operands or attributes
	ShowEmptyBlock
)

func (p *Printer) Context() *ir.Context                                          { panic(pending) }
func (p *Printer) Text(text string) *Printer                                     { panic(pending) }
func (p *Printer) Int(n int64) *Printer                                          { panic(pending) }
func (p *Printer) Quoted(text string) *Printer                                   { panic(pending) }
func (p *Printer) KeywordOrString(text string) *Printer                          { panic(pending) }
func (p *Printer) SymbolName(name string) *Printer                               { panic(pending) }
func (p *Printer) Newline() *Printer                                             { panic(pending) } // at the op's indent
func (p *Printer) Indent(levels int) *Printer                                    { panic(pending) } // may be negative
func (p *Printer) Comma(i int) *Printer                                          { panic(pending) } // ", " unless i is 0
func (p *Printer) Type(t *ir.Type) *Printer                                      { panic(pending) }
func (p *Printer) TypeBody(t *ir.Type) *Printer                                  { panic(pending) } // without !dialect.name
func (p *Printer) Types(types []*ir.Type) *Printer                               { panic(pending) }
func (p *Printer) TypesOf(values []*ir.Value) *Printer                           { panic(pending) }
func (p *Printer) OptionalArrowTypes(types []*ir.Type) *Printer                  { panic(pending) } // " -> ..."
func (p *Printer) FunctionType(inputs, results []*ir.Type) *Printer              { panic(pending) }
func (p *Printer) Dimensions(shape []int64) *Printer                             { panic(pending) } // each with its x
func (p *Printer) Attr(a *ir.Attr) *Printer                                      { panic(pending) }
func (p *Printer) AttrWithoutType(a *ir.Attr) *Printer                           { panic(pending) }
func (p *Printer) AttrAs(rule *ir.AttrRule, a *ir.Attr) *Printer                 { panic(pending) }
func (p *Printer) AttrBody(a *ir.Attr) *Printer                                  { panic(pending) }
func (p *Printer) OptionalDict(dict *ir.Attr, elided ...string) *Printer         { panic(pending) } // " {...}"
func (p *Printer) AttrDict(op *ir.Op, elided ...string) *Printer                 { panic(pending) } // " {...}"; elides only what is named
func (p *Printer) AttrDictWithKeyword(op *ir.Op, elided ...string) *Printer      { panic(pending) }
func (p *Printer) Value(v *ir.Value) *Printer                                    { panic(pending) }
func (p *Printer) Values(values []*ir.Value) *Printer                            { panic(pending) }
func (p *Printer) Argument(arg *ir.Value) *Printer                               { panic(pending) } // %a, and its location if those are shown
func (p *Printer) TypedArgument(arg *ir.Value, attrs *ir.Attr) *Printer          { panic(pending) }
func (p *Printer) Assignments(args, values []*ir.Value) *Printer                 { panic(pending) } // (%a = %b, ...)
func (p *Printer) Region(r *ir.Region, style RegionStyle) *Printer               { panic(pending) } // no space in front
func (p *Printer) Successor(b *ir.Block) *Printer                                { panic(pending) }
func (p *Printer) SuccessorAndOperands(b *ir.Block, values []*ir.Value) *Printer { panic(pending) }
func (p *Printer) GenericOp(op *ir.Op) *Printer                                  { panic(pending) } // without result names
func (p *Printer) DynamicIndexList(open, close string, values []*ir.Value, constants *ir.Attr) *Printer {
	panic(pending)
}
func (p *Printer) AffineMapOfOperands(m *ir.Attr, operands []*ir.Value) *Printer { panic(pending) } // no brackets
func (p *Printer) Visibility(op *ir.Op) *Printer                                 { panic(pending) } // "private " or nothing
func (p *Printer) Signature(fn *ir.Op, inputs, results []*ir.Type, variadic bool) *Printer {
	panic(pending)
} // names from fn's body, if it has one
