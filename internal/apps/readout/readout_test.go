package readout

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/trials"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const (
	inputs, trialTicks = 30, 64
	// The defaults are odd, and a name is taken, so that added neurons cannot lean on either.
	header = "defaults: {delay: 2, pulse: 3, refractory: 4, retrigger: false}\n" +
		"inputs: [{name: in, size: 30}, {name: go}, {name: readout_duel}]\nneurons:\n"
)

func pool(lif string, refractory int, probability float64) string {
	return header + fmt.Sprintf(`
  - name: pool
    size: 40
    refractory: %d
    lif: {%s}
    synapses:
      - {from: in, choose: 8, weight: 0.03, probability: %v}
      - {from: pool, choose: 4, weight: -0.02, delay: 3}`, refractory, lif, probability)
}

func trees(spread bool, probability float64) string {
	return header + fmt.Sprintf(`
  - name: tree
    size: 20
    threshold: 0
    spread: %v
    branches:
      - name: C
        plateau: 20
        synapses: [{from: in, choose: 2}, {from: in, choose: 1, weight: -1}]
        branches:
          - name: B
            plateau: 25
            synapses: [{from: in, choose: 2, probability: %v}]
            branches: [{name: A, plateau: 30, threshold: 2, synapses: [{from: in, choose: 8}]}]`, spread, probability)
}

// noisyPatterns returns 400 trials in one recording. Each is its class's frozen pattern, thinned and among noise,
// with a spike of "go" near the end.
func noisyPatterns(t *testing.T, names []string) *trials.Library {
	labels := []string{"none", "a.b", "010", "a b", "é: #"}
	var recording, manifest strings.Builder
	recording.WriteString("tick,input\n")
	manifest.WriteString("file,label,start_tick,end_tick\n")
	noise := rand.New(rand.NewPCG(1, 1))
	for trial := range 400 {
		class, start := trial%len(labels), trial*trialTicks
		pattern := rand.New(rand.NewPCG(2, uint64(class)))
		for slot := range trialTicks * inputs {
			if pattern.Float64() < 0.02 && noise.Float64() < 0.6 || noise.Float64() < 0.02 {
				fmt.Fprintf(&recording, "%d,%d\n", start+slot/inputs, slot%inputs)
			}
		}
		fmt.Fprintf(&recording, "%d,go\n", start+trialTicks-1-Lag-noise.IntN(8))
		fmt.Fprintf(&manifest, "all.csv,%s,%d,%d\n", labels[class], start, start+trialTicks)
	}
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "all.csv"), []byte(recording.String()), 0o600))
	tick := spike.Millisecond.Period()
	m, err := trials.ReadManifest([]byte(manifest.String()), filepath.Join(folder, "trials.csv"), tick)
	require.NoError(t, err)
	return trials.NewLibrary(m, spike.NewReader(tick, names, nil), 2)
}

func build(t *testing.T, text string, o Options) (*Readout, *Hardware) {
	network, err := model.Parse([]byte(text), "net.yaml")
	require.NoError(t, err)
	flat, _, err := network.Elaborate()
	require.NoError(t, err)
	o.HeldOut, o.Quiet, o.Seed = 0.5, []string{"none"}, 1
	r, err := Train(t.Context(), network, noisyPatterns(t, flat.Inputs), o)
	require.NoError(t, err)
	h, err := r.Build(t.Context(), sim.Emulator{})
	require.NoError(t, err)
	return r, h
}

// saved returns the network as a user gets it.
func saved(t *testing.T, h *Hardware) *dendra.Design {
	path := filepath.Join(t.TempDir(), "out.yaml")
	text, err := h.YAML(path+".csv", func(table string) string { return table })
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, text, 0o600))
	require.NoError(t, os.WriteFile(path+".csv", h.Table, 0o600))
	design, err := dendra.Load(path)
	require.NoError(t, err)
	assert.Empty(t, design.Warnings)
	return design
}

const leaky = "tau: 20ms, tau_syn: 5ms"

