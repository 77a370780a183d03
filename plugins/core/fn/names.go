// Package fn is the func dialect: functions and calls.
package fn

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	Func         ir.OpName = "func.func"
	Return       ir.OpName = "func.return"
	Call         ir.OpName = "func.call"
	CallIndirect ir.OpName = "func.call_indirect"
	Constant     ir.OpName = "func.constant"
)
