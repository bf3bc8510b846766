"""Writes NIR graphs into a folder. Beside each sound one goes what NumPy makes of it, node by node and with nothing folded."""
import json
import pathlib
import sys

import h5py
import numpy as np

DT, STEPS = 1e-3, 120
folder, rng = pathlib.Path(sys.argv[1]), np.random.default_rng(1)


def store(group, node):
    for key, value in node.items():
        if isinstance(value, dict):
            store(group.create_group(key), value)
        elif key == "edges":
            group[key] = np.array(value, dtype=h5py.string_dtype())
        else:
            group.create_dataset(key, data=value, compression="gzip" if np.ndim(value) else None)


def graph(nodes, *paths):
    edges = [pair for path in paths for pair in zip(path.split(">"), path.split(">")[1:])]
    return dict(type="NIRGraph", nodes=nodes, edges=edges, metadata=dict(author="nobody"))


def write(name, root):
    with h5py.File(folder / f"{name}.nir", "w") as file:
        store(file.create_group("node"), root)


def source(*shape): return dict(type="Input", shape=shape)
def sink(*shape): return dict(type="Output", shape=shape)
def weights(*shape): return rng.normal(0.25, 0.5, shape).astype(np.float32)
def linear(rows, columns): return dict(type="Linear", weight=weights(rows, columns))
def affine(rows, columns): return dict(type="Affine", weight=weights(rows, columns), bias=weights(rows) / 2)
def delay(*steps): return dict(type="Delay", delay=np.float32(steps) * np.float32(DT))
def spread(low, high, shape): return rng.uniform(low, high, shape)
def integrator(*shape): return dict(type="IF", r=spread(500, 1000, shape), v_threshold=spread(1, 2, shape))
def leaky(size): return dict(type="LI", tau=spread(2e-3, 9e-3, size), r=spread(2, 4, size), v_leak=spread(-0.3, 0.3, size))
def lif(size): return dict(leaky(size), type="LIF", v_threshold=spread(0.5, 1, size), v_reset=spread(-0.3, 0.3, size))


def cuba(size):
    node = dict(lif(size), type="CubaLIF", tau_syn=spread(1e-3, 5e-3, size), w_in=spread(1, 2, size))
    node["tau_mem"] = node.pop("tau")
    return node


def conv(filters, depth, size, stride=1, padding=0, dilation=1, groups=1):
    return dict(type="Conv2d", weight=weights(filters, depth, *size), bias=weights(filters) / 4,
                stride=stride, padding=padding, dilation=dilation, groups=groups)


