package spirv

import (
	"math/bits"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// imageRule says which images an op works on. A nil list allows anything.
type imageRule struct {
	dims, notDims []spec.Dim
	samplerUses   []spec.ImageSamplerUseInfo
	singleSampled bool
}

func imageOps(t *table) {
	operands := enumAttr[spec.ImageOperands]("image_operands")
	// access declares an op on an image and a coordinate, followed by image operands.
	access := func(rule imageRule, result *ir.TypeRule, values ...ir.ValueDef) ir.OpDef {
		var names, types []string
		for _, v := range values {
			names, types = append(names, "$"+v.Name), append(types, "type($"+v.Name+")")
		}
		def := ir.OpDef{
			Operands: append(values, dialect.Variadic("operand_arguments", anyType)), Attrs: dialect.Attrs(optional(operands)),
			Format: strings.Join(names, " ',' ") + " custom<ImageOperands>($image_operands) (',' $operand_arguments^)? attr-dict ':' " +
				strings.Join(types, " ',' ") + " (',' type($operand_arguments)^)?",
			Syntax: imageOperandsSyntax(),
			Verify: checks(rule.verify, verifyTexel, verifyImageOperands),
		}
		if result != nil {
			def.Results, def.Format = dialect.Values(dialect.One("result", result)), def.Format+" '->' type($result)"
		}
		return def
	}
	texel := vectorOf("a vector of 4 integers or floats", 4, isNumber)
	plain, combined := dialect.One("image", image), dialect.One("sampled_image", sampled)
	coordinate, floatCoordinate, dref := dialect.One("coordinate", numbers), dialect.One("coordinate", floats), dialect.One("dref", dialect.F32)
	storage := imageRule{samplerUses: []spec.ImageSamplerUseInfo{spec.ImageSamplerUnknown, spec.ImageNoSampler}}
	sampling := imageRule{singleSampled: true}

	t.family(access(storage, numbers, plain, coordinate), op(ImageRead, "Reads a texel of a storage image."))
	storage.notDims = []spec.Dim{spec.DimSubpassData}
	t.family(access(storage, nil, plain, coordinate, dialect.One("texel", numbers)), op(ImageWrite, "Writes a texel of a storage image."))
	t.family(access(imageRule{notDims: []spec.Dim{spec.DimCube}, samplerUses: []spec.ImageSamplerUseInfo{spec.ImageNeedSampler}},
		texel, plain, dialect.One("coordinate", integers)), op(ImageFetch, "Reads one texel of a sampled image, unfiltered."))
	t.family(access(sampling, texel, combined, floatCoordinate), op(ImageSampleImplicitLod, "Samples at a level of detail that follows from derivatives."))
	t.family(access(sampling, dialect.TypeWhere("an integer or a float", isNumber), combined, coordinate, dref),
		op(ImageSampleProjDrefImplicitLod, "Samples with a projected coordinate, and compares depths."))

	explicit := access(sampling, texel, combined, coordinate)
	explicit.Attrs = dialect.Attrs(operands)
	t.family(explicit, op(ImageSampleExplicitLod, "Samples at a given level of detail."))
	gather := access(imageRule{dims: []spec.Dim{spec.Dim2D, spec.DimCube, spec.DimRect}, singleSampled: true}, texel, combined, floatCoordinate, dref)
	gather.Traits = ir.Pure
	t.family(gather, op(ImageDrefGather, "Compares the depths of four texels."))

	t.add(ir.OpDef{
		Name: Image, Summary: "The image of a sampled image.",
		Operands: dialect.Values(combined), Results: dialect.Values(dialect.Derived("result", "sampled_image", ElemType)),
		Traits: ir.Pure, Format: "$sampled_image attr-dict ':' type($sampled_image)",
	}, ir.OpDef{
		Name: ImageQuerySize, Summary: "The size of an image that has no levels of detail.",
		Operands: dialect.Values(plain), Results: dialect.Values(dialect.One("result", integers)),
		Traits: ir.Pure, Format: "$image attr-dict ':' type($image) '->' type($result)",
		Verify: verifyQuerySize,
	})
}

func (r imageRule) verify(op *ir.Op) error {
	switch image := ImageOf(op.Operand(0).Type()); {
	case r.dims != nil && !isOneOf(image.Dim, r.dims...) || isOneOf(image.Dim, r.notDims...):
		return op.Errorf("cannot work on an image of the dimension %v", image.Dim)
	case r.samplerUses != nil && !isOneOf(image.SamplerUse, r.samplerUses...):
		return op.Errorf("needs an image that is %s, not %v", alternatives(r.samplerUses), image.SamplerUse)
	case r.singleSampled && image.Sampling != spec.ImageSingleSampled:
		return op.Errorf("cannot work on a multisampled image")
	}
	return nil
}

func verifyTexel(op *ir.Op) error {
	var texel *ir.Type
	if op.Is(ImageWrite) {
		texel = op.Named("texel").Type()
	} else {
		texel = op.Type()
	}
	if elem := ImageOf(op.Operand(0).Type()).Elem; elem.Kind() != ir.NoneKind && elem != lane(texel) {
		return op.Errorf("has a texel of type '%v' for an image of '%v'", texel, elem)
	}
	return nil
}

// imageOperandCount counts the values that follow a set of image operands.
func imageOperandCount(set spec.ImageOperands) int {
	const withValue = spec.ImageOperandsBias | spec.ImageOperandsLod | spec.ImageOperandsGrad | spec.ImageOperandsConstOffset |
		spec.ImageOperandsOffset | spec.ImageOperandsConstOffsets | spec.ImageOperandsSample | spec.ImageOperandsMinLod |
		spec.ImageOperandsMakeTexelAvailable | spec.ImageOperandsMakeTexelVisible | spec.ImageOperandsOffsets
	return bits.OnesCount32(uint32(set&withValue)) + bits.OnesCount32(uint32(set&spec.ImageOperandsGrad))
}

func verifyImageOperands(op *ir.Op) error {
	set, values := EnumOf[spec.ImageOperands](op.Attr("image_operands")), op.Group("operand_arguments")
	level := set & (spec.ImageOperandsBias | spec.ImageOperandsLod | spec.ImageOperandsGrad)
	switch {
	case len(values) != imageOperandCount(set):
		return op.Errorf("needs %d value(s) for the image operands %v, but has %d", imageOperandCount(set), set, len(values))
	case level == 0 && op.Is(ImageSampleExplicitLod):
		return op.Errorf("needs the image operand Lod or Grad")
	case level == 0:
		return nil
	}
	image, first := ImageOf(op.Operand(0).Type()), values[0].Type()
	var suitsOp, suitsType bool
	switch level {
	case spec.ImageOperandsBias:
		suitsOp, suitsType = op.Is(ImageSampleImplicitLod) || op.Is(ImageSampleProjDrefImplicitLod), first.IsFloat()
	case spec.ImageOperandsLod:
		suitsOp = op.Is(ImageSampleExplicitLod) || op.Is(ImageFetch)
		suitsType = first.IsScalar() && first.IsInteger() == op.Is(ImageFetch)
	case spec.ImageOperandsGrad:
		size := op.Operand(1).Type().NumElements() - int64(image.Arrayed)
		isGradient := func(t *ir.Type) bool { return floats.Allows(t) && t.NumElements() == size }
		suitsOp, suitsType = op.Is(ImageSampleExplicitLod), isGradient(first) && isGradient(values[1].Type())
	}
	switch {
	case !suitsOp:
		return op.Errorf("cannot take the image operands %v", level)
	case !suitsType:
		return op.Errorf("has a value of the wrong type for the image operand %v", level)
	case level != spec.ImageOperandsGrad && !hasLevels(image):
		return op.Errorf("takes %v only for a single-sampled image of the dimension Dim1D, Dim2D, Dim3D or Cube", level)
	}
	return nil
}

func hasLevels(image ImageInfo) bool {
	return isOneOf(image.Dim, spec.Dim1D, spec.Dim2D, spec.Dim3D, spec.DimCube) && image.Sampling == spec.ImageSingleSampled
}

func verifyQuerySize(op *ir.Op) error {
	image := ImageOf(op.Operand(0).Type())
	var size int64
	switch image.Dim {
	case spec.Dim1D, spec.DimBuffer:
		size = 1
	case spec.Dim2D, spec.DimCube, spec.DimRect:
		size = 2
	case spec.Dim3D:
		size = 3
	default:
		return op.Errorf("cannot work on an image of the dimension %v", image.Dim)
	}
	if hasLevels(image) && image.SamplerUse == spec.ImageNeedSampler {
		return op.Errorf("cannot work on an image that has levels of detail")
	}
	if size += int64(image.Arrayed); op.Type().NumElements() != size {
		return op.Errorf("gives %d number(s) for this image, not '%v'", size, op.Type())
	}
	return nil
}

func primitiveOps(t *table) {
	t.family(ir.OpDef{Format: "attr-dict"},
		op(EmitVertex, "Adds a vertex to the primitive of a geometry shader."),
		op(EndPrimitive, "Ends the primitive of a geometry shader."))
	payload := dialect.TypeWhere("a pointer into TaskPayloadWorkgroupEXT", func(t *ir.Type) bool {
		return t.Is(PointerName) && StorageClassOf(t) == spec.StorageClassTaskPayloadWorkgroupEXT
	})
	const format = "operands attr-dict ':' type(operands)"
	t.add(ir.OpDef{
		Name: EXTEmitMeshTasks, Summary: "Ends a task shader, and launches mesh shaders.",
		Operands: dialect.Values(dialect.One("group_count_x", unsigned32), dialect.One("group_count_y", unsigned32), dialect.One("group_count_z", unsigned32), dialect.Optional("payload", payload)),
		Traits:   ir.Terminator, Format: format,
	}, ir.OpDef{
		Name: EXTSetMeshOutputs, Summary: "Says how many vertices and primitives a mesh shader gives.",
		Operands: dialect.Values(dialect.One("vertex_count", unsigned32), dialect.One("primitive_count", unsigned32)), Format: format,
	})
}
