package process

import (
	"bytes"
)

// Command is a program that turns its standard input into its standard output.
type Command struct{ child *child }

// NewCommand returns a command that is ready to run once.
func NewCommand(spec Spec) *Command { return &Command{newChild(spec)} }

// Run returns what the program writes for an input. If it started, the error is a *[Failure].
func (c *Command) Run(input []byte) ([]byte, error) {
	var result bytes.Buffer
	c.child.stdout.forward(&result)
	if err := c.child.start(nil, "", bytes.NewReader(input)); err != nil {
		return nil, err
	}
	done := c.child.limitTime()
	<-c.child.exited
	done()
	c.child.awaitOutput()
	c.child.stdout.forward(nil)
	if !c.child.cmd.ProcessState.Success() || c.child.stdout.stopped() != "" {
		return nil, c.child.explain("")
	}
	return result.Bytes(), nil
}

// Stop kills the program, without waiting.
func (c *Command) Stop() { c.child.kill("was stopped") }
