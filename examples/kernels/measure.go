package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass"
	"github.com/outpass-dev/outpass/plugins/vulkan"
)

// steady returns the median of the second half of the rounds. The first half warms the card.
func steady(seconds []float64) float64 {
	warm := slices.Sorted(slices.Values(seconds[len(seconds)/2:]))
	return warm[len(warm)/2]
}

// timer calls a program's function in rounds. The arguments stay on the device, and rtclock waits for it.
const timer = `
func.func private @rtclock() -> f64
func.func @time(%calls: index, %seconds: memref<?xf64>, PARAMETERS) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = memref.dim %seconds, %c0 : memref<?xf64>
  scf.for %round = %c0 to %rounds step %c1 {
    %start = func.call @rtclock() : () -> f64
    scf.for %call = %c0 to %calls step %c1 {
      func.call @NAME(VALUES) : (TYPES) -> ()
    }
    %end = func.call @rtclock() : () -> f64
    %elapsed = arith.subf %end, %start : f64
    memref.store %elapsed, %seconds[%round] : memref<?xf64>
  }
  return
}`

// withTimer adds the timer to a program.
func withTimer(name, text string) (string, error) {
	header := regexp.MustCompile(`func\.func @` + name + `\(([^)]*)\)`).FindStringSubmatch(text)
	if header == nil {
		return "", fmt.Errorf("the program has no function @%s", name)
	}
	values := regexp.MustCompile(`%\w+`).FindAllString(header[1], -1)
	types := regexp.MustCompile(`%\w+\s*:`).ReplaceAllString(header[1], "")
	return text + strings.NewReplacer("NAME", name, "PARAMETERS", header[1], "VALUES", strings.Join(values, ", "), "TYPES", types).Replace(timer), nil
}

type measurement struct {
	device    string
	deviation float64
	// seconds holds the time of each round.
	seconds []float64
}

// measure checks a program's result, and then times it.
func (b benchmark) measure(file, text string, p problem, options vulkan.Options) (m measurement, err error) {
	if text, err = withTimer(b.Name, text); err != nil {
		return m, err
	}
	program, err := outpass.Compile(file, text, options)
	if err != nil {
		return m, err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	p.reset()
	if _, err := program.Call(b.Name, p.args...); err != nil {
		return m, err
	}
	if m.deviation = p.deviation(); !(m.deviation <= b.tolerance) {
		return m, fmt.Errorf("the result is off by %.1e, and %.0e is allowed", m.deviation, b.tolerance)
	}
	m.device, m.seconds = program.Profile().Device, make([]float64, b.Rounds)
	_, err = program.Call("time", append([]vulkan.Array{vulkan.Scalar(int64(b.Calls)), vulkan.Slice(m.seconds)}, p.args...)...)
	return m, err
}

//go:embed peer.py
var peerScript string

// peerTimes is what peer.py prints.
type peerTimes struct {
	Setup string
	// Seconds holds the time of each round, by benchmark.
	Seconds map[string][]float64
}

func timePyTorch(python string, all []benchmark) (times peerTimes, err error) {
	request, err := json.Marshal(all)
	if err != nil {
		return times, err
	}
	cmd := exec.Command(python, "-c", peerScript, string(request))
	cmd.Stderr = os.Stderr
	reply, err := cmd.Output()
	if err != nil {
		return times, err
	}
	return times, json.Unmarshal(reply, &times)
}
