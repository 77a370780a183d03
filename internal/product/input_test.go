package product

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

type outcome struct {
	stdout, stderr string
	status         int
}

// outpass runs the real binary in a new folder that holds some files.
func outpass(t *testing.T, files map[string]string, args ...string) outcome {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
	program := testenv.Outpass(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	t.Logf("%v of CPU", command.ProcessState.UserTime()+command.ProcessState.SystemTime())
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// refused demands a short error that matches a pattern, and no output.
func (o outcome) refused(t *testing.T, pattern string) {
	t.Helper()
	if o.status != 1 || o.stdout != "" || len(o.stderr) > 1000 || !regexp.MustCompile(pattern).MatchString(o.stderr) {
		t.Errorf("got status %d and %d bytes of messages, want 1 and a short one like %q:\n%.600s", o.status, len(o.stderr), pattern, o.stderr)
	}
}

func (o outcome) succeeded(t *testing.T) string {
	t.Helper()
	if o.status != 0 || o.stdout == "" {
		t.Errorf("got status %d:\n%.600s", o.status, o.stderr)
	}
	return o.stdout
}

const manifest = "version: 1\n# Größe\nsteps:\n  - canonicalize\n  - include: webgpu\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	program := "// Größe\n" + sources(t, "pipelines/testdata/saxpy.mlir", ".mlir")[0].text
	compile := func(t *testing.T, folder, program, manifest string) outcome {
		return outpass(t, map[string]string{folder + "in.mlir": program, folder + "steps.yaml": manifest},
			"opt", "--pipeline", folder+"steps.yaml", folder+"in.mlir")
	}
	want := compile(t, "", program, manifest).succeeded(t)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		utf16 := func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
		testenv.SameText(t, compile(t, "", program, utf16(manifest)).succeeded(t), want)
		compile(t, "", utf16(program), manifest).refused(t, `^in\.mlir:1:1: error: .*UTF-16`)
	}
	compile(t, "", program, strings.ReplaceAll(manifest, "  -", "\t-")).refused(t, `^steps\.yaml:4:1: error: .*a tab`)
	for name, save := range map[string]func(string) string{
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":               func(text string) string { return "\ufeff" + text },
		"tabs":              strings.NewReplacer(": ", ":\t", "\n", "\t\n").Replace,
		"no last newline":   strings.TrimSpace,
		"résumé, 日本語 (1)=$": func(text string) string { return text },
	} {
		t.Run(name, func(t *testing.T) {
			testenv.SameText(t, compile(t, name+"/", save(program), save(manifest)).succeeded(t), want)
		})
	}
}

// A nesting is text with one part repeated around a core.
type nesting struct{ before, open, core, close, after string }

func (n nesting) to(depth int) map[string]string {
	var text strings.Builder
	text.WriteString(n.before)
	for i := range depth {
		text.WriteString(strings.ReplaceAll(n.open, "N", fmt.Sprint(i)))
	}
	return map[string]string{"in.mlir": text.String() + n.core + strings.Repeat(n.close, depth) + n.after}
}

const (
	inAttr     = "module attributes {my.a = "
	inLocation = "func.func @f() { return loc("
	inMap      = "func.func @f(%i: index) -> index {\n%r = affine.apply affine_map<(d) -> ("
	afterMap   = ")>(%i)\nreturn %r : index }"
	inFunction = "func.func @f(%c: i1, %n: index, %m: memref<i1>) {\n"
	store      = "memref.store %c, %m[] : memref<i1>\n"
)

var nestings = map[string]nesting{
	"modules":         {"", "module {\n", "", "}\n", ""},
	"generic regions": {"", "\"builtin.module\"() ({\n", "^a:", "}) : () -> ()\n", ""},
	"ifs":             {inFunction, "scf.if %c {\n", store, "}\n", "return }"},
	"loops":           {inFunction, "scf.for %iN = %n to %n step %n {\n", store, "}\n", "return }"},
	"tuples":          {inAttr, "tuple<", "i1", ">", "} {}"},
	"function types":  {inAttr, "() -> (", "i1", ")", "} {}"},
	"llvm types":      {inAttr + "!llvm.array<1 x ", "array<1 x ", "i8", ">", ">} {}"},
	"spirv types":     {inAttr, "!spirv.array<1 x ", "i8", ">", "} {}"},
	"arrays":          {inAttr, "[", "", "]", "} {}"},
	"dictionaries":    {inAttr, "{a = ", "1", "}", "} {}"},
	"named locations": {inLocation, `"n"(`, "unknown", ")", ") }"},
	"call sites":      {inLocation, `callsite("f" at `, `"g"`, ")", ") }"},
	"fused locations": {inLocation, `fused<N>[`, `"g"`, "]", ") }"},
	"parentheses":     {inMap, "(", "d", ")", afterMap},
	"negations":       {inMap, "-", "d", "", afterMap},
	"divisions":       {inMap, "", "d", " floordiv 3 mod 1000003", afterMap},
}

