package sim

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

// Icarus returns the back end that runs Icarus Verilog. It is slow, and sees unknown values.
func Icarus() Simulator { return Simulator{toolchain: icarus{}} }

type icarus struct{}

//go:embed harness/bench.v
var icarusBench []byte

func (icarus) Name() string       { return "icarus" }
func (icarus) programs() []string { return []string{"iverilog", "vvp"} }

func (icarus) recipe(u unit) recipe {
	parameters, language := "", "-g2005"
	if u.seed != nil {
		parameters = fmt.Sprintf("#(.SEED(64'd%d))", *u.seed)
	}
	if slices.ContainsFunc(u.args, func(arg string) bool { return filepath.Ext(arg) == ".sv" }) {
		language = "-g2012"
	}
	harness := icarusBench
	if u.Core != nil {
		harness = icarusStream
	}
	return recipe{
		files: []rtl.File{{Name: "dendra__bench.v", Text: fitBench(harness, u.Ports, parameters)}},
		args:  append([]string{language, "-s", "dendra__bench", "-o", "bench.vvp", "dendra__bench.v"}, u.args...),
	}
}

func (icarus) build(ctx context.Context, dir string, r recipe) (string, error) {
	_, err := tool.Run(ctx, dir, "iverilog", r.args...)
	return filepath.Join(dir, "bench.vvp"), err
}

func (icarus) launch(built string) []string { return []string{"vvp", "-n", built} }
