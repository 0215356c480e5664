"""Making WebAssembly libraries quick to link.

FLINT exports 14,000 names, and Pyodide goes through them all again for each of python-flint's modules. Most
are never asked for. Leaving those out of the export list changes no code, and halves the time to import it.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

HEADER_BYTES = 8
IMPORTS, EXPORTS = 2, 7  # sections
# How many numbers follow an import's kind: a function, a table, a memory, a global, a tag.
NUMBERS_AFTER = (1, 3, 2, 2, 2)
HAVE_LIMITS = (1, 2)  # the last two numbers of these are a flag and a minimum; a maximum follows if flagged


def trim_exports(folder: Path) -> None:
    """Let each shared library in a wheel's `.libs` export only what some module in the folder imports."""
    wanted = {name for path in folder.rglob("*.so") for name in _imported(path.read_bytes())}
    for path in folder.glob("*.libs/*.so"):
        module = path.read_bytes()
        trimmed = bytearray(module[:HEADER_BYTES])
        for kind, section in _sections(module):
            content = _exporting(wanted, section) if kind == EXPORTS else section
            trimmed += bytes([kind]) + _sized(content)
        path.write_bytes(trimmed)


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(module[HEADER_BYTES:])
    while kind := stream.read(1):
        yield kind[0], _read_sized(stream)


def _imported(module: bytes) -> Iterator[bytes]:
    stream = BytesIO(dict(_sections(module))[IMPORTS])
    for _ in range(_read_number(stream)):
        _source, name, kind = _read_sized(stream), _read_sized(stream), _read_number(stream)
        numbers = [_read_number(stream) for _ in range(NUMBERS_AFTER[kind])]
        if kind in HAVE_LIMITS and numbers[-2] & 1:
            _read_number(stream)
        yield name


def _exporting(wanted: set[bytes], section: bytes) -> bytes:
    """The loader itself calls names that begin with two underscores."""
    stream, kept = BytesIO(section), []
    for _ in range(_read_number(stream)):
        name, kind, index = _read_sized(stream), _read_number(stream), _read_number(stream)
        if name in wanted or name.startswith(b"__"):
            kept.append(_sized(name) + _number(kind) + _number(index))
    return _number(len(kept)) + b"".join(kept)


def _read_number(stream: BytesIO) -> int:
    """LEB128: seven bits a byte, lowest first. The eighth says that more follow."""
    more, low = divmod(stream.read(1)[0], 128)
    return low + 128 * _read_number(stream) if more else low


def _number(value: int) -> bytes:
    high, low = divmod(value, 128)
    return bytes([128 + low]) + _number(high) if high else bytes([low])


def _read_sized(stream: BytesIO) -> bytes:
    return stream.read(_read_number(stream))


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content
