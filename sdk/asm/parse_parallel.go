package asm

import (
	"errors"
	"runtime"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A long list of functions or of aliases is cut where a line starts as the next one does, and the
// pieces are read at once. A piece counts only if the one before ended exactly at its start and it
// shared nothing with the others. All else, errors included, is left to be read in order.

const (
	pieceSize = 32 << 10
	// readAhead bounds the text tried at once, as a multiple of what the block has had so far,
	// and so the work that wrong guesses can waste.
	readAhead = 16
)

type piece struct {
	start    lineCursor
	end      int // where the next piece starts
	ops      ir.Block
	aliases  []aliasDefinition
	lateLocs []lateLoc

	read          bool
	stop, lastEnd int
	cursor        lineCursor
}

var errCutShort = errors.New("the pieces after this one are of no use")

// An aheadPlan says when next to try reading ahead, in one list.
type aheadPlan struct {
	worthTrying  bool
	start, tryAt int
}

func (p *Parser) planAhead(worthTrying bool) aheadPlan {
	return aheadPlan{worthTrying, p.pos, p.pos + pieceSize}
}

// read reads some pieces if it is time to, and reports whether it tried. A list of aliases has no block.
func (a *aheadPlan) read(p *Parser, block *ir.Block) bool {
	if !a.worthTrying || p.pos < a.tryAt || !p.canReadAhead() {
		return false
	}
	a.worthTrying = p.readPieces(block, readAhead*(p.pos-a.start))
	a.tryAt = p.pos + (p.pos-a.start)/readAhead
	return true
}

func (p *Parser) canReadAhead() bool {
	return !p.speculative && len(p.values.entries) == 0 && len(p.forward) == 0 && runtime.GOMAXPROCS(0) > 1
}

// readPieces reads ops into a block from about size bytes, and reports whether that is worth trying again.
func (p *Parser) readPieces(block *ir.Block, size int) bool {
	pieces := p.cut(min(p.pos+size, len(p.text)))
	if len(pieces) < 2 {
		return true
	}
	idle := make(chan *Parser, len(pieces)) // a sync.Pool would keep the module alive through the next collection
	err := ir.Parallel(len(pieces), func(i int) error {
		var worker *Parser
		select {
		case worker = <-idle:
		default:
			worker = &Parser{source: p.source, text: p.text, depth: p.depth, defaultDialect: p.defaultDialect, speculative: true}
		}
		if err := abort.Catch(func() { worker.readPiece(&pieces[i]) }); err != nil || pieces[i].stop != pieces[i].end {
			return errCutShort
		}
		idle <- worker
		return nil
	})
	for i := range pieces {
		piece := &pieces[i]
		if !piece.read || piece.start.pos != p.pos {
			break
		}
		block.TakeOps(&piece.ops, nil)
		for _, d := range piece.aliases {
			p.addAlias(d)
		}
		p.lateLocs = append(p.lateLocs, piece.lateLocs...)
		p.pos, p.lastEnd, p.cursor = piece.stop, piece.lastEnd, piece.cursor
	}
	return err == nil
}

// cut divides the text up to a limit at lines that are indented like the next op.
// Generated text may have no indentation, so there the line must also name the same op.
func (p *Parser) cut(limit int) []piece {
	p.cursor.moveTo(p.text, p.pos)
	indent := p.text[p.cursor.lineStart:p.pos]
	if span(indent, 0, blank) < len(indent) {
		return nil
	}
	name := ""
	if p.atAliasDefinition() {
		name = p.text[p.pos : p.pos+1]
	} else if indent == "" {
		name = p.text[p.pos:span(p.text, p.pos+1, inWord)]
	}
	var pieces []piece
	for start := p.cursor; start.pos < limit; {
		end := nextOpLine(p.text[:limit], start.pos+pieceSize, indent, name)
		pieces = append(pieces, piece{start: start, end: end})
		start = lineCursor{end, start.line + strings.Count(p.text[start.pos:end], "\n"), end - len(indent)}
	}
	if n := len(pieces); n > 0 && limit < len(p.text) {
		return pieces[:n-1] // it ends at no op
	}
	return pieces
}

func nextOpLine(text string, i int, indent, name string) int {
	for i < len(text) {
		n := strings.IndexByte(text[i:], '\n')
		if n < 0 {
			break
		}
		i += n + 1
		if at := i + len(indent); at < len(text) && (name != "" || is(text[at], letter) || text[at] == '"') && text[i:at] == indent && strings.HasPrefix(text[at:], name) {
			return at
		}
	}
	return len(text)
}

func (p *Parser) readPiece(piece *piece) {
	p.pos, p.lastEnd, p.cursor, p.lateLocs = piece.start.pos, piece.start.pos, piece.start, nil
	if p.atAliasDefinition() {
		for p.pos < piece.end && p.atAliasDefinition() {
			piece.aliases = append(piece.aliases, p.aliasDefinition())
		}
	} else {
		for p.pos < piece.end && p.atOp() && p.peek() != '%' {
			piece.ops.Append(p.operation())
		}
	}
	if len(p.forward) > 0 || len(p.blocks.byName) > 0 {
		p.Failf("this piece refers to another")
	}
	piece.read, piece.stop, piece.lastEnd, piece.cursor, piece.lateLocs = true, p.pos, p.lastEnd, p.cursor, p.lateLocs
}