def windows(x, size, stride, padding, dilation=1):
    stride, dilation = np.broadcast_to(stride, 2), np.broadcast_to(dilation, 2)
    span = (np.array(size) - 1) * dilation
    pads = [(n // 2, n - n // 2) for n in span] if isinstance(padding, str) else [(n, n) for n in np.broadcast_to(padding, 2)]
    views = np.lib.stride_tricks.sliding_window_view(np.pad(x, [(0, 0), *pads]), tuple(span + 1), axis=(1, 2))
    return views[:, ::stride[0], ::stride[1], ::dilation[0], ::dilation[1]]


def step(n, x, state, reset):
    kind = n["type"]
    if kind in ("Linear", "Affine"):
        return n["weight"] @ x + n.get("bias", 0)
    if kind == "Conv2d":
        views = windows(x, n["weight"].shape[2:], n["stride"], n["padding"], n["dilation"])
        parts = zip(np.split(n["weight"], n["groups"]), np.split(views, n["groups"]))
        return np.concatenate([np.einsum("ocij,cyxij->oyx", *part) for part in parts]) + n["bias"][:, None, None]
    if kind == "SumPool2d":
        return windows(x, n["kernel_size"], n["stride"], n["padding"]).sum((3, 4))
    if kind == "Flatten":
        return x.ravel()
    if kind == "Delay":
        state["past"] = [x, *state.get("past", [0 * x] * STEPS)]
        return np.array([state["past"][round(time / DT)][i] for i, time in enumerate(n["delay"])])
    if kind == "Output":
        return x
    if kind == "CubaLIF":
        i = state.get("i", 0)
        x = state["i"] = i + DT / n["tau_syn"] * (n["w_in"] * x - i)
    threshold = n.get("v_threshold", np.inf)
    v = state.get("v", np.where(threshold > 0, 0, n.get("v_leak", 0)))
    r = 1.0 * (v > threshold)
    v = v + DT * n["r"] * x if kind == "IF" else v + DT / n.get("tau", n.get("tau_mem")) * (n["v_leak"] - v + n["r"] * x)
    if reset in ("subtract", "subtract-late"):  # snnTorch's order
        v = v - r * threshold
        state["v"] = v if reset == "subtract-late" else v - ((v > threshold) - r) * threshold
    else:
        state["v"] = np.where(v > threshold, n.get("v_reset", 0) if reset == "zero" else v - threshold, v)
    return v if kind == "LI" else 1.0 * (v > threshold)


def sound(name, root, reset="zero", nested=None):
    """The nodes are listed in the order of a step, so an edge from a later one brings the last step's value."""
    write(name, nested or root)
    states, values = {key: {} for key in root["nodes"]}, {key: [] for key in root["nodes"]}
    for _ in range(STEPS):
        for key, node in root["nodes"].items():
            if node["type"] == "Input":
                values[key].append(1.0 * (rng.random(node["shape"]) < 0.3))
                continue
            arriving = [values[a][-1] for a, b in root["edges"] if b == key and values[a]]
            x = sum(arriving) if arriving else np.zeros(node["weight"].shape[1] if "weight" in node else len(node["delay"]))
            values[key].append(step(node, x, states[key], reset))
    values = {key: np.reshape(rows, (STEPS, -1)).tolist() for key, rows in values.items()}
    (folder / f"{name}.json").write_text(json.dumps(dict(reset=reset, values=values)))


def faulty(name, nodes, *paths):
    write("faulty_" + name, graph(dict(x=source(2), **nodes), *paths))


sound("layers", graph(dict(x=source(6), a=affine(5, 6), A=lif(5), b=affine(4, 5), B=cuba(4), c=affine(3, 4), C=integrator(3), y=sink(3)),
                      "x>a>A>b>B>c>C>y"))
sound("subtract", graph(dict(x=source(6), a=affine(5, 6), back=linear(5, 5), A=cuba(5), y=sink(5)), "x>a>A>y", "A>back>A"), reset="subtract-plain")
sound("skips", graph(dict(x=source(4), z=source(3), a=linear(4, 4), A=lif(4), b=linear(4, 3), c=affine(4, 4), d=affine(4, 4), B=lif(4), y=sink(4)),
                     "x>a>A>c>d>B>y", "x>B", "z>b>c", "A>B"))
sound("delays", graph(dict(x=source(3), a=affine(4, 3), d=delay(0, 1, 7, 3), A=lif(4), e=delay(2, 2, 2, 2), b=affine(4, 4), B=lif(4),
                           f=delay(5, 5, 5, 6), y=sink(4)), "x>a>d>A>e>b>B>f>y"))
sound("slow_loop", graph(dict(x=source(3), a=linear(3, 3), d=delay(1, 2, 3), c=linear(3, 3), A=lif(3), b=linear(3, 3), B=lif(3), y=sink(3)),
                         "x>a>A>b>B>y", "B>d>c>A"))
sound("pictures", graph(dict(x=source(2, 9, 8), a=conv(4, 1, (3, 2), stride=(2, 1), padding=(1, 2), dilation=(1, 2), groups=2), A=integrator(4, 5, 10),
                             p=dict(type="SumPool2d", kernel_size=(2, 3), stride=(2, 2), padding=(1, 0)), b=conv(2, 4, (2, 3), padding="same"),
                             B=dict(type="IF", r=np.reshape([200, 300], (2, 1, 1)), v_threshold=1.5), f=dict(type="Flatten", start_dim=0, end_dim=-1),
                             c=linear(3, 24), C=lif(3), y=sink(3)), "x>a>A>p>b>B>f>c>C>y"))
sound("potentials", graph(dict(x=source(5), a=linear(4, 5), A=lif(4), b=affine(3, 4), B=leaky(3), y=sink(3), c=affine(2, 4), z=sink(2)),
                          "x>a>A>b>B>y", "A>c>z"))
sound("millivolts", graph(dict(x=source(4), a=affine(4, 4), A=dict(lif(4), r=spread(50, 90, 4), v_leak=-65.0, v_threshold=-50.0, v_reset=-70.0), y=sink(4)),
                          "x>a>A>y"))
sound("names", graph({"x": source(2), "w": dict(affine(2, 2), bias=[0.5, 0.5]), "a.b": lif(2), "a_b": lif(2), "A:b": lif(2), "bias": lif(2), "7\n" + "é" * 200: lif(2)},
                     "x>w>a.b", "w>a_b", "w>A:b", "w>bias", "w>7\n" + "é" * 200))

a, back, cell, b, B = affine(5, 4), affine(5, 5), cuba(5), linear(3, 5), lif(3)
inner = graph(dict(input=source(5), cell=cell, back=back, output=sink(5)), "input>cell>output", "cell>back>cell")
outer = graph(dict(input=source(4), a=a, inner=inner, output=sink(5)), "input>a>inner>output")
sound("nested", graph({"x": source(4), "a": a, "back": back, "outer.inner.cell": cell, "b": b, "B": B},
                      "x>a>outer.inner.cell>b>B", "outer.inner.cell>back>outer.inner.cell"),
      nested=graph(dict(x=source(4), outer=outer, b=b, B=B), "x>outer", "outer.output>b>B"))

write("fast_loop", graph(dict(x=source(2), A=lif(2), B=lif(2)), "x>A>B>A"))
write("ties", graph(dict(x=source(1), w=dict(type="Linear", weight=[[0.5]]), A=dict(type="IF", r=[1.0], v_threshold=[1.0])), "x>w>A"))

faulty("kind", dict(s=dict(type="Scale", scale=[2, 2]), A=lif(2)), "x>s>A")
faulty("edge", dict(A=lif(2)), "x>A>nowhere")
faulty("shape", dict(w=linear(2, 3), A=lif(2)), "x>w>A")
faulty("sum", dict(w=linear(3, 2), A=lif(2)), "x>A", "A>w>A")
faulty("size", dict(A=lif(3)), "x>A")
faulty("lacking", dict(A=dict(type="LIF", r=[1, 1])), "x>A")
faulty("nan", dict(w=dict(type="Linear", weight=[[np.nan, 1]]), A=lif(1)), "x>w>A")
faulty("tau", dict(A=dict(lif(2), tau=[1e-4, 1e-4])), "x>A")
faulty("threshold", dict(A=dict(lif(2), v_leak=0.0, v_threshold=-1.0)), "x>A")
faulty("delay", dict(d=delay(1, 1.5), A=lif(2)), "x>d>A")
faulty("loop", dict(w=linear(2, 2), A=lif(2)), "x>w>w>A")
faulty("analogue", dict(A=leaky(2), B=lif(2)), "x>A>B")
faulty("island", dict(A=lif(2), B=lif(2)), "x>A")
faulty("empty", dict(w=linear(2, 2)), "x>w")
faulty("window", dict(p=source(1, 2, 2), c=conv(1, 1, (3, 3)), A=lif(1)), "p>c>A")
faulty("vast", dict(p=source(1, 2, 2), c=conv(1, 1, (1, 1), padding=1 << 20), A=lif(1)), "p>c>A")
faulty("link", dict(A=lif(2)), "x>A")
faulty("bomb", dict(A=lif(2)), "x>A")
with h5py.File(folder / "faulty_link.nir", "a") as file:
    file["node/nodes/B"] = h5py.ExternalLink("layers.nir", "node/nodes/A")
with h5py.File(folder / "faulty_bomb.nir", "a") as file:
    file.create_dataset("node/nodes/A/more", shape=(1 << 20, 1 << 20), dtype="f4", chunks=(64, 64))
h5py.File(folder / "faulty_other.nir", "w").close()
(folder / "faulty_cut.nir").write_bytes((folder / "layers.nir").read_bytes()[:3000])

strong = affine(5, 6)
strong["weight"] = 3 * strong["weight"]  # so that a subtraction often leaves more than the threshold
for reset in "subtract", "subtract-late":
    sound("snn_" + reset, graph(dict(x=source(6), a=strong, back=linear(5, 5), A=cuba(5), b=strong, B=lif(5), y=sink(5)),
                                "x>a>A>y", "A>back>A", "x>b>B"), reset=reset)
