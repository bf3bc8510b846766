'use strict';

// The facts of a run, as page.go writes them. The reference made every decision: this script only looks them up.

const REACHED = 1, STIRRED = 2, ENABLED = 4, RUNNING = 8, SHUNTED = 16, FIRED = 32, SATURATED = 64, TURN = 128;
const ON = RUNNING | FIRED;
const STARTED = 0, IGNORED = 1, FAILED = 2;
const CERTAIN = 65536;

class Bytes {
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  byte() { return this.bytes[this.at++]; }

  // Ticks outgrow 32 bits, so no shifts.
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  signed() {
    const zigzag = this.number();
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  block() {
    const length = this.number();
    return this.bytes.subarray(this.at, this.at += length);
  }
}

async function unpack(base64) {
  const text = atob(base64), packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Bytes(new Uint8Array(await new Response(stream).arrayBuffer()));
}

function readRun(data) {
  const run = JSON.parse(new TextDecoder().decode(data.block()));
  run.sources = run.sources.map(name => {
    const spikes = new Float64Array(data.number());
    for (let i = 0, tick = 0; i < spikes.length; i++) spikes[i] = tick += data.number();
    return {name, spikes, neuron: null};
  });
  run.neurons.forEach((neuron, i) => {
    const {source, spread, nodes, membrane, arbiter} = run.trees[i];
    Object.assign(neuron, {spread, nodes, soma: nodes.at(-1), source: run.sources[source], row: source - run.inputs});
    neuron.source.neuron = neuron;
    for (const node of nodes) node.children = [];
    for (const node of nodes) readNode(data, node, neuron, run.sources);
    if (membrane) neuron.soma.membrane = {...membrane, ...readCourse(data)};
    if (arbiter) neuron.soma.arbiter = {...arbiter, ...run.schedule, ...readCourse(data)};
  });
  return run;
}

function readNode(data, node, neuron, sources) {
  node.neuron = neuron;
  node.parent = neuron.nodes[node.parent] ?? null;
  node.parent?.children.push(node);
  node.fullName = node.parent ? `${neuron.name}.${node.name}` : neuron.name;
  node.changes = new Float64Array(data.number());
  node.states = new Uint8Array(node.changes.length);
  for (let i = 0, tick = 0; i < node.changes.length; i++) {
    node.changes[i] = tick += data.number();
    node.states[i] = data.byte();
  }
  node.synapses = Array.from({length: data.number()}, () => ({
    source: sources[data.number()], delay: data.number(), pulse: data.number(), chance: data.number(),
    shunt: data.number() > 0, plastic: data.number() > 0, weight: data.signed(), fates: data.block(),
  }));
}

// A course is the ticks at which a LIF soma's potential or current changes, with their new values. For a sampling soma
// they are its score in a turn, and the score that won.
function readCourse(data) {
  const length = data.number(), [changes, potentials, currents] = [0, 1, 2].map(() => new Float64Array(length));
  for (let i = 0, tick = 0, potential = 0, current = 0; i < length; i++) {
    changes[i] = tick += data.number();
    potentials[i] = potential += data.signed();
    currents[i] = current += data.signed();
  }
  return {changes, potentials, currents};
}

function levelAt({changes, potentials, currents}, tick) {
  const i = lastAt(changes, tick);
  return {potential: potentials[i] ?? 0, current: currents[i] ?? 0};
}

// lastAt returns the index of the last of some ordered ticks that is not after a given one, or -1.
function lastAt(ticks, tick) {
  let low = 0, high = ticks.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ticks[middle] <= tick) low = middle + 1; else high = middle;
  }
  return low - 1;
}

function stateAt(node, tick) { return node.states[lastAt(node.changes, tick)] ?? 0; }

// eachStretch calls take(start, end) for the stretches between two ticks in which a node's state has any of some bits.
function eachStretch(node, bits, from, to, take) {
  const {changes, states} = node;
  let start = null;
  for (let i = Math.max(lastAt(changes, from), 0); i < changes.length && changes[i] < to; i++) {
    if (states[i] & bits) {
      start ??= Math.max(changes[i], from);
    } else if (start !== null) {
      take(start, changes[i]);
      start = null;
    }
  }
  if (start !== null) take(start, to);
}

// nearestWith returns the nearest tick before (direction -1) or after (1) one in which a state has any of some bits.
function nearestWith(node, bits, tick, direction, ticks) {
  const {changes, states} = node, first = tick + direction;
  if (first < 0 || first >= ticks) return null;
  if (stateAt(node, first) & bits) return first;
  for (let i = lastAt(changes, first) + direction; i >= 0 && i < changes.length; i += direction) {
    if (states[i] & bits) return direction > 0 ? changes[i] : changes[i + 1] - 1;
  }
  return null;
}

// synapseAt returns a synapse's latest arrival up to a tick, its fate, and the start of its latest pulse.
function synapseAt(synapse, tick) {
  const {source: {spikes}, delay, fates} = synapse;
  const fateOf = i => (fates[i >> 2] ?? 0) >> (i % 4 * 2) & 3;
  const latest = lastAt(spikes, tick - delay);
  let starter = latest;
  while (starter >= 0 && fateOf(starter) !== STARTED) starter--;
  const start = starter < 0 ? null : spikes[starter] + delay;
  return {
    synapse, start, on: start !== null && tick < start + synapse.pulse,
    arrival: latest < 0 ? null : spikes[latest] + delay, fate: latest < 0 ? null : fateOf(latest),
  };
}

function momentAt(node, tick) {
  const synapses = node.synapses.map(synapse => synapseAt(synapse, tick));
  return {
    state: stateAt(node, tick), synapses, ...node.membrane && levelAt(node.membrane, tick),
    drive: synapses.reduce((sum, s) => s.on ? sum + s.synapse.weight : sum, 0),
    childrenOn: node.children.filter(child => stateAt(child, tick) & ON),
  };
}
