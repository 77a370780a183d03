package outpass_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/outpass-dev/outpass"
	"github.com/outpass-dev/outpass/plugins/vulkan"
)

func compile(t *testing.T, text string) *vulkan.Program {
	program, err := outpass.Compile("test.mlir", text, vulkan.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { program.Close() })
	return program
}

func TestCallsSeeFreshSlices(t *testing.T) {
	program := compile(t, saxpy)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			x := make([]float32, 300)
			for n := range 20 {
				// One slice is both arguments, and its length changes.
				part := x[:n*15]
				copy(part, slices.Repeat([]float32{float32(n)}, len(part)))
				_, err := program.Call("saxpy", vulkan.Scalar[float32](2), vulkan.Slice(part), vulkan.Slice(part))
				if err != nil || !slices.Equal(part, slices.Repeat([]float32{float32(3 * n)}, len(part))) || x[len(part)] != 0 {
					t.Errorf("call %d gives %v, %v", n, part, err)
				}
			}
		})
	}
	group.Wait()
}

func TestWrongArgumentsAreErrors(t *testing.T) {
	program := compile(t, saxpy)
	a, x := vulkan.Scalar[float32](1), vulkan.Slice(make([]float32, 4))
	for want, args := range map[string][]vulkan.Array{
		"was given 1 arguments": {a},
		"argument 0":            {x, x, x},
		"int32 array":           {a, x, vulkan.Slice(make([]int32, 4))},
		"with 4 elements":       {a, x, vulkan.Slice(make([]float32, 4), 5)},
		"zero Array":            {a, x, {}},
	} {
		if _, err := program.Call("saxpy", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := program.Call("absent"); err == nil {
		t.Error("a missing function was called")
	}
}

func TestResults(t *testing.T) {
	program := compile(t, `
func.func @mixed(%flag: i1, %grid: memref<2x2xi16>) -> (i1, f64, memref<2xi16, strided<[2], offset: 1>>, i8) {
  %column = memref.subview %grid[0, 1] [2, 1] [1, 1] : memref<2x2xi16> to memref<2xi16, strided<[2], offset: 1>>
  %half = arith.constant 0.5 : f64
  %small = arith.constant -3 : i8
  return %flag, %half, %column, %small : i1, f64, memref<2xi16, strided<[2], offset: 1>>, i8
}`)
	results, err := program.Call("mixed", vulkan.Scalar(true), vulkan.Slice([]int16{1, 2, 3, 4}, 2, 2))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, results[0], true)
	expect(t, results[1], 0.5)
	expect[int16](t, results[2], 2, 4)
	expect[int8](t, results[3], -3)
}

func expect[T vulkan.Element](t *testing.T, a vulkan.Array, want ...T) {
	t.Helper()
	if got, err := vulkan.Elements[T](a); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
