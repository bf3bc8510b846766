package model

import (
	"fmt"
	"math"
	"strconv"
)

// placeIn returns the place of a node's synapse with some index.
func (s *Synapse) placeIn(node place, index int) place {
	if s.at.node != nil {
		return place{origin: s.at}
	}
	return place{path: fmt.Sprintf("%s, synapse %d", node.path, index+1)}
}

// link returns all of a synapse but its source and weight.
func (e *elaborator) link(s *Synapse, on Kind, plastic bool, at place) Link {
	weight, pulse := valueOr(s.Weight, 1), e.defaults.pulse
	if what, fix := weightMistake(weight, on); what != "" {
		e.fail(at.key("weight"), fmt.Sprintf("weight %s %s", strconv.FormatFloat(weight, 'f', -1, 64), what), fix)
	} else if weight == 0 && !plastic {
		e.fail(at.key("weight"), "weight is 0", "remove the synapse, or give it a weight")
	}
	if on != PlateauSegment && valueOr(s.Shunt, false) {
		e.fail(at.key("shunt"), "a soma has no plateau to shunt", "remove shunt, or move the synapse to a segment")
	}
	if on.Instant() {
		pulse = 1
	}
	return Link{
		Delay:   e.ticks(s.Delay, e.defaults.delay, at, "delay"),
		Pulse:   e.ticks(s.Pulse, pulse, at, "pulse"),
		Chance:  e.chance(valueOr(s.Probability, 1), at),
		Shunt:   on == PlateauSegment && valueOr(s.Shunt, weight < 0),
		Plastic: plastic,
	}
}

// weightMistake says what is wrong with a weight on a kind of node, if anything.
func weightMistake(weight float64, on Kind) (what, fix string) {
	switch {
	case !(math.Abs(weight) <= MaxWeight):
		return "is out of range", fmt.Sprintf("stay within ±%d", MaxWeight)
	case !kinds[on].realWeights && weight != math.Trunc(weight):
		return "is not a whole number", "scale the weights and the threshold alike, and round them"
	}
	return "", ""
}

func (e *elaborator) chance(probability float64, synapse place) int32 {
	chance := math.Round(probability * Certain)
	switch {
	case !(0 <= probability && probability <= 1):
		e.fail(synapse.key("probability"), fmt.Sprintf("probability %v is not between 0 and 1", probability),
			"write 50% as 0.5")
	case (chance == 0 || chance == Certain) && chance != probability*Certain:
		e.fail(synapse.key("probability"), fmt.Sprintf("probability %v would round to %v", probability, chance/Certain),
			fmt.Sprintf("probabilities are multiples of 1/%d: write %v, or from 0.00001 to 0.99999", Certain, chance/Certain))
	default:
		return int32(chance)
	}
	return Certain
}
