// Probe tries the one thing that its arguments name. It prints "ok" if that
// worked, and "refused" with the error if not.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"github.com/hashicorp/go-plugin"
	"golang.org/x/sys/unix"
	"google.golang.org/grpc"
)

func main() {
	if err := try(os.Args[1], os.Args[2]); err != nil {
		fmt.Println("refused:", err)
		return
	}
	fmt.Println("ok")
}

func try(action, target string) error {
	number, _ := strconv.Atoi(target)
	switch action {
	case "nothing":
		return nil
	case "read":
		return errorOf(os.ReadFile(target))
	case "list":
		return errorOf(os.ReadDir(target))
	case "write":
		return os.WriteFile(target, []byte("changed"), 0o666)
	case "truncate":
		return errorOf(os.OpenFile(target, os.O_RDONLY|os.O_TRUNC, 0))
	case "remove":
		return os.Remove(target)
	case "chmod":
		return os.Chmod(target, 0o666)
	case "symlink":
		return os.Symlink("elsewhere", target)
	case "tcp", "udp", "unix", "unixgram":
		return errorOf(net.Dial(action, target))
	case "environment":
		return nonEmpty([]byte(os.Getenv(target)), nil)
	case "descriptor":
		return nonEmpty(io.ReadAll(os.NewFile(uintptr(number), target)))
	case "signal":
		return unix.Kill(number, unix.SIGCONT)
	case "sigio":
		return errorOf(unix.FcntlInt(1, unix.F_SETOWN, number))
	case "prlimit":
		return unix.Prlimit(number, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	case "spawn":
		return exec.Command(os.Args[0], "nothing", "").Run()
	case "exec":
		return syscall.Exec(os.Args[0], []string{os.Args[0], "nothing", ""}, nil)
	case "outlive":
		return unix.Prctl(unix.PR_SET_PDEATHSIG, 0, 0, 0, 0)
	case "memfd":
		return errorOf(unix.MemfdCreate("probe", 0))
	case "map-private":
		return errorOf(unix.Mmap(-1, 0, number, unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS))
	case "map-shared":
		return errorOf(unix.Mmap(-1, 0, number, unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS))
	case "reserve":
		return errorOf(unix.Mmap(-1, 0, number, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS))
	case "grow":
		return unix.Ftruncate(3, int64(number))
	case "spin":
		for {
		}
	case "sleep":
		fmt.Println("sleeping")
		time.Sleep(time.Minute)
		return nil
	case "serve":
		return serve(target)
	}
	panic("unknown action " + action)
}

func errorOf[T any](_ T, err error) error { return err }

func nonEmpty(data []byte, err error) error {
	if err == nil && len(data) == 0 {
		return errors.New("nothing there")
	}
	return err
}

type service struct{ plugin.NetRPCUnsupportedPlugin }

func (service) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error { return nil }

func (service) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, nil
}

// serve leaves a greeting in inherited shared memory, and acts as a plugin.
func serve(greeting string) error {
	if err := unix.Ftruncate(3, int64(len(greeting))); err != nil {
		return err
	}
	shared, err := unix.Mmap(3, 0, len(greeting), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return err
	}
	copy(shared, greeting)
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: plugin.HandshakeConfig{MagicCookieKey: "PROBE", MagicCookieValue: "1"},
		Plugins:         plugin.PluginSet{"probe": service{}},
		GRPCServer:      plugin.DefaultGRPCServer,
	})
	return nil
}
