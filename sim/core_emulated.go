package sim

import (
	"context"
	"time"

	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
)

func (e Emulator) startCore(ctx context.Context, job Job) (Session, error) {
	config := CoreLink(job.Image)
	machine, err := emulink.NewCore(config)
	if err != nil {
		return nil, err
	}
	return asSession(DriveCore(e.Name(), job, config, emulatedLine{ctx, machine}))
}

type emulatedLine struct {
	ctx     context.Context
	machine *emulink.Machine
}

func (l emulatedLine) Close() error { return nil }

func (l emulatedLine) Exchange(commands []link.Word, pace link.Pace, log *link.Log) (time.Duration, error) {
	return 0, l.machine.Converse(l.ctx, commands, pace, log)
}
