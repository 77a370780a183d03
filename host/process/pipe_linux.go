package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen lets a program write much before it must wait for us. A refusal only costs time.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
