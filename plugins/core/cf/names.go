// Package cf is the cf dialect: branches between blocks.
package cf

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	Assert ir.OpName = "cf.assert"
	Br     ir.OpName = "cf.br"
	CondBr ir.OpName = "cf.cond_br"
	Switch ir.OpName = "cf.switch"
)
