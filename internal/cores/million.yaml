# A million synapses, for a core on a large FPGA.
inputs: [{name: a, size: 1000}]
neurons:
  - name: n
    size: 2000
    threshold: 8
    synapses: [{from: a.0-199}]
    branches:
      - name: B
        threshold: 8
        synapses: [{from: a.200-399, delay: 12}]
        branches: [{name: A, threshold: 5, synapses: [{from: a.900-999, weight: 2}]}]
