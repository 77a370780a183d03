//go:build linux && (amd64 || arm64)

package sandbox

import (
	"math"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

const (
	allow       = unix.SECCOMP_RET_ALLOW
	deny        = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	unsupported = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
)

// A rule gives the verdict on some system calls when all its conditions hold.
// The first rule that applies wins; if none does, the call is denied.
type rule struct {
	verdict uint32
	calls   []uint32
	when    []condition
}

// A condition holds if an argument's low 32 bits, masked, are one of the values.
type condition struct {
	argument uint32
	mask     uint32
	values   []uint32
}

func oneOf(argument uint32, values ...uint32) condition {
	return condition{argument, math.MaxUint32, values}
}

func hasFlags(argument, flags uint32) condition {
	return condition{argument, flags, []uint32{flags}}
}

func on(call, verdict uint32, when ...condition) rule {
	return rule{verdict, []uint32{call}, when}
}

// An execKey is a secret in execve's three unused arguments. It lets the
// launcher start the program, which cannot read the filter and so start another.
type execKey [3]uint32

// harmlessCalls touch only the process itself, descriptors that it holds,
// files' metadata, or paths that Landlock guards.
func harmlessCalls() []uint32 {
	return []uint32{
		unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
		unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2,
		unix.SYS_FTRUNCATE, unix.SYS_FADVISE64, unix.SYS_UNLINKAT, unix.SYS_UMASK,
		unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FSTATFS, unix.SYS_GETDENTS64,
		unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR,
		unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_PWAIT2,
		unix.SYS_EVENTFD2, unix.SYS_PPOLL, unix.SYS_PSELECT6,
		unix.SYS_BRK, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MSYNC, unix.SYS_MEMBARRIER,
		unix.SYS_FUTEX, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
		unix.SYS_SCHED_YIELD, unix.SYS_SCHED_GETAFFINITY, unix.SYS_GETCPU, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4,
		unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGSUSPEND,
		unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK, unix.SYS_RESTART_SYSCALL,
		unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_NANOSLEEP,
		unix.SYS_GETTIMEOFDAY, unix.SYS_SETITIMER, unix.SYS_TIMES,
		unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETPGID, unix.SYS_GETUID, unix.SYS_GETEUID,
		unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS,
		unix.SYS_GETRLIMIT, unix.SYS_GETRUSAGE, unix.SYS_GETRANDOM, unix.SYS_UNAME, unix.SYS_SYSINFO,
	}
}

func syscallRules(listens, script bool, key execKey) []rule {
	rules := slices.Concat(legacyRules(), openRules(unix.SYS_OPENAT, 2), []rule{
		{verdict: allow, calls: harmlessCalls()},
		// The memory limit does not count these two kinds of mapping.
		on(unix.SYS_MMAP, deny, hasFlags(3, unix.MAP_SHARED|unix.MAP_ANONYMOUS)),
		on(unix.SYS_MMAP, deny, hasFlags(3, unix.MAP_GROWSDOWN)),
		on(unix.SYS_MMAP, allow),
		on(unix.SYS_CLONE, allow, hasFlags(0, unix.CLONE_THREAD)),
		{allow, []uint32{unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_TGSIGQUEUEINFO}, []condition{oneOf(0, uint32(os.Getpid()))}},
		on(unix.SYS_PRLIMIT64, allow, oneOf(0, 0)),
		on(unix.SYS_PRCTL, allow, oneOf(0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA)),
		// Other commands take locks, or aim SIGIO at another process.
		on(unix.SYS_FCNTL, allow, oneOf(1, unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL, unix.F_GET_SEALS)),
		on(unix.SYS_IOCTL, allow, oneOf(1, ioctlBytesToRead, ioctlNonBlocking, ioctlCloseOnExec, ioctlKeepOnExec)),
		on(unix.SYS_IOCTL, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOTTY)),
		on(unix.SYS_EXECVE, allow, oneOf(3, key[0]), oneOf(4, key[1]), oneOf(5, key[2])),
	})
	if script { // For "#!/usr/bin/env python3" and a shell's "exec tool".
		rules = append(rules, on(unix.SYS_EXECVE, allow))
	}
	if listens {
		// Without connect, a stream socket reaches only those who call it.
		const typeMask = 0xf
		rules = append(rules,
			on(unix.SYS_SOCKET, allow, oneOf(0, unix.AF_UNIX), condition{1, typeMask, []uint32{unix.SOCK_STREAM}}),
			rule{verdict: allow, calls: []uint32{
				unix.SYS_BIND, unix.SYS_LISTEN, unix.SYS_ACCEPT, unix.SYS_ACCEPT4, unix.SYS_SHUTDOWN,
				unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME, unix.SYS_GETSOCKOPT, unix.SYS_SETSOCKOPT,
				unix.SYS_SENDTO, unix.SYS_SENDMSG, unix.SYS_RECVFROM, unix.SYS_RECVMSG,
			}})
	}
	return rules
}

// Requests of ioctl that package unix does not name on Linux.
const (
	ioctlBytesToRead = 0x541b // FIONREAD
	ioctlNonBlocking = 0x5421 // FIONBIO
	ioctlKeepOnExec  = 0x5450 // FIONCLEX
	ioctlCloseOnExec = 0x5451 // FIOCLEX
)

// openRules deny truncating a file without opening it for writing, which
// Landlock overlooks before its third version.
func openRules(call, flagsArgument uint32) []rule {
	const truncateAndMode = unix.O_TRUNC | unix.O_ACCMODE
	return []rule{
		on(call, deny, condition{flagsArgument, truncateAndMode, []uint32{unix.O_TRUNC | unix.O_RDONLY, truncateAndMode}}),
		on(call, allow),
	}
}

// Offsets into the kernel's struct seccomp_data, on a little-endian machine.
const (
	callOffset      = 0
	archOffset      = 4
	argumentsOffset = 16
)

func assemble(rules []rule) ([]bpf.RawInstruction, error) {
	program := []bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Val: auditArch, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS},
	}
	for _, r := range rules {
		body := []bpf.Instruction{bpf.RetConstant{Val: r.verdict}}
		for _, c := range r.when {
			body = guard(argumentsOffset+8*c.argument, c.mask, c.values, body)
		}
		program = append(program, guard(callOffset, math.MaxUint32, r.calls, body)...)
	}
	// C libraries fall back from a recent call only if it seems not to exist.
	// That turns clone3, whose flags a filter cannot see, into clone.
	return bpf.Assemble(append(program,
		bpf.LoadAbsolute{Off: callOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpGreaterOrEqual, Val: unix.SYS_CLONE3, SkipTrue: 1},
		bpf.RetConstant{Val: deny},
		bpf.RetConstant{Val: unsupported},
	))
}

// guard runs body if the masked word at offset is one of the values, and skips
// it otherwise. A jump spans 255 instructions, which bounds values and body.
func guard(offset, mask uint32, values []uint32, body []bpf.Instruction) []bpf.Instruction {
	code := []bpf.Instruction{bpf.LoadAbsolute{Off: offset, Size: 4}}
	if mask != math.MaxUint32 {
		code = append(code, bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: mask})
	}
	for i, value := range values {
		jump := bpf.JumpIf{Val: value, SkipTrue: uint8(len(values) - 1 - i)}
		if i == len(values)-1 {
			jump.SkipFalse = uint8(len(body))
		}
		code = append(code, jump)
	}
	return append(code, body...)
}

func installFilter(filter []bpf.RawInstruction) error {
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: (*unix.SockFilter)(unsafe.Pointer(&filter[0]))}
	if _, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
