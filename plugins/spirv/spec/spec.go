// Package spec holds the facts of the SPIR-V specification as static tables: opcodes, enums, and what each
// of them requires of its environment.
//
// The tables are generated from the Khronos Group's machine-readable grammar. Names are MLIR's where the
// two differ; the grammar's are accepted too.
package spec

//go:generate go test ./internal/gen -update

import (
	"slices"
	"strconv"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A Requirement is what one instruction or enum value asks of its environment.
// The zero value asks nothing.
type Requirement struct {
	Min          Version      // the first version that has it
	Removed      Version      // the first version that lacks it again, or zero
	Extensions   []Extension  // any one of these
	Capabilities []Capability // any one of these
}

// Max returns the last version that satisfies r.
func (r *Requirement) Max() Version {
	if r.Removed == 0 {
		return LatestVersion
	}
	return r.Removed - 1
}

// An Enum describes one enumeration of the specification. Other spellings of a value follow all first ones.
type Enum struct {
	ir.Enum
	needs []uint16 // for each first spelling, an index into the table of requirements; 0 asks nothing
}

// Value is any of this package's enum types.
type Value interface {
	~uint32
	Enum() *Enum
}

// AppendNeeds appends what a value requires: one entry at most, or one for each flag that is set.
func (e *Enum) AppendNeeds(list []*Requirement, value uint64) []*Requirement {
	for i, need := range e.needs {
		c := e.Cases[i].Value
		if c > value { // the cases are in order
			break
		}
		if need != 0 && (c == value || e.Separator != "" && c&value != 0) {
			list = append(list, &needs[need])
		}
	}
	return list
}

// Parse returns the value of E with the given spelling.
func Parse[E Value](text string) (E, bool) {
	value, ok := E(0).Enum().Parse(text)
	return E(value), ok
}

// Needs returns what an enum value requires.
func Needs[E Value](value E) []*Requirement { return value.Enum().AppendNeeds(nil, uint64(value)) }

// Implies returns the capabilities that declaring c declares directly.
func (c Capability) Implies() []Capability {
	if own := Needs(c); own != nil {
		return own[0].Capabilities
	}
	return nil
}

// An Opcode names a core instruction.
type Opcode uint16

// An Instruction describes a core instruction. Vendors' instructions are left out.
type Instruction struct {
	Opcode Opcode
	Name   string // without the "Op"
	Layout Layout
	Needs  *Requirement // nil if always available
}

// A Layout lists an instruction's operands, one letter each. A letter may be followed by
// '?' (optional) or '*' (any number).
type Layout string

// The letters of a Layout.
const (
	ResultType = 'T'
	Result     = 'R'
	ID         = 'i'
	EnumID     = 'c' // the ID of a constant that holds a Scope or MemorySemantics
	EnumWord   = 'e'
	Literal    = 'l'
	String     = 's'
	Pair       = 'p'
)

// lowOpcodes indexes the instructions that are no vendor's or extension's, which are nearly all that a binary holds.
var lowOpcodes = sync.OnceValue(func() *[512]*Instruction {
	var low [512]*Instruction
	for i := 0; int(instructions[i].Opcode) < len(low); i++ {
		low[instructions[i].Opcode] = &instructions[i]
	}
	return &low
})

// Instruction describes op, or returns nil.
func (op Opcode) Instruction() *Instruction {
	if low := lowOpcodes(); int(op) < len(low) {
		return low[op]
	}
	i, ok := slices.BinarySearchFunc(instructions[:], op, func(in Instruction, op Opcode) int { return int(in.Opcode) - int(op) })
	if !ok {
		return nil
	}
	return &instructions[i]
}

func (op Opcode) String() string {
	if in := op.Instruction(); in != nil {
		return "Op" + in.Name
	}
	return "opcode " + strconv.Itoa(int(op))
}

// Instructions lists the core instructions by opcode. The caller must not change them.
func Instructions() []Instruction { return instructions[:] }

// MaxNesting is how deeply the specification lets structured control flow nest.
const MaxNesting = 1023
