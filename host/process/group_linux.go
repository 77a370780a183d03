package process

import "syscall"

// ownGroup keeps the terminal's signals from the program, and lets the host kill all that it starts.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
