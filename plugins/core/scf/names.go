// Package scf is the scf dialect: loops and conditionals that hold regions.
package scf

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	For           ir.OpName = "scf.for"
	If            ir.OpName = "scf.if"
	While         ir.OpName = "scf.while"
	Condition     ir.OpName = "scf.condition"
	Yield         ir.OpName = "scf.yield"
	Parallel      ir.OpName = "scf.parallel"
	Reduce        ir.OpName = "scf.reduce"
	ReduceReturn  ir.OpName = "scf.reduce.return"
	Forall        ir.OpName = "scf.forall"
	InParallel    ir.OpName = "scf.forall.in_parallel"
	ExecuteRegion ir.OpName = "scf.execute_region"
	IndexSwitch   ir.OpName = "scf.index_switch"
)
