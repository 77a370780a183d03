package randprog

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func agree(t *testing.T, runners []Runner, first Program, count uint64) {
	var programs []Program
	for seed := range count {
		p := first
		p.Seed += seed
		programs = append(programs, p)
	}
	for _, fault := range Compare(runners, programs...) {
		t.Errorf("seed %d: %s", fault.Program.Seed, fault.Message)
	}
}

func TestBackendsAgree(t *testing.T) {
	outpass := testenv.Outpass(t)
	for i, driver := range []testenv.Lavapipe{testenv.SystemLavapipe, testenv.CondaLavapipe} {
		t.Run(string(driver), func(t *testing.T) {
			// What the validation layers print counts as a difference.
			testenv.UseVulkan(t, driver)
			vulkan := Backend(outpass, "vulkan", false)
			if driver == testenv.CondaLavapipe {
				// It needs none of the older one's workarounds, so it can stand in for a GPU.
				vulkan.Commands[0] = append(vulkan.Commands[0], "--param=cpu=false")
			}
			runners := []Runner{Backend(outpass, "reference", false), Backend(outpass, "reference", true), vulkan, Backend(outpass, "vulkan", true)}
			agree(t, runners, Program{Seed: uint64(100 * i)}, 12)
			agree(t, runners, Program{Seed: uint64(100 * i), Formulas: true}, 12)
		})
	}
}

// This program compares an index with the negative counter of a loop, which Mesa 22 gets wrong without help.
func TestNegativeCountersAgree(t *testing.T) {
	outpass := testenv.Outpass(t)
	testenv.UseVulkan(t, testenv.SystemLavapipe)
	agree(t, []Runner{Backend(outpass, "reference", false), Backend(outpass, "vulkan", false)}, Program{Seed: 7082}, 1)
}

func TestHostCodeAgreesWithMLIR(t *testing.T) {
	outpass := testenv.Outpass(t)
	mlir, err := MLIR(filepath.Dir(testenv.Tool(t, "mlir-runner")))
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	testenv.UseVulkan(t, testenv.SystemLavapipe)
	runners := []Runner{mlir, Backend(outpass, "reference", false), Backend(outpass, "vulkan", false)}
	agree(t, runners, Program{Seed: 200, HostOnly: true}, 12)
	agree(t, runners, Program{Seed: 200, HostOnly: true, Formulas: true}, 12)
}

func TestFindsAndReducesAFault(t *testing.T) {
	right := Backend(testenv.Outpass(t), "reference", false)
	wrong := Runner{"wrong", append([][]string{{"sed", "s/arith.xori/arith.ori/"}}, right.Commands...)}
	runners := []Runner{right, wrong}
	var programs []Program
	for seed := range uint64(20) {
		programs = append(programs, Program{Seed: seed})
	}
	faults := Compare(runners, programs...)
	if len(faults) == 0 {
		t.Fatal("an or in place of each xor went unnoticed")
	}
	whole, reduced := Module(faults[0].Program), Module(Reduce(runners, faults[0], time.Now().Add(time.Hour)).Program)
	if strings.Count(reduced, "\n") >= strings.Count(whole, "\n") || !strings.Contains(reduced, "arith.xori") {
		t.Errorf("the fault was reduced to:\n%s", reduced)
	}
}

func TestOnlyApproximationsMayDiffer(t *testing.T) {
	for _, c := range []struct {
		before, got, want string
		same              bool
	}{
		{"", "1.0001", "1", false},
		{"", "-0", "0", false},
		{"", "-nan", "nan", true},
		{approximate, "1.0001", "1", true},
		{approximate, "1.01", "1", false},
		{approximate, "nan", "1", false},
		{approximate, "inf", "1e30", false},
		{approximate, "1 1", "1", false},
	} {
		if same := differ(c.before+"\n\n"+c.got, c.before+"\n\n"+c.want) == ""; same != c.same {
			t.Errorf("%+v: the verdict is %v", c, same)
		}
	}
}
