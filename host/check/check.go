// Package check finds the first pass that changes what a program computes. docs/checking.md describes it.
package check

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Reference is the backend that says what a program means.
const Reference = "reference"

// Options configure [Run].
type Options struct {
	// Steps are judged. IR that the reference backend cannot run goes through the rest of
	// them, then through Finish, and runs on Backend.
	Steps, Finish []pipeline.Step
	Backend       string
	// Request is for every run, and must have a Probe.
	Request backend.Request
	// Two floats agree if they differ by at most Tolerance times the greatest of 1 and their magnitudes.
	Tolerance float64
	// Timeout limits each run but the first. 0 derives it from the time of the first.
	Timeout  time.Duration
	Observer host.Observer
}

// Verdict is what is known of a step.
type Verdict int

// The verdicts.
const (
	// Same is a result that agrees with that of the input.
	Same Verdict = iota
	// Unchanged is the verdict on a step that left IR alone which was found to be the same.
	Unchanged
	Differs
	NotJudged
)

// Stage is the program after a step.
type Stage struct {
	Step    *pipeline.Step
	Verdict Verdict
	// Backend ran it, after the steps in Finished.
	Backend  string
	Finished []pipeline.Step
	// Reason tells what differs, or why the stage was not judged.
	Reason error
	// Inseparable says that the difference may as well be due to Finished or to Backend.
	Inseparable bool
	// Before and After are the IR around the step.
	Before, After *host.Module
}

type checker struct {
	Options
	host *host.Host
	want string
	// known holds how each compiled program has fared on the backend.
	known map[[sha256.Size]byte]error
}

// Run judges each step in turn, and stops after the first that differs. It fails if a
// step does, or if the input gives no result to compare with.
func Run(h *host.Host, m *host.Module, options Options, judged func(Stage)) error {
	c := &checker{Options: options, host: h, known: map[[sha256.Size]byte]error{}}
	if err := c.learn(m); err != nil {
		return err
	}
	previous := Stage{Backend: Reference}
	for i := range c.Steps {
		before := m.Clone()
		if err := m.Run(c.Steps[i:i+1], c.Observer); err != nil {
			return errors.Join(err, &ir.Diagnostic{Severity: ir.Note, Message: fmt.Sprintf("pass %d, '%s', failed, so it and the rest were not judged", i+1, c.Steps[i].Name())})
		}
		if err := m.Verify(); err != nil {
			return err
		}
		s := Stage{Step: &c.Steps[i], Before: before, After: m.Clone()}
		if previous.Verdict != NotJudged && s.Before.Digest() == s.After.Digest() {
			s.Verdict = Unchanged
		} else {
			c.judge(&s, c.Steps[i+1:])
		}
		if judged(s); s.Verdict == Differs {
			break
		}
		previous = s
	}
	return nil
}

// learn runs the input. If random integers make it undefined, it tries tame ones.
func (c *checker) learn(m *host.Module) error {
	const leastTimeout, allowedSlowdown = 30 * time.Second, 20
	start := time.Now()
	want, err := c.execute(Reference, m, 0)
	if err != nil && !errors.Is(err, backend.ErrUnavailable) && !c.Request.Probe.Tame {
		probe := *c.Request.Probe
		probe.Tame, c.Request.Probe = true, &probe
		return c.learn(m)
	}
	if err != nil {
		return errors.Join(err, &ir.Diagnostic{Severity: ir.Note, Message: "the input itself fails on the reference backend, so no pass was judged"})
	}
	if c.want = want; want == "" {
		return errors.New("the program prints nothing, returns nothing and takes no memref, so there is no result to compare")
	}
	if c.Timeout == 0 {
		c.Timeout = leastTimeout + allowedSlowdown*time.Since(start)
	}
	return nil
}

func (c *checker) judge(s *Stage, rest []pipeline.Step) {
	if loweredCopy(s.After) != nil {
		c.judgeFinished(s, rest)
		return
	}
	s.Backend, s.Reason = Reference, c.compare(Reference, s.After)
	if errors.Is(s.Reason, backend.ErrUnavailable) {
		c.judgeFinished(s, rest)
	} else if s.Reason != nil {
		s.Verdict = Differs
	}
}

// loweredCopy finds a module of another dialect, such as the spirv.module that a conversion leaves beside a kernel.
// To interpret the kernel, or to compile it afresh, would say nothing about that.
func loweredCopy(m *host.Module) error {
	root, err := m.Op()
	if err != nil {
		return err
	}
	for op := range root.Walk() {
		if op.Has(ir.SymbolTable) && !op.Is(builtin.Module) && !op.Is("gpu.module") {
			return fmt.Errorf("the passes leave a '%s' that nothing runs", op.Name())
		}
	}
	return nil
}

// judgeFinished leaves out later steps of third parties if it can, so that their faults do not count against this one.
func (c *checker) judgeFinished(s *Stage, rest []pipeline.Step) {
	steps := slices.DeleteFunc(slices.Clone(rest), c.isForeign)
	ran, err := c.finish(s.After, steps)
	if !ran && len(rest) > len(steps) {
		steps = rest
		ran, err = c.finish(s.After, steps)
	}
	s.Backend, s.Finished = c.Backend, slices.Concat(steps, c.Finish)
	switch s.Reason = err; {
	case !ran:
		s.Verdict = NotJudged
	case err != nil:
		_, without := c.finish(s.Before, steps)
		s.Verdict, s.Inseparable = Differs, without != nil
	}
}

func (c *checker) isForeign(s pipeline.Step) bool {
	return s.Command != nil || s.Pass != nil && !c.host.StepOwner(s.Pass.Name).IsBundled() || slices.ContainsFunc(s.Try, c.isForeign)
}

// finish compiles a copy of a module and compares its result. If it did not come to run, the error says why.
func (c *checker) finish(m *host.Module, steps []pipeline.Step) (ran bool, err error) {
	m = m.Clone()
	if err = m.Run(steps, host.Observer{}); err == nil {
		err = loweredCopy(m)
	}
	if err == nil {
		err = m.Run(c.Finish, host.Observer{})
	}
	if err != nil {
		return false, err
	}
	key := m.Digest()
	err, seen := c.known[key]
	if !seen {
		err = c.compare(c.Backend, m)
		c.known[key] = err
	}
	return !errors.Is(err, backend.ErrUnavailable), err
}

// compare returns nil if a module has the result of the input.
func (c *checker) compare(name string, m *host.Module) error {
	got, err := c.execute(name, m, c.Timeout)
	if err != nil {
		return err
	}
	if difference := firstDifference(c.want, got, c.Tolerance); difference != "" {
		return errors.New(difference)
	}
	return nil
}

func (c *checker) execute(name string, m *host.Module, timeout time.Duration) (string, error) {
	b, err := c.host.Backend(name)
	if err != nil {
		return "", err
	}
	defer b.Stop()
	out := &limited{room: maxOutput}
	done := make(chan error, 1)
	m, request := m.Clone(), c.Request
	go func() { done <- b.RunTo(out, io.Discard, m, request) }()
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	select {
	case err := <-done:
		return out.text.String(), err
	case <-expired:
		return "", fmt.Errorf("the program does not end within %v", timeout.Round(time.Millisecond))
	}
}

const maxOutput = 256 << 20

// limited keeps a program that prints without end from filling the memory.
type limited struct {
	text bytes.Buffer
	room int
}

func (l *limited) Write(text []byte) (int, error) {
	if l.room -= len(text); l.room < 0 {
		return 0, fmt.Errorf("the program prints more than %d MiB", maxOutput>>20)
	}
	return l.text.Write(text)
}
