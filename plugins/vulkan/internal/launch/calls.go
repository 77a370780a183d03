package launch

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

func procedure(arity int, call func(args []uint64) error) *jit.Function {
	return &jit.Function{Arity: arity, Call: func(args []uint64) (uint64, error) { return 0, call(args) }}
}

func spanOf(words []uint64) span.Span { return span.Span{Start: words[0], End: words[1]} }

// Resolve returns the runtime's function of that name, or nil.
func (r *Runtime) Resolve(name string) *jit.Function {
	switch name {
	case abi.Launch:
		return procedure(2, func(args []uint64) error { return r.launchRecord(r.kernels[args[0]], args[1]) })
	case abi.Touch:
		return procedure(3, func(args []uint64) error { return r.Memory.Touch(spanOf(args), args[2] != 0) })
	case abi.Release:
		return procedure(0, func([]uint64) error { return r.Memory.Release() })
	case abi.Allocated:
		return procedure(3, func(args []uint64) error { return r.allocated(spanOf(args), abi.Storage(args[2])) })
	case abi.Freed:
		return procedure(2, func(args []uint64) error { return r.Memory.Freed(spanOf(args)) })
	case abi.Enter:
		return &jit.Function{Call: func([]uint64) (uint64, error) { return uint64(len(r.stack)), nil }}
	case abi.Leave:
		return procedure(1, func(args []uint64) error { return r.leave(args[0]) })
	case abi.Copy:
		return procedure(3, func(args []uint64) error {
			from := spanOf(args[1:])
			return r.Memory.Copy(span.Span{Start: args[0], End: args[0] + from.Len()}, from)
		})
	case abi.Fill:
		return procedure(4, func(args []uint64) error {
			return r.Memory.Fill(spanOf(args), binary.LittleEndian.AppendUint64(nil, args[2])[:args[3]])
		})
	}
	return r.resolveMGPU(name)
}

func (r *Runtime) allocated(s span.Span, storage abi.Storage) error {
	if s.Start == 0 && !s.Empty() {
		return fmt.Errorf("the host is out of memory for a buffer of %d bytes", s.Len())
	}
	if storage == abi.Stack {
		r.stack = append(r.stack, s)
	}
	return r.Memory.Allocated(s, storage == abi.Device)
}

func (r *Runtime) launchRecord(k *kernel, address uint64) error {
	record := support.Words(address, abi.HeaderWords+abi.BufferWords*k.entry.Buffers+k.entry.Parameters)
	size, rest := shapeOf(record), record[abi.HeaderWords:]
	r.arguments, r.words = r.arguments[:0], r.words[:0]
	for range k.entry.Buffers {
		arg := argument{rest[0], spanOf(rest[1:])}
		switch elements := (arg.used.End - arg.base) / rest[3]; {
		case arg.used.Empty():
		case arg.used.Start < arg.base:
			return fmt.Errorf("kernel %s: a memref reaches below its base address", k.Name)
		case elements > math.MaxInt32:
			return fmt.Errorf("kernel %s: a buffer of %d elements exceeds the limit of %d", k.Name, elements, math.MaxInt32)
		}
		r.arguments, rest = append(r.arguments, arg), rest[abi.BufferWords:]
	}
	for _, word := range rest {
		if int64(word) != int64(int32(word)) {
			return fmt.Errorf("kernel %s: a size or stride of %d exceeds the limit of %d", k.Name, int64(word), math.MaxInt32)
		}
		r.words = append(r.words, uint32(word))
	}
	return r.launch(k, size, r.arguments, r.words)
}
