package transforms

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// Canonicalize is the pass canonicalize.
var Canonicalize = &pass.Pass{
	Name:    "canonicalize",
	Summary: "Fold ops, apply their simplifications and erase dead code, until nothing changes.",
	Options: []pass.Option{
		{Name: "top-down", Kind: pass.Bool, Default: "true", Summary: "Start from the first op rather than the last."},
		{Name: "region-simplify", Kind: pass.String, Default: "normal", Choices: []string{"disabled", "normal", "aggressive"},
			Summary: "Whether to erase unreachable blocks and unused block arguments; aggressive also merges equal blocks."},
		{Name: "max-iterations", Kind: pass.Int, Default: "10", Summary: "The most sweeps over all ops, or -1 for no limit."},
		{Name: "max-num-rewrites", Kind: pass.Int, Default: "-1", Summary: "The most rewrites in one sweep, or -1 for no limit."},
		{Name: "test-convergence", Kind: pass.Bool, Summary: "Fail if the last sweep allowed still changes something."},
		{Name: "disable-patterns", Kind: pass.StringList, Summary: "Patterns to leave out, by their op's name or their own."},
		{Name: "enable-patterns", Kind: pass.StringList, Summary: "The only patterns to apply, by their op's name or their own."},
	},
	Canonicalizes: true,
	Local:         true,
	Run:           canonicalize,
}

func canonicalize(c *pass.Context, op *ir.Op) error {
	config := rewrite.Config{
		Canonical:    true,
		BottomUp:     !c.Bool("top-down"),
		KeepRegions:  c.String("region-simplify") == "disabled",
		MergeBlocks:  c.String("region-simplify") == "aggressive",
		MaxRounds:    c.Int("max-iterations"),
		MaxRewrites:  max(c.Int("max-num-rewrites"), 0),
		MustConverge: c.Bool("test-convergence"),
	}
	if config.MaxRounds == 0 {
		return nil
	} else if config.MaxRounds < 0 {
		config.MaxRounds = math.MaxInt
	}
	if enabled, disabled := c.Strings("enable-patterns"), c.Strings("disable-patterns"); len(enabled)+len(disabled) > 0 {
		config.Canonical, config.Patterns = false, chosenPatterns(op.Context(), enabled, disabled)
	}
	return rewrite.Greedy(op, config)
}

func chosenPatterns(c *ir.Context, enabled, disabled []string) rewrite.Patterns {
	chosen := rewrite.Patterns{}
	for _, d := range c.Dialects() {
		if d.Ops == nil {
			continue
		}
		for _, def := range d.Ops() {
			for _, pattern := range def.Canonicalize {
				goName := strings.Split(runtime.FuncForPC(reflect.ValueOf(pattern).Pointer()).Name(), ".")
				names := func(label string) bool { return label == string(def.Name) || slices.Contains(goName, label) }
				if !slices.ContainsFunc(disabled, names) && (len(enabled) == 0 || slices.ContainsFunc(enabled, names)) {
					chosen[def.Name] = append(chosen[def.Name], pattern)
				}
			}
		}
	}
	return chosen
}
