"""The pinned runtime and wheels. They come through the user's own npm and pip, and so their settings."""

import hashlib
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from svmviz.hosts.site.programs import run
from svmviz.model.limits import InputError

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))


def pyodide(cache: Path) -> Path:
    """Pyodide's npm package."""
    (name,) = PINS["npm"]
    if missing := _missing(PINS["npm"], cache):
        with TemporaryDirectory(dir=cache) as folder:
            wanted = "@".join(name.removesuffix(".tgz").split("-", 1))
            run("Could not fetch Pyodide", "npm", "pack", wanted, "--pack-destination", folder)
            _accept(missing, Path(folder), cache)
    return cache / name


def wheels(cache: Path) -> list[Path]:
    """The engine's libraries, built for Pyodide."""
    if missing := _missing(PINS["pip"], cache):
        with TemporaryDirectory(dir=cache) as folder:
            lines = [f"{'=='.join(name.split('-')[:2])} --hash=sha256:{missing[name]}" for name in missing]
            (wanted := Path(folder, "wanted.txt")).write_text("\n".join(lines))
            target = ["--platform", PINS["platform"], "--python-version", PINS["python"]]
            flags = ["--no-deps", "--only-binary=:all:", "--no-input", "-r", str(wanted), "--dest", folder]
            run("Could not fetch the wheels", sys.executable, "-P", "-m", "pip", "download", *target, *flags)
            _accept(missing, Path(folder), cache)
    return [cache / name for name in PINS["pip"]]


def _missing(hashes: dict[str, str], cache: Path) -> dict[str, str]:
    """A damaged file in the cache is as good as none."""
    cache.mkdir(parents=True, exist_ok=True)
    return {name: pinned for name, pinned in hashes.items() if _sha256(cache / name) != pinned}


def _accept(hashes: dict[str, str], folder: Path, cache: Path) -> None:
    for name, pinned in hashes.items():
        if _sha256(folder / name) != pinned:
            raise InputError(f"The {name} that was fetched is not the pinned file: its SHA-256 differs.")
        (folder / name).replace(cache / name)


def _sha256(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
