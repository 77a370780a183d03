package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// gpuPatterns converts the gpu dialect's host ops to calls of the mgpu* runtime. A token becomes a stream.
func gpuPatterns() patterns {
	return patterns{
		gpu.LaunchFunc:     declaring(launch),
		gpu.Wait:           declaring(wait),
		gpu.Alloc:          declaring(allocDevice),
		gpu.Dealloc:        onStream(deallocDevice),
		gpu.Memcpy:         onStream(copyDevice),
		gpu.Memset:         onStream(fillDevice),
		gpu.HostRegister:   registration("mgpuMemHostRegisterMemRef"),
		gpu.HostUnregister: registration("mgpuMemHostUnregisterMemRef"),
		gpu.SetDefaultDevice: declaring(func(e emitter, op *ir.Op) error {
			e.callRuntime("mgpuSetDefaultDevice", llvm.Void, e.Operand(0))
			return e.replace(op)
		}),
	}
}

const streamCreate = "mgpuStreamCreate"

// callRuntime calls a function of the GPU runtime, and declares it at the end of the module.
func (e emitter) callRuntime(name string, result *ir.Type, args ...*ir.Value) *ir.Value {
	return e.callDeclared(ir.AtEnd, name, result, args)
}

func (e emitter) dependencies() []*ir.Value { return e.Group(gpu.Dependencies) }

func isAsync(op *ir.Op) bool { return op.Named(gpu.Token) != nil }

// isStream tells a stream from an event, which is what a token that comes from elsewhere is.
func isStream(token *ir.Value) bool {
	call := token.DefinedBy(llvm.Call)
	return call != nil && call.Attr("callee").Text() == streamCreate
}

func wait(e emitter, op *ir.Op) error {
	if !isAsync(op) {
		for _, token := range e.Operands() {
			kind := "mgpuEvent"
			if isStream(token) {
				kind = "mgpuStream"
			}
			e.callRuntime(kind+"Synchronize", llvm.Void, token)
			e.callRuntime(kind+"Destroy", llvm.Void, token)
		}
		return e.replace(op)
	}
	events := slices.Clone(e.Operands())
	for i, token := range events {
		if isStream(token) { // the event marks how far the stream was when the token was made
			e.MoveTo(e.AfterValue(op.Operand(i)).Position())
			events[i] = e.callRuntime("mgpuEventCreate", llvm.Ptr)
			e.callRuntime("mgpuEventRecord", llvm.Void, events[i], token)
		}
	}
	e.MoveTo(op.Block(), op)
	stream := e.callRuntime(streamCreate, llvm.Ptr)
	for _, event := range events {
		e.callRuntime("mgpuStreamWaitEvent", llvm.Void, stream, event)
	}
	for _, event := range events {
		e.callRuntime("mgpuEventDestroy", llvm.Void, event)
	}
	return e.replace(op, stream)
}

var errNotOnStream = errors.New("it must be async, and depend on exactly one token")

// onStream makes a pattern for an op that follows one token, and yields the same stream.
func onStream(enqueue func(e emitter, op *ir.Op, stream *ir.Value) error) pattern {
	return declaring(func(e emitter, op *ir.Op) error {
		if !isAsync(op) || len(e.dependencies()) != 1 {
			return errNotOnStream
		}
		if slices.ContainsFunc(op.OperandTypes(), func(t *ir.Type) bool { return t.IsMemRef() && (!t.IsRanked() || t.Layout() != nil) }) {
			return errors.New("it needs ranked memrefs with no layout")
		}
		if err := enqueue(e, op, e.dependencies()[0]); err != nil {
			return err
		}
		return e.replace(op, e.dependencies()[0])
	})
}

func allocDevice(e emitter, op *ir.Op) error {
	t, shared := op.Type(), op.Attr("hostShared") != nil
	switch {
	case t.Layout() != nil:
		return errLayout
	case shared && isAsync(op):
		return errors.New("memory that the host shares cannot be allocated asynchronously")
	case !shared && (!isAsync(op) || len(e.dependencies()) != 1):
		return errNotOnStream
	}
	l := e.rowMajor(t, e.Group("dynamicSizes"))
	size, stream := e.sizeOfMany(e.elemType(t), l.count), e.null()
	if len(e.dependencies()) > 0 {
		stream = e.dependencies()[0]
	}
	memory := e.callRuntime("mgpuMemAlloc", llvm.Ptr, size, stream, e.integer(ir.I8, int64(ir.BoolAttr(shared).Bits())))
	memory = e.cast(llvm.AddrSpaceCast, memory, e.Env.pointerTo(t))
	return e.replace(op, []*ir.Value{e.describe(t, memory, memory, l), stream}[:op.NumResults()]...)
}

