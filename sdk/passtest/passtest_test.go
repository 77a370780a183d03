package passtest

import (
	"strings"
	"testing"
)

// verdicts maps the start of a file to a part of its error, or to "" if it passes.
func verdicts(t *testing.T, cases map[string]string) {
	for head, want := range cases {
		err := Check("f.mlir", head+"\nmodule {}\n", Config{})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", head, err, want)
		}
	}
}

func TestWrongRunLines(t *testing.T) {
	verdicts(t, map[string]string{
		"// CHECK: module":                        "a RUN line is missing",
		`// RUN: outpass opt %s \`:                "a RUN line is missing",
		"// RUN: mlir-opt %s":                     "cannot run",
		"// RUN: outpass opt '%s":                 "not closed",
		"// RUN: not outpass opt --unheard-of %s": "unknown flag",
		"// RUN: outpass opt other.mlir":          "the only file",
		"// RUN: FileCheck":                       "FileCheck needs %s",
	})
}
