// Package asm reads and writes MLIR's text, in custom and generic form.
//
// An op, a type or an attribute gets its custom syntax from the Format of its definition,
// from hooks in its Syntax ([OpSyntax], [TermSyntax]), or from both.
//
// # Formats of ops
//
// A format is MLIR's assemblyFormat with single quotes in place of backticks:
//
//	"$memref '[' $indices ']' attr-dict ':' type($memref)"
//
// Its elements are:
//
//	'to' '(' '->'               a keyword or punctuation
//	'' ' ' '\n'                 no space here; one space; a new line
//	$name                       a group of operands, an attribute, a region or a successor
//	operands regions successors all of them
//	type($x) type(results)      the types of a group, of all operands or of all results
//	functional-type($x, $y)     (types of x) -> types of y
//	qualified($a)               an attribute, or a type(...), with its dialect's name
//	attr-dict                   the attributes that are written nowhere else, if there are any
//	attr-dict-with-keyword      the same, after the word "attributes"
//	custom<Name>($x, type($x))  a [Directive]; ref(...) passes what was read earlier
//	('to' $x^)?                 a group that is written if its anchor, marked ^, is present
//	('to' $x^):('none')?        the same, with elements to write otherwise
//	oilist('a' $x | 'b' $y)     optional clauses, read in any order
//
// A space is written before each element, except around brackets and before commas as in MLIR.
// An anchor is present if it has a value, a type, a block, or an attribute other than its default.
// A unit attribute that anchors a group is not written: the group stands for it.
//
// A type may be left out of a format if it follows from TypeRule.Exactly, from TypeFrom
// (in either direction, unless it has Derive), from the traits SameType and SameOperandTypes,
// or from InferTypes. A type whose rule has a Name is written without that name, as <...>.
//
// An attribute is written as its [ir.AttrRule] says:
//
//	SymbolName                  @name
//	Enum                        the name of the case; in quotes if some case is not a keyword
//	Name                        without #dialect.name, which is still accepted
//	Type, for a number          without its type
//	Kind DenseArrayKind         [1, 2]
//	Kind StringAttrKind         "text", reading no type after it
//	anything else               in full
//
// Segment sizes are worked out when reading and left out when writing, as are defaults.
// A region gets its op's ImplicitTerminator, which is not written if it has no operands or attributes.
// An op with the trait SingleBlock gets a block for an empty region.
//
// A group of operands that has Segments needs a directive, which finds their sizes in [Slot.Attr].
// One directive is built in: custom<DynamicIndexList>($values, $constants) is [%a, 4].
//
// # Formats of types and attributes
//
// The format of an [ir.TermDef] is what follows its name. It has literals, spaces, optional
// groups, custom, ref and qualified as above, and:
//
//	$name            a parameter; a variadic one is a list with commas
//	params           all parameters, with commas
//	struct($a, $b)   a = ..., b = ..., in any order, without those absent or at their default
//	struct(params)   the same for all
//
// Parameters are written as attributes are, but that a dense array has no brackets,
// and an affine map is just (d0) -> (d0).
// Whether the whole is #gpu.object<...> or #gpu<dim x> follows from its text, as in MLIR.
//
// # Hooks
//
// A hook that reads is given a [Parser], whose methods either succeed or end the whole parse
// with an error at the right place, so a hook checks no errors. A hook that writes is given
// a [Printer], whose methods chain. It starts right after the name, so mostly with a space.
//
//	Syntax: &asm.OpSyntax{
//		Parse: func(p *asm.Parser, s *asm.OpState) {
//			value := p.Operand()
//			p.AttrDict(s)
//			t := p.ColonType()
//			s.AddOperands(p.Resolve(value, t))
//			s.AddResults(t)
//		},
//		Print: func(p *asm.Printer, op *ir.Op) {
//			p.Text(" ").Value(op.Operand(0)).AttrDict(op).Text(" : ").Type(op.Type())
//		},
//	}
//
// Hooks run in parallel, and must keep neither the parser, the printer, the state nor the slots.
// Formats are compiled when first used; a dialect's test should call [CheckFormats].
package asm
