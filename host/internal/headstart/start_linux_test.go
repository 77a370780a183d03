package headstart

import (
	"strings"
	"testing"
)

func TestWanted(t *testing.T) {
	for line, want := range map[string]bool{
		"": false, "plugin list --cse": false, "opt in.mlir -o out.mlir": false, "opt - --allow-unregistered-dialect -mlir-print-op-generic": false,
		"opt --cse --isolation none": false, "opt --plugin x --trust x --acme": false, "opt --plugin x --acme": true,
		"opt -cse": true, "opt in.mlir -p x(y)": true, "opt --pipeline vulkan": true, "run in.mlir": true,
	} {
		if got := wanted(strings.Fields("outpass " + line)); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
