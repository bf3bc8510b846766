package sim

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
)

var (
	//go:embed harness/stream.v
	icarusStream []byte
	//go:embed harness/stream.cpp
	verilatorStream []byte
)

func (s Simulator) startCore(ctx context.Context, job Job) (Session, error) {
	config := CoreLink(job.Image)
	v, err := rtllink.Core(config, "")
	if err != nil {
		return nil, err
	}
	line := &simulatedLine{child: child{name: s.Name()}}
	built, err := s.buildGenerated(ctx, v.Verilog, &line.builds)
	if err != nil {
		return nil, err
	}
	return line.drive(ctx, job, config, "", s.launch(built))
}

// startOwnCore runs a job on a core in a user's folder, whatever it was compiled for.
func (s Simulator) startOwnCore(ctx context.Context, job Job) (Session, error) {
	ports := *s.Source.declared
	if !strings.HasSuffix(ports.Interface, string(link.AXIS)) {
		return nil, fmt.Errorf("%s holds the core %s, but a simulator drives only one behind axis", s.Source.Dir, ports.Interface)
	}
	job, err := job.Onto(ports.Core.Shape)
	if err != nil {
		return nil, err
	}
	built, err := s.buildSource(ctx, unit{Ports: ports, foreign: true})
	if err != nil {
		return nil, err
	}
	config := link.Config{ClockHz: ports.Core.ClockHz}
	if ports.Core.Sensor == 0 && !ports.Core.Flash { // else its clocks are not the emulator's
		config.Depth = ports.Core.Depth
	}
	line := &simulatedLine{child: child{name: s.Name()}, foreign: true}
	return line.drive(ctx, job, config, s.Source.Dir, s.launch(built))
}

// A simulatedLine leads to one of the benches harness/stream.*. An exchange sends big-endian words of 32 bits: the
// number of commands, the pace, two of patience in clocks, and the commands. The answers are as in protocol.go.
type simulatedLine struct {
	child
	foreign bool
	image   *core.Image
	encoded []byte
}

const reported, unknownPort, stuck = 'w', 'x', 't'

func (l *simulatedLine) drive(ctx context.Context, job Job, config link.Config, dir string, program []string) (Session, error) {
	if err := l.launch(ctx, dir, program); err != nil {
		return nil, err
	}
	l.image = job.Image
	return asSession(DriveCore(l.name, job, config, l))
}

// patience returns more clocks than a sound core can spend on one of the commands without a report.
func patience(image *core.Image, commands []link.Word) uint64 {
	var steps, records int64
	for _, w := range commands {
		if w.Code() == link.Step {
			steps = max(steps, int64(w.Value()))
		}
	}
	for _, t := range image.Tables {
		records += int64(t.Depth)
	}
	const perStep, perRecord, perBoot = 8, 4, 1 << 15
	return uint64((steps+1)*(image.WorstClocks+perStep) + perRecord*records + perBoot)
}

func (l *simulatedLine) Exchange(commands []link.Word, pace link.Pace, log *link.Log) (time.Duration, error) {
	order := binary.BigEndian
	l.encoded = order.AppendUint64(order.AppendUint32(order.AppendUint32(l.encoded[:0], uint32(len(commands))), uint32(pace)), patience(l.image, commands))
	for _, w := range commands {
		l.encoded = order.AppendUint32(l.encoded, uint32(w))
	}
	return l.converse(l.encoded, func() (time.Duration, error) { return l.receive(log) })
}

func (l *simulatedLine) receive(log *link.Log) (time.Duration, error) {
	breach := func(wanted, seen string) error {
		return &Difference{Kind: "port", Name: "of reports", Expected: Reading{"the contract", wanted}, Actual: Reading{l.name, seen}, Output: l.messages.Last(20)}
	}
	for {
		answer, alive := l.nextAnswer()
		if !alive {
			cause := "ended before the run did"
			if err := l.process.Wait(); l.ctx.Err() != nil {
				return 0, context.Cause(l.ctx)
			} else if cause += fmt.Sprint(": ", cmp.Or(err, errors.New("exit status 0"))); l.foreign {
				return 0, breach("an answer", cause)
			}
			return 0, &ToolError{Tool: l.name, Cause: cause, Output: l.messages.Last(20)}
		}
		switch tag, clock, word, _ := parseAnswer(answer); {
		case tag == synchronised && len(log.Reports) > 0:
			return time.Duration(clock), nil
		case tag == reported:
			log.Add(link.Word(word), clock)
		case tag == unknownPort:
			return 0, breach("0 or 1", fmt.Sprint("X or Z in clock ", clock))
		case tag == stuck:
			return 0, breach("an answer within the worst case", fmt.Sprint("none by clock ", clock))
		default:
			return 0, &ToolError{Tool: l.name, Cause: fmt.Sprintf("gave the garbled answer %q", bytes.TrimSpace(answer))}
		}
	}
}
