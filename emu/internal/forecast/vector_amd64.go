package forecast

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

func (f *Forecast) vectorShape(l *lane, ticks int, heat int32) {
	shapeAVX2(&l.row[0], &f.states[0][0], &l.shifts[0][0], &gumbels()[0], l.offset, heat, ticks)
}
