package wire_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/wire"
)

func newContext(dialects ...*ir.Dialect) *ir.Context {
	c := ir.NewContext(append(dialects, builtin.Dialect)...)
	c.AllowUnregistered = true
	return c
}

func parse(t testing.TB, c *ir.Context, text string) *ir.Op {
	op, err := asm.Parse(c, text, asm.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return op
}

// sample has every kind of term, and enough modules to be split into batches.
func sample(t testing.TB) *ir.Op {
	text, err := os.ReadFile("testdata/everything.mlir")
	if err != nil {
		t.Fatal(err)
	}
	var modules strings.Builder
	for i := range 40 {
		fmt.Fprintf(&modules, "module @m%d attributes {t.id = distinct[0]<7>} { %%0 = \"t.make\"() : () -> i%d }\n", i, i+1)
	}
	return parse(t, newContext(), strings.Replace(string(text), "// MODULES", modules.String(), 1))
}

func print(op *ir.Op) string {
	var text strings.Builder
	_ = asm.Print(&text, op, asm.PrintOptions{DebugInfo: true})
	return text.String()
}

func TestRoundTripKeepsEverything(t *testing.T) {
	op := sample(t)
	data := wire.Encode(op)
	decoded, err := wire.Decode(newContext(), data)
	if err != nil {
		t.Fatal(err)
	}
	clear(data) // nothing may refer to it
	if got, want := print(decoded), print(op); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestReceiverSortsTheAttributesOfOpsThatItKnows(t *testing.T) {
	known := &ir.Dialect{Name: "t", Ops: func() []ir.OpDef {
		return []ir.OpDef{{Name: "t.op", Attrs: dialect.Attrs(dialect.Attr("size", nil), dialect.DefaultAttr("on", nil, ir.True))}}
	}}
	module, err := wire.Decode(newContext(known), wire.Encode(parse(t, newContext(), `"t.op"() {size = 3, other} : () -> ()`)))
	if err != nil {
		t.Fatal(err)
	}
	op := module.Body().First()
	if op.Properties() != ir.Dict(ir.Named("size", ir.I64Attr(3)), ir.Named("on", ir.True)) || op.Discardable().NumEntries() != 1 {
		t.Errorf("got %s", print(module))
	}
}

func TestOtherVersionsAreRefused(t *testing.T) {
	data := wire.Encode(sample(t))
	data[4]++
	if _, err := wire.Decode(newContext(), data); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("got %v", err)
	}
}

func TestDiagnosticsRoundTrip(t *testing.T) {
	at := ir.FileLoc(ir.StringAttr("a.mlir"), 3, 9)
	sent := []*ir.Diagnostic{(&ir.Diagnostic{Severity: ir.Warning, Loc: at, Message: "odd"}).WithNote(ir.NameLoc("n", at), "here")}
	got, err := wire.DecodeDiagnostics(newContext(), wire.EncodeDiagnostics(sent))
	if err != nil || got[0].Error() != "a.mlir:3:9: warning: odd" || got[0].Notes[0].Loc != sent[0].Notes[0].Loc {
		t.Errorf("got %v, %v", got, err)
	}
}

// use does with a message what the host does. It must not panic.
func use(data []byte) error {
	op, err := wire.Decode(newContext(), data)
	if err == nil && ir.Verify(op) == nil {
		print(op)
	}
	return err
}

func TestDamagedMessagesNeverPanic(t *testing.T) {
	data := wire.Encode(sample(t))
	for n := range data {
		if use(data[:n]) == nil {
			t.Fatalf("the first %d bytes were accepted", n)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		damaged := bytes.Clone(data)
		damaged[random.IntN(len(data))] = byte(random.IntN(1 << random.IntN(9)))
		_ = use(damaged)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wire.Encode(sample(f)))
	f.Add(wire.Encode(parse(f, newContext(), `%0 = "t.op"(%0) {a = dense<[1, 2]> : vector<2xi8>} : (i1) -> i1`)))
	f.Fuzz(func(_ *testing.T, data []byte) { _ = use(data) })
}
