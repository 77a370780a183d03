// Package wire is the form in which IR crosses from one process to another.
//
// A message is the four bytes "OPIR", a version, and a stream. All numbers are varints.
//
//	op       name flags location properties [discardable] operands results [successors] [regions] [forwards]
//	name     0 and a string for a new name, else its number from 1
//	term     0 for nil, 1 and the fields of ir.Parts for a new one, else its number from 2
//	location a term, then for a plain position the change in line, and the column
//	operand  how many values back it was defined, or 0 if it is yet to come
//	region   the number of blocks, each block's arguments, then each block's ops
//	ops      a count and the ops; or the number of batches, their lengths and the batches
//	forwards for each operand written as 0 in this scope, the number of its value from 1
//
// Each op that is isolated from above is a scope with its own value numbers. A batch is a run of
// such ops as a stream of its own, so that large modules are encoded and decoded in parallel.
//
// The decoders trust nothing: they check every index, length and term, and keep no reference
// to their input. They do not verify the IR.
package wire

// Version is that of the format. It changes with any change that an older decoder would misread.
const Version = 1

const magic = "OPIR"

// The flags of an op.
const (
	hasDiscardable = 1 << iota
	hasSuccessors
	hasRegions
	opensScope
	unregistered // the sender could not tell inherent attributes from others
)

// The fields present in a new term.
const (
	hasNum = 1 << iota
	hasText
	hasType
	hasInts
	hasTypes
	hasAttrs
)

const (
	nilTerm = iota
	newTerm
	firstTerm
)

func flagIf(condition bool, flag uint64) uint64 {
	if condition {
		return flag
	}
	return 0
}
