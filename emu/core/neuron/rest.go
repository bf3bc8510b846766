package neuron

// calm is what tells that a core is at rest, and how long its steps then take.
type calm struct {
	calmSteps  int64    // in a row, in which no source or node was awake
	lastClocks [2]int64 // of a step within an epoch, and of one that ends it
}

// Rest implements core.Core. A whole round of calm steps shows that no source waits for a later tick. Within two
// epochs all stamps and ages of learning run out, and a third shows how long the steps take without them.
func (c *Core) Rest(ticks int64) (clocks int64, atRest bool) {
	epoch := int64(c.shape.Epoch())
	if c.calmSteps < int64(len(c.awakeSources))+3*epoch {
		return 0, false
	}
	end := int64(c.epochTick) + ticks
	c.epochTick = int32(end % epoch)
	c.pass(ticks)
	return (ticks-end/epoch)*c.lastClocks[0] + end/epoch*c.lastClocks[1], true
}
