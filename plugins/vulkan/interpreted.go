package vulkan

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// isInterpreted reports whether the pipeline has left the host code to the reference interpreter,
// as it does where there is no libLLVM. That code calls the same runtime, so kernels run on the device.
func isInterpreted(module *ir.Op) bool {
	if module.Attr(abi.SignaturesName) == nil {
		return false
	}
	for op := range module.Children() {
		if op.Is(fn.Func) && op.Body() != nil {
			return true
		}
	}
	return false
}

func (p *Program) interpret(name string, args []Array) ([]Array, error) {
	results, err := p.interpreter.Call(name, args...)
	if err == nil {
		err = p.runtime.Finish()
	}
	return results, errors.Join(err, p.stdout.flush())
}
