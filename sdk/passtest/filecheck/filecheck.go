// Package filecheck matches text against CHECK lines in the language of LLVM's
// FileCheck, with no LLVM installed.
//
// It has the directives CHECK, CHECK-NEXT, -SAME, -EMPTY, -NOT, -DAG, -LABEL
// and -COUNT-n, the {LITERAL} modifier and COM comments. A pattern may hold
// {{regex}}, [[NAME:regex]], [[NAME]], [[$GLOBAL]] and [[@LINE+n]]. Numeric
// blocks, [[#...]], are refused.
package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Options are the counterparts of FileCheck's flags.
type Options struct {
	// Prefixes introduce directives (--check-prefixes). The default is CHECK.
	Prefixes []string
	// ImplicitNot patterns may occur only inside matches (--implicit-check-not).
	ImplicitNot []string
	// ScopeVariables makes a label forget variables whose names do not start
	// with $ (--enable-var-scope).
	ScopeVariables bool
	// StrictWhitespace tells runs of spaces and tabs apart (--strict-whitespace).
	StrictWhitespace bool
	// AllowEmpty accepts an empty input (--allow-empty).
	AllowEmpty bool
}

// Match checks input against the directives in checks, the text of the file
// called name. The error shows the first failure after each label, with the
// input around it.
func Match(name, checks, input string, opts Options) error {
	steps, err := parseSteps(name, opts.canonical(checks), opts)
	if err != nil {
		return err
	}
	if input == "" && !opts.AllowEmpty {
		return fmt.Errorf("%s: the input to check is empty", name)
	}
	m := matcher{input: opts.canonical(input), vars: map[string]string{}}
	var failures []error
	for from := 0; len(steps) > 0; {
		count, region := len(steps), span{from, len(m.input)}
		if i := slices.IndexFunc(steps, func(s step) bool { return s.kind == checkLabel }); i >= 0 {
			label, err := m.expect(steps[i].directive, region)
			if err != nil {
				return errors.Join(append(failures, err)...)
			}
			count, region.end = i+1, label.end
		}
		if opts.ScopeVariables {
			maps.DeleteFunc(m.vars, func(name, _ string) bool { return name[0] != '$' })
		}
		failures = append(failures, m.run(steps[:count], region))
		steps, from = steps[count:], region.end
	}
	return errors.Join(failures...)
}

func (o Options) canonical(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if o.StrictWhitespace {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\t' {
			out = append(out, c)
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	return string(out)
}

// A span is a half-open range of bytes.
type span struct{ start, end int }

type matcher struct {
	input string
	vars  map[string]string
}

func (m *matcher) run(steps []step, region span) error {
	for _, s := range steps {
		end, err := m.step(s, region)
		if err != nil {
			return err
		}
		region.start = end
	}
	return nil
}

// step matches s in region and returns where the next step starts.
func (m *matcher) step(s step, region span) (int, error) {
	forbidden, from, err := m.unordered(s.before, region)
	if err != nil {
		return 0, err
	}
	found := span{region.end, region.end}
	for i, at := 0, from; i < s.count; i++ {
		match, err := m.expect(s.directive, span{at, region.end})
		if err != nil {
			return 0, err
		}
		if i == 0 {
			found.start = match.start
		}
		at, found.end = match.end, match.end
		if match.start == match.end {
			break // An empty match repeats any number of times.
		}
	}
	switch lines := strings.Count(m.input[from:found.start], "\n"); {
	case s.kind == checkSame && lines != 0, (s.kind == checkNext || s.kind == checkEmpty) && lines != 1:
		return 0, m.failure(s.directive, from, fmt.Sprintf("the first match is %d line(s) after the previous one, which ends here", lines))
	}
	return found.end, m.forbid(forbidden, span{from, found.start})
}

// unordered matches groups of DAG directives and the NOT directives between
// them. It returns the trailing NOT directives and the end of the last group.
func (m *matcher) unordered(directives []directive, region span) (forbidden []directive, end int, err error) {
	var taken []span
	for i, d := range directives {
		if d.kind == checkNot {
			forbidden = append(forbidden, d)
			continue
		}
		if taken, err = m.claim(d, region, taken); err != nil {
			return nil, 0, err
		}
		if i+1 < len(directives) && directives[i+1].kind == checkDAG {
			continue
		}
		if err := m.forbid(forbidden, span{region.start, taken[0].start}); err != nil {
			return nil, 0, err
		}
		region.start, forbidden, taken = taken[len(taken)-1].end, nil, nil
	}
	return forbidden, region.start, nil
}

// claim adds to the sorted spans the first match of d that overlaps none.
func (m *matcher) claim(d directive, region span, taken []span) ([]span, error) {
	for i := 0; ; i++ {
		match, err := m.expect(d, region)
		if err != nil {
			return nil, err
		}
		for i < len(taken) && taken[i].end <= match.start {
			i++
		}
		if i == len(taken) || match.end <= taken[i].start {
			return slices.Insert(taken, i, match), nil
		}
		region.start = taken[i].end
	}
}

func (m *matcher) expect(d directive, region span) (span, error) {
	match, ok, err := m.find(d, region)
	if err == nil && !ok {
		err = m.failure(d, region.start, "no match from here on")
	}
	return match, err
}

func (m *matcher) forbid(directives []directive, region span) error {
	for _, d := range directives {
		match, ok, err := m.find(d, region)
		if err != nil {
			return err
		}
		if ok {
			return m.failure(d, match.start, "forbidden text is here")
		}
	}
	return nil
}

func (m *matcher) find(d directive, region span) (span, bool, error) {
	text := m.input[region.start:region.end]
	if d.kind == checkEmpty {
		at := strings.Index(text+"\n", "\n\n") + 1
		return span{region.start + at, region.start + at}, at > 0, nil
	}
	bound, err := d.pattern.bind(m.vars)
	if err != nil {
		return span{}, false, d.errorf("%v", err)
	}
	match, err := bound.find(text)
	if err != nil {
		return span{}, false, d.errorf("%v", err)
	}
	if match == nil {
		return span{}, false, nil
	}
	maps.Copy(m.vars, match.captured)
	return span{region.start + match.start, region.start + match.end}, true, nil
}

// failure describes why d failed and shows the input around an offset.
func (m *matcher) failure(d directive, offset int, reason string) error {
	const linesBefore, linesAfter, maxWidth = 2, 12, 400
	var b strings.Builder
	for _, p := range d.pattern {
		if p.kind == variableUse {
			fmt.Fprintf(&b, "\n  with %s = %q", p.name, m.vars[p.name])
		}
	}
	lines := strings.Split(m.input, "\n")
	line := strings.Count(m.input[:offset], "\n")
	column := offset - strings.LastIndexByte(m.input[:offset], '\n') - 1
	for i := max(0, line-linesBefore); i < min(len(lines), line+linesAfter); i++ {
		fmt.Fprintf(&b, "\n%6d | %.*s", i+1, maxWidth, lines[i])
		if i == line {
			fmt.Fprintf(&b, "\n       | %*s^ %s", min(column, maxWidth), "", reason)
		}
	}
	return d.errorf("failed%s", b.String())
}
