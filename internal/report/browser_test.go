package report

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
)

// A tab is a page in headless Chromium.
type tab struct {
	testing.TB
	ctx context.Context
}

func startBrowser(t testing.TB) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 1100),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx), "the report is tested in Chromium: run make browser")
	return ctx
}

func (p tab) write(run Run) (url string) {
	r, err := New(p.ctx, run)
	require.NoError(p, err)
	file, err := os.Create(filepath.Join(p.TempDir(), "report.html"))
	require.NoError(p, err)
	require.NoError(p, r.WriteHTML(file))
	require.NoError(p, file.Close())
	return "file://" + file.Name()
}

// open shows a page, and makes its parts the global "page".
func (p tab) open(url string) {
	p.do(chromedp.Navigate(url))
	// Navigate returns early if the page before changes its address just then.
	isNew := chromedp.Evaluate[bool](`!window.page && document.readyState === 'complete'`)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if loaded, _ := chromedp.Run(p.ctx, isNew); loaded {
			break
		}
		require.True(p, time.Now().Before(deadline), "the page does not load")
	}
	require.True(p, ask[bool](p, `ready.then(parts => (window.page = parts, true))`))
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	require.NoError(p, chromedp.Do(p.ctx, steps...))
}

func ask[T any](p tab, script string, args ...any) T {
	p.Helper()
	await := func(params *runtime.EvaluateParams) { params.AwaitPromise = new(true) }
	answer, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, args...), await))
	require.NoError(p, err)
	return answer
}

// why chooses a node and tick through the address, and returns what the page then says.
func (p tab) why(node string, tick int64) string {
	return ask[string](p, `new Promise(done => {
		addEventListener('hashchange', () => done(byId('verdict').parentNode.innerText), {once: true});
		location.hash = new URLSearchParams({node: %q, tick: %d});
	})`, node, tick)
}

func TestThePageInChromium(t *testing.T) {
	ctx := startBrowser(t)
	for name, test := range map[string]func(*testing.T, tab){
		"explanations agree with the reference": explanationsAgree,
		"each cause is put into words":          causesAreWorded,
		"a potential is told and drawn":         potentialIsShown,
		"the raster answers mouse and keys":     rasterAnswers,
		"hostile names stay text":               hostileNamesStayText,
		"a million spikes are all there":        aMillionSpikes,
	} {
		t.Run(name, func(t *testing.T) { test(t, tab{t, ctx}) })
	}
}

// explanationsAgree compares what the page says of each node in each tick with the plain reference.
func explanationsAgree(t *testing.T, p tab) {
	const mostTicks = 400
	var allWords strings.Builder
	runs := []Run{chainRun(t)}
	for number := range uint64(16) {
		runs = append(runs, randomRun(t, number))
	}
	for number, run := range runs {
		run.Ticks = min(run.Ticks, mostTicks)
		var want []string
		before := ref.New(run.Network, 0).Pulses
		eachTick(t, run, func(tick int64, n *ref.Network) {
			for node, m := range n.Moments {
				var pulses strings.Builder
				for i := run.Network.FirstSynapse(int32(node)); i < run.Network.Nodes[node].SynapseEnd; i++ {
					pulses.WriteByte(pulseLetter(tick, n.Arrived[i], before[i], n.Pulses[i]))
				}
				var l level
				if run.Network.MembraneOf(int32(node)) != nil {
					l = levelOf(run.Network, n, int32(node))
				}
				want = append(want, fmt.Sprintln(tick, node, m.Fired, m.Fired, m.Drive, m.ChildrenOn, l.potential, l.current,
					m.Enabled, m.Running, m.Shunted, pulses.String()))
			}
			copy(before, n.Pulses)
		})
		p.open(p.write(run))
		got := ask[struct{ Lines, Words []string }](p, `{
			const {run} = page, nodes = run.neurons.flatMap(neuron => neuron.nodes), lines = [], words = new Set();
			for (let tick = 0; tick < run.ticks; tick++) nodes.forEach((node, i) => {
				const e = explain(run, node, tick);
				const pulses = e.synapses.map(s => s.arrival === tick ? 'SIF'[s.fate] : s.on ? '+' : '.').join('');
				lines.push([tick, i, e.fired, e.conditions.every(c => c.met !== false), e.drive, e.childrenOn.length,
					e.potential ?? 0, e.current ?? 0, ...[ENABLED, RUNNING, SHUNTED].map(bit => (e.state & bit) > 0), pulses].join(' ') + '\n');
				for (const c of e.conditions) words.add(c.text);
			});
			({lines, words: [...words]})
		}`)
		require.Len(t, got.Lines, len(want))
		for i := range want {
			require.Equal(t, want[i], got.Lines[i], "case %d", number)
		}
		allWords.WriteString(strings.Join(got.Words, "\n"))
	}
	assert.NotRegexp(t, `undefined|null|NaN|  | \.`, allWords.String(), "a cause is missing from a sentence")
	for _, cause := range []string{"Transmission failed", "A shunt", "holds it", "keeps it enabled", "the end of inhibition", "cannot be retriggered", "saturates", "synaptic current",
		"resting wins", "which wins", "holds for"} {
		assert.Positive(t, strings.Count(allWords.String(), cause), "no case shows %q", cause)
	}
}

