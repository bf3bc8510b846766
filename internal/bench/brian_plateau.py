"""Continues brian.py for plateau trees with unit weights, retriggering segments and one length of pulse.

As in the compiled design, a pulse is shared by all synapses of one source and delay, and only its start and end cost
synaptic events. Each tree is one Brian2 neuron, so that its nodes are evaluated in order within a step."""

from brian2 import NeuronGroup, Synapses, linked_var

NOW = "t_in_timesteps"


def connect(source, target, pairs, **keys):
    pairs = np.array(sorted(pairs))  # by source, so that a spike reads memory in order
    synapses = Synapses(source, target, **keys)
    synapses.connect(i=pairs[:, 0], j=pairs[:, 1])
    return synapses


pulses = NeuronGroup(
    len(job["Pulses"]),
    "due : integer\nfree : integer",
    threshold=f"due == {NOW} and free <= {NOW}",
    reset=f"free = {NOW} + {job['PulseLength']}",
)
nodes = NeuronGroup(job["Nodes"], "drive : integer\nstarted : integer")
pulses.due = nodes.started = -1
terms = connect(
    pulses,
    nodes,
    job["Terms"],
    on_pre={"rise": f"drive_post += 1\nstarted_post = {NOW}", "fall": "drive_post -= 1"},
    delay={"fall": job["PulseLength"] * ms},
)


def rule(k, shape):
    node, children = shape[k], [child for child in range(k) if shape[child]["Parent"] == k]
    ready = f"drive{k} >= {node['Threshold']}"
    if children:
        ready += " and " + " + ".join(f"int(until{child} > {NOW})" for child in children) + f" >= {node['Need']}"
    if k == len(shape) - 1:
        return f"fires = {ready} and until{k} <= {NOW}"
    stirred = " or ".join([f"started{k} == {NOW}", *(f"rose{child}" for child in children)])
    return f"""fire{k} = {ready} and ({stirred})
rose{k} = fire{k} and until{k} <= {NOW}
until{k} += int(fire{k}) * ({NOW} + {node['Length']} - until{k})"""


def trees(kind):
    shape, last = kind["Shape"], len(kind["Shape"]) - 1
    state = [f"drive{k} : integer (linked)\nstarted{k} : integer (linked)\nuntil{k} : integer" for k in range(len(shape))]
    group = NeuronGroup(
        len(kind["Neurons"]),
        "\n".join([*state, "fires : boolean"]),
        threshold="fires",
        reset=f"until{last} = {NOW} + {shape[last]['Length']}",
    )
    for k in range(len(shape)):
        for name in "drive", "started":
            setattr(group, f"{name}{k}", linked_var(nodes, name, index=np.array(kind["FirstNodes"]) + k))
    group.run_regularly("\n".join(rule(k, shape) for k in range(len(shape))), when="after_synapses", order=0)
    group.set_event_schedule("spike", when="after_synapses", order=1)
    return group


def feed(group, sources):
    index = {source: i for i, source in enumerate(sources)}
    pairs = sorted((index[pulse["Source"]], number) for number, pulse in enumerate(job["Pulses"]) if pulse["Source"] in index)
    if not pairs:
        return []
    delays = np.array([job["Pulses"][number]["Delay"] - 1 for _, number in pairs])
    synapses = connect(group, pulses, pairs, on_pre=f"due_post = {NOW} + 1", delay=None if delays.any() else 0 * ms)
    if delays.any():
        synapses.delay = delays * ms
    synapses.pre.when, synapses.pre.order = "after_synapses", 2
    return [synapses]


somas = [trees(kind) for kind in job["Kinds"]]
feeds = feed(inputs, range(job["Inputs"]))
for group, kind in zip(somas, job["Kinds"]):
    feeds += feed(group, [job["Inputs"] + neuron for neuron in kind["Neurons"]])
build(somas, pulses, nodes, terms, *somas, *feeds)
