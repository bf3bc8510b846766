"""Continues brian.py for a network of equal LIF somas."""

from brian2 import NeuronGroup, Synapses

# One Euler step of these is the rule of docs/lif.md.
decay, current_decay = job["Decay"], job["CurrentDecay"]
neurons = NeuronGroup(
    job["Neurons"],
    f"""dv/dt = ({decay - 1} * v + I) / ms : 1 (unless refractory)
        dI/dt = {current_decay - 1} * I / ms : 1""",
    threshold="v >= 1",
    reset="v = 0",
    refractory=job["Refractory"] * ms,
    method="euler",
)
sources, targets, weights = (np.array(job[key]) for key in ("Sources", "Targets", "Weights"))


def connect(group, first):
    chosen = np.flatnonzero((first <= sources) & (sources < first + len(group)))
    chosen = chosen[np.argsort(sources[chosen], kind="stable")]  # by source, so that a spike reads memory in order
    synapses = Synapses(group, neurons, "w : 1 (constant)", on_pre="I_post += w")
    synapses.connect(i=sources[chosen] - first, j=targets[chosen])
    synapses.w = weights[chosen]
    return synapses


forward, recurrent = connect(inputs, 0), connect(neurons, job["Inputs"])
build([neurons], neurons, forward, recurrent)
