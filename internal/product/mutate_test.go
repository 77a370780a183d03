package product

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A wordClass is a kind of word in MLIR text. One may stand in for another, or an awkward one may.
type wordClass struct {
	pattern *regexp.Regexp
	awkward []string
}

var wordClasses = []wordClass{
	{regexp.MustCompile(`%[\w#]+`), nil},
	{regexp.MustCompile(`\^\w+`), nil},
	{regexp.MustCompile(`@\w+`), nil},
	{regexp.MustCompile(`\b[a-z]+\.[a-zA-Z_][\w.]*`), nil},
	{regexp.MustCompile(` [a-z_]+[, ]`), nil},
	{regexp.MustCompile(`-?\b\d+\b`), strings.Fields("0 1 -1 2 3 31 32 64 255 65536 2147483647 -2147483648 4294967296 9223372036854775807 -9223372036854775808")},
	{regexp.MustCompile(`\b\d+\.\d+e[-+]\d+`), strings.Fields("0.0 -0.0 1.0 0.5 1.0e38 0x7FC00000 0x7F800000")},
	{regexp.MustCompile(`i\d+\b|index\b`), strings.Fields("i0 i1 i3 i8 i16 i32 i64 i128 index ui32 si8 f32 vector<4xi32> tensor<2xi32>")},
	{regexp.MustCompile(`b?f\d+\b`), strings.Fields("f16 bf16 f32 f64 f80 f128 tf32 f8E4M3FN f4E2M1FN i32 complex<f32> vector<2xf32> vector<2x2xf32>")},
	{regexp.MustCompile(`<(?:[\d?]+x)+`), strings.Fields("< <0x <1x <5x <?x <[4]x <*x <1x1x <2x3x <?x?x <4294967296x")},
	{regexp.MustCompile(`(?m)^ .*\n`), []string{""}},
	{regexp.MustCompile(` (?:attributes )?\{[^{}\n]*\}`), []string{""}},
}

// mutate makes small changes to a module's text, and keeps those that leave it valid.
func mutate(c *ir.Context, op *ir.Op, random *rand.Rand) *ir.Op {
	text := printed(op, asm.PrintOptions{})
	for range random.IntN(24) {
		mutant := replaceWord(text, random)
		if valid, err := parse(c, mutant); err == nil {
			text, op = mutant, valid
		}
	}
	return op
}

// replaceWord replaces one word, in one place or throughout.
func replaceWord(text string, random *rand.Rand) string {
	class := pick(random, wordClasses)
	places := class.pattern.FindAllStringIndex(text, -1)
	if places == nil {
		return text
	}
	at := random.IntN(len(places))
	// A word from nearby is more likely to be in scope.
	near := pick(random, places[max(at-12, 0):min(at+4, len(places))])
	old, replacement := text[places[at][0]:places[at][1]], text[near[0]:near[1]]
	if class.awkward != nil && random.IntN(4) > 0 {
		replacement = pick(random, class.awkward)
	}
	if random.IntN(2) == 0 {
		return text[:places[at][0]] + replacement + text[places[at][1]:]
	}
	return class.pattern.ReplaceAllStringFunc(text, func(word string) string {
		if word == old {
			return replacement
		}
		return word
	})
}

// prune erases most of a module's symbols, so that a change to the rest has a chance to be valid, and to be compiled.
func prune(module *ir.Op, random *rand.Rand) *ir.Op {
	pruned := module.Clone()
	members := slices.Collect(pruned.Children())
	for len(members) == 1 && members[0].Has(ir.SymbolTable) {
		members = slices.Collect(members[0].Children())
	}
	if len(members) < 4 {
		return module
	}
	kept := pick(random, members)
	for _, op := range members {
		if op != kept && op.Has(ir.Symbol) && op.Has(ir.Isolated) && !strings.Contains(asm.String(kept), "@"+op.SymbolName()) {
			op.Erase()
		}
	}
	if ir.Verify(pruned) != nil {
		return module
	}
	return pruned
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
