package asm

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Renderer writes diagnostics with their line of source and a caret.
type Renderer struct {
	// Source returns the whole text of a file. It may be nil.
	Source func(file string) (text string, ok bool)
	// Color marks the parts with a terminal's escape codes.
	Color bool
}

// Render writes a diagnostic and its notes.
func (r Renderer) Render(w io.Writer, d *ir.Diagnostic) error {
	var out strings.Builder
	r.render(&out, d)
	_, err := io.WriteString(w, out.String())
	return err
}

func (r Renderer) render(out *strings.Builder, d *ir.Diagnostic) {
	const bold, green = "1", "1;32"
	severityColors := [...]string{ir.Error: "1;31", ir.Warning: "1;35", ir.Remark: "1;34", ir.Note: "1;36"}
	file, line, col, located := d.Loc.Position()
	if located {
		out.WriteString(r.paint(bold, fmt.Sprintf("%s:%d:%d: ", file, line, col)))
	}
	out.WriteString(r.paint(severityColors[d.Severity&3], d.Severity.String()+": ") + r.paint(bold, d.Message) + "\n")
	if text, ok := r.sourceLine(file, line); located && ok {
		shown, margin := excerpt(text, max(col-1, 0))
		out.WriteString(shown + "\n" + margin + r.paint(green, "^") + "\n")
	}
	for _, note := range d.Notes {
		r.render(out, note)
	}
}

func (r Renderer) paint(code, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (r Renderer) sourceLine(file string, number int) (string, bool) {
	if r.Source == nil || number < 1 {
		return "", false
	}
	text, ok := r.Source(file)
	if !ok || isUTF16(text) {
		return "", false
	}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if number--; number == 0 {
			return strings.TrimRight(line, "\r\n"), true
		}
	}
	return "", false
}

// excerpt returns a line as it is safe to show, cut down around a byte if it is long,
// and the blanks that reach to that byte.
func excerpt(line string, at int) (shown, margin string) {
	const reach = 160
	at = min(at, len(line))
	before, after := line[:at], line[at:]
	if len(before) > reach {
		before = "..." + before[len(before)-reach:]
	}
	if len(after) > reach {
		after = after[:reach] + "..."
	}
	shown = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, before+after)
	return shown, strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
}
