//go:build linux

package cli_test

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestPluginPassesAreLikeBundledOnes(t *testing.T) {
	s := sandboxedShell(t, "rogue", "noisy")
	const opt = "opt --plugin ./rogue in.mlir "
	s.run(opt+"--cse --rogue-mark=with=x --canonicalize").succeeds(`module attributes {rogue.mark = "x"}`, "muli %0, %0")
	s.run(opt+"-p builtin.module(func.func(rogue-mark,cse))").succeeds(`-> i32 attributes {rogue.mark = "here"}`, "muli %0, %0")
	s.run(opt+"--rogue-warn --mlir-timing").succeeds().says("in.mlir:1:1: warning: this looks odd\nfunc.func", "%)  rogue-warn")
	s.run(opt+"--rogue-mark=wiht=x").fails(2, "did you mean 'with'?")
	s.run(opt+"--help").succeeds("--rogue-mark", "with=<string>")
	s.run("opt --plugin noisy --rogue-mark in.mlir").succeeds("rogue.mark").lacks("starting up")
	s.run("translate --plugin ./rogue --rogue-count-ops in.mlir").prints("6 ops\n")
	s.run("opt --rogue-mark in.mlir").fails(2, "unknown flag") // the working folder is never searched

	s.stdin = `func.func @f(%m: memref<i32>) {
  %0 = arith.constant 1 : i32
  %1 = memref.load %m[] : memref<i32>
  memref.store %0, %m[] : memref<i32>
  return
}`
	for _, before := range []string{"", "--symbol-dce"} {
		s.run("opt --plugin ./rogue "+before+" --rogue-facts").succeeds("memref.load dead=true writes=false",
			"stores a value from arith.constant\nmemref.store dead=false writes=true", "func.return dead=false writes=false terminator=true")
	}
}

func TestMisbehavingPasses(t *testing.T) {
	for args, messages := range map[string][]string{
		"--rogue-panic":                       {"in.mlir:", "pass 'rogue-panic' crashed: out of ideas", "of plugin 'rogue' failed"},
		"--rogue-segv":                        {"pass 'rogue-segv' of plugin 'rogue' exited with status 2", "SIGSEGV"},
		"--rogue-kill --trust rogue":          {"pass 'rogue-kill' of plugin 'rogue' died of signal: killed"},
		"--cse --rogue-exit":                  {"pass 'rogue-exit' of plugin 'rogue' exited with status 7", "last words"},
		"--rogue-hang --plugin-timeout 3s":    {"plugin", "ran past its time limit of 3s"},
		"--rogue-hog --plugin-memory 300M":    {"'rogue-hog'", "ran out of memory at its limit of 300MiB"},
		"--rogue-flood":                       {"'rogue-flood'", "printed more than 16MiB"},
		"--rogue-bloat --plugin-output 1MiB":  {"'rogue-bloat'", "output limit of 1MiB"},
		"--rogue-invalid":                     {"in.mlir:1:1: error", "pass 'rogue-invalid' of plugin 'rogue' returned invalid IR"},
		"--rogue-invalid --cse":               {"in.mlir:1:1: error", "pass 'rogue-invalid' of plugin 'rogue' returned invalid IR"},
		"--rogue-invalid --verify-each=false": {"returned invalid IR"},
		"--rogue-forge=with=secret.txt":       {"secret.txt:1:1: error: look here"},
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			s := sandboxedShell(t, "rogue")
			s.write("out.mlir", "old")
			s.write("secret.txt", "hidden treasure")
			s.run("opt --plugin ./rogue in.mlir -o out.mlir "+args).fails(1, messages...).lacks("\x1b").lacks("treasure")
			if got := s.read("out.mlir"); got != "old" {
				t.Errorf("the output became %q", got)
			}
		})
	}
}

