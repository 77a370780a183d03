package asm

import (
	"encoding/binary"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// PrintOptions says how ops are written.
type PrintOptions struct {
	// Generic uses no custom syntax. Only then may the op be invalid.
	Generic bool
	// DebugInfo writes locations.
	DebugInfo bool
	// LocalScope writes no aliases and no resources, as for an op that is inside another.
	LocalScope bool
}

// Printer writes text for hooks. Its methods return it, so that calls chain.
type Printer struct {
	*output
	buf            []byte
	sent           int // how much of buf has gone ahead of text that never passed through it
	openTerms      int // the terms of dialects being written, whose text may yet be changed
	indent         int
	defaultDialect string
	names          *names // nil while no value is in scope
	spareNames     *names
	collector      *collector // set while aliases are being sought, when the text is dropped
	isWorker       bool       // it writes a part into buf, which another sends on
	holes          *[]Hole    // set while the text is for another process to finish

	written []writtenTerm // a cache, whose length is a power of two
}

// output is what all printers of one text share.
type output struct {
	context *ir.Context
	options PrintOptions
	w       io.Writer
	err     error
	aliases metTerms

	// These grow in the order of the text, which is then not written in parallel.
	inOrder   bool
	distincts map[*ir.Attr]int
	blobs     []Resource
	blobKeys  map[string]bool
}

// Print writes an op and a newline. Unless it is inside another, its aliases and resources go with it.
func Print(w io.Writer, op *ir.Op, options PrintOptions) error {
	p := &Printer{output: &output{context: op.Context(), options: options, w: w},
		defaultDialect: "builtin", written: make([]writtenTerm, fewWritten)}
	standalone := op.Parent() == nil && !options.LocalScope
	aliases := p.collect(op, standalone)
	p.defineAliases(aliases, false)
	p.root(op)
	p.Text("\n")
	p.defineAliases(aliases, true)
	if standalone {
		external, _ := ExternalResources(op)
		p.metadata(external)
	}
	p.flush()
	return p.err
}

// String returns the text of an op, in generic form if it is not valid.
func String(op *ir.Op) string {
	var out strings.Builder
	_ = Print(&out, op, PrintOptions{Generic: ir.Verify(op) != nil}) // a builder never fails
	return out.String()
}

// Describe returns the text of a type, or of an attribute if the type is nil. It suits [ir.Context.Describe].
func Describe(c *ir.Context, t *ir.Type, a *ir.Attr) string {
	p := &Printer{output: &output{context: c}}
	if t != nil {
		return string(p.Type(t).buf)
	}
	return string(p.Attr(a).buf)
}

// flushSize is how much text is gathered before it is sent on.
const flushSize = 64 << 10

func (p *Printer) flush() {
	p.send(p.buf[p.sent:])
	p.buf, p.sent = p.buf[:0], 0
}

// flushIfFull also gives a printer that has thus proved to be busy a larger cache.
func (p *Printer) flushIfFull() {
	if p.collector != nil {
		p.buf = p.buf[:0]
	} else if len(p.buf) >= flushSize && !p.isWorker {
		if p.flush(); len(p.written) == fewWritten {
			p.written = make([]writtenTerm, manyWritten)
		}
	}
}

func (o *output) send(text []byte) {
	if o.err == nil && len(text) > 0 {
		_, o.err = o.w.Write(text)
	}
}

// Context returns the set of dialects that the text is written with.
func (p *Printer) Context() *ir.Context { return p.context }

// Text writes text as it is.
func (p *Printer) Text(text string) *Printer {
	p.buf = append(p.buf, text...)
	return p
}

// Int writes a decimal integer.
func (p *Printer) Int(n int64) *Printer {
	p.buf = strconv.AppendInt(p.buf, n, 10)
	return p
}

// Comma writes ", " unless i is 0, for the start of a loop's body.
func (p *Printer) Comma(i int) *Printer {
	if i != 0 {
		p.buf = append(p.buf, ',', ' ')
	}
	return p
}

// Newline starts a line, indented like the op being written.
func (p *Printer) Newline() *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: NewlineHole})
	}
	const spaces = "                                "
	p.buf = append(p.buf, '\n')
	for n := 2 * p.indent; n > 0; n -= len(spaces) {
		p.buf = append(p.buf, spaces[:min(n, len(spaces))]...)
	}
	return p
}

