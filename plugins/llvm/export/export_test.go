package export_test

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/llvm/export"
	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/filecheck"
)

func translate(t *testing.T, text string) ([]byte, error) {
	t.Helper()
	context := builtin.NewContext(llvm.Dialect, gpu.Dialect)
	context.AllowUnregistered = true
	module, err := asm.Parse(context, text, asm.ParseOptions{Name: "in.mlir"})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		t.Fatal(err)
	}
	return export.Text(module)
}

// translateFile has LLVM read and verify the result, which mlir-translate does before it imports.
func translateFile(t *testing.T, path string) (source, result string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	out, err := translate(t, string(text))
	if err != nil {
		t.Fatal(err)
	}
	judge.Pipe(t, out, "llvm-as", "-o", os.DevNull)
	return string(text), string(out)
}

func TestLLVMAcceptsEveryOp(t *testing.T) { translateFile(t, "../testdata/ops.mlir") }

func TestText(t *testing.T) {
	const path = "testdata/module.mlir"
	source, result := translateFile(t, path)
	if err := filecheck.Match(path, source, result, filecheck.Options{}); err != nil {
		t.Error(err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`llvm.func @f() { "my.op"() : () -> () llvm.return }`: "in.mlir:1:18: error: 'my.op' op cannot be written as LLVM IR; lower the my dialect first",
		`llvm.func @"a\00b"()`:                                "holds a zero byte",
		`llvm.mlir.global @g(dense<1> : tensor<9999999999xi8>) : !llvm.array<9999999999 x i8>`:     "repeats a value",
		`llvm.mlir.global @g(sparse<1, 1> : tensor<9999999999xi8>) : !llvm.array<9999999999 x i8>`: "repeats a value",
		`llvm.func @f() attributes {intel_reqd_sub_group_size = 16 : i32}`:                         "has the attribute 'intel_reqd_sub_group_size'",
		`llvm.func @f() attributes {personality = @f}`:                                             "has the attribute 'personality'",
		`llvm.func @f(!llvm.struct<"s", (i8)>, !llvm.struct<"s", (i16)>)`:                          "two different structs named struct.s",
		`llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>`:                  "does not fill",
		`llvm.mlir.global @g(dense_resource<gone> : tensor<2xi8>) : !llvm.array<2 x i8>`:           "does not fill",
		`llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<2 x tensor<*xi8>>`:        "which LLVM IR lacks",
		`llvm.mlir.global @g() : !llvm.array<2 x index>`:                                           "which LLVM IR lacks",
	} {
		if _, err := translate(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// Every bit of a constant must reach the running program, those of NaNs and subnormal numbers too.
func TestConstantsKeepTheirBits(t *testing.T) {
	if err := jit.Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	random, context := rand.New(rand.NewPCG(1, 2)), builtin.NewContext(llvm.Dialect)
	for i, elem := range []*ir.Type{ir.F32, ir.I8, ir.I16, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64} {
		length := int64(128)
		if i == 0 { // long enough to be written as a string
			length = 4096
		}
		elements := []*ir.Attr{ir.BitsAttr(elem, 1), ir.BitsAttr(elem, math.MaxUint64), ir.BitsAttr(elem, 0x7f800001)}
		for int64(len(elements)) < 2*length {
			elements = append(elements, ir.BitsAttr(elem, random.Uint64()))
		}
		value := ir.Dense(ir.Tensor(elem, []int64{2, length}, nil), elements...)
		text, err := translate(t, context.Sprintf(`
			llvm.mlir.global @g(%v) : %v
			llvm.func @main() -> !llvm.ptr {
				%%0 = llvm.mlir.addressof @g : !llvm.ptr
				llvm.return %%0 : !llvm.ptr
			}`, value, llvm.Array(2, llvm.Array(length, elem))))
		if err != nil {
			t.Fatal(err)
		}
		program, err := jit.Compile(text, jit.Options{Entries: []string{"main"}})
		if err != nil {
			t.Fatal(err)
		}
		address := make([]uint64, 1)
		if err := program.Call("main", nil, address); err != nil {
			t.Fatal(err)
		}
		if got := jit.Bytes(address[0], uint64(len(value.Data()))); string(got) != value.Data() {
			t.Errorf("the elements of type %v changed", elem)
		}
		program.Close()
	}
}
