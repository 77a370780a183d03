package passtest

import (
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

var config = Config{Passes: []*pass.Pass{{
	Name:    "stamp",
	Options: []pass.Option{{Name: "text", Kind: pass.String, Default: "seen"}},
	Run: func(c *pass.Context, op *ir.Op) error {
		op.SetAttr("test.stamp", ir.StringAttr(c.String("text")))
		c.Remarkf(op, "stamped")
		return nil
	},
}, {
	Name: "refuse",
	Run:  func(_ *pass.Context, op *ir.Op) error { return op.Errorf("is refused") },
}}}

func TestFiles(t *testing.T) { Run(t, "testdata", config) }

// verdicts maps the start of a file to a part of its error, or to "" if it passes.
func verdicts(t *testing.T, cases map[string]string) {
	for head, want := range cases {
		err := Check("f.mlir", head+"\nmodule {}\n", config)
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

func TestVerdicts(t *testing.T) {
	verdicts(t, map[string]string{
		"// RUN: outpass opt %s --mlir-print-op-generic | outpass opt | FileCheck %s\r\n// CHECK: module {": "",
		"// RUN: not outpass opt --refuse %s 2>&1 | FileCheck %s\n// CHECK: f.mlir:3:1: error:":             "",
		"// RUN: outpass opt --refuse --verify-diagnostics %s\n// expected-error@+1 {{is refused}}":         "",
		"// RUN: outpass opt %s | FileCheck %s\n// CHECK: absent":                                           "f.mlir:2: CHECK: absent",
		"// RUN: outpass opt --refuse %s":                                                                   "is refused",
		"// RUN: not outpass opt %s":                                                                        "must fail",
		"// RUN: not outpass opt --stamp=colour=red %s":                                                     "unknown option",
		"// RUN: outpass opt --stamp --verify-diagnostics %s":                                               "f.mlir:2: unexpected remark",
		"// RUN: outpass opt --verify-diagnostics %s\n// expected-error@+1 {{x}}":                           "was not reported",
	})
}
