package filecheck

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A checkKind is a directive's suffix.
type checkKind string

const (
	checkPlain checkKind = ""
	checkNext  checkKind = "-NEXT"
	checkSame  checkKind = "-SAME"
	checkEmpty checkKind = "-EMPTY"
	checkNot   checkKind = "-NOT"
	checkDAG   checkKind = "-DAG"
	checkLabel checkKind = "-LABEL"
)

type directive struct {
	kind    checkKind
	count   int // matches required in a row
	pattern pattern
	place   string // file:line
	source  string
}

func (d directive) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s\n  %s", d.place, d.source, fmt.Sprintf(format, args...))
}

// A step is an ordered directive and the DAG and NOT directives before it. The
// last step has a count of zero and stands for the end of the input.
type step struct {
	directive
	before []directive
}

func parseSteps(name, text string, opts Options) ([]step, error) {
	directives, err := parseDirectives(name, text, opts.Prefixes)
	if err != nil {
		return nil, err
	}
	var implicit []directive
	for _, source := range opts.ImplicitNot {
		d := directive{kind: checkNot, place: name, source: "--implicit-check-not=" + source}
		if d.pattern, err = parsePattern(opts.canonical(source), 0); err != nil {
			return nil, d.errorf("%v", err)
		}
		implicit = append(implicit, d)
	}
	var steps []step
	before := slices.Clone(implicit)
	for _, d := range directives {
		switch d.kind {
		case checkNot, checkDAG:
			before = append(before, d)
			continue
		case checkNext, checkSame, checkEmpty:
			if len(steps) == 0 {
				return nil, d.errorf("there is no earlier match for this to follow")
			}
		}
		steps, before = append(steps, step{d, before}), slices.Clone(implicit)
	}
	return append(steps, step{before: before}), nil
}

func parseDirectives(name, text string, prefixes []string) ([]directive, error) {
	if len(prefixes) == 0 {
		prefixes = []string{"CHECK"}
	}
	quoted := make([]string, len(prefixes))
	for i, prefix := range prefixes {
		quoted[i] = regexp.QuoteMeta(prefix)
	}
	const suffix = `-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-[^:{ ]*)`
	head, err := regexp.Compile(`(?:^|[^\w-])(?:COM|RUN|(` + strings.Join(quoted, "|") + `)((?:` + suffix + `)*)(\{ ?LITERAL ?\})?):`)
	if err != nil {
		return nil, fmt.Errorf("%s: bad check prefix: %w", name, err)
	}
	var directives []directive
	unused := slices.Clone(prefixes)
	for i, line := range strings.Split(text, "\n") {
		at := head.FindStringSubmatchIndex(line)
		if at == nil || at[2] < 0 {
			continue
		}
		unused = slices.DeleteFunc(unused, func(prefix string) bool { return prefix == line[at[2]:at[3]] })
		d := directive{place: fmt.Sprintf("%s:%d", name, i+1), source: line[at[2]:]}
		if err := d.parse(line[at[4]:at[5]], strings.Trim(line[at[1]:], " \t"), at[6] >= 0, i+1); err != nil {
			return nil, d.errorf("%v", err)
		}
		directives = append(directives, d)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("%s: no %s: line found", name, unused[0])
	}
	return directives, nil
}

func (d *directive) parse(suffix, body string, isLiteral bool, line int) (err error) {
	d.kind, d.count = checkKind(suffix), 1
	if digits, ok := strings.CutPrefix(suffix, "-COUNT-"); ok {
		d.kind = checkPlain
		if d.count, err = strconv.Atoi(digits); err != nil || d.count < 1 {
			return fmt.Errorf("the count must be a positive number")
		}
	}
	switch {
	case strings.Count(string(d.kind), "-") > 1:
		return fmt.Errorf("a directive takes one suffix")
	case d.kind == checkEmpty && body != "":
		return fmt.Errorf("this directive takes no pattern")
	case d.kind == checkEmpty:
		return nil
	case body == "":
		return fmt.Errorf("the pattern is empty")
	case isLiteral:
		d.pattern = pattern{{kind: fixedText, text: body}}
		return nil
	}
	if d.pattern, err = parsePattern(body, line); err != nil {
		return err
	}
	if d.kind == checkLabel && slices.ContainsFunc(d.pattern, func(p piece) bool { return p.name != "" }) {
		return fmt.Errorf("a label cannot define or use a variable")
	}
	return nil
}
