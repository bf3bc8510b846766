//go:build linux

// Command scale times a dendra binary as whole processes, prints the tables of docs/speed.md, and fails if a goal is
// missed. Its arguments after the binary choose among the tables.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

var only = flag.String("jobs", "", "run only the jobs that match this regular expression")

type table struct {
	name  string
	print func(*lab) error
}

var tables = []table{
	{"small", (*lab).smallJobs}, {"growth", (*lab).growth}, {"cores", (*lab).twoCores}, {"simulators", (*lab).simulators}, {"api", (*lab).api},
}

// A lab is a folder in which the binary runs.
type lab struct {
	dendra, dir string
	chosen      *regexp.Regexp
	missed      int
}

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: scale [-jobs REGEXP] DENDRA [small] [growth] [cores] [simulators] [api]")
	}
	if err := run(flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(dendra string, names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(tables, func(t table) bool { return t.name == name }) {
			return fmt.Errorf("there is no table %q", name)
		}
	}
	var l lab
	if l.chosen, err = regexp.Compile(*only); err != nil {
		return err
	}
	if l.dendra, err = filepath.Abs(dendra); err != nil {
		return err
	}
	if l.dir, err = os.MkdirTemp("", "dendra-scale-"); err != nil {
		return err
	}
	defer os.RemoveAll(l.dir)
	for _, t := range tables {
		if len(names) == 0 || slices.Contains(names, t.name) {
			if err := t.print(&l); err != nil {
				return err
			}
			fmt.Println()
		}
	}
	if l.missed > 0 {
		return errors.New("some goals are missed")
	}
	return nil
}

// mark returns what follows a figure in a table.
func (l *lab) mark(met bool) string {
	if met {
		return ""
	}
	l.missed++
	return " (missed)"
}

// A usage is what a process took.
type usage struct {
	seconds, cpuSeconds, megabytes float64
	runStats                       // if it was asked for them
}

// largeRuns is of how many runs a large job's figure is the median. One alone may be off by half on a shared machine.
const largeRuns = 3

// measure runs a command line, with some more variables in its environment. Linux counts this program's own memory
// towards the peak, so that is kept small.
func (l *lab) measure(line string, env ...string) (u usage, err error) {
	cmd := exec.Command(l.dendra, strings.Fields(line)...)
	var messages strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = l.dir, append(os.Environ(), env...), &messages
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return usage{}, fmt.Errorf("dendra %s: %w\n%s", line, err, &messages)
	}
	state := cmd.ProcessState
	u.seconds, u.cpuSeconds = time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds()
	u.megabytes = float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if strings.Contains(line, "--stats") {
		u.runStats, err = l.stats()
	}
	return u, err
}

// median returns the run of median length among some.
func (l *lab) median(runs int, line string, env ...string) (_ usage, err error) {
	usages := make([]usage, runs)
	for i := range usages {
		if usages[i], err = l.measure(line, env...); err != nil {
			return usage{}, err
		}
	}
	slices.SortFunc(usages, func(a, b usage) int { return cmp.Compare(a.seconds, b.seconds) })
	return usages[runs/2], nil
}
