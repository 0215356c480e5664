"""Compiling and reading exports as an author would."""

import os
import shutil
import subprocess

import pytest

AWKWARD_WORDS = [
    r"$5 or $6 \input{x} 10% a&b_c #1 {x <b>bold</b> ~^ [1] -- |`\"",
    "two\nlines\r\n\x00and\ta tab\\",
    "Größe café Łódź ą Ж Ελλάδα 中文 😀 m² µ",
    "W" * 200,
]


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def poppler(program, *arguments):
    """What pdftotext or pdfinfo prints."""
    require(program)
    return subprocess.check_output([program, *arguments], encoding="utf-8")


def pdflatex(document, folder):
    """The log of a run that succeeded."""
    require("pdflatex")
    (folder / "main.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-1500:]
    log = (folder / "main.log").read_text(errors="replace")
    assert "Missing character" not in log
    return log
