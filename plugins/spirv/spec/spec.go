// Package spec holds the facts of the SPIR-V specification as static tables: opcodes, enums, and what each
// of them requires of its environment. It knows nothing of the IR.
//
// The tables are generated from the Khronos Group's machine-readable grammar. Names are MLIR's where the
// two differ; the grammar's are accepted too.
package spec

//go:generate go test ./internal/gen -update

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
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

// An Enum describes one enumeration of the specification.
type Enum struct {
	Name  string
	Flags bool   // values combine as bits
	Cases []Case // ordered by value
}

// A Case is one named value of an Enum.
type Case struct {
	Value   uint32
	Name    string
	Aliases string       // other spellings, separated by spaces
	Needs   *Requirement // nil if always available
}

// Value is any of this package's enum types.
type Value interface {
	~uint32
	Enum() *Enum
}

// Case returns the case with exactly this value, or nil.
func (e *Enum) Case(value uint32) *Case {
	if int(value) < len(e.Cases) && e.Cases[value].Value == value {
		return &e.Cases[value]
	}
	i, ok := slices.BinarySearchFunc(e.Cases, value, func(c Case, v uint32) int { return int(int64(c.Value) - int64(v)) })
	if !ok {
		return nil
	}
	return &e.Cases[i]
}

// Valid reports whether value is a case of e or, for flags, a combination of cases.
func (e *Enum) Valid(value uint32) bool {
	if !e.Flags {
		return e.Case(value) != nil
	}
	for ; value != 0; value &= value - 1 {
		if e.Case(lowestBit(value)) == nil {
			return false
		}
	}
	return true
}

// Format spells a value. Flags are joined with "|".
func (e *Enum) Format(value uint32) string {
	if c := e.Case(value); c != nil {
		return c.Name
	}
	if !e.Flags || value == lowestBit(value) {
		return strconv.FormatUint(uint64(value), 10)
	}
	return e.Format(lowestBit(value)) + "|" + e.Format(value&(value-1))
}

// Parse is the inverse of Format.
func (e *Enum) Parse(text string) (uint32, bool) {
	if !e.Flags {
		return e.named(text)
	}
	var all uint32
	for name := range strings.SplitSeq(text, "|") {
		bit, ok := e.named(strings.TrimSpace(name))
		if !ok {
			return 0, false
		}
		all |= bit
	}
	return all, true
}

func (e *Enum) named(name string) (uint32, bool) {
	for i := range e.Cases {
		if e.Cases[i].Name == name {
			return e.Cases[i].Value, true
		}
	}
	for i := range e.Cases {
		for alias := range strings.FieldsSeq(e.Cases[i].Aliases) {
			if alias == name {
				return e.Cases[i].Value, true
			}
		}
	}
	return 0, false
}

// AppendNeeds appends what a value requires: one entry at most, or one for each flag that is set.
func (e *Enum) AppendNeeds(needs []*Requirement, value uint32) []*Requirement {
	for {
		part := value
		if e.Flags {
			part = lowestBit(value)
		}
		if c := e.Case(part); c != nil && c.Needs != nil {
			needs = append(needs, c.Needs)
		}
		if value &^= part; value == 0 {
			return needs
		}
	}
}

func lowestBit(value uint32) uint32 { return 1 << bits.TrailingZeros32(value) }

// Parse returns the value of E with the given spelling.
func Parse[E Value](text string) (E, bool) {
	value, ok := E(0).Enum().Parse(text)
	return E(value), ok
}

// Needs returns what an enum value requires.
func Needs[E Value](value E) []*Requirement { return value.Enum().AppendNeeds(nil, uint32(value)) }

// Implies returns the capabilities that declaring c declares directly.
func (c Capability) Implies() []Capability {
	if known := c.Enum().Case(uint32(c)); known != nil && known.Needs != nil {
		return known.Needs.Capabilities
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

// Instruction describes op, or returns nil.
func (op Opcode) Instruction() *Instruction {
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
