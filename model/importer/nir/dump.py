"""Copies the datasets under /node of an HDF5 file to standard output, as pairs of NumPy arrays: a path, then a value."""
import io
import sys

sys.path = [folder for folder in sys.path if folder]  # the user's own files must not stand in for modules
BAD_FILE, NO_H5PY = 65, 69
try:
    import h5py
    import numpy
except ImportError:
    sys.exit(NO_H5PY)

path, values_left, most_depth = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])


def send(array):
    buffer = io.BytesIO()
    numpy.save(buffer, array, allow_pickle=False)
    sys.stdout.buffer.write(buffer.getbuffer())


def spend(values):
    global values_left
    values_left -= values
    if values_left < 0:
        raise ValueError(f"it holds more than {sys.argv[2]} values")


def value_of(dataset):
    if dataset.external or dataset.is_virtual:
        raise ValueError(f"{dataset.name} keeps its values in another file")
    spend((dataset.size or 0) * max(1, dataset.dtype.itemsize // 8))  # a text of fixed length may claim any
    value = numpy.asarray(dataset[()] if dataset.size else [])
    if value.dtype.kind in "biuf":
        return value.astype("<f8", order="C")
    texts = [item.decode(errors="replace") if isinstance(item, bytes) else str(item) for item in value.flat]
    return numpy.array(texts, dtype=str).reshape(value.shape)


def walk(group, names):
    if len(names) > most_depth:
        raise ValueError("its groups nest too deeply")
    for name in group:
        spend(1024)  # which bounds the number of objects
        if name == "metadata" and "type" in group and isinstance(group.get("type"), h5py.Dataset):
            continue
        if not isinstance(group.get(name, getlink=True), h5py.HardLink):
            raise ValueError(f"{group.name}/{name} is a link")
        item = group[name]
        if isinstance(item, h5py.Group):
            walk(item, [*names, name])
        elif isinstance(item, h5py.Dataset):
            value = value_of(item)
            send(numpy.array([*names, name], dtype=str))
            send(value)


try:
    with h5py.File(path, "r") as file:
        if not isinstance(file.get("node", getlink=True), h5py.HardLink) or not isinstance(file["node"], h5py.Group):
            raise ValueError("it has no group /node")
        walk(file["node"], [])
except (OSError, KeyError, MemoryError, RuntimeError, TypeError, ValueError) as error:
    print(error, file=sys.stderr)
    sys.exit(BAD_FILE)
