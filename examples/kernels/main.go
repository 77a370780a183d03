// Kernels checks the programs of this folder against a float64 reference, and times them
// beside PyTorch on the same GPU. docs/gpu-performance.md gives the method and the figures.
//
//	go run ./examples/kernels [--device NAME] [--python PATH] [FILE...]
//
// A FILE stands in for the program that its name starts with, as softmax.mine.mlir does for softmax.mlir.
package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/plugins/vulkan"
)

//go:embed *.mlir
var programs embed.FS

func main() {
	log.SetFlags(0)
	device := pflag.String("device", "", "the Vulkan device, by index or part of its name; CUDA_VISIBLE_DEVICES picks PyTorch's")
	python := pflag.String("python", "python3", "a Python that has PyTorch, or nothing to time Outpass alone")
	pflag.Parse()
	files, read := pflag.Args(), os.ReadFile
	if len(files) == 0 {
		files, _ = fs.Glob(programs, "*.mlir")
		read = programs.ReadFile
	}
	var peer peerTimes
	if *python != "" {
		wanted := slices.DeleteFunc(benchmarks(), func(b benchmark) bool {
			return !slices.ContainsFunc(files, func(file string) bool { return nameOf(file) == b.Name })
		})
		var err error
		if peer, err = timePyTorch(*python, wanted); err != nil {
			log.Fatalf("cannot time PyTorch (--python= goes without it): %v", err)
		}
		fmt.Println("PyTorch:", peer.Setup)
	}
	s := session{read: read, options: vulkan.Options{Device: *device}, peer: peer.Seconds}
	failed := false
	for _, file := range files {
		if err := s.report(file); err != nil {
			log.Printf("%s: %v", file, err)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

func nameOf(file string) string {
	name, _, _ := strings.Cut(filepath.Base(file), ".")
	return name
}

// session prints a table, one program at a time.
type session struct {
	read    func(file string) ([]byte, error)
	options vulkan.Options
	peer    map[string][]float64
	started bool
	// problem is that of the last benchmark, kept for further versions of its program.
	last    string
	problem problem
}

func (s *session) report(file string) error {
	name := nameOf(file)
	i := slices.IndexFunc(benchmarks(), func(b benchmark) bool { return b.Name == name })
	if i < 0 {
		return fmt.Errorf("there is no benchmark named %s", name)
	}
	b := benchmarks()[i]
	text, err := s.read(file)
	if err != nil {
		return err
	}
	if s.last != name {
		s.last, s.problem = name, b.pose(b.Shape)
	}
	m, err := b.measure(file, string(text), s.problem, s.options)
	if err != nil {
		return err
	}
	if !s.started {
		s.started = true
		fmt.Printf("Outpass: %s\n\n%-28s %8s %10s %15s %10s %8s\n", m.device, "program", "error", "time (us)", "rate", "PyTorch", "speedup")
	}
	seconds := steady(m.seconds) / float64(b.Calls)
	fmt.Printf("%-28s %8.1e %10.2f %7.1f %-7s", filepath.Base(file), m.deviation, seconds*1e6, s.problem.work/seconds, b.unit)
	if rounds := s.peer[name]; rounds != nil {
		theirs := steady(rounds) / float64(b.Calls)
		fmt.Printf(" %10.2f %8.2f", theirs*1e6, theirs/seconds)
	}
	fmt.Println()
	return nil
}
