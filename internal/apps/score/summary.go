package score

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model/spike"
)

// A Summary is what the rows of one network add up to.
type Summary struct {
	Trials int `json:"trials"`
	Seeds  int `json:"seeds"`
	Runs   int `json:"runs"`

	Correct int `json:"correct"`
	Wrong   int `json:"wrong"`
	Ties    int `json:"ties"`
	Silent  int `json:"silent"`

	Accuracy       float64    `json:"accuracy"`
	Interval       [2]float64 `json:"interval"` // of 95%
	AccuracyBySeed []float64  `json:"accuracy_by_seed"`

	Latency     *Latency    `json:"latency_ticks"` // of the correct answers; nil if there are none
	FalseAlarms FalseAlarms `json:"false_alarms"`
	Confusion   Confusion   `json:"confusion"`
}

// Latency is in ticks from the onset.
type Latency struct {
	Mean   float64 `json:"mean"`
	Median int64   `json:"median"`
	P95    int64   `json:"p95"`
	Max    int64   `json:"max"`
}

// FalseAlarms are spikes when none was due: in trials that call for silence, and before any onset.
type FalseAlarms struct {
	Runs      int     `json:"runs"`
	QuietRuns int     `json:"quiet_runs"`
	Spikes    int     `json:"spikes"`
	Seconds   float64 `json:"quiet_seconds"`
	PerSecond float64 `json:"spikes_per_second"`
}

// A Confusion counts the runs by label and answer. It leaves out classes that are neither.
type Confusion struct {
	Labels  []string `json:"labels"`  // of the rows; "(quiet)" stands for all that call for silence
	Answers []string `json:"answers"` // of the columns; the last are "(tie)" and "(silent)"
	Counts  [][]int  `json:"counts"`
}

// Summarise adds up the rows that Score returned for so many seeds.
func (c *Classes) Summarise(rows []Row, seeds int, tick spike.Period) Summary {
	s := Summary{Trials: len(rows) / seeds, Seeds: seeds, Runs: len(rows), AccuracyBySeed: make([]float64, seeds)}
	var latencies []int64
	var quietTicks float64
	for i := range rows {
		row := &rows[i]
		switch row.Outcome {
		case Correct:
			s.Correct++
			s.AccuracyBySeed[i%seeds]++
			if row.Latency != nil {
				latencies = append(latencies, *row.Latency)
			}
		case Wrong:
			s.Wrong++
		case Tie:
			s.Ties++
		case Silent:
			s.Silent++
		case FalseAlarm:
			s.FalseAlarms.Runs++
		}
		if row.truth == noClass {
			s.FalseAlarms.QuietRuns++
		}
		s.FalseAlarms.Spikes += row.quietSpikes
		quietTicks += float64(row.quietTicks)
	}
	if len(rows) > 0 {
		s.Accuracy = float64(s.Correct) / float64(s.Runs)
		for i := range s.AccuracyBySeed {
			s.AccuracyBySeed[i] /= float64(s.Trials)
		}
	}
	// Runs of one recording under several seeds are not independent, so only the trials count as evidence.
	s.Interval = Wilson(s.Accuracy, s.Trials)
	if alarms := &s.FalseAlarms; quietTicks > 0 {
		alarms.Seconds = quietTicks * float64(tick) / float64(spike.Second.Period())
		alarms.PerSecond = float64(alarms.Spikes) / alarms.Seconds
	}
	s.Latency, s.Confusion = latencyOf(latencies), c.confusion(rows)
	return s
}

// Wilson returns the 95% interval of a share among so many independent cases.
func Wilson(share float64, cases int) [2]float64 {
	const z = 1.959964
	n := float64(cases)
	middle, half := (share*n+z*z/2)/(n+z*z), z*math.Sqrt(n*share*(1-share)+z*z/4)/(n+z*z)
	return [2]float64{min(share, max(0, middle-half)), max(share, min(1, middle+half))}
}

func latencyOf(ticks []int64) *Latency {
	n := len(ticks)
	if n == 0 {
		return nil
	}
	slices.Sort(ticks)
	var sum float64
	for _, t := range ticks {
		sum += float64(t)
	}
	return &Latency{Mean: sum / float64(n), Median: ticks[(n-1)/2], P95: ticks[(95*n-1)/100], Max: ticks[n-1]}
}

func (c *Classes) confusion(rows []Row) Confusion {
	isLabel, isAnswer := map[int]bool{}, map[int]bool{}
	for i := range rows {
		isLabel[rows[i].truth], isAnswer[rows[i].answer] = true, true
	}
	var m Confusion
	var labels, answers []int
	for class, name := range c.Names {
		if isLabel[class] {
			labels, m.Labels = append(labels, class), append(m.Labels, name)
		}
		if isLabel[class] || isAnswer[class] {
			answers, m.Answers = append(answers, class), append(m.Answers, name)
		}
	}
	if isLabel[noClass] {
		labels, m.Labels = append(labels, noClass), append(m.Labels, "(quiet)")
	}
	answers, m.Answers = append(answers, tied, noClass), append(m.Answers, "(tie)", "(silent)")
	lines, columns := map[int][]int{}, map[int]int{}
	for _, label := range labels {
		lines[label] = make([]int, len(answers))
		m.Counts = append(m.Counts, lines[label])
	}
	for column, answer := range answers {
		columns[answer] = column
	}
	for i := range rows {
		lines[rows[i].truth][columns[rows[i].answer]]++
	}
	return m
}
