"""Starting the server from the `svmviz` command."""

import socket
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from svmviz.hosts.course import APP_ROOT
from svmviz.hosts.streamlit.origin import parse_origin
from svmviz.hosts.streamlit.settings import settings
from svmviz.model.limits import InputError, check_range

DEFAULT_PORTS = range(8501, 8601)
POLL_SECONDS, PATIENCE_SECONDS = 0.02, 60  # of waiting for the server, before a browser is opened


def launch(
    first_scene: str | None = None,
    lecture: Path | None = None,
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    base_path: str = "",
    origins: Sequence[str] = (),
    open_browser: bool = False,
) -> None:
    """Serve app.py until interrupted. The arguments are those of `Settings` and of the command."""
    settings.origins = tuple(map(parse_origin, origins))
    settings.first_scene = first_scene
    settings.lecture = lecture.resolve() if lecture else None
    settings.is_on_loopback = host in ("localhost", "::1") or host.startswith("127.")
    port = _free_port(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    path = "/".join(filter(None, [base_path.strip("/"), "lecture" if lecture else ""]))
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/{path}"
    if lecture:
        print(f"The lecture is at {url}", flush=True)
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(shown, port, url), daemon=True).start()

    from streamlit.web.cli import main as streamlit

    options = {"server.address": host, "server.port": port, "server.baseUrlPath": base_path}
    options |= {"browser.serverAddress": shown}
    streamlit(["run", str(APP_ROOT / "app.py"), *(f"--{name}={value}" for name, value in options.items())])


def _free_port(host: str, wanted: int | None) -> int:
    if wanted is not None:
        check_range("The port", wanted, 1, 65535)
    for port in DEFAULT_PORTS if wanted is None else [wanted]:
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except (OSError, UnicodeError, TypeError) as error:
            reason = str(error)
        else:
            return port
    raise InputError(f"Cannot listen on {host}, port {port}: {reason.partition(' (while')[0]}.")


def _open_when_ready(host: str, port: int, url: str) -> None:
    for _ in range(round(PATIENCE_SECONDS / POLL_SECONDS)):
        try:
            socket.create_connection((host, port)).close()
        except OSError:
            time.sleep(POLL_SECONDS)
        else:
            webbrowser.open(url)
            return
