"""Files of named arrays, such as X and y: NumPy's, MATLAB's and JSON. Nothing is ever unpickled."""

import re
import struct
import warnings
import zlib
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np

from svmviz.io.tables.cells import as_cell
from svmviz.io.tables.formats import reading
from svmviz.io.tables.formats.archives import check_unpacked
from svmviz.io.tables.grid import Grid, Row, check_size
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.checking import parse_json
from svmviz.model.limits import MAX_FILE_BYTES, InputError

NPY, MAT = b"\x93NUMPY", (b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file")

_FOR_TESTING = re.compile(r"test|val(?!ue)", re.IGNORECASE)
_MAT_HEADER_BYTES, _MAT_COMPRESSED = 128, 15
_MAT_CONTAINERS = ("cell", "struct", "object", "function", "opaque")  # their true size cannot be seen


def read_numpy(files: dict[str, bytes]) -> Grid | Table:
    """The arrays in .npy files, by name, as an .npz archive holds them."""
    arrays: dict[str, Any] = {}
    with reading("a NumPy file"):
        for name, data in files.items():
            try:
                array = np.load(BytesIO(data), allow_pickle=False)
            except ValueError as error:
                if "pickle" not in str(error):
                    raise
                raise InputError(
                    "The file holds pickled Python objects, which could run code when they are read. "
                    "Save arrays of numbers instead."
                ) from None
            fields = {field: array[field] for field in array.dtype.names or ()}
            arrays |= fields or {name.removesuffix(".npy"): array}
        return _read_arrays(arrays)


def read_matlab(data: bytes) -> Grid | Table:
    """The matrices in a .mat file."""
    if data.startswith(MAT[1]):
        raise InputError("This MATLAB file is of version 7.3, which is HDF5. Save it with -v7, or as CSV.")
    with reading("a MATLAB file"), warnings.catch_warnings(action="ignore"):
        from scipy import io, sparse

        _check_inflated_size(data)
        variables = io.whosmat(BytesIO(data))
        check_size(0, 0, cells=sum(int(np.prod(shape, dtype=float)) for _, shape, _ in variables))
        containers = [name for name, _, kind in variables if kind in _MAT_CONTAINERS]
        names = [name for name, _, _ in variables if name not in containers]
        loaded = io.loadmat(BytesIO(data), variable_names=names)
        arrays = {n: loaded[n].toarray() if sparse.issparse(loaded[n]) else loaded[n] for n in names}
        return _read_arrays(arrays, containers)


def _read_arrays(arrays: dict[str, Any], containers: Sequence[str] = ()) -> Grid | Table:
    """The real vectors and matrices. If they are too few, the message names what else the file holds."""
    arrays = {name: array for name, array in arrays.items() if array.size > 1 and array.ndim <= 2}
    longest = max((max(array.shape) for array in arrays.values()), default=0)
    check_size(longest, 1, cells=sum(array.size for array in arrays.values()))
    unreal = [name for name, array in arrays.items() if np.iscomplexobj(array) and array.imag.any()]
    grids = {name: _grid(array.real) for name, array in arrays.items() if name not in unreal}
    if unreal and len(grids) < 2:
        holder = quoted(unreal[0]) if unreal[0] else "The file"
        raise InputError(
            f"{holder} holds complex numbers. Save their real and imaginary parts as two columns."
        )
    if containers and len(grids) < 2:
        raise InputError(
            f"MATLAB's cells and structs, here {listed(containers, 3)}, are not read. "
            "Save the points and their labels as matrices of numbers."
        )
    return join_arrays(grids, unread=[*unreal, *containers])


def _check_inflated_size(data: bytes) -> None:
    """SciPy inflates each variable without a bound, so measure them first."""
    byte_order = "<" if data[_MAT_HEADER_BYTES - 2 : _MAT_HEADER_BYTES] == b"IM" else ">"
    file, size = BytesIO(data[_MAT_HEADER_BYTES:]), 0
    while tag := file.read(8):
        kind, length = struct.unpack(f"{byte_order}II", tag)
        variable = file.read(length)
        if kind == _MAT_COMPRESSED:
            variable = zlib.decompressobj().decompress(variable, MAX_FILE_BYTES + 1)
        check_unpacked(size := size + len(variable))


def read_json(text: str) -> Grid | Table:
    """A list of rows, a list of records, or an object of arrays."""
    value = parse_json(text, "file")
    if isinstance(value, list) and value and all(isinstance(record, dict) for record in value):
        keys = dict.fromkeys(key for record in value for key in record)
        check_size(len(value), len(keys))
        value = {key: [record.get(key) for record in value] for key in keys}
    arrays = {}
    for name, items in value.items() if isinstance(value, dict) else [("", value)]:
        if isinstance(items, dict):  # pandas writes a column as {row name: value}
            items = list(items.values())
        if isinstance(items, list):
            check_size(len(items), 1)
            arrays[name] = _numbered([_flat(item) for item in items])
    return join_arrays(arrays)


def _flat(value: Any) -> Row:
    """The cells of a JSON value: [[1, 4], -1] has three."""
    if isinstance(value, list):
        return [cell for item in value for cell in _flat(item)]
    return [as_cell(value)]


def _grid(array: Any) -> Grid:
    """A vector or a matrix as cells."""
    if array.dtype.kind == "f" and array.dtype != float:
        array = array.astype(str).astype(float)  # so that a float32 keeps its 0.1, and is not 0.10000000149
    return _numbered([list(map(as_cell, row)) for row in array.reshape(len(array), -1).tolist()])


def _numbered(rows: list[Row]) -> Grid:
    return Grid(rows, list(range(1, len(rows) + 1)))


def join_arrays(arrays: dict[str, Grid], unread: Sequence[str] = ()) -> Grid | Table:
    """A lone array as it is. Of several, the first matrix, and the vectors with a value for each point."""
    arrays = {name: array for name, array in arrays.items() if array.size > 1}
    if not arrays:
        raise InputError("The file holds no list or matrix of points.")
    if len(arrays) == 1:
        return next(iter(arrays.values()))
    matrices = [name for name, array in arrays.items() if array.is_matrix]
    vectors = {name: array.cells for name, array in arrays.items() if name not in matrices}
    first = min(matrices, key=_is_for_testing, default=None)
    if first is not None:  # y_test is not for X_train, though it may be as long
        alike = {name: v for name, v in vectors.items() if _is_for_testing(name) == _is_for_testing(first)}
        vectors = alike or vectors
    lengths = Counter(map(len, vectors.values()))
    points = _with_a_row_a_point(first, arrays[first], set(lengths)) if first is not None else None
    lines = points.lines if points else list(range(1, max(lengths, key=lambda n: (lengths[n], n)) + 1))
    fitting = {name: cells for name, cells in vectors.items() if len(cells) == len(lines)}
    columns = [("", list(column)) for column in zip(*points.rows, strict=True)] if points else []
    check_size(len(lines), len(columns) + len(fitting))
    unused = [name for name in arrays if name != first and name not in fitting]
    if len(columns) + len(fitting) < 2 or (unused and not fitting):
        sizes = ", ".join(f"{quoted(name)} is {arrays[name].shape}" for name in list(arrays)[:6])
        raise InputError(f"The arrays do not give one label for each point: {sizes}.")
    notes = [f"Did not use {listed([*unused, *unread], 6)}."] if unused or unread else []
    ends_in_label = bool(points) and len(fitting) == 1
    return Table.of([*columns, *fitting.items()], lines, notes, ends_in_label=ends_in_label)


def _is_for_testing(name: str) -> bool:
    return bool(_FOR_TESTING.search(name))


def _with_a_row_a_point(name: str, matrix: Grid, label_counts: set[int]) -> Grid:
    """The matrix, transposed if it is its columns that match a vector of labels."""
    if len(set(map(len, matrix.rows))) > 1:
        raise InputError(f"The rows of {quoted(name)} are not all equally long.")
    if len(matrix.rows) not in label_counts and len(matrix.rows[0]) in label_counts:
        return matrix.transposed()
    return matrix
