package main

import (
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

func TestEveryInputIsValid(t *testing.T) {
	c := builtin.NewContext()
	for _, p := range plugins.Bundled() {
		c.Add(p.Dialects...)
	}
	for _, j := range jobs() {
		if strings.Contains(j.ours, "--plugin") { // its dialect may not be linked
			continue
		}
		first := expect.Split(string(generate(j.input, max(j.sizes[0]/2, 1), 1)), expect.SplitMarker)[0]
		op, err := asm.Parse(c, first.Text, asm.ParseOptions{Name: j.name})
		if err == nil {
			err = ir.Verify(op)
		}
		if err != nil {
			t.Error(err)
		} else if op.Body().First() == nil {
			t.Errorf("%s: the input is empty", j.name)
		}
	}
}
