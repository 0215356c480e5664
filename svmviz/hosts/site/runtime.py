"""Python and the engine's libraries, trimmed and compiled once, and kept in the user's cache."""

import json
import re
import shutil
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from platformdirs import user_cache_path

from svmviz.hosts.site import archives, fetching
from svmviz.hosts.site.linking import trim_exports

HERE = Path(__file__).parent
RECIPE = ("pins.toml", "runtime.py", "linking.py", "archives.py", "compile.mjs")
SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
WASM, STDLIB, LIBRARIES = "pyodide.asm.wasm", "python_stdlib.zip", "libraries"
LOCK = "pyodide-lock.json"  # lists the packages that Pyodide may fetch. The site's lists none
WITHOUT_DOCSTRINGS = 2

# What the engine never imports. tests/hosts/site runs every step, export and kind of file on what is left.
UNUSED_IN_PYTHON = """
    _pydatetime _pyio _pyrepl bdb cProfile cmd compileall configparser dbm doctest ftplib http imaplib
    mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile pstats pyclbr
    pydoc shelve smtplib socketserver sqlite3 symtable tabnanny tarfile timeit trace unittest wave
    webbrowser wsgiref xmlrpc zipapp zoneinfo logging/config logging/handlers urllib/request
"""
UNUSED_IN_LIBRARIES = """
    numpy/f2py numpy/fft numpy/testing numpy/conftest numpy/_pyinstaller numpy/_core/include numpy/_core/lib
    numpy/random/lib numpy/random/_examples numpy/_core/_operand_flag_tests numpy/_core/_rational_tests
    numpy/_core/_simd numpy/_core/_struct_ufunc_tests numpy/_core/_umath_tests numpy/linalg/lapack_lite
    numpy/ma/testutils numpy/ma/mrecords contourpy/util/bokeh_renderer contourpy/util/mpl_renderer
    lark/tools lark/__pyinstaller
"""
# Finite fields and power series. Each module that `import flint` links adds to every visitor's wait.
UNUSED_IN_FLINT = r"(types|functions)[/.](_gr|nmod|fmpz_mod|fq_default|\w+_series|showgood)\w*"
NOT_FOR_RUNNING = re.compile(r"/tests?/|\.dist-info/|\.(pyi|pxd|pyx|md|rst|yaml)$")
LICENCE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


@dataclass(frozen=True)
class Runtime:
    """A prepared runtime's folder."""

    folder: Path

    @property
    def for_node(self) -> Path:
        return self.folder / "node"

    @property
    def for_browsers(self) -> Path:
        """The same files, under names that any server gives the right type, and the large ones compressed."""
        return self.folder / "browser"

    @property
    def licences(self) -> Path:
        return self.folder / "licences"


def cache_folder() -> Path:
    return user_cache_path("svmviz", appauthor=False)


def runtime(report: Callable[[str], None]) -> Runtime:
    """The runtime from the cache. It is made first if need be, and appears there whole or not at all."""
    cache = cache_folder()
    folder = cache / archives.fingerprint(*((HERE / name).read_bytes() for name in RECIPE))
    if not folder.exists():
        report("Getting Pyodide with npm, and the engine's libraries with pip…")
        package, wheels = fetching.pyodide(cache / "downloads"), fetching.wheels(cache / "downloads")
        report(f"Compiling them, once, into {cache}…")
        with TemporaryDirectory(dir=cache) as scratch:
            made = _prepare(package, wheels, Path(scratch))
            try:
                made.folder.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise, another build was quicker
                    raise
    return Runtime(folder)


def _prepare(package: Path, wheels: list[Path], scratch: Path) -> Runtime:
    made, source = Runtime(scratch / "runtime"), scratch / "source"
    node, browser = made.for_node, made.for_browsers
    for folder in (node, browser):
        folder.mkdir(parents=True)
    with tarfile.open(package) as tar:
        for name in (*SCRIPTS, WASM, STDLIB, LOCK):
            (node / name).write_bytes(tar.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
    _extract(node / STDLIB, source / "python", UNUSED_IN_PYTHON)
    for wheel in wheels:
        _extract(wheel, source / LIBRARIES, f"{UNUSED_IN_LIBRARIES} flint/{UNUSED_IN_FLINT}")
        _copy_licences(wheel, made.licences)

    _drop_lines(source / LIBRARIES / "flint" / "__init__.py", UNUSED_IN_FLINT)
    trim_exports(source / LIBRARIES)
    archives.compile_folder(node, source, WITHOUT_DOCSTRINGS)
    (node / LIBRARIES).write_bytes(archives.pack(source / LIBRARIES))
    with ZipFile(node / STDLIB, "w") as stdlib:
        for name, path in archives.files_in(source / "python").items():
            stdlib.writestr(ZipInfo(name), path.read_bytes())

    for name in SCRIPTS:
        shutil.copyfile(node / name, (browser / name).with_suffix(".js"))
    for name in (WASM, STDLIB, LIBRARIES):
        archives.write_compressed(node / name, browser)
    (browser / LOCK).write_text(json.dumps(json.loads((node / LOCK).read_bytes()) | {"packages": {}}))
    return made


def _extract(archive: Path, folder: Path, unused: str) -> None:
    is_unused = re.compile(rf"({'|'.join(unused.split())})[/.]").match
    with ZipFile(archive) as files:
        names = [name for name in files.namelist() if not (is_unused(name) or NOT_FOR_RUNNING.search(name))]
        files.extractall(folder, names)


def _drop_lines(path: Path, pattern: str) -> None:
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not re.search(pattern, line)), encoding="utf-8")


def _copy_licences(wheel: Path, folder: Path) -> None:
    with ZipFile(wheel) as files:
        for name in filter(LICENCE.search, files.namelist()):
            if not name.endswith("/"):
                within = re.sub(r".*\.dist-info/(licenses/)?", "", name)
                path = folder / "-".join(wheel.name.split("-")[:2]) / within
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(files.read(name))
