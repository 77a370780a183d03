package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// source writes one input.
type source struct {
	text   []byte
	random *rand.Rand
	values int
}

// An input writes a program whose text grows in proportion to n.
type input func(s *source, n int)

func generate(write input, n int, seed uint64) []byte {
	s := &source{random: rand.New(rand.NewPCG(seed, 0))}
	write(s, n)
	return s.text
}

func (s *source) line(format string, args ...any) {
	s.text = append(fmt.Appendf(s.text, format, args...), '\n')
}

func (s *source) name() string {
	s.values++
	return fmt.Sprintf("%%t%d", s.values)
}

func (s *source) define(format string, args ...any) string {
	name := s.name()
	s.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

const (
	buffer   = "memref<16x64xf32>"
	preamble = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n%c16 = arith.constant 16 : index\n" +
		"%c63 = arith.constant 63 : index\n%c64 = arith.constant 64 : index"
)

// statements updates x with n statements over the buffer %in, and returns its last name.
func (s *source) statements(n, depth int, x, column string) string {
	for older := x; n > 0; n-- {
		previous := x
		switch roll := s.random.IntN(20); {
		case roll == 0 && depth < 3:
			index, carried := s.name(), s.name()
			x = s.define("scf.for %s = %%c0 to %%c16 step %%c1 iter_args(%s = %s) -> f32 {", index, carried, x)
			s.line("scf.yield %s : f32\n}", s.statements(5, depth+1, carried, index))
			n -= 5
		case roll == 1 && depth < 3:
			x = s.define("scf.if %s -> f32 {", s.define("arith.cmpf ult, %s, %s : f32", x, older))
			s.line("scf.yield %s : f32\n} else {", s.statements(2, depth+1, previous, column))
			s.line("scf.yield %s : f32\n}", s.statements(2, depth+1, older, column))
			n -= 4
		case roll < 8:
			shifted := s.define("arith.addi %s, %s : index", column, s.define("arith.constant %d : index", s.random.IntN(50)))
			loaded := s.define("memref.load %%in[%%row, %s] : %s", s.define("arith.andi %s, %%c63 : index", shifted), buffer)
			x = s.define("arith.subf %s, %s : f32", x, loaded)
		case roll < 12:
			x = s.define("arith.mulf %s, %s : f32", x, s.define("arith.constant %.2f : f32", s.random.Float64()))
		case roll < 14:
			x = s.define("arith.maximumf %s, %s : f32", x, older)
		default:
			x = s.define("arith.addf %s, %s : f32", older, x)
		}
		older = previous
	}
	return x
}

func (s *source) body(statements int) {
	first := s.define("memref.load %%in[%%row, %%column] : %s", buffer)
	s.line("memref.store %s, %%out[%%row, %%column] : %s", s.statements(statements, 0, first, "%column"), buffer)
}

func (s *source) kernel(number, statements int) {
	s.line("gpu.func @kernel%d(%%in: %s, %%out: %[2]s) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {", number, buffer)
	s.line("%s\n%%row = gpu.block_id x\n%%column = gpu.thread_id x", preamble)
	s.body(statements)
	s.line("gpu.return\n}")
}

func (s *source) launch(module, kernel int) {
	s.line("gpu.launch_func @module%d::@kernel%d blocks in (%%c16, %%c1, %%c1) threads in (%%c64, %%c1, %%c1) args(%%a : %s, %%b : %[3]s)", module, kernel, buffer)
}

// host writes a function that allocates the buffers %a and %b around some work.
func (s *source) host(name string, work func()) {
	s.line("func.func @%s() {\n%s\n%%a = memref.alloc() : %s\n%%b = memref.alloc() : %[3]s", name, preamble, buffer)
	work()
	s.line("memref.dealloc %%a : %s\nmemref.dealloc %%b : %[1]s\nreturn\n}", buffer)
}

func (s *source) container(contents func()) {
	s.line("module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<" +
		"#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {")
	contents()
	s.line("}")
}

func (s *source) program(modules, kernels, statements int) {
	s.container(func() {
		for m := range modules {
			s.line("gpu.module @module%d {", m)
			for k := range kernels {
				s.kernel(k, statements)
			}
			s.line("}")
			for k := range kernels {
				s.host(fmt.Sprintf("host%d_%d", m, k), func() { s.launch(m, k) })
			}
		}
	})
}

func modules(s *source, n int)            { s.program(n, 1, 60) }
func kernelsInOneModule(s *source, n int) { s.program(1, n, 60) }
func oneHugeKernel(s *source, n int)      { s.program(1, 1, n) }

func (s *source) functions(n, statements int, space string) {
	start := len(s.text)
	for i := range n {
		s.line("func.func @f%d(%%in: %s, %%out: %[2]s, %%row: index, %%column: index) {\n%s", i, buffer, preamble)
		s.body(statements)
		s.line("return\n}")
	}
	s.text = append(s.text[:start], strings.ReplaceAll(string(s.text[start:]), "xf32>", "xf32"+space+">")...)
}

func hostFunctions(s *source, n int)   { s.functions(n, 60, "") }
func oneHugeFunction(s *source, n int) { s.functions(1, n, "") }

func deviceFunctions(s *source, n int) {
	s.container(func() { s.functions(n, 60, ", #spirv.storage_class<StorageBuffer>") })
}

func smallFunctions(s *source, n int) {
	s.line("func.func private @f0(i32) -> i32")
	for i := range n {
		s.line("func.func @f%d(%%x: i32) -> i32 {\n%%y = func.call @f%d(%%x) : (i32) -> i32", i+1, s.random.IntN(i+1))
		s.line("%%z = arith.muli %%x, %%y : i32\nreturn %%z : i32\n}")
	}
}

// deepNesting has a depth of 500, which MLIR's stack can take, and as many such nests as make n regions.
func deepNesting(s *source, n int) {
	const depth = 500
	for f := range n / depth {
		s.line("func.func @f%d(%%m: memref<i32>, %%x: i32) {", f)
		for range depth {
			s.line("scf.if %s {", s.define("arith.cmpi slt, %s, %%x : i32", s.define("memref.load %%m[] : memref<i32>")))
			s.line("memref.store %%x, %%m[] : memref<i32>")
		}
		s.line("%sreturn\n}", strings.Repeat("}\n", depth))
	}
}

func manyBlocks(s *source, n int) {
	s.line("func.func @f(%%x: i32, %%y: i32) -> i32 {\ncf.br ^b0(%%x : i32)")
	for i := range n {
		s.line("^b%d(%%v%[1]d: i32):", i)
		next := s.define("arith.muli %%v%d, %%y : i32", i)
		s.line("cf.cond_br %s, ^b%d(%s : i32), ^b%d(%%y : i32)", s.define("arith.cmpi slt, %s, %%x : i32", next), i+1, next, min(i+2+s.random.IntN(4), n))
	}
	s.line("^b%d(%%result: i32):\nreturn %%result : i32\n}", n)
}

func manyUses(s *source, n int) {
	s.line("func.func @f(%%i: index) -> index {\n%%shared = arith.muli %%i, %%i : index")
	x := "%i"
	for range n {
		x = s.define("arith.muli %s, %%shared : index", x)
	}
	s.line("return %s : index\n}", x)
}

func affineMaps(s *source, n int) {
	const perFunction = 100
	for f := range n / perFunction {
		s.line("func.func @f%d(%%i: index, %%n: index) -> index {", f)
		x := "%i"
		for range perFunction {
			x = s.define("affine.apply affine_map<(d0)[s0] -> (d0 * %d + s0 floordiv %d)>(%s)[%%n]", 2+s.values, 2+s.random.IntN(100), x)
		}
		s.line("return %s : index\n}", x)
	}
}

func splitParts(s *source, n int) {
	for range n {
		s.functions(1, 5, "")
		s.line("// -----")
	}
}

func denseMegabytes(s *source, n int) {
	data := make([]byte, n<<20)
	for i := range data {
		data[i] = byte(s.random.Uint32())
	}
	s.line(`memref.global constant @weights : memref<%dxi32> = dense<"0x%X">`, len(data)/4, data)
}

// nest writes sequential loops from 0 around a body. Each loop is an induction variable and its bound.
func (s *source) nest(body string, loops ...[2]string) {
	for _, loop := range loops {
		s.line("scf.for %s = %%c0 to %s step %%c1 {", loop[0], loop[1])
	}
	s.line("%s%s", body, strings.Repeat("\n}", len(loops)))
}

// hostLoops multiplies two matrices of 256 by 256 elements n times, on the host alone.
func hostLoops(s *source, n int) {
	typed := strings.NewReplacer("MATRIX", "memref<256x256xi32>").Replace
	i, j, k := [2]string{"%i", "%size"}, [2]string{"%j", "%size"}, [2]string{"%k", "%size"}
	s.line("func.func @main() {\n%s\n%%size = arith.constant 256 : index\n%%rounds = arith.constant %d : index", preamble, n)
	s.line("%s", typed("%m = memref.alloc() : MATRIX\n%p = memref.alloc() : MATRIX"))
	s.nest(typed(`%bits = arith.xori %i, %j : index
		%v = arith.index_cast %bits : index to i32
		memref.store %v, %m[%i, %j] : MATRIX
		memref.store %v, %p[%i, %j] : MATRIX`), i, j)
	s.nest(typed(`%x = memref.load %m[%i, %k] : MATRIX
		%y = memref.load %m[%k, %j] : MATRIX
		%z = memref.load %p[%i, %j] : MATRIX
		%xy = arith.muli %x, %y : i32
		%sum = arith.addi %xy, %z : i32
		memref.store %sum, %p[%i, %j] : MATRIX`), [2]string{"%round", "%rounds"}, i, k, j)
	s.line("vector.print %s : i32\nreturn\n}", s.define("%s", typed("memref.load %p[%c63, %c16] : MATRIX")))
}

// launches runs a kernel n times. With touch, the host reads and writes between launches, which forces copies.
func launches(touch bool) input {
	return func(s *source, n int) {
		s.container(func() {
			s.line("gpu.module @module0 {")
			s.kernel(0, 10)
			s.line("}")
			s.host("main", func() {
				s.line("%%one = arith.constant 1.0 : f32")
				s.nest("memref.store %one, %a[%i, %j] : "+buffer, [2]string{"%i", "%c16"}, [2]string{"%j", "%c64"})
				s.line("scf.for %%i = %%c0 to %s step %%c1 {", s.define("arith.constant %d : index", n))
				if s.launch(0, 0); touch {
					s.line("memref.copy %%b, %%a : %s to %[1]s", buffer)
				}
				s.line("}")
				s.line("vector.print %s : f32", s.define("memref.load %%b[%%c1, %%c1] : %s", buffer))
			})
		})
	}
}

// fixedPoint is n ops of the example plugin's dialect, a third of them with hand-written syntax.
func fixedPoint(s *source, n int) {
	s.line("func.func @f(%%f: f32) -> f32 {")
	x := s.define("fixed.from_float %%f : !fixed.q<16>")
	for range n / 3 {
		scaled := s.define("fixed.mul %s, %s : !fixed.q<16>", x, s.define("fixed.constant %.3f : !fixed.q<16>", float64(s.random.IntN(64))/8))
		x = s.define("fixed.add %s, %s : !fixed.q<16>", scaled, x)
	}
	s.line("return %s : f32\n}", s.define("fixed.to_float %s : !fixed.q<16>", x))
}
