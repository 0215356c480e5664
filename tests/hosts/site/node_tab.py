"""A Tab whose requests go to the site's engine, in Pyodide under Node."""

import subprocess
from contextlib import contextmanager
from unittest.mock import patch

import msgspec

from tests.engine import tab


def started(engine):
    return subprocess.Popen(engine.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@contextmanager
def answered_by(process):
    """Meanwhile, this process answers every Tab."""

    def respond(_course, request, *_memory, **_options):
        process.stdin.write(msgspec.json.encode(request) + b"\n")
        process.stdin.flush()
        return process.stdout.readline(), None

    with patch.object(tab, "respond", respond):
        yield
