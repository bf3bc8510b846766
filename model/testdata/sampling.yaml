schedule: {temperature: [1000, 1]}
inputs: [{name: a, size: 2}, {name: bare, rate: 20}, {name: fast, rate: 2kHz}, {name: slow, rate: 0.1Hz}]
neurons:
  - {name: mixed, sampling: {}, refractory: 5ms}
  - {name: misplaced, hold: 2, synapses: [{from: a, clamp: on}]}
  - {name: listed, size: 3, sampling: {bias: [1, 2], hold: 0, rests: true}}
  - {name: huge, sampling: {bias: 1e9, phase: -1}}
  - {name: faint, sampling: {}, synapses: [{from: a, weight: 0.001}, {from: a, clamp: true}, {from: a, clamp: on, weight: 2}]}
  - {name: rows, sampling: {}, synapses: [{from: a, matrix: [[1, 2], [3, 4]]}, {from: a, matrix: [[1]]}, {from: a, matrix: [1, 2]}]}
