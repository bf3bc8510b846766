package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

// startDesk runs the iCEBreaker's top module with a sensor on its pins, and returns its serial port.
func startDesk(t *testing.T, network loaded) string {
	t.Helper()
	read := func(name string) []byte {
		text, err := os.ReadFile(filepath.Join("testdata", "board", name))
		require.NoError(t, err)
		return text
	}
	config := link.Default(link.UART, sim.Describe(network.Compiled))
	config.Probed = true
	_, block, err := generate(network, rtl.Options{}, &config)
	require.NoError(t, err)
	builtIn, _ := synth.BuiltInBoard("icebreaker")
	part, err := synth.ReadBoard(builtIn, "icebreaker")
	require.NoError(t, err)
	part, err = part.With(read("sensor.pcf"), "sensor.pcf")
	require.NoError(t, err)
	top, err := part.Wrap(block, "board_top")
	require.NoError(t, err)
	top.Files = append(top.Files, rtl.File{Name: "desk.v", Text: read("desk.v")})
	return boardtest.Start(t, boardtest.Design{Top: "desk", Files: top.Files, ClocksPerBit: config.ClocksPerBit()})
}

// recordVectors writes two sound vectors, and one that lacks a spike.
func recordVectors(t *testing.T, network loaded) (dir string) {
	t.Helper()
	input := spike.NewRecording([]spike.Event{spike.At(0, 3), spike.At(3, 4), spike.At(10, 4)})
	vector, err := sim.Record(t.Context(), sim.Job{Compiled: network.Compiled, Input: input, Ticks: 40, Seed: network.Seed()})
	require.NoError(t, err)
	dir = t.TempDir()
	for _, name := range []string{"good.vec", "twin.vec", "wrong.vec"} {
		if name == "wrong.vec" {
			vector.Spikes = vector.Spikes[1:]
		}
		data, err := vector.Encode()
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return dir
}

func TestBoardTopOverAPseudoTerminal(t *testing.T) {
	path, err := filepath.Abs("testdata/board/net.yaml")
	require.NoError(t, err)
	network, err := new(designFlags).load(newRoot(), path)
	require.NoError(t, err)
	port, vectors := startDesk(t, network), recordVectors(t, network)

	t.Run("commands", func(t *testing.T) {
		testscript.Run(t, testscript.Params{
			Dir:  "testdata/board",
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, "NET="+path, "PORT="+port, "VECTORS="+vectors)
				return nil
			},
		})
	})
	t.Run("an interrupted capture", func(t *testing.T) {
		live := filepath.Join(t.TempDir(), "live.csv")
		capture := exec.CommandContext(t.Context(), "dendra", "run", path, "--port", port, "--timeout", "5m", "--capture", "-", "-o", live)
		var messages bytes.Buffer
		capture.Stderr = &messages
		pipe, err := capture.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, capture.Start())
		out := bufio.NewReader(pipe)
		_, err = out.Peek(1000)
		require.NoError(t, err)
		require.NoError(t, capture.Process.Signal(os.Interrupt))
		events, err := io.ReadAll(out)
		require.NoError(t, err)
		require.Error(t, capture.Wait())
		require.Equal(t, exitInterrupted, capture.ProcessState.ExitCode())

		ticks := regexp.MustCompile(`--ticks (\d+)`).FindStringSubmatch(messages.String())
		require.NotNil(t, ticks, messages.String())
		replay := exec.CommandContext(t.Context(), "dendra", "run", path, "-", "--on", "ref", "--ticks", ticks[1])
		replay.Stdin = bytes.NewReader(events)
		want, err := replay.Output()
		require.NoError(t, err)
		got, err := os.ReadFile(live)
		require.NoError(t, err)
		assert.Contains(t, string(got), "rightwards")
		assert.Equal(t, string(want), string(got))
	})
}

func TestCoreOnTheBoardTopOverAPseudoTerminal(t *testing.T) {
	path, err := filepath.Abs("testdata/core_board/net.yaml")
	require.NoError(t, err)
	flags := designFlags{hardware: hardwareFlags{headroom: "100%"}}
	network, err := flags.load(newRoot(), path)
	require.NoError(t, err)
	config := sim.DefaultLink(link.UART, network.Compiled)
	config.ClockHz, config.Baud, config.Core.Flash = coreClockHz, coreClockHz/4, true
	_, block, err := generate(network, rtl.Options{}, &config)
	require.NoError(t, err)
	builtIn, _ := synth.BuiltInBoard("icebreaker")
	part, err := synth.ReadBoard(builtIn, "icebreaker")
	require.NoError(t, err)
	top, err := part.Wrap(block, "board_top")
	require.NoError(t, err)
	port := boardtest.Start(t, boardtest.Design{
		Top: top.Top, Files: top.Files, High: []string{"rst_ni", "flash_data_i"}, ClocksPerBit: config.ClocksPerBit(),
	})
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/core_board",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "NET="+path, "PORT="+port)
			return nil
		},
	})
}
