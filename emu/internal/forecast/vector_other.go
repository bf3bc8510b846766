//go:build !amd64

package forecast

// Other processors have only the portable kernel.
const hasVectors = false

func (f *Forecast) vectorShape(l *lane, ticks int, heat int32) { f.shape(l, ticks, heat) }
