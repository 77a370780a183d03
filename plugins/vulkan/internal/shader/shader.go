// Package shader reads what a SPIR-V binary needs from a launch, and tailors the binary to one.
package shader

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
)

const headerWords = 5

// instruction is the words of one instruction, the first included.
type instruction []uint32

func (in instruction) opcode() spec.Opcode { return spec.Opcode(in[0]) }

// word returns 0, which is no ID, for an operand that a malformed instruction lacks.
func (in instruction) word(i int) uint32 {
	if i >= len(in) {
		return 0
	}
	return in[i]
}

// text decodes the string that starts at word i, and returns the words after it.
func (in instruction) text(i int) (string, []uint32) {
	i = min(i, len(in))
	data, _ := binary.Append(nil, binary.LittleEndian, []uint32(in[i:]))
	text, _, _ := strings.Cut(string(data), "\x00")
	return text, in[min(i+len(text)/4+1, len(in)):]
}

// ids returns the leading operands that are IDs, other than the result and its type. Pointers are among them.
func (in instruction) ids() []uint32 {
	described := in.opcode().Instruction()
	if described == nil {
		return in[1:]
	}
	var ids []uint32
	rest := in[1:]
	for _, letter := range described.Layout {
		switch {
		case len(rest) == 0:
			return ids
		case letter == '?':
			continue
		case letter == '*':
			if strings.HasSuffix(string(described.Layout), "i*") || in.opcode() == spec.OpPhi {
				ids = append(ids, rest...)
			}
			return ids
		case letter == spec.ID, letter == spec.Pair:
			ids = append(ids, rest[0])
		}
		rest = rest[1:]
	}
	return ids
}

// result returns the ID that an instruction defines, or 0.
func (in instruction) result() uint32 {
	if described := in.opcode().Instruction(); described != nil {
		if i := strings.IndexByte(string(described.Layout), spec.Result); i >= 0 {
			return in.word(1 + i)
		}
	}
	return 0
}

// Module is a SPIR-V binary.
type Module struct {
	Version      device.Version
	Capabilities []spec.Capability

	header       []uint32
	instructions []instruction
	variables    map[uint32]*variable
	functions    map[uint32][]instruction
}

type variable struct {
	id    uint32
	name  string
	class spec.StorageClass
	slot  device.Slot
	bound bool
	bytes uint64
	// qualified tells that the module itself says whether the variable is aliased.
	qualified bool
}

// Parse splits a binary into instructions. It does not validate them.
func Parse(data []byte) (*Module, error) {
	words := make([]uint32, len(data)/4)
	binary.Decode(data, binary.LittleEndian, words)
	if len(data)%4 != 0 || len(words) < headerWords || words[0] != spec.MagicNumber {
		return nil, errors.New("the GPU binary is not SPIR-V")
	}
	m := &Module{
		Version:   device.Version{Major: int(words[1] >> 16), Minor: int(words[1] >> 8 & 0xff)},
		header:    words[:headerWords],
		variables: map[uint32]*variable{},
		functions: map[uint32][]instruction{},
	}
	for rest := words[headerWords:]; len(rest) > 0; {
		size := int(rest[0] >> 16)
		if size == 0 || size > len(rest) {
			return nil, fmt.Errorf("the SPIR-V binary is broken at word %d", len(words)-len(rest))
		}
		m.instructions, rest = append(m.instructions, rest[:size]), rest[size:]
	}
	m.readDeclarations()
	m.readAnnotations()
	return m, nil
}

func (m *Module) readDeclarations() {
	// sizes holds the bytes of a type, without padding; for a pointer, of what it points to.
	sizes, constants := map[uint32]uint64{}, map[uint32]uint64{}
	function := -1
	for i, in := range m.instructions {
		switch in.opcode() {
		case spec.OpCapability:
			m.Capabilities = append(m.Capabilities, spec.Capability(in.word(1)))
		case spec.OpTypeBool:
			sizes[in.word(1)] = 4
		case spec.OpTypeInt, spec.OpTypeFloat:
			sizes[in.word(1)] = uint64(in.word(2) / 8)
		case spec.OpTypeVector, spec.OpTypeMatrix:
			sizes[in.word(1)] = sizes[in.word(2)] * uint64(in.word(3))
		case spec.OpTypeArray:
			sizes[in.word(1)] = sizes[in.word(2)] * constants[in.word(3)]
		case spec.OpTypeStruct:
			for _, member := range in[min(2, len(in)):] {
				sizes[in[1]] += sizes[member]
			}
		case spec.OpTypePointer:
			sizes[in.word(1)] = sizes[in.word(3)]
		case spec.OpConstant, spec.OpSpecConstant:
			constants[in.word(2)] = uint64(in.word(3))
		case spec.OpVariable:
			if function < 0 {
				m.variables[in.word(2)] = &variable{id: in.word(2), class: spec.StorageClass(in.word(3)), bytes: sizes[in.word(1)]}
			}
		case spec.OpFunction:
			function = i
		case spec.OpFunctionEnd:
			if function >= 0 {
				m.functions[m.instructions[function].word(2)] = m.instructions[function:i]
			}
			function = -1
		}
	}
}