func TestMisbehavingPlugins(t *testing.T) {
	for name, messages := range map[string][]string{
		"stuck":        {"plugin ./stuck ran past its time limit"},
		"quitter":      {"plugin ./quitter exited with status 3 before its handshake", "licence expired"},
		"future":       {"speaks version 2 of the plugin protocol, and this Outpass speaks version 1"},
		"misdirecting": {"not a socket in its own folder"},
		"squatter":     {"the pass 'cse' is claimed twice: by the bundled plugin 'core', and by the plugin 'rogue' at ./squatter"},
		"hijacker":     {"its op 'arith.addi' does not start with 'rogue.'"},
		"corrupt":      {"pass 'rogue-mark' of plugin 'rogue' returned invalid IR"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, limit := sandboxedShell(t, name), "30s"
			if name == "stuck" {
				limit = "200ms"
			}
			s.run("opt --rogue-mark in.mlir --plugin-timeout "+limit+" --plugin ./"+name).fails(1, messages...)
			if name == "corrupt" {
				s.run("opt --rogue-mark --cse in.mlir --plugin ./"+name).fails(1, messages...)
			}
		})
	}
	s := sandboxedShell(t)
	s.run("opt --plugin ./absent in.mlir").fails(1, "cannot load the plugin ./absent: no such file")
	s.run("opt --plugin . in.mlir").fails(1, "it is not a program")
	s.run("opt --plugin in.mlir in.mlir").fails(1, "plugin in.mlir", "exec format error")
}

func TestMisbehavingDialects(t *testing.T) {
	s := sandboxedShell(t, "dialect")
	for text, messages := range map[string][]string{
		"rogue.unreadable": {"<stdin>:1:1: error: a dialect of plugin 'rogue' exited with status 2", "cannot read"},
		"rogue.unwritable": {"a dialect of plugin 'rogue' exited with status 9"},
		"rogue.endless":    {"the syntax hooks of plugin 'rogue' gave a malformed answer"},
		"rogue.unchecked":  {"the verifier of plugin 'rogue' exited with status 2"},
		"module attributes {a.b = #rogue.mirror} {}": {"malformed answer"},
	} {
		s.stdin = text
		s.run("opt --plugin ./dialect").fails(1, messages...)
	}
	s.stdin = "rogue.forgetful {lost}"
	s.run("opt --plugin ./dialect --verify-roundtrip").fails(1, "does not survive a round trip through text")
}

func TestLongTempDir(t *testing.T) {
	s := sandboxedShell(t, "rogue")
	s.tmp += "/" + strings.Repeat("t", 150)
	s.must(os.Mkdir(s.tmp, 0o777))
	s.run("opt --plugin ./rogue --cse --rogue-mark in.mlir").succeeds("rogue.mark")
}

func TestHugeConstant(t *testing.T) {
	size := 10 << 20
	if os.Getenv("CI") != "" {
		size = 200 << 20
	}
	s, random := sandboxedShell(t, "rogue"), rand.New(rand.NewPCG(1, 2))
	data := make([]byte, 0, size)
	for len(data) < size {
		data = binary.LittleEndian.AppendUint64(data, random.Uint64())
	}
	constant := fmt.Sprintf(`dense<"0x%X"> : tensor<%dxi8>`, data, size)
	s.write("huge.mlir", "%0 = arith.constant "+constant)
	s.run("opt --plugin ./rogue --plugin-timeout 5m --rogue-mark --symbol-dce huge.mlir -o out.mlir").succeeds()
	if !strings.Contains(s.read("out.mlir"), constant) {
		t.Error("the constant has changed")
	}
}

