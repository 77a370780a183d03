package asm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// This file compiles the language of formats, for ops and for terms alike.

type elementKind uint8

const (
	literalElement elementKind = iota
	spaceElement
	newlineElement
	operandElement
	resultElement // only inside type(...)
	typeElement
	attrElement // also a parameter
	regionElement
	successorElement
	attrDictElement
	functionalTypeElement
	customElement
	groupElement
	oilistElement
	paramsElement
	structElement
)

// every stands, as an element's index, for all operands, results, regions or successors.
const every = -1

type element struct {
	kind      elementKind
	space     bool // one is written in front
	qualified bool
	isRef     bool
	isResult  bool // a type is that of results
	inverted  bool // a group has its anchor among the elements to write otherwise
	silent    bool // a unit attribute that its group stands for
	arity     ir.Arity
	index     int    // among the definition's own list
	slot      int    // where it is kept while reading
	text      string // of a literal; the keyword of an attr-dict
	attr      *ir.AttrDef
	rule      *ir.TypeRule
	directive Directive
	anchor    *element
	children  []*element // arguments; a group's elements; the clauses of an oilist, which are groups
	otherwise []*element
}

// A compiler turns a format into elements. It fails by calling failFormat.
type compiler struct {
	rest       string
	variable   func(name string) *element // $name, or a word such as "operands"; nil if unknown
	directives []Directives
	anchor     **element // of the group being read
}

func failFormat(format string, args ...any) { abort.With(fmt.Errorf(format, args...)) }

// compileFormat runs a compilation, and returns the fault that it found in the format.
func compileFormat(owner string, compile func()) error {
	if err := abort.Catch(compile); err != nil {
		return fmt.Errorf("the format of '%s' is wrong: %w", owner, err)
	}
	return nil
}

func (c *compiler) compile() []*element {
	elements := c.sequence()
	if c.rest != "" {
		failFormat("unexpected %q", c.rest)
	}
	(&spacer{wanted: true}).place(elements)
	return elements
}

func (c *compiler) accept(token string) (found bool) {
	c.rest, found = strings.CutPrefix(strings.TrimLeft(c.rest, " \t\r\n"), token)
	return found
}

func (c *compiler) expect(token string) {
	if !c.accept(token) {
		failFormat("expected %q at %q", token, c.rest)
	}
}

func (c *compiler) word() string {
	c.accept("")
	word := c.rest[:span(c.rest, 0, inName)]
	c.rest = c.rest[len(word):]
	return word
}

func (c *compiler) sequence() (elements []*element) {
	for c.accept(""); c.rest != "" && c.rest[0] != ')' && c.rest[0] != '|'; c.accept("") {
		elements = append(elements, c.element())
	}
	return elements
}

func (c *compiler) element() *element {
	var e *element
	switch {
	case c.accept("'"):
		return c.literal()
	case c.accept("("):
		e = c.group()
	default:
		e = c.named(c.word())
	}
	if c.accept("^") {
		if c.anchor == nil || *c.anchor != nil {
			failFormat("an anchor must be the only one of a group, at %q", c.rest)
		}
		*c.anchor = e
	}
	return e
}

func (c *compiler) literal() *element {
	text, rest, closed := strings.Cut(c.rest, "'")
	if !closed {
		failFormat("a literal is not closed at %q", c.rest)
	}
	switch c.rest = rest; text {
	case "", " ":
		return &element{kind: spaceElement, text: text}
	case "\n", `\n`:
		return &element{kind: newlineElement}
	}
	return &element{kind: literalElement, text: text}
}

func (c *compiler) group() *element {
	e, outer := &element{kind: groupElement}, c.anchor
	c.anchor = &e.anchor
	e.children = c.sequence()
	c.expect(")")
	inThen := e.anchor != nil
	if c.accept(":") {
		c.expect("(")
		e.otherwise = c.sequence()
		c.expect(")")
	}
	c.expect("?")
	c.anchor = outer
	first := firstToken(e.children)
	if e.anchor == nil || first == nil {
		failFormat("a group needs an anchor and something to read, before %q", c.rest)
	}
	e.inverted = !inThen
	e.anchor.silent = e.anchor != first && e.anchor.isFlag() && (inThen || e.anchor != firstToken(e.otherwise))
	return e
}

func (e *element) isFlag() bool {
	return e.kind == attrElement && e.attr.Is != nil && e.attr.Is.Kind == ir.UnitAttrKind
}

// firstToken returns the first element that reads anything, or nil.
func firstToken(elements []*element) *element {
	for _, e := range elements {
		if e.kind != spaceElement && e.kind != newlineElement {
			return e
		}
	}
	return nil
}

