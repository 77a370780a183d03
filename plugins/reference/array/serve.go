package array

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Program is a loaded module.
type Program interface {
	// Signature returns the type of a function, if that passes [CheckSignature].
	Signature(name string) (*ir.Type, error)
	Call(name string, args ...Array) ([]Array, error)
}

// Serve calls the entry function with the request's files, and prints or writes its results.
func Serve(c *ir.Context, p Program, request *backend.Request, stdout io.Writer) error {
	entry := cmp.Or(request.Entry, "main")
	signature, err := p.Signature(entry)
	if err != nil {
		return err
	}
	if want := request.EntryResult; want != "" && want != "void" && !slices.Equal(signature.Results(), []*ir.Type{resultType(want)}) {
		return errorf(c, "--entry-point-result is %s, but %s has the type %v", want, entry, signature)
	}
	args, err := arguments(c, entry, signature, request)
	if err != nil {
		return err
	}
	results, err := p.Call(entry, args...)
	if err != nil {
		return err
	}
	if request.Probe != nil {
		_, err := stdout.Write(appendOutcome(nil, signature, args, results))
		return err
	}
	if len(request.Outputs) == 0 {
		if request.EntryResult != "void" {
			for _, result := range results {
				if _, err := stdout.Write(result.appendText(nil)); err != nil {
					return err
				}
			}
		}
		return nil
	}
	outputs := append(results, args[len(args)-(len(request.Outputs)-len(results)):]...)
	for i, path := range request.Outputs {
		if err := WriteNPY(path, outputs[i]); err != nil {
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
func arguments(c *ir.Context, entry string, signature *ir.Type, request *backend.Request) (args []Array, err error) {
	params := signature.Inputs()
	updated := len(request.Outputs) - len(signature.Results())
	switch {
	case len(request.Inputs) > len(params) || request.Probe == nil && len(request.Inputs)+max(updated, 0) < len(params):
		return nil, errorf(c, "%s has the type %v, so it needs %d --input files, not %d", entry, signature, len(params), len(request.Inputs))
	case len(request.Outputs) > 0 && (updated < 0 || updated > len(params)):
		return nil, errorf(c, "%s has the type %v, which does not go with %d --output files", entry, signature, len(request.Outputs))
	}
	for i, t := range params {
		var a Array
		switch {
		case i < len(request.Inputs):
			if a, err = ReadNPY(request.Inputs[i]); err != nil {
				return nil, err
			}
			if !a.fits(t) {
				return nil, errorf(c, "%s holds a %s, but argument %d of %s is a %v", request.Inputs[i], a.String(), i, entry, t)
			}
		case request.Probe != nil:
			if a, err = random(t, request.Probe, i); err != nil {
				return nil, err
			}
		case t.HasStaticShape() && CanExist(t.Elem(), t.Shape()):
			a = Zeros(t.Elem(), t.Shape())
		default:
			return nil, errorf(c, "argument %d of %s is a %v, so it needs an --input for its shape", i, entry, t)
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
		return a.Layout().Append(text, element)
	case a.dtype == dtype{'f', 4}:
		format, _ := printing.ParseFormat("%e\n")
		return format.Append(text, []printing.Argument{{Float: float64(math.Float32frombits(binary.LittleEndian.Uint32(a.data)))}})
	}
	return append(element(text, 0), '\n')
}
