//go:build linux

package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/outpass-dev/outpass/host/sandbox"
	"github.com/outpass-dev/outpass/internal/testenv"
)

const program = `func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
`

// A shell runs outpass as a user with a working folder, a configuration and a TMPDIR of their own.
// When the test ends, it checks that no process and no temporary file is left.
type shell struct {
	testing.TB
	outpass, dir, home, tmp string
	env                     []string
	stdin                   string
	user                    *syscall.Credential
}

func newShell(t testing.TB) *shell {
	root, err := os.MkdirTemp("", "cli") // shorter than t.TempDir, and open to another user
	if err != nil {
		t.Fatal(err)
	}
	s := &shell{TB: t, outpass: testenv.Outpass(t), dir: root + "/work", home: root + "/home", tmp: root + "/tmp"}
	for _, dir := range []string{root, s.dir, s.home, s.tmp} {
		s.must(os.MkdirAll(dir, 0o777))
		s.must(os.Chmod(dir, 0o777))
	}
	s.write("in.mlir", program)
	t.Cleanup(func() {
		defer os.RemoveAll(root)
		s.awaitNoProcess()
		if left := s.list(s.tmp); len(left) > 0 {
			t.Errorf("left in TMPDIR: %v", left)
		}
		if left, _ := filepath.Glob(s.dir + "/.outpass*"); len(left) > 0 {
			t.Errorf("unfinished output: %v", left)
		}
	})
	return s
}

// sandboxedShell also has the rogue plugin, under some names.
func sandboxedShell(t testing.TB, names ...string) *shell {
	if err := sandbox.Available(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	s := newShell(t)
	for _, name := range names {
		s.must(os.Symlink(testenv.Build(t, "host/testdata/rogue"), s.path(name)))
	}
	return s
}

func (s *shell) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shell) path(name string) string { return filepath.Join(s.dir, name) }

func (s *shell) write(name, text string) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	// A child forked meanwhile would hold a script open for writing, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	s.must(os.WriteFile(s.path(name), []byte(text), 0o777))
}

func (s *shell) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(text)
}

func (s *shell) list(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// processes lists those that work in the shell's folder.
func (s *shell) processes() []string {
	return slices.DeleteFunc(s.list("/proc"), func(pid string) bool {
		dir, _ := os.Readlink("/proc/" + pid + "/cwd")
		return dir != s.dir
	})
}

func (s *shell) await(what string, done func() bool) {
	s.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			s.Fatalf("waited in vain for %s", what)
		}
	}
}

func (s *shell) awaitNoProcess() {
	s.await("every process to end", func() bool { return len(s.processes()) == 0 })
}

func (s *shell) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.outpass, args...)
	cmd.Dir, cmd.Stdin, cmd.SysProcAttr = s.dir, strings.NewReader(s.stdin), &syscall.SysProcAttr{Credential: s.user}
	cmd.Env = slices.Concat(os.Environ(), []string{"XDG_CONFIG_HOME=" + s.home, "XDG_CACHE_HOME=" + s.home, "TMPDIR=" + s.tmp}, s.env)
	return cmd
}

type result struct {
	testing.TB
	args           []string
	status         int
	stdout, stderr string
}

func (s *shell) finish(cmd *exec.Cmd) result {
	s.Helper()
	var stdout, stderr bytes.Buffer
	if cmd.Stderr = &stderr; cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.Fatal(err)
	}
	return result{s.TB, cmd.Args[1:], cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run takes words with spaces between them, and then any that hold spaces.
func (s *shell) run(words string, more ...string) result {
	s.Helper()
	return s.finish(s.command(append(strings.Fields(words), more...)...))
}

func (r result) expect(holds bool, what string) result {
	r.Helper()
	if !holds {
		r.Errorf("outpass %s: expected %s; got status %d\nstdout: %.3000s\nstderr: %.3000s", strings.Join(r.args, " "), what, r.status, r.stdout, r.stderr)
	}
	return r
}

// succeeds checks for status 0, and some texts on the standard output.
func (r result) succeeds(texts ...string) result {
	r.Helper()
	return r.expect(r.status == 0 && containsAll(r.stdout, texts), "success with "+strings.Join(texts, " and "))
}

// fails checks for a status, some texts on the standard error, and no result.
func (r result) fails(status int, texts ...string) result {
	r.Helper()
	return r.expect(r.status == status && r.stdout == "", "failure with no output").says(texts...)
}

func (r result) says(texts ...string) result {
	r.Helper()
	return r.expect(containsAll(r.stderr, texts), "the messages "+strings.Join(texts, " and "))
}

func (r result) lacks(text string) result {
	r.Helper()
	return r.expect(!strings.Contains(r.stdout+r.stderr, text), "no "+text)
}

func (r result) prints(text string) result {
	r.Helper()
	return r.expect(r.status == 0 && r.stdout == text, "the output\n"+text[:min(len(text), 3000)])
}

func containsAll(text string, parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}
