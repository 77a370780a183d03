package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"unicode"

	"github.com/outpass-dev/outpass/host/internal/yamlfile"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// console shows diagnostics.
type console struct {
	out   io.Writer
	color bool
	// source is the one file whose lines are quoted. A location can name any file, and a plugin can forge one.
	source source
}

// silenced hides the errors that an interruption itself causes.
var silenced atomic.Bool

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func wantsColor(f *os.File) bool {
	return isTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (c console) show(d *ir.Diagnostic) {
	if silenced.Load() {
		return
	}
	renderer := asm.Renderer{Color: c.color, Source: func(name string) (string, bool) { return c.source.text, name == c.source.name }}
	_ = renderer.Render(c.out, defused(d)) // there is nowhere else to say so
}

func (c console) showError(err error) {
	if inFile, ok := errors.AsType[*yamlfile.Error](err); ok {
		c.source.name, _, _, _ = inFile.Loc.Position()
		c.source.text = inFile.Text
	}
	for _, d := range ir.Diagnostics(err) {
		c.show(d)
	}
}

// defused returns a diagnostic whose text, which may be a plugin's, cannot drive the terminal.
func defused(d *ir.Diagnostic) *ir.Diagnostic {
	safe := &ir.Diagnostic{Severity: d.Severity, Loc: d.Loc, Message: string(printable([]byte(d.Message)))}
	if file, line, col, ok := d.Loc.Position(); ok {
		if name := string(printable([]byte(file))); name != file {
			safe.Loc = ir.FileLoc(ir.StringAttr(name), line, col)
		}
	}
	for _, note := range d.Notes {
		safe.Notes = append(safe.Notes, defused(note))
	}
	return safe
}

func printable(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// harmless is a writer that lets no control character through.
type harmless struct{ io.Writer }

func (h harmless) Write(text []byte) (int, error) {
	_, err := h.Writer.Write(printable(text))
	return len(text), err
}
