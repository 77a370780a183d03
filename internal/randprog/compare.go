package randprog

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/outpass-dev/outpass/internal/testenv/mlirrunner"
)

// Runner is a way to run a module: commands, of which the first reads the text and each other what the last wrote.
type Runner struct {
	Name     string
	Commands [][]string
}

// cleanUp holds the passes that must not change what a program prints.
const cleanUp = "--pass-pipeline=builtin.module(inline,canonicalize,cse,loop-invariant-code-motion,fold-memref-alias-ops,canonicalize)"

// Backend runs modules with an outpass binary, as they are or after canonicalize and its like.
func Backend(outpass, name string, simplified bool) Runner {
	run := []string{outpass, "run", "--backend", name, "-"}
	if simplified {
		return Runner{name + " after canonicalize", [][]string{{outpass, "opt", cleanUp, "-"}, run}}
	}
	return Runner{name, [][]string{run}}
}

// MLIR runs modules of [Program.HostOnly] programs with the mlir-opt and mlir-runner in a folder.
func MLIR(bin string) (Runner, error) {
	runner := filepath.Join(bin, "mlir-runner")
	flags, err := mlirrunner.Flags(runner)
	return Runner{"mlir-runner", [][]string{
		{filepath.Join(bin, "mlir-opt"), "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf",
			"--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"},
		append([]string{runner}, flags...),
	}}, err
}

// run returns what each program printed.
func (r Runner) run(module string) ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	text := []byte(module)
	for _, words := range r.Commands {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, words[0], words[1:]...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(text), &stderr
		var err error
		if text, err = cmd.Output(); err != nil {
			first, _, _ := strings.Cut(stderr.String(), "\n")
			return nil, fmt.Errorf("%w: %.400s", err, first)
		}
	}
	return strings.Split(string(text), separator+"\n")[1:], nil
}

// Fault is a program that a runner fails on, or runs differently from the first runner.
type Fault struct {
	Program Program
	// Runner is the position of that runner.
	Runner  int
	Failed  bool
	Message string
}

// Compare runs some programs, as one module, in several ways. It returns at most one fault for each, in their order.
func Compare(runners []Runner, programs ...Program) (faults []Fault) {
	module, found := Module(programs...), make([]Fault, len(programs))
	var want []string
	for at, r := range runners {
		got, err := r.run(module)
		if err == nil && len(got) != len(programs) {
			err = fmt.Errorf("ran %d programs of %d", len(got), len(programs))
		}
		switch half := len(programs) / 2; {
		case err != nil && half > 0:
			return append(Compare(runners, programs[:half]...), Compare(runners, programs[half:]...)...)
		case err != nil && found[0].Message == "":
			return []Fault{{programs[0], at, true, fmt.Sprintf("%s: %v", r.Name, err)}}
		case err != nil:
			return found
		case at == 0:
			want = got
		}
		for i, p := range programs {
			if difference := differ(got[i], want[i]); difference != "" && found[i].Message == "" {
				found[i] = Fault{p, at, false, fmt.Sprintf("%s %s on %s", r.Name, difference, runners[0].Name)}
			}
		}
	}
	return slices.DeleteFunc(found, func(f Fault) bool { return f.Message == "" })
}

// noise includes the header of a memref, which shows its address and layout. Passes may change those.
var noise = regexp.MustCompile(`Unranked Memref.*data = |[\[\], ]+`)

// differ describes the first difference between two outputs, or returns "".
func differ(got, want string) string {
	words := func(line string) []string {
		return strings.Fields(strings.ReplaceAll(noise.ReplaceAllString(line, " "), "-nan", "nan"))
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for line := range min(len(gotLines), len(wantLines)) {
		if gotLines[line] == wantLines[line] {
			continue
		}
		x, y := words(gotLines[line]), words(wantLines[line])
		if len(x) != len(y) {
			return fmt.Sprintf("prints %.800q as line %d, against %.80q", gotLines[line], line+1, wantLines[line])
		}
		for i := range y {
			if x[i] != y[i] && !(line >= 2 && wantLines[line-2] == approximate && isClose(x[i], y[i])) {
				return fmt.Sprintf("prints %s as word %d of line %d, against %s", x[i], i+1, line+1, y[i])
			}
		}
	}
	if len(gotLines) != len(wantLines) {
		return fmt.Sprintf("prints %d lines, against %d", len(gotLines), len(wantLines))
	}
	return ""
}

// isClose allows a few units in the last place of an f16.
func isClose(got, want string) bool {
	x, err := strconv.ParseFloat(got, 64)
	y, _ := strconv.ParseFloat(want, 64)
	return err == nil && math.Abs(x-y) <= 1e-4+4e-3*min(math.Abs(x), math.Abs(y))
}