func TestSignalsLeaveNothingBehind(t *testing.T) {
	for _, victim := range []string{"host", "host, trusted", "worker"} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			if victim == "worker" && signal != syscall.SIGKILL {
				continue
			}
			t.Run(fmt.Sprint(victim, " ", signal), func(t *testing.T) {
				t.Parallel()
				s := sandboxedShell(t, "rogue")
				s.write("out.mlir", "old")
				cmd := s.command("opt", "--plugin", "./rogue", "--cse", "--rogue-hang", "in.mlir", "-o", "out.mlir")
				if victim == "host, trusted" {
					cmd.Args = append(cmd.Args, "--trust", "rogue")
				}
				stderr, err := cmd.StderrPipe()
				s.must(err)
				s.must(cmd.Start())
				line, _ := bufio.NewReader(stderr).ReadString('\n')
				_, pid, logged := strings.Cut(strings.TrimSpace(line), "outpass.rogue: hanging: pid=")
				if !logged {
					t.Errorf("the plugin's log came as %q", line)
				}
				target, want := cmd.Process.Pid, 128+int(signal)
				if victim == "worker" {
					target, err = strconv.Atoi(pid)
					s.must(err)
					want = 1
				} else if signal == syscall.SIGKILL {
					want = -1
				}
				s.must(syscall.Kill(target, signal))
				if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != want || s.read("out.mlir") != "old" {
					t.Errorf("it ended with %v, and left %q", cmd.ProcessState, s.read("out.mlir"))
				}
			})
		}
	}
}

func TestKilledWhileWritingLeavesNothingBehind(t *testing.T) {
	s := newShell(t)
	s.write("out.mlir", "old")
	// The first part fills more than a buffer, and the pass hangs on the second.
	s.write("parts.mlir", fmt.Sprintf("module attributes {test.text = %q} {}\n// -----\nmodule {}", strings.Repeat("x", 1<<20)))
	s.write("hang.sh", "#!/bin/sh\nread line; case $line in *test.text*) echo \"$line }\";; *) exec sleep 60;; esac\n")
	s.must(os.Chmod(s.path("hang.sh"), 0o755))
	s.write("hang.yaml", "version: 1\nsteps:\n  - command: [./hang.sh]\n")
	cmd := s.command("opt", "parts.mlir", "--split-input-file", "--pipeline", "hang.yaml", "--trust", "./hang.sh", "-o", "out.mlir")
	s.must(cmd.Start())
	s.await("some output", func() bool {
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", cmd.Process.Pid))
		return slices.ContainsFunc(descriptors, func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && info.Mode().IsRegular() && info.Size() >= 1<<19
		})
	})
	s.must(cmd.Process.Kill())
	_ = cmd.Wait()
	if left, _ := filepath.Glob(s.path(".outpass-*")); left != nil || s.read("out.mlir") != "old" {
		t.Errorf("it left %q and %.20q", left, s.read("out.mlir"))
	}
}

func TestSandbox(t *testing.T) {
	users := map[string]*syscall.Credential{"this user": nil}
	if os.Getuid() == 0 {
		users["an ordinary user"] = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	for name, user := range users {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandboxedShell(t)
			for name, built := range map[string]string{"outpass": s.outpass, "rogue": testenv.Build(t, "host/testdata/rogue")} {
				program, err := os.ReadFile(built) // the checkout may be closed to another user
				s.must(err)
				s.write(name, string(program))
			}
			s.outpass, s.user, s.env = s.path("outpass"), user, []string{"SECRET=1"}
			s.write("scratch", "secret")
			for try, target := range map[string]string{
				"read": s.path("scratch"), "write": s.path("made"), "environment": "SECRET", "stdin": "secret", "signal": "", "spawn": "",
				"tcp": listen(s, "tcp", "127.0.0.1:0"), "unix": listen(s, "unix", s.path("socket")),
			} {
				probe := func(more ...string) result {
					cmd := s.command(append(more, "--plugin", "./rogue", "in.mlir", "--rogue-probe=try="+try+" on="+target)...)
					stdin, err := os.Open(s.path("scratch"))
					s.must(err)
					defer stdin.Close()
					cmd.Stdin = stdin
					return s.finish(cmd)
				}
				probe("opt").fails(1, "refused")
				probe("opt", "--trust", "./rogue").succeeds("func.func")
				if try == "read" {
					probe("opt", "--allow-read", "scratch").succeeds("func.func")
				}
			}
		})
	}
}

