//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A cost is what one run of a command takes.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // bytes
}

func (c cost) String() string {
	return fmt.Sprintf("%s / %s / %d", milliseconds(c.wall), milliseconds(c.cpu), c.peak>>20)
}

func milliseconds(d time.Duration) string {
	if d < 20*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1000)
	}
	return fmt.Sprint(d.Milliseconds())
}

// once runs a command, with its output thrown away.
func once(command []string) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &stderr)
	}
	c := cost{wall: time.Since(start), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
	if c.peak = int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss); runtime.GOOS != "darwin" { //nolint:unconvert // it is 32 bits on some systems
		c.peak <<= 10
	}
	return c, nil
}

// measure returns the median cost of each command. They take turns, so that
// all meet the same noise; a command stops after 15 runs or 5 seconds.
func measure(commands ...[]string) []cost {
	const mostRuns, mostTime = 15, 5 * time.Second
	forgetOwnPeak()
	runs, spent := make([][]cost, len(commands)), make([]time.Duration, len(commands))
	for range mostRuns {
		for i, command := range commands {
			if spent[i] < mostTime {
				c := must(once(command))
				runs[i], spent[i] = append(runs[i], c), spent[i]+c.wall
			}
		}
	}
	medians := make([]cost, len(commands))
	for i, costs := range runs {
		slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
		medians[i] = costs[len(costs)/2]
	}
	return medians
}

// forgetOwnPeak shrinks this process. Linux reports no less for a child's peak memory than its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	const resetPeak = "5"
	_ = os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0) // other systems have no such file
}

func ratio[T time.Duration | int64](a, b T) float64 { return float64(a) / float64(b) }

func header(columns ...string) {
	fmt.Printf("| %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}
