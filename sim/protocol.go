package sim

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
)

// A simulator's harness reads a script as big-endian words on its standard input. It answers in lines of a marker,
// a letter, the number of steps since the reset, and a bit of a port. Text leaves the design free to print messages
// of its own.
const (
	marker       = "@dendra "
	spikeSet     = 's'
	plateauEdge  = 'e'
	saturation   = 'c'
	unknownState = 'u' // a word of potential_o, or its bit of saturated_o, has an X or Z
	potential    = 'v' // one for each word of potential_o, whose value stands in place of the bit
	synchronised = 'y' // the first number is the time taken in nanoseconds, or 0 if the harness has no clock
)

// breaches are the answers that break the contract of the ports: a small letter for spike_o, a capital for
// plateau_o. Each gives what the contract wants, and what was seen.
var breaches = map[byte][2]string{
	'x': {"0 or 1", "X or Z"},
	'h': {"no change while step_i is low", "a change"},
	'r': {"0 after a reset", "1"},
}

// A harness is a session with a running simulator.
type harness struct {
	child
	ports    rtl.Ports
	foreign  bool          // the Verilog is a user's, so that an early end is its fault and not the tool's
	patience time.Duration // for the answer to patientSteps steps; 0 for ever

	script
	encoded  []byte
	answered int64 // steps
}

const patientSteps = 256

var (
	errHang    = errors.New("no answer")
	errGarbled = errors.New("no harness gives such an answer")
)

func (h *harness) start(ctx context.Context, job Job, dir string, program []string) (Session, error) {
	if err := h.launch(ctx, dir, program); err != nil {
		return nil, err
	}
	if h.seed(job.Seed); job.Plateaus {
		h.send(tracePlateaus, 0)
	}
	if job.SampleEvery > 0 {
		h.send(sampleEvery, uint64(job.SampleEvery))
	}
	if err := h.Reset(false); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

func (h *harness) Latency() int64 { return int64(h.ports.Latency) }

func (h *harness) ShowsPlateaus() bool { return len(h.ports.Plateaus) > 0 }

func (h *harness) ShowsMembranes() bool { return len(h.ports.Potentials) > 0 }

func (h *harness) Reset(step bool) error {
	h.reset(step)
	_, err := h.exchange(new(spike.Trace))
	return err
}

func (h *harness) Run(batch spike.Batch, trace *spike.Trace) (effort Effort, err error) {
	for h.cycles = 0; h.steps < batch.Until && err == nil; {
		until := batch.Until
		if h.patience > 0 {
			until = min(until, h.steps+patientSteps)
		}
		for ; len(batch.Spikes) > 0 && batch.Spikes[0].Tick() < until; batch.Spikes = batch.Spikes[1:] {
			h.stepTo(batch.Spikes[0].Tick())
			h.send(setInput, uint64(batch.Spikes[0].Line()))
		}
		h.stepTo(until)
		var elapsed time.Duration
		elapsed, err = h.exchange(trace)
		effort = Effort{h.cycles, effort.Time + elapsed}
	}
	return effort, err
}

// exchange sends the commands so far and reads their answers.
func (h *harness) exchange(trace *spike.Trace) (time.Duration, error) {
	h.send(synchronise, 0)
	h.encoded = h.encoded[:0]
	for _, command := range h.commands {
		h.encoded = binary.BigEndian.AppendUint64(h.encoded, command)
	}
	h.commands = h.commands[:0]
	if h.patience > 0 {
		defer time.AfterFunc(h.patience, func() { h.stop(errHang) }).Stop()
	}
	elapsed, err := h.converse(h.encoded, func() (time.Duration, error) { return h.receive(trace) })
	h.answered = h.steps
	return elapsed, err
}

func (h *harness) receive(trace *spike.Trace) (time.Duration, error) {
	for {
		answer, alive := h.nextAnswer()
		if !alive {
			return 0, h.ended()
		}
		tag, step, bit, ok := parseAnswer(answer)
		if tag == synchronised {
			return time.Duration(step), nil
		}
		err := errGarbled
		if ok && step <= h.steps {
			err = h.take(tag, step, bit, trace)
		}
		if errors.Is(err, errGarbled) {
			return 0, &ToolError{Tool: h.name, Cause: fmt.Sprintf("gave the garbled answer %q", answer)}
		} else if err != nil {
			return 0, err
		}
	}
}

func parseAnswer(answer []byte) (tag byte, step int64, bit int32, ok bool) {
	letter, numbers, _ := bytes.Cut(bytes.TrimSpace(answer), []byte(" "))
	stepText, bitText, _ := bytes.Cut(numbers, []byte(" "))
	steps, stepErr := strconv.ParseUint(string(stepText), 10, 63)
	bits, bitErr := strconv.ParseUint(string(bitText), 10, 32)
	if len(letter) != 1 || stepErr != nil || bitErr != nil {
		return 0, 0, 0, false
	}
	return letter[0], int64(steps), int32(bits), true
}

// take files an answer in the trace, or returns the breach of contract that it shows.
func (h *harness) take(tag byte, step int64, bit int32, trace *spike.Trace) error {
	port, names, events := "spike_o", h.ports.Outputs, &trace.Spikes
	switch {
	case tag == potential:
		trace.Potentials = append(trace.Potentials, bit)
		return nil
	case bit < 0 || bit >= spike.MaxLines:
		return errGarbled
	case tag == unknownState:
		port, names, tag = "potential_o or saturated_o", h.ports.Potentials, 'x'
	case tag == saturation:
		port, names, events = "saturated_o", h.ports.Potentials, &trace.Saturations
	case tag == plateauEdge || 'A' <= tag && tag <= 'Z':
		port, names, events = "plateau_o", h.ports.Plateaus, &trace.Edges
	}
	event := spike.At(step-h.Latency(), bit)
	breach, isBreach := breaches[tag|0x20]
	switch {
	case isBreach:
	case tag != spikeSet && tag != plateauEdge && tag != saturation || step == h.steps:
		return errGarbled
	case int(bit) >= len(names):
		breach = [2]string{"0 on an unused bit", "1"}
	case step < h.Latency():
		breach = [2]string{"0 until the latency has passed", "1"}
	case len(*events) > 0 && event <= (*events)[len(*events)-1]:
		return errGarbled
	default:
		*events = append(*events, event)
		return nil
	}
	name := fmt.Sprintf("%s[%d]", port, bit)
	if int(bit) < len(names) {
		name += " (" + names[bit] + ")"
	}
	return &Difference{
		Tick: max(0, step-h.Latency()), Kind: "port", Name: name,
		Expected: Reading{"the contract", breach[0]}, Actual: Reading{h.name, breach[1]},
	}
}

// ended explains why the simulator stopped answering.
func (h *harness) ended() error {
	cause := "ended before the run did"
	if err := h.process.Wait(); errors.Is(context.Cause(h.ctx), errHang) {
		cause = fmt.Sprintf("hung for %v", h.patience)
	} else if h.ctx.Err() != nil {
		return context.Cause(h.ctx)
	} else if err != nil {
		cause += ": " + err.Error()
	}
	if !h.foreign {
		return &ToolError{Tool: h.name, Cause: cause, Output: h.messages.Last(20)}
	}
	wanted := "an answer to a reset"
	if h.steps > h.answered {
		wanted = fmt.Sprintf("an answer to each of the next %d steps", h.steps-h.answered)
	}
	return &Difference{
		Tick: max(0, h.answered-h.Latency()), Kind: "design", Name: h.ports.Top, Output: h.messages.Last(20),
		Expected: Reading{"the contract", wanted}, Actual: Reading{h.name, cause},
	}
}
