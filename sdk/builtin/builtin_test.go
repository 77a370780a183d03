package builtin

import (
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func TestCastFolds(t *testing.T) {
	b := ir.NewBuilder(NewContext())
	cast := func(t *ir.Type, values ...*ir.Value) *ir.Value {
		return b.Value(UnrealizedConversionCast, t, values...)
	}
	x := cast(ir.I32)
	for name, c := range map[string]struct{ value, want *ir.Value }{
		"of nothing":       {x, nil},
		"to the same type": {cast(ir.I32, x), x},
		"there and back":   {cast(ir.I32, cast(ir.F32, x)), x},
		"there and on":     {cast(ir.I64, cast(ir.F32, x)), nil},
		"of two into one":  {cast(ir.I32, cast(ir.F32, x, x)), nil},
	} {
		if got := foldCast(c.value.Op()); !slices.Equal(got, ir.FoldTo(c.want)) {
			t.Errorf("a cast %s folds to %v", name, got)
		}
	}
}
