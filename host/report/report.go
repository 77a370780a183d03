// Package report writes a compile as one self-contained HTML page.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/diff"
)

// Page is the story of one input.
type Page struct {
	Title  string
	Stages []Stage
}

// Stage is the input, or a step with the IR that it left. A step that failed left the IR that it was given.
type Stage struct {
	Name, Options, Process string
	IsInput, Failed        bool
	Took                   time.Duration
	Ops                    int
	Text                   string
}

//go:embed page.html
var pageTemplate string

// section is a stage as the template shows it.
type section struct {
	*Stage
	Time           string
	Share          int64 // of the longest time, in percent
	Added, Removed int
	Runs           []run
}

// A run is lines that changed alike: "same", "added" or "removed". Those far from any change are folded.
type run struct {
	Change, Text string
	Folded       int
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	sections, longest := make([]section, len(p.Stages)), time.Duration(1)
	for _, stage := range p.Stages {
		longest = max(longest, stage.Took)
	}
	for i := range p.Stages {
		stage := &p.Stages[i]
		s := section{Stage: stage, Time: fmt.Sprintf("%.2f ms", stage.Took.Seconds()*1000), Share: int64(100 * stage.Took / longest)}
		if stage.IsInput || i == 0 {
			s.Runs = []run{{Change: "same", Text: stage.Text}}
		} else if before := p.Stages[i-1].Text; before != stage.Text {
			s.compare(before, stage.Text)
		}
		sections[i] = s
	}
	return template.Must(template.New("page").Parse(pageTemplate)).Execute(w, struct {
		Title    string
		Sections []section
	}{p.Title, sections})
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// compare reads a unified diff, and folds the lines between its hunks.
func (s *section) compare(before, after string) {
	const headerLines = 3
	changes := map[byte]string{' ': "same", '+': "added", '-': "removed"}
	all, shown := lines(after), 0
	foldUpTo := func(line int) {
		if line > shown {
			s.Runs = append(s.Runs, run{"same", strings.Join(all[shown:line], "\n"), line - shown})
		}
		shown = max(shown, line)
	}
	for rest := lines(string(diff.Diff("", []byte(before), "", []byte(after))))[headerLines:]; len(rest) > 0; {
		mark := rest[0][0]
		var texts []string
		for ; len(rest) > 0 && rest[0][0] == mark; rest = rest[1:] {
			texts = append(texts, rest[0][1:])
		}
		switch mark {
		case '@':
			var from, count, to int
			_, _ = fmt.Sscanf(texts[0], "@ -%d,%d +%d", &from, &count, &to) // diff has just written it
			foldUpTo(to - 1)
			continue
		case '-':
			s.Removed += len(texts)
		case '+':
			s.Added += len(texts)
			fallthrough
		case ' ':
			shown += len(texts)
		}
		s.Runs = append(s.Runs, run{Change: changes[mark], Text: strings.Join(texts, "\n")})
	}
	foldUpTo(len(all))
}
