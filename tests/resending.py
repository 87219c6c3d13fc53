"""Plain clients that do as the protocol asks: what was answered `busy` is sent again, unchanged.

A cluster says `busy` whenever a service takes three seconds, as it may on a loaded machine.
"""

import asyncio
import json
import time

import httpx

PATIENCE_S = 120


def answered(send, is_busy):
    """The first answer that is not `busy`, or the last if the server stays so."""
    deadline = time.monotonic() + PATIENCE_S
    while is_busy(answer := send()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return answer


def unavailable(response):
    return response.status_code == httpx.codes.SERVICE_UNAVAILABLE


class _Resending(httpx.HTTPTransport):
    def handle_request(self, request):
        def send():
            if unavailable(response := httpx.HTTPTransport.handle_request(self, request)):
                response.read()
            return response

        request.read()
        return answered(send, unavailable)


def visitor(url, **options):
    """With cookies of its own. Its servers have no TLS, so it loads no certificates."""
    transport = _Resending(verify=False)
    return httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=PATIENCE_S, **options)


def say(socket, **message):
    """The answer to a message on a blocking WebSocket."""

    def send():
        socket.send(json.dumps(message))
        while (answer := json.loads(socket.recv(PATIENCE_S)))["type"] == "advanced":
            pass
        return answer

    return answered(send, lambda answer: answer.get("code") == "busy")


async def say_async(socket, **message):
    """The same on one of aiohttp's."""
    deadline = time.monotonic() + PATIENCE_S
    while True:
        await socket.send_json(message)
        while (answer := await socket.receive_json(timeout=PATIENCE_S))["type"] == "advanced":
            pass
        if answer.get("code") != "busy" or time.monotonic() >= deadline:
            return answer
        await asyncio.sleep(0.1)
