package array

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/google/renameio/v2/maybe"
	"github.com/sbinet/npyio/npy"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// ReadNPY reads a NumPy file.
func ReadNPY(path string) (Array, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return Array{}, err
	}
	a, err := decodeNPY(file)
	if err != nil {
		return a, fmt.Errorf("%s: %w", path, err)
	}
	return a, nil
}

func decodeNPY(file []byte) (a Array, err error) {
	rest := bytes.NewReader(file)
	var reader *npy.Reader
	// The library slices a damaged header without looking.
	if ir.CatchPanic(func() (err error) { reader, err = npy.NewReader(rest); return err }) != nil {
		return a, fmt.Errorf("this is not a .npy file that can be read; write it with numpy.save")
	}
	header := reader.Header.Descr
	var order, kind rune
	fmt.Sscanf(header.Type, "%c%c%d", &order, &kind, &a.dtype.size)
	if a.dtype.kind = byte(kind); !strings.ContainsRune("<|=", order) || !strings.ContainsRune("biufc", kind) || a.dtype.size <= 0 {
		return a, fmt.Errorf("the element type %q is not a little-endian number; convert it with astype", header.Type)
	}
	for _, size := range header.Shape {
		a.shape = append(a.shape, int64(size))
	}
	if a.data = file[len(file)-rest.Len():]; byteCount(a.dtype, a.shape) != int64(len(a.data)) {
		return a, fmt.Errorf("its header describes a %v, but %d bytes of data follow", a, len(a.data))
	}
	if !header.Fortran {
		return a, nil
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(unsafe.SliceData(a.data))
	slices.Reverse(a.shape)
	columns := a.Layout()
	slices.Reverse(columns.Sizes)
	slices.Reverse(columns.Strides)
	return gather(a.dtype, columns), nil
}

// encodeNPY writes format 1.0 itself, as the library writes neither float16 nor a shape of the caller's.
func encodeNPY(a Array) []byte {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<%c%d', 'fortran_order': False, 'shape': %s, }", a.dtype.kind, a.dtype.size, tuple(a.shape))
	header += strings.Repeat(" ", -(len(magic)+2+len(header)+1)&(alignment-1)) + "\n"
	return slices.Concat(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), []byte(header), a.data)
}

// WriteNPY writes a NumPy file, whole or not at all.
func WriteNPY(path string, a Array) error { return maybe.WriteFile(path, encodeNPY(a), 0o666) }