func (m *Module) readAnnotations() {
	for _, in := range m.instructions {
		v := m.variables[in.word(1)]
		switch {
		case v == nil:
		case in.opcode() == spec.OpName:
			v.name, _ = in.text(2)
		case in.opcode() == spec.OpDecorate:
			switch spec.Decoration(in.word(2)) {
			case spec.DecorationDescriptorSet:
				v.slot.Set = in.word(3)
			case spec.DecorationBinding:
				v.slot.Binding, v.bound = in.word(3), true
			case spec.DecorationAliased, spec.DecorationRestrict:
				v.qualified = true
			}
		}
	}
}

// Kernel is a compute entry point.
type Kernel struct {
	Module *Module
	Name   string
	// WorkgroupSize is zero if the module does not give it as literals.
	WorkgroupSize [3]uint64
	// Buffers holds those that the kernel uses, by slot.
	Buffers                           []Buffer
	PushConstantBytes, WorkgroupBytes uint64

	function uint32
	// used holds the functions and the variables that the kernel reaches.
	used map[uint32]bool
}

// Buffer is a storage buffer, which several variables of different types may share.
type Buffer struct {
	device.Slot
	// Name is that of the first variable.
	Name   string
	Writes bool

	variables []*variable
}

// Kernel describes the entry point of that name.
func (m *Module) Kernel(name string) (*Kernel, error) {
	k := &Kernel{Module: m, Name: name, used: map[uint32]bool{}}
	// written has a key for each variable in use.
	written := map[*variable]bool{}
	for _, in := range m.instructions {
		switch in.opcode() {
		case spec.OpEntryPoint:
			if text, listed := in.text(3); text == name && spec.ExecutionModel(in.word(1)) == spec.ExecutionModelGLCompute {
				k.function = in.word(2)
				for _, id := range listed {
					written[m.variables[id]] = false
				}
			}
		case spec.OpExecutionMode:
			if in.word(1) == k.function && spec.ExecutionMode(in.word(2)) == spec.ExecutionModeLocalSize {
				k.WorkgroupSize = [3]uint64{uint64(in.word(3)), uint64(in.word(4)), uint64(in.word(5))}
			}
		}
	}
	if m.functions[k.function] == nil {
		return nil, fmt.Errorf("the SPIR-V binary has no compute entry point named %q", name)
	}
	m.findUses(k.function, written, k.used)
	delete(written, nil)
	for v, writes := range written {
		k.used[v.id] = true
		switch {
		case v.class == spec.StorageClassPushConstant:
			k.PushConstantBytes = device.RoundUp(v.bytes, 4)
		case v.class == spec.StorageClassWorkgroup:
			k.WorkgroupBytes += v.bytes
		case v.class == spec.StorageClassStorageBuffer && v.bound:
			k.addVariable(v, writes)
		case v.bound:
			return nil, fmt.Errorf("kernel %s takes a resource that is not a storage buffer", name)
		}
	}
	for i := range k.Buffers {
		b := &k.Buffers[i]
		slices.SortFunc(b.variables, func(x, y *variable) int { return cmp.Compare(x.id, y.id) })
		b.Name = b.variables[0].name
	}
	return k, nil
}

func (k *Kernel) addVariable(v *variable, writes bool) {
	i, found := slices.BinarySearchFunc(k.Buffers, v.slot, func(b Buffer, s device.Slot) int {
		return cmp.Or(cmp.Compare(b.Set, s.Set), cmp.Compare(b.Binding, s.Binding))
	})
	if !found {
		k.Buffers = slices.Insert(k.Buffers, i, Buffer{Slot: v.slot})
	}
	b := &k.Buffers[i]
	b.variables, b.Writes = append(b.variables, v), b.Writes || writes
}

// findUses follows pointers through a function and its callees. Any use of one but a load counts as a write.
func (m *Module) findUses(function uint32, written map[*variable]bool, visited map[uint32]bool) {
	if visited[function] {
		return
	}
	visited[function] = true
	derived := map[uint32]*variable{}
	for _, in := range m.functions[function] {
		if in.opcode() == spec.OpFunctionCall {
			m.findUses(in.word(3), written, visited)
		}
		for _, id := range in.ids() {
			v := cmp.Or(m.variables[id], derived[id])
			if v == nil {
				continue
			}
			writes := false
			switch in.opcode() {
			case spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpCopyObject:
				derived[in.word(2)] = v
			case spec.OpLoad, spec.OpAtomicLoad, spec.OpArrayLength, spec.OpCooperativeMatrixLoadKHR:
			default:
				writes = true
			}
			written[v] = written[v] || writes
		}
	}
}
