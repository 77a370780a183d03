package process

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/host/internal/worker"
)

// adopt gives a command, which would start this program again, to a process that has started already.
func (c *child) adopt(spare *worker.Spare, cmd *exec.Cmd) {
	entries := slices.Concat([]string{strconv.Itoa(len(cmd.Args))}, cmd.Args, cmd.Env, []string{""})
	_, _ = spare.Stdin.WriteString(strings.Join(entries, "\x00")) // if it has died, its status says why
	_ = spare.Stdin.Close()
	c.read(spare.Stdout, c.stdout)
	c.read(spare.Stderr, c.stderr)
	cmd.Process = spare.Process
}

// AwaitCommand gives a spare process the arguments and the environment that the host sends it.
// In any other process it does nothing.
func AwaitCommand() {
	if len(os.Args) != 2 || os.Args[1] != worker.AwaitArg {
		return
	}
	text, _ := io.ReadAll(os.Stdin)
	entries := strings.Split(string(text), "\x00")
	count, err := strconv.Atoi(entries[0])
	if err != nil || count < 1 || count > len(entries)-2 {
		os.Exit(1) // the host has gone
	}
	os.Args = entries[1 : 1+count]
	os.Clearenv()
	for _, entry := range entries[1+count:] {
		if name, value, ok := strings.Cut(entry, "="); ok {
			_ = os.Setenv(name, value)
		}
	}
}
