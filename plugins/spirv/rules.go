package spirv

import (
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The rules for the types of operands and results. A plural name also allows a vector of them.
var (
	integer     = &ir.TypeRule{Summary: "an integer of 8, 16, 32 or 64 bits", Accepts: isInteger}
	unsigned    = &ir.TypeRule{Summary: "a signless or unsigned integer of 8, 16, 32 or 64 bits", Accepts: isUnsigned}
	unsigned32  = &ir.TypeRule{Summary: "i32 or ui32", Accepts: isUnsigned32}
	float       = &ir.TypeRule{Summary: "f16, f32 or f64", Accepts: isFloat}
	numeric     = &ir.TypeRule{Summary: "an integer or a float of SPIR-V", Accepts: func(t *ir.Type) bool { return t != ir.I1 && IsScalar(t) }}
	vector      = &ir.TypeRule{Summary: "a vector of 2, 3, 4, 8 or 16 scalars", Accepts: IsVector}
	composite   = &ir.TypeRule{Summary: "a composite type of SPIR-V", Accepts: IsComposite}
	anyType     = &ir.TypeRule{Summary: "a type of SPIR-V", Accepts: func(t *ir.Type) bool { return IsType(t) || t.Kind() == ir.NoneKind }}
	memberType  = &ir.TypeRule{Summary: "a type of SPIR-V", Accepts: isMemberType}
	pointer     = &ir.TypeRule{Summary: "a !spirv.ptr", Accepts: func(t *ir.Type) bool { return t.Is(PointerName) }}
	structure   = &ir.TypeRule{Summary: "a !spirv.struct", Accepts: func(t *ir.Type) bool { return t.Is(StructName) }}
	matrix      = &ir.TypeRule{Summary: "a !spirv.matrix", Accepts: func(t *ir.Type) bool { return t.Is(MatrixName) }}
	coopMatrix  = &ir.TypeRule{Summary: "a !spirv.coopmatrix", Accepts: func(t *ir.Type) bool { return t.Is(CoopMatrixName) }}
	image       = &ir.TypeRule{Summary: "a !spirv.image", Accepts: func(t *ir.Type) bool { return t.Is(ImageName) }}
	sampled     = &ir.TypeRule{Summary: "a !spirv.sampled_image", Accepts: func(t *ir.Type) bool { return t.Is(SampledImageName) }}
	floatVector = &ir.TypeRule{Summary: "a vector of f16, f32 or f64", Accepts: func(t *ir.Type) bool { return IsVector(t) && isFloat(t.Elem()) }}

	bools    = &ir.TypeRule{Summary: "i1" + orVector, Accepts: func(t *ir.Type) bool { return lane(t) == ir.I1 }}
	integers = &ir.TypeRule{Summary: "an integer of 8, 16, 32 or 64 bits" + orVector, Accepts: func(t *ir.Type) bool { return isInteger(lane(t)) }}
	int32s   = &ir.TypeRule{Summary: "i32" + orVector, Accepts: func(t *ir.Type) bool { return lane(t) == ir.I32 }}
	floats   = &ir.TypeRule{Summary: "f16, f32 or f64" + orVector, Accepts: func(t *ir.Type) bool { return isFloat(lane(t)) }}
	scalars  = &ir.TypeRule{Summary: "a scalar of SPIR-V" + orVector, Accepts: func(t *ir.Type) bool { return IsScalar(lane(t)) }}
	numbers  = &ir.TypeRule{Summary: "an integer, f16, f32 or f64" + orVector, Accepts: func(t *ir.Type) bool { return isNumber(lane(t)) }}

	narrowFloats = &ir.TypeRule{Summary: "f16 or f32" + orVector, Accepts: func(t *ir.Type) bool { return isOneOf(lane(t), ir.F16, ir.F32) }}
	plainScalars = &ir.TypeRule{Summary: "i1, an integer, f16, f32 or f64" + orVector,
		Accepts: func(t *ir.Type) bool { return lane(t) == ir.I1 || isNumber(lane(t)) }}
	scalarsOrPointer = &ir.TypeRule{Summary: "a scalar, a vector or a pointer of SPIR-V",
		Accepts: func(t *ir.Type) bool { return IsScalar(lane(t)) || t.Is(PointerName) }}

	integersOrMatrix = &ir.TypeRule{Summary: "an integer of 8, 16, 32 or 64 bits" + orMatrix,
		Accepts: func(t *ir.Type) bool { return isInteger(matrixLane(t)) }}
	floatsOrMatrix = &ir.TypeRule{Summary: "f16, f32 or f64" + orMatrix,
		Accepts: func(t *ir.Type) bool { return isFloat(matrixLane(t)) }}
	anyFloatsOrMatrix = &ir.TypeRule{Summary: "f16, bf16, f32 or f64" + orMatrix,
		Accepts: func(t *ir.Type) bool { return isAnyFloat(matrixLane(t)) }}

	sampleableImage = &ir.TypeRule{Summary: "a !spirv.image that is neither a Buffer nor SubpassData", Accepts: func(t *ir.Type) bool {
		return t.Is(ImageName) && !isOneOf(ImageOf(t).Dim, spec.DimBuffer, spec.DimSubpassData)
	}}
)

const (
	orVector = ", or a vector of 2, 3, 4, 8 or 16 of them"
	orMatrix = orVector + ", or a cooperative matrix of them"
)

func isInteger(t *ir.Type) bool    { return t.IsInteger() && isOneOf(t.Width(), 32, 64, 16, 8) }
func isUnsigned(t *ir.Type) bool   { return isInteger(t) && t.Signedness() != ir.Signed }
func isUnsigned32(t *ir.Type) bool { return isUnsigned(t) && t.Width() == 32 }
func isFloat(t *ir.Type) bool      { return t == ir.F32 || t == ir.F16 || t == ir.F64 }
func isAnyFloat(t *ir.Type) bool   { return isFloat(t) || t == ir.BF16 }
func isNumber(t *ir.Type) bool     { return isInteger(t) || isFloat(t) }

// isMemberType is a little wider than IsType: MLIR admits any float, and signed booleans.
func isMemberType(t *ir.Type) bool {
	if t.IsVector() {
		return t.Rank() == 1 && !t.IsScalable() && t.NumElements() >= 2 && (t.NumElements() <= 4 || IsVector(t)) && isMemberType(t.Elem())
	}
	return IsType(t) || t.IsFloat() || t.IsInteger() && t.Width() == 1
}

// lane returns the element of a vector that SPIR-V has, and any other type itself.
func lane(t *ir.Type) *ir.Type {
	if IsVector(t) {
		return t.Elem()
	}
	return t
}

// matrixLane is lane that also looks into a cooperative matrix.
func matrixLane(t *ir.Type) *ir.Type {
	if t.Is(CoopMatrixName) {
		return ElemType(t)
	}
	return lane(t)
}

// vectorOf returns the rule for a vector of n elements that satisfy a predicate.
func vectorOf(summary string, n int64, elem func(*ir.Type) bool) *ir.TypeRule {
	return &ir.TypeRule{Summary: summary, Accepts: func(t *ir.Type) bool { return IsVector(t) && t.NumElements() == n && elem(t.Elem()) }}
}

func totalBits(t *ir.Type) int64 { return int64(t.ElemOrSelf().Width()) * t.NumElements() }

func isPowerOfTwo(n int64) bool { return n > 0 && bits.OnesCount64(uint64(n)) == 1 }
