package asm

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const moduleOp ir.OpName = "builtin.module"

// ParseOptions says where a text came from and how to read it.
type ParseOptions struct {
	// Name is that of the file, for locations.
	Name string
	// FirstLine is the number of the text's first line, if that is not 1.
	FirstLine int
	// NoImplicitModule demands exactly one op, and returns it whatever it is.
	NoImplicitModule bool
}

// Parser reads text for hooks. Its methods end the parse with an error where they cannot succeed.
// The strings that it returns may be parts of the text.
type Parser struct {
	*source
	text    string // whole, or less while a name with no body is read
	pos     int    // of the next token
	lastEnd int    // of the last token
	depth   int
	cursor  lineCursor

	values         valueTable
	forward        map[valueKey]forwardUse
	blocks         blockScope
	frames         []*frame // kept for reuse, by depth
	openOps        int
	defaultDialect string
	openTerms      [][2]string
	lateLocs       []lateLoc
	speculative    bool // it reads a part of the text ahead of its turn
	relay          Relay

	affineNames map[valueKey]*ir.AffineExpr
	seenTypes   [256]seenType
}

// source is what all parsers of one text share.
type source struct {
	context   *ir.Context
	whole     string
	fileName  *ir.Attr
	aliases   map[string]aliased // by their names with # or !
	distincts map[int64]*ir.Attr
}

func newParser(c *ir.Context, text string, options ParseOptions) *Parser {
	text = strings.TrimPrefix(text, "\ufeff")
	p := &Parser{source: &source{context: c, whole: text, fileName: ir.StringAttr(options.Name)},
		text: text, defaultDialect: "builtin", cursor: lineCursor{line: max(options.FirstLine, 1)}}
	p.advance(0)
	return p
}

// Open records that the body of a term that can refer to itself, such as a named struct, is being read,
// until the returned function is called.
func (p *Parser) Open(termName, identifier string) (done func()) {
	p.openTerms = append(p.openTerms, [2]string{termName, identifier})
	return func() { p.openTerms = p.openTerms[:len(p.openTerms)-1] }
}

// IsOpen reports whether the parser is inside a body that [Parser.Open] recorded.
func (p *Parser) IsOpen(termName, identifier string) bool {
	return slices.Contains(p.openTerms, [2]string{termName, identifier})
}

// Context returns the set of dialects that the text is read with.
func (p *Parser) Context() *ir.Context { return p.context }

// Parse reads a file, and wraps its ops in a module unless they are one. It does not verify them.
// An error is an *[ir.Diagnostic].
func Parse(c *ir.Context, text string, options ParseOptions) (*ir.Op, error) {
	var top *ir.Block
	var resources Resources
	if err := abort.Catch(func() { top = newParser(c, text, options).file(&resources) }); err != nil {
		return nil, err
	}
	return Root(c, top, &resources, options)
}

// ParseType reads a text that is one type.
func ParseType(c *ir.Context, text string) (*ir.Type, error) {
	return parseAll(c, text, (*Parser).Type)
}

// ParseAttr reads a text that is one attribute.
func ParseAttr(c *ir.Context, text string) (*ir.Attr, error) {
	return parseAll(c, text, (*Parser).Attr)
}

func parseAll[T any](c *ir.Context, text string, read func(*Parser) *T) (result *T, err error) {
	p := newParser(c, text, ParseOptions{Name: "-"})
	err = abort.Catch(func() {
		term := read(p)
		if p.pos < len(p.text) {
			p.unexpected("the end of the input")
		}
		result = term
	})
	return result, err
}

func (p *Parser) file(resources *Resources) *ir.Block {
	if isUTF16(p.text) {
		p.FailAt(0, "this file is encoded in UTF-16; save it as UTF-8")
	}
	body := new(ir.Block)
	for p.pos < len(p.text) {
		switch {
		case p.atAliasDefinition():
			p.aliasDefinitions()
		case p.Accept("{-#"):
			p.metadata(resources)
		case p.atOp():
			p.ops(body, true)
		default:
			p.missing("an op")
		}
	}
	p.checkForwardUses()
	p.checkBlocksDefined()
	p.resolveLateLocs()

	return body
}

// Root returns the one op that stands for the outermost ops of a file, with its resources attached.
func Root(c *ir.Context, top *ir.Block, resources *Resources, options ParseOptions) (*ir.Op, error) {
	root, loc := top.First(), ir.FileLoc(ir.StringAttr(options.Name), 0, 0)
	switch {
	case root != nil && root == top.Last() && (root.Is(moduleOp) || options.NoImplicitModule):
		root.Remove()
	case options.NoImplicitModule:
		return nil, c.Errorf(loc, "without an implicit module, the file must hold exactly one op")
	default:
		root = ir.NewOp(c.OpDef(moduleOp), loc, nil, nil, nil)
		root.AddRegion(nil).Insert(top, nil)
	}
	resources.attach(root)
	return root, nil
}

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0)
}
