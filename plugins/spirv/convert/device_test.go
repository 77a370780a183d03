package convert_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

// These tests run each op on a Vulkan device and on the host, where LLVM and the C library compute it.

const (
	bareTarget = "#spirv.vce<v1.3, [Shader, Int64, Float64], []>"
	richTarget = "#spirv.vce<v1.5, [Shader, Int8, Int16, Int64, Float16, Float64, SignedZeroInfNanPreserve], []>"
)

// A comparison applies snippets, which define %r from %x and %y, to pairs of inputs.
type comparison struct {
	target    string
	elem      string // the type of %x, %y and %r
	float     bool
	snippets  []string
	inputs    [][2]uint64 // as the bits of an i64 or an f64
	tolerance float64     // relative
}

func (c *comparison) program() string {
	wide, narrow, widen := "i64", "arith.trunci", "arith.extsi"
	if c.float {
		wide, narrow, widen = "f64", "arith.truncf", "arith.extf"
	}
	if c.elem == wide {
		narrow, widen = "arith.bitcast", "arith.bitcast"
	}
	var body, table strings.Builder
	for i, snippet := range c.snippets {
		fmt.Fprintf(&body, `scf.execute_region {
			%s
			%%wide = %s %%r : T to W
			%%bits = arith.bitcast %%wide : W to i64
			%%at = arith.constant %d : index
			memref.store %%bits, %%out[%%i, %%at] : OUT
			scf.yield
		}`+"\n", snippet, widen, i)
	}
	for _, pair := range c.inputs {
		fmt.Fprintf(&table, ", [%d, %d]", int64(pair[0]), int64(pair[1]))
	}
	template, _ := os.ReadFile("testdata/comparison.template")
	text := strings.NewReplacer("BODY", body.String(), "TABLE", table.String()[2:]).Replace(string(template))
	return strings.NewReplacer("TARGET", c.target, "NARROW", narrow, " T ", " "+c.elem+" ", " T\n", " "+c.elem+"\n", " T,", " "+c.elem+",",
		" W ", " "+wide+" ", " W\n", " "+wide+"\n", "ROWS", strconv.Itoa(len(c.inputs)), "COLUMNS", strconv.Itoa(len(c.snippets)),
		"OUT", fmt.Sprintf("memref<%dx%dxi64>", len(c.inputs), len(c.snippets)),
		"INPUTS", fmt.Sprintf("memref<%dx2xi64>", len(c.inputs))).Replace(text)
}

