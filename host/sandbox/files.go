//go:build linux && (amd64 || arm64)

package sandbox

import (
	"fmt"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	// Executing is granted with reading: the loader needs it, and the system
	// call filter decides whether a program may call execve.
	readAccess  = landlock.AccessFSReadFile | landlock.AccessFSReadDir | landlock.AccessFSExecute
	writeAccess = landlock.AccessFSReadFile | landlock.AccessFSWriteFile | landlock.AccessFSTruncate
	// No links: they could lead the host to dial a socket elsewhere.
	socketDirAccess = writeAccess | landlock.AccessFSReadDir | landlock.AccessFSMakeReg | landlock.AccessFSMakeSock | landlock.AccessFSRemoveFile
)

// handledBy lists what a version of Landlock is to deny unless granted. The
// system call filter covers what the older versions lack.
func handledBy(version int) landlock.RulesetAttr {
	handled := landlock.RulesetAttr{HandledAccessFS: landlock.AccessFSMakeSym<<1 - 1}
	if version >= 3 {
		handled.HandledAccessFS |= landlock.AccessFSTruncate
	}
	if version >= 6 {
		handled.Scoped = landlock.ScopeAbstractUnixSocket | landlock.ScopeSignal
	}
	return handled
}

// restrictFiles confines the calling thread. No grant follows from the program's
// own headers, such as its library search path, since its author chose those.
func restrictFiles(r request, script bool) error {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return err
	}
	handled := handledBy(version)
	ruleset, err := landlock.LandlockCreateRuleset(&handled, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)

	type grant struct {
		paths    []string
		access   uint64
		optional bool
	}
	grants := []grant{
		{[]string{r.program}, readAccess, false},
		{r.Readable, readAccess, false},
		{[]string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/dev/urandom"}, readAccess, true},
		{[]string{"/dev/null"}, writeAccess, true},
	}
	if script {
		grants = append(grants, grant{[]string{"/bin", "/usr/bin", "/usr/local/bin"}, readAccess, true})
	}
	if r.SocketDir != "" {
		grants = append(grants, grant{[]string{r.SocketDir}, socketDirAccess, false})
	}
	for _, g := range grants {
		for _, path := range g.paths {
			if err := allowPath(ruleset, path, g.access&handled.HandledAccessFS); err != nil && !g.optional {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return landlock.LandlockRestrictSelf(ruleset, 0)
}

func allowPath(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		access &^= landlock.AccessFSReadDir
	}
	return landlock.LandlockAddPathBeneathRule(ruleset, &landlock.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}, 0)
}
