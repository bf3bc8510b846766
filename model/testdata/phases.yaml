schedule: {period: 2}
neurons:
  - {name: a, sampling: {phase: 0}, synapses: [{from: b}]}
  - {name: b, sampling: {phase: 1}, synapses: [{from: gate, pulse: 1}]}
  - {name: gate, refractory: 1, synapses: [{from: a}]}
