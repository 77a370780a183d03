package binary_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/plugins/spirv/internal/spirvtest"
	"github.com/outpass-dev/outpass/plugins/spirv/transforms"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func samples(t testing.TB) (all [][]byte) {
	paths, _ := filepath.Glob("../testdata/ops/*.mlir")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		module := spirvtest.Parse(t, string(text))
		spirvtest.Run(t, transforms.UpdateVCE, module)
		data, err := binary.Serialize(module)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data)
	}
	if all == nil {
		t.Fatal("there are no samples")
	}
	return all
}

func FuzzDeserialize(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	context := spirvtest.Context()
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, context, data) })
}

// Whatever is read must be printable, and writing it may fail but not panic.
func survive(t *testing.T, context *ir.Context, data []byte) {
	if module, err := binary.Deserialize(context, data); err == nil {
		printed, err := asm.Parse(context, asm.String(module), asm.ParseOptions{})
		if err != nil || ir.Verify(printed) != nil {
			t.Fatalf("what was read does not survive printing: %v\n%s", err, asm.String(module))
		}
		_, _ = binary.SerializeChecked(module)
	}
}

// Most bytes of a binary are zero, so changing the low halves of words reaches much further than changing bytes.
func TestChangedWordsNeverPanic(t *testing.T) {
	random, context := rand.New(rand.NewPCG(5, 6)), spirvtest.Context()
	p := &programmer{Rand: random}
	p.block(3, returns)
	branching := compileGLSL(t, "#version 450\nuint same(uint x) { return x; }\nuint f(uint x) {"+p.String()+"return x; }\nvoid main() { f(1); }")
	for _, data := range append(samples(t), branching) {
		for range 300 {
			changed := slices.Clone(data)
			for range 1 + random.IntN(3) {
				to, from := 4*random.IntN(len(data)/4), 4*random.IntN(len(data)/4)
				if random.IntN(2) == 0 {
					copy(changed[to:to+2], data[from:])
				} else {
					changed[to] += byte(random.IntN(9) - 4)
				}
			}
			survive(t, context, changed)
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	context := spirvtest.Context()
	for _, data := range samples(t) {
		for _, size := range []int{0, 3, 19, len(data) / 8 * 4, len(data) - 4, len(data) - 1} {
			if _, err := binary.Deserialize(context, data[:size]); err == nil {
				t.Errorf("the first %d of %d bytes were accepted", size, len(data))
			}
		}
	}
}

func TestEitherByteOrderIsRead(t *testing.T) {
	var texts [2]string
	data := samples(t)[0]
	for i := range texts {
		module, err := binary.Deserialize(spirvtest.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		texts[i] = asm.String(module)
		for word := range slices.Chunk(data, 4) {
			slices.Reverse(word)
		}
	}
	if texts[0] != texts[1] {
		t.Error("the modules differ")
	}
}

func TestWhatCannotBeValidIsRefused(t *testing.T) {
	const entry = `spirv.EntryPoint "GLCompute" @f`
	function := func(body string) string { return `spirv.func @f() "None" { %c = spirv.Undef : i1 ` + body + ` } ` }
	for want, members := range map[string]string{
		"not declared as an entry point": `spirv.func @f() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }`,
		"needs the capability Int64":     function("%x = spirv.Undef : i64 spirv.Return") + entry,
		"forks outside the header":       function("spirv.BranchConditional %c, ^a, ^b ^a: spirv.Return ^b: spirv.Return") + entry,
		"makes a cycle":                  function("spirv.Branch ^a ^a: spirv.Branch ^a") + entry,
		"has no offsets":                 "spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(f32)>, Uniform>",
		"booleans have no size":          "spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(i1 [0])>, Uniform>",
		"which SPIR-V does not have":     `spirv.GlobalVariable @g built_in("Nonsense") : !spirv.ptr<i32, Input>`,
		"needs an integer":               "spirv.GlobalVariable @g {offset} : !spirv.ptr<i32, Output>",
		"but SPIR-V allows 65535":        function("%a = spirv.Constant dense<1> : tensor<70000xi32> : !spirv.array<70000 x i32> %v = spirv.Variable init(%a) : !spirv.ptr<!spirv.array<70000 x i32>, Function> spirv.Return"),
		"addressing model Logical for":   function("%v = spirv.Variable : !spirv.ptr<i32, Function> %w = spirv.Bitcast %v : !spirv.ptr<i32, Function> to !spirv.ptr<f32, Function> spirv.Return"),
	} {
		module := spirvtest.Parse(t, "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> { "+members+" }")
		if _, err := binary.SerializeChecked(module); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestInnerStructsAreNoBlocks(t *testing.T) {
	spirvtest.ValidBinary(t, spirvtest.Parse(t, `
		!inner = !spirv.struct<(f32 [0])>
		!buffer = !spirv.ptr<!spirv.struct<(!inner [0], ui32 [16], i32 [20])>, Uniform>
		spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
		  spirv.GlobalVariable @g bind(0, 0) : !buffer
		  spirv.func @f() "None" {
		    %g = spirv.mlir.addressof @g : !buffer
		    %zero = spirv.Constant 0 : i32
		    %inner = spirv.AccessChain %g[%zero] : !buffer, i32 -> !spirv.ptr<!inner, Uniform>
		    spirv.Return
		  }
		  spirv.EntryPoint "GLCompute" @f
		  spirv.ExecutionMode @f "LocalSize", 1, 1, 1
		}`), "--target-env", "vulkan1.0")
}

func BenchmarkSerialize(b *testing.B) {
	const step = `
		%zero# = spirv.Constant 0 : i32
		%i# = spirv.IAdd %i, %zero# : i32
		%p# = spirv.AccessChain %data[%zero#, %i#] : !buffer, i32, i32 -> !spirv.ptr<f32, Uniform>
		%x# = spirv.Load "Uniform" %p# : f32
		%y# = spirv.FMul %x#, %x# : f32`
	var body strings.Builder
	for i := range 80 {
		body.WriteString(strings.ReplaceAll(step, "#", strconv.Itoa(i)))
	}
	module := spirvtest.Parse(b, `!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<64 x f32, stride=16> [0])>, Uniform>
		spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
		  spirv.GlobalVariable @g bind(0, 0) : !buffer
		  spirv.func @f(%i: i32) "None" { %data = spirv.mlir.addressof @g : !buffer`+body.String()+` spirv.Return } }`)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := binary.SerializeChecked(module); err != nil {
			b.Fatal(err)
		}
	}
}
