package host

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/host/process"
	"github.com/outpass-dev/outpass/sdk/asm"
)

// runCommand pipes the module, as text with its locations, through a program.
func (m *Module) runCommand(step *pipeline.Step, o *Observer) error {
	start, name := time.Now(), step.Command[0]
	var text bytes.Buffer
	if err := m.Print(&text, asm.PrintOptions{DebugInfo: true}); err != nil {
		return err
	}
	subject := fmt.Sprintf("the command '%s'", name)
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be started: %w", subject, err)
	}
	spec := m.host.spec(path, filepath.Base(name) == name)
	spec.Args = step.Command[1:]
	output, err := m.host.runCommand(spec, text.Bytes())
	if err != nil {
		return brokeDown(subject, &spec, err)
	}
	if len(bytes.TrimSpace(output)) == 0 { // which would be read as an empty module
		return fmt.Errorf("%s printed nothing; it must write the module to its standard output", subject)
	}
	m.maker = subject
	result, err := m.host.Parse(string(output), asm.ParseOptions{Name: "<output of " + filepath.Base(name) + ">"})
	if err != nil {
		return m.blame(err)
	}
	m.body, m.root, m.ops, m.verified = result.body, result.root, nil, false
	if o.Timed != nil {
		o.Timed(step, time.Since(start))
	}
	return nil
}

func (h *Host) runCommand(spec process.Spec, input []byte) ([]byte, error) {
	command := process.NewCommand(spec)
	h.mu.Lock()
	if h.commands[command] = true; h.closed {
		command.Stop()
	}
	h.mu.Unlock()
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.commands, command)
	}()
	return command.Run(input)
}
