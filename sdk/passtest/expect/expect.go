// Package expect reads the annotations of an MLIR test file: the markers of
// --split-input-file, and the comments with which --verify-diagnostics says
// what must be reported:
//
//	// expected-error {{part of the message}}
//	// expected-warning@+1 {{on the next line}}
//	// expected-remark-re@below {{took {{[0-9]+}} steps}}
//
// The severity is error, warning, remark or note. The place is the comment's own
// line, @+n, @-n, @above or @below (the nearest line with no annotation), or
// @unknown (no place in the file).
package expect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// SplitMarker is the usual separator of a file's chunks.
const SplitMarker = "// -----"

// A Chunk is a part of a file that is compiled on its own.
type Chunk struct {
	Text string
	Line int // where Text starts in the file, from 1
}

// Split cuts a file at each marker. With an empty marker the file is one chunk.
func Split(text, marker string) []Chunk {
	if marker == "" {
		return []Chunk{{text, 1}}
	}
	var chunks []Chunk
	line := 1
	for part := range strings.SplitSeq(text, marker) {
		chunks = append(chunks, Chunk{part, line})
		line += strings.Count(part, "\n")
	}
	return chunks
}

// A Diagnostic is something that was reported. A note is listed on its own.
type Diagnostic struct {
	Severity string // "error", "warning", "remark" or "note"
	Line     int    // in the file, or 0 if it has no place there
	Message  string
}

// Place gives each diagnostic and each note its line in the file called name. A note
// with no place there only adds to the message before it, and needs no annotation.
func Place(name string, diagnostics []*ir.Diagnostic) []Diagnostic {
	var list []Diagnostic
	for _, reported := range diagnostics {
		for _, d := range append([]*ir.Diagnostic{reported}, reported.Notes...) {
			file, line, _, _ := d.Loc.Position()
			if file != name {
				line = 0
			}
			if line == 0 && d.Severity == ir.Note && len(list) > 0 {
				list[len(list)-1].Message += "\n" + d.Message
				continue
			}
			list = append(list, Diagnostic{Severity: d.Severity.String(), Line: line, Message: d.Message})
		}
	}
	return list
}

type expectation struct {
	severity   string
	line       int
	message    *regexp.Regexp
	source     string
	sourceLine int
	met        bool
}

// Verify compares the diagnostics reported for a chunk of the file called name
// with its annotations. The error lists those that were unexpected, unless
// onlyExpected is set, and those that are missing.
func Verify(name string, chunk Chunk, reported []Diagnostic, onlyExpected bool) error {
	expected, err := parse(name, chunk)
	if err != nil {
		return err
	}
	byLine := map[int][]*expectation{}
	for _, e := range expected {
		byLine[e.line] = append(byLine[e.line], e)
	}
	var faults []error
	for _, d := range reported {
		fitting := slices.DeleteFunc(slices.Clone(byLine[d.Line]), func(e *expectation) bool {
			return e.severity != d.Severity || !e.message.MatchString(d.Message)
		})
		if len(fitting) == 0 && !onlyExpected {
			faults = append(faults, fmt.Errorf("%s:%d: unexpected %s: %s", name, d.Line, d.Severity, d.Message))
		}
		if i := slices.IndexFunc(fitting, func(e *expectation) bool { return !e.met }); i >= 0 {
			fitting[i].met = true
		}
	}
	for _, e := range expected {
		if !e.met {
			faults = append(faults, fmt.Errorf("%s:%d: expected %s was not reported: %s", name, e.sourceLine, e.severity, e.source))
		}
	}
	return errors.Join(faults...)
}

var annotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|remark|note)(-re)? *(?:@([-+]\d{1,9}|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
})

func parse(name string, chunk Chunk) ([]*expectation, error) {
	var all, awaitingLine []*expectation
	line, lastPlainLine := chunk.Line-1, 0
	for text := range strings.Lines(chunk.Text) {
		line++
		var parts []string
		if strings.Contains(text, "expected-") {
			parts = annotation().FindStringSubmatch(text)
		}
		if parts == nil {
			for _, e := range awaitingLine {
				e.line = line
			}
			awaitingLine, lastPlainLine = nil, line
			continue
		}
		e := &expectation{severity: parts[1], line: line, source: parts[4], sourceLine: line}
		var err error
		if e.message, err = messagePattern(e.source, parts[2] != ""); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, line, err)
		}
		switch place := parts[3]; place {
		case "above":
			e.line = lastPlainLine
		case "below":
			awaitingLine = append(awaitingLine, e)
		case "unknown":
			e.line = 0
		default:
			offset, _ := strconv.Atoi(place) // Empty means this line.
			e.line += offset
		}
		all = append(all, e)
	}
	return all, nil
}

func messagePattern(text string, hasExpressions bool) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for hasExpressions && strings.Contains(text, "{{") {
		fixed, rest, _ := strings.Cut(text, "{{")
		expression, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("{{ has no closing }}")
		}
		pattern.WriteString(regexp.QuoteMeta(fixed) + "(?s:" + expression + ")")
		text = rest
	}
	return regexp.Compile(pattern.String() + regexp.QuoteMeta(text))
}
