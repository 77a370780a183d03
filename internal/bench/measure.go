package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cost is the median time of a command, and the peak memory of all its processes in bytes.
type cost struct {
	time   time.Duration
	memory int64
}

func (c cost) milliseconds() string { return fmt.Sprintf("%.0f", c.time.Seconds()*1e3) }
func (c cost) megabytes() string    { return fmt.Sprint(c.memory >> 20) }

const (
	leastRounds = 3
	mostRounds  = 41
	// MLIR takes quadratic time on some shapes.
	peerPatience = 8 * time.Second
)

// measure runs commands in turn, so that a drift of the machine affects them alike.
// The first round warms up and watches memory, and is not timed.
func measure(commands [][]string, dir string, budget time.Duration) ([]cost, error) {
	costs, times := make([]cost, len(commands)), make([][]time.Duration, len(commands))
	start := time.Now()
	for round := 0; round <= leastRounds || round <= mostRounds && time.Since(start) < budget; round++ {
		for i, command := range commands {
			once, err := runOnce(context.Background(), command, dir, round == 0)
			if err != nil {
				return nil, err
			}
			if round == 0 {
				costs[i].memory = once.memory
			} else {
				times[i] = append(times[i], once.time)
			}
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].time = times[i][len(times[i])/2]
	}
	return costs, nil
}

// peerTrouble tries MLIR's command, and says why it cannot be timed, if so.
func peerTrouble(command []string, dir string) string {
	ctx, cancel := context.WithTimeout(context.Background(), peerPatience)
	defer cancel()
	_, err := runOnce(ctx, command, dir, false)
	switch {
	case err == nil:
		return ""
	case ctx.Err() != nil:
		return fmt.Sprint("over ", peerPatience.Milliseconds())
	}
	return "fails"
}

func runOnce(ctx context.Context, args []string, dir string, watchMemory bool) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	done, peak := make(chan struct{}), make(chan int64, 1)
	if watchMemory {
		go func() { peak <- peakMemory(cmd.Process.Pid, done) }()
	} else {
		peak <- 0
	}
	err := cmd.Wait()
	took := time.Since(start)
	close(done)
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%.2000s", strings.Join(args, " "), err, &stderr)
	}
	return cost{took, <-peak}, nil
}

// peakMemory adds up the resident high-water marks of a process and its children, as Linux reports them.
// Pages that they share count twice, and the peaks need not coincide, so it errs against a program of many processes.
func peakMemory(pid int, done <-chan struct{}) (total int64) {
	peaks := map[string]int64{}
	for {
		for _, process := range family(fmt.Sprint(pid)) {
			status, _ := os.ReadFile("/proc/" + process + "/status")
			var kilobytes int64
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				_, _ = fmt.Sscan(rest, &kilobytes)
				peaks[process] = kilobytes << 10
			}
		}
		select {
		case <-done:
			for _, peak := range peaks {
				total += peak
			}
			return total
		case <-time.After(time.Millisecond):
		}
	}
}

func family(pid string) []string {
	members := []string{pid}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		members = append(members, strings.Fields(string(children))...)
	}
	return members
}
