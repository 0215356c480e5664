"""The live socket's guards and lanes, on a server of the test's own."""

import json
from itertools import product

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from svmviz.hosts.streamlit import first_scene
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import Server

PATHS = ("live/socket", "_stcore/stream")
HOPELESS = presets.generated(Source("overlapping", 1500, 1)).with_model(form="hard", kernel="rbf")


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def socket(server, path="live/socket", **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", max_size=None, proxy=None, **options)


def request(number, scene, mode="edit"):
    return json.dumps({"id": number, "page": "playground", "state": scene.to_json(), "mode": mode})


def test_it_listens_on_loopback_only(server):
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


def test_other_origins_are_refused(server):
    with socket(server, origin=server.url) as own:
        own.send(request(1, presets.XOR))
        assert json.loads(own.recv(60))["id"] == 1
    for origin, path in product(("https://example.org", "http://127.0.0.1:1", "null"), PATHS):
        with pytest.raises(InvalidStatus, match="403"), socket(server, path, origin=origin):
            pass


@pytest.mark.parametrize(
    ("message", "code"),
    [(" " * 8_000_001, 1009), ("{", 1008), ('{"id": 1, "page": "../app"}', 1008), (b"\xff", 1008)],
    ids=["oversized", "not JSON", "no such page", "not text"],
)
def test_a_bad_message_closes_the_socket(server, message, code):
    with socket(server) as client, pytest.raises(ConnectionClosed) as closed:
        client.send(message)
        client.recv(60)
    assert closed.value.rcvd.code == code


def test_a_hopeless_scene_holds_up_nobody_and_is_overtaken(server):
    with socket(server) as stuck, socket(server) as other:
        stuck.send(request(1, HOPELESS, "settle"))
        for number in range(5):
            other.send(request(number, presets.MOONS))
            assert json.loads(other.recv(60))["id"] == number
        stuck.send(request(2, presets.XOR))
        assert json.loads(stuck.recv(60))["id"] == 2


def test_a_private_first_scene_goes_only_to_this_machines_own_names():
    try:
        first_scene.offer(presets.XOR, "127.0.0.1")
        assert first_scene.document_for("localhost:8501") and not first_scene.document_for("example.org:8501")
        first_scene.offer(presets.XOR, "0.0.0.0")
        assert first_scene.document_for("example.org:8501")
    finally:
        first_scene.offer(None, "127.0.0.1")
