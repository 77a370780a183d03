package meaning

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// exprText returns an affine expression as a user might write it, with nothing simplified.
func exprText(r *rand.Rand, depth int) string {
	if depth == 0 {
		return [...]string{"d0", "d1", "s0", "s1", fmt.Sprint(r.IntN(13) - 4)}[r.IntN(5)]
	}
	x, y := exprText(r, depth-1), [...]string{"2", "3", "4", "8", "s0", "s1"}[r.IntN(6)]
	switch r.IntN(10) {
	case 0:
		return fmt.Sprintf("%s + %s - (%[2]s floordiv %s) * %[3]s", exprText(r, 0), x, y)
	case 1, 2, 3, 4:
		return fmt.Sprintf("(%s %c %s)", x, "++-"[r.IntN(3)], exprText(r, r.IntN(depth)))
	}
	return fmt.Sprintf("(%s %s %s)", x, [...]string{"*", "*", "mod", "floordiv", "ceildiv"}[r.IntN(5)], y)
}

// TestSpelling checks that expressions are simplified to the very form that MLIR gives them.
func TestSpelling(t *testing.T) {
	var text strings.Builder
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 3000 {
		fmt.Fprintf(&text, `func.func @f%d(%%a: index, %%b: index, %%c: index, %%d: index) -> index {
			%%0 = affine.apply affine_map<(d0, d1)[s0, s1] -> (%s)>(%%a, %%b)[%%c, %%d]
			return %%0 : index
		}`+"\n", i, exprText(r, 1+r.IntN(3)))
	}
	for _, flags := range [][]string{nil, {"--canonicalize"}} {
		module, err := asm.Parse(builtin.NewContext(affine.Dialect, arith.Dialect, fn.Dialect), text.String(), asm.ParseOptions{})
		if err == nil && flags != nil {
			err = canonicalize(module)
		}
		var got strings.Builder
		if err != nil || asm.Print(&got, module, asm.PrintOptions{LocalScope: true}) != nil || ir.Verify(module) != nil {
			t.Fatal(err)
		}
		want := strings.Split(judge.Pipe(t, text.String(), "mlir-opt", append(flags, "--mlir-print-local-scope")...), "func.func")
		for i, function := range strings.Split(got.String(), "func.func") {
			if strings.TrimSpace(function) != strings.TrimSpace(want[i]) {
				t.Errorf("%v of\n%s\ngives\n%s\nnot\n%s", flags, strings.Split(text.String(), "func.func")[i], function, want[i])
			}
		}
	}
}
