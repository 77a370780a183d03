package main

import (
	"os"

	"github.com/outpass-dev/outpass"
	"github.com/outpass-dev/outpass/plugins/vulkan"
)

// scaling is the program that callRepeatedly calls.
func scaling(s *source, _ int) {
	s.line(`func.func @scale(%%by: f32, %%data: memref<64xf32>) {
%s
scf.parallel (%%i) = (%%c0) to (%%c64) step (%%c1) {
  %%x = memref.load %%data[%%i] : memref<64xf32>
  %%y = arith.mulf %%x, %%by : f32
  memref.store %%y, %%data[%%i] : memref<64xf32>
}
return
}`, preamble)
}

func callRepeatedly(file string, calls int) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	program, err := outpass.Compile(file, string(text), vulkan.Options{})
	if err != nil {
		return err
	}
	defer program.Close()
	data := make([]float32, 64)
	for i := 0; i < calls && err == nil; i++ {
		_, err = program.Call("scale", vulkan.Scalar(float32(2)), vulkan.Slice(data))
	}
	return err
}
