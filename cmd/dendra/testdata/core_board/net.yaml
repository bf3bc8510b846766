# Its core has room for the examples of plateau neurons, and learns.
inputs: [{name: a, size: 15}]
neurons:
  - name: chain
    threshold: 4
    synapses: [{from: a.0-4}]
    branches: [{name: s, threshold: 4, synapses: [{from: a.5-14}]}]
  - {name: pupil, lif: {tau: 9}, stdp: {tau_plus: 3, tau_minus: 4}, synapses: [{from: a.0-2, weight: 0.6}]}