// devicePointer reads a pointer of the memref with a declared name, as the runtime takes it.
func (e emitter) devicePointer(name string, field int64) *ir.Value {
	return e.cast(llvm.AddrSpaceCast, e.extract(e.Named(name), field), llvm.Ptr)
}

func (e emitter) numElements(op *ir.Op, name string) *ir.Value {
	t, v := op.Named(name).Type(), e.Named(name)
	if t.HasStaticShape() {
		return e.index(t.NumElements())
	}
	count := e.extract(v, sizesField, 0)
	for i := int64(1); i < int64(t.Rank()); i++ {
		count = e.binary(llvm.Mul, count, e.extract(v, sizesField, i))
	}
	return count
}

func deallocDevice(e emitter, _ *ir.Op, stream *ir.Value) error {
	e.callRuntime("mgpuMemFree", llvm.Void, e.devicePointer("memref", allocatedField), stream)
	return nil
}

func copyDevice(e emitter, op *ir.Op, stream *ir.Value) error {
	size := e.sizeOfMany(e.elemType(op.Named("src").Type()), e.numElements(op, "src"))
	from := e.devicePointer("src", alignedField)
	e.callRuntime("mgpuMemcpy", llvm.Void, e.devicePointer("dst", alignedField), from, size, stream)
	return nil
}

func fillDevice(e emitter, op *ir.Op, stream *ir.Value) error {
	value, name := e.Named("value"), "mgpuMemset32"
	if width := value.Type().Width(); width == 16 {
		name = "mgpuMemset16"
	} else if width != 32 {
		return errors.New("the runtime fills memory only with values of 16 or 32 bits")
	}
	count, bits := e.numElements(op, "dst"), e.cast(llvm.Bitcast, value, ir.Integer(value.Type().Width()))
	e.callRuntime(name, llvm.Void, e.devicePointer("dst", alignedField), bits, count, stream)
	return nil
}

func registration(name string) pattern {
	return declaring(func(e emitter, op *ir.Op) error {
		t := op.Operand(0).Type()
		size := e.sizeOf(e.elemType(t))
		e.callRuntime(name, llvm.Void, append(e.unpack(nil, t, e.Operand(0)), size)...)
		return e.replace(op)
	})
}

// launch gives a gpu.launch_func operands of LLVM's types. The export turns it into calls.
func launch(e emitter, op *ir.Op) error {
	if n := len(e.dependencies()); n > 1 || n == 1 && !isAsync(op) {
		return errors.New("it can wait only for one token, and only if it is async; join the tokens with a gpu.wait first")
	}
	stream := e.Group("asyncObject")
	if len(e.dependencies()) == 1 {
		stream = e.dependencies()
	} else if isAsync(op) {
		stream = one(e.callRuntime(streamCreate, llvm.Ptr))
	}
	args, err := e.kernelArguments(op.Group("kernelOperands"), e.Group("kernelOperands"))
	if err != nil {
		return err
	}
	groups := make([][]*ir.Value, len(op.Def().Operands))
	for i, group := range op.Def().Operands {
		switch group.Name {
		case gpu.Dependencies:
		case "kernelOperands":
			groups[i] = args
		case "asyncObject":
			groups[i] = stream
		default:
			start, end := op.OperandSpan(i)
			groups[i] = e.Operands()[start:end]
		}
	}
	e.Create(op.Name(), ir.State{Groups: groups, Attrs: op.Attrs()})
	return e.replace(op, stream[:op.NumResults()]...)
}

func (e emitter) kernelArguments(sources, converted []*ir.Value) ([]*ir.Value, error) {
	args, err := e.arguments(sources, converted, e.Env.bareKernels)
	if err != nil || !e.Env.kernelSizes {
		return args, err
	}
	if !e.Env.bareKernels && len(args) > 0 {
		return nil, errors.New("intersperse-sizes-for-kernels needs use-bare-pointers-for-kernels")
	}
	sized := make([]*ir.Value, 0, 2*len(args))
	for i, arg := range args {
		t := sources[i].Type()
		if !t.IsMemRef() || !isFullyStatic(t) {
			return nil, errors.New(e.Context().Sprintf("it passes '%v', but intersperse-sizes-for-kernels takes only memrefs "+
				"of a static shape and layout; the pipeline 'vulkan' takes any", t))
		}
		sized = append(sized, arg, e.index(extent(t)*e.Env.byteSize(t.Elem())))
	}
	return sized, nil
}

// extent returns how many elements lie between a static memref's aligned pointer and its end.
func extent(t *ir.Type) int64 {
	if t.NumElements() == 0 {
		return 0
	}
	strides, last, _ := memref.StridesAndOffset(t)
	for i, size := range t.Shape() {
		last += (size - 1) * max(strides[i], 0)
	}
	return last + 1
}
