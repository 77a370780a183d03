package asm

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// There are no tokens: the parser always stands at the first byte of one, and looks at the text.

// The classes of a byte.
const (
	letter   = 1 << iota // or an underscore
	digit                // decimal
	hexDigit             // of either case
	inWord               // may continue a keyword
	inName               // may continue what follows %, ^, # or !
	blank
)

// classes has one entry for each ASCII byte. It is a constant so that no work is done at start-up.
const classes = "\x20\x00\x00\x00\x00\x00\x00\x00\x00\x20\x20\x00\x00\x20\x00\x00" +
	"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
	"\x20\x00\x00\x00\x18\x00\x00\x00\x00\x00\x00\x00\x00\x10\x18\x00" + // space to /
	"\x1e\x1e\x1e\x1e\x1e\x1e\x1e\x1e\x1e\x1e\x00\x00\x00\x00\x00\x00" + // 0 to ?
	"\x00\x1d\x1d\x1d\x1d\x1d\x1d\x19\x19\x19\x19\x19\x19\x19\x19\x19" + // @ to O
	"\x19\x19\x19\x19\x19\x19\x19\x19\x19\x19\x19\x00\x00\x00\x00\x19" + // P to _
	"\x00\x1d\x1d\x1d\x1d\x1d\x1d\x19\x19\x19\x19\x19\x19\x19\x19\x19" + // ` to o
	"\x19\x19\x19\x19\x19\x19\x19\x19\x19\x19\x19\x00\x00\x00\x00\x00" // p to delete

func is(c byte, class byte) bool { return c < 128 && classes[c]&class != 0 }

// span returns the end of the run of bytes of a class that starts at i.
func span(text string, i int, class byte) int {
	for i < len(text) && is(text[i], class) {
		i++
	}
	return i
}

func isKeyword(text string) bool {
	return text != "" && is(text[0], letter) && span(text, 1, inWord) == len(text)
}

func (p *Parser) byteAt(i int) byte {
	if uint(i) < uint(len(p.text)) {
		return p.text[i]
	}
	return 0
}

func (p *Parser) peek() byte { return p.byteAt(p.pos) }

// advance ends the current token at i, and moves to the next.
func (p *Parser) advance(i int) {
	p.lastEnd = i
	text := p.text
	for i < len(text) {
		if c := text[i]; c > '/' {
			break
		} else if is(c, blank) {
			i++
		} else if c == '/' && i+1 < len(text) && text[i+1] == '/' {
			i = lineEnd(text, i)
		} else {
			break
		}
	}
	p.pos = i
}

func lineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// Pos returns the place of the next token.
func (p *Parser) Pos() Pos { return Pos(p.pos) }

// A lineCursor knows the line of one place, from which that of a near one is found quickly.
type lineCursor struct{ pos, line, lineStart int }

func (c *lineCursor) moveTo(text string, pos int) {
	if pos >= c.pos {
		for {
			n := strings.IndexByte(text[c.pos:pos], '\n')
			if n < 0 {
				break
			}
			c.pos += n + 1
			c.line, c.lineStart = c.line+1, c.pos
		}
	} else if pos < c.lineStart {
		c.line -= strings.Count(text[pos:c.lineStart], "\n")
		c.lineStart = strings.LastIndexByte(text[:pos], '\n') + 1
	}
	c.pos = pos
}

// Loc returns the location of a place in the text.
func (p *Parser) Loc(at Pos) ir.Loc {
	p.cursor.moveTo(p.whole, int(at))
	return ir.FileLoc(p.fileName, p.cursor.line, int(at)-p.cursor.lineStart+1)
}

// FailAt ends the parse with an error, formatted by [ir.Context.Sprintf].
func (p *Parser) FailAt(at Pos, format string, args ...any) {
	abort.With(p.context.Errorf(p.Loc(at), format, args...))
}

// Failf is [Parser.FailAt] for the next token.
func (p *Parser) Failf(format string, args ...any) { p.FailAt(p.Pos(), format, args...) }

func (p *Parser) failWithNote(at Pos, message string, noteAt Pos, note string) {
	abort.With((&ir.Diagnostic{Loc: p.Loc(at), Message: message}).WithNote(p.Loc(noteAt), note))
}

func (p *Parser) check(at Pos, err error) {
	if err != nil {
		p.FailAt(at, "%v", err)
	}
}

// missing fails just after the last token, where something was left out.
func (p *Parser) missing(what string) {
	at := p.lastEnd
	if at == 0 || p.atStrayByte() {
		at = p.pos
	}
	p.FailAt(Pos(at), "expected %s, found %s", what, p.describeNext())
}

// unexpected fails at the next token, which is the wrong one.
func (p *Parser) unexpected(what string) { p.Failf("expected %s, found %s", what, p.describeNext()) }

func (p *Parser) atStrayByte() bool {
	c := p.peek()
	return p.pos < len(p.text) && !is(c, letter|digit) && !strings.Contains(`%^#!@"()[]{}<>,:=-+*?|/`, string(rune(c)))
}

