package tsp

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

const (
	stages       = 16 // of one annealing; the last lets the walk settle into a tour
	mostAnneals  = 3
	ticksPerCube = 60 // a run's default length, over the cube of the number of cities
	leastTicks   = 20_000
	mostTicks    = 10_000_000
)

// A Plan is a network's parameters, in the unit of the instance's distances.
//
// The network is a ring of winner-take-all groups, one for each step of a walk, each with a neuron for each city. Its
// energy is the length of the walk, plus Crowding for each pair of steps in the same city, less Resting for each such
// pair that is adjacent. Crowding is so large that no city is ever left out. As there are more steps than cities, some
// cities have two; those pairs dissolve and form anywhere at no cost, which is how a city moves within the tour.
type Plan struct {
	Steps        int       `json:"steps"`
	Spacing      float64   `json:"spacing"` // between a typical city and its nearest neighbours
	Far          float64   `json:"far"`     // longer distances count as this
	Crowding     float64   `json:"crowding"`
	Resting      float64   `json:"resting"`
	Temperatures []float64 `json:"temperatures"` // by stage; they repeat
	Stage        int64     `json:"stage_ticks"`

	instance *Instance
}

// DefaultTicks returns the usual length of a run.
func (in *Instance) DefaultTicks() int64 {
	n := int64(len(in.Cities))
	return min(max(ticksPerCube*n*n*n, leastTicks), mostTicks)
}

// Plan returns the usual parameters for a run of so many ticks.
func (in *Instance) Plan(ticks int64) Plan {
	s := in.scales()
	return in.plan(s, 0.3*s.detour, ticks)
}

// strictPlan makes resting worth more than any detour, so that a cold walk always becomes a tour. It finds worse tours.
func (in *Instance) strictPlan(ticks int64) Plan {
	s := in.scales()
	return in.plan(s, in.bestDetour(s.far), ticks)
}

// plan chooses parameters that keep a walk from detours which save less than a given length.
func (in *Instance) plan(s scales, detour float64, ticks int64) Plan {
	const (
		decisive    = (noise.HighestGumbel-noise.LowestGumbel)/noise.Nat + 1 // temperatures that no noise outweighs
		settling    = 7                                                      // temperatures by which a rest beats a detour at the end
		heatSpan    = model.MaxHeat / model.Coldest
		driveSpan   = model.MaxPotential / noise.Nat / 2 // with room to spare
		hottestSpan = 25                                 // in spacings; the schedule's span must leave room for the cold end
	)
	cities := len(in.Cities)
	p := Plan{Steps: cities + max(2, cities/3), Spacing: s.spacing, Far: s.far, instance: in}
	hot := max(s.spacing, min(s.gap/4, hottestSpan*s.spacing), detour)
	p.Crowding = 2*(s.far+detour) + (decisive+1)*hot
	settled := max(s.spacing/(10*settling), hot/heatSpan, float64(p.Steps)*p.Crowding/driveSpan)
	p.Resting = detour + settling*settled
	p.Crowding += 2 * settling * settled
	p.Temperatures = append(floats.LogSpan(make([]float64, stages-1), max(hot, settled), max(s.spacing/5, settled)), settled)

	anneals := min(max(mostAnneals*ticks/in.DefaultTicks(), 1), mostAnneals)
	p.Stage = min(max(ticks/(anneals*stages), 1), model.MaxDuration)
	return p
}

// Network returns the ring, with weights and temperatures in spacings. Its neuron, and output, step × cities + city
// stands for being in that city at that step.
func (p Plan) Network() *model.Network {
	cities := len(p.instance.Cities)
	arriving, leaving := model.Matrix{}, model.Matrix{}
	for city := range cities {
		arriving, leaving = append(arriving, make(model.Row, cities)), append(leaving, make(model.Row, cities))
		for other := range cities {
			arriving[city][other], leaving[city][other] = p.inSpacings(p.weight(other, city)), p.inSpacings(p.weight(city, other))
		}
	}
	network := &model.Network{Schedule: &model.Timetable{}}
	for _, temperature := range p.Temperatures {
		network.Schedule.Temperature = append(network.Schedule.Temperature, p.inSpacings(temperature))
	}
	if len(p.Temperatures) > 1 {
		network.Schedule.Stage, network.Schedule.Repeat = model.Ticks(int(p.Stage)), true
	}
	crowding := p.inSpacings(-p.Crowding)
	name := func(step int) string { return fmt.Sprint("step", step%p.Steps) }
	for step := range p.Steps {
		synapses := []model.Synapse{
			{From: model.Sources{name(step + p.Steps - 1)}, Matrix: arriving},
			{From: model.Sources{name(step + 1)}, Matrix: leaving},
		}
		for ahead := 2; ahead < p.Steps-1; ahead++ {
			synapses = append(synapses, model.Synapse{From: model.Sources{name(step + ahead)}, Connect: model.OneToOne, Weight: &crowding})
		}
		network.Neurons = append(network.Neurons, model.Neuron{
			Name: name(step), Size: &cities, Sampling: &model.Sampling{Group: name(step)}, Synapses: synapses,
		})
	}
	return network
}

// weight joins a city at one step to a city at the next.
func (p Plan) weight(from, to int) float64 {
	if from == to {
		return p.Resting - p.Crowding
	}
	return -min(p.instance.Distance(from, to), p.Far)
}

// inSpacings keeps about as many decimals as elaboration does, so that a saved network is fit to read.
func (p Plan) inSpacings(length float64) float64 { return scalar.Round(length/p.Spacing, 5) }