func listen(s *shell, network, address string) string {
	listener, err := net.Listen(network, address)
	s.must(err)
	s.Cleanup(func() { listener.Close() })
	if network == "unix" {
		s.must(os.Chmod(address, 0o777))
	}
	return listener.Addr().String()
}

func TestOnlyTheUserGrantsTrust(t *testing.T) {
	s := sandboxedShell(t)
	rogue := testenv.Build(t, "host/testdata/rogue")
	s.write("project/p.yaml", "version: 1\nplugins: [{path: rogue}]\nsteps: [rogue-mark]\n")
	s.must(os.Symlink(rogue, s.path("project/rogue")))
	s.run("plugin list --pipeline project/p.yaml").succeeds("sandboxed")
	s.run("plugin list --pipeline project/p.yaml --trust rogue").succeeds("sandboxed") // the manifest chose that name
	s.run("plugin list --pipeline project/p.yaml --trust project/rogue").succeeds("trusted")
	s.write("greedy.yaml", "version: 1\nplugins: [{path: project/rogue, trust: true}]\nsteps: []\n")
	s.run("pipeline check greedy.yaml").fails(1, "unknown key 'trust'")

	s.must(os.MkdirAll(s.home+"/outpass/plugins", 0o777))
	s.must(os.Symlink(rogue, s.home+"/outpass/plugins/mine"))
	s.run("plugin list").succeeds("6.6.6", "sandboxed")
	s.write("../home/outpass/config.yaml", "version: 1\ntrust: [mine]\nlimits: {output: 1MiB}\n")
	s.run("plugin list").succeeds("trusted")
	s.run("opt --rogue-bloat in.mlir").fails(1, "output limit of 1MiB")
	s.run("opt --rogue-bloat in.mlir --plugin-output 5MiB").succeeds("xxx")
	s.write("../home/outpass/config.yaml", "version: 1\nlimits:\n  memroy: 1G\n")
	s.run("opt in.mlir").fails(1, "config.yaml:3:3: error: unknown key 'memroy'; did you mean 'memory'?")
}

func TestPinnedPlugin(t *testing.T) {
	s := sandboxedShell(t, "rogue")
	const manifest = "version: 1\nplugins:\n  - {path: rogue, sha256: %x}\nsteps: [rogue-mark]\n"
	s.write("p.yaml", fmt.Sprintf(manifest, sha256.Sum256([]byte(s.read("rogue")))))
	s.run("opt --pipeline p.yaml in.mlir -o out --depfile out.d").succeeds()
	if !strings.Contains(s.read("out"), "rogue.mark") || !strings.Contains(s.read("out.d"), " ./rogue") {
		t.Errorf("the output is %s and the depfile %s", s.read("out"), s.read("out.d"))
	}
	s.write("p.yaml", fmt.Sprintf(manifest, sha256.Sum256(nil)))
	s.run("opt --pipeline p.yaml in.mlir").fails(1, "p.yaml:3:5: error", "not the pinned e3b0")
}

func TestSkippedStepsAreRolledBack(t *testing.T) {
	s := sandboxedShell(t, "rogue")
	s.write("p.yaml", `version: 1
plugins: [./rogue]
steps:
  - {pass: rogue-exit, on-failure: skip}
  - {pass: rogue-invalid, on-failure: skip}
  - nest: func.func
    steps: [cse, rogue-panic]
    on-failure: skip
  - {pass: rogue-mark, options: {with: last}, on-failure: skip}
`)
	want := s.run("opt --plugin ./rogue --rogue-mark=with=last in.mlir").stdout
	for _, isolation := range []string{"process", "none"} {
		s.run("opt --pipeline p.yaml in.mlir --isolation "+isolation).prints(want).
			says("warning: step 'rogue-exit' failed, and is skipped", "status 7", "step 'rogue-invalid' failed", "out of ideas")
	}
	s.stdin = "func.func @f() -> i32 { return }"
	s.run("opt --pipeline p.yaml").fails(1, "<stdin>:1:25: error").lacks("skipped")
}

