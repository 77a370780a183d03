package spirv_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	core "github.com/outpass-dev/outpass/plugins/core/transforms"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/plugins/spirv/internal/spirvtest"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/plugins/spirv/transforms"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
	"github.com/outpass-dev/outpass/sdk/wire"
)

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata/pass", passtest.Config{Dialects: []*ir.Dialect{spirv.Dialect, fn.Dialect, ub.Dialect}, Passes: core.Passes()})
}

func TestFormats(t *testing.T) {
	if err := asm.CheckFormats(spirvtest.Context(), spirv.Dialect); err != nil {
		t.Fatal(err)
	}
}

// eachSample runs a subtest on each module of testdata/ops. Together they hold every op.
func eachSample(t *testing.T, test func(t *testing.T, path string, module *ir.Op)) {
	paths, _ := filepath.Glob("testdata/ops/*.mlir")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, spirvtest.Parse(t, string(text)))
		})
	}
}

func opNames(root *ir.Op) (names []ir.OpName) {
	for op := range root.Walk() {
		names = append(names, op.Name())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestSamplesHoldEveryOp(t *testing.T) {
	var samples []*ir.Op
	eachSample(t, func(_ *testing.T, _ string, module *ir.Op) { samples = append(samples, module) })
	judge.HoldsEveryOp(t, spirv.Dialect, samples...)
}

func TestTextIsMLIRs(t *testing.T) {
	eachSample(t, func(t *testing.T, path string, module *ir.Op) {
		judge.PrintsAsMLIR(t, module, path, "--no-implicit-module")
		for _, options := range []asm.PrintOptions{{}, {Generic: true}} {
			var got strings.Builder
			if err := asm.Print(&got, module, options); err != nil {
				t.Fatal(err)
			}
			testenv.SameText(t, asm.String(spirvtest.Parse(t, got.String())), asm.String(module))
		}
	})
}

func TestWireRoundTrip(t *testing.T) {
	eachSample(t, func(t *testing.T, _ string, module *ir.Op) {
		decoded, err := wire.Decode(spirvtest.Context(), wire.Encode(module))
		if err != nil {
			t.Fatal(err)
		}
		testenv.SameText(t, asm.String(decoded), asm.String(module))
	})
}

// The validator judges the deduced requirements as well as the encoding.
func TestBinaryRoundTrip(t *testing.T) {
	eachSample(t, func(t *testing.T, _ string, module *ir.Op) {
		spirvtest.Run(t, transforms.UpdateVCE, module)
		read, err := binary.Deserialize(module.Context(), spirvtest.ValidBinary(t, module))
		if err != nil {
			t.Fatal(err)
		}
		spirvtest.ValidBinary(t, read)
		got := opNames(read)
		for _, name := range opNames(module) {
			if !slices.Contains(got, name) {
				t.Errorf("%s was lost", name)
			}
		}
		if got, want := inherentAttrs(read), inherentAttrs(module); !slices.Equal(got, want) {
			t.Errorf("the attributes of instructions are\n%v, not\n%v", got, want)
		}
	})
}

// inherentAttrs lists those of the ops that a round trip neither moves nor repeats.
func inherentAttrs(module *ir.Op) (list []*ir.Attr) {
	for op := range module.Walk() {
		if op.NumOperands() > 0 && op.Properties() != nil && !op.Has(ir.Terminator) && !op.Is(spirv.Variable) {
			list = append(list, op.Properties())
		}
	}
	return list
}

func TestMembersOfRecursiveStructs(t *testing.T) {
	parse := func(text string) *ir.Type {
		typ, err := asm.ParseType(spirvtest.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		return typ
	}
	a := parse("!spirv.struct<a, (!spirv.ptr<!spirv.struct<b, (!spirv.ptr<!spirv.struct<a>, Uniform>)>, Uniform>)>")
	b := parse("!spirv.struct<b, (!spirv.ptr<!spirv.struct<a, (!spirv.ptr<!spirv.struct<b>, Uniform>)>, Uniform>)>")
	if spirv.Pointee(spirv.MemberType(a, 0)) != b || spirv.Pointee(spirv.MemberType(b, 0)) != a {
		t.Error("the structs do not point to each other")
	}
}

func TestTargetEnvFollowsImplications(t *testing.T) {
	env := spirv.TargetEnvOf(spirv.NewTarget(spirv.VCE{Version: spec.V1_3,
		Capabilities: []spec.Capability{spec.CapabilityGeometryPointSize, spec.CapabilityStorageBuffer16BitAccess}}).Attr())
	for what, holds := range map[string]bool{
		"Shader, by way of Geometry": env.AllowsCapability(spec.CapabilityShader),
		"no Kernel":                  !env.AllowsCapability(spec.CapabilityKernel),
		"an extension of 1.3":        env.AllowsExtension(spec.SPV_KHR_16bit_storage),
		"no extension of 1.5":        !env.AllowsExtension(spec.SPV_KHR_8bit_storage),
		"f16 in a buffer":            env.AllowsType(spirv.PointerType(ir.F16, spec.StorageClassStorageBuffer)),
		"no f16 as a value":          !env.AllowsType(ir.F16),
		"no index":                   !env.AllowsType(ir.Index),
	} {
		if !holds {
			t.Errorf("expected %s", what)
		}
	}
}
