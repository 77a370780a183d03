// Bench times every interface of outpass beside MLIR 22, as whole processes, and prints a Markdown table.
// Run it from the root of the module, with `make bench`.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/outpass-dev/outpass/internal/testenv/mlirrunner"
)

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.outpass, "outpass", "bin/outpass", "the `program` to time")
	flag.StringVar(&b.llvm, "llvm", "/usr/lib/llvm-22/bin", "the `folder` of MLIR's tools")
	flag.BoolVar(&b.alone, "alone", false, "leave out MLIR's side")
	flag.DurationVar(&b.budget, "time", 2*time.Second, "how long to repeat each measurement for")
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the inputs")
	only := flag.String("only", "", "time only the jobs whose names match a `regexp`")
	calls := flag.Int("call", 0, "only call a program so often through the Go API, as one job does")
	flag.Parse()
	if *calls > 0 {
		if err := callRepeatedly(flag.Arg(0), *calls); err != nil {
			log.Fatal(err)
		}
		return
	}
	filter, err := regexp.Compile(*only)
	if err == nil {
		err = b.run(filter)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	outpass, llvm, dir string
	runnerFlags        []string
	alone              bool
	budget             time.Duration
	seed               uint64
}

func (b *bench) run(filter *regexp.Regexp) (err error) {
	if b.outpass, err = filepath.Abs(b.outpass); err != nil {
		return err
	}
	if b.runnerFlags, err = mlirrunner.Flags(filepath.Join(b.llvm, "mlir-runner")); err != nil && !b.alone {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "outpass-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	fmt.Println("| Job | Size | ms | MLIR ms | Ratio | MB | MLIR MB | Time, memory for 10x input |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, j := range jobs() {
		if filter.MatchString(j.name) {
			if err := b.time(j); err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
		}
	}
	return nil
}

// time prints a row for each of a job's sizes.
func (b *bench) time(j job) error {
	var last cost
	for i, size := range j.sizes {
		if err := b.prepare(j, size); err != nil {
			return err
		}
		commands, trouble := [][]string{b.command(j.ours, size)}, ""
		if j.peer != "" && !b.alone {
			peer := b.command(j.peer, size)
			if trouble = peerTrouble(peer, b.dir); trouble == "" {
				commands = append(commands, peer)
			}
		}
		costs, err := measure(commands, b.dir, b.budget)
		if err != nil {
			return err
		}
		ours, peer, growth := costs[0], trouble+" | | "+costs[0].megabytes()+" | ", ""
		if len(costs) > 1 {
			peer = fmt.Sprintf("%s | %.1f | %s | %s", costs[1].milliseconds(), costs[1].time.Seconds()/ours.time.Seconds(),
				ours.megabytes(), costs[1].megabytes())
		}
		if i > 0 && size == 10*j.sizes[i-1] {
			growth = fmt.Sprintf("%.1f, %.1f", ours.time.Seconds()/last.time.Seconds(), float64(ours.memory)/float64(last.memory))
		}
		fmt.Printf("| %s | %d | %s | %s | %s |\n", j.name, size, ours.milliseconds(), peer, growth)
		last = ours
	}
	return nil
}

// prepare writes a job's input, as the file "in".
func (b *bench) prepare(j job, size int) error {
	if err := os.WriteFile(filepath.Join(b.dir, "in"), generate(j.input, size, b.seed), 0o600); err != nil {
		return err
	}
	for _, step := range j.before {
		if _, err := runOnce(context.Background(), b.command(step, size), b.dir, false); err != nil {
			return err
		}
	}
	return nil
}

// command splits a line of a job, and finds its program.
func (b *bench) command(line string, size int) []string {
	root, _ := os.Getwd()
	self, _ := os.Executable()
	variables := strings.NewReplacer("$ROOT", root, "$DIR", b.dir, "$SELF", self, "$SIZE", fmt.Sprint(size))
	args := strings.Fields(line)
	for i := range args {
		args[i] = variables.Replace(args[i])
	}
	switch {
	case args[0] == "outpass":
		args[0] = b.outpass
	case args[0] == "mlir-runner":
		args[0] = filepath.Join(b.llvm, args[0])
		args = append(args, b.runnerFlags...)
	case strings.HasPrefix(args[0], "mlir-"):
		args[0] = filepath.Join(b.llvm, args[0])
	}
	return args
}
