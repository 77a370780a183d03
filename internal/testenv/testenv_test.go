package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestToolSearchOrder(t *testing.T) {
	prefix, llvm, path := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("OUTPASS_TOOLS", prefix)
	t.Setenv("LLVM_BIN", llvm)
	t.Setenv("PATH", path)
	for _, dir := range []string{path, llvm, filepath.Join(prefix, "bin")} {
		want := filepath.Join(dir, "judge")
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(want, nil, 0o755); err != nil {
			t.Fatal(err)
		}
		if got := Tool(t, "judge"); got != want {
			t.Errorf("Tool = %s, want %s", got, want)
		}
	}
}

// verdict records how a test would have ended.
type verdict struct {
	testing.TB
	ended chan string
}

func (v verdict) Fatalf(string, ...any) { v.ended <- "failed"; runtime.Goexit() }
func (v verdict) Skipf(string, ...any)  { v.ended <- "skipped"; runtime.Goexit() }

func TestMissingToolFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		v := verdict{t, make(chan string)}
		go func() { v.ended <- "found " + Tool(v, "no-such-judge") }()
		if got := <-v.ended; got != want {
			t.Errorf("with CI=%q the test %s, want %s", ci, got, want)
		}
	}
}
