package expect

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	got := Split("a\n// -----\r\nb\n// ----\n// -----", SplitMarker)
	want := []Chunk{{"a\n", 1}, {"\r\nb\n// ----\n", 2}, {"", 5}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

const annotated = `// expected-error@below {{a.b}}
// expected-warning-re @+1 {{took {{[0-9]+}} steps}}
op // plain
// expected-note@above {{here}}
op // expected-remark {{fine}}` + "\r\n// expected-error@unknown {{lost}}"

func TestVerify(t *testing.T) {
	chunk := Chunk{annotated, 11}
	right := []Diagnostic{{"error", 13, "x a.b y"}, {"warning", 13, "took 12 steps"}, {"note", 13, "here"}, {"remark", 15, "fine"}, {"error", 0, "lost"}}
	if err := Verify("f", chunk, right, false); err != nil {
		t.Error(err)
	}
	for _, wrong := range []Diagnostic{{"error", 13, "axb"}, {"error", 12, "a.b"}, {"warning", 13, "a.b"}} {
		err := Verify("f", chunk, append([]Diagnostic{wrong}, right[1:]...), false)
		if err == nil || !strings.Contains(err.Error(), "unexpected "+wrong.Severity) || !strings.Contains(err.Error(), "f:11: expected error was not reported: a.b") {
			t.Errorf("%v: got %v", wrong, err)
		}
		if err := Verify("f", chunk, append(right, wrong), true); err != nil {
			t.Errorf("%v with onlyExpected: %v", wrong, err)
		}
	}
}

func FuzzVerify(f *testing.F) {
	f.Add(annotated + "\n// -----\n")
	f.Fuzz(func(t *testing.T, text string) {
		var texts []string
		for _, chunk := range Split(text, SplitMarker) {
			texts = append(texts, chunk.Text)
			if Verify("f", chunk, []Diagnostic{{"unheard of", 1, ""}}, false) == nil {
				t.Error("an unexpected diagnostic passed")
			}
		}
		if strings.Join(texts, SplitMarker) != text {
			t.Error("splitting lost text")
		}
	})
}