func pulseLetter(tick int64, arrived bool, before, after ref.Monoflop) byte {
	switch {
	case arrived && before.On(tick):
		return 'I'
	case arrived && after.On(tick):
		return 'S'
	case arrived:
		return 'F'
	case after.On(tick):
		return '+'
	}
	return '.'
}

const chain = `
defaults: {plateau: 20, pulse: 3, retrigger: false}
inputs: [{name: a}, {name: b}, {name: c}, {name: d}, {name: stop}]
neurons:
  - name: n
    spread: true
    synapses: [{from: d}, {from: a, probability: 0.0001}]
    branches:
      - name: C
        synapses: [{from: c}, {from: stop, weight: -5}]
        branches:
          - name: B
            plateau: 5
            synapses: [{from: b}]
            branches: [{name: A, synapses: [{from: a}]}]
`

func chainRun(t *testing.T) Run {
	const a, b, c, d, stop = 0, 1, 2, 3, 4
	return runOf(t, networkOf(t, chain), []spike.Event{
		spike.At(0, a), spike.At(1, a), spike.At(4, b), spike.At(6, c), spike.At(10, d), spike.At(12, b), spike.At(15, stop), spike.At(20, d),
	}, 100)
}

func causesAreWorded(t *testing.T, p tab) {
	p.open(p.write(chainRun(t)))
	for _, c := range []struct {
		node string
		tick int64
		want string
	}{
		{"n", 1, "a spike failed to transmit at tick 1"},
		{"n.A", 2, "a spike is ignored: the pulse from tick 1 is on"},
		{"n.A", 3, "n.A did not fire at tick 3: its plateau is running, and nothing stirs it."},
		{"n.B", 5, "It is stirred by a pulse starting from b."},
		{"n", 11, "n fired at tick 11, and spiked."},
		{"n", 12, "It is refractory for 5 ticks from its firing at tick 11."},
		{"n.B", 13, "With spread, the plateau of C holds it. It needs 1 child on: A is on."},
		{"n.C", 16, "A shunt from stop ends its plateau."},
		{"n.C", 17, "Its drive is -5 from 1 pulse, and its threshold 1. It is inhibited by stop."},
		{"n", 21, "n did not fire at tick 21: too few of its children are on."},
		{"n.C", 50, "A shunt from stop ended its last plateau at tick 16."},
		{"n.A", 50, "Its last plateau ran out at tick 21."},
	} {
		assert.Contains(t, p.why(c.node, c.tick), c.want)
	}
}

func potentialIsShown(t *testing.T, p tab) {
	p.open(p.write(runOf(t, networkOf(t, `
inputs: [{name: a}]
neurons: [{name: n, lif: {decay: 0.5, reset: subtract}, synapses: [{from: a, weight: 0.75}]}]`), []spike.Event{spike.At(9, 0), spike.At(10, 0)}, 40)))
	assert.Contains(t, p.why("n", 10), "n did not fire at tick 10: its potential is too low.")
	assert.Contains(t, p.why("n", 11), "Its potential is 1.125, and it fires from 1. In this tick it gets a drive of 0.75 from 1 spike.")
	text := p.why("n", 12)
	assert.Contains(t, text, "Its potential is 0.0625,")
	assert.Contains(t, text, "A tick leaves 0.5 of its potential. A spike takes 1 off.")
	assert.Contains(t, text, "a\t0.75\t100%\tits last spike came at tick 11")

	heights := ask[[]float64](p, `{
		const {raster} = page, bottom = raster.canvas.height - AXIS - 4;
		raster.draw();
		[5, 10, 11].map(tick => {
			const {data} = raster.context.getImageData(raster.xOf(tick + 0.2), bottom - TRACE, 1, TRACE);
			return TRACE - [...Array(TRACE).keys()].find(y => data[4 * y + 2] - data[4 * y] > 60);
		})
	}`)
	assert.InDelta(t, 0.75/1.125, (heights[1]-heights[0])/(heights[2]-heights[0]), 0.03)
}

