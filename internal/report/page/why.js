
// Puts a node's recorded state into words. A condition is {met, text, obstacle}; met is null for a mere remark.

function driveCondition(node, tick, {state, drive, synapses}) {
  const on = synapses.filter(s => s.on), negative = on.filter(s => s.synapse.weight < 0);
  const lost = synapses.filter(s => s.fate === FAILED && tick < s.arrival + s.synapse.pulse);
  let text = `Its drive is ${digits(drive)} from ${counted(on.length, 'pulse')}, and its threshold ${digits(node.threshold)}.`;
  if (negative.length) text += ` It is inhibited by ${listed(negative.map(s => s.synapse.source.name))}.`;
  if (lost.length) text += ` Transmission failed at ${counted(lost.length, 'synapse')}.`;
  return {met: (state & REACHED) > 0, text, obstacle: 'its drive is too low'};
}

function enablingCondition(node, tick, {state, childrenOn}) {
  const met = (state & ENABLED) > 0, enough = childrenOn.length >= node.need;
  const off = node.children.filter(child => !childrenOn.includes(child));
  const named = (nodes, state) => nodes.length ? [`${listed(nodes.map(labelOf))} ${nodes.length > 1 ? 'are' : 'is'} ${state}`] : [];
  const children = `It needs ${counted(node.need, 'child', 'children')} on: ${[...named(childrenOn, 'on'), ...named(off, 'off')].join('; ')}.`;
  if (!node.children.length) return {met, text: 'It has no children, so it is always enabled.'};
  if (met === enough) return {met, text: children, obstacle: 'too few of its children are on'};
  if (met) return {met, text: `With spread, its own plateau keeps it enabled. ${children}`};
  const holders = [];
  for (let above = node.parent; above.parent; above = above.parent) if (stateAt(above, tick) & RUNNING) holders.push(above.name);
  return {met, text: `With spread, the plateau of ${listed(holders)} holds it. ${children}`, obstacle: 'a spreading plateau holds it'};
}

function runningCondition(run, node, tick, {state}) {
  if (!(state & RUNNING)) return {met: true, text: node.parent ? 'No earlier plateau is running.' : 'It is not refractory.'};
  const since = `from its firing at tick ${digits(nearestWith(node, FIRED, tick, -1, run.ticks))}`;
  if (!node.parent) return {met: false, text: `It is refractory for ${counted(node.length, 'tick')} ${since}.`, obstacle: 'it is refractory'};
  return {
    met: node.retrigger, obstacle: 'its plateau is running',
    text: `Its plateau of ${counted(node.length, 'tick')} is running ${since}, and it ${node.retrigger ? 'can' : 'cannot'} be retriggered.`,
  };
}

function stirringCondition(node, tick, {state, synapses}) {
  if (!(state & STIRRED)) {
    return {met: false, text: 'No positive pulse starts, no negative pulse runs out, and no child starts a plateau.', obstacle: 'nothing stirs it'};
  }
  const sources = which => listed(synapses.filter(which).map(s => s.synapse.source.name));
  const causes = [
    ['a pulse starting from', sources(s => s.synapse.weight > 0 && s.start === tick)],
    ['a new plateau in', listed(node.children.filter(child => (stateAt(child, tick) & ON) === FIRED).map(labelOf))],
    ['the end of inhibition from', sources(s => s.synapse.weight < 0 && ranOut(s.synapse, tick))],
  ];
  return {met: true, text: `It is stirred by ${causes.filter(([, names]) => names).map(cause => cause.join(' ')).join(', and by ')}.`};
}

function ranOut(synapse, tick) { return synapseAt(synapse, tick - 1).start === tick - synapse.pulse; }

function shuntRemarks(run, node, tick, {state}) {
  const shunters = t => listed(node.synapses.filter(s => s.shunt && synapseAt(s, t).start === t).map(s => s.source.name));
  const cutAt = t => stateAt(node, t - 1) & ON && t < nearestWith(node, FIRED, t, -1, run.ticks) + node.length;
  if (state & SHUNTED) {
    return [{met: null, text: `A shunt from ${shunters(tick)} ${cutAt(tick) ? 'ends its plateau' : 'finds no plateau to end'}. Shunts do not block firing.`}];
  }
  const lastOn = state & ON ? null : nearestWith(node, ON, tick, -1, run.ticks);
  if (lastOn === null || !node.parent) return [];
  const end = lastOn + 1;
  return [{met: null, text: cutAt(end) ? `A shunt from ${shunters(end)} ended its last plateau at tick ${digits(end)}.` : `Its last plateau ran out at tick ${digits(end)}.`}];
}

