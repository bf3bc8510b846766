# One neuron that learns to fire at the start of whatever pattern repeats among its afferents.
tick: 1ms
inputs: [{name: afferent, size: 2000}]
neurons:
  - name: detector
    lif: {tau: 19ms, threshold: 370, reset: -650}
    stdp: {max: 1, a_plus: 0.025, a_minus: 0.0121, tau_plus: 7.5ms, tau_minus: 72ms}
    synapses: [{from: afferent, weight: 0.22}]
