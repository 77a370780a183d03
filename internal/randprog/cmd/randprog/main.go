// Randprog runs random programs on several backends, and reports those on which they disagree.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/outpass-dev/outpass/internal/randprog"
)

func main() {
	log.SetFlags(0)
	outpass := pflag.String("outpass", "bin/outpass", "the `BINARY` to test")
	names := pflag.StringSlice("runners", []string{"reference", "reference+", "vulkan", "vulkan+"}, "the backends to compare with the first; a + runs canonicalize and its like beforehand")
	mlir := pflag.String("mlir", "", "make programs for the host alone, and also run them with the mlir-runner in a `FOLDER`")
	formulas := pflag.Bool("formulas", false, "make kernels of many short expressions, in place of whole programs")
	first := pflag.Uint64("seed", 0, "the first seed")
	count := pflag.Uint64("count", 100, "the number of programs")
	batch := pflag.Uint64("batch", 20, "the number of programs in a module")
	jobs := pflag.Int("jobs", runtime.NumCPU(), "the number of modules to run at once")
	limit := pflag.Duration("time", 24*time.Hour, "start no module, and stop shrinking, after this long")
	reduce := pflag.String("reduce", "", "shrink each faulty program, and write it to a `FOLDER`")
	show := pflag.Bool("print", false, "print the program of the first seed, and run nothing")
	pflag.Parse()

	program := func(seed uint64) randprog.Program {
		return randprog.Program{Seed: seed, HostOnly: *mlir != "", Formulas: *formulas}
	}
	if *show {
		fmt.Print(randprog.Module(program(*first)))
		return
	}
	var runners []randprog.Runner
	for _, name := range *names {
		name, simplified := strings.CutSuffix(name, "+")
		runners = append(runners, randprog.Backend(*outpass, name, simplified))
	}
	if *mlir != "" {
		runner, err := randprog.MLIR(*mlir)
		if err != nil {
			log.Fatal(err)
		}
		runners = append(runners, runner)
	}
	var group errgroup.Group
	var compared, faulty atomic.Int64
	group.SetLimit(max(*jobs, 1))
	deadline := time.Now().Add(*limit)
	for seed, end := *first, *first+*count; seed < end && time.Now().Before(deadline); {
		var programs []randprog.Program
		for stop := min(seed+max(*batch, 1), end); seed < stop; seed++ {
			programs = append(programs, program(seed))
		}
		group.Go(func() error {
			faults := randprog.Compare(runners, programs...)
			compared.Add(int64(len(programs)))
			faulty.Add(int64(len(faults)))
			return report(runners, faults, *reduce, deadline)
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d of %d programs agree\n", compared.Load()-faulty.Load(), compared.Load())
	if faulty.Load() > 0 {
		os.Exit(1)
	}
}

func report(runners []randprog.Runner, faults []randprog.Fault, folder string, deadline time.Time) error {
	for _, fault := range faults {
		if folder != "" {
			fault = randprog.Reduce(runners, fault, deadline)
			text := "// " + fault.Message + "\n" + randprog.Module(fault.Program)
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.mlir", fault.Program.Seed)), []byte(text), 0o666); err != nil {
				return err
			}
		}
		fmt.Printf("seed %d: %s\n", fault.Program.Seed, fault.Message)
	}
	return nil
}
