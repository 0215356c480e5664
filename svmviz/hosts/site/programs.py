"""Running npm, pip and Node."""

import shutil
import subprocess
from pathlib import Path

from svmviz.model.limits import InputError

LINES_QUOTED, LONGEST_LINE = 8, 300  # of what a program says when it fails


def run(failure: str, program: str, *arguments: str | Path, given: str = "") -> str:
    """What the program prints when it is `given` this input. If it fails, `failure` leads the message."""
    if (path := shutil.which(program)) is None:
        raise InputError(f"{failure}: {program} is not installed. A site needs Node.js 18+, with npm.")
    done = subprocess.run(
        [path, *arguments], input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = [f"  {line[:LONGEST_LINE]}" for line in done.stderr.splitlines() if line.strip()]
        raise InputError("\n".join([f"{failure}. {Path(program).name} said:", *lines[-LINES_QUOTED:]]))
    return done.stdout
