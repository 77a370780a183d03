package protocol

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// fields lists the name and the JSON type of each field within a type, once for each struct.
func fields(t reflect.Type, seen map[reflect.Type]bool) (shape string, lines []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return fields(t.Elem(), seen)
	case reflect.Slice, reflect.Array, reflect.Map:
		if t.Elem().Kind() == reflect.Uint8 {
			return "base64", nil
		}
		shape, lines = fields(t.Elem(), seen)
		return map[bool]string{true: "{}", false: "[]"}[t.Kind() == reflect.Map] + shape, lines
	case reflect.Struct:
	case reflect.String, reflect.Bool:
		return t.Kind().String(), nil
	default:
		return "number", nil
	}
	if !seen[t] {
		seen[t] = true
		for _, f := range reflect.VisibleFields(t) {
			if f.IsExported() && !f.Anonymous && f.Tag.Get("json") != "-" {
				shape, inner := fields(f.Type, seen)
				lines = append(append(lines, fmt.Sprintf("%s.%s %s", t, f.Name, shape)), inner...)
			}
		}
	}
	return t.String(), lines
}

// Renaming a field here, or in an SDK type that a message holds, would silently cut off older plugins.
// A field that is added is appended to the file.
func TestVersionOneKeepsItsFields(t *testing.T) {
	var now []string
	seen := map[reflect.Type]bool{}
	for method := range reflect.TypeFor[Service]().Methods() {
		request, requestLines := fields(method.Type.In(0), seen)
		reply, replyLines := fields(method.Type.Out(0), seen)
		now = slices.Concat(now, []string{fmt.Sprintf("%s(%s) %s", method.Name, request, reply)}, requestLines, replyLines)
	}
	text, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range pinned {
		if !slices.Contains(now, line) {
			t.Errorf("the protocol has lost: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(pinned, line) {
			t.Errorf("add to testdata/version1.txt: %s", line)
		}
	}
}

func TestOutlineKeepsWhatAPassNeeds(t *testing.T) {
	outline := Outline(builtin.NewContext(), []ir.OpName{builtin.UnrealizedConversionCast, "other.op"})
	defs, err := outline[0].Definitions()
	if err != nil || len(defs.Ops) != 1 || len(outline[1].Ops) != 0 {
		t.Fatalf("got %+v, %v", outline, err)
	}
	if op := defs.Ops[0]; op.Traits != ir.Pure || op.Operands[0].Name != "inputs" || op.Operands[0].Arity != ir.Variadic || op.Format != "" {
		t.Errorf("got %+v", op)
	}
}

func FuzzDefinitions(f *testing.F) {
	seed, _ := json.Marshal(DescribeDialect(builtin.Dialect))
	f.Add(seed)
	f.Add(bytes.ReplaceAll(seed, []byte(`"Rule":1`), []byte(`"Rule":-9`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		var d Dialect
		if json.Unmarshal(data, &d) != nil {
			return
		}
		if defs, err := d.Definitions(); err == nil && slices.ContainsFunc(defs.Ops, func(op ir.OpDef) bool { return op.Name.Dialect() != d.Name }) {
			t.Error("a dialect has defined another's op")
		}
	})
}
