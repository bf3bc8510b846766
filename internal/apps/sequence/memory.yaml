inputs: [{name: column, size: 1024}]
neurons:
  - name: memory
    htm: {proximal: column, cells: 32, segments: 4, synapses: 16, threshold: 12, initial: 102}
