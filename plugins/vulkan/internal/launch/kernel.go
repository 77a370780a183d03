package launch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/shader"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

type kernel struct {
	*shader.Kernel
	entry   abi.Kernel
	formats []printing.Format
	// sources holds, for each of the shader's buffers, the index of the argument that feeds it.
	sources   []int
	pipelines map[shader.Variant]*device.Pipeline
	launches  int
}

func newKernel(module *shader.Module, entry abi.Kernel) (*kernel, error) {
	described, err := module.Kernel(entry.Name)
	if err != nil {
		return nil, err
	}
	k := &kernel{Kernel: described, entry: entry, pipelines: map[shader.Variant]*device.Pipeline{}}
	for _, b := range k.Buffers {
		k.sources = append(k.sources, int(b.Binding))
	}
	for _, p := range entry.Prints {
		format, err := printing.ParseFormat(p.Format)
		if err != nil {
			return nil, err
		}
		k.formats = append(k.formats, format)
	}
	return k, nil
}

// argument is a buffer of a launch. The kernel's indices count from base.
type argument struct {
	base uint64
	used span.Span
}

// shape is the size of a launch's grid and of its workgroups.
type shape struct{ grid, workgroup [3]uint64 }

func shapeOf(words []uint64) shape { return shape{[3]uint64(words), [3]uint64(words[3:])} }

