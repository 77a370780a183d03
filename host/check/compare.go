package check

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/sdk/backend"
)

// word is a number in a program's output, or any other character.
type word struct {
	text              string
	isNumber, isFloat bool
	// heading names the result or argument that it is in, and is empty for what the program printed itself.
	heading string
	// line counts from 1. Ordinal counts the numbers before it under its heading, or else in its line.
	line, ordinal int
}

func (w word) place() string {
	switch {
	case w.heading != "":
		return fmt.Sprintf("element %d of %s", w.ordinal, w.heading)
	case w.isNumber:
		return fmt.Sprintf("number %d in line %d of the output", w.ordinal+1, w.line)
	}
	return fmt.Sprintf("line %d of the output", w.line)
}

func (w word) String() string {
	if w.isNumber {
		return w.text
	}
	return strconv.Quote(w.text)
}

// words leaves out addresses. The layout before the elements of a memref is one word.
func words(output string) iter.Seq[word] {
	const number = `-?(?:\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|nan\b|inf\b)`
	pattern := regexp.MustCompile(`^(?:(` + number + `)|` + backend.Heading + `.*\n|` + backend.BeginFloats + `|` + backend.EndFloats +
		`|Memref base@ = .* data = |base@ = \S+|[a-zA-Z_]+|(?s:.))`)
	address := regexp.MustCompile(`base@ = \S+`)
	return func(yield func(word) bool) {
		w, inFloats := word{line: 1}, false
		for rest := output; rest != ""; rest = rest[len(w.text):] {
			match := pattern.FindStringSubmatchIndex(rest)
			w.text, w.isNumber = rest[:match[1]], match[2] >= 0
			if name, found := strings.CutPrefix(w.text, backend.Heading); found {
				w.heading, w.ordinal = strings.TrimSpace(name), 0
				continue
			}
			if w.text == backend.BeginFloats || w.text == backend.EndFloats {
				inFloats = w.text == backend.BeginFloats
				continue
			}
			shown := w
			if shown.isFloat = w.isNumber && (inFloats || strings.ContainsAny(w.text, ".eEn")); len(w.text) > len("base@") {
				shown.text = address.ReplaceAllString(w.text, "base@")
			}
			if !yield(shown) {
				return
			}
			if w.isNumber {
				w.ordinal++
			} else if w.text == "\n" && w.heading == "" {
				w.line, w.ordinal = w.line+1, 0
			}
		}
	}
}

func agree(a, b word, tolerance float64) bool {
	if a.text == b.text || !a.isNumber || !b.isNumber || !a.isFloat && !b.isFloat {
		return a.text == b.text
	}
	// Go reads no sign before a NaN.
	x, _ := strconv.ParseFloat(strings.Replace(a.text, "-nan", "nan", 1), 64)
	y, _ := strconv.ParseFloat(strings.Replace(b.text, "-nan", "nan", 1), 64)
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return x == y
	}
	return math.IsNaN(x) && math.IsNaN(y) || math.Abs(x-y) <= tolerance*max(1, math.Abs(x), math.Abs(y))
}

// firstDifference describes where two outputs part, or returns "".
func firstDifference(want, got string, tolerance float64) string {
	if want == got {
		return ""
	}
	next, stop := iter.Pull(words(got))
	defer stop()
	for expected := range words(want) {
		actual, more := next()
		if !more {
			return fmt.Sprintf("%s was %v, and now the output ends before it", expected.place(), expected)
		}
		if !agree(expected, actual, tolerance) {
			return fmt.Sprintf("%s was %v, and is now %v", expected.place(), expected, actual)
		}
	}
	if extra, more := next(); more {
		return fmt.Sprintf("the output now goes on, with %v as %s", extra, extra.place())
	}
	return ""
}
