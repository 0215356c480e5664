"""A class on one server: `python -m tests.benchmarks.classroom [CLIENTS SECONDS SLOW_CLIENTS [RATE]]`.

Each client drags a point of its own 50-point scene over loopback. It asks for the next frame as soon as it
has one, or RATE times a second at most. The slow clients keep asking for a hopeless scene. The class has
its tabs open for a while before the clock starts.

A frame has its values if cvxpy's come before the next picture. At the end each client asks for the settled
frame, as a browser does, and a sample of its frames is checked against a fresh solve.
"""

import asyncio
import json
import math
import random
import sys
import time
from contextlib import AsyncExitStack, suppress
from typing import TypedDict

import msgspec
import numpy as np
import psutil
from websockets.asyncio.client import connect

from svmviz import Scene, solve
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import Server
from tests.hosts.test_socket import HOPELESS

CASE_OF = {"rgba(0,0,0,0)": "zero", "#009E73": "free", "#D55E00": "bound"}
ARRIVING_SECONDS = 10


class StateOfReply(TypedDict):
    """All that a client reads, as it shares the server's cores."""

    state: dict


class Client:
    """One tab. Like a browser, it sends the state of the last reply with each request."""

    def __init__(self, socket, scene):
        self.socket, self.scene, self.state = socket, scene, {"work": scene.to_json()}
        self.requests, self.valued, self.waits, self.sample = 0, 0, [], []

    async def ask(self, **request):
        self.requests += 1
        situation = {
            "page": "playground",
            "sizes": {"main": [850, 590]},
            "sees_below": False,
            "sees_menus": False,
        }
        await self.socket.send(json.dumps({"id": self.requests, "state": self.state} | situation | request))
        while b'"messages":' not in (reply := await self.socket.recv(decode=False)):
            self.valued += json.loads(reply)["id"] == self.requests - 1
        assert b'"messages":[]' in reply
        self.state = msgspec.json.decode(reply, type=StateOfReply)["state"]
        return reply

    async def drag(self, end, rate):
        await asyncio.sleep(random.random() / rate)
        while (start := time.monotonic()) < end:
            turn = len(self.waits) / 10
            move = {"key": "move", "value": [0, 2 * math.cos(turn), math.sin(turn)]}
            reply = await self.ask(events=[move], mode="gesture")
            self.waits.append(time.monotonic() - start)
            if len(self.waits) % 10 == 0:
                self.sample.append(reply)
            await asyncio.sleep(start + 1 / rate - time.monotonic())

    async def pester(self, end):
        with suppress(TimeoutError):
            while True:
                self.scene = self.scene.with_model(gamma=1 + self.requests / 100)  # never one already solved
                self.state = {"work": self.scene.to_json()}
                await asyncio.wait_for(self.ask(mode="settle"), end - time.monotonic())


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


def megabytes(server):
    """Of the server with all its workers. Pages that they share are counted once."""
    process = psutil.Process(server.process.pid)
    return round(sum(each.memory_full_info().pss for each in [process, *process.children()]) / 1e6)


async def run(server, clients, seconds, slow_clients, rate):
    """The students, whether each one's last frame is settled, and the memory at half time and at the end."""
    async with AsyncExitStack() as stack:

        async def arrive(scene):
            socket = connect(f"ws://127.0.0.1:{server.port}/live/socket", proxy=None, max_size=None)
            return Client(await stack.enter_async_context(socket), scene)

        moons = (presets.generated(Source("moons", 50, 0.3, seed)) for seed in range(clients))
        students = [await arrive(scene.with_model(kernel="rbf", C=1 + k)) for k, scene in enumerate(moons)]
        nuisances = [await arrive(HOPELESS) for _ in range(slow_clients)]
        await asyncio.gather(asyncio.sleep(ARRIVING_SECONDS), *(s.ask(mode="settle") for s in students))
        end, memory = time.monotonic() + seconds, []
        everyone = asyncio.gather(*(n.pester(end) for n in nuisances), *(s.drag(end, rate) for s in students))
        for _ in range(2):
            await asyncio.sleep(seconds / 2)
            memory.append(await asyncio.to_thread(megabytes, server))
        await everyone
        return students, [json.loads(await s.ask(mode="settle"))["settled"] for s in students], memory


def main(clients=30, seconds=30, slow_clients=5, rate=math.inf):
    with Server() as server:
        students, settled, memory = asyncio.run(run(server, clients, seconds, slow_clients, rate))
    waits = 1000 * np.concatenate([student.waits for student in students])
    valued = sum(student.valued for student in students)
    verdicts = [is_right(student.scene, reply) for student in students for reply in student.sample]
    median, most = np.percentile(waits, [50, 95])
    print(f"{len(waits)} frames; median {median:.1f} ms, 95% within {most:.1f} ms")
    print(f"{valued} of them ({valued / len(waits):.0%}) had cvxpy's values before the next picture")
    print(f"{sum(settled)} of {clients} settled frames had them")
    print(f"{sum(verdicts)} of {len(verdicts)} sampled frames right; all processes' memory, MB: {memory}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
