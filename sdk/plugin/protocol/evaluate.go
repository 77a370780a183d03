package protocol

import (
	"math/big"

	"github.com/outpass-dev/outpass/sdk/scalar"
)

// EvaluateRequest asks for one element of the results of an op, which is the last in the body's module.
type EvaluateRequest struct {
	Input
	// Operands holds the bits of one element of each operand, as an unsigned number.
	Operands []*big.Int
}

// EvaluateReply is what the op's [scalar.Semantics] gave.
type EvaluateReply struct {
	Results [2]*big.Int
	Status  scalar.Status `json:",omitzero"`
	Error   string        `json:",omitzero"`
}
