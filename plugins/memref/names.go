// Package memref is the dialect of buffers: allocating them, reading and writing them, and viewing them in other shapes.
package memref

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops.
const (
	Alloc                 ir.OpName = "memref.alloc"
	Alloca                ir.OpName = "memref.alloca"
	AllocaScope           ir.OpName = "memref.alloca_scope"
	AllocaScopeReturn     ir.OpName = "memref.alloca_scope.return"
	AssumeAlignment       ir.OpName = "memref.assume_alignment"
	AtomicRMW             ir.OpName = "memref.atomic_rmw"
	AtomicYield           ir.OpName = "memref.atomic_yield"
	Cast                  ir.OpName = "memref.cast"
	CollapseShape         ir.OpName = "memref.collapse_shape"
	Copy                  ir.OpName = "memref.copy"
	Dealloc               ir.OpName = "memref.dealloc"
	Dim                   ir.OpName = "memref.dim"
	DistinctObjects       ir.OpName = "memref.distinct_objects"
	DMAStart              ir.OpName = "memref.dma_start"
	DMAWait               ir.OpName = "memref.dma_wait"
	ExpandShape           ir.OpName = "memref.expand_shape"
	ExtractAlignedPointer ir.OpName = "memref.extract_aligned_pointer_as_index"
	ExtractMetadata       ir.OpName = "memref.extract_strided_metadata"
	GenericAtomicRMW      ir.OpName = "memref.generic_atomic_rmw"
	GetGlobal             ir.OpName = "memref.get_global"
	Global                ir.OpName = "memref.global"
	Load                  ir.OpName = "memref.load"
	MemorySpaceCast       ir.OpName = "memref.memory_space_cast"
	Prefetch              ir.OpName = "memref.prefetch"
	Rank                  ir.OpName = "memref.rank"
	Realloc               ir.OpName = "memref.realloc"
	ReinterpretCast       ir.OpName = "memref.reinterpret_cast"
	Reshape               ir.OpName = "memref.reshape"
	Store                 ir.OpName = "memref.store"
	SubView               ir.OpName = "memref.subview"
	Transpose             ir.OpName = "memref.transpose"
	View                  ir.OpName = "memref.view"
)

// The attributes that passes read.
const (
	Alignment    = "alignment"     // of allocations, globals and accesses
	Nontemporal  = "nontemporal"   // of accesses
	Kind         = "kind"          // of [AtomicRMW]
	Permutation  = "permutation"   // of [Transpose], an affine map
	GlobalName   = "name"          // of [GetGlobal]
	GlobalType   = "type"          // of [Global]
	InitialValue = "initial_value" // of [Global]: nil if external, the unit attribute if uninitialised
	IsConstant   = "constant"      // of [Global]

	staticOffsets     = "static_offsets"
	staticSizes       = "static_sizes"
	staticStrides     = "static_strides"
	staticOutputShape = "static_output_shape"
	reassociation     = "reassociation"
)
