// Package report writes a compile as one self-contained HTML page.
package report

import (
	"io"
	"time"
)

// Page is the story of one input.
type Page struct {
	Title  string
	Stages []Stage
}

// Stage is the input, or a step with the IR that it left.
type Stage struct {
	Name, Options, Process string
	IsInput, Failed        bool
	Took                   time.Duration
	Ops                    int
	Text                   string
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error { return nil }
