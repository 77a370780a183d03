package span

import (
	"math/rand/v2"
	"testing"
)

func TestSetAgreesWithABitmap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() (Span, uint64) {
		s := Span{random.Uint64N(64), random.Uint64N(64)}
		if s.Empty() {
			return s, 0
		}
		return s, 1<<s.End - 1<<s.Start
	}
	var set Set
	var want uint64
	for range 5000 {
		if s, bits := draw(); random.IntN(2) == 0 {
			set.Add(s)
			want |= bits
		} else {
			set.Remove(s)
			want &^= bits
		}
		window, mask := draw()
		var got uint64
		for part := range set.Within(window) {
			got |= 1<<part.End - 1<<part.Start
		}
		if got != want&mask {
			t.Fatalf("%v within %v is %b, want %b", set, window, got, want&mask)
		}
		for i := 1; i < len(set); i++ {
			if set[i-1].End >= set[i].Start {
				t.Fatalf("the spans of %v touch", set)
			}
		}
	}
}
