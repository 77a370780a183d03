package binary_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/plugins/spirv/internal/spirvtest"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func compileGLSL(t *testing.T, source string, flags ...string) []byte {
	path := filepath.Join(t.TempDir(), "shader.spv")
	judge.Pipe(t, []byte(source), "glslangValidator", append(flags, "-V", "--stdin", "-S", "comp", "-o", path)...)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(t *testing.T, data []byte) *ir.Op {
	t.Helper()
	module, err := binary.Deserialize(spirvtest.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestShaderOfGlslang(t *testing.T) {
	const source = `#version 450
		layout(local_size_x_id = 0) in;
		layout(constant_id = 1) const int steps = 3;
		struct Pair { float a; int b; };
		layout(binding = 0) buffer Data { Pair pairs[]; } data;
		layout(push_constant) uniform Settings { uint n; mat2 turn; } settings;
		shared float partial[4];
		const vec2 corners[2] = vec2[](vec2(0, 1), vec2(2, 3));
		void main() {
			uint i = gl_GlobalInvocationID.x + gl_WorkGroupSize.x;
			if (i >= settings.n) return;
			Pair p = Pair(1.0, steps * 2);
			partial[i & 3] = length(settings.turn * corners[i & 1]);
			barrier();
			data.pairs[i].a = mix(p.a, partial[0], 0.5);
			atomicAdd(data.pairs[0].b, p.b);
		}`
	for _, env := range []string{"vulkan1.0", "vulkan1.2"} {
		spirvtest.ValidBinary(t, read(t, compileGLSL(t, source, "-g", "--target-env", env)), "--target-env", env)
	}
}

// How a statement of a generated program ends.
type outcome int

const (
	fallsThrough outcome = iota
	breaks
	continues
	returns
)

// A statement changes the one variable x. Its text is written as it is made.
type statement func(x *uint32) outcome

type programmer struct {
	*rand.Rand
	strings.Builder
}

func (p *programmer) condition() func(x uint32) bool {
	a, b := uint32(1)<<p.IntN(6), uint32(1)<<p.IntN(6)
	if p.IntN(2) == 0 {
		fmt.Fprintf(p, "(x & %du) != 0", a)
		return func(x uint32) bool { return x&a != 0 }
	}
	fmt.Fprintf(p, "(x & %du) != 0 || (same(x) & %du) == 0", a, b) // the call makes glslang branch
	return func(x uint32) bool { return x&a != 0 || x&b == 0 }
}

// block may end with one of some jumps.
func (p *programmer) block(depth int, jumps ...outcome) statement {
	p.WriteString("{\n")
	var parts []statement
	for range 1 + p.IntN(3) {
		parts = append(parts, p.statement(depth, jumps))
	}
	end := fallsThrough
	if p.IntN(3) == 0 {
		end = jumps[p.IntN(len(jumps))]
	}
	p.WriteString([...]string{breaks: "break;", continues: "continue;", returns: "return x;"}[end] + "}\n")
	return func(x *uint32) outcome {
		for _, part := range parts {
			if how := part(x); how != fallsThrough {
				return how
			}
		}
		return end
	}
}

func (p *programmer) statement(depth int, jumps []outcome) statement {
	switch kind := p.IntN(6); {
	case depth == 0 || kind < 2:
		n := p.Uint32N(1000)
		fmt.Fprintf(p, "x = (x * 5u + %du) ^ (x >> 3);\n", n)
		return func(x *uint32) outcome { *x = (*x*5 + n) ^ (*x >> 3); return fallsThrough }
	case kind < 4:
		p.WriteString("if (")
		holds := p.condition()
		p.WriteString(") ")
		then := p.block(depth-1, jumps...)
		p.WriteString("else ")
		otherwise := p.block(depth-1, jumps...)
		return func(x *uint32) outcome {
			if holds(*x) {
				return then(x)
			}
			return otherwise(x)
		}
	case kind == 4:
		return p.choice(depth-1, jumps)
	}
	return p.loop(depth - 1)
}

func (p *programmer) choice(depth int, jumps []outcome) statement {
	p.WriteString("switch (x & 3u) {\n")
	var cases []statement
	for _, label := range []string{"case 0u:", "case 1u:", "default:"} {
		p.WriteString(label)
		cases = append(cases, p.block(depth, append([]outcome{breaks}, jumps...)...))
	}
	p.WriteString("}\n")
	return func(x *uint32) outcome {
		for _, c := range cases[min(*x&3, 2):] {
			if how := c(x); how == breaks {
				break
			} else if how != fallsThrough {
				return how
			}
		}
		return fallsThrough
	}
}

func (p *programmer) loop(depth int) statement {
	var body statement
	goesOn := func(uint32) bool { return true }
	if p.IntN(2) == 0 {
		p.WriteString("for (int i = 0; i < 3; i++) ")
		body = p.block(depth, breaks, continues, returns)
	} else {
		p.WriteString("{ int i = 0; do ")
		body = p.block(depth, breaks, continues, returns)
		p.WriteString("while (++i < 3 && (")
		goesOn = p.condition()
		p.WriteString(")); }\n")
	}
	return func(x *uint32) outcome {
		for range 3 {
			if how := body(x); how == returns {
				return returns
			} else if how == breaks || !goesOn(*x) {
				break
			}
		}
		return fallsThrough
	}
}

// A machine runs functions on integers. A variable's value is kept under its pointer.
type machine map[*ir.Value]uint64

// run returns the op that left the region: a return, or its merge.
func (m machine) run(block *ir.Block) *ir.Op {
	for op := block.First(); ; {
		var x [3]uint64
		for i := range min(op.NumOperands(), len(x)) {
			x[i] = m[op.Operand(i)]
		}
		switch op.Name() {
		case spirv.ReturnValue, spirv.Merge:
			return op
		case spirv.Branch, spirv.BranchConditional, spirv.Switch:
			taken := successorTaken(op, x[0])
			m.assign(op.Successor(taken).Args(), op.SuccessorOperands(taken))
			op = op.Successor(taken).First()
			continue
		case spirv.Selection, spirv.Loop:
			end := m.run(op.Body())
			if end.Is(spirv.ReturnValue) {
				return end
			}
			m.assign(op.Results(), end.Operands())
		case spirv.Constant:
			m[op.Result(0)] = op.Attr("value").Bits()
		case spirv.Store:
			m[op.Operand(0)] = x[1]
		case spirv.Load, spirv.FunctionCall, spirv.Variable, spirv.Undef: // the one callee returns its argument
			m[op.Result(0)] = x[0]
		default:
			kernel, _ := scalar.Bind(op)
			m[op.Result(0)], _, _ = kernel.Eval(x[0], x[1], x[2])
		}
		op = op.Next()
	}
}

func (m machine) assign(to, from []*ir.Value) {
	values := make([]uint64, len(from))
	for i, v := range from {
		values[i] = m[v]
	}
	for i, v := range to {
		m[v] = values[i]
	}
}

func successorTaken(branch *ir.Op, selector uint64) int {
	if branch.Is(spirv.BranchConditional) {
		return int(1 - selector)
	}
	for i := range branch.Attr("literals").Len() {
		if branch.Attr("literals").At(i).Bits() == selector {
			return i + 1
		}
	}
	return 0
}

// Random programs with breaks, continues and early returns must keep their results and stay valid, also with phis.
func TestControlFlowKeepsItsMeaning(t *testing.T) {
	p := &programmer{Rand: rand.New(rand.NewPCG(3, 4))}
	p.WriteString("#version 450\nlayout(binding = 0) buffer Data { uint y; };\nuint same(uint x) { return x; }\n")
	programs, calls := map[string]statement{}, ""
	for i := range 60 {
		fmt.Fprintf(p, "uint f%d(uint start) { uint x = start;\n", i)
		programs[fmt.Sprintf("f%d(u1;", i)] = p.block(3, returns)
		p.WriteString("return x; }\n")
		calls += fmt.Sprintf("y = f%d(y);\n", i)
	}
	plain := compileGLSL(t, p.String()+"void main() {"+calls+"}")
	for name, data := range map[string][]byte{
		"plain":  plain,
		"phis":   judge.Pipe(t, plain, "spirv-opt", "--ssa-rewrite", "-", "-o", "-"),
		"merged": judge.Pipe(t, plain, "spirv-opt", "--ssa-rewrite", "--eliminate-dead-branches", "--merge-blocks", "-", "-o", "-"),
	} {
		t.Run(name, func(t *testing.T) {
			module := read(t, data)
			again := read(t, spirvtest.ValidBinary(t, module, "--target-env", "vulkan1.0"))
			for name, program := range programs {
				for range 20 {
					start := p.Uint32()
					want := start
					program(&want)
					for _, module := range []*ir.Op{module, again} {
						body := new(ir.Symbols).In(module, name).Body()
						m := machine{body.Arg(0): uint64(start)}
						if got := m[m.run(body).Operand(0)]; got != uint64(want) {
							t.Fatalf("%s of %d gives %d, not %d", name, start, got, want)
						}
					}
				}
			}
		})
	}
}
