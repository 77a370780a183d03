// Package vector is the part of MLIR's vector dialect that builds, rearranges, reduces, loads and stores vectors.
package vector

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	BitCast             ir.OpName = "vector.bitcast"
	Broadcast           ir.OpName = "vector.broadcast"
	Deinterleave        ir.OpName = "vector.deinterleave"
	Extract             ir.OpName = "vector.extract"
	ExtractStridedSlice ir.OpName = "vector.extract_strided_slice"
	FMA                 ir.OpName = "vector.fma"
	FromElements        ir.OpName = "vector.from_elements"
	Insert              ir.OpName = "vector.insert"
	InsertStridedSlice  ir.OpName = "vector.insert_strided_slice"
	Interleave          ir.OpName = "vector.interleave"
	Load                ir.OpName = "vector.load"
	Print               ir.OpName = "vector.print"
	Reduction           ir.OpName = "vector.reduction"
	ShapeCast           ir.OpName = "vector.shape_cast"
	Shuffle             ir.OpName = "vector.shuffle"
	Step                ir.OpName = "vector.step"
	Store               ir.OpName = "vector.store"
	ToElements          ir.OpName = "vector.to_elements"
	Transpose           ir.OpName = "vector.transpose"
)

// The attributes that passes read. [ir.Attr.Ints] reads each list.
const (
	StaticPosition = "static_position" // of [Extract] and [Insert]; see [Position]
	Mask           = "mask"            // of [Shuffle]
	Permutation    = "permutation"     // of [Transpose]
	Offsets        = "offsets"         // of the strided slices
	Sizes          = "sizes"           // of [ExtractStridedSlice]
	Strides        = "strides"         // of the strided slices; all are 1
	StringLiteral  = "stringLiteral"   // of [Print]
)

// PoisonIndex, in a position or a mask, selects poison.
const PoisonIndex = -1

// The dialect's attributes.
const (
	KindAttr        = "vector.kind"
	PunctuationAttr = "vector.punctuation"
)

// Punctuation is what a [Print] writes after its value.
type Punctuation uint8

// The kinds of punctuation.
const (
	NoPunctuation Punctuation = iota
	NewLine
	Comma
	Open
	Close
)
