//go:build linux && (amd64 || arm64)

package sandbox

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"golang.org/x/sys/unix"

	"github.com/outpass-dev/outpass/internal/testenv"
)

var (
	probeDir    string
	probeBuilds sync.Map
)

func TestMain(m *testing.M) {
	Init()
	if len(os.Args) == 3 && os.Args[1] == "host" {
		cmd := exec.Command(os.Args[2], "sleep", "")
		cmd.Stdout = os.Stdout
		fmt.Println(Confine(cmd, Policy{}), cmd.Run())
		return
	}
	probeDir = must(os.MkdirTemp("", "probe"))
	defer os.RemoveAll(probeDir)
	check(os.Chmod(probeDir, 0o755))
	m.Run()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// probe builds testdata/probe, "static" or "dynamic", where any user can run it.
func probe(t testing.TB, linking string) string {
	path := filepath.Join(probeDir, linking)
	if _, built := probeBuilds.LoadOrStore(linking, true); !built {
		build := exec.Command("go", "build", "-ldflags=-s -w", "-tags", linking, "-o", path, "./testdata/probe")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		check(os.Chmod(path, 0o755))
	}
	return path
}

func confined(t testing.TB, cmd *exec.Cmd, policy Policy) *exec.Cmd {
	t.Helper()
	if err := Confine(cmd, policy); errors.Is(err, ErrUnavailable) {
		testenv.Missing(t, "%v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return cmd
}

func output(cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Sprintf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

// A user runs probes and owns their scratch files. Nil is the test's own user.
type user struct{ credential *syscall.Credential }

func forEachUser(t *testing.T, test func(*testing.T, user)) {
	t.Run("self", func(t *testing.T) { test(t, user{}) })
	if os.Getuid() == 0 {
		t.Run("nobody", func(t *testing.T) { test(t, user{&syscall.Credential{Uid: 65534, Gid: 65534}}) })
	}
}

func (u user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: u.credential}
	return cmd
}

func (u user) own(path string) string {
	if u.credential != nil {
		check(os.Chown(path, int(u.credential.Uid), int(u.credential.Gid)))
	}
	return path
}

func (u user) dir() string { return u.own(must(os.MkdirTemp(probeDir, ""))) }

func (u user) file(text string) string {
	path := filepath.Join(u.dir(), "file")
	check(os.WriteFile(path, []byte(text), 0o700))
	return u.own(path)
}

func sharedMemory(t testing.TB) *os.File {
	file := os.NewFile(uintptr(must(unix.MemfdCreate("shared", unix.MFD_CLOEXEC))), "shared")
	t.Cleanup(func() { file.Close() })
	return file
}

// startSleeper starts cmd and waits until its probe sleeps.
func startSleeper(t *testing.T, cmd *exec.Cmd) io.Reader {
	stdout := must(cmd.StdoutPipe())
	check(cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	if line, _ := bufio.NewReader(stdout).ReadString('\n'); line != "sleeping\n" {
		t.Fatalf("the probe said %q", line)
	}
	return stdout
}

func TestDeniesWhatATrustedProgramCanDo(t *testing.T) {
	program := probe(t, "static")
	forEachUser(t, func(t *testing.T, u user) {
		t.Setenv("HOST_SECRET", "secret")
		defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
		os.Stdin = must(os.Open(u.file("secret")))
		inherited := must(unix.Open(u.file("secret"), unix.O_RDONLY, 0))
		defer unix.Close(inherited)

		tcp := must(net.Listen("tcp", "127.0.0.1:0"))
		defer tcp.Close()
		udp := must(net.ListenPacket("udp", "127.0.0.1:0"))
		defer udp.Close()
		stream := must(net.Listen("unix", filepath.Join(u.dir(), "s")))
		defer stream.Close()
		abstract := must(net.Listen("unix", "@"+u.dir()))
		defer abstract.Close()
		datagram := must(net.ListenPacket("unixgram", filepath.Join(u.dir(), "d")))
		defer datagram.Close()

		host := u.command(program, "sleep", "")
		startSleeper(t, host)
		pid := strconv.Itoa(host.Process.Pid)

		policy := Policy{Readable: []string{u.file("granted")}, SocketDir: u.dir(), Limits: Limits{Memory: 256 << 20, FileSize: 1 << 20}}
		for _, c := range [][2]string{
			{"read", u.file("secret")}, {"list", u.dir()}, {"write", u.file("secret")}, {"write", filepath.Join(u.dir(), "new")},
			{"truncate", u.file("secret")}, {"remove", u.file("secret")}, {"chmod", u.file("secret")},
			{"write", policy.Readable[0]}, {"truncate", policy.Readable[0]}, {"symlink", filepath.Join(policy.SocketDir, "link")},
			{"tcp", tcp.Addr().String()}, {"udp", udp.LocalAddr().String()}, {"unix", u.own(stream.Addr().String())},
			{"unix", abstract.Addr().String()}, {"unixgram", u.own(datagram.LocalAddr().String())},
			{"environment", "HOST_SECRET"}, {"read", "/proc/" + pid + "/environ"},
			{"descriptor", "0"}, {"descriptor", strconv.Itoa(inherited)},
			{"signal", pid}, {"sigio", pid}, {"prlimit", pid}, {"spawn"}, {"exec"}, {"outlive"},
			{"memfd"}, {"map-shared", "4096"}, {"map-private", strconv.Itoa(300 << 20)}, {"reserve", strconv.Itoa(200 << 30)},
			{"grow", strconv.Itoa(2 << 20)},
		} {
			command := func() *exec.Cmd {
				cmd := u.command(program, c[:]...)
				cmd.Stdin, cmd.ExtraFiles = os.Stdin, []*os.File{sharedMemory(t)}
				return cmd
			}
			if got := output(confined(t, command(), policy)); !strings.HasPrefix(got, "refused:") {
				t.Errorf("%v, sandboxed: %s", c, got)
			}
			if got := output(command()); got != "ok" {
				t.Errorf("%v, trusted: %s", c, got)
			}
		}
	})
}

func TestAllowsWhatThePolicyGrants(t *testing.T) {
	forEachUser(t, func(t *testing.T, u user) {
		file, nested := u.file("granted"), u.file("granted")
		policy := Policy{Readable: []string{file, filepath.Dir(nested)}, SocketDir: u.dir(), Limits: Limits{Memory: 256 << 20}}
		own := filepath.Join(policy.SocketDir, "own")
		for _, c := range [][2]string{
			{"read", file}, {"read", nested}, {"list", filepath.Dir(nested)}, {"write", own}, {"remove", own},
			{"environment", "GIVEN"}, {"descriptor", "0"}, {"map-private", strconv.Itoa(100 << 20)},
		} {
			cmd := u.command(probe(t, "static"), c[:]...)
			cmd.Env, cmd.Stdin = []string{"GIVEN=1"}, strings.NewReader("input")
			if got := output(confined(t, cmd, policy)); got != "ok" {
				t.Errorf("%v: %s", c, got)
			}
		}
	})
}

func TestServesGoPlugin(t *testing.T) {
	forEachUser(t, func(t *testing.T, u user) {
		for _, linking := range []string{"static", "dynamic"} {
			dir, shared := u.dir(), sharedMemory(t)
			cmd := u.command(probe(t, linking), "serve", "hello")
			cmd.Env, cmd.ExtraFiles = []string{plugin.EnvUnixSocketDir + "=" + dir}, []*os.File{shared}
			client := plugin.NewClient(&plugin.ClientConfig{
				HandshakeConfig:  plugin.HandshakeConfig{MagicCookieKey: "PROBE", MagicCookieValue: "1"},
				Plugins:          plugin.PluginSet{},
				AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
				Cmd:              confined(t, cmd, Policy{SocketDir: dir, Limits: Limits{Memory: 1 << 30, FileSize: 1 << 20}}),
				SkipHostEnv:      true,
				Logger:           hclog.NewNullLogger(),
			})
			defer client.Kill()
			connection, err := client.Client()
			if err != nil {
				t.Fatalf("%s: %v", linking, err)
			}
			if err := connection.Ping(); err != nil {
				t.Errorf("%s: %v", linking, err)
			}
			if got := string(must(io.ReadAll(shared))); got != "hello" {
				t.Errorf("%s: shared memory holds %q", linking, got)
			}
		}
	})
}

func TestRunsCommands(t *testing.T) {
	var u user
	data := u.file("granted\n")
	filter := func(t *testing.T, cmd *exec.Cmd, want string, readable ...string) {
		cmd.Env, cmd.Stdin = []string{"PATH=/usr/bin:/bin"}, strings.NewReader("module {}\n")
		if got := output(confined(t, cmd, Policy{Readable: readable, Limits: Limits{Memory: 4 << 30}})); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
	t.Run("mlir-opt", func(t *testing.T) {
		tool := must(filepath.EvalSymlinks(testenv.Tool(t, "mlir-opt")))
		filter(t, exec.Command(tool, "--cse", "--mlir-print-op-generic"), `"builtin.module"`, filepath.Dir(filepath.Dir(tool)))
	})
	t.Run("shell", func(t *testing.T) {
		filter(t, exec.Command(u.file("#!/bin/sh\nread word <\"$1\"\nexec sed s/module/$word/"), data), "granted {}", data)
	})
	t.Run("shell cannot fork", func(t *testing.T) {
		filter(t, exec.Command(u.file("#!/bin/sh\ncat | cat")), "fork")
	})
	t.Run("python", func(t *testing.T) {
		testenv.Tool(t, "/usr/bin/python3")
		script := "#!/usr/bin/env python3\nimport re, sys\nprint(re.sub('module', open(sys.argv[1]).read().strip(), input()))"
		filter(t, exec.Command(u.file(script), data), "granted {}", data)
	})
	t.Run("interpreter not granted", func(t *testing.T) {
		filter(t, exec.Command(u.file("#!"+probe(t, "static")+" nothing\n")), "exit status 126: sandbox: cannot execute")
	})
}

func TestCPUTimeLimit(t *testing.T) {
	cmd := confined(t, exec.Command(probe(t, "static"), "spin", ""), Policy{Limits: Limits{CPUTime: time.Millisecond}})
	if got := output(cmd); !strings.HasPrefix(got, "signal: killed") {
		t.Errorf("got %q", got)
	}
}

func TestDiesWithItsHost(t *testing.T) {
	if err := Available(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	host := exec.Command(must(os.Executable()), "host", probe(t, "static"))
	stdout := startSleeper(t, host)
	check(host.Process.Kill())
	if rest := must(io.ReadAll(stdout)); len(rest) > 0 {
		t.Errorf("the program lived to say %q", rest)
	}
}

func TestFailedConfineKeepsTheCommandFromRunning(t *testing.T) {
	for _, policy := range []Policy{{Readable: []string{filepath.Join(probeDir, "absent")}}, {Limits: Limits{Memory: -1}}} {
		cmd := exec.Command(probe(t, "static"), "nothing", "")
		if Confine(cmd, policy) == nil || cmd.Run() == nil {
			t.Errorf("the command ran under %+v", policy)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	program := probe(b, "static")
	b.Run("trusted", func(b *testing.B) {
		for b.Loop() {
			check(exec.Command(program, "nothing", "").Run())
		}
	})
	b.Run("sandboxed", func(b *testing.B) {
		for b.Loop() {
			check(confined(b, exec.Command(program, "nothing", ""), Policy{SocketDir: probeDir, Limits: Limits{Memory: 1 << 30}}).Run())
		}
	})
}
