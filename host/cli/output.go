package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
)

// writeOutput gives a result to the standard output, or to a file that it replaces only on success.
func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	if path == standardStream {
		buffer := bufio.NewWriterSize(namedWriter{os.Stdout, "the standard output"}, 32<<10)
		err := write(buffer)
		return cmp.Or(err, buffer.Flush())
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
