package testenv

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Outpass returns the path of the outpass binary: $OUTPASS_BIN if that is set,
// else a build of cmd/outpass.
func Outpass(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("OUTPASS_BIN"); path != "" {
		return path
	}
	return Build(t, "cmd/outpass")
}

var builds struct {
	sync.Mutex
	done map[string]string
}

// Build compiles the main package in dir, given relative to the module root,
// once for each test process, and returns the program's path. The folder may
// be a module of its own.
func Build(t testing.TB, dir string) string {
	t.Helper()
	builds.Lock()
	defer builds.Unlock()
	if program, ok := builds.done[dir]; ok {
		return program
	}
	// Packages are tested in parallel, so each has its own copy. It outlives the
	// run, which saves the next one from linking.
	root := Root(t)
	workDir, _ := os.Getwd()
	owner := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(workDir+dir)))
	program := filepath.Join(root, "bin", "test", owner, filepath.Base(dir))
	build := exec.Command("go", "build", "-o", program, ".")
	build.Dir = filepath.Join(root, dir)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", dir, err, out)
	}
	if builds.done == nil {
		builds.done = map[string]string{}
		dependOnSources(root)
	}
	builds.done[dir] = program
	return program
}

// dependOnSources lists the module's folders. The go command notes what a test
// reads, so a change to a built program then voids the cached test result.
func dependOnSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (entry.Name() == "bin" || strings.HasPrefix(entry.Name(), ".")) {
			return filepath.SkipDir
		}
		return nil
	})
}
