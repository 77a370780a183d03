package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"
	"unsafe"

	"github.com/outpass-dev/outpass/internal/inputfile"
)

const (
	standardStream = "-"
	stdinName      = "<stdin>"
)

// source is an input file.
type source struct {
	name, text string
	// path is set for a large file that another process can read too, which is faster than sending it.
	path string
}

const largeSource = 1 << 20

// sharedPath resolves links, as one such as /dev/stdin means something else in another process.
func sharedPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.Mode().IsRegular() || !utf8.ValidString(resolved) {
		return ""
	}
	absolute, _ := filepath.Abs(resolved)
	return absolute
}

// onlyInput returns the one file that a command may be given.
func onlyInput(args []string) string {
	if len(args) == 0 {
		return standardStream
	}
	return args[0]
}

func readSource(path string) (s source, err error) {
	if s.name = path; path == standardStream {
		if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
			fmt.Fprintln(os.Stderr, "Reading standard input; end it with Ctrl-D.")
		}
		var data []byte
		data, err = io.ReadAll(os.Stdin)
		s.name, s.text = stdinName, unsafe.String(unsafe.SliceData(data), len(data)) // nothing else has these bytes
	} else if s.text, err = inputfile.Read(path); len(s.text) >= largeSource {
		s.path = sharedPath(path)
	}
	if err != nil {
		return source{}, fmt.Errorf("cannot read %s: %w", s.name, withoutPath(err))
	}
	return s, nil
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
