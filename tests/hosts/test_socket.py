"""The server's guards, lanes and ways of stopping, on servers of the tests' own."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from svmviz import Scene, solve
from svmviz.hosts.course import HOME, course
from svmviz.hosts.streamlit import assets
from svmviz.hosts.streamlit import slow as slow_work
from svmviz.hosts.streamlit.connection import MAX_MESSAGE_BYTES
from svmviz.hosts.streamlit.origin import is_welcome, parse_origin
from svmviz.hosts.streamlit.settings import Settings
from svmviz.hosts.streamlit.workers import CORES
from svmviz.model import presets
from svmviz.model.limits import InputError
from svmviz.model.scene import Source
from tests.browser.driver import ROOT, Server

slow = pytest.mark.slow

PATHS = ("live/socket", "_stcore/stream")
PROXY = "https://svm.example.org"
# Labels by chance, and no two points at one place, which would show at once that no hard margin exists.
PLACES = np.random.default_rng(0).normal(size=(2000, 2)).round(6)
HOPELESS = Scene.from_arrays(PLACES, np.arange(2000) % 2, form="hard", kernel="rbf")
FOR_A_WORKER = presets.generated(Source("moons", 1500))


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def socket(server, path="live/socket", **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", max_size=None, proxy=None, **options)


def request(number, scene=None, mode="edit"):
    state = {"work": scene and scene.to_json()}
    return json.dumps({"id": number, "page": "playground", "state": state, "mode": mode})


def ask(client, *arguments):
    client.send(request(*arguments))
    return reply_to(client)


def reply_to(client):
    while "values" in (reply := json.loads(client.recv(120))):
        pass  # they follow an earlier picture
    return reply


@slow
def test_it_listens_on_loopback_only(server):
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


@slow
def test_other_origins_are_refused(server):
    with socket(server, origin=server.url) as own:
        assert ask(own, 1, presets.XOR)["id"] == 1
    for origin, path in product((PROXY, "http://127.0.0.1:1", "null"), PATHS):
        with pytest.raises(InvalidStatus, match="403"), socket(server, path, origin=origin):
            pass


@slow
def test_a_named_origin_is_let_in_and_gets_the_file(tmp_path):
    (path := tmp_path / "xor.json").write_text(presets.XOR.to_json())
    with Server(str(path), "--allow-origin", PROXY) as server:
        with socket(server, origin=PROXY) as client, socket(server, PATHS[1], origin=PROXY):
            work = json.loads(ask(client, 1)["state"]["work"])
        assert work["points"] == presets.XOR.X.tolist()
        with pytest.raises(InvalidStatus, match="403"), socket(server, origin=f"{PROXY}:8443"):
            pass


def test_a_private_file_goes_only_to_this_machines_own_names_or_a_named_proxy():
    headers = (PROXY, "svm.example.org")
    assert is_welcome(*headers, Settings())
    assert not is_welcome(*headers, Settings(first_scene="{}"))
    assert not is_welcome(*headers, Settings(lecture=ROOT / "week.md"))
    assert is_welcome("http://localhost:8501", "localhost:8501", Settings(first_scene="{}"))
    assert is_welcome(*headers, Settings(first_scene="{}", origins=(PROXY,)))
    assert is_welcome(*headers, Settings(first_scene="{}", is_on_loopback=False))


def test_an_origin_is_read_as_a_browser_sends_it():
    assert parse_origin("HTTPS://SVM.example.org:443/") == PROXY
    for text in ("*", "example.org", "https://*.example.org", f"{PROXY}/svm", "null"):
        with pytest.raises(InputError, match="a scheme and a host"):
            parse_origin(text)


@slow
@pytest.mark.parametrize(
    ("path", "arrives_at"),
    [("", ""), ("kkt", "kkt"), ("kkt/", "kkt/"), ("nowhere/?scene=x", "?scene=x"), ("lecture", "")],
)
def test_each_address_gets_a_page_that_finds_its_files(server, path, arrives_at):
    get = build_opener(ProxyHandler({})).open
    page = get(f"{server.url}/{path}")
    assert page.url == f"{server.url}/{arrives_at}"
    files = re.findall(r'href="([^"]+)"', page.read().decode())
    assert len(files) > 20 and all(get(urljoin(page.url, name)).status == 200 for name in files)


@slow
def test_the_health_check_answers(server):
    assert build_opener(ProxyHandler({})).open(f"{server.url}/_stcore/health").read() == b"ok"


def test_the_first_page_is_known_without_reading_the_course():
    assert course().home == HOME


@slow
def test_scripts_are_served_only_under_their_own_version(server):
    get = build_opener(ProxyHandler({})).open
    assert "immutable" in get(f"{server.url}/live/{assets.version()}/main.js").headers["Cache-Control"]
    for path in ("older/main.js", f"{assets.version()}/vendor/README.md"):
        with pytest.raises(HTTPError, match="404"):
            get(f"{server.url}/live/{path}")


@slow
@pytest.mark.parametrize(
    ("message", "code"),
    [(" " * (MAX_MESSAGE_BYTES + 1), 1009), ("{", 1008), ('{"id": 1}', 1008), (b"\xff", 1008)],
    ids=["oversized", "not JSON", "no page", "not text"],
)
def test_a_bad_message_closes_the_socket(server, message, code):
    with socket(server) as client, pytest.raises(ConnectionClosed) as closed:
        client.send(message)
        client.recv(60)
    assert closed.value.rcvd.code == code


@slow
def test_a_hopeless_scene_holds_up_nobody_and_is_overtaken(server):
    with socket(server) as stuck, socket(server) as other:
        stuck.send(request(1, HOPELESS, "settle"))
        for number in range(5):
            assert ask(other, number, presets.MOONS)["id"] == number
        assert ask(other, 5, FOR_A_WORKER, "settle")["id"] == 5
        assert ask(stuck, 2, presets.XOR)["id"] == 2


@slow
@pytest.mark.parametrize("scene", [presets.MOONS, presets.MOONS.with_model(kernel="rbf")])
def test_each_frame_of_a_gesture_is_followed_by_its_own_values(server, scene):
    with socket(server) as client:
        ask(client, 0, scene, "settle")
        shown = None
        for number, C in enumerate((2, 3, 5), 1):
            picture = ask(client, number, scene.with_model(C=C), "gesture")
            following = json.loads(client.recv(60))
            assert following["id"] == number
            assert float(following["values"][0]["text"]) == pytest.approx(
                solve(scene.with_model(C=C)).primal, rel=1e-3
            )
            assert shown is None or f'"text": "{shown}"' in json.dumps(picture)  # the last values, as stale
            shown = following["values"][0]["text"]


@slow
def test_a_gesture_in_a_slow_worker_comes_back_to_its_lane(server):
    with socket(server) as client:
        for number, mode in enumerate(("gesture", "gesture", "settle", "edit")):
            scene = FOR_A_WORKER.with_model(C=1 + number) if number < 3 else presets.XOR
            reply = ask(client, number, scene, mode)
            assert (reply["id"], reply["messages"]) == (number, [])
            assert Scene.from_json(reply["state"]["work"]).problem == scene.problem


@slow
def test_a_class_gets_more_lanes_and_each_tab_gets_its_own_scene(server):
    scenes = [presets.MOONS.with_model(C=k) for k in range(1, 13)]
    with ExitStack() as stack:
        clients = [stack.enter_context(socket(server)) for _ in scenes]
        for number in range(8):
            for client, scene in zip(clients, scenes):
                client.send(request(number, scene.with_model(C=scene.model.C + number / 10), "gesture"))
            for client, scene in zip(clients, scenes):
                shown = Scene.from_json(reply_to(client)["state"]["work"])
                assert pytest.approx(scene.model.C + number / 10) == shown.model.C
        # A worker that is only just starting has no command line yet.
        niceness = [worker.cmdline()[-1:] for worker in psutil.Process(server.process.pid).children()]
        assert niceness.count(["0"]) >= min(3, CORES)


def test_large_requests_leave_a_worker_for_a_small_one(monkeypatch):
    async def lend():
        workers, lent = slow_work.SlowWorkers(), []

        async def hold(size):
            async with workers.lent(size):
                lent.append(size)
                await asyncio.Event().wait()

        tasks = [asyncio.create_task(hold(size)) for size in [10**6] * 20 + [100]]
        await asyncio.sleep(0)
        return list(lent), tasks

    monkeypatch.setattr(slow_work, "Worker", Mock())
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        lent, _ = thread.submit(asyncio.run, lend()).result()
    assert lent == [10**6] * (slow_work.MOST_WORKERS - 1) + [100]


@slow
def test_a_tab_outlives_all_the_workers():
    with Server() as server, socket(server) as client:
        ask(client, 1, presets.MOONS, "settle")
        for worker in psutil.Process(server.process.pid).children():
            worker.kill()
        assert ask(client, 2, presets.XOR, "settle")["messages"] == []
        assert ask(client, 3, presets.MOONS, "gesture")["messages"] == []
        assert json.loads(client.recv(60))["values"]


@slow
def test_the_server_itself_loads_no_engine():
    script = "import sys, app; print('svmviz.engine.respond' in sys.modules, 'flint' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "False False\n"


@slow
def test_workers_import_nothing_from_the_current_folder(tmp_path):
    for name in ("signal", "pickle", "numpy"):
        (tmp_path / f"{name}.py").write_text("open('was run', 'w')")
    command = [
        sys.executable,
        "-P",
        "-m",
        "svmviz",
        "--no-browser",
        "--port",
    ]  # as the installed command runs
    with Server(command=command, cwd=tmp_path) as server, socket(server) as client:
        assert ask(client, 1, FOR_A_WORKER, "settle")["messages"] == []
        assert psutil.Process(server.process.pid).children()
    assert not (tmp_path / "was run").exists()


@slow
def test_a_workers_traceback_reaches_the_log():
    script = """import asyncio
from svmviz.hosts.streamlit import jobs, workers
async def main():
    worker = workers.Worker(niceness=0)
    print(await worker.ask(jobs.unpack, 1, "no bytes at all"), await worker.ask(jobs.revision), flush=True)
    worker.kill()
    await asyncio.sleep(0.2)
asyncio.run(main())"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=120
    )
    assert run.stdout == "None ()\n"
    assert "TypeError: a bytes-like object" in run.stderr


@slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_is_quiet_and_takes_the_workers_along(how, capfd, monkeypatch):
    monkeypatch.setenv("SVMVIZ_TEST_LOG", "1")
    with Server() as server, socket(server) as client:
        ask(client, 1, FOR_A_WORKER, "settle")
        client.send(request(2, HOPELESS, "settle"))
        time.sleep(1)
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(how)
        assert server.process.wait(10) == (-how if how == signal.SIGKILL else 0)
    _, left = psutil.wait_procs(workers, timeout=5)
    assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)
    assert "Traceback" not in capfd.readouterr().err