func (p *Parser) describeNext() string {
	rest := p.whole[p.pos:]
	if rest == "" {
		return "the end of the input"
	}
	r, size := utf8.DecodeRuneInString(rest)
	if r >= utf8.RuneSelf || r < ' ' {
		return strconv.QuoteToASCII(rest[:size])
	}
	if is(rest[0], inWord) || strings.Contains("%^#!@", rest[:1]) {
		size = min(span(rest, 1, inWord), 40)
	}
	return "'" + rest[:size] + "'"
}

// At reports whether a keyword or punctuation comes next. Given "%", "^", "@", "#", "!"
// or a double quote, it reports whether such a name or a string does.
func (p *Parser) At(token string) bool {
	if p.peek() != token[0] || len(token) > 1 && !strings.HasPrefix(p.text[p.pos:], token) {
		return false
	}
	next := p.byteAt(p.pos + len(token))
	if is(token[0], letter) {
		return !is(next, inWord)
	}
	return (token != "-" || next != '>') && (token != "{" || p.atBrace())
}

// atBrace reports whether '{' comes next, and is not the start of a file's metadata.
func (p *Parser) atBrace() bool { return p.peek() == '{' && !strings.HasPrefix(p.text[p.pos:], "{-#") }

// Accept reads a keyword or punctuation if it comes next, and reports whether it did.
func (p *Parser) Accept(token string) bool {
	if !p.At(token) {
		return false
	}
	p.advance(p.pos + len(token))
	return true
}

// Expect reads each keyword or punctuation in turn.
func (p *Parser) Expect(tokens ...string) {
	for _, token := range tokens {
		if p.Accept(token) {
			continue
		}
		if is(token[0], letter) {
			p.unexpected("'" + token + "'")
		}
		p.missing("'" + token + "'")
	}
}

// accept is Accept for punctuation of one byte.
func (p *Parser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.advance(p.pos + 1)
	return true
}

func (p *Parser) expect(c byte) {
	if !p.accept(c) {
		p.missing("'" + string(rune(c)) + "'")
	}
}

// PeekKeyword returns the keyword that comes next, without reading it, or "".
func (p *Parser) PeekKeyword() string {
	if !is(p.peek(), letter) {
		return ""
	}
	return p.text[p.pos:span(p.text, p.pos+1, inWord)]
}

// Keyword reads any keyword.
func (p *Parser) Keyword() string {
	word := p.PeekKeyword()
	if word == "" {
		p.unexpected("a keyword")
	}
	p.advance(p.pos + len(word))
	return word
}

// KeywordOrString reads a keyword or a string.
func (p *Parser) KeywordOrString() string {
	if p.peek() == '"' {
		return p.Quoted()
	}
	return p.Keyword()
}

// prefixedName returns the name at the parser, with its %, ^, # or !, without reading it.
func (p *Parser) prefixedName() string {
	class := byte(inName)
	if is(p.byteAt(p.pos+1), digit) {
		class = digit
	}
	end := span(p.text, p.pos+1, class)
	if end == p.pos+1 {
		p.Failf("expected a name after '%c'", p.peek())
	}
	return p.text[p.pos:end]
}

func (p *Parser) readPrefixedName() string {
	name := p.prefixedName()
	p.advance(p.pos + len(name))
	return name
}

// SymbolName reads @name or @"name".
func (p *Parser) SymbolName() string {
	if p.peek() != '@' {
		p.unexpected("a symbol's name, such as @name")
	}
	if next := p.byteAt(p.pos + 1); next != '"' && !is(next, letter) {
		p.Failf("expected a letter, '_' or a string after '@'")
	}
	p.pos++
	return p.KeywordOrString()
}

// Quoted reads a string, and returns its bytes.
func (p *Parser) Quoted() string {
	if p.peek() != '"' {
		p.unexpected("a string")
	}
	start, rest := p.pos+1, p.text[p.pos+1:]
	if n := strings.IndexByte(rest, '"'); n >= 0 && strings.IndexByte(rest[:n], '\\') < 0 && strings.IndexByte(rest[:n], '\n') < 0 {
		p.advance(start + n + 1)
		return rest[:n]
	}
	return p.unescape(start)
}

func (p *Parser) unescape(i int) string {
	text := p.text
	var out strings.Builder
	out.Grow(max(strings.IndexByte(text[i:], '"')/3, 0))
	for ; i < len(text) && text[i] != '\n'; i++ {
		c := text[i]
		if c == '"' {
			p.advance(i + 1)
			return out.String()
		}
		if c == '\\' {
			i++
			switch c = p.byteAt(i); {
			case is(c, hexDigit) && is(p.byteAt(i+1), hexDigit):
				i++
				c = hexValue(c)<<4 | hexValue(text[i])
			case c == 'n':
				c = '\n'
			case c == 't':
				c = '\t'
			case c != '"' && c != '\\':
				p.FailAt(Pos(i-1), `unknown escape in a string; use \n, \t, \", \\ or two hexadecimal digits`)
			}
		}
		out.WriteByte(c)
	}
	p.Failf("this string has no closing quote on its line")
	return ""
}

