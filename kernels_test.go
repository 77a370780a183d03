package outpass_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/vulkan"
)

// agree runs a body, which knows %b < 4, %t < 8 and %n, as a kernel and as loops on the host, and compares what it leaves in %out.
func agree[T vulkan.Element](t *testing.T, element, body string, size int, n int64, fill func(int) T) {
	t.Helper()
	head := fmt.Sprintf(`(%%in: memref<?x%[1]s>, %%out: memref<?x%[1]s>, %%n: index) {
  %%c0 = arith.constant 0 : index
  %%c1 = arith.constant 1 : index
  %%c4 = arith.constant 4 : index
  %%c8 = arith.constant 8 : index
`, element)
	program := compile(t, "func.func @host"+head+"scf.for %b = %c0 to %c4 step %c1 { scf.for %t = %c0 to %c8 step %c1 {\n"+body+"} }\nreturn }\n"+
		"func.func @device"+head+"gpu.launch blocks(%b, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {\n"+
		body+"gpu.terminator }\nreturn }")
	in, got, want := make([]T, size), make([]T, size), make([]T, size)
	for i := range in {
		in[i] = fill(i)
	}
	for name, out := range map[string][]T{"host": want, "device": got} {
		if _, err := program.Call(name, vulkan.Slice(in), vulkan.Slice(out), vulkan.Scalar(n)); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(got, want) {
		i := 0
		for got[i] == want[i] {
			i++
		}
		t.Errorf("element %d is %v on the device and %v on the host, with %%n = %d in\n%s", i, got[i], want[i], n, body)
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestIndexArithmeticAgreesWithTheHost(t *testing.T) {
	const count = 60
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		var body strings.Builder
		values, last := []string{"%b", "%t", "%t", "%n"}, 0
		define := func(format string, args ...any) string {
			last++
			fmt.Fprintf(&body, "%%v%d = %s\n", last, fmt.Sprintf(format, args...))
			return fmt.Sprintf("%%v%d", last)
		}
		constant := func(n int64) string { return define("arith.constant %d : index", n) }
		slot := define("affine.apply affine_map<(b, t) -> ((b * 8 + t) * %d)>(%%b, %%t)", count)
		for i := range int64(count) {
			x, y := pick(random, values...), pick(random, values...)
			if random.IntN(2) == 0 {
				y = constant(pick[int64](random, -1, 3, -7, 1<<28, 1<<31-4, 1<<31, -1<<31, 1<<32+1))
			}
			var v string
			switch random.IntN(8) {
			case 0, 1:
				v = define("arith.%s %s, %s : index", pick(random, "divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui"),
					x, constant(pick[int64](random, 3, 16, -5, 1<<31)))
			case 2:
				v = define("arith.%s %s, %s : index", pick(random, "shli", "shrsi", "shrui"), x, pick(random, "%t", constant(29), constant(33)))
			case 3:
				v = define("arith.select %s, %s, %%t : index", define("arith.cmpi %s, %s, %s : index", pick(random, "slt", "ult", "eq", "sge"), x, y), x)
			case 4:
				narrow := pick(random, "i8", "i32")
				v = define("arith.%s %s : %s to index", pick(random, "index_cast", "index_castui"), define("arith.index_cast %s : index to %s", x, narrow), narrow)
			default:
				v = define("arith.%s %s, %s : index", pick(random, "addi", "subi", "muli", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"), x, y)
			}
			values = append(values, v)
			fmt.Fprintf(&body, "memref.store %s, %%out[%s] : memref<?xindex>\n", v, define("arith.addi %s, %s : index", slot, constant(i)))
		}
		agree(t, "index", body.String(), 32*count, pick[int64](random, 5, -1<<40), func(int) int64 { return 0 })
	}
}

func TestVectorAccessesAgreeWithTheHost(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	body := func(element string) string {
		var text strings.Builder
		for i, lanes := range []int{1, 2, 3, 4, 6, 8, 16} {
			// Each thread has 256 elements, and each copy 32 of those.
			fmt.Fprintf(&text, `
%%from%[1]d = affine.apply affine_map<(b, t)[n] -> (t * %[4]d + b * n + %[5]d)>(%%b, %%t)[%%c%[7]s]
%%to%[1]d = affine.apply affine_map<(b, t) -> ((b * 8 + t) * 256 + %[1]d * 32 + %[6]d)>(%%b, %%t)
%%v%[1]d = vector.load %%in[%%from%[1]d] : memref<?x%[2]s>, vector<%[3]dx%[2]s>
%%own%[1]d = memref.alloca() : memref<32x%[2]s>
vector.store %%v%[1]d, %%own%[1]d[%%c%[8]s] : memref<32x%[2]s>, vector<%[3]dx%[2]s>
%%w%[1]d = vector.load %%own%[1]d[%%c%[8]s] : memref<32x%[2]s>, vector<%[3]dx%[2]s>
vector.store %%w%[1]d, %%out[%%to%[1]d] : memref<?x%[2]s>, vector<%[3]dx%[2]s>
`, i, element, lanes, pick(random, 1, 2, 16), pick(random, 0, 0, 2, 5), pick(random, 0, 0, 1, 4), pick(random, "0", "8"), pick(random, "0", "1", "4"))
		}
		return text.String()
	}
	const size = 32 * 256
	agree(t, "i8", body("i8"), size, 0, func(i int) int8 { return int8(i + 1) })
	agree(t, "i16", body("i16"), size, 0, func(i int) int16 { return int16(-i - 1) })
	agree(t, "f32", body("f32"), size, 0, func(i int) float32 { return float32(i) + 0.5 })
	agree(t, "f64", body("f64"), size, 0, func(i int) float64 { return float64(i) + 0.1 })
}
