"""Nagle's algorithm is off, on a socket that is bound as Streamlit binds it."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn
from websockets.asyncio.client import connect

from svmviz.hosts.streamlit.promptly import Promptly


async def report_the_option(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    connection = receive.__self__.transport.get_extra_info("socket")
    is_prompt = bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
    await send({"type": "websocket.send", "text": str(is_prompt)})


async def ask(app):
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, interface="asgi3"))
    serving = asyncio.create_task(server.serve([listener]))
    async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}", proxy=None) as client:
        answer = await client.recv()
    server.should_exit = True
    await serving
    return answer


@pytest.mark.slow
def test_a_message_does_not_wait_for_the_last_to_be_acknowledged():
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, ask(Promptly(report_the_option))).result() == "True"
