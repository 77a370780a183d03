package randprog

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// Reduce leaves out as many statements as it can while the fault remains, until a deadline.
// It tries many smaller programs in one module, as a GPU takes far longer to start than to run one.
func Reduce(runners []Runner, fault Fault, deadline time.Time) Fault {
	pair := []Runner{runners[fault.Runner]}
	if !fault.Failed {
		pair = slices.Insert(pair, 0, runners[0])
	}
	stillFaulty := func(programs []Program) []Fault {
		if len(programs) == 0 || time.Now().After(deadline) {
			return nil
		}
		size := max(8, len(programs)/runtime.NumCPU())
		if fault.Failed { // which ends its whole module
			size = 1
		}
		found := make([][]Fault, len(programs))
		var group errgroup.Group
		group.SetLimit(runtime.NumCPU())
		for i := 0; i < len(programs); i += size {
			group.Go(func() error {
				found[i] = Compare(pair, programs[i:min(i+size, len(programs))]...)
				return nil
			})
		}
		group.Wait()
		return slices.DeleteFunc(slices.Concat(found...), func(f Fault) bool { return f.Failed != fault.Failed })
	}
	for {
		keys := generate(fault.Program, "", map[string]string{}).keys
		var alone, together []Program
		for _, key := range keys {
			alone = append(alone, fault.Program.without(key))
		}
		spared, all := stillFaulty(alone), fault.Program
		if len(spared) == 0 {
			return fault
		}
		// Statements that can each go may be needed as a group.
		for _, f := range spared {
			all = all.without(f.Program.omitted[len(f.Program.omitted)-1])
			together = append(together, all)
		}
		best := slices.MinFunc(append(spared, stillFaulty(together[1:])...), func(a, b Fault) int {
			return len(Module(a.Program)) - len(Module(b.Program))
		})
		fault.Program, fault.Message = best.Program, best.Message
	}
}

func (p Program) without(key uint64) Program {
	p.omitted = append(slices.Clip(p.omitted), key)
	return p
}
