package vulkan

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm/export"
	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/plugins/reference/interp"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/launch"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Options configure [Load]. Every field is optional.
type Options struct {
	// Device is an index or part of a name. By default the best device is used.
	Device string
	// Entries names the functions that will be called. By default they are all the public ones.
	Entries []string
	// SharedLibs are libraries in which to look for external functions.
	SharedLibs []string
	// Profile measures each launch, for [Program.Profile]. Launches then do not overlap.
	Profile bool
	// Stdout and Stderr default to the process's own. C code always prints to those.
	Stdout, Stderr io.Writer
}

// Profile tells how often and how long each kernel ran, and how many bytes were copied.
type Profile = launch.Profile

// Program is loaded into this process, and keeps its device, its pipelines and its
// globals from one call to the next. It is safe for concurrent use; calls take turns.
type Program struct {
	mutex      sync.Mutex
	context    *ir.Context
	signatures *ir.Attr
	// One of code and interpreter runs the host code.
	code        *jit.Program
	interpreter *interp.Machine
	runtime     *launch.Runtime
	stdout      *output
}

// Load prepares a module that a pipeline of this backend has lowered. It takes the module over.
func Load(module *ir.Op, options Options) (*Program, error) {
	table, err := abi.TableOf(module)
	if err != nil {
		return nil, err
	}
	p := &Program{context: module.Context(), signatures: ir.Dict(),
		stdout: &output{buffer: bufio.NewWriterSize(cmp.Or[io.Writer](options.Stdout, os.Stdout), 64<<10)}}
	if signatures := module.Attr(abi.SignaturesName); signatures.Kind() == ir.DictAttrKind {
		p.signatures = signatures
	}
	binaries, needsDevice := takeBinaries(module, table)
	if len(table) > 0 {
		if _, err := device.List(); err != nil {
			return nil, unavailable{err}
		}
	}
	if p.runtime, err = launch.New(table, binaries, launch.Options{Device: options.Device, Profile: options.Profile, Stdout: p.stdout}); err != nil {
		return nil, err
	}
	if needsDevice {
		p.runtime.Warm()
	}
	if err := p.compile(module, options); err != nil {
		p.runtime.Close()
		return nil, err
	}
	return p, nil
}

// takeBinaries removes the SPIR-V that the kernel table names. Any other goes through the host code to mgpuModuleLoad.
func takeBinaries(module *ir.Op, table []abi.Kernel) (binaries map[string][]byte, found bool) {
	binaries = map[string][]byte{}
	for _, k := range table {
		binaries[k.Module] = nil
	}
	for op := range module.Children() {
		if !op.Is(gpu.Binary) {
			continue
		}
		found = true
		if _, listed := binaries[op.SymbolName()]; listed {
			binaries[op.SymbolName()] = []byte(gpu.Objects(op)[0].Data)
			op.Erase()
		}
	}
	return binaries, found
}

func (p *Program) compile(module *ir.Op, options Options) error {
	library := &support.Library{Stdout: p.stdout, Stderr: cmp.Or[io.Writer](options.Stderr, os.Stderr), BeforeClock: p.runtime.Finish}
	resolve := func(name string) *jit.Function { return cmp.Or(p.runtime.Resolve(name), library.Resolve(name)) }
	if isInterpreted(module) {
		p.interpreter = interp.New(module, interp.Options{Stdout: p.stdout, Resolve: resolve, Reclaim: p.runtime.Memory.Release})
		return nil
	}
	text, err := export.PortableText(module)
	if err != nil {
		return err
	}
	if err := jit.Load(); err != nil {
		return unavailable{err}
	}
	entries := options.Entries
	if entries == nil {
		for name, signature := range p.signatures.Entries() {
			if signature.Kind() == ir.TypeAttrKind && array.CheckSignature(p.context, name, signature.TypeValue()) == nil {
				entries = append(entries, name)
			}
		}
	}
	p.code, err = jit.Compile(text, jit.Options{
		Entries:    entries,
		SharedLibs: options.SharedLibs,
		Resolve:    resolve,
		Brief:      module.Attr(abi.BriefName) != nil,
	})
	if err == nil {
		p.stdout.sharedWithC = p.code.Foreign
	}
	return err
}

// Profile returns the counts of all calls so far.
func (p *Program) Profile() Profile {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.runtime.Profile()
}

// Close runs the module's destructors, and releases the code and the device.
func (p *Program) Close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var err error
	if p.code != nil {
		err = p.code.Close()
	}
	err = errors.Join(err, p.stdout.flush())
	p.runtime.Close()
	jit.FlushC()
	return err
}

// output gathers a program's many small writes, and passes them on before a reader would miss them.
type output struct {
	mutex  sync.Mutex
	buffer *bufio.Writer
	// sharedWithC tells that C code may print too, so that nothing can wait in either buffer.
	sharedWithC bool
}

func (o *output) Write(text []byte) (int, error) {
	const patience = 20 * time.Millisecond
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.sharedWithC {
		jit.FlushC()
	} else if o.buffer.Buffered() == 0 {
		time.AfterFunc(patience, func() { o.flush() })
	}
	n, err := o.buffer.Write(text)
	if err == nil && o.sharedWithC {
		err = o.buffer.Flush()
	}
	return n, describeWrite(err)
}

func (o *output) flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	jit.FlushC()
	return describeWrite(o.buffer.Flush())
}

func describeWrite(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the program's output: %w", err)
	}
	return nil
}