func rasterAnswers(t *testing.T, p tab) {
	p.open(p.write(chainRun(t)))
	verdict := func() string { return ask[string](p, `byId('verdict').textContent`) }
	assert.Equal(t, "n fired at tick 11, and spiked.", verdict(), "the page opens at the first spike")
	assert.Equal(t, "n\t\n\t3\t6\t3\t1\t10\t", ask[string](p, `byId('neurons').innerText.trimEnd() + '\t'`))

	// The pixels of row C are green in its plateau, from tick 7 up to 16, and nowhere else.
	green := ask[[]int](p, `{
		const {raster} = page, y = raster.nodes.yOf(2.5);
		[...Array(100).keys()].filter(tick => {
			const [red, green] = raster.context.getImageData(raster.xOf(tick + 0.2), y, 1, 1).data;
			return green - red > 30;
		})
	}`)
	assert.Equal(t, []int{7, 8, 9, 10, 11, 12, 13, 14, 15}, green)

	at := ask[[2]float64](p, `{
		const {raster} = page, box = raster.canvas.getBoundingClientRect();
		[box.left + raster.xOf(16.5), box.top + raster.nodes.yOf(2.5)]
	}`)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
	assert.Contains(t, verdict(), "n.C did not fire at tick 16")
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	assert.Contains(t, verdict(), "at tick 17")
	p.do(chromedp.Click(chromedp.CSS("#earlier")))
	assert.Contains(t, verdict(), "n.C fired at tick 7")
	p.do(chromedp.Click(chromedp.CSS("#tree .node .name")))
	assert.Contains(t, verdict(), "n.A did not fire at tick 7")

	view := func() [2]int { return ask[[2]int](p, `[page.raster.from, page.raster.span]`) }
	p.do(chromedp.Click(chromedp.CSS("#zoom-in")))
	assert.Equal(t, [2]int{4, 50}, view())
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, 1000, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 200, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, 200, at[1], chromedp.ButtonLeft))
	assert.Greater(t, view()[0], 30, "dragging pans")
	assert.Contains(t, verdict(), "at tick 7", "and chooses nothing")
	assert.Less(t, ask[int](p, `byId('raster').dispatchEvent(new WheelEvent('wheel', {deltaY: -100})), page.raster.span`), 50)
	p.do(chromedp.Click(chromedp.CSS("#zoom-all")))
	assert.Equal(t, [2]int{0, 100}, view())
}

func hostileNamesStayText(t *testing.T, p tab) {
	const source, neuron, segment = `a</script><img src=x onerror="hacked=1">`, `__proto__`, `s<svg onload=hacked=1>{{data}}&amp;"${x}`
	run := runOf(t, networkOf(t, fmt.Sprintf(`
inputs: [{name: %[1]q}]
neurons: [{name: %[2]q, threshold: 0, branches: [{name: %[3]q, synapses: [{from: %[1]q}]}]}]`, source, neuron, segment)),
		[]spike.Event{spike.At(1, 0)}, 10)
	run.Title = `</title><script>hacked=1</script>{{script}}`
	p.open(p.write(run))
	text := p.why(neuron+"."+segment, 2)
	assert.Contains(t, text, neuron+"."+segment+" fired at tick 2")
	assert.Contains(t, text, "a pulse starting from "+source)
	assert.Contains(t, ask[string](p, `document.querySelector('h1').textContent`), run.Title)
	assert.Equal(t, []int{0, 2, 0, 0}, ask[[]int](p, `[+('hacked' in window), document.scripts.length,
		document.querySelectorAll('[onerror], [onload], [src], [href]').length, performance.getEntriesByType('resource').length]`))
}

func millionSpikes(t testing.TB) Run {
	const inputs, ticks = 1000, 1_000_000
	random, spikes := rand.New(rand.NewPCG(1, 2)), make([]spike.Event, ticks)
	for tick := range spikes {
		spikes[tick] = spike.At(int64(tick), random.Int32N(inputs))
	}
	return runOf(t, networkOf(t, `
inputs: [{name: x, size: 1000}]
neurons:
  - name: n
    size: 10
    threshold: 2
    synapses: [{from: x.0-39, probability: 0.5}]
    branches: [{name: A, threshold: 2, synapses: [{from: x.40-99, probability: 0.5}]}]`), spikes, ticks)
}

func aMillionSpikes(t *testing.T, p tab) {
	p.open(p.write(millionSpikes(t)))
	assert.Equal(t, 1_000_000, ask[int](p, `page.run.sources.slice(0, 1000).reduce((sum, s) => sum + s.spikes.length, 0)`))
	assert.Less(t, ask[int](p, `document.querySelectorAll('*').length`), 1000, "the page's size does not follow the run's")
	assert.Contains(t, p.why("n.9.A", 999_999), "at tick 999,999")
}

// BenchmarkAMillionSpikes times the page in the browser.
func BenchmarkAMillionSpikes(b *testing.B) {
	p, run := tab{b, startBrowser(b)}, millionSpikes(b)
	url := p.write(run)
	for _, step := range []struct {
		name string
		take func()
	}{
		{"write", func() { p.write(run) }},
		{"open", func() { p.open(url) }},
		{"draw", func() { ask[int](p, `page.raster.draw(), page.raster.context.getImageData(0, 0, 1, 1).width`) }},
		{"explain", func() { ask[int](p, `page.choose(page.choice.node, Math.random() * 1e6), document.body.offsetHeight`) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.take()
			}
		})
	}
}
