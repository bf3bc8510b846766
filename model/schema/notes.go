package schema

import "github.com/dendra-hw/dendra/model"

// A note is what an editor shows for a key and, where the key's type does not say it all, what it accepts.
type note struct {
	description string
	shape       *shape
}

// notes returns the notes by type and key.
func notes() map[string]map[string]note {
	var (
		name     = matching(`^([A-Za-z_]|[^\x00-\x7f])([^.\x00-\x1f]*[^.\x00-\x20])?$`)
		seed     = &shape{Type: "integer", Minimum: "0", Maximum: "18446744073709551615"}
		positive = integer(1, model.MaxSources)
		weight   = &shape{Type: "number"}
		share    = oneOrMany(&shape{Type: "number", Minimum: "0", Maximum: "1"})
		cell     = anyOf(&shape{Type: "string"}, &shape{Type: "number"}, &shape{Type: "boolean"})

		threshold  = note{"The drive at which it fires. With 0 it fires on its branches alone. Default: 1.", integer(-model.MaxThreshold, model.MaxThreshold)}
		need       = note{"How many of its branches must be on: 1 is OR, and all of them is AND. Default: 1.", integer(0, model.MaxNodes)}
		synapses   = note{description: "The synapses that end on it."}
		branches   = note{description: "The segments that enable it."}
		delay      = note{description: "The time from a spike to its arrival. Default: 1 tick."}
		pulse      = note{description: "How long an arrival counts towards the drive. Default: 5ms."}
		plateau    = note{description: "How long a segment stays on. Default: 100ms."}
		refractory = note{description: "The least time from one spike to the next. Default: 5ms."}
		retrigger  = note{description: "A segment may fire while it is on, which starts its plateau afresh. Default: true."}
		spread     = note{description: "A plateau holds the segments behind it. Default: false."}

		coincidence = note{"The connected synapses from spiking sources that make a plateau. Default: 15, or three quarters of fewer.", integer(1, model.MaxSegmentSize)}
		match       = note{"The synapses from spiking sources with which a segment learns and is not replaced. Default: the threshold.", integer(1, model.MaxSegmentSize)}
	)
	return map[string]map[string]note{
		"Network": {
			"$schema":     {description: "Where an editor finds this schema."},
			"tick":        {"The length of a tick, with a unit. Default: 1ms.", matching(timeWithUnit)},
			"seed":        {"The seed of the noise. Default: 1.", seed},
			"wiring_seed": {"The seed of random wiring. Default: 1.", seed},
			"defaults":    {description: "Values for the whole network."},
			"schedule":    {description: "When the sampling neurons take their turns, and at which temperatures."},
			"inputs":      {description: "The input lines and groups."},
			"neurons":     {description: "The neurons and ensembles."},
			"outputs":     {description: "The neurons whose spikes are reported. Default: all."},
			"sensor":      {description: "How an event sensor drives the inputs."},
			"encoding":    {description: "How the rows of a table become input spikes, and output spikes a label."},
		},
		"Defaults": {"delay": delay, "pulse": pulse, "plateau": plateau, "refractory": refractory, "retrigger": retrigger, "spread": spread},
		"Input": {
			"name": {"Starts with a letter or _, and has no dot.", name},
			"size": {"Makes a group with the members NAME.0 and so on.", positive},
			"rate": {"Makes it a random source on the chip, such as 20Hz.", matching(`^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)? *[kM]?Hz$`)},
		},
		"Neuron": {
			"name":      {"Starts with a letter or _, and has no dot.", name},
			"size":      {"Makes an ensemble with the members NAME.0 and so on.", positive},
			"pattern":   {description: "Stands for the whole tree, as in: (a and b) then c within 50ms unless stop"},
			"lif":       {description: "Makes the soma leaky integrate-and-fire."},
			"sampling":  {description: "Makes the soma fire at random, with odds that its bias and weights give."},
			"htm":       {description: "Makes it a sequence memory, which must be the network's only entry."},
			"stdp":      {description: "Makes the synapses of a LIF soma learn from the timing of spikes."},
			"threshold": threshold, "need": need, "refractory": refractory, "spread": spread, "synapses": synapses, "branches": branches,
		},
		"LIF": {
			"tau":         {description: "The time constant of the potential. Default: no leak."},
			"decay":       {"The share of the potential that a tick leaves. Default: 1.", share},
			"tau_syn":     {description: "The time constant of the synaptic current. Default: no current."},
			"decay_syn":   {"The share of the current that a tick leaves. Default: 0.", share},
			"bias":        {description: "Added to the drive in every tick. Default: 0."},
			"threshold":   {"The potential at which it fires. Default: 1.", oneOrMany(anyOf(&shape{Type: "number", ExclusiveMinimum: "0"}, oneOf("never")))},
			"strict":      {description: "The potential must exceed the threshold. Default: false."},
			"reset":       {description: "The potential after a spike, or subtract. Default: 0."},
			"floor":       {"The lowest potential. Default: none.", oneOrMany(&shape{Type: "number", Maximum: "0"})},
			"bits":        {"The width of the potential and the current. Default: 28.", integer(model.MinBits, model.MaxBits)},
			"scale":       {"The integer that stands for 1. Default: chosen to suit the bits.", &shape{Type: "number", ExclusiveMinimum: "0"}},
			"decay_bits":  {"The fraction bits of the decays. Default: 16, or more for a slow leak.", integer(1, model.DecayBits)},
			"weight_bits": {"The width of a weight, with its sign. Default: all that the scale gives.", integer(2, model.MaxBits)},
		},
		"STDP": {
			"max":       {"The largest weight. Default: 1.", &shape{Type: "number", ExclusiveMinimum: "0"}},
			"a_plus":    {"What a weight gains if the soma spikes at an arrival. Default: max / 32.", &shape{Type: "number", Minimum: "0"}},
			"a_minus":   {"What it would lose if an arrival followed a spike at once. Default: 0.85 max / 32.", &shape{Type: "number", Minimum: "0"}},
			"tau_plus":  {"The time constant of the gain. Default: 16.8ms.", timeConstant()},
			"tau_minus": {"The time constant of the loss. Default: 33.7ms.", timeConstant()},
		},
		"HTM": {
			"proximal":  {description: "A group or range of inputs, with one for each column."},
			"cells":     {"The cells of a column. Default: 32.", integer(1, model.MaxCells)},
			"segments":  {"The basal segments of a cell. Default: 1.", integer(1, model.MaxSegments)},
			"synapses":  {"The most synapses on a segment. Default: 32.", integer(1, model.MaxSegmentSize)},
			"threshold": coincidence, "match": match,
			"apical":     {description: "Segments that take feedback."},
			"initial":    {"The permanence of a new synapse. Default: 54.", integer(1, model.MaxPermanence)},
			"connected":  {"The permanence from which a synapse counts. Default: 128.", integer(1, model.MaxPermanence)},
			"increment":  {"What a learning segment adds if the source spiked. Default: 26.", integer(0, model.MaxPermanence)},
			"decrement":  {"What it takes off if not. Default: 26.", integer(0, model.MaxPermanence)},
			"punishment": {"What a wrong prediction takes off. Default: 3.", integer(0, model.MaxPermanence)},
			"dead":       {description: "The cells that are switched off."},
			"dead_share": {"The share of the cells that is switched off at random. Default: 0.", &shape{Type: "number", Minimum: "0", Maximum: "1"}},
		},
		"Apical": {
			"from":      {description: "A group or range of inputs."},
			"segments":  {"The apical segments of a cell. Default: 1.", integer(1, model.MaxSegments)},
			"threshold": coincidence, "match": match,
		},
		"Sampling": {
			"bias":  {description: "Its log-odds while no pulse is on. Default: 0."},
			"group": {description: "Consecutive neurons with the same name here form a winner-take-all group."},
			"rests": {description: "The group may also have no winner. Default: false."},
			"hold":  {"For how many periods a spike keeps it on. Default: 1.", integer(1, model.MaxDuration)},
			"phase": {"The tick of the period at which it takes its turn. Default: one that no coupled neuron has.", integer(0, model.MaxDuration-1)},
		},
		"Timetable": {
			"period":      {description: "The time from one turn to the next. Default: the least that keeps coupled neurons apart."},
			"temperature": {"One, or a list with one for each stage. Default: 1.", oneOrMany(&shape{Type: "number", ExclusiveMinimum: "0"})},
			"stage":       {description: "How long each temperature of a list lasts."},
			"repeat":      {description: "The list starts again after its last stage, which otherwise never ends. Default: false."},
		},
		"Segment": {
			"name":      {"Differs from the neuron's other segments.", name},
			"threshold": threshold, "need": need, "plateau": plateau, "retrigger": retrigger, "synapses": synapses, "branches": branches,
		},
		"Synapse": {
			"from":        {description: "Inputs or neurons: a name or group (a), a member (a.3), a range (a.0-4), or a list of these."},
			"weight":      {"What its pulse adds to the drive; not 0 unless it learns, and whole except on a LIF or sampling soma. Default: 1.", weight},
			"probability": {"The chance that an arrival starts a pulse. Default: 1.", &shape{Type: "number", Minimum: "0", Maximum: "1"}},
			"shunt":       {description: "Its pulse ends the segment's plateau. Default: true if the weight is negative."},
			"clamp":       {"Its pulse holds a sampling neuron on or off, whatever the weights.", oneOf(model.ClampOn, model.ClampOff)},
			"matrix":      {description: "Weights, with a list for each member that has one for each source."},
			"plastic":     {description: "It learns. Default: true on a soma with stdp."},
			"connect":     {"Which sources each member of an ensemble gets. Default: all.", oneOf(model.AllToAll, model.OneToOne)},
			"choose":      {"Each member takes so many of the sources at random.", positive},
			"weights":     {description: "A CSV or .npy matrix of weights, with a row for each member and a column for each source."},
			"delays":      {description: "A CSV or .npy matrix of delays, with a row for each member and a column for each source."},
			"edges":       {description: "A CSV or .npy table with a row for each synapse: source, target, and optionally weight and delay."},
			"delay_unit":  {"The unit of the delays in tables. Default: ticks.", oneOf("s", "ms", "us", "µs", "μs", "ns")},
			"delay":       delay, "pulse": pulse,
		},
		"Sensor": {
			"input":    {description: "The group or range of inputs, with a member for each cell of the grid."},
			"address":  {description: "Which bits of an address on the wire hold what."},
			"crop":     {description: "Which pixels count."},
			"pool":     {description: "How many pixels share an input."},
			"polarity": {"Whether on and off events get inputs of their own, share them, or only one kind counts.", oneOf("apart", "merged", "on", "off")},
		},
		"Address": {
			"x":        {description: "The bits of the column, such as 1-7."},
			"y":        {description: "The bits of the row, such as 8-14."},
			"polarity": {description: "The bit of the polarity."},
		},
		"Crop": {"x": {description: "The columns, such as 0-127."}, "y": {description: "The rows, such as 0-127."}},
		"Pool": {"x": {"Columns for each input.", positive}, "y": {"Rows for each input.", positive}},
		"Encoding": {
			"label":    {"The column that holds a row's true label.", cell},
			"interval": {description: "The time from one row to the next."},
			"strobe":   {description: "An input that spikes once for each row."},
			"features": {description: "The columns that are coded as volleys."},
			"classes":  {description: "The labels, each with the neurons that vote for it."},
		},
		"Feature": {
			"column":     {"The name of the table's column.", cell},
			"input":      {description: "The group of inputs, with a member for each edge or category."},
			"edges":      {"For numbers: the ascending values at which the volley grows by a spike.", oneOrMany(&shape{Type: "number"})},
			"missing":    {description: "The number that stands in for an empty cell."},
			"categories": {"For text: the values, each with an input of its own.", oneOrMany(cell)},
		},
		"Class": {"label": {"The label, as the table writes it.", cell}, "neurons": {description: "The neurons that vote for it."}},
	}
}
