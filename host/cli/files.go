package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
	"unsafe"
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

func readSource(path string) (source, error) {
	var data []byte
	var err error
	shared := ""
	if path == standardStream {
		if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
			fmt.Fprintln(os.Stderr, "Reading standard input; end it with Ctrl-D.")
		}
		path = stdinName
		data, err = io.ReadAll(os.Stdin)
	} else if data, err = os.ReadFile(path); len(data) >= largeSource {
		shared = sharedPath(path)
	}
	if err != nil {
		return source{}, fmt.Errorf("cannot read %s: %w", path, withoutPath(err))
	}
	// Nothing else has these bytes, and a copy of a large file would cost time and memory.
	return source{path, unsafe.String(unsafe.SliceData(data), len(data)), shared}, nil
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// writeOutput gives a result to the standard output, or to a file that it replaces only on success.
func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	if path == standardStream {
		buffer := bufio.NewWriterSize(namedWriter{os.Stdout, "the standard output"}, 32<<10)
		err := write(buffer)
		return firstError(err, buffer.Flush())
	}
	file := &outputFile{app: a, path: path}
	defer file.discard()
	buffer := bufio.NewWriterSize(namedWriter{file, path}, 32<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return cannotWrite(path, file.place())
}

func (a *app) writeFile(path string, contents *bytes.Buffer) error {
	return a.writeOutput(path, func(w io.Writer) error {
		_, err := contents.WriteTo(w)
		return err
	})
}

func firstError(a, b error) error {
	if a != nil {
		return a
	}
	return b
}

// writeError is a failure of the output, as against one of the input.
type writeError struct {
	name  string
	cause error
}

func (e *writeError) Error() string { return fmt.Sprintf("cannot write %s: %v", e.name, e.cause) }
func (e *writeError) Unwrap() error { return e.cause }

func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	return &writeError{name, withoutPath(err)}
}

type namedWriter struct {
	io.Writer
	name string
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	return n, cannotWrite(w.name, err)
}

// outputFile writes beside a file, and then takes its place. It makes nothing until there is something to write,
// and unlike renameio it does not wait for the disk, which would take longer than a small compile.
type outputFile struct {
	app       *app
	path      string
	file      *os.File
	temporary bool
}

func (f *outputFile) Write(data []byte) (int, error) {
	if err := f.create(); err != nil {
		return 0, err
	}
	return f.file.Write(data)
}

func (f *outputFile) create() (err error) {
	if f.file != nil {
		return nil
	}
	old, err := os.Stat(f.path)
	if err == nil && (!old.Mode().IsRegular() || namesDescriptor(f.path)) { // such as /dev/null or a pipe
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	if target, err := filepath.EvalSymlinks(f.path); err == nil {
		f.path = target
	}
	f.app.mu.Lock()
	defer f.app.mu.Unlock()
	name := filepath.Join(filepath.Dir(f.path), fmt.Sprintf(".outpass-%x", rand.Uint64()))
	if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return err
	}
	if f.app.unplaced == nil {
		f.app.unplaced = map[*outputFile]bool{}
	}
	f.app.unplaced[f], f.temporary = true, true
	if old != nil {
		return f.file.Chmod(old.Mode().Perm())
	}
	return nil
}

// namesDescriptor reports whether a path stands for a file that the shell has open, which must not be replaced.
func namesDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

func (f *outputFile) place() error {
	if err := f.create(); err != nil {
		return err
	}
	if err := f.file.Close(); err != nil || !f.temporary {
		return err
	}
	err := os.Rename(f.file.Name(), f.path)
	f.temporary = err != nil
	return err
}

func (f *outputFile) discard() {
	if f.temporary {
		f.remove()
	}
	f.app.mu.Lock()
	defer f.app.mu.Unlock()
	delete(f.app.unplaced, f)
}

func (f *outputFile) remove() {
	_ = f.file.Close()
	_ = os.Remove(f.file.Name())
}
