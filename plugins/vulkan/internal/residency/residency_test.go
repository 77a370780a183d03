package residency

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"testing"
	"unsafe"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

// setup returns a Memory, its device, and the address of size zeroed bytes.
func setup(t *testing.T, size int) (*Memory, *device.Device, uint64) {
	info, err := device.Find("")
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	d, err := device.Open(info, device.Options{})
	must(t, err)
	t.Cleanup(d.Close)
	data := make([]byte, size)
	var pinner runtime.Pinner
	pinner.Pin(&data[0])
	t.Cleanup(pinner.Unpin)
	return &Memory{Open: func() (*device.Device, error) { return d, nil }, Finish: d.Finish}, d, uint64(uintptr(unsafe.Pointer(&data[0])))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeOnDevice stands for a kernel that binds s and overwrites its first bytes.
func writeOnDevice(t *testing.T, m *Memory, s span.Span, data []byte) {
	must(t, m.Cover(s))
	b, err := m.Bind(s.Start, s, true)
	must(t, err)
	must(t, m.device.Upload(b.Buffer, b.Offset, data))
}

func TestHostNeverSeesStaleBytes(t *testing.T) {
	const size, allocation = 1024, 256
	m, _, base := setup(t, size)
	random := rand.New(rand.NewPCG(3, 4))
	want := make([]byte, size)
	model := func(s span.Span) []byte { return want[s.Start-base : s.End-base] }
	draw := func(length uint64) span.Span {
		start := base + allocation*random.Uint64N(size/allocation) + random.Uint64N(allocation-length+1)&^3
		return span.Span{Start: start, End: start + length}
	}
	for step := range 3000 {
		s, value := draw(1+random.Uint64N(100)), []byte{byte(step)}
		switch random.IntN(20) {
		case 0:
			start := base + (s.Start-base)&^(allocation-1)
			s = span.Span{Start: start, End: start + allocation}
			must(t, m.Allocated(s, step%2 == 0))
			fallthrough
		case 1, 2, 3:
			must(t, m.Fill(s, value))
			support.Repeat(model(s), value)
		case 4:
			must(t, m.Release())
		case 5, 6, 7, 8:
			from := draw(s.Len())
			must(t, m.Copy(s, from))
			copy(model(s), model(from))
		case 9, 10, 11, 12, 13:
			writeOnDevice(t, m, s, value)
			model(s)[0] = value[0]
		case 14, 15:
			must(t, m.Touch(s, true))
			bytesOf(s)[0], model(s)[0] = value[0], value[0]
		default:
			must(t, m.Touch(s, false))
			if !bytes.Equal(bytesOf(s), model(s)) {
				t.Fatalf("step %d: the host sees %v, want %v", step, bytesOf(s), model(s))
			}
		}
	}
}

func TestBytesCrossOnlyWhenNeeded(t *testing.T) {
	// More than the staging memory of all batches.
	const size = 30 << 20
	m, d, base := setup(t, size)
	all := span.Span{Start: base, End: base + size}
	bytesOf(all)[size-1] = 7
	for range 5 {
		writeOnDevice(t, m, all, []byte{9})
	}
	must(t, m.Touch(span.Span{Start: base, End: base + 4}, false))
	if got := d.Stats(); got.BytesUploaded != size+5 || got.BytesDownloaded != 4 {
		t.Errorf("got %+v", got)
	}
	clear(bytesOf(all)[4:])
	must(t, m.Release())
	if data := bytesOf(all); data[0] != 9 || data[size-1] != 7 || d.Stats().BytesDownloaded != size {
		t.Errorf("got %d and %d, with %+v", data[0], data[size-1], d.Stats())
	}
}