func (r *Runtime) launch(k *kernel, size shape, args []argument, parameters []uint32) error {
	if err := r.tryLaunch(k, size, args, parameters); err != nil {
		return fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	return nil
}

func (r *Runtime) tryLaunch(k *kernel, size shape, args []argument, parameters []uint32) error {
	for axis := range 3 {
		if g, w := int64(size.grid[axis]), int64(size.workgroup[axis]); g < 0 || w < 0 {
			return fmt.Errorf("the launch has a negative size, %d blocks of %d threads along %c", g, w, "xyz"[axis])
		}
	}
	if slices.Contains(size.grid[:], 0) || slices.Contains(size.workgroup[:], 0) {
		return nil
	}
	d, err := r.connect()
	if err != nil {
		return err
	}
	if err := d.Limits.CheckGrid(size.grid); err != nil {
		return err
	}
	aliased := k.aliases(args)
	pipeline, err := k.pipeline(d, shader.Variant{WorkgroupSize: size.workgroup, Aliased: aliased})
	if err != nil {
		return err
	}
	after, err := r.bind(k, args, parameters, aliased)
	if err != nil {
		return err
	}
	grid := [3]uint32{uint32(size.grid[0]), uint32(size.grid[1]), uint32(size.grid[2])}
	err = d.Launch(pipeline, grid, r.bindings, parameters[:k.PushConstantBytes/4])
	k.launches++
	for _, finish := range after {
		err = errors.Join(err, finish())
	}
	return err
}

// aliases reports whether a buffer that the kernel writes overlaps another.
func (k *kernel) aliases(args []argument) bool {
	for i, a := range k.sources {
		for j, b := range k.sources {
			if i != j && k.Buffers[i].Writes && max(a, b) < len(args) && args[a].used.Overlaps(args[b].used) {
				return true
			}
		}
	}
	return false
}

func (k *kernel) pipeline(d *device.Device, v shader.Variant) (*device.Pipeline, error) {
	if p := k.pipelines[v]; p != nil {
		return p, nil
	}
	if !k.entry.AnySize && k.WorkgroupSize != v.WorkgroupSize {
		return nil, abi.WorkgroupMismatch(k.WorkgroupSize, v.WorkgroupSize)
	}
	if err := errors.Join(d.Limits.CheckWorkgroup(v.WorkgroupSize), k.Check(d.Info)); err != nil {
		return nil, err
	}
	compiled := v
	if size := v.WorkgroupSize; k.entry.OneRow {
		compiled.WorkgroupSize = [3]uint64{size[0] * size[1] * size[2], 1, 1}
	}
	p, err := d.NewPipeline(k.Specialize(compiled))
	if err == nil {
		k.pipelines[v] = p
	}
	return p, err
}

// bind fills r.bindings, and returns what must follow the launch.
func (r *Runtime) bind(k *kernel, args []argument, parameters []uint32, aliased bool) (after []func() error, err error) {
	for _, source := range k.sources {
		if source < len(args) && !args[source].used.Empty() {
			whole := span.Span{Start: args[source].base, End: args[source].used.End}
			if err := r.device.Limits.CheckBinding(whole.Len()); err != nil {
				return nil, err
			}
			if err := r.Memory.Cover(whole); err != nil {
				return nil, err
			}
		}
	}
	r.bindings = r.bindings[:0]
	for i, source := range k.sources {
		var b device.Binding
		var finish func() error
		switch {
		case source == k.entry.PrintBinding():
			b, err = r.bindPrintBuffer()
			finish = func() error { return r.drainPrints(k) }
		case source == k.entry.StatusBinding():
			b, err = r.bindStatus()
		case source == k.entry.ParameterBinding():
			b, err = r.bindParameters(parameters)
			finish = func() error { return r.device.Free(r.bindings[i].Buffer) }
		case args[source].used.Empty():
			b, err = r.bindScratch(&r.blank, device.Granule)
		default:
			b, err = r.Memory.Bind(args[source].base, args[source].used, k.Buffers[i].Writes)
			if err == nil && b.Offset%r.device.Limits.BindingAlignment != 0 {
				b, finish, err = r.realign(b, args[source], aliased)
			}
		}
		if err != nil {
			return nil, err
		}
		r.bindings = append(r.bindings, b)
		if finish != nil {
			after = append(after, finish)
		}
	}
	return after, nil
}

// bindScratch binds a buffer of the runtime's own, which is made on first use.
func (r *Runtime) bindScratch(buffer **device.Buffer, size uint64) (_ device.Binding, err error) {
	if *buffer == nil {
		*buffer, err = r.device.NewBuffer(size)
	}
	return device.Binding{Buffer: *buffer, Size: size, Writes: true}, err
}

func (r *Runtime) bindStatus() (device.Binding, error) {
	fresh := r.status == nil
	b, err := r.bindScratch(&r.status, device.Granule)
	if r.statusDue = true; fresh && err == nil {
		err = r.device.Fill(b.Buffer, 0, b.Size, [4]byte{})
	}
	return b, err
}

func (r *Runtime) bindParameters(parameters []uint32) (b device.Binding, err error) {
	data, _ := binary.Append(nil, binary.NativeEndian, parameters)
	b.Size = uint64(len(data))
	if b.Buffer, err = r.device.NewBuffer(b.Size); err != nil {
		return b, err
	}
	return b, r.device.Upload(b.Buffer, 0, data)
}

// realign gives a kernel a copy of a buffer that starts at an offset which the device cannot bind.
func (r *Runtime) realign(b device.Binding, arg argument, aliased bool) (device.Binding, func() error, error) {
	d := r.device
	if aliased {
		return b, nil, fmt.Errorf("buffers overlap, and one starts %d bytes into its allocation, which is no multiple of the device's minStorageBufferOffsetAlignment of %d",
			b.Offset, d.Limits.BindingAlignment)
	}
	aligned, err := d.NewBuffer(b.Size)
	if err != nil {
		return b, nil, err
	}
	skip, size := arg.used.Start-arg.base, arg.used.Len()
	finish := func() (err error) {
		if b.Writes {
			err = d.Copy(b.Buffer, b.Offset+skip, aligned, skip, size)
		}
		return errors.Join(err, d.Free(aligned))
	}
	return device.Binding{Buffer: aligned, Size: b.Size, Writes: b.Writes}, finish, d.Copy(aligned, skip, b.Buffer, b.Offset+skip, size)
}
