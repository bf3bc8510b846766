"""Builds job.json and input.bin as a Brian2 C++ standalone program. The script for the kind of network follows this one.

The program prints the seconds of its main loop, and writes each spike's group, index and tick to spikes.txt."""

import json

import numpy as np
from brian2 import Network, SpikeGeneratorGroup, SpikeMonitor, defaultclock, device, ms, prefs, set_device

with open("job.json") as file:
    job = json.load(file)

set_device("cpp_standalone", build_on_run=False)
prefs.core.default_float_dtype = np.float32  # a little faster than its default
defaultclock.dt = 1 * ms  # one step is one tick, whatever its length

ticks, lines = np.divmod(np.fromfile("input.bin", "<i8"), 1 << 24)
inputs = SpikeGeneratorGroup(job["Inputs"], lines, ticks * ms, sorted=True)

WRITE = """
for (size_t k = 0; k < _dynamic_array_{0}_i.size(); k++)
    spikes << {1} << " " << _dynamic_array_{0}_i[k] << " " << llround(1000 * _dynamic_array_{0}_t[k]) << "\\n";"""


def build(somas, *objects):
    monitors = [SpikeMonitor(group, name=f"monitor{number}") for number, group in enumerate(somas)]
    Network(inputs, *objects, *monitors).run(job["Ticks"] * ms, namespace={})
    device.insert_code("main", 'std::cout << Network::_last_run_time << std::endl;\nstd::ofstream spikes("spikes.txt");')
    for number, monitor in enumerate(monitors):
        device.insert_code("main", WRITE.format(monitor.name, number))
    device.build(directory=".", run=False)