func (c *comparison) run(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(testenv.Outpass(t), "run", "--pipeline", "test-vulkan-runner-pipeline", "--backend", "vulkan")
	cmd.Env = append(os.Environ(), testenv.VulkanEnv(t, testenv.CondaLavapipe)...)
	cmd.Stdin = strings.NewReader(c.program())
	out, err := cmd.CombinedOutput()
	lines := strings.Fields(string(out))
	if err != nil || len(lines) != 2*len(c.inputs)*len(c.snippets) {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	for s, snippet := range c.snippets {
		for i, in := range c.inputs {
			at := 2 * (i*len(c.snippets) + s)
			got, _ := strconv.ParseInt(lines[at], 10, 64)
			want, _ := strconv.ParseInt(lines[at+1], 10, 64)
			if !c.agree(uint64(got), uint64(want)) {
				t.Errorf("%s\nof %v and %v is %v, want %v", snippet, c.show(in[0]), c.show(in[1]), c.show(uint64(got)), c.show(uint64(want)))
				break
			}
		}
	}
}

func (c *comparison) show(bits uint64) string {
	if c.float {
		return fmt.Sprint(math.Float64frombits(bits))
	}
	return fmt.Sprint(int64(bits))
}

func (c *comparison) agree(got, want uint64) bool {
	x, y := math.Float64frombits(got), math.Float64frombits(want)
	if got == want || !c.float {
		return got == want
	}
	// A device may flush subnormal results to zero.
	flushed := map[string]float64{"f16": 1e-4, "f32": 1e-37, "f64": 1e-306}[c.elem]
	return math.IsNaN(x) && math.IsNaN(y) || c.tolerance > 0 && !math.IsInf(y, 0) && math.Abs(x-y) <= c.tolerance*math.Abs(y)+flushed
}

func each(format string, names string) (snippets []string) {
	for name := range strings.FieldsSeq(names) {
		snippets = append(snippets, strings.ReplaceAll(format, "NAME", name))
	}
	return snippets
}

func integerSnippets(width int) []string {
	// %d is a divisor that is neither 0 nor -1, and %s a shift that is less than the width.
	operands := fmt.Sprintf(`%%one = arith.constant 1 : T
		%%two = arith.constant 2 : T
		%%most = arith.constant %d : T
		%%next = arith.addi %%y, %%one : T
		%%unsafe = arith.cmpi ult, %%next, %%two : T
		%%d = arith.select %%unsafe, %%two, %%y : T
		%%s = arith.minui %%y, %%most : T
		%%z = arith.muli %%x, %%y : T
		`, width-1)
	var snippets []string
	for format, names := range map[string]string{
		"%r = NAME %z, %y : T":       "arith.addi arith.subi arith.andi arith.xori arith.maxsi arith.maxui arith.minsi arith.minui",
		"%r = arith.NAME %z, %d : T": "divsi divui remsi remui ceildivsi ceildivui floordivsi",
		"%r = arith.NAME %x, %d : T": "divsi remsi ceildivsi floordivsi",
		"%r = NAME %z, %s : T":       "arith.shli arith.shrsi arith.shrui",
		"%r = math.NAME %z : T":      "absi ctlz cttz ctpop",
		"%c = arith.cmpi NAME, %z, %y : T\n%r = arith.extsi %c : i1 to T":                                       "eq slt sge ult ugt",
		"%low, %r = arith.NAME %z, %y : T":                                                                      "mulsi_extended mului_extended",
		"%sum, %c = arith.NAME %z, %y : T, i1\n%r = arith.extui %c : i1 to T":                                   "addui_extended",
		"%f = arith.NAME %z : T to f64\n%c = arith.cmpf olt, %f, %hundred : f64\n%r = arith.extui %c : i1 to T": "sitofp uitofp",
	} {
		snippets = append(snippets, each(operands+"%hundred = arith.constant 100.0 : f64\n"+format, names)...)
	}
	return snippets
}

func TestIntegersAgreeWithTheHost(t *testing.T) {
	for _, c := range []struct {
		target string
		width  int
	}{{bareTarget, 5}, {bareTarget, 8}, {bareTarget, 16}, {bareTarget, 32}, {bareTarget, 41}, {richTarget, 8}, {richTarget, 64}} {
		random, lowest := rand.New(rand.NewPCG(1, uint64(c.width))), uint64(1)<<(c.width-1)
		edges := []uint64{0, 1, 3, math.MaxUint64, math.MaxUint64 - 6, lowest, lowest - 1, random.Uint64(), random.Uint64()}
		test := comparison{target: c.target, elem: "i" + strconv.Itoa(c.width), snippets: integerSnippets(c.width)}
		for _, x := range edges {
			for _, y := range edges {
				test.inputs = append(test.inputs, [2]uint64{x, y})
			}
		}
		t.Run(test.elem, test.run)
	}
}

func floatInputs() (inputs [][2]uint64) {
	edges := []float64{0, math.Copysign(0, -1), 1, -1, 2, -3, 0.5, -2.5, 0.001, 0.75, 1.25, 7, -20.25, 100, 30000,
		math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range edges {
		for _, y := range edges {
			inputs = append(inputs, [2]uint64{math.Float64bits(x), math.Float64bits(y)})
		}
	}
	random := rand.New(rand.NewPCG(2, 3))
	for range 200 {
		pick := func() uint64 { return math.Float64bits(math.Ldexp(random.Float64()-0.5, random.IntN(12)-7)) }
		inputs = append(inputs, [2]uint64{pick(), pick()})
	}
	return inputs
}

func TestExactFloatOpsAgreeWithTheHost(t *testing.T) {
	snippets := each("%r = NAME %x, %y : T", "arith.addf arith.subf arith.mulf arith.remf arith.minimumf arith.maximumf math.copysign")
	snippets = append(snippets, each("%r = NAME %x : T", "arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc")...)
	snippets = append(snippets, each("%c = math.NAME %x : T\n%r = arith.uitofp %c : i1 to T", "isnan isinf isfinite isnormal")...)
	snippets = append(snippets, each("%c = arith.cmpf NAME, %x, %y : T\n%r = arith.uitofp %c : i1 to T", "oeq olt one ord uno ueq uge une")...)
	for _, elem := range []string{"f16", "f32", "f64"} {
		t.Run(elem, (&comparison{target: richTarget, elem: elem, float: true, snippets: snippets, inputs: floatInputs()}).run)
	}
	emulated := strings.Replace(richTarget, "Float16, ", "", 1)
	t.Run("emulated f16", (&comparison{target: emulated, elem: "f16", float: true, snippets: snippets, inputs: floatInputs()}).run)
}

func TestMathIsCloseToTheHost(t *testing.T) {
	snippets := each("%r = math.NAME %x : T", "exp exp2 expm1 log log2 log10 log1p cbrt sqrt rsqrt sin cos tan asin acos atan "+
		"sinh cosh tanh asinh acosh atanh erf erfc")
	snippets = append(snippets, each("%r = NAME %x, %y : T", "math.powf math.atan2 arith.divf")...)
	snippets = append(snippets, "%n = arith.constant -3 : i32\n%r = math.fpowi %x, %n : T, i32")
	for elem, tolerance := range map[string]float64{"f32": 2e-5, "f64": 1e-12} {
		t.Run(elem, (&comparison{richTarget, elem, true, snippets, floatInputs(), tolerance}).run)
	}
}
