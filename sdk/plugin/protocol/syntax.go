package protocol

import (
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// ParseRequest asks a plugin to read the start of the body, which is text, with its own syntax hooks.
// Places are offsets into that text. Terms are numbers in a table.
//
// The plugin keeps no state. Where it meets what only the host can read, it replies with a [Question];
// the host reads that, and asks again from the start with one more [Answer].
type ParseRequest struct {
	Body
	Dialect string
	// Op says that the text starts with an op's name, in front of which Named results were named.
	Op    bool `json:",omitzero"`
	Named int  `json:",omitzero"`
	// Term names the type or attribute whose body the text starts with.
	// With neither that nor Op, the text is for the dialect's shared syntax.
	Term   string `json:",omitzero"`
	IsType bool   `json:",omitzero"`

	Answers []Answer `json:",omitzero"`
	Terms   []byte   `json:",omitzero"`
}

// Question asks the host to read a term or a region.
type Question struct {
	At int
	// Known is the type of an attribute that is written without one.
	Known int `json:",omitzero"`
	// Region asks for one with these entry arguments.
	Region bool       `json:",omitzero"`
	Args   []Argument `json:",omitzero"`
}

// Argument is an [asm.Argument].
type Argument struct {
	At       int // of its name, or 0 if it has none
	Type     int
	Loc      int    `json:",omitzero"`
	LocAlias string `json:",omitzero"`
}

// Answer is what the host read for a [Question]. In the text, a region has become "{}".
type Answer struct {
	End  int
	Term int `json:",omitzero"`
	// HasBlocks says that a region has an entry block with arguments of these types.
	HasBlocks  bool  `json:",omitzero"`
	ArgTypes   []int `json:",omitzero"`
	Terminated bool  `json:",omitzero"`
}

// The ops that stand for the contents of a region that the host has read. The second is a terminator.
// Their attribute [StandInAnswer] is the number of the answer, from 1.
const (
	StandIn           ir.OpName = "outpass.stand_in"
	TerminatedStandIn ir.OpName = "outpass.terminated_stand_in"
	StandInAnswer               = "answer"
)

// ParseReply has a question, an error, or what was read up to End.
type ParseReply struct {
	// Body, for an op, holds it as the only one in the first block of another's region. That block's arguments
	// stand for the values named at Values, and the later blocks for those named at Blocks.
	Body
	Values, Blocks []int `json:",omitzero"`
	// Term is 0 if the shared syntax has declined.
	Term int `json:",omitzero"`
	End  int

	Question *Question `json:",omitzero"`
	Error    string    `json:",omitzero"` // at End
	Terms    []byte    `json:",omitzero"`
}

// PrintRequest asks a plugin to write with its own syntax hooks: all such ops in the body, or else one term.
type PrintRequest struct {
	Input
	Terms []byte `json:",omitzero"`
}

// PrintReply is what the hooks wrote. Ops, values, blocks and regions are numbered as [Number] says.
type PrintReply struct {
	Ops []PrintedOp `json:",omitzero"`
	// For a term: what follows its name, what the shared syntax writes in place of both, and its alias.
	TermBody, Shared *Text  `json:",omitzero"`
	Alias            string `json:",omitzero"`
	// Error says that the term is invalid, and then nothing is written.
	Error string `json:",omitzero"`
	Terms []byte `json:",omitzero"`
}

// PrintedOp is what follows an op's name, and the names that it suggests.
type PrintedOp struct {
	Op    int
	Text  Text           `json:",omitzero"`
	Names map[int]string `json:",omitzero"` // by value
}

// Text is what [asm.PrintWithHoles] returns.
type Text struct {
	Text  string `json:",omitzero"`
	Holes []Hole `json:",omitzero"`
}

// Hole is an [asm.Hole] as five numbers: its kind, offset, indent and style, and its term, value, block or region.
type Hole [5]int

// Numbering lists the parts of some IR in an order that both ends share.
type Numbering struct {
	Ops     []*ir.Op
	Values  []*ir.Value
	Blocks  []*ir.Block
	Regions []*ir.Region
}

// Number walks ops from the outside in, and lists for each its results, and its regions with their blocks and arguments.
func Number(root *ir.Op) (n Numbering) {
	for op := range root.Walk() {
		n.Ops, n.Values = append(n.Ops, op), op.AppendResults(n.Values)
		for _, region := range op.Regions() {
			n.Regions = append(n.Regions, region)
			for block := range region.Blocks() {
				n.Blocks, n.Values = append(n.Blocks, block), append(n.Values, block.Args()...)
			}
		}
	}
	return n
}

// Decode returns the hole, and whether what it refers to exists.
func (h Hole) Decode(terms *Terms, n *Numbering) (hole asm.Hole, ok bool) {
	hole = asm.Hole{Kind: asm.HoleKind(h[0]), Offset: h[1], Indent: h[2], Style: uint8(h[3])}
	switch item := h[4]; hole.Kind {
	case asm.TermHole, asm.StrippedHole, asm.BodyHole:
		hole.Term = terms.Any(item)
	case asm.ValueHole, asm.LocationHole:
		hole.Value = At(n.Values, item)
	case asm.BlockHole:
		hole.Block = At(n.Blocks, item)
	case asm.RegionHole:
		hole.Region = At(n.Regions, item)
	}
	return hole, hole.Kind == asm.NewlineHole || hole.Term != nil || hole.Value != nil || hole.Block != nil || hole.Region != nil
}
