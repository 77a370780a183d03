package shader

import (
	"encoding/binary"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
)

// twoKernels has one entry point that copies between buffers through a call, and one that touches only workgroup memory.
const twoKernels = `
OpCapability Shader
OpCapability Int64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %copy "copy"
OpEntryPoint GLCompute %idle "idle"
OpExecutionMode %copy LocalSize 1 1 1
OpExecutionMode %idle LocalSize 4 1 1
OpName %slot "slot"
OpDecorate %stale RelaxedPrecision
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %to DescriptorSet 1
OpDecorate %to Binding 0
OpDecorate %from DescriptorSet 0
OpDecorate %from Binding 3
%void = OpTypeVoid
%procedure = OpTypeFunction %void
%int = OpTypeInt 32 0
%zero = OpConstant %int 0
%block = OpTypeStruct %int
%buffer = OpTypePointer StorageBuffer %block
%pointer = OpTypePointer StorageBuffer %int
%shared = OpTypePointer Workgroup %int
%slot = OpVariable %shared Workgroup
%to = OpVariable %buffer StorageBuffer
%from = OpVariable %buffer StorageBuffer
%move = OpFunction %void None %procedure
%1 = OpLabel
%source = OpAccessChain %pointer %from %zero
%value = OpLoad %int %source
%target = OpAccessChain %pointer %to %zero
OpStore %target %value
OpReturn
OpFunctionEnd
%copy = OpFunction %void None %procedure
%2 = OpLabel
%3 = OpFunctionCall %void %move
OpReturn
OpFunctionEnd
%idle = OpFunction %void None %procedure
%4 = OpLabel
%stale = OpLoad %int %slot
OpReturn
OpFunctionEnd
`

func tool(t testing.TB, input, name string, args ...string) []byte {
	cmd := exec.Command(testenv.Tool(t, name), args...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return output
}

func assemble(t testing.TB) []byte {
	return tool(t, twoKernels, "spirv-as", "--target-env", "vulkan1.1", "-o", "-", "-")
}

func TestKernels(t *testing.T) {
	m, err := Parse(assemble(t))
	if err != nil {
		t.Fatal(err)
	}
	if idle, err := m.Kernel("idle"); err != nil || len(idle.Buffers) != 0 || idle.WorkgroupSize != [3]uint64{4, 1, 1} {
		t.Errorf("idle is %+v, %v", idle, err)
	}
	k, err := m.Kernel("copy")
	if err != nil || len(k.Buffers) != 2 || k.Buffers[0].Writes || !k.Buffers[1].Writes {
		t.Fatalf("copy is %+v, %v", k, err)
	}
	info := &device.Info{Name: "Small", API: device.Version{Major: 1, Minor: 2}, Capabilities: []string{"Shader"}}
	if err := k.Check(info); err == nil || !strings.Contains(err.Error(), "Int64, which Small lacks") {
		t.Errorf("Check gives %v", err)
	}
	s := k.Specialize(Variant{WorkgroupSize: [3]uint64{5, 6, 7}, Aliased: true})
	code, _ := binary.Append(nil, binary.LittleEndian, s.Code)
	tool(t, string(code), "spirv-val", "--target-env", "vulkan1.1", "-")
	text := string(tool(t, string(code), "spirv-dis", "-"))
	if strings.Count(text, "Aliased") != 2 || !strings.Contains(text, "LocalSize 5 6 7") ||
		strings.Contains(text, "LocalSize 4 1 1") || strings.Contains(text, "OpVariable %_ptr_Workgroup") ||
		!slices.Equal(s.Slots, []device.Slot{{Set: 0, Binding: 3}, {Set: 1, Binding: 0}}) {
		t.Errorf("the slots are %v, in\n%s", s.Slots, text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(assemble(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(data)
		if err != nil {
			return
		}
		if k, err := m.Kernel("copy"); err == nil && len(k.Specialize(Variant{}).Slots) != len(k.Buffers) {
			t.Error("a buffer has no slot")
		}
	})
}
