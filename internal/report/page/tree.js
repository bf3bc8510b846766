
// Trees are drawn with their tips on the left and the soma on the right, the way that a sequence runs.

// layOut gives each node a depth and a lane, and returns how many there are of each.
function layOut({nodes}) {
  let lanes = 0, depths = 1;
  for (const node of nodes) node.lane = node.children.length ? (node.children[0].lane + node.children.at(-1).lane) / 2 : lanes++;
  for (const node of nodes.toReversed()) {
    node.depth = node.parent ? node.parent.depth + 1 : 0;
    depths = Math.max(depths, node.depth + 1);
  }
  return {lanes, depths};
}

const curve = (x, y, toX, toY) => `M${x} ${y}C${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}`;

function sketchOf(neuron) {
  const width = 96, height = 28, margin = 4, mostDots = 60, {lanes, depths} = layOut(neuron);
  const x = node => width - margin - node.depth * Math.min(20, (width - 2 * margin) / (depths - 1));
  const y = node => height / 2 + (node.lane - (lanes - 1) / 2) * Math.min(12, (height - 2 * margin) / (lanes - 1));
  const branches = neuron.nodes.slice(0, -1).map(node => curve(x(node), y(node), x(node.parent), y(node.parent)));
  const dots = neuron.nodes.length > mostDots ? [neuron.soma] : neuron.nodes;
  return svg('svg', {class: 'sketch', width, height}, svg('path', {d: branches.join('')}),
    dots.map(node => svg('circle', {cx: x(node), cy: y(node), r: node.parent ? 2.4 : 3.6})));
}

// sourcesOf sums up a node's synapses by the group that they come from.
function sourcesOf(node) {
  const groups = new Map();
  for (const {source, weight, chance} of node.synapses) {
    const kind = (weight < 0 ? '−' : '') + groupOf(source.name) + (chance < CERTAIN ? ` at ${percent(chance)}` : '');
    groups.set(kind, (groups.get(kind) ?? 0) + 1);
  }
  return [...groups].map(([kind, n]) => n > 1 ? `${digits(n)} × ${kind}` : kind).join(', ') || 'no synapses';
}

function drawTree(run, {node: chosen, tick}, choose) {
  const {neuron} = chosen, {lanes, depths} = layOut(neuron), holder = byId('tree');
  const width = 112, height = 56, column = width + 30, lane = height + 28;
  const x = node => (depths - node.depth - 0.5) * column, y = node => (node.lane + 0.5) * lane - 6;
  const branches = neuron.nodes.slice(0, -1).map(node => svg('path', {
    class: stateAt(node, tick) & ON ? 'branch on' : 'branch',
    d: curve(x(node) + width / 2, y(node), x(node.parent) - width / 2, y(node.parent)),
  }));
  const boxes = neuron.nodes.map(node => {
    const {state, drive, potential, childrenOn} = momentAt(node, tick), needs = node.children.length > 0;
    const box = (name, margin) => svg('rect', {
      class: name, x: -width / 2 - margin, y: -height / 2 - margin, width: width + 2 * margin, height: height + 2 * margin,
      rx: (node.parent ? 7 : height / 2) + margin,
    });
    const classes = Object.entries({node: true, enabled: state & ENABLED, on: state & ON, fired: state & FIRED, chosen: node === chosen});
    node.sources ??= sourcesOf(node);
    return pressable(svg('g', {class: classes.flatMap(([name, has]) => has ? [name] : []).join(' '), transform: `translate(${x(node)} ${y(node)})`},
      svg('title', {}, `${node.fullName}\n${shortened(node.sources, 300)}`), box('halo', 4), box('body', 0),
      svg('text', {class: 'name', y: needs ? -10 : -3}, shortened(labelOf(node), 12)),
      svg('text', {y: needs ? 5 : 12}, node.membrane ? gaugeOf(node.membrane, potential)
        : node.arbiter ? `potential ${potentialOf(node, drive, 3)}` : `drive ${digits(drive)} / ${digits(node.threshold)}`),
      svg('text', {y: 19}, needs ? `children ${childrenOn.length} / ${node.need}` : ''),
      svg('text', {y: height / 2 + 17}, shortened(node.sources, 23)),
    ), () => choose(node, tick));
  });
  const fullWidth = depths * column, fullHeight = lanes * lane;
  const scale = clamp(Math.min((holder.clientWidth - 16) / fullWidth, 500 / fullHeight), 0.7, 1.25);
  holder.replaceChildren(svg('svg', {viewBox: `0 0 ${fullWidth} ${fullHeight}`, width: scale * fullWidth, height: scale * fullHeight}, branches, boxes));
  holder.scrollTo(scale * x(chosen) - holder.clientWidth / 2, scale * y(chosen) - holder.clientHeight / 2);
  byId('tree-title').textContent = `${neuron.name} at ${duration(tick * run.tickPicoseconds)}${neuron.spread ? ', with spread' : ''}`;
}
