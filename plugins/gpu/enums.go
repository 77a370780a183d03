package gpu

import (
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const (
	dimensionAttr   = "gpu.dim"
	spaceAttr       = "gpu.address_space"
	shuffleAttr     = "gpu.shuffle_mode"
	reductionAttr   = "gpu.all_reduce_op"
	elementwiseAttr = "gpu.mma_element_wise"
	broadcastAttr   = "gpu.broadcast"
	loopMappingAttr = "gpu.loop_dim_map"
)

// Dimension is an axis of a grid or of a block.
type Dimension uint8

// The dimensions.
const (
	X Dimension = iota
	Y
	Z
)

// DimensionOf returns the dimension that an op such as gpu.thread_id asks about.
func DimensionOf(op *ir.Op) Dimension { return Dimension(dialect.EnumValue(op.Attr("dimension"))) }

// Attr returns #gpu<dim ...>.
func (d Dimension) Attr() *ir.Attr { return dialect.EnumAttr(dimensionAttr, d) }

// AddressSpace says which threads share a memref.
type AddressSpace uint8

// The address spaces.
const (
	Global AddressSpace = iota + 1
	Workgroup
	Private
)

// AddressSpaceOf reads a memory space, which may be nil, and reports whether it is a #gpu.address_space.
func AddressSpaceOf(space *ir.Attr) (AddressSpace, bool) {
	if !space.Is(spaceAttr) {
		return 0, false
	}
	return AddressSpace(dialect.EnumValue(space)), true
}

// Attr returns #gpu.address_space<...>.
func (s AddressSpace) Attr() *ir.Attr { return dialect.EnumAttr(spaceAttr, s) }

// ShuffleMode says how a gpu.shuffle finds the lane to read from.
type ShuffleMode uint8

// The shuffle modes.
const (
	ShuffleXor ShuffleMode = iota
	ShuffleDown
	ShuffleUp
	ShuffleIdx
)

// ShuffleModeOf returns the mode of a gpu.shuffle.
func ShuffleModeOf(op *ir.Op) ShuffleMode { return ShuffleMode(dialect.EnumValue(op.Attr("mode"))) }

// Reduction is how a gpu.all_reduce or a gpu.subgroup_reduce combines two values.
type Reduction vector.CombiningKind

// ReductionOf returns an op's reduction, or false for a gpu.all_reduce that has a body instead.
func ReductionOf(op *ir.Op) (Reduction, bool) {
	a := op.Attr("op")
	return Reduction(dialect.EnumValue(a)), a != nil
}

// Attr returns #gpu<all_reduce_op ...>.
func (r Reduction) Attr() *ir.Attr { return dialect.EnumAttr(reductionAttr, r) }

// Op returns the arith op that combines two values of a type, or "" if the reduction does not apply to it.
func (r Reduction) Op(t *ir.Type) ir.OpName { return vector.CombiningKind(r).Op(t.ElemOrSelf()) }

// Elementwise is what a gpu.subgroup_mma_elementwise does to each element.
type Elementwise uint8

// The elementwise operations.
const (
	MMAAddF Elementwise = iota
	MMAMulF
	MMASubF
	MMAMaxF
	MMAMinF
	MMADivF
	MMAAddI
	MMAMulI
	MMASubI
	MMADivS
	MMADivU
	MMANegateF
	MMANegateS
	MMAExtF
)

// ElementwiseOf returns the operation of a gpu.subgroup_mma_elementwise.
func ElementwiseOf(op *ir.Op) Elementwise { return Elementwise(dialect.EnumValue(op.Attr("opType"))) }

// Processor is what runs one dimension of an scf.parallel.
type Processor uint8

// The processors. The first six are in the order of the sizes of a gpu.launch, and of its ids.
const (
	BlockX Processor = iota
	BlockY
	BlockZ
	ThreadX
	ThreadY
	ThreadZ
	Sequential
)

// LoopMapping is a #gpu.loop_dim_map.
type LoopMapping struct {
	Processor Processor
	// Map takes the processor's id to an iteration, and Bound the number of iterations to that of processors.
	Map, Bound *ir.Attr
}

// LoopMappingOf reads an attribute, and reports whether it is a #gpu.loop_dim_map.
func LoopMappingOf(a *ir.Attr) (LoopMapping, bool) {
	if !a.Is(loopMappingAttr) {
		return LoopMapping{}, false
	}
	return LoopMapping{Processor(dialect.EnumValue(a)), a.Param(1), a.Param(2)}, true
}

// Attr returns #gpu.loop_dim_map<...>.
func (m LoopMapping) Attr() *ir.Attr {
	return ir.DialectAttr(loopMappingAttr, ir.I64Attr(int64(m.Processor)), m.Map, m.Bound)
}

// casesFromOne returns an enum whose cases are numbered from 1.
func casesFromOne(name string, names ...string) *ir.Enum {
	e := dialect.Cases(name, names...)
	for i := range e.Cases {
		e.Cases[i].Value++
	}
	return e
}

func enumAttrs() []ir.TermDef {
	const bare, bracketed = "$value", "'<' $value '>'"
	spaces := casesFromOne("AddressSpace", "global", "workgroup", "private")
	processors := dialect.Cases("Processor", "block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")
	defs := []ir.TermDef{
		dialect.EnumDef(dimensionAttr, dialect.Cases("Dimension", "x", "y", "z"), bare),
		dialect.EnumDef(shuffleAttr, dialect.Cases("ShuffleMode", "xor", "down", "up", "idx"), bare),
		dialect.EnumDef(reductionAttr, vector.CombiningKinds("AllReduceOperation"), bare),
		dialect.EnumDef(elementwiseAttr, dialect.Cases("MMAElementwiseOp", "addf", "mulf", "subf", "maxf", "minf", "divf",
			"addi", "muli", "subi", "divs", "divu", "negatef", "negates", "extf"), bare),
		dialect.EnumDef(broadcastAttr, dialect.Cases("BroadcastType", "first_active_lane", "specific_lane"), bare),
		dialect.EnumDef(spaceAttr, spaces, bracketed),
		dialect.EnumDef("gpu.memory_space", spaces, bracketed),
		{
			Name: "gpu.mask", Summary: "The processors that take part in an scf.forall, one bit for each.",
			Params: dialect.Attrs(dialect.Attr("mask", &ir.AttrRule{Summary: "an unsigned integer",
				Kind: ir.IntAttrKind, Type: ir.IntegerOf(64, ir.Unsigned)})),
			Format: "'<' $mask '>'",
		}, {
			Name: loopMappingAttr, Summary: "The processor that runs one dimension of an scf.parallel.",
			Params: dialect.Attrs(dialect.Attr("processor", dialect.IntEnum(processors, ir.I64)),
				dialect.Attr("map", dialect.AffineMapAttr), dialect.Attr("bound", dialect.AffineMapAttr)),
			Format: "'<' struct(params) '>'",
		},
	}
	ids := dialect.Cases("MappingId", "x", "y", "z", "linear_dim_0", "linear_dim_1", "linear_dim_2", "linear_dim_3",
		"linear_dim_4", "linear_dim_5", "linear_dim_6", "linear_dim_7", "linear_dim_8", "linear_dim_9")
	for _, name := range [...]string{"gpu.block", "gpu.warpgroup", "gpu.warp", "gpu.thread", "gpu.lane"} {
		defs = append(defs, dialect.EnumDef(name, ids, bracketed))
	}
	return defs
}
