package pass

import (
	"reflect"
	"testing"
)

const samplePipeline = ` builtin.module( cse, any(), func.func(tile{sizes={1,2} name="a, (b" fast}))`

func TestParsePipeline(t *testing.T) {
	tile := Step{Pass: "tile", Options: map[string]string{"sizes": "1,2", "name": "a, (b", "fast": "true"}}
	want := Step{On: "builtin.module", Steps: []Step{{Pass: "cse"}, {On: AnyOp, Steps: []Step{}}, {On: "func.func", Steps: []Step{tile}}}}
	if got, err := ParsePipeline(samplePipeline); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, wrong := range []string{"", "cse", "a(b", "a(b))", "a(b)c", "(b)", "a(b),c(d)", "a(b{c=')})", "a(b{c)}"} {
		if got, err := ParsePipeline(wrong); err == nil {
			t.Errorf("%q gave %+v", wrong, got)
		}
	}
}

func FuzzParsePipeline(f *testing.F) {
	f.Add(samplePipeline)
	f.Fuzz(func(t *testing.T, text string) {
		if step, err := ParsePipeline(text); err == nil && step.On == "" {
			t.Errorf("%q has no anchor", text)
		}
	})
}
