// Package affine is the part of MLIR's affine dialect that computes indices, loops, branches, loads and stores.
package affine

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	Apply       ir.OpName = "affine.apply"
	Delinearize ir.OpName = "affine.delinearize_index"
	Linearize   ir.OpName = "affine.linearize_index"
	For         ir.OpName = "affine.for"
	If          ir.OpName = "affine.if"
	Load        ir.OpName = "affine.load"
	Max         ir.OpName = "affine.max"
	Min         ir.OpName = "affine.min"
	Store       ir.OpName = "affine.store"
	Yield       ir.OpName = "affine.yield"
)

// The attributes that passes read.
const (
	Map           = "map"           // of [Apply], [Min], [Max], [Load] and [Store]
	Condition     = "condition"     // of [If], an integer set
	LowerBoundMap = "lowerBoundMap" // of [For]
	UpperBoundMap = "upperBoundMap" // of [For]
	Step          = "step"          // of [For]
)

const (
	staticBasis = "static_basis"
	disjoint    = "disjoint"
)
