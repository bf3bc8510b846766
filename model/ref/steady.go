package ref

// SteadyUntil returns a tick, from now up to a limit, before which every Step without input would only repeat the last.
// The state of plateau neurons is all monoflops, so after a tick without events that is when the next spike arrives or
// the next monoflop runs out. Other kinds of soma have more state, and are never taken to be steady.
func (n *Network) SteadyUntil(limit int64) int64 {
	if !n.stepped || limit <= n.Now {
		return n.Now
	}
	for node := range n.Moments {
		m := &n.Moments[node]
		if m.Stirred || m.Shunted || m.Fired || !n.flat.Nodes[node].Kind.Counts() {
			return n.Now
		}
		if m.Running {
			limit = min(limit, int64(n.Nodes[node]))
		}
	}
	for synapse := range n.astir.all {
		if pulse := n.Pulses[synapse]; pulse.On(n.Now - 1) {
			limit = min(limit, int64(pulse))
		}
	}
	for t := n.Now; t < limit && len(n.arrivals) > 0; t++ {
		if n.arrivals[t] != nil {
			return t
		}
	}
	return limit
}

// MoveTo makes a later tick the present one, without applying the rules to those before it.
func (n *Network) MoveTo(t int64) {
	n.noise.Skip(t - n.Now)
	n.Now = t
}
