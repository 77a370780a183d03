package launch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
)

func (r *Runtime) bindPrintBuffer() (device.Binding, error) {
	b, err := r.bindScratch(&r.printBuffer, 4*abi.PrintBufferWords)
	if err != nil {
		return b, err
	}
	return b, r.device.Fill(b.Buffer, 0, 4, [4]byte{})
}

func (r *Runtime) readPrintBuffer(count uint32) ([]uint32, error) {
	data, words := make([]byte, 4*count), make([]uint32, count)
	if err := errors.Join(r.device.Download(data, r.printBuffer, 0), r.Finish()); err != nil {
		return nil, err
	}
	_, err := binary.Decode(data, binary.NativeEndian, words)
	return words, err
}

// drainPrints waits for a launch and prints its messages, ordered by block and
// then by thread, so that the output does not depend on the device's schedule.
func (r *Runtime) drainPrints(k *kernel) error {
	words, err := r.readPrintBuffer(1)
	if err != nil || words[0] == 0 {
		return err
	}
	if words[0] >= abi.PrintBufferWords {
		return fmt.Errorf("gpu.printf's arguments overflow the %d MiB that one launch has for them", 4*abi.PrintBufferWords>>20)
	}
	if words, err = r.readPrintBuffer(1 + words[0]); err != nil {
		return err
	}
	var records [][]uint32
	for rest := words[1:]; len(rest) > 0; {
		size := math.MaxInt
		if int(rest[0]) < len(k.formats) {
			size = abi.PrintHeaderWords + 2*len(k.entry.Prints[rest[0]].Widths)
		}
		if size > len(rest) {
			return errors.New("the output of gpu.printf is damaged")
		}
		records, rest = append(records, rest[:size]), rest[size:]
	}
	slices.SortStableFunc(records, func(a, b []uint32) int { return slices.Compare(a[1:abi.PrintHeaderWords], b[1:abi.PrintHeaderWords]) })
	var text []byte
	var failure error
	var args []printing.Argument
	for _, record := range records {
		args = args[:0]
		for i, width := range k.entry.Prints[record[0]].Widths {
			low, high := record[abi.PrintHeaderWords+2*i], record[abi.PrintHeaderWords+2*i+1]
			arg := printing.Argument{Int: uint64(high)<<32 | uint64(low), Width: int(width), Float: printing.F32(low)}
			if width == 64 {
				arg.Float = math.Float64frombits(arg.Int)
			}
			args = append(args, arg)
		}
		if k.entry.Prints[record[0]].Fatal {
			failure = fmt.Errorf("%s (in block [%d, %d, %d], thread [%d, %d, %d])", k.formats[record[0]].Append(nil, args),
				record[3], record[2], record[1], record[6], record[5], record[4])
			break
		}
		text = k.formats[record[0]].Append(text, args)
	}
	_, err = r.options.Stdout.Write(text)
	return errors.Join(failure, err)
}
