package check

import (
	"testing"

	"github.com/outpass-dev/outpass/sdk/backend"
)

func TestFirstDifference(t *testing.T) {
	const layout = "Unranked Memref base@ = 0x1f rank = 1 offset = 0 sizes = [2] strides = [1] data = \n"
	for _, c := range []struct{ want, got, difference string }{
		{"1.00001 -nan inf 0\n", "1 nan inf 1e-09\n", ""},
		{"base@ = 0x12ab 1", "base@ = 0xff 1", ""},
		{backend.BeginFloats + "100001" + backend.EndFloats, "100002", ""},
		{backend.BeginFloats + backend.EndFloats + "100001", "100002", "number 1 in line 1 of the output was 100001, and is now 100002"},
		{"9007199254740993", "9007199254740992", "number 1 in line 1 of the output was 9007199254740993, and is now 9007199254740992"},
		{"\n7 1.5", "\n7 1.501", "number 2 in line 2 of the output was 1.5, and is now 1.501"},
		{"inf", "1e+38", "number 1 in line 1 of the output was inf, and is now 1e+38"},
		{"nan", "0", "number 1 in line 1 of the output was nan, and is now 0"},
		{"yes", "no", `line 1 of the output was "yes", and is now "no"`},
		{"1\n2", "1\n", "number 1 in line 2 of the output was 2, and now the output ends before it"},
		{"1", "1\n", `the output now goes on, with "\n" as line 1 of the output`},
		{backend.Heading + "result 0\n" + layout + "[1,  2]", backend.Heading + "result 0\n" + layout + "[1,  3]", "element 1 of result 0 was 2, and is now 3"},
	} {
		if got := firstDifference(c.want, c.got, 1e-4); got != c.difference {
			t.Errorf("%q against %q: got %q, want %q", c.got, c.want, got, c.difference)
		}
	}
}
