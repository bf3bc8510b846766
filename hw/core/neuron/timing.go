package neuron

// The clocks for which each thing in a tick keeps the core busy. They add up.
const (
	StepClocks = 6 // the last of them comes after the nodes
	WordClocks = 1 // for each word of sources and of nodes in use

	SourceClocks  = 2 // for each source that is awake
	HistoryClocks = 1 // more if it has synapses, and the core has delays
	RowClocks     = 1 // for each of its rows
	DrawClocks    = 3 // if a random synapse is tried
	SynapseClocks = 1 // for each synapse behind a header whose pulse starts or runs out
	WriteClocks   = 1 // if the row's pulse does
	SeekClocks    = 1 // to get to the next row after a draw, a write, a plastic arrival, or a header with nothing to do

	PickClocks     = 1 // for each word of nodes in which any is awake
	NodeClocks     = 1 // for each node that is
	LeakClocks     = 2 // more for a LIF soma
	CurrentClocks  = 1 // and for its current
	AncestorClocks = 1 // for each node that a spreading segment asks whether it runs, and to come back
	WatchClocks    = 1 // for each watched event
	SpikeClocks    = 1
	ParentClocks   = 3 // for each plateau that starts or ends

	TurnClocks      = 2 // for each arbiter whose phase it is, and once more if the core has arbiters
	RaceClocks      = 6 // if it holds no winner
	CandidateClocks = 1 // then for each member, and for resting
	WinnerClocks    = 1 // and if it chooses one, before its spike
)

// WipeClocks is what a restart takes for each word that it wipes.
const WipeClocks = 2 * Word
