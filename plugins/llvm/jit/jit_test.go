package jit

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func compile(t *testing.T, text string, functions map[string]*Function) (*Program, error) {
	t.Helper()
	if err := Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	p, err := Compile([]byte(text), Options{Entries: []string{"main"}, Resolve: func(name string) *Function { return functions[name] }})
	if err == nil {
		t.Cleanup(func() { p.Close() })
	}
	return p, err
}

func call(t *testing.T, text string, functions map[string]*Function, args ...uint64) (uint64, error) {
	t.Helper()
	p, err := compile(t, text, functions)
	if err != nil {
		return 0, err
	}
	result := make([]uint64, 1)
	err = p.Call("main", args, result)
	return result[0], err
}

func TestCallsCrossBothWays(t *testing.T) {
	scale := &Function{2, func(args []uint64) (uint64, error) {
		return math.Float64bits(float64(math.Float32frombits(uint32(args[0]))) * float64(int8(args[1]))), nil
	}}
	got, err := call(t, `
declare double @"sc\22ale"(float, i8)
declare double @cbrt(double)
define internal double @main(float %x) {
  %y = call double @"sc\22ale"(float %x, i8 -2)
  %z = call double @cbrt(double %y)
  ret double %z
}`, map[string]*Function{`sc"ale`: scale}, uint64(math.Float32bits(4)))
	if err != nil || math.Float64frombits(got) != -2 {
		t.Errorf("got %v, %v; want -2", math.Float64frombits(got), err)
	}
}

func TestStructorsRunByPriority(t *testing.T) {
	var order []uint64
	note := &Function{1, func(args []uint64) (uint64, error) { order = append(order, args[0]); return 0, nil }}
	text := `declare void @note(i64)
@llvm.global_ctors = appending global [2 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 9, ptr @f2, ptr null}, {i32, ptr, ptr} {i32 1, ptr @f1, ptr null}]
@llvm.global_dtors = appending global [2 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 9, ptr @f4, ptr null}, {i32, ptr, ptr} {i32 1, ptr @f5, ptr null}]
`
	for name, n := range map[string]string{"f1": "1", "f2": "2", "main": "3", "f4": "4", "f5": "5"} {
		text += "define internal void @" + name + "() {\n call void @note(i64 " + n + ")\n ret void\n}\n"
	}
	p, err := compile(t, text, map[string]*Function{"note": note})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(p.Call("main", nil, nil), p.Close()); err != nil || !slices.Equal(order, []uint64{1, 2, 3, 4, 5}) {
		t.Errorf("order %v, error %v", order, err)
	}
}

func TestOnlyLongRunningCodeIsOptimized(t *testing.T) {
	if err := Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	for text, want := range map[string]bool{
		"define void @f() {\n ret void\n}\ndefine void @g() {\n call void @f()\n ret void\n}":                  false,
		"define void @f() {\n call void @g()\n ret void\n}\ndefine void @g() {\n call void @f()\n ret void\n}": true,
		"define void @f() {\n br label %a\na:\n br label %a\n}":                                                true,
	} {
		m, err := parseModule([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := m.mayRunLong(); got != want {
			t.Errorf("mayRunLong = %v for\n%s", got, text)
		}
		m.dispose()
	}
}

func TestNarrowFloatsRoundOnce(t *testing.T) {
	// Just above a tie: rounding through f32 would land on the tie and go down.
	for typ, c := range map[string]struct {
		input float64
		want  uint64
	}{"half": {1 + 0x1p-11 + 0x1p-40, 0x3c01}, "bfloat": {1 + 0x1p-8 + 0x1p-40, 0x3f81}} {
		text := "define i16 @main(double %x) {\n %y = fptrunc double %x to T\n %z = bitcast T %y to i16\n ret i16 %z\n}"
		if got, err := call(t, strings.ReplaceAll(text, "T", typ), nil, math.Float64bits(c.input)); err != nil || got != c.want {
			t.Errorf("%s: got %#x, %v; want %#x", typ, got, err, c.want)
		}
	}
}

func TestFailuresAreErrors(t *testing.T) {
	functions := map[string]*Function{
		"fail": {0, func([]uint64) (uint64, error) { return 0, errors.New("as asked") }},
		"read": {1, func(args []uint64) (uint64, error) { return uint64(len(String(args[0]))), nil }},
	}
	for _, c := range []struct {
		declare, body, want string
		crash               bool
	}{
		{"", "nonsense", "LLVM rejects", false},
		{"declare void @absent()", "call void @absent()", "nothing defines absent", false},
		{"declare void @fail(i32)", "call void @fail(i32 1)", "declares it as void(i32)", false},
		{"declare void @fail()", "call void @fail()", "as asked", false},
		{"declare void @read(i64)", "call void @read(i64 65536)", "bad address or size to read", false},
		{"declare void @exit(i32)", "call void @exit(i32 3)", "status 3", false},
		{"declare void @abort()", "call void @abort()", "SIGABRT", true},
		{"", "store volatile i32 1, ptr inttoptr (i64 8 to ptr)", "SIGSEGV", true},
		{"@g = global i8 0", "call void @main()\n store volatile i8 1, ptr @g", "overflowed its stack", true},
	} {
		if c.crash && runtime.GOOS != "linux" {
			continue
		}
		_, err := call(t, c.declare+"\ndefine void @main() {\n "+c.body+"\n ret void\n}", functions)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.body, err, c.want)
		}
	}
}