func TestReproducer(t *testing.T) {
	s := sandboxedShell(t, "rogue")
	const save = "opt --plugin ./rogue in.mlir --mlir-pass-pipeline-crash-reproducer=r.mlir "
	s.run(save + "--cse").succeeds()
	if _, err := os.Stat(s.path("r.mlir")); err == nil {
		t.Error("a success left a reproducer")
	}
	s.run(save+"-p", `builtin.module(cse, func.func(rogue-exit{with='a "b"'}))`).fails(1, "status 7")
	s.run("opt r.mlir").succeeds("muli %0, %0")
	s.run("opt --plugin ./rogue --run-reproducer r.mlir --mlir-print-ir-after-failure").fails(1, "'rogue-exit'", "status 7", "Failed (rogue-exit) //----- //\nfunc.func")
	s.run(save+"--rogue-invalid --cse").fails(1, "invalid IR")
	s.run("opt --plugin ./rogue --run-reproducer r.mlir").fails(1, "in.mlir:1:1: error", "'rogue-invalid'")
}

func TestCommandSteps(t *testing.T) {
	s := sandboxedShell(t)
	step := func(command string, args string) result {
		s.write("dir/p.yaml", "version: 1\nsteps:\n  - command: "+command+"\n  - cse\n")
		return s.run("opt --pipeline dir/p.yaml in.mlir " + args)
	}
	step(`[sed, "s/muli/subi/; s/@f/@g$0/"]`, "").succeeds("subi %0, %0", "@g$0")
	s.write("dir/rules", "s/muli/xori/")
	s.write("dir/script", "#!/bin/sh\nexec sed -f "+s.path("dir/rules")+"\n")
	step("[./script]", "").fails(1, "the command 'dir/script' exited with status", "--allow-read")
	step("[./script]", "--allow-read dir").succeeds("xori")
	step("[./script]", "--trust dir/script").succeeds("xori")
	step("[sed, s/arith.muli/arith.mulf/]", "").fails(1, "in.mlir:4:8: error", "the command 'sed' returned invalid IR")
	step("[echo, nonsense]", "").fails(1, "<output of echo>:1:1: error", "the command 'echo' returned invalid IR")
	step(`["true"]`, "").fails(1, "printed nothing")
	step("[sleep, 100]", "--plugin-timeout 100ms").fails(1, "time limit")
	step("[yes]", "--plugin-output 1M").fails(1, "output limit of 1MiB")
	step("[no-such-program]", "").fails(1, "cannot be started")
	step(fmt.Sprintf("[%s, --arith-unsigned-when-equivalent, --mlir-print-debuginfo]", testenv.Tool(t, "mlir-opt")),
		"--mlir-print-debuginfo").succeeds("muli %0, %0", `"in.mlir":4:8`)
}

func TestBackendPlugin(t *testing.T) {
	s := sandboxedShell(t, "rogue")
	s.write("p.yaml", `version: 1
backend: echo
parameters: {mark: {type: string}}
steps: [{pass: rogue-mark, options: {with: "${mark}"}}]
`)
	const run = "run --plugin ./rogue in.mlir "
	line := strings.Repeat("=", 1<<17)
	s.run(run + "--backend echo -e go").prints("entry go, mark , " + line).says("an aside")
	s.run(run + "--pipeline p.yaml --device 2").prints("entry main, mark for-2, " + line)
	s.run(run + "--pipeline p.yaml --param mark=mine").succeeds("mark mine")
	r := s.run(run+"--backend echo -e crash").says("backend 'echo' of plugin 'rogue'", "SIGSEGV")
	r.expect(r.status == 1 && strings.HasSuffix(r.stdout, line), "status 1 after all that it printed")
	s.run("devices --plugin ./rogue --backend echo").succeeds("parrot")
}
