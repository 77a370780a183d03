package binary

import (
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// typ reads the ID of a type.
func (r *reader) typ() *ir.Type {
	name := r.word()
	e := r.lookUp(name)
	if !e.isType {
		r.failf("uses %%%d as a type, which it is not", name)
	}
	if r.promised == nil || !spirv.IsRecursive(e.typ) {
		return e.typ
	}
	if len(r.promised) > 0 && (!declaresType(r.in.opcode) || r.in.opcode == spec.OpTypeFunction) {
		r.failf("uses %%%d while a forward pointer still lacks its struct", name)
	}
	return spirv.Unfold(e.typ, r.structs)
}

func declaresType(opcode spec.Opcode) bool {
	in := opcode.Instruction()
	return in != nil && strings.HasPrefix(in.Name, "Type")
}

// typeDeclaration reads a type, and reports whether the instruction is one. The rest of the module follows it.
func (r *reader) typeDeclaration(rest []place) bool {
	if r.in.opcode == spec.OpTypeForwardPointer {
		r.forwardPointer(rest)
		return true
	}
	if !declaresType(r.in.opcode) {
		return false
	}
	result := r.word()
	t := r.readType(result)
	if t.Kind() == ir.DialectTypeKind {
		r.check(r.b.Context().TypeDef(t.Name()).Check(t.Params()))
	} else if t.Kind() != ir.NoneKind && t.Kind() != ir.FunctionKind && !spirv.IsType(t) {
		r.failf("declares '%v', which is not a type of SPIR-V", t)
	}
	r.check(t.CheckSize())
	if e := r.entities.get(result); e != nil && e.opcode == spec.OpTypeForwardPointer {
		r.entities.set(result, nil)
	}
	r.define(result, &entity{isType: true, typ: t})
	return true
}

func (r *reader) readType(result id) *ir.Type {
	switch r.in.opcode {
	case spec.OpTypeVoid:
		return ir.None
	case spec.OpTypeBool:
		return ir.I1
	case spec.OpTypeInt:
		width := int(min(max(r.word(), 2), ir.MaxIntegerWidth))
		if r.word() != 0 {
			return ir.IntegerOf(width, ir.Signed)
		}
		return ir.Integer(width)
	case spec.OpTypeFloat:
		return r.floatType()
	case spec.OpTypeVector:
		return ir.Vector(r.typ(), int64(r.word()))
	case spec.OpTypeMatrix:
		return spirv.MatrixType(r.typ(), int64(r.word()))
	case spec.OpTypeArray:
		return spirv.ArrayType(r.typ(), r.constantInt(), r.stride(result))
	case spec.OpTypeRuntimeArray:
		return spirv.RuntimeArrayType(r.typ(), r.stride(result))
	case spec.OpTypeStruct:
		return r.structType(result)
	case spec.OpTypePointer:
		class := readEnum[spec.StorageClass](r)
		return spirv.PointerType(r.typ(), class)
	case spec.OpTypeFunction:
		results := resultTypes(r.typ())
		return ir.Function(r.types(), results)
	case spec.OpTypeCooperativeMatrixKHR:
		return spirv.CoopMatrixInfo{Elem: r.typ(), Scope: spec.Scope(r.constantInt()),
			Rows: r.constantInt(), Columns: r.constantInt(), Use: spec.CooperativeMatrixUse(r.constantInt())}.Type()
	case spec.OpTypeImage:
		return spirv.ImageInfo{Elem: r.typ(), Dim: readEnum[spec.Dim](r), Depth: readEnum[spec.ImageDepthInfo](r),
			Arrayed: readEnum[spec.ImageArrayedInfo](r), Sampling: readEnum[spec.ImageSamplingInfo](r),
			SamplerUse: readEnum[spec.ImageSamplerUseInfo](r), Format: readEnum[spec.ImageFormat](r)}.Type()
	case spec.OpTypeSampledImage:
		return spirv.SampledImageType(r.typ())
	}
	r.failf("declares a type that the dialect does not have")
	return nil
}

func resultTypes(t *ir.Type) []*ir.Type {
	if t == ir.None {
		return nil
	}
	return []*ir.Type{t}
}

func (r *reader) types() (list []*ir.Type) {
	for r.more() {
		list = append(list, r.typ())
	}
	return list
}

func (r *reader) floatType() *ir.Type {
	name := "f" + strconv.Itoa(int(r.word()))
	if r.more() {
		if encoding := readEnum[spec.FPEncoding](r); encoding != spec.FPEncodingBFloat16KHR {
			r.failf("has the encoding %v, which the dialect does not have", encoding)
		}
		name = "b" + name
	}
	t := ir.FloatNamed(name)
	if t == nil {
		r.failf("declares %s, which is not a type of SPIR-V", name)
	}
	return t
}

func (r *reader) stride(array id) int64 {
	for _, d := range r.decorations[array] {
		if d.Kind == spec.DecorationArrayStride {
			return int64(d.Value.Bits())
		}
	}
	return 0
}

// structName gives a struct its name when first asked.
func (r *reader) structName(of id) string {
	if _, named := r.structNames[of]; !named {
		r.structNames[of] = r.claimName(of, "spirv_struct_")
	}
	return r.structNames[of]
}

// forwardPointer makes a pointer to a struct that is yet to come a pointer to a reference.
func (r *reader) forwardPointer(rest []place) {
	result, class := r.word(), readEnum[spec.StorageClass](r)
	i := slices.IndexFunc(rest, func(p place) bool {
		in := r.at(p)
		return in.opcode == spec.OpTypePointer && len(in.operands) == 3 && in.operands[0] == result
	})
	if i < 0 {
		r.failf("promises the pointer %%%d, which never comes", result)
	}
	if r.promised == nil {
		r.promised = map[id]bool{}
	}
	structure := r.at(rest[i]).operands[2]
	r.promised[structure] = true
	pointee := spirv.StructReference(r.structName(structure))
	r.define(result, &entity{isType: true, typ: spirv.PointerType(pointee, class)})
}

func (r *reader) structType(result id) *ir.Type {
	s := spirv.StructInfo{Members: r.types()}
	if r.names[result] != "" || r.structNames[result] != "" {
		s.Name = r.structName(result)
	}
	for _, d := range r.decorations[result] {
		switch {
		case d.Member >= len(s.Members):
			r.failf("has no member %d to decorate", d.Member)
		case d.Kind == spec.DecorationOffset && d.Member != spirv.WholeStruct:
			if s.Offsets == nil {
				s.Offsets = make([]int64, len(s.Members))
			}
			s.Offsets[d.Member] = int64(d.Value.Bits())
		default:
			if d.Value.Kind() == ir.IntAttrKind { // as a number is read from text
				d.Value = ir.I64Attr(int64(d.Value.Bits()))
			}
			s.Decorations = append(s.Decorations, d)
		}
	}
	if delete(r.promised, result); s.Name != "" {
		r.structs[s.Name] = s.Type()
	}
	return s.Type()
}
