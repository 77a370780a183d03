package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// outputFile writes beside a file, and then takes its place. It makes nothing until there is something to write,
// and unlike renameio it does not wait for the disk, which would take longer than a small compile.
type outputFile struct {
	app  *app
	path string
	file *os.File
	// replaces says that the file is a new one. Its temporary name is empty for as long as the system lets it have none.
	replaces  bool
	temporary string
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
	if f.file = createUnnamed(filepath.Dir(f.path)); f.file == nil {
		name := f.spareName()
		if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return err
		}
		f.temporary = name
	}
	if f.app.unplaced == nil {
		f.app.unplaced = map[*outputFile]bool{}
	}
	f.app.unplaced[f], f.replaces = true, true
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
	if !f.replaces {
		return f.file.Close()
	}
	if err := f.ensureName(); err != nil {
		return err
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	return os.Rename(f.temporary, f.path)
}

func (f *outputFile) spareName() string {
	return filepath.Join(filepath.Dir(f.path), fmt.Sprintf(".outpass-%x", rand.Uint64()))
}

func (f *outputFile) ensureName() error {
	f.app.mu.Lock()
	defer f.app.mu.Unlock()
	if f.temporary != "" {
		return nil
	}
	f.temporary = f.spareName()
	return giveName(f.file, f.temporary)
}

// discard removes what has not been placed.
func (f *outputFile) discard() {
	f.app.mu.Lock()
	defer f.app.mu.Unlock()
	f.remove()
	delete(f.app.unplaced, f)
}

func (f *outputFile) remove() {
	if _ = f.file.Close(); f.temporary != "" {
		_ = os.Remove(f.temporary)
	}
}
