package bytecode

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

func newContext() *ir.Context {
	c := builtin.NewContext()
	c.AllowUnregistered = true
	return c
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func samples() (texts []string) {
	for _, chunk := range expect.Split(string(must(os.ReadFile("../asm/testdata/builtin.mlir"))), expect.SplitMarker) {
		texts = append(texts, chunk.Text)
	}
	return texts
}

func parse(text string) *ir.Op {
	return must(asm.Parse(newContext(), text, asm.ParseOptions{Name: "<stdin>"}))
}

func encode(t testing.TB, op *ir.Op) string {
	var out strings.Builder
	if err := Write(&out, op); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func show(op *ir.Op) string {
	var out strings.Builder
	_ = asm.Print(&out, op, asm.PrintOptions{DebugInfo: true})
	return out.String() + "\n"
}

func mlirOpt(t *testing.T, input string, flags ...string) string {
	cmd := exec.Command(testenv.Tool(t, "mlir-opt"), append(flags, "--allow-unregistered-dialect")...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestBothWaysWithMLIR(t *testing.T) {
	for i, text := range samples() {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			op := parse(text)
			ours := encode(t, op)
			testenv.SameText(t, mlirOpt(t, ours, "--mlir-print-debuginfo"), show(op))
			for _, data := range []string{ours, mlirOpt(t, text, "--emit-bytecode")} {
				testenv.SameText(t, show(must(Read(newContext(), data, asm.ParseOptions{}))), show(op))
			}
		})
	}
}

func TestEveryVersion(t *testing.T) {
	const text = `module @m {
	  "t.graph"() ({
	  ^entry(%a: i1, %b: i8 loc(unknown)):
	    "t.use"(%x#0, %a, %x#1, %b) : (i1, i1, i1, i8) -> ()
	    %x:2 = "t.make"(%b, %a) : (i8, i1) -> (i1, i1)
	    "t.use"(%x#1, %x#0, %a) ({ "t.use"(%x#0, %b) : (i1, i8) -> () }, { "t.none"() : () -> () }) : (i1, i1, i1) -> ()
	  }, { "t.none"() : () -> () }) : () -> ()
	}`
	for version := range latestVersion + 1 {
		data := mlirOpt(t, text, "--emit-bytecode", fmt.Sprint("--emit-bytecode-version=", version))
		testenv.SameText(t, show(must(Read(newContext(), data, asm.ParseOptions{}))), show(parse(text)))
	}
}

func TestSaysWhatItCannotRead(t *testing.T) {
	for data, want := range map[string]string{
		magic + "\x0f": "version 7",
		mlirOpt(t, "%t = tensor.empty() : tensor<4xf32>\n%r = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>",
			"--emit-bytecode"): "'tensor.concat' are laid out",
	} {
		if _, err := Read(newContext(), data, asm.ParseOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMLIRFindsThePropertiesOfOpsUnknownHere(t *testing.T) {
	const text = `%t = "tensor.empty"() : () -> tensor<4xf32>
	%r = "tensor.concat"(%t) <{dim = 0}> : (tensor<4xf32>) -> tensor<4xf32>`
	testenv.SameText(t, mlirOpt(t, encode(t, parse(text))), mlirOpt(t, text))
}

func TestVarints(t *testing.T) {
	for shift := range 64 {
		for _, n := range []uint64{1 << shift, 1<<shift - 1, math.MaxUint64 >> shift} {
			var b buffer
			b.varint(n)
			b.signed(int64(n))
			if c := (cursor{data: string(b)}); c.varint() != n || c.signed() != int64(n) || c.left() != 0 {
				t.Errorf("%#x does not read back from %x", n, b)
			}
		}
	}
}

// use does with a file what a compile would.
func use(t *testing.T, c *ir.Context, data string) error {
	op, err := Read(c, data, asm.ParseOptions{})
	if err == nil {
		err = ir.Verify(op)
	}
	if err == nil && show(op) == "" {
		t.Error("nothing was printed")
	}
	return err
}

func TestDamageIsAnError(t *testing.T) {
	c := newContext()
	for _, text := range samples() {
		data := encode(t, parse(text))
		for i := range len(data) {
			if use(t, c, data[:i]) == nil {
				t.Fatalf("a file cut to %d of its %d bytes was read", i, len(data))
			}
			_ = use(t, c, data[:i]+string([]byte{data[i] ^ 2<<(i%7)})+data[i+1:]) // it may be valid, but must not panic
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range samples() {
		f.Add(encode(f, parse(text)))
	}
	c := newContext()
	f.Fuzz(func(t *testing.T, data string) { _ = use(t, c, data) })
}