// With -v this prints the table in docs/readout.md.
func TestTheHardwareFollowsTheFloatReadout(t *testing.T) {
	for _, c := range []struct {
		name, network string
		options       Options
		stateError    float64 // at most
	}{
		{"spikes", pool(leaky, 3, 0.8), Options{State: Spikes, Tau: 20}, 0},
		{"spikes at a strobe", pool(leaky, 3, 1), Options{State: Spikes, Tau: 20, Strobe: "go"}, 0},
		{"plateaus", trees(false, 1), Options{}, 0},
		{"potentials that subtract", pool(leaky+", reset: subtract", 1, 1), Options{}, exact},
		{"potentials with a bias, at a strobe", pool("bias: 0.01, reset: subtract", 1, 1), Options{Strobe: "go"}, exact},
		{"potentials that never fire", pool("tau: 30ms, threshold: never", 1, 1), Options{At: 50, From: model.Sources{"pool.5-39"}}, exact},
		{"potentials that reset to 0", pool(leaky, 1, 1), Options{State: Potentials}, 0.1},
		{"and are refractory for 3 ticks", pool(leaky, 3, 1), Options{State: Potentials}, 0.2},
		{"potentials with unequal decays", pool("tau_syn: 5ms, reset: subtract, tau: ["+strings.Repeat("10, 15, 25, 40, ", 10)+"]", 1, 1), Options{State: Potentials}, 0.5},
		{"potentials with probability 0.8", pool(leaky+", reset: subtract", 1, 0.8), Options{State: Potentials}, 0.7},
		{"plateaus with probability 0.8", trees(false, 0.8), Options{State: Plateaus}, 0.7},
		{"plateaus that spread", trees(true, 1), Options{State: Plateaus}, 0.7},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, h := build(t, c.network, c.options)
			t.Logf("state error %.2g%%, float %.1f%%, hardware %.1f%%, same answer %.1f%%, %d bits",
				100*h.StateError, 100*r.HeldOut.Accuracy, 100*h.Accuracy, 100*h.Agreement, h.Bits)
			assert.LessOrEqual(t, h.StateError, c.stateError)
			assert.Greater(t, h.Accuracy, 0.28, "chance is 0.2")
			if c.stateError <= exact {
				assert.Greater(t, h.Agreement, 0.95)
			} else {
				assert.Greater(t, h.StateError, exact, "an approximation must show")
				assert.Greater(t, h.Accuracy, r.HeldOut.Accuracy-0.1)
			}
			again := *h
			again.Agreement = 0
			require.NoError(t, r.test(t.Context(), &again, saved(t, h), sim.Emulator{}))
			assert.Equal(t, *h, again)
		})
	}
}

func TestTheDefaultStateIsOneThatHardwareRebuildsExactly(t *testing.T) {
	for network, want := range map[string]State{
		pool(leaky+", reset: subtract", 1, 1): Potentials, pool(leaky, 1, 1): Spikes,
		trees(false, 1): Plateaus, trees(true, 1): Spikes,
	} {
		r, h := build(t, network, Options{Tau: 20})
		assert.Equal(t, want, r.State)
		assert.LessOrEqual(t, h.StateError, exact)
		assert.Greater(t, h.Agreement, 0.95)
		if want == Spikes {
			assert.Contains(t, r.Notes[0], "only roughly")
			assert.Equal(t, 2+10+4, h.Neurons, "the timer, the duels and the classes, and no twin")
		}
	}
}

func TestBitsTradeAgreementForWidth(t *testing.T) {
	_, wide := build(t, trees(false, 1), Options{Bits: MaxBits})
	assert.InDelta(t, 1, wide.Agreement, 1e-9)
	_, narrow := build(t, trees(false, 1), Options{Bits: MinBits})
	assert.Less(t, narrow.Agreement, 0.9)
	for _, s := range saved(t, narrow).Network.Synapses {
		require.Contains(t, []int32{-1, 1}, s.Weight)
	}
}

func TestAnEarlierStrobeLeavesTheAnswerAlone(t *testing.T) {
	r, h := build(t, pool(leaky+", reset: subtract", 1, 1), Options{Strobe: "go"})
	design := saved(t, h)
	answer := func(trial int, strobes ...int64) (last []int) {
		input, err := r.library.Input(trial)
		require.NoError(t, err)
		lines := make([][]int, r.moments[trial]+Lag+1+design.NewMachine().Latency())
		for _, e := range input {
			if tick := e.Tick() - r.library.Trials[trial].Start; tick <= r.moments[trial] {
				lines[tick] = append(lines[tick], int(e.Line()))
			}
		}
		for _, before := range strobes {
			lines[r.moments[trial]-before] = append(lines[r.moments[trial]-before], inputs)
		}
		machine := design.NewMachine()
		for _, spiking := range lines {
			last, err = machine.Step(spiking...)
			require.NoError(t, err)
		}
		return append([]int{}, last...)
	}
	answers := 0
	for trial := range 50 {
		answers += len(answer(trial))
		assert.Equal(t, answer(trial), answer(trial, 1, 2, 5, 20), trial)
	}
	assert.Greater(t, answers, 25)
}

func TestEveryClassIsHeldOutInProportion(t *testing.T) {
	var m trials.Manifest
	for _, label := range strings.Fields("a a a a a a a a b b b b once None none none none") {
		m.Trials = append(m.Trials, trials.Trial{Label: label})
	}
	c, err := classesOf(&m, []string{"none"}, 0.25)
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b", "once", silence}, c.names)
	assert.Equal(t, []int{0, 0, 1, 3}, c.of(c.heldOut))
	assert.Len(t, c.training, 13)
	for _, trial := range c.heldOut {
		assert.NotContains(t, c.training, trial)
	}
}
