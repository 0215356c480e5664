"""Starting the server from the `svmviz` command."""

import socket
import threading
import time
import webbrowser

from svmviz.engine.site import APP_ROOT
from svmviz.hosts.streamlit import first_scene
from svmviz.model.limits import InputError, check_range
from svmviz.model.scene import Scene

DEFAULT_PORTS = range(8501, 8601)


def launch(scene: Scene | None, host: str, port: int | None, base_path: str, open_browser: bool) -> None:
    """Serve app.py until interrupted. The playground starts with `scene`."""
    port = _free_port(host, port)
    first_scene.offer(scene, host)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    if open_browser:
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/{base_path.strip('/')}"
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
    for _ in range(600):
        try:
            socket.create_connection((host, port)).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(url)
            return