function conditionsOf(run, node, tick, moment) {
  if (node.arbiter) return samplingConditions(run, node, tick, moment);
  const conditions = [(node.membrane ? potentialCondition : driveCondition)(node, tick, moment), enablingCondition(node, tick, moment), runningCondition(run, node, tick, moment)];
  if (node.parent && moment.state & REACHED) conditions.push(stirringCondition(node, tick, moment));
  conditions.push(...(node.membrane ? membraneRemarks(node, moment) : shuntRemarks(run, node, tick, moment)));
  return conditions;
}

function explain(run, node, tick) {
  const moment = momentAt(node, tick), fired = (moment.state & FIRED) > 0, conditions = conditionsOf(run, node, tick, moment);
  const obstacles = conditions.filter(c => c.met === false).map(c => c.obstacle);
  const verdict = fired ? `${node.fullName} fired at tick ${digits(tick)}, and ${node.parent ? 'started a plateau' : 'spiked'}.`
    : `${node.fullName} did not fire at tick ${digits(tick)}: ${obstacles.join(', and ')}.`;
  return {...moment, fired, verdict, conditions};
}

// storyOf tells what a synapse does in a tick. Those with a lower rank matter more.
function storyOf({synapse, start, on, arrival, fate}, tick) {
  const left = on ? counted(start + synapse.pulse - tick, 'tick') : '';
  if (start === tick) return {rank: 0, text: `a pulse of ${left} starts`};
  if (on && arrival === tick) return {rank: 1, text: `a spike is ignored: the pulse from tick ${digits(start)} is on`};
  if (on) return {rank: 1, text: `its pulse is on since tick ${digits(start)}`};
  if (fate === FAILED && tick < arrival + synapse.pulse) return {rank: 2, style: 'lost', text: `a spike failed to transmit at tick ${digits(arrival)}`};
  if (start !== null) return {rank: 3, style: 'idle', text: `off; its last pulse ran out at tick ${digits(start + synapse.pulse)}`};
  return {rank: 4, style: 'idle', text: arrival === null ? 'off; no spike has arrived' : 'off; no spike has got through'};
}

// arrivalStoryOf is storyOf for a LIF soma, on which a spike counts for one tick.
function arrivalStoryOf({start, arrival}, tick) {
  if (start === tick) return {rank: 0, text: 'a spike arrives'};
  if (arrival === tick) return {rank: 1, style: 'lost', text: 'a spike fails to transmit'};
  if (start !== null) return {rank: 3 - start / tick, style: 'idle', text: `its last spike came at tick ${digits(start)}`};
  return {rank: 4, style: 'idle', text: arrival === null ? 'no spike has arrived' : 'no spike has got through'};
}

function drawWhy(run, {node, tick}) {
  const mostRows = 200, units = node.membrane ?? node.arbiter, {fired, verdict, conditions, synapses} = explain(run, node, tick);
  byId('verdict').textContent = verdict;
  byId('verdict').className = fired ? 'fired' : '';
  byId('conditions').replaceChildren(...conditions.map(({met, text}) => html('li', {class: met === null ? '' : met ? 'met' : 'unmet'}, text)));
  const stories = synapses.map(s => ({synapse: s.synapse, ...(node.membrane ? arrivalStoryOf : storyOf)(s, tick)})).sort((a, b) => a.rank - b.rank);
  const rows = stories.slice(0, mostRows).map(({synapse, style = '', text}) => html('tr', {},
    html('td', {}, synapse.source.name),
    html('td', {class: 'number'}, (units ? inUnits(units, synapse.weight) : digits(synapse.weight)) + (synapse.shunt ? ', shunt' : '') + (synapse.plastic ? ' at first' : '')),
    html('td', {class: 'number'}, percent(synapse.chance)),
    html('td', {class: style}, text)));
  if (stories.length > mostRows) rows.push(html('tr', {}, html('td', {class: 'idle', colspan: 4}, `and ${digits(stories.length - mostRows)} more`)));
  byId('synapses').replaceChildren(...rows);
}