func TestDeepNestingIsRefused(t *testing.T) {
	const depth, located = 200000, `^in\.mlir:\d+:\d+: error: .*(nest|deep)`
	for name, n := range nestings {
		t.Run(name, func(t *testing.T) { outpass(t, n.to(depth), "opt", "in.mlir").refused(t, located) })
	}
	t.Run("dense", func(t *testing.T) {
		outpass(t, nesting{inAttr + "dense<", "[", "1", "]", "> : tensor<1xi8>} {}"}.to(depth), "opt", "in.mlir").refused(t, located)
	})
	for name, definition := range map[string]string{"aliases": "#a%d = [#a%d]\n", "doubling aliases": "#a%d = [#a%d, #a%[2]d]\n"} {
		t.Run(name, func(t *testing.T) {
			var text strings.Builder
			for i := range depth {
				fmt.Fprintf(&text, definition, i+1, i)
			}
			file := fmt.Sprintf("#a0 = 1\n%s%s#a%d} {}", &text, inAttr, depth)
			outpass(t, map[string]string{"in.mlir": file}, "opt", "in.mlir").refused(t, `^in\.mlir:\d+:\d+: error: .*more than`)
		})
	}
}

func TestNestingBelowTheLimitCompiles(t *testing.T) {
	for name, n := range nestings {
		t.Run(name, func(t *testing.T) {
			depth := ir.MaxNesting - 10
			if name == "divisions" || name == "llvm types" || name == "spirv types" { // which take two levels each
				depth /= 2
			}
			outpass(t, n.to(depth), "opt", "--vulkan", "--emit-bytecode", "in.mlir").succeeded(t)
		})
	}
}

func TestDeepUsesAreChecked(t *testing.T) {
	const use = "memref.store %late, %m[] : memref<i1>\n"
	late := nesting{inFunction, "scf.if %c {\n" + store, use, "}\n", "%late = arith.constant true\nreturn }"}
	outpass(t, late.to(200), "opt", "in.mlir").refused(t, `^in\.mlir:402:1: error: .*its definition may not have run`)
}

func TestNestingInKernels(t *testing.T) {
	kernel := nesting{inFunction + "gpu.launch blocks(%a, %b, %d) in (%e = %n, %f = %n, %g = %n) threads(%x, %y, %z) in (%u = %n, %v = %n, %w = %n) {\n",
		"scf.for %iN = %x to %n step %n {\n", store, "}\n", "gpu.terminator }\nreturn }"}
	outpass(t, kernel.to(1000), "opt", "--vulkan", "in.mlir").succeeded(t)
	outpass(t, kernel.to(1100), "opt", "--vulkan", "in.mlir").refused(t, `^in\.mlir:1027:1: error: .*more than 1023 deep`)
}

func TestOversizedManifestsAreRefused(t *testing.T) {
	bomb := "version: 1\nsteps:\n  - &a0 {nest: any, steps: [cse]}\n"
	for i := range 40 {
		bomb += fmt.Sprintf("  - &a%d {nest: any, steps: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	for name, text := range map[string]string{
		"alias bomb":  bomb,
		"alias cycle": "version: 1\nsteps: &a\n  - {nest: any, steps: *a}\n",
		"deep lists":  "version: 1\nsteps: " + strings.Repeat("[", 200000) + strings.Repeat("]", 200000),
		"deep nests":  "version: 1\nsteps: " + strings.Repeat("[{nest: any, steps: ", 4000) + "[cse]" + strings.Repeat("}]", 4000),
		"itself":      "version: 1\nsteps:\n  - include: ./steps.yaml\n",
		"many steps":  "version: 1\nsteps:\n" + strings.Repeat("  - cse\n", 20000),
	} {
		t.Run(name, func(t *testing.T) {
			outpass(t, map[string]string{"steps.yaml": text, "in.mlir": ""}, "opt", "--pipeline", "steps.yaml", "in.mlir").
				refused(t, `steps\.yaml:\d+(:\d+)?: error: `)
		})
	}
}

func TestLyingLengthsAreRefused(t *testing.T) {
	saxpy := map[string]string{"in.mlir": sources(t, "pipelines/testdata/saxpy.mlir", ".mlir")[0].text}
	code := outpass(t, saxpy, "translate", "--pipeline", "webgpu", "--extract-gpu-binary", "in.mlir").succeeded(t)
	bytecode := outpass(t, saxpy, "opt", "--emit-bytecode", "in.mlir").succeeded(t)
	const firstInstructionAt = 20
	withWord := func(at int, word uint32) string {
		return code[:at] + string(binary.LittleEndian.AppendUint32(nil, word)) + code[at+4:]
	}
	firstLengthAt := strings.IndexByte(bytecode, 0) + 2 // past the producer's name and a section's number
	for name, c := range map[string]struct{ data, command string }{
		"long instruction": {withWord(firstInstructionAt, 0xffff<<16|17), "translate --deserialize-spirv"},
		"no instruction":   {withWord(firstInstructionAt, 17), "translate --deserialize-spirv"},
		"section":          {bytecode[:firstLengthAt] + "\x00\xff\xff\xff\xff\xff\xff\xff\x0f" + bytecode[firstLengthAt+1:], "opt"},
		"half of bytecode": {bytecode[:len(bytecode)/2], "opt"},
		"hex elements":     {inAttr + `dense<"0x0102"> : tensor<4000000000x4000000xi8>} {}`, "opt"},
		"listed elements":  {inAttr + `dense<[1, 2]> : tensor<4000000000xi64>} {}`, "opt"},
		"results":          {`%a:2000000000 = arith.constant 1 : i32`, "opt"},
	} {
		t.Run(name, func(t *testing.T) {
			outpass(t, map[string]string{"in": c.data}, append(strings.Fields(c.command), "in")...).refused(t, `^in[:\d]*: error: `)
		})
	}
}
