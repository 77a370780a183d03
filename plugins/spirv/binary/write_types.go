package binary

import (
	"encoding/binary"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

type typeTable struct {
	types map[*ir.Type]id
	// byWords holds the types that SPIR-V forbids declaring twice. To it, i32 and ui32 are one.
	byWords map[string]id
	// recursive holds structs that point to themselves by name, since each has several spellings.
	recursive map[string]*recursiveStruct
	blocks    map[id]bool
}

type recursiveStruct struct {
	id       id
	declared bool
	pointers [][3]uint32 // the operands of the pointers that wait for it
}

func newTypeTable() typeTable {
	return typeTable{map[*ir.Type]id{}, map[string]id{}, map[string]*recursiveStruct{}, map[id]bool{}}
}

func (w *writer) typeID(t *ir.Type) id {
	known, ok := w.types[t]
	if !ok {
		known = w.declareType(t)
		w.types[t] = known
	}
	return known
}

func (w *writer) declareType(t *ir.Type) id {
	switch {
	case t.Kind() == ir.NoneKind:
		return w.uniqueType(spec.OpTypeVoid)
	case t.Kind() == ir.FunctionKind:
		words := []uint32{w.resultTypeID(t.Results())}
		for _, input := range t.Inputs() {
			words = append(words, w.typeID(input))
		}
		return w.uniqueType(spec.OpTypeFunction, words...)
	case !spirv.IsType(t):
		w.failf("uses '%v', which is not a type of SPIR-V", t)
	case t == ir.I1:
		return w.uniqueType(spec.OpTypeBool)
	case t.Signedness() == ir.Signed:
		return w.uniqueType(spec.OpTypeInt, uint32(t.Width()), 1)
	case t.IsInteger():
		return w.uniqueType(spec.OpTypeInt, uint32(t.Width()), 0)
	case t == ir.BF16:
		return w.uniqueType(spec.OpTypeFloat, 16, uint32(spec.FPEncodingBFloat16KHR))
	case t.IsFloat():
		return w.uniqueType(spec.OpTypeFloat, uint32(t.Width()))
	case t.Is(spirv.StructName):
		return w.declareStruct(t)
	case t.Is(spirv.PointerName):
		return w.declarePointer(t)
	}
	elem := w.typeID(spirv.ElemType(t))
	switch {
	case t.IsVector():
		return w.uniqueType(spec.OpTypeVector, elem, uint32(t.NumElements()))
	case t.Is(spirv.MatrixName):
		return w.uniqueType(spec.OpTypeMatrix, elem, uint32(spirv.NumMembers(t)))
	case t.Is(spirv.CoopMatrixName):
		m := spirv.CoopMatrixOf(t)
		return w.uniqueType(spec.OpTypeCooperativeMatrixKHR, elem,
			w.intID(int64(m.Scope)), w.intID(m.Rows), w.intID(m.Columns), w.intID(int64(m.Use)))
	case t.Is(spirv.ImageName):
		i := spirv.ImageOf(t)
		return w.uniqueType(spec.OpTypeImage, elem,
			uint32(i.Dim), uint32(i.Depth), uint32(i.Arrayed), uint32(i.Sampling), uint32(i.SamplerUse), uint32(i.Format))
	case t.Is(spirv.SampledImageName):
		return w.uniqueType(spec.OpTypeSampledImage, elem)
	}
	return w.declareArray(t, elem)
}

func (w *writer) resultTypeID(results []*ir.Type) id {
	if len(results) == 0 {
		return w.uniqueType(spec.OpTypeVoid)
	}
	return w.typeID(results[0])
}

// claimType returns the one ID for these operands, and whether it is new.
func (w *writer) claimType(opcode spec.Opcode, operands ...uint32) (id, bool) {
	key := binary.LittleEndian.AppendUint16(make([]byte, 0, 64), uint16(opcode))
	for _, word := range operands {
		key = binary.LittleEndian.AppendUint32(key, word)
	}
	if known, ok := w.byWords[string(key)]; ok {
		return known, false
	}
	result := w.newID()
	w.byWords[string(key)] = result
	return result, true
}

func (w *writer) uniqueType(opcode spec.Opcode, operands ...uint32) id {
	result, isNew := w.claimType(opcode, operands...)
	if isNew {
		w.emit(&w.globals, opcode, append([]uint32{result}, operands...)...)
	}
	return result
}

func (w *writer) declareArray(t *ir.Type, elem id) id {
	result := w.newID()
	if t.Is(spirv.ArrayName) {
		w.emit(&w.globals, spec.OpTypeArray, result, elem, w.intID(spirv.NumMembers(t)))
	} else {
		w.emit(&w.globals, spec.OpTypeRuntimeArray, result, elem)
	}
	if stride := spirv.ArrayStride(t); stride != 0 {
		w.emit(&w.decorations, spec.OpDecorate, result, uint32(spec.DecorationArrayStride), uint32(stride))
	}
	return result
}

func (w *writer) declarePointer(t *ir.Type) id {
	pointee, class := spirv.Pointee(t), spirv.StorageClassOf(t)
	if spirv.IsStructReference(pointee) {
		if s := w.recursive[spirv.StructOf(pointee).Name]; s != nil && !s.declared {
			result, isNew := w.claimType(spec.OpTypePointer, uint32(class), s.id)
			if isNew {
				w.emit(&w.globals, spec.OpTypeForwardPointer, result, uint32(class))
				s.pointers = append(s.pointers, [3]uint32{result, uint32(class), s.id})
			}
			return result
		}
	}
	if last := spirv.MemberType(pointee, spirv.NumMembers(pointee)-1); class == spec.StorageClassPhysicalStorageBuffer && last.Is(spirv.RuntimeArrayName) {
		w.markBlock(pointee)
	}
	return w.uniqueType(spec.OpTypePointer, uint32(class), w.typeID(pointee))
}

func (w *writer) declareStruct(t *ir.Type) id {
	s := spirv.StructOf(t)
	self := &recursiveStruct{}
	if s.Name != "" && spirv.IsRecursive(t) {
		if known := w.recursive[s.Name]; known != nil && known.declared {
			return known.id
		}
		if spirv.IsStructReference(t) {
			w.failf("uses '%v' other than through a pointer inside the struct of that name", t)
		}
		w.recursive[s.Name] = self
	}
	self.id = w.newID()
	words := []uint32{self.id}
	for _, member := range s.Members {
		words = append(words, w.typeID(member))
	}
	w.emit(&w.globals, spec.OpTypeStruct, words...)
	self.declared = true
	for _, operands := range self.pointers {
		w.emit(&w.globals, spec.OpTypePointer, operands[:]...)
	}
	w.decorateStruct(self.id, s)
	return self.id
}

func (w *writer) decorateStruct(target id, s spirv.StructInfo) {
	if s.Name != "" {
		w.name(target, s.Name)
	}
	for i, offset := range s.Offsets {
		w.emit(&w.decorations, spec.OpMemberDecorate, target, uint32(i), uint32(spec.DecorationOffset), uint32(offset))
	}
	for _, d := range s.Decorations {
		if d.Member == spirv.WholeStruct {
			w.decorate(spec.OpDecorate, []uint32{target, uint32(d.Kind)}, d.Kind, d.Value)
		} else {
			w.decorate(spec.OpMemberDecorate, []uint32{target, uint32(d.Member), uint32(d.Kind)}, d.Kind, d.Value)
		}
	}
	w.blocks[target] = s.Has(spec.DecorationBlock) || s.Has(spec.DecorationBufferBlock)
}

// markBlock decorates the struct of a buffer, or of an array of buffers. The structs inside it must not be decorated.
func (w *writer) markBlock(t *ir.Type) {
	if (t.Is(spirv.ArrayName) || t.Is(spirv.RuntimeArrayName)) && spirv.ArrayStride(t) == 0 {
		t = spirv.ElemType(t)
	}
	if target := w.typeID(t); t.Is(spirv.StructName) && !w.blocks[target] {
		w.blocks[target] = true
		w.emit(&w.decorations, spec.OpDecorate, target, uint32(spec.DecorationBlock))
	}
}