func hexValue(c byte) byte { return c&15 + c>>6*9 }

// A number is the text of a numeric literal.
type number struct {
	pos                    Pos
	digits                 string // without a sign or 0x
	negative, hex, isFloat bool
}

func (p *Parser) atNumber() bool { return is(p.peek(), digit) || p.At("-") }

func (p *Parser) number() number {
	n := number{negative: p.accept('-')}
	n.pos = p.Pos()
	start := p.pos
	end := span(p.text, start, digit)
	switch next := p.byteAt(end); {
	case end == start:
		p.missing("a number")
	case next == 'x' && p.text[start:end] == "0" && is(p.byteAt(end+1), hexDigit):
		n.hex, start = true, end+1
		end = span(p.text, start, hexDigit)
	case next == '.':
		n.isFloat, end = true, span(p.text, end+1, digit)
		if exponent := end + 1; p.byteAt(end)|0x20 == 'e' {
			if sign := p.byteAt(exponent); sign == '+' || sign == '-' {
				exponent++
			}
			if is(p.byteAt(exponent), digit) {
				end = span(p.text, exponent, digit)
			}
		}
	}
	n.digits = p.text[start:end]
	p.advance(end)
	return n
}

func (n number) base() int {
	if n.hex {
		return 16
	}
	return 10
}

func (n number) magnitude() (uint64, bool) {
	value, err := strconv.ParseUint(n.digits, n.base(), 64)
	return value, err == nil
}

// Int reads an integer of 64 bits, signed or not.
func (p *Parser) Int() int64 {
	if !p.atNumber() {
		p.unexpected("an integer")
	}
	n := p.number()
	if n.isFloat {
		p.FailAt(n.pos, "expected an integer, found %s", n.digits)
	}
	value, ok := n.magnitude()
	if !ok || n.negative && value > 1<<63 {
		p.FailAt(n.pos, "this integer does not fit in 64 bits")
	}
	if n.negative {
		return -int64(value)
	}
	return int64(value)
}

// OptionalInt reads an integer if one comes next.
func (p *Parser) OptionalInt() (int64, bool) {
	if !p.atNumber() {
		return 0, false
	}
	return p.Int(), true
}

// count reads an integer from 0 to the largest of 32 bits.
func (p *Parser) count(what string) int {
	if !is(p.peek(), digit) {
		p.missing(what)
	}
	at, n := p.Pos(), p.Int()
	if n < 0 || n > math.MaxUint32 {
		p.FailAt(at, "this is too large for %s", what)
	}
	return int(n)
}

// Enum reads a case of an enum as a keyword or a string, or flags with their separators.
func (p *Parser) Enum(e *ir.Enum) uint64 {
	value := p.enumCase(e)
	for separator := strings.TrimSpace(e.Separator); separator != ""; {
		pos, lastEnd := p.pos, p.lastEnd
		if !p.Accept(separator) || separator == "," && !p.atEnum(e) {
			p.pos, p.lastEnd = pos, lastEnd
			break
		}
		value |= p.enumCase(e)
	}
	return value
}

func (p *Parser) atEnum(e *ir.Enum) bool {
	_, ok := e.Parse(p.PeekKeyword())
	return ok && is(p.peek(), letter) || p.peek() == '"'
}

func (p *Parser) enumCase(e *ir.Enum) uint64 {
	at, found := p.Pos(), p.pos
	if p.peek() == '"' || is(p.peek(), letter) {
		if value, ok := e.Parse(p.KeywordOrString()); ok {
			return value
		}
	}
	var names []string
	for _, c := range e.Cases[:min(len(e.Cases), 16)] {
		names = append(names, c.Name)
	}
	if len(names) < len(e.Cases) {
		names = append(names, "...")
	}
	next := p.text[found:max(found, p.lastEnd)]
	if next == "" {
		next = p.describeNext()
	}
	p.FailAt(at, "expected a case of %s (%s), found %s", e.Name, strings.Join(names, ", "), next)
	return 0
}

// CommaList calls each once, and again after every comma.
func (p *Parser) CommaList(each func()) {
	for each(); p.accept(','); {
		each()
	}
}

// List reads a list with commas between two brackets, which may be empty.
func (p *Parser) List(open, close string, each func()) {
	p.Expect(open)
	if !p.Accept(close) {
		p.CommaList(each)
		p.Expect(close)
	}
}

// enter counts a level of nesting, which leave ends.
func (p *Parser) enter() {
	if p.depth++; p.depth > ir.MaxNesting {
		p.Failf("this is nested more than %d deep", ir.MaxNesting)
	}
}

func (p *Parser) leave() { p.depth-- }
