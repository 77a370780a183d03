package launch

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/shader"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

// resolveMGPU serves host code that says nothing of when it touches memory, so
// each launch is complete when it returns. A handle is an index plus one.
func (r *Runtime) resolveMGPU(name string) *jit.Function {
	switch name {
	case "mgpuModuleLoad":
		return &jit.Function{Arity: 2, Call: func(args []uint64) (uint64, error) {
			module, err := shader.Parse(jit.Bytes(args[0], args[1]))
			r.modules = append(r.modules, module)
			return uint64(len(r.modules)), err
		}}
	case "mgpuModuleGetFunction":
		return &jit.Function{Arity: 2, Call: func(args []uint64) (uint64, error) {
			return r.findKernel(r.modules[args[0]-1], jit.String(args[1]))
		}}
	case "mgpuLaunchKernel":
		return procedure(12, func(args []uint64) error {
			return r.launchPairs(r.kernels[args[0]-1], shapeOf(args[1:]), support.Words(args[9], int(args[11])))
		})
	case "mgpuStreamCreate":
		return &jit.Function{Call: func([]uint64) (uint64, error) { return 1, nil }}
	case "mgpuModuleUnload", "mgpuStreamSynchronize", "mgpuStreamDestroy":
		return procedure(1, func([]uint64) error { return nil })
	}
	return nil
}

func (r *Runtime) findKernel(module *shader.Module, name string) (uint64, error) {
	if i := slices.IndexFunc(r.kernels, func(k *kernel) bool { return k.Module == module && k.Name == name }); i >= 0 {
		return uint64(i + 1), nil
	}
	k, err := newKernel(module, abi.Kernel{Name: name})
	if err != nil {
		return 0, err
	}
	// An argument may have any binding, but the name of its variable tells its position.
	for i, b := range k.Buffers {
		if position, err := strconv.ParseUint(strings.TrimPrefix(b.Name, name+"_arg_"), 10, 16); err == nil {
			k.sources[i] = int(position)
		}
	}
	r.kernels = append(r.kernels, k)
	return uint64(len(r.kernels)), nil
}

// launchPairs takes the addresses of a pointer and of a size in bytes for each buffer.
func (r *Runtime) launchPairs(k *kernel, size shape, addresses []uint64) error {
	k.entry.Buffers = len(addresses) / 2
	if len(addresses)%2 != 0 || k.PushConstantBytes > 0 || slices.ContainsFunc(k.sources, func(i int) bool { return i >= k.entry.Buffers }) {
		return fmt.Errorf("kernel %s: its arguments are not a pointer and a size for each buffer; lower the launch with gpu-to-llvm's intersperse-sizes-for-kernels", k.Name)
	}
	var args []argument
	for pair := range slices.Chunk(addresses, 2) {
		base := support.Words(pair[0], 1)[0]
		args = append(args, argument{base, span.Span{Start: base, End: base + support.Words(pair[1], 1)[0]}})
	}
	return errors.Join(r.launch(k, size, args, nil), r.Memory.Release())
}
