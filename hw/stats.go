package hw

// Stats counts the cells of a design.
type Stats struct {
	Inputs      int `json:"inputs"`
	Outputs     int `json:"outputs"`
	Neurons     int `json:"neurons"`
	Delays      int `json:"delays"`
	Gates       int `json:"noise_gates"`
	Monoflops   int `json:"monoflops"`
	Counters    int `json:"counters"`
	Terms       int `json:"counter_inputs"`
	Integrators int `json:"integrators"`
	Arbiters    int `json:"arbiters"`
	Latency     int `json:"latency"`
}

// Stats counts the design's cells. Nodes for which a twin stands in have none.
func (d *Design) Stats() Stats {
	s := Stats{
		Inputs: len(d.Inputs), Outputs: len(d.Outputs), Neurons: len(d.Neurons),
		Delays: len(d.Delays), Gates: len(d.Gates), Monoflops: len(d.Pulses), Integrators: len(d.Integrators), Arbiters: len(d.Arbiters), Latency: int(d.Latency),
	}
	for i, n := range d.Nodes {
		if n.Twin != None {
			continue
		}
		terms := len(d.TermsOf(NodeID(i)))
		s.Monoflops++
		s.Terms += terms
		s.Counters += min(terms, 1) + min(int(n.Need), 1)
	}
	return s
}
