//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"unsafe"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// Available returns nil if programs can be sandboxed here, and otherwise an
// error that wraps [ErrUnavailable] and says why not.
func Available() error {
	if _, err := landlock.LandlockGetABIVersion(); err != nil {
		return fmt.Errorf("%w: Landlock (Linux 5.13 or later) is missing or turned off: %v", ErrUnavailable, err)
	}
	action := uint32(unix.SECCOMP_RET_ERRNO)
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action))); errno != 0 {
		return fmt.Errorf("%w: the kernel has no seccomp filters: %v", ErrUnavailable, errno)
	}
	return nil
}

// A request is what the launcher is to run, and how. It travels as arguments.
type request struct {
	Policy
	extraFiles int
	program    string
	args       []string
}

func (r request) encode() []string {
	var args []string
	for _, n := range []int64{r.Limits.Memory, int64(r.Limits.CPUTime), r.Limits.FileSize, int64(r.extraFiles), int64(len(r.Readable))} {
		args = append(args, strconv.FormatInt(n, 10))
	}
	return slices.Concat(args, []string{r.SocketDir, r.program}, r.Readable, r.args)
}

func decodeRequest(args []string) (r request, err error) {
	var extraFiles, readable int64
	numbers := []*int64{&r.Limits.Memory, (*int64)(&r.Limits.CPUTime), &r.Limits.FileSize, &extraFiles, &readable}
	malformed := errors.New("malformed launcher arguments")
	if len(args) < len(numbers)+2 {
		return r, malformed
	}
	for i, n := range numbers {
		if *n, err = strconv.ParseInt(args[i], 10, 64); err != nil || *n < 0 {
			return r, malformed
		}
	}
	args = args[len(numbers):]
	r.extraFiles, r.SocketDir, r.program, args = int(extraFiles), args[0], args[1], args[2:]
	if readable > int64(len(args)) {
		return r, malformed
	}
	r.Readable, r.args = args[:readable], args[readable:]
	return r, nil
}

func routeThroughLauncher(cmd *exec.Cmd, policy Policy) {
	r := request{policy, len(cmd.ExtraFiles), cmd.Path, cmd.Args}
	if len(r.args) == 0 {
		r.args = []string{cmd.Path}
	}
	cmd.Path, cmd.Args = "/proc/self/exe", append([]string{launcherName}, r.encode()...)
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// A new session has no terminal, and is a new process group already.
	cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setpgid = true, false
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// launch returns only on failure. It restricts just the calling thread, which
// is the only one to survive execve.
func launch(args []string) error {
	runtime.LockOSThread()
	r, err := decodeRequest(args)
	if err != nil {
		return err
	}
	script, err := isScript(r.program)
	if err != nil {
		return err
	}
	argv, err := syscall.SlicePtrFromStrings(r.args)
	if err != nil {
		return err
	}
	env, err := syscall.SlicePtrFromStrings(os.Environ())
	if err != nil {
		return err
	}
	path, err := syscall.BytePtrFromString(r.program)
	if err != nil {
		return err
	}
	var key execKey
	if _, err := unix.Getrandom(unsafe.Slice((*byte)(unsafe.Pointer(&key)), unsafe.Sizeof(key)), 0); err != nil {
		return fmt.Errorf("drawing a key: %w", err)
	}
	filter, err := assemble(syscallRules(r.SocketDir != "", script, key))
	if err != nil {
		return err
	}

	for _, step := range []struct {
		doing string
		do    func() error
	}{
		{"closing inherited files", func() error { return unix.CloseRange(uint(3+r.extraFiles), math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC) }},
		// The signal belongs to a thread, and this may not be the first one.
		{"tying the program to the host", func() error { return unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0) }},
		{"dropping privileges", dropPrivileges},
		{"restricting files", func() error { return restrictFiles(r, script) }},
		{"setting limits", func() error { return setLimits(r.Limits, r.extraFiles) }},
		{"restricting system calls", func() error { return installFilter(filter) }},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("%s: %w", step.doing, err)
		}
	}
	_, _, errno := unix.RawSyscall6(unix.SYS_EXECVE,
		uintptr(unsafe.Pointer(path)), uintptr(unsafe.Pointer(&argv[0])), uintptr(unsafe.Pointer(&env[0])),
		uintptr(key[0]), uintptr(key[1]), uintptr(key[2]))
	if errno == unix.EACCES {
		return fmt.Errorf("cannot execute %s: it is not executable, or its interpreter is outside the readable paths", r.program)
	}
	return fmt.Errorf("cannot execute %s: %w", r.program, errno)
}

func isScript(program string) (bool, error) {
	file, err := os.Open(program)
	if err != nil {
		return false, err
	}
	defer file.Close()
	var magic [2]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil {
		return false, fmt.Errorf("%s is not a program: %w", program, err)
	}
	return string(magic[:]) == "#!", nil
}

// dropPrivileges leaves root only its right to read whatever Landlock allows.
func dropPrivileges() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	keep := held[0].Permitted & (1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_DAC_READ_SEARCH)
	kept := [2]unix.CapUserData{{Effective: keep, Permitted: keep}}
	return unix.Capset(&header, &kept[0])
}

const (
	maxOpenFiles = 256
	// reservedAddressSpace is what runtimes reserve without using: Go 1.25 GB,
	// and glibc an arena and a stack for each thread.
	reservedAddressSpace       = 1536 << 20
	reservedAddressSpacePerCPU = 144 << 20
)

func setLimits(l Limits, extraFiles int) error {
	limits := map[int]uint64{unix.RLIMIT_CORE: 0, unix.RLIMIT_NOFILE: maxOpenFiles}
	if l.CPUTime > 0 {
		limits[unix.RLIMIT_CPU] = uint64(math.Ceil(l.CPUTime.Seconds()))
	}
	if l.FileSize > 0 {
		limits[unix.RLIMIT_FSIZE] = uint64(l.FileSize)
	}
	if l.Memory > 0 {
		// RLIMIT_DATA is close but misses some mappings; RLIMIT_AS is loose but firm.
		reserved := reservedAddressSpace + reservedAddressSpacePerCPU*uint64(runtime.NumCPU())
		limits[unix.RLIMIT_DATA] = uint64(l.Memory)
		limits[unix.RLIMIT_AS] = uint64(l.Memory) + reserved + uint64(extraFiles)*uint64(l.FileSize)
	}
	for resource, limit := range limits {
		var current unix.Rlimit
		if err := unix.Getrlimit(resource, &current); err != nil {
			return err
		}
		limit = min(limit, current.Max)
		if err := unix.Setrlimit(resource, &unix.Rlimit{Cur: limit, Max: limit}); err != nil {
			return err
		}
	}
	return nil
}
