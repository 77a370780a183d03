// Package index is the index dialect: arithmetic that means the same whether index has 32 bits or 64.
package index

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	Add          ir.OpName = "index.add"
	Sub          ir.OpName = "index.sub"
	Mul          ir.OpName = "index.mul"
	DivS         ir.OpName = "index.divs"
	DivU         ir.OpName = "index.divu"
	CeilDivS     ir.OpName = "index.ceildivs"
	CeilDivU     ir.OpName = "index.ceildivu"
	FloorDivS    ir.OpName = "index.floordivs"
	RemS         ir.OpName = "index.rems"
	RemU         ir.OpName = "index.remu"
	MaxS         ir.OpName = "index.maxs"
	MaxU         ir.OpName = "index.maxu"
	MinS         ir.OpName = "index.mins"
	MinU         ir.OpName = "index.minu"
	Shl          ir.OpName = "index.shl"
	ShrS         ir.OpName = "index.shrs"
	ShrU         ir.OpName = "index.shru"
	And          ir.OpName = "index.and"
	Or           ir.OpName = "index.or"
	XOr          ir.OpName = "index.xor"
	CastS        ir.OpName = "index.casts"
	CastU        ir.OpName = "index.castu"
	Cmp          ir.OpName = "index.cmp"
	SizeOf       ir.OpName = "index.sizeof"
	Constant     ir.OpName = "index.constant"
	BoolConstant ir.OpName = "index.bool.constant"
)