func (c *compiler) arguments(count int) (args []*element) {
	c.expect("(")
	for !c.accept(")") {
		if len(args) > 0 {
			c.expect(",")
		}
		args = append(args, c.element())
	}
	if count >= 0 && len(args) != count {
		failFormat("expected %d argument(s) before %q", count, c.rest)
	}
	return args
}

func (c *compiler) named(word string) *element {
	switch word {
	case "attr-dict":
		return &element{kind: attrDictElement}
	case "attr-dict-with-keyword":
		return &element{kind: attrDictElement, text: "attributes"}
	case "type":
		return typeOf(c.arguments(1)[0])
	case "functional-type":
		args := c.arguments(2)
		return &element{kind: functionalTypeElement, children: []*element{typeOf(args[0]), typeOf(args[1])}}
	case "qualified", "ref":
		e := c.arguments(1)[0]
		e.qualified, e.isRef = e.qualified || word == "qualified", e.isRef || word == "ref"
		return e
	case "struct":
		args := c.arguments(-1)
		if len(args) == 1 && args[0].kind == paramsElement {
			args = args[0].children
		}
		return &element{kind: structElement, children: args}
	case "custom":
		return c.custom()
	case "oilist":
		return c.oilist()
	}
	e := c.variable(word)
	if e == nil {
		failFormat("%q means nothing here, before %q", word, c.rest)
	}
	return e
}

func typeOf(e *element) *element {
	if e.kind != operandElement && e.kind != resultElement {
		failFormat("only operands and results have types")
	}
	e.kind, e.isResult = typeElement, e.kind == resultElement
	return e
}

func (c *compiler) custom() *element {
	c.expect("<")
	name := c.word()
	c.expect(">")
	e := &element{kind: customElement, children: c.arguments(-1)}
	if name == "DynamicIndexList" && len(e.children) == 2 {
		e.directive = dynamicIndexList()
	}
	for _, directives := range c.directives {
		if directive, ok := directives[name]; ok {
			e.directive = directive
		}
	}
	if e.directive.Parse == nil || e.directive.Print == nil {
		failFormat("there is no directive %s with both Parse and Print", name)
	}
	return e
}

func (c *compiler) oilist() *element {
	e := &element{kind: oilistElement}
	c.expect("(")
	for more := true; more; more = c.accept("|") {
		clause := &element{kind: groupElement, children: c.sequence()}
		if len(clause.children) == 0 || clause.children[0].kind != literalElement {
			failFormat("a clause must begin with a keyword, before %q", c.rest)
		}
		if len(clause.children) == 2 {
			clause.children[1].silent = clause.children[1].isFlag()
		}
		e.children = append(e.children, clause)
	}
	c.expect(")")
	return e
}

// walk visits elements and all inside them.
func walk(elements []*element, visit func(*element)) {
	for _, e := range elements {
		visit(e)
		walk(e.children, visit)
		walk(e.otherwise, visit)
	}
}

// A spacer decides where spaces go. As in MLIR, that depends on the format alone, not on which groups are present.
type spacer struct{ wanted, afterPunctuation bool }

func (s *spacer) place(elements []*element) {
	for _, e := range elements {
		switch {
		case e.silent || e.kind == newlineElement:
		case e.kind == literalElement:
			unspaced := "<>(){}[],"
			if s.afterPunctuation {
				unspaced = ">)}],"
			}
			single := len(e.text) == 1
			e.space = s.wanted && (!single || !strings.Contains(unspaced, e.text))
			s.wanted, s.afterPunctuation = !single || !strings.Contains("<({[", e.text), !is(e.text[0], letter)
		case e.kind == spaceElement:
			s.wanted, s.afterPunctuation = false, e.text == ""
		case e.kind == attrDictElement:
			s.afterPunctuation = false
		case e.kind == groupElement || e.kind == oilistElement:
			s.place(e.children)
			s.place(e.otherwise)
		default:
			e.space = s.wanted || !s.afterPunctuation
			s.wanted, s.afterPunctuation = true, false
		}
	}
}

// layout writes the space in front of an element, and the whole of one that is fixed text.
func (p *Printer) layout(e *element) (done bool) {
	if e.space {
		p.buf = append(p.buf, ' ')
	}
	switch e.kind {
	case literalElement, spaceElement:
		p.Text(e.text)
	case newlineElement:
		p.Newline()
	default:
		return e.silent
	}
	return true
}

// CheckFormats compiles the format of every op, type and attribute of a dialect, and returns their faults.
func CheckFormats(c *ir.Context, d *ir.Dialect) error {
	var faults []error
	if d.Ops != nil {
		for _, def := range d.Ops() {
			faults = append(faults, syntaxOf(c.OpDef(def.Name)).err)
		}
	}
	for _, list := range []func() []ir.TermDef{d.Types, d.Attrs} {
		if list != nil {
			for _, def := range list() {
				faults = append(faults, compileTerm(c, &def).err)
			}
		}
	}
	return errors.Join(faults...)
}