// Indent moves later lines to the right, or to the left if levels is negative.
func (p *Printer) Indent(levels int) *Printer {
	p.indent += levels
	return p
}

const upperHex = "0123456789ABCDEF"

// Quoted writes a string, with escapes.
func (p *Printer) Quoted(text string) *Printer {
	if p.collector != nil {
		return p
	}
	table, size := escapes(), 0
	for i := range len(text) {
		size += int(table[text[i]][3])
	}
	if size == len(text) {
		return p.Text(`"`).Text(text).Text(`"`)
	}
	// With no branch for each byte, as a binary's would be guessed wrongly half the time.
	at := len(p.Text(`"`).buf)
	buf := slices.Grow(p.buf, size+256)[:at+size+3]
	for i := range len(text) {
		escape := table[text[i]]
		*(*[4]byte)(buf[at:]) = escape
		at += int(escape[3])
	}
	p.buf = buf[:at]
	return p.Text(`"`)
}

// escapes gives up to three bytes of text for each byte of a string, and then how many they are.
var escapes = sync.OnceValue(func() *[256][4]byte {
	table := new([256][4]byte)
	for c := range table {
		switch {
		case c == '\\':
			table[c] = [4]byte{'\\', '\\', 0, 2}
		case c >= ' ' && c <= '~' && c != '"':
			table[c] = [4]byte{byte(c), 0, 0, 1}
		default:
			table[c] = [4]byte{'\\', upperHex[c>>4], upperHex[c&15], 3}
		}
	}
	return table
})

// hex writes bytes as digits. Those of a large constant go straight to the output, where the printer has one.
func (p *Printer) hex(data string) *Printer {
	if len(data) < flushSize || p.w == nil || p.isWorker || p.collector != nil || p.openTerms > 0 {
		p.buf = appendHex(p.buf, data)
		return p
	}
	p.send(p.buf[p.sent:])
	p.sent = len(p.buf)
	// One part is made while the last is written.
	const partSize = 512 << 10
	var ready, next []byte
	for start := 0; start < len(data); start += partSize {
		var making sync.WaitGroup
		making.Go(func() { next = appendHex(next[:0], data[start:min(start+partSize, len(data))]) })
		p.send(ready)
		making.Wait()
		ready, next = next, ready
	}
	p.send(ready)
	return p
}

func appendHex(text []byte, data string) []byte {
	start := len(text)
	text = slices.Grow(text, 2*len(data)+256)[:start+2*len(data)]
	out := text[start:]
	for ; len(data) >= 4 && len(out) >= 8; data, out = data[4:], out[8:] {
		binary.BigEndian.PutUint64(out, hexDigits(data[0])<<48|hexDigits(data[1])<<32|hexDigits(data[2])<<16|hexDigits(data[3]))
	}
	for i := range len(data) {
		binary.BigEndian.PutUint16(out[2*i:], hexPairs[data[i]])
	}
	return text
}

func hexDigits(b byte) uint64 { return uint64(hexPairs[b]) }

var hexPairs = func() (pairs [256]uint16) {
	for b := range pairs {
		pairs[b] = uint16(upperHex[b>>4])<<8 | uint16(upperHex[b&15])
	}
	return pairs
}()

// KeywordOrString writes text bare if it is a keyword, and otherwise as a string.
func (p *Printer) KeywordOrString(text string) *Printer {
	if isKeyword(text) {
		return p.Text(text)
	}
	return p.Quoted(text)
}

// SymbolName writes @name.
func (p *Printer) SymbolName(name string) *Printer { return p.Text("@").KeywordOrString(name) }
