package abort

import (
	"io"
	"testing"
)

func TestNearestCatchTakesTheError(t *testing.T) {
	var inner error
	outer := Catch(func() { inner = Catch(func() { With(io.EOF) }) })
	if inner != io.EOF || outer != nil {
		t.Errorf("the inner catch got %v and the outer one %v", inner, outer)
	}
}

func TestOtherPanicsGoOn(t *testing.T) {
	defer func() {
		if cause := recover(); cause != io.EOF {
			t.Errorf("recovered %v", cause)
		}
	}()
	_ = Catch(func() { panic(io.EOF) })
}
