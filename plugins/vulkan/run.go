package vulkan

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func run(module *ir.Op, request *backend.Request, streams backend.Streams) error {
	entry := cmp.Or(request.Entry, "main")
	p, err := Load(module, Options{Device: request.Device, Entries: []string{entry}, SharedLibs: request.SharedLibs,
		Profile: request.Profile, Stdout: streams.Stdout, Stderr: streams.Stderr})
	if err != nil {
		return err
	}
	if err = p.serve(entry, request); errors.Is(err, jit.ErrExited) {
		err = nil
	} else if err != nil {
		// After a crash it is not safe to tidy up, and the process is about to end.
		return err
	}
	if request.Profile {
		writeProfile(streams.Stderr, p.Profile())
	}
	return p.Close()
}

// serve calls the entry function with the request's files.
func (p *Program) serve(entry string, request *backend.Request) error {
	signature, err := p.signature(entry)
	if err != nil {
		return err
	}
	if want := request.EntryResult; want != "" && want != "void" && !slices.Equal(signature.Results(), []*ir.Type{resultType(want)}) {
		return p.errorf("--entry-point-result is %s, but %s has the type %v", want, entry, signature)
	}
	args, err := p.arguments(entry, signature, request)
	if err != nil {
		return err
	}
	results, err := p.Call(entry, args...)
	if err != nil {
		return err
	}
	if len(request.Outputs) == 0 {
		if request.EntryResult != "void" {
			for _, result := range results {
				p.stdout.Write(result.appendText(nil))
			}
		}
		return nil
	}
	outputs := append(results, args[len(args)-(len(request.Outputs)-len(results)):]...)
	for i, path := range request.Outputs {
		if err := writeNPY(path, outputs[i]); err != nil {
			return err
		}
	}
	return nil
}

func resultType(name string) *ir.Type {
	return map[string]*ir.Type{"i32": ir.I32, "i64": ir.I64, "f32": ir.F32}[name]
}

// arguments reads the inputs. The outputs are the results and then as many of the
// last arguments as it takes; one of those that has no input starts as zeros.
func (p *Program) arguments(entry string, signature *ir.Type, request *backend.Request) (args []Array, err error) {
	params := signature.Inputs()
	updated := len(request.Outputs) - len(signature.Results())
	switch {
	case len(request.Inputs) > len(params) || len(request.Inputs)+max(updated, 0) < len(params):
		return nil, p.errorf("%s has the type %v, so it needs %d --input files, not %d", entry, signature, len(params), len(request.Inputs))
	case len(request.Outputs) > 0 && (updated < 0 || updated > len(params)):
		return nil, p.errorf("%s has the type %v, which does not go with %d --output files", entry, signature, len(request.Outputs))
	}
	for i, t := range params {
		var a Array
		switch {
		case i < len(request.Inputs):
			if a, err = readNPY(request.Inputs[i]); err != nil {
				return nil, err
			}
			if !a.fits(t) {
				return nil, p.errorf("%s holds a %s, but argument %d of %s is a %v", request.Inputs[i], a.String(), i, entry, t)
			}
		case t.HasStaticShape():
			a.dtype, _ = dtypeOf(t.Elem())
			a.shape, a.data = t.Shape(), make([]byte, byteCount(a.dtype, t.Shape()))
		default:
			return nil, p.errorf("argument %d of %s is a %v, so it needs an --input for its shape", i, entry, t)
		}
		args = append(args, a)
	}
	return args, nil
}

// appendText shows a result: a number as mlir-runner does, and an array as printMemref does.
func (a Array) appendText(text []byte) []byte {
	element := func(text []byte, i int64) []byte {
		var word [8]byte
		data := a.data[int(i)*a.dtype.size:]
		copy(word[:a.dtype.size&15], data)
		switch bits, unused := binary.LittleEndian.Uint64(word[:]), 64-8*a.dtype.size; a.dtype.kind {
		case 'i':
			return fmt.Append(text, int64(bits<<unused)>>unused)
		case 'u', 'b':
			return fmt.Append(text, bits)
		case 'c':
			return printing.Element(fmt.Sprint("C", 4*a.dtype.size)).Append(text, data)
		}
		return printing.Element(fmt.Sprint("F", 8*a.dtype.size)).Append(text, data)
	}
	switch {
	case len(a.shape) > 0:
		return a.layout().Append(text, element)
	case a.dtype == dtype{'f', 4}:
		format, _ := printing.ParseFormat("%e\n")
		return format.Append(text, []printing.Argument{{Float: float64(math.Float32frombits(binary.LittleEndian.Uint32(a.data)))}})
	}
	return append(element(text, 0), '\n')
}

func writeProfile(w io.Writer, profile Profile) {
	if profile.Device == "" {
		fmt.Fprintln(w, "no kernel was launched")
		return
	}
	fmt.Fprintf(w, "device: %s\n", profile.Device)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "kernel\tlaunches\ttotal (ms)\teach (us)")
	for _, k := range profile.Kernels {
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%.2f\n", k.Name, k.Launches, k.Time.Seconds()*1e3, float64(k.Time)/float64(time.Microsecond)/float64(k.Launches))
	}
	table.Flush()
	fmt.Fprintf(w, "copied: %d bytes to the device, %d bytes to the host\n", profile.BytesUploaded, profile.BytesDownloaded)
}
