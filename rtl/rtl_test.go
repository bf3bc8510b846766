package rtl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim/random"
)

func design(t *testing.T, text string) *hw.Design {
	t.Helper()
	if example, found := fixtures.Find(text); found {
		text = string(example.Network)
	}
	d, err := dendra.Read([]byte(text), "net.yaml", compiler.Optimised)
	require.NoError(t, err)
	return d.Design
}

func generate(t *testing.T, d *hw.Design, options rtl.Options) *rtl.Verilog {
	t.Helper()
	v, err := rtl.Generate(d, options)
	require.NoError(t, err)
	return v
}

func save(t *testing.T, d *hw.Design, options rtl.Options) (dir string) {
	t.Helper()
	dir = t.TempDir()
	require.NoError(t, generate(t, d, options).Save(dir, false))
	return dir
}

// lint wants no word from either simulator.
func lint(t *testing.T, dir string) {
	t.Helper()
	output, err := tool.Run(t.Context(), dir, "verilator", "--lint-only", "-Wall", "-f", rtl.FileList)
	require.NoError(t, err)
	require.NotContains(t, output, "%")
	output, err = tool.Run(t.Context(), dir, "iverilog", "-g2005", "-Wall", "-o", "out", "-f", rtl.FileList)
	require.NoError(t, err)
	require.Empty(t, output)
}

const hostile = `
inputs: [{name: input}, {name: "a */ b"}, {name: "verilator lint_off"}, {name: "é\\"}, {name: _, size: 2}]
neurons:
  - {name: module, synapses: [{from: input}]}
  - {name: Module, threshold: 2, synapses: [{from: ["a */ b", "verilator lint_off", "é\\", _]}]}
  - {name: "a b", size: 2, synapses: [{from: module}]}
  - {name: a_b_0, refractory: 2, synapses: [{from: "a b"}]}
  - {name: a_b_0_v2, refractory: 3, synapses: [{from: "a b"}]}
  - {name: 神経, refractory: 4, synapses: [{from: input}]}
  - {name: "synopsys translate_off", refractory: 6, synapses: [{from: input}]}
  - name: "pulse0 ` + "`define" + ` $finish"
    need: 3
    threshold: 0
    branches:
      - {name: soma, synapses: [{from: input}]}
      - {name: clk, synapses: [{from: input}]}
      - {name: "é", synapses: [{from: input}]}
      - {name: e, synapses: [{from: input}]}
      - {name: e_on, synapses: [{from: input}]}
      - {name: "x\"; /* y", synapses: [{from: input}]}
`

func TestVerilogIsLintClean(t *testing.T) {
	networks := append(fixtures.Fabrics(), hostile,
		"neurons: [{name: n, threshold: 0}]\noutputs: []",
		"inputs: [{name: a, size: 9000}]\nneurons: [{name: n, synapses: [{from: a}, {from: a.0, weight: 5, delay: 100000}]}]",
		"inputs: [{name: a, size: 9000}]\nneurons: [{name: n, synapses: [{from: a}]}]",
	)
	for i, network := range networks {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			lint(t, save(t, design(t, network), rtl.Options{}))
		})
	}
	for number := range uint64(40) {
		t.Run(fmt.Sprint("random ", number), func(t *testing.T) {
			t.Parallel()
			d, err := dendra.Compile(random.New(number).Network)
			require.NoError(t, err)
			lint(t, save(t, d.Design, rtl.Options{Top: "t", SeedPort: number%2 == 0, NoState: number%3 == 0}))
		})
	}
}

func TestVerilogSynthesisesWithoutLatchesAndLongDelaysBecomeRAM(t *testing.T) {
	for network, checks := range map[string]string{
		"graded": "", hostile: "",
		"inputs: [{name: a, size: 2}]\nneurons: [{name: n, synapses: [{from: a, delay: 2000}]}]": "synth_ice40; select -assert-max 60 t:SB_DFF*; select -assert-count 1 t:SB_RAM40_4K",
	} {
		dir := save(t, design(t, network), rtl.Options{})
		list, err := os.ReadFile(filepath.Join(dir, rtl.FileList))
		require.NoError(t, err)
		script := "hierarchy -top dendra_fabric; proc; select -assert-none t:$dlatch; check -assert; " + checks
		_, err = tool.Run(t.Context(), dir, "yosys", append([]string{"-q", "-p", script}, strings.Fields(string(list))...)...)
		require.NoError(t, err)
	}
}

func TestTwoNetworksLiveInOneDesign(t *testing.T) {
	dir, files := t.TempDir(), []string{"-g2005", "-Wall", "-o", "out"}
	for top, example := range map[string]string{"a": "graded", "a_pulse": "recurrent"} {
		v := generate(t, design(t, example), rtl.Options{Top: top})
		require.NoError(t, v.Save(dir, false))
		files = append(files, strings.Fields(string(v.List().Text))...)
	}
	output, err := tool.Run(t.Context(), dir, "iverilog", files...)
	require.NoError(t, err)
	assert.Empty(t, output)
}

func TestTheSameDesignGivesTheSameBytesAndOneModuleAShape(t *testing.T) {
	first := generate(t, design(t, "graded"), rtl.Options{})
	assert.Equal(t, first, generate(t, design(t, "graded"), rtl.Options{}))
	assert.Equal(t, 1, strings.Count(string(first.List().Text), "_neuron.v"))
}

func TestBadTopsAreRefused(t *testing.T) {
	for _, top := range []string{"module", "logic", "a b", "1x", "a__b", "a_", "../x", "clk_i", "pulse0", strings.Repeat("x", 65)} {
		_, err := rtl.Generate(design(t, "or"), rtl.Options{Top: top})
		assert.ErrorContains(t, err, "cannot name the top module", top)
	}
}

func TestSavingLosesNobodysWork(t *testing.T) {
	dir := save(t, design(t, "graded"), rtl.Options{})
	next, edited := generate(t, design(t, "or"), rtl.Options{}), filepath.Join(dir, "dendra_fabric__pulse.v")
	require.NoError(t, next.Save(dir, false))
	assert.NoFileExists(t, filepath.Join(dir, "dendra_fabric__gate.v"))

	text, err := os.ReadFile(edited)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(edited, append(text, "// mine\n"...), 0o666))
	require.ErrorIs(t, next.Save(dir, false), rtl.ErrForeign)
	require.NoError(t, next.Save(dir, true))
	require.NoError(t, next.Save(dir, false))
}
