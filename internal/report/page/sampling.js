// What the page says of a sampling soma, in the units of the network file.

const NAT = 256, COLDEST = 256;

function temperatureAt({heats, stage, repeat, scale}, tick) {
  const passed = Math.floor(tick / stage);
  return heats[repeat ? passed % heats.length : Math.min(passed, heats.length - 1)] / COLDEST * NAT / scale;
}

const potentialOf = ({arbiter, threshold}, drive, figures) => inUnits(arbiter, drive - threshold, figures);

// lastWinner returns the member of an arbiter that spiked last up to a tick, and when.
function lastWinner(run, {first, size}, tick) {
  const spikes = run.sources.slice(first, first + size).map(({name, spikes}) => ({name, since: spikes[lastAt(spikes, tick)] ?? -1}));
  return spikes.reduce((latest, member) => member.since > latest.since ? member : latest);
}

function turnCondition(run, node, tick, {state}) {
  const {period, phase} = node.arbiter, early = (phase + period - tick % period) % period;
  if (state & TURN) return {met: true, text: `It is its turn, at phase ${digits(phase)} of a period of ${counted(period, 'tick')}.`};
  if (early) return {met: false, text: `Its phase is ${digits(phase)} of a period of ${digits(period)}, and comes next at tick ${digits(tick + early)}.`, obstacle: 'it is not its turn'};
  const {name, since} = lastWinner(run, node.arbiter, tick);
  return {met: false, text: `${name} holds for ${counted(node.length, 'tick')} from its spike at tick ${digits(since)}.`, obstacle: 'an earlier spike still holds'};
}

function scoreCondition(run, node, tick, {state, drive, synapses}) {
  const {arbiter} = node, real = whole => inUnits(arbiter, whole), pulses = counted(synapses.filter(s => s.on).length, 'pulse');
  const text = `Its potential is ${potentialOf(node, drive)}: a bias of ${real(0 - node.threshold)}, and ${real(drive)} from ${pulses}.`;
  if (!(state & TURN && state & ENABLED)) return {met: null, text};
  const {potential: score, current: best} = levelAt(arbiter, tick), {name, since} = lastWinner(run, arbiter, tick);
  const outcome = state & FIRED ? 'which wins' : `and ${since === tick ? name : 'resting'} wins with ${real(best)}`;
  return {
    met: (state & FIRED) > 0, obstacle: 'it lost its turn',
    text: `${text} With the noise of temperature ${significant(temperatureAt(arbiter, tick), 3)} it scores ${real(score)}, ${outcome}.`,
  };
}

function samplingConditions(run, node, tick, moment) {
  const conditions = [turnCondition(run, node, tick, moment), enablingCondition(node, tick, moment), scoreCondition(run, node, tick, moment)];
  if (moment.state & RUNNING) conditions.push({met: null, text: `It is on since its spike at tick ${digits(nearestWith(node, FIRED, tick, -1, run.ticks))}.`});
  return conditions;
}
