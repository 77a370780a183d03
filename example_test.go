package outpass_test

import (
	"fmt"
	"log"

	"github.com/outpass-dev/outpass"
	"github.com/outpass-dev/outpass/plugins/vulkan"
)

const saxpy = `
func.func @saxpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %xi = memref.load %x[%i] : memref<?xf32>
    %yi = memref.load %y[%i] : memref<?xf32>
    %sum = math.fma %a, %xi, %yi : f32
    memref.store %sum, %y[%i] : memref<?xf32>
    scf.reduce
  }
  return
}`

func ExampleCompile() {
	program, err := outpass.Compile("saxpy.mlir", saxpy, vulkan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer program.Close()

	x, y := []float32{1, 2, 3}, []float32{0, 0, 0}
	for _, a := range []float32{1, 10, 100} {
		if _, err := program.Call("saxpy", vulkan.Scalar(a), vulkan.Slice(x), vulkan.Slice(y)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(y)
	}
	// Output:
	// [1 2 3]
	// [11 22 33]
	// [111 222 333]
}
