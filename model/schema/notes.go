package schema

import "github.com/dendra-hw/dendra/model"

// A note is what an editor shows for a key and, where the key's type does not say it all, what it accepts.
type note struct {
	description string
	shape       *shape
}

// notesByType holds the notes by type and key.
type notesByType map[string]map[string]note

// kindNotes add the notes of each kind of soma that has a key.
var kindNotes = []func(notesByType){lifNotes, samplingNotes, htmNotes}

func notes() notesByType {
	all := commonNotes()
	for _, add := range kindNotes {
		add(all)
	}
	return all
}

func commonNotes() notesByType {
	var (
		name     = matching(`^([A-Za-z_]|[^\x00-\x7f])([^.\x00-\x1f]*[^.\x00-\x20])?$`)
		seed     = &shape{Type: "integer", Minimum: "0", Maximum: "18446744073709551615"}
		positive = integer(1, model.MaxSources)
		weight   = &shape{Type: "number"}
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
	)
	return notesByType{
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
			"stdp":      {description: "Makes the synapses of a LIF soma learn from the timing of spikes."},
			"threshold": threshold, "need": need, "refractory": refractory, "spread": spread, "synapses": synapses, "branches": branches,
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
