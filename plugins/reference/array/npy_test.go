package array

import (
	"bytes"
	"slices"
	"testing"
)

func TestFortranOrder(t *testing.T) {
	file := bytes.Replace(encodeNPY(Slice([]int16{1, 4, 2, 5, 3, 6}, 2, 3)), []byte("False, 'shape': (2, 3), }"), []byte("True, 'shape': (2, 3), } "), 1)
	a, err := decodeNPY(file)
	if got, _ := Elements[int16](a); err != nil || !slices.Equal(got, []int16{1, 2, 3, 4, 5, 6}) || !slices.Equal(a.Shape(), []int64{2, 3}) {
		t.Errorf("got %v with %v, %v", a, got, err)
	}
}

func FuzzDecodeNPY(f *testing.F) {
	f.Add(encodeNPY(Slice([]float32{1, 2}, 2, 1)))
	f.Add(encodeNPY(Scalar(true)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if a, err := decodeNPY(file); err == nil && byteCount(a.dtype, a.shape) != int64(len(a.data)) {
			t.Errorf("a %v has %d bytes", a, len(a.data))
		}
	})
}
