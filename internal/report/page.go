package report

import (
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/model"
)

//go:embed page
var pageFiles embed.FS

// pageText joins files of the page. Their line ends are made those that a browser hashes.
func pageText(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		data, _ := pageFiles.ReadFile("page/" + name) // embedded
		text.Write(data)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

// WriteHTML writes the page. Its script is fixed, its policy lets nothing else run or load, and the network's names
// reach it only as data.
func (r *Report) WriteHTML(w io.Writer) error {
	style, script := pageText("style.css"), pageText("data.js", "view.js", "membrane.js", "sampling.js", "raster.js", "tree.js", "why.js", "neurons.js", "main.js")
	fill := strings.NewReplacer(
		"{{title}}", html.EscapeString(r.run.Title),
		"{{style}}", style, "{{style-hash}}", hashOf(style), "{{script}}", script, "{{script-hash}}", hashOf(script),
	)
	before, after, _ := strings.Cut(pageText("page.html"), "{{data}}")
	if _, err := fill.WriteString(w, before); err != nil {
		return err
	}
	text := base64.NewEncoder(base64.StdEncoding, w)
	packer, _ := gzip.NewWriterLevel(text, gzip.BestSpeed) // a valid level
	if err := cmp.Or(r.writeData(packer), packer.Close(), text.Close()); err != nil {
		return err
	}
	_, err := fill.WriteString(w, after)
	return err
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// An outline is the part of a page's data that is JSON.
type outline struct {
	Summary
	Seed     string   `json:"seed"` // too long for a JavaScript number
	TickPS   int64    `json:"tickPicoseconds"`
	Inputs   int      `json:"inputs"`
	Sources  []string `json:"sources"`
	Segments int      `json:"segments"`
	Synapses int      `json:"synapses"`
	Trees    []tree   `json:"trees"` // as Summary.Neurons
	Schedule schedule `json:"schedule"`
}

type tree struct {
	Source int32  `json:"source"`
	Spread bool   `json:"spread"`
	Nodes  []node `json:"nodes"`

	Membrane *membrane `json:"membrane"` // nil unless its soma is a LIF soma
	Arbiter  *arbiter  `json:"arbiter"`  // or a sampling soma
}

// An arbiter has its members as sources.
type arbiter struct {
	First int32 `json:"first"`
	Size  int32 `json:"size"`
	Phase int32 `json:"phase"`
}

type schedule struct {
	Period int32   `json:"period"`
	Heats  []int32 `json:"heats"`
	Stage  int32   `json:"stage"`
	Repeat bool    `json:"repeat"`
	Scale  float64 `json:"scale"`
}

// A membrane has the soma's integers, and the scale that turns them into the network file's units.
type membrane struct {
	Scale        float64 `json:"scale"`
	Bits         uint8   `json:"bits"`
	Decay        float64 `json:"decay"`
	CurrentDecay float64 `json:"currentDecay"`
	Bias         int32   `json:"bias"`
	Threshold    *int32  `json:"threshold"` // nil for never
	Reset        int32   `json:"reset"`
	Subtract     bool    `json:"subtract"`
	Floor        *int32  `json:"floor"`
}

func describe(m *model.Membrane) *membrane {
	if m == nil {
		return nil
	}
	d := &membrane{
		Scale: m.Scale, Bits: m.Bits, Decay: float64(m.Decay) / model.NoDecay, CurrentDecay: float64(m.CurrentDecay) / model.NoDecay,
		Bias: m.Bias, Reset: m.Reset, Subtract: m.Subtract,
	}
	if m.Threshold != model.Never {
		d.Threshold = &m.Threshold
	}
	if m.Floored {
		d.Floor = &m.Floor
	}
	return d
}

type node struct {
	Name      string `json:"name"`
	Parent    int32  `json:"parent"` // within the tree; negative for the soma
	Threshold int64  `json:"threshold"`
	Need      int32  `json:"need"`
	Length    int32  `json:"length"`
	Retrigger bool   `json:"retrigger"`
}

func (r *Report) outline() outline {
	flat := r.run.Network
	o := outline{
		Summary: r.Summary(), Seed: strconv.FormatUint(r.run.Seed, 10), TickPS: int64(flat.Tick), Inputs: len(flat.Inputs),
		Sources: slices.Concat(flat.Inputs, neuronNames(flat)), Segments: len(flat.Nodes) - len(flat.Neurons), Synapses: len(flat.Synapses),
		Schedule: schedule(flat.Schedule),
	}
	for _, neuron := range r.run.Shown {
		first, t := flat.FirstNode(neuron), tree{Source: flat.Spiker(neuron), Spread: flat.Neurons[neuron].Spread}
		for _, n := range flat.Nodes[first : flat.Neurons[neuron].Soma+1] {
			t.Nodes = append(t.Nodes, node{n.Name, max(n.Parent-first, model.NoParent), n.Threshold, n.Need, n.Length, n.Retrigger})
		}
		t.Membrane = describe(flat.MembraneOf(flat.Neurons[neuron].Soma))
		if a := flat.ArbiterOf(flat.Neurons[neuron].Soma); a != nil {
			t.Arbiter = &arbiter{flat.Spiker(a.First), a.Size, a.Phase}
		}
		o.Trees = append(o.Trees, t)
	}
	return o
}

// writeData writes what page/data.js reads: the outline, each source's spikes, and then each shown node's history
// and synapses, and a LIF or sampling soma's course. Numbers are varints, and every list starts with its length.
func (r *Report) writeData(w io.Writer) error {
	text, err := json.Marshal(r.outline())
	data := appendBytes(nil, text)
	flush := func() {
		if err == nil {
			_, err = w.Write(data)
		}
		data = data[:0]
	}
	for _, spikes := range r.facts.spikes {
		data = spikes.appendTo(data)
		flush()
	}
	flat := r.run.Network
	for _, neuron := range r.run.Shown {
		for n := flat.FirstNode(neuron); n <= flat.Neurons[neuron].Soma; n++ {
			data = binary.AppendUvarint(r.facts.histories[n].appendTo(data), uint64(len(flat.SynapsesOf(n))))
			for i := flat.FirstSynapse(n); i < flat.Nodes[n].SynapseEnd; i++ {
				data = appendBytes(appendSynapse(data, flat.Synapses[i]), r.facts.fates[i].data)
			}
			flush()
		}
		if soma := flat.Neurons[neuron].Soma; flat.MembraneOf(soma) != nil || flat.ArbiterOf(soma) != nil {
			data = r.facts.courses[neuron].appendTo(data)
			flush()
		}
	}
	return err
}

func appendBytes(data, more []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(more))), more...)
}

func appendSynapse(data []byte, s model.Link) []byte {
	var shunt, plastic int32
	if s.Shunt {
		shunt = 1
	}
	if s.Plastic {
		plastic = 1
	}
	for _, n := range [...]int32{s.Source, s.Delay, s.Pulse, s.Chance, shunt, plastic} {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return binary.AppendVarint(data, int64(s.Weight))
}
