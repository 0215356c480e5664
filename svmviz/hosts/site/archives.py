"""Folders of Python as the browser wants them: compiled, in one piece, and compressed."""

import gzip
import hashlib
import json
from pathlib import Path

from svmviz.hosts.site.programs import run

# Some servers would unpack a file called .gz on the way, and others would not.
COMPRESSED = ".bin"


def files_in(folder: Path) -> dict[str, Path]:
    """Each file by its name within the folder, in a fixed order."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return dict(sorted(found.items()))


def compile_folder(pyodide: Path, folder: Path, optimize: int) -> None:
    """Replace its source with bytecode, which only the same version of Python can make."""
    script = Path(__file__).with_name("compile.mjs")
    run("Could not compile for Pyodide", "node", script, pyodide, folder, str(optimize))


def pack(folder: Path) -> bytes:
    """One line of JSON that gives each file's name and size, and then their contents. engine.js reads it."""
    contents = {name: path.read_bytes() for name, path in files_in(folder).items()}
    index = json.dumps([[name, len(content)] for name, content in contents.items()])
    return b"".join([index.encode(), b"\n", *contents.values()])


def write_compressed(source: Path, folder: Path) -> None:
    """So that the download is small from a server that compresses nothing."""
    (folder / f"{source.name}{COMPRESSED}").write_bytes(gzip.compress(source.read_bytes(), mtime=0))


def fingerprint(*contents: bytes) -> str:
    """A short name that changes whenever the contents do."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
