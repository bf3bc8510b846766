// Command dendra compiles networks of spiking neurons to hardware, emulates them, and verifies their Verilog.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/gibbs"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
)

// The exit codes.
const (
	exitOK          = 0
	exitDifference  = 1
	exitBadInput    = 2
	exitTool        = 3
	exitInterrupted = 130
)

// An exit ends a command that has already said what went wrong.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit code ", int(e)) }

// reported returns the error that ends with a code and no further message.
func reported(code int) error {
	if code == exitOK {
		return nil
	}
	return exit(code)
}

func init() { cobra.EnableCommandSorting = false } // help lists the commands in the order of their use

func main() {
	ballast := tuneCollector()
	code := execute()
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

func execute() int {
	// A closed pipe is caught too, so that simulators and unfinished files are cleared away.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	context.AfterFunc(ctx, func() {
		time.Sleep(2 * time.Second) // the command may be waiting for input that never comes
		os.Exit(exitInterrupted)
	})
	root, stdout := newRoot(), &checkedWriter{Writer: os.Stdout}
	root.SetOut(stdout)
	err := root.ExecuteContext(ctx)
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "dendra: interrupted")
		return exitInterrupted
	}
	return report(cmp.Or(err, stdout.err))
}

// report prints an error, and returns its exit code.
func report(err error) int {
	_, isReported := errors.AsType[exit](err)
	if _, hasPlaces := errors.AsType[model.Problems](err); hasPlaces {
		fmt.Fprintln(os.Stderr, err)
	} else if err != nil && !isReported && !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintln(os.Stderr, "dendra:", err)
	}
	return exitCode(err)
}

func exitCode(err error) int {
	code, isReported := errors.AsType[exit](err)
	_, isDifference := errors.AsType[*sim.Difference](err)
	_, isUnmixed := errors.AsType[*gibbs.UnmixedError](err)
	_, isTool := errors.AsType[*sim.ToolError](err)
	switch {
	case err == nil || isReported:
		return int(code)
	case isDifference || isUnmixed || errors.Is(err, errStale):
		return exitDifference
	case isTool:
		return exitTool
	}
	return exitBadInput
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "dendra",
		Short: "From spiking neurons to verified Verilog",
		Long: `dendra compiles networks of spiking neurons to hardware, emulates them, and verifies their Verilog.

NETWORK is a network file, a compiled design, or the name of a built-in example, which brings its own input.
INPUT is a file of spikes, such as CSV with the header tick,input.
Exit codes: 0 success, 1 a check found a difference, 2 bad input or usage, 3 an outside tool is missing or failed.`,
		Example:       "  dendra examples\n  dendra run sequence\n  dendra verify sequence\n  dendra rtl sequence -o rtl",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	root.SetFlagErrorFunc(flagError)
	addGroup(root, "Networks", newExamples(), newRun(), newReport(), newExpand(), newInspect(), newImport(), newConvert(), newSchema())
	addGroup(root, "Hardware", newCompile(), newRTL(), newSynth(), newLoad())
	addGroup(root, "Verification", newVerify(), newRecord(), newTest(), newFuzz(), newProve(), newCosim())
	addGroup(root, "Learning", newFit(), newClassify(), newScore(), newReadout(), newPredict(), newFreeze())
	addGroup(root, "Sampling and experiments", newSample(), newInfer(), newTSP(), newExperiment())
	addCompletion(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
