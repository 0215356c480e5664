"""A class on one server: `python -m tests.benchmarks.classroom [CLIENTS SECONDS SLOW_CLIENTS]`.

Each client drags a point of its own 50-point scene over loopback, asking for the next frame as soon as it
has one. Five more clients keep asking for a hopeless scene. Afterwards a sample of each client's frames is
checked against a fresh solve.
"""

import asyncio
import json
import math
import random
import sys
import time

import numpy as np
import psutil
from websockets.asyncio.client import connect

from svmviz import Scene, solve
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import Server
from tests.hosts.test_socket import HOPELESS

CASE_OF = {"rgba(0,0,0,0)": "zero", "#009E73": "free", "#D55E00": "bound"}


async def ask(socket, scene, **request):
    situation = {"id": 0, "page": "playground", "sizes": {"main": [850, 590]}, "sees_below": False}
    await socket.send(json.dumps(situation | {"state": {"work": scene.to_json()}} | request))
    while '"messages":' not in (reply := await socket.recv()):
        pass  # the values that follow the picture before
    return reply


async def student(url, seed, end):
    scene = presets.generated(Source("moons", 50, 0.3, seed)).with_model(kernel="rbf", C=1 + seed)
    waits, sample = [], []
    async with connect(url, proxy=None) as socket:
        while (start := time.monotonic()) < end:
            turn = len(waits) / 10
            move = {"key": "move", "value": [0, 2 * math.cos(turn), math.sin(turn)]}
            reply = await ask(socket, scene, events=[move], mode="gesture")
            waits.append(time.monotonic() - start)
            assert '"messages":[]' in reply
            if random.random() < 0.1:
                sample.append(reply)
    return scene, waits, sample


async def nuisance(url, end):
    async with connect(url, proxy=None, max_size=None) as socket:
        while time.monotonic() < end:
            try:
                await asyncio.wait_for(ask(socket, HOPELESS, mode="settle"), end - time.monotonic())
            except TimeoutError:
                return


def is_right(scene, reply):
    shown = Scene.from_json((reply := json.loads(reply))["state"]["work"])
    markers = [trace for trace in reply["frame"]["stage"][0]["data"] if trace["mode"] == "markers"]
    drawn = {
        place: CASE_OF.get(trace["marker"]["color"])
        for trace in markers
        for place in zip(trace["x"], trace["y"], strict=True)
        if place[0] is not None and trace["marker"]["symbol"] != "diamond"
    }
    return shown.points[1:] == scene.points[1:] and drawn == dict(
        zip(shown.points, solve(shown).cases, strict=True)
    )


async def run(server, clients, seconds, slow_clients):
    url, process = f"ws://127.0.0.1:{server.port}/live/socket", psutil.Process(server.process.pid)
    await student(url, 0, time.monotonic() + 6)
    end = time.monotonic() + seconds
    nuisances = (nuisance(url, end) for _ in range(slow_clients))
    everyone = asyncio.gather(*nuisances, *(student(url, seed, end) for seed in range(clients)))
    memory = []
    for _ in range(6):
        await asyncio.sleep(seconds / 6)
        memory.append(round(process.memory_info().rss / 1e6))
    return (await everyone)[slow_clients:], memory


def main(clients=30, seconds=60, slow_clients=5):
    with Server() as server:
        students, memory = asyncio.run(run(server, clients, seconds, slow_clients))
    waits = 1000 * np.concatenate([waits for _, waits, _ in students])
    verdicts = [is_right(scene, reply) for scene, _, sample in students for reply in sample]
    print(
        f"{len(waits)} frames; median {np.median(waits):.0f} ms, 95% within {np.percentile(waits, 95):.0f} ms"
    )
    print(f"{sum(verdicts)} of {len(verdicts)} sampled frames right; server memory over time, MB: {memory}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
